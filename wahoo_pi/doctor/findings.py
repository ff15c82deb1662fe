"""Defines what a check reports, and the findings and cures that several checks share."""

import shlex
from enum import Enum
from pathlib import Path
from typing import Final, NamedTuple

from wahoo_pi.doctor.computer import Build

REINSTALL: Final = "sudo firmware/install.sh  # in your wahoo-pi checkout"
RESTART: Final = "sudo systemctl restart wahoo-pi"


class Verdict(Enum):
    OK = "ok"
    NOTE = "note"
    """A note is worth knowing, but does not stop the game."""
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    topic: str
    text: str
    command: str = ""
    """This shell line cures the fault. A step that no command can do is given as a comment."""


def ok(topic: str, text: str) -> Finding:
    return Finding(Verdict.OK, topic, text)


def note(topic: str, text: str, command: str = "") -> Finding:
    return Finding(Verdict.NOTE, topic, text, command)


def fail(topic: str, text: str, command: str) -> Finding:
    return Finding(Verdict.FAIL, topic, text, command)


def edit(file: Path, change: str, then: str = RESTART) -> str:
    return f"sudo nano {shlex.quote(str(file))} && {then}  # {change}"


def rewire(change: str) -> str:
    return f"sudo poweroff  # then {change}"


def check_access(build: Build, node: str, group: str) -> Finding:
    """Check that both the user and the service may use a device. The service needs the group."""
    computer = build.computer
    mine = computer.may_write(node)
    if computer.writing_group(node) != group and (build.is_installed or not mine):
        rule = f'KERNEL=="{node.removeprefix("/dev/")}", GROUP="{group}", MODE="0660"'
        return fail(
            "permissions",
            f"the group {group} may not use {node}",
            f"echo '{rule}' | sudo tee -a /etc/udev/rules.d/99-wahoo-pi.rules && sudo reboot",
        )
    if not mine:
        return fail("permissions", f"{node} needs you in the group {group}", computer.join(group))
    return ok("permissions", f"{node} can be used")
