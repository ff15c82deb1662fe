"""The page's event loop, which does nothing while a press is being answered.

Python runs one thread at a time, and the panel's thread gives up its turn at each write to the
bus. A busy page would take that turn, and so delay a frame once for every write.
"""

import asyncio
import selectors
from collections.abc import Callable
from time import monotonic, sleep
from typing import Final

PAUSE_SECONDS: Final = 0.1
"""From a button going down. Enough for its debounce, a Pi Zero's drawing and a whole frame."""


def new_event_loop(touched_at: Callable[[], float]) -> asyncio.AbstractEventLoop:
    """`touched_at` says when a button last went down."""
    return asyncio.SelectorEventLoop(_PausingSelector(touched_at))


class _PausingSelector(selectors.DefaultSelector):
    """asyncio asks it before each round of callbacks, so the pause holds for every request."""

    def __init__(self, touched_at: Callable[[], float]) -> None:
        super().__init__()
        self._touched_at = touched_at

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(timeout)
        # Only once a round, so that a chattering button slows the page but cannot stop it.
        if (left := self._touched_at() + PAUSE_SECONDS - monotonic()) > 0:
            sleep(left)
        return ready
