"""The service's handle on the web page. All the work is done on a thread of its own."""

import errno
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from wahoo_pi.config.settings import Settings
from wahoo_pi.screens import Address, WifiCode
from wahoo_pi.ui.signals import Snapshot
from wahoo_pi.web.address import listening_socket, page_url
from wahoo_pi.web.control.box import Box
from wahoo_pi.web.shared_state import LIMITS, Limits, SharedState

log = logging.getLogger(__name__)

BINDING_SECONDS: Final = 0.5
"""The game waits only this long for the socket, as a host name may be slow to look up."""
CLOSING_SECONDS: Final = 2.0
RETRY_SECONDS: Final = 3.0
"""The server waits this long between tries at an address or a port that it cannot have yet."""
_CURE: Final = (
    "It needs the web extra. In the checkout, run `sudo firmware/install.sh --web` on a Pi, "
    "or `pip install '.[web]'` elsewhere"
)
_ANY_ADDRESS: Final = 'set [web] listen to "0.0.0.0:8080", which is every address of this machine'
_WAITING: Final = f"it will come up when this machine has that address. Or else {_ANY_ADDRESS}"
_CURES: Final = {
    errno.EADDRINUSE: "stop the program that has that port, or set another in [web] listen",
    errno.EACCES: "set a port of 1024 or more in [web] listen",
    errno.ENOENT: "run the installer again",
    errno.ESTALE: "put [web] listen in /etc/wahoo-pi/config.toml, and restart the service",
}


class WebView:
    def __init__(
        self,
        listen: tuple[str, int],
        settings: Settings,
        limits: Limits = LIMITS,
        box: Box | None = None,
        opener: Callable[[], socket.socket] | None = None,
    ) -> None:
        """With a `box`, paired phones may act on it. An `opener` gets the socket from elsewhere."""
        self._open = opener or partial(listening_socket, *listen)
        self._opens_at_once = opener is None
        self._listener: socket.socket | None = None
        self._box = box
        self._limits = limits
        self._listen = listen
        self._settings = settings
        self._shared = SharedState()
        self._bound: tuple[str, int] | None = None
        self._tried, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="Web", daemon=True)

    def start(self) -> None:
        """Start the page. If that fails, the game goes on and the log says why."""
        self._thread.start()
        if self._opens_at_once:
            self._tried.wait(BINDING_SECONDS)

    def publish(self, snapshot: Snapshot) -> None:
        """Anybody may watch, so a pairing code or a Wi-Fi password goes no further than this."""
        if isinstance(snapshot.screen, Address):
            snapshot = snapshot._replace(screen=snapshot.screen._replace(code=""), screen_in=None)
        elif isinstance(snapshot.screen, WifiCode):
            hidden = snapshot.screen._replace(password="")
            snapshot = snapshot._replace(screen=hidden, screen_in=None)
        self._shared.put(snapshot)

    def bound(self, wait: bool = False) -> tuple[str, int] | None:
        """Return the address and port that it listens on, once it does."""
        if wait:
            self._tried.wait()
        return self._bound

    def url(self, wait: bool = False) -> str | None:
        bound = self.bound(wait)
        return page_url(*bound) if bound else None

    @property
    def has_failed(self) -> bool:
        return self._tried.is_set() and not self._bound

    def close(self) -> None:
        self._closed.set()
        self._shared.close()
        if self._thread.is_alive():
            self._thread.join(CLOSING_SECONDS)
        if self._listener:  # A thread that is still starting must not keep the port from the next.
            with suppress(OSError):
                self._listener.shutdown(socket.SHUT_RDWR)

    def _run(self) -> None:
        listener = self._bind()
        self._tried.set()
        if listener is None:
            return
        try:
            # aiohttp is optional, and takes seconds to import on a Pi Zero.
            from wahoo_pi.web.site import serve

            serve(listener, self._shared, self._settings, self._limits, self._box)
        except ImportError as error:
            log.error("No web page (%s). %s", error, _CURE)
        except Exception:
            log.exception("The web page has stopped. The game goes on")
        finally:
            self._bound = None
            listener.close()

    def _bind(self) -> socket.socket | None:
        """Keep trying while Wi-Fi may still bring the address, or a program may free the port."""
        while True:
            try:
                listener = self._open()
                break
            except (OSError, TypeError) as error:  # A bad host name raises TypeError.
                number = getattr(error, "errno", 0)
                no_address = isinstance(error, socket.gaierror) or number == errno.EADDRNOTAVAIL
                may_come = no_address or number == errno.EADDRINUSE
                if not self._tried.is_set():
                    cure = _WAITING if no_address else _CURES.get(number, _ANY_ADDRESS)
                    log.error("No web page on %s:%s (%s): %s", *self._listen, error, cure)
                    self._tried.set()
                if not may_come or self._closed.wait(RETRY_SECONDS):
                    return None
        self._listener, self._bound = listener, listener.getsockname()[:2]
        log.info("The web page is at %s", self.url())
        return listener
