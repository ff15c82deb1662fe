"""Slow devices work off the input path: on a thread each, or inline in virtual time."""

import math
import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Final, Protocol, TypeAlias

Clock: TypeAlias = Callable[[], float]

NEVER: Final = math.inf
PATIENCE: Final = 2.0
"""Seconds that a stop waits for a worker, which may be hung on its bus."""


class Bell:
    """Wakes a sleeping loop. It may be rung from any thread, and ringing never waits."""

    def __init__(self) -> None:
        self._rings: SimpleQueue[None] = SimpleQueue()

    def ring(self) -> None:
        self._rings.put(None)

    def wait_until(self, due: float) -> None:
        with suppress(Empty):
            self._rings.get(timeout=None if due == NEVER else max(0, due - time.monotonic()))


class Stop:
    """A request to stop, which wakes whoever waits on its bell."""

    def __init__(self) -> None:
        self.bell = Bell()
        self.asked = False

    def ask(self) -> None:
        self.asked = True
        self.bell.ring()

    def on_signals(self, *numbers: int) -> None:
        """A Python handler would not run if its signal came just as the loop fell asleep."""
        heard, told = os.pipe()
        os.set_blocking(told, False)
        signal.set_wakeup_fd(told)
        for number in numbers:
            signal.signal(number, lambda *_: None)

        def listen() -> None:
            while os.read(heard, 1)[0] not in numbers:
                pass
            self.ask()

        threading.Thread(target=listen, name="Signals", daemon=True).start()


class Chore(Protocol):
    def work(self) -> float:
        """Does what is due, and says when to come back."""

    def finish(self) -> None: ...


class Worker(Protocol):
    def poke(self) -> None:
        """The chore has something new to do."""

    def close(self) -> None: ...


Hire: TypeAlias = Callable[[Chore], Worker]


class Threaded:
    """Does a chore on a thread of its own, which sleeps until it is poked or due."""

    def __init__(self, chore: Chore, on_crash: Callable[[Exception], None]) -> None:
        self._chore, self._on_crash = chore, on_crash
        self._stop = Stop()
        self._thread = threading.Thread(target=self._run, name=type(chore).__name__, daemon=True)
        self._thread.start()

    def poke(self) -> None:
        self._stop.bell.ring()

    def close(self) -> None:
        self._stop.ask()
        self._thread.join(PATIENCE)

    def _run(self) -> None:
        try:
            while not self._stop.asked:
                self._stop.bell.wait_until(self._chore.work())
            self._chore.finish()
        except Exception as error:
            self._on_crash(error)


class Inline:
    """Does a chore at once, in the caller's thread. Its owner pokes it again when it is due."""

    def __init__(self, chore: Chore) -> None:
        self._chore = chore
        self.due = NEVER

    def poke(self) -> None:
        self.due = self._chore.work()

    def close(self) -> None:
        self.due = NEVER
        self._chore.finish()
