"""The card's boot partition, where the game reads backups itself and root writes them."""

import io
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path

from wahoo_pi.config.paths import boot_folder
from wahoo_pi.root import card
from wahoo_pi.root.messages import ask
from wahoo_pi.service.network import ROOT_SOCKET
from wahoo_pi.storage.archive import MAX_ZIP_BYTES, BadBackup
from wahoo_pi.storage.backup import GAMES, INDEX


class BootPartition:
    """A plain folder stands for the partition, as in the simulator."""

    def __init__(self, folder: Path, in_real_time: bool = True) -> None:
        self.folder = folder
        self.in_real_time = in_real_time
        """In virtual time there are no threads, so nothing may wait for the players."""

    def write(self, name: str, data: bytes) -> None:
        self.folder.mkdir(exist_ok=True)
        card.write(self.folder, name, data)

    def backups(self) -> list[Path]:
        """List what may be a backup, under any name. The largest comes first."""
        try:
            found = [path for path in self.folder.iterdir() if _may_be_a_backup(path)]
            return sorted(found, key=lambda path: (-_size(path), path))
        except OSError:
            return []


class InstalledPartition(BootPartition):
    def __init__(self, folder: Path, root_socket: str) -> None:
        super().__init__(folder)
        self._root_socket = root_socket

    def write(self, name: str, data: bytes) -> None:
        # The file is in memory, so a copy can be saved even when the games' own disk is full.
        with os.fdopen(os.memfd_create(name), "wb") as file:
            file.write(data)
            file.flush()
            ask(self._root_socket, f"write {name}", file.fileno())


def open_partition(environment: Mapping[str, str] = os.environ) -> BootPartition | None:
    """A game that is run by hand has no root to ask, and so has no partition."""
    path = environment.get(ROOT_SOCKET)
    return InstalledPartition(boot_folder(), path) if path else None


def read_backup(path: Path) -> bytes:
    """Return a backup's zip. Safari unpacks what it downloads, so a folder is zipped again."""
    if _size(path) > MAX_ZIP_BYTES:
        raise BadBackup("it is too large for a backup", "is it the right file?")
    if not path.is_dir():
        return path.read_bytes()
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for each in _files(path):
            archive.writestr(zipfile.ZipInfo(each.relative_to(path).as_posix()), each.read_bytes())
    return file.getvalue()


def _may_be_a_backup(path: Path) -> bool:
    name = path.name.lower()
    if name.startswith("."):  # A Mac puts a "._" file beside each one that it copies.
        return False
    is_named_so = ".zip" in name or name.startswith(Path(card.COPY).stem)
    return (is_named_so and path.is_file()) or (path / INDEX).is_file()


def _files(path: Path) -> list[Path]:
    return [path / INDEX, *sorted(path.glob(f"{GAMES}/game-*.txt"))] if path.is_dir() else [path]


def _size(path: Path) -> int:
    return sum(each.stat().st_size for each in _files(path))
