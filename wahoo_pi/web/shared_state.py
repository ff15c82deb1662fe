"""The game's thread gives these to the page's thread: the limits, and the newest snapshot."""

from collections.abc import Callable
from typing import NamedTuple

from wahoo_pi.ui.signals import Snapshot


class Rate(NamedTuple):
    """A client may make so many requests a second, and so many at once."""

    a_second: float
    burst: float


class Limits(NamedTuple):
    viewers: int = 64
    connections: int = 192
    """A browser opens about six while it loads the page, and keeps one."""
    heartbeat_seconds: float = 5.0
    """An idle stream gets an event this often, so that the page can notice a pulled plug."""
    stall_seconds: float = 15.0
    """A viewer that has read nothing for this long is dropped."""
    phone_rate: Rate = Rate(20, 40)
    stranger_rate: Rate = Rate(2, 10)
    """This holds for each IP address that asks without being paired."""


LIMITS = Limits()


class SharedState:
    """Holds the newest snapshot. Each side only sets attributes, so neither waits for the other.

    The page's thread sets a callback and then looks at the value; the game's thread sets the
    value and then looks at the callback. Whichever comes second sees what the other did.
    """

    def __init__(self) -> None:
        self.snapshot: Snapshot | None = None
        self.closed = False
        self.on_snapshot: Callable[[], object] | None = None
        """It is set only while the page's thread is waiting for a change."""
        self.on_close: Callable[[], object] | None = None

    def put(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        _call(self.on_snapshot)

    def close(self) -> None:
        self.closed = True
        _call(self.on_close)


def _call(callback: Callable[[], object] | None) -> None:
    try:
        if callback:
            callback()
    except RuntimeError:  # The page's event loop has ended.
        return
