"""The build that is being checked."""

from pathlib import Path
from typing import NamedTuple

from wahoo_pi.config.settings import Settings
from wahoo_pi.doctor.computer import Computer


class Build(NamedTuple):
    computer: Computer
    config: Path
    settings: Settings
    state_dir: Path
    unit: dict[str, str]
    """The service's properties in systemd."""

    @property
    def is_installed(self) -> bool:
        return self.unit.get("LoadState", "not-found") != "not-found"

    @property
    def is_running(self) -> bool:
        return self.unit.get("MainPID", "0") != "0"
