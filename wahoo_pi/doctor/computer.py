"""Reads facts about the computer from its files. `root` is "/" on a real one."""

import getpass
import os
import re
import shlex
import stat
import subprocess
from pathlib import Path
from typing import NamedTuple

from wahoo_pi.config.paths import boot_folder
from wahoo_pi.config.settings import Settings


class Mount(NamedTuple):
    point: Path
    kind: str
    read_only: bool


class Computer:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root

    def path(self, name: str | Path) -> Path:
        return self._root / Path(name).relative_to("/")

    def has(self, name: str | Path) -> bool:
        return os.access(self.path(name), os.F_OK)

    def read(self, name: str) -> bytes:
        """Return a file's bytes, or none if it is missing or may not be read."""
        try:
            return self.path(name).read_bytes()
        except OSError:
            return b""

    def text(self, name: str) -> str:
        return self.read(name).decode(errors="replace")

    def may_write(self, name: str | Path) -> bool:
        return os.access(self.path(name), os.R_OK | os.W_OK)

    def writing_group(self, name: str | Path) -> str | None:
        """Return the file's group, if that group may read and write it."""
        found, both = self.path(name).stat(), stat.S_IRGRP | stat.S_IWGRP
        group = re.search(rf"^([^:\n]+):[^:\n]*:{found.st_gid}:", self.text("/etc/group"), re.M)
        return group[1] if group and found.st_mode & both == both else None

    def join(self, group: str) -> str:
        """Return the command that adds the current user to a group."""
        return f"sudo adduser {shlex.quote(getpass.getuser())} {group} && sudo reboot"

    @property
    def model(self) -> str | None:
        found = re.search(r"^Model\s*: (Raspberry Pi.*)", self.text("/proc/cpuinfo"), re.M)
        return found[1] if found else None

    @property
    def config_txt(self) -> Path:
        return boot_folder(self.has) / "config.txt"

    def mount_of(self, folder: Path) -> Mount | None:
        found = None
        for line in self.text("/proc/mounts").splitlines():
            _, escaped, kind, options, *_ = line.split(" ")
            point = Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), escaped))
            # Of two mounts at one point, the later hides the earlier.
            if folder.is_relative_to(point) and (not found or point.is_relative_to(found.point)):
                found = Mount(point, kind, "ro" in options.split(","))
        return found

    def unit(self, name: str) -> dict[str, str]:
        """Return a unit's properties, or none if systemd is not running."""
        try:
            shown = subprocess.run(["systemctl", "show", name], capture_output=True, text=True)
        except OSError:
            return {}
        return dict(line.split("=", 1) for line in shown.stdout.splitlines() if "=" in line)


class Build(NamedTuple):
    """A build is the computer, config and state folder that are being checked."""

    computer: Computer
    config: Path
    settings: Settings
    state_dir: Path
    unit: dict[str, str]
    """These are the service's properties in systemd."""

    @property
    def is_installed(self) -> bool:
        return self.unit.get("LoadState", "not-found") != "not-found"

    @property
    def is_running(self) -> bool:
        return self.unit.get("MainPID", "0") != "0"
