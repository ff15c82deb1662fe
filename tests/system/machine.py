"""The virtual machine: its power, its buttons and a shell inside it."""

import os
import select
import shlex
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from tests.system.disk import MAKER, boot_partition
from tests.system.host import CACHE
from tests.system.kernel import Kernel
from tests.system.write_log import logged_drive

CONSOLE = CACHE / "console.log"
PANEL_BYTES = CACHE / "panel.bytes"
PATIENCE = 180
"""Seconds. Emulation on a busy computer is very slow."""
END_OF_ANSWER = b"\x1e"
CPU = "qemu64,+rdrand,+sse4.1,-cx16"
"""Vector instructions are slow to emulate, but lgpio's wheel needs SSE4.1.

CMPXCHG16B is left out, since under QEMU 7.2 the kernel has crashed on garbled flags just after it.
"""
NOT_NEEDED = ("timers.target", "getty.target", "e2scrub_reap.service")


class Fault(Exception):
    """The appliance did not do what it should."""


def expect(holds: object, what: str) -> None:
    if not holds:
        raise Fault(f"Expected {what}")


def wait_for(holds: Callable[[], object], what: str) -> None:
    """Rest between looks for as long as a look takes, since the machine has one processor."""
    deadline = time.monotonic() + PATIENCE
    while True:
        asked_at = time.monotonic()
        if holds():
            return
        expect(time.monotonic() < deadline, f"{what} within {PATIENCE} s")
        time.sleep(min(max(0.02, time.monotonic() - asked_at), 2))


class Machine:
    def __init__(self, kernel: Kernel, card: Path, logs_writes: bool = False) -> None:
        self.card = card
        fat = boot_partition(card)
        boot_drive = logged_drive(fat) if logs_writes else f"file={fat},format=raw"
        boot = "console=ttyS0 rw quiet mitigations=off systemd.getty_auto=no"
        boot += "".join(f" systemd.mask={unit}" for unit in NOT_NEEDED)
        self._command = [
            *("qemu-system-x86_64", "-accel", "tcg", "-cpu", CPU, "-m", "512", "-nic", "none"),
            *("-nodefaults", "-display", "none", "-no-reboot"),
            *("-kernel", kernel.image, "-initrd", kernel.initrd, "-append", boot),
            *("-drive", f"file={card},format=raw,if=virtio"),
            *("-drive", f"{boot_drive},if=virtio"),
            *("-serial", f"file:{CONSOLE}", "-serial", "stdio", "-debugcon", f"file:{PANEL_BYTES}"),
        ]

    def plug_in(self) -> None:
        self._qemu = subprocess.Popen(self._command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._answer()

    def unplug(self) -> None:
        """Whatever the machine had not yet written to its card is gone."""
        self._qemu.kill()
        self._qemu.communicate()

    @property
    def is_on(self) -> bool:
        return self._qemu.poll() is None

    def begin(self, order: str) -> None:
        """Starts a shell command whose end the machine may not live to see."""
        self._qemu.stdin.write(f"{order}\n".encode())
        self._qemu.stdin.flush()

    def attempt(self, order: str) -> tuple[int, str]:
        """A shell command's exit status and output, run as root."""
        self.begin(order)
        return self._answer()

    def run(self, order: str) -> str:
        status, output = self.attempt(order)
        expect(status == 0, f"`{order}` to succeed, but it gave {status}:\n{output}")
        return output.strip()

    def _answer(self) -> tuple[int, str]:
        heard = b""
        while not (END_OF_ANSWER in heard and heard.endswith(b"\n")):
            expect(select.select([self._qemu.stdout], [], [], PATIENCE)[0], "an answer")
            more = os.read(self._qemu.stdout.fileno(), 65536)
            expect(more, "the machine to stay on")
            heard += more
        output, _, status = heard.rpartition(END_OF_ANSWER)
        return int(status), output.decode(errors="replace")


def as_maker(order: str) -> str:
    """The order as the maker would type it after logging in."""
    return f"su --login {MAKER} -c {shlex.quote(f'RPI_LGPIO_REVISION=a02082 {order}')}"


def pull(pin: int, direction: str) -> str:
    """The order that pulls a line "up", or "down" as its button does."""
    return f"echo pull-{direction} > /run/header/sim_gpio{pin}/pull"
