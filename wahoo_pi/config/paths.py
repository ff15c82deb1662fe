"""Where the config and the saved games are, when no flag says."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Final

NAME: Final = "wahoo-pi"
INSTALLED_CONFIG: Final = Path("/etc/wahoo-pi/config.toml")
BOOT_FILE_NAME: Final = "wahoo-pi-settings.txt"
"""A second config, on the card's boot partition, where any computer can edit it."""
BOOT_FOLDERS: Final = (Path("/boot/firmware"), Path("/boot"))
INSTALLED_STATE_DIR: Final = Path("/var/lib/wahoo-pi")


def default_config() -> Path:
    """Return the service's config on an installed Pi, else the user's. It need not exist."""
    if INSTALLED_CONFIG.parent.is_dir():
        return INSTALLED_CONFIG
    import platformdirs  # The installer and the early frame use this module without it.

    return platformdirs.user_config_path(NAME) / "config.toml"


def config_files(given: Path | None) -> list[Path]:
    """Return the files to read, each overriding the last. A file from a flag stands alone."""
    if given:
        return [given]
    files = [default_config()]
    if files == [INSTALLED_CONFIG]:
        files += [folder / BOOT_FILE_NAME for folder in BOOT_FOLDERS]
    return [file for file in files if not _is_absent(file)]


def _is_absent(path: Path) -> bool:
    """A file that is there but cannot be reached must be reported, not passed over."""
    try:
        path.lstat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def boot_folder(exists: Callable[[Path], bool] = os.path.exists) -> Path:
    """Return where the boot partition is. A system upgraded from Bullseye may have it in /boot."""
    mounted = (folder for folder in BOOT_FOLDERS if exists(folder / "config.txt"))
    return next(mounted, BOOT_FOLDERS[0])


def default_state_dir() -> Path:
    """Return the service's state folder on an installed Pi, else the user's."""
    return INSTALLED_STATE_DIR if INSTALLED_STATE_DIR.is_dir() else sim_state_dir()


def sim_state_dir() -> Path:
    """Return the user's state folder, which the simulator uses."""
    import platformdirs

    return platformdirs.user_state_path(NAME)
