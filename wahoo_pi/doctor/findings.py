"""What a check has to say."""

import shlex
from enum import Enum
from pathlib import Path
from typing import Final, NamedTuple

REINSTALL: Final = "sudo firmware/install.sh  # in your wahoo-pi checkout"
RESTART: Final = "sudo systemctl restart wahoo-pi"


class Verdict(Enum):
    OK = "ok"
    NOTE = "note"
    """Worth knowing, but the game may well play."""
    FAIL = "FAIL"


class Finding(NamedTuple):
    verdict: Verdict
    topic: str
    text: str
    command: str = ""
    """A line for the shell. What no command can do is said in its comment."""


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


def cause(error: Exception) -> str:
    """The first half of a "cause: cure" message, where the check has a more exact cure."""
    return str(error).rpartition(": ")[0] or str(error)
