"""Tells systemd that the service is ready, and that it is still running."""

import logging
import os
import socket
from collections.abc import Callable, Mapping
from contextlib import suppress

from wahoo_pi.devices.workers import NEVER, Clock

log = logging.getLogger(__name__)


def under_systemd() -> bool:
    return bool(os.environ.get("NOTIFY_SOCKET"))


def ask_for_patience() -> None:
    """Tell systemd that long work is going on, at a start or outside the loop's rounds."""
    _tell(os.environ.get("NOTIFY_SOCKET", ""), "WATCHDOG=1\nEXTEND_TIMEOUT_USEC=60000000")


class Watchdog:
    """If `environment` names no socket, the watchdog sends nothing and is never due."""

    def __init__(
        self, environment: Mapping[str, str], clock: Clock, buttons_live: Callable[[], bool]
    ) -> None:
        self._clock, self._buttons_live = clock, buttons_live
        self._address = environment.get("NOTIFY_SOCKET", "")
        limit = environment.get("WATCHDOG_USEC", "")
        self._every = int(limit) / 1e6 / 3 if self._address and limit.isdecimal() else 0
        self.due = clock() if self._every else NEVER

    def ready(self) -> None:
        _tell(self._address, "READY=1")

    def feed(self) -> None:
        """Call it from the loop, so that systemd restarts a loop that hangs."""
        now = self._clock()
        if now < self.due:
            return
        if self._buttons_live():
            _tell(self._address, "WATCHDOG=1")
            self.due = now + self._every
        else:
            log.error("The buttons' thread has died, so the watchdog will restart the service.")
            self.due = NEVER


def _tell(address: str, message: str) -> None:
    if not address:
        return
    with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.setblocking(False)
        line.sendto(message.encode(), "\0" + address[1:] if address[0] == "@" else address)
