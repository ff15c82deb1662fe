"""Slow devices work off the input path: on a thread each, or inline in virtual time."""

import math
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Final, Generic, Protocol, TypeAlias, TypeVar

Clock: TypeAlias = Callable[[], float]
T = TypeVar("T")

NEVER: Final = math.inf
JOIN_TIMEOUT: Final = 2.0
"""A stop waits this many seconds for a worker, which may be hung on its bus."""


class Wakeup:
    """Wakes a sleeping loop. Any thread may call `notify`, which never blocks."""

    def __init__(self) -> None:
        self._signals: SimpleQueue[None] = SimpleQueue()

    def notify(self) -> None:
        self._signals.put(None)

    def wait_until(self, due: float) -> None:
        with suppress(Empty):
            self._signals.get(timeout=None if due == NEVER else max(0, due - time.monotonic()))


class Inbox(Generic[T]):
    """Any thread may post, which wakes the one loop that drains it."""

    def __init__(self, wakeup: Wakeup) -> None:
        self._wakeup = wakeup
        self._items: deque[T] = deque()

    def post(self, item: T) -> None:
        self._items.append(item)
        self._wakeup.notify()

    def drain(self) -> Iterator[T]:
        """Yield what is there now, oldest first. Later posts wait, so the loop is never starved."""
        for _ in range(len(self._items)):
            yield self._items.popleft()


class Stop:
    """This is a request to stop. It wakes whoever waits on its `wakeup`."""

    def __init__(self) -> None:
        self.wakeup = Wakeup()
        self.asked = False

    def ask(self) -> None:
        self.asked = True
        self.wakeup.notify()

    def on_signals(self, *numbers: int) -> None:
        """Stop on these signals.

        A thread waits for them: a handler would miss one that came just as the loop fell asleep.
        """
        read_end, write_end = os.pipe()
        os.set_blocking(write_end, False)
        signal.set_wakeup_fd(write_end)
        for number in numbers:
            signal.signal(number, lambda *_: None)

        def listen() -> None:
            while os.read(read_end, 1)[0] not in numbers:
                pass
            self.ask()

        threading.Thread(target=listen, name="Signals", daemon=True).start()


class Task(Protocol):
    def work(self) -> float:
        """Do what is due, and return the time at which to be called again."""

    def finish(self) -> None: ...


class Worker(Protocol):
    def wake(self) -> None:
        """Tell the task that it has something new to do."""

    def close(self) -> None: ...


WorkerFactory: TypeAlias = Callable[[Task], Worker]


class Jobs:
    """This task runs its jobs one after another. Closing it drops those that still wait."""

    def __init__(self, make_worker: WorkerFactory) -> None:
        self.waiting: deque[Callable[[], object]] = deque()
        self.is_closed = False
        self._worker = make_worker(self)

    def add(self, job: Callable[[], object]) -> None:
        self.waiting.append(job)
        self._worker.wake()

    def close(self) -> None:
        self.is_closed = True
        self._worker.close()

    def work(self) -> float:
        while self.waiting and not self.is_closed:
            self.waiting.popleft()()
        return NEVER

    def finish(self) -> None: ...


class Threaded:
    """Runs a task on a thread of its own, which sleeps until it is woken or due."""

    def __init__(self, task: Task, on_crash: Callable[[Exception], None]) -> None:
        self._task, self._on_crash = task, on_crash
        self._stop = Stop()
        self._thread = threading.Thread(target=self._run, name=type(task).__name__, daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._stop.wakeup.notify()

    def close(self) -> None:
        self._stop.ask()
        self._thread.join(JOIN_TIMEOUT)

    def _run(self) -> None:
        try:
            while not self._stop.asked:
                self._stop.wakeup.wait_until(self._task.work())
            self._task.finish()
        except Exception as error:
            self._on_crash(error)


class Inline:
    """Runs a task at once, in the caller's thread. Its owner wakes it again when it is due."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self.due = NEVER

    def wake(self) -> None:
        self.due = self._task.work()

    def close(self) -> None:
        self.due = NEVER
        self._task.finish()
