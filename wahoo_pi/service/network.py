"""The ways to a network: through root once installed, or directly when run by hand."""

import errno
import logging
import os
import socket
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, Final

from wahoo_pi.config.settings import PhoneMode, Web
from wahoo_pi.devices.workers import Jobs, Threaded
from wahoo_pi.root.messages import ask
from wahoo_pi.ui.signals import NoNetwork, Reach
from wahoo_pi.web.address import own_address, page_address

log = logging.getLogger(__name__)

ROOT_SOCKET: Final = "WAHOO_PI_ROOT"
"""The unit sets this variable to the path of root's socket."""


class Network:
    """The network as the computer has it. This class cannot change the Wi-Fi."""

    def switch(self, mode: PhoneMode, country: str = "") -> None:
        """Begin to set the radio up for a mode. `country` is one that the owner has just chosen."""

    def reach(self, mode: PhoneMode, then: Callable[[Reach], None]) -> None:
        """Find out where phones can reach the box. Any thread may call `then`."""
        if mode is PhoneMode.OWN:
            then(Reach(trouble=NoNetwork.NO_RADIO))
        else:
            then(Reach(own_address() or "", socket.gethostname()))

    def address(self, web: Web, mode: PhoneMode) -> tuple[str, int] | None:
        """Return where to serve the page, if anywhere."""
        return page_address(web, mode) if mode is PhoneMode.HOME else None

    def opener(self, web: Web, mode: PhoneMode) -> Callable[[], socket.socket] | None:
        """Return what opens the page's socket, or None if the page may open its own."""
        return None

    def close(self) -> None: ...


class RootNetwork(Network):
    """Root does the work, one request after another, and the game never waits for it."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._jobs = Jobs(partial(Threaded, on_crash=log.exception))

    def switch(self, mode: PhoneMode, country: str = "") -> None:
        if country:
            self._jobs.add(partial(self._ask, f"country {country}"))
        self._jobs.add(partial(self._ask, f"switch {mode.value}"))

    def reach(self, mode: PhoneMode, then: Callable[[Reach], None]) -> None:
        def find() -> None:
            answer = self._ask(f"reach {mode.value}")
            found = Reach(**answer) if answer else Reach(trouble=NoNetwork.FAILED)
            then(found._replace(trouble=found.trouble and NoNetwork(found.trouble)))

        self._jobs.add(find)

    def address(self, web: Web, mode: PhoneMode) -> tuple[str, int] | None:
        return None if mode is PhoneMode.OFF else page_address(web, mode)

    def opener(self, web: Web, mode: PhoneMode) -> Callable[[], socket.socket]:
        def open_socket() -> socket.socket:
            answer, file = ask(self._path, f"listen {mode.value}")
            listener = socket.socket(fileno=file)
            # Root reads the config anew, and may find a wider address than the game was given.
            if tuple(answer["address"]) != page_address(web, mode):
                listener.close()
                raise OSError(errno.ESTALE, "root read another address in the config")
            return listener

        return open_socket

    def close(self) -> None:
        self._jobs.close()

    def _ask(self, line: str) -> Any:
        try:
            return ask(self._path, line).body
        except OSError as error:
            log.error("Root did not answer %r (%s): journalctl -t wahoo-pi-root", line, error)
            return None


def open_network(environment: Mapping[str, str] = os.environ) -> Network:
    path = environment.get(ROOT_SOCKET)
    return RootNetwork(path) if path else Network()
