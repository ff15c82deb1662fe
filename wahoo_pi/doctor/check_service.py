"""Checks the service's unit, and what its web page needs."""

from collections.abc import Iterator
from importlib.util import find_spec
from typing import Final

from wahoo_pi.config.settings import PhoneMode
from wahoo_pi.doctor.computer import Build
from wahoo_pi.doctor.findings import REINSTALL, Finding, fail, note, ok
from wahoo_pi.web.address import page_address

READ_THE_LOG: Final = "journalctl -u wahoo-pi -n 30  # says why"
ROOT_SOCKET: Final = "/run/wahoo-pi-root.socket"
WEB_EXTRA: Final = ("aiohttp", "segno")


def check_service(build: Build) -> Iterator[Finding]:
    unit = build.unit
    if not build.is_installed:
        yield note("service", "not installed, so the game will not start at boot", REINSTALL)
    elif unit["UnitFileState"] != "enabled":
        command = "sudo systemctl unmask wahoo-pi && sudo systemctl enable --now wahoo-pi"
        yield fail("service", "switched off, so the game will not start at boot", command)
    elif unit["ActiveState"] == "inactive":
        yield note("service", "stopped", "sudo systemctl start wahoo-pi")
    elif unit["ActiveState"] == "active":
        yield ok("service", "running, and it starts at boot")
    elif unit["ActiveState"] == "failed" or unit["NRestarts"] != "0" or not build.is_running:
        yield fail("service", "it does not stay up", READ_THE_LOG)
    else:
        yield note("service", "still starting or stopping", "wahoo-pi doctor  # in a moment")


def check_web(build: Build) -> Iterator[Finding]:
    """An installed box is always checked, since its owner may switch phones on at any time."""
    web = build.settings.web
    if not build.is_installed and web.mode(web.phones) is PhoneMode.OFF:
        return
    if missing := [name for name in WEB_EXTRA if find_spec(name) is None]:
        yield fail("phones", f"the page needs {' and '.join(missing)}", REINSTALL)
    elif build.is_running and not build.computer.has(ROOT_SOCKET):
        yield fail("phones", "the service cannot ask root for a network", REINSTALL)
    else:
        yield ok("phones", f"the page uses port {page_address(web, PhoneMode.HOME)[1]}")
