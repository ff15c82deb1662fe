"""Runs the real service on simulated hardware, in virtual time or live."""

import itertools
import random
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from typing import Final, Self

from PIL import Image

from wahoo_pi.config.settings import FIRST_USB_SPEAKER, Settings
from wahoo_pi.devices import die
from wahoo_pi.devices.hardware import Hardware
from wahoo_pi.devices.workers import Inline, Stop, Task, Wakeup
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.screens import Frame
from wahoo_pi.service.assembly import assemble
from wahoo_pi.service.boot_partition import BootPartition
from wahoo_pi.service.loop import Service
from wahoo_pi.sim.fake_audio import FakeAudio
from wahoo_pi.sim.network import PretendNetwork
from wahoo_pi.sim.wiring import Wiring
from wahoo_pi.storage.store import Store, open_store
from wahoo_pi.ui.presses import SEEING
from wahoo_pi.ui.signals import Key, Snapshot

TAP: Final = 0.03
"""A virtual finger stays down for this many seconds, and then up for as long."""
BOOT_FOLDER: Final = "bootfs"
"""This folder in the state folder stands for the card's boot partition."""


class _Rig:
    """The virtual rig and the live rig share this base."""

    service: Service

    def __init__(self, settings: Settings, state_dir: Path | None) -> None:
        self.settings = settings
        self.wiring = Wiring(settings)
        self.bus, self.model = self.wiring.bus, self.wiring.model
        self._state_dir = None if settings.kiosk.enabled else state_dir
        self._opened = ExitStack()
        self._failure: list[Exception] = []

    @property
    def has_failed(self) -> bool:
        """This is true if a live service has stopped early."""
        return bool(self._failure)

    @property
    def hardware(self) -> Hardware:
        return self.service.hardware

    @property
    def store(self) -> Store:
        return self.service.store

    @property
    def snapshot(self) -> Snapshot:
        return self.service.snapshot

    @property
    def frame(self) -> Frame:
        """This is the latest frame handed to the panel."""
        assert self.hardware.panel.frame
        return self.hardware.panel.frame

    def pixels(self) -> Image.Image:
        """Return what a person sees, decoded from the bytes on the bus."""
        return self.model.pixels()

    def _partition(self, in_real_time: bool) -> BootPartition | None:
        folder = self._state_dir
        return BootPartition(Path(folder, BOOT_FOLDER), in_real_time) if folder else None

    def close(self) -> None:
        self._opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


class Rig(_Rig):
    """Time passes only when it is told to, and there are no threads, sound or web page."""

    def __init__(
        self,
        settings: Settings,
        state_dir: Path | None = None,
        seed: int | None = None,
        faces: Iterable[int] | None = None,
    ) -> None:
        super().__init__(settings, state_dir)
        self.network = PretendNetwork(settings.wifi.country, serves=False)
        self.now = 0.0
        self._roll = _die(seed, faces or ())
        # A store in memory stands for the disk, so it outlasts a restart.
        self._memory = None if self._state_dir else open_store(None)
        self.audio = FakeAudio(lambda: self.now) if settings.voice.enabled else None
        self._start()

    def press(self, key: Key | str) -> None:
        """Tap a key, then wait until the die has landed and the next press would count."""
        self.tap(key)
        self.wait(self.settings.table.tumble + self.settings.table.roll_guard)
        self._wait_until_seen()

    def tap(self, key: Key | str) -> None:
        self.hold(key)
        self.wait(TAP)
        self.release(key)
        self.wait(TAP)

    def hold(self, key: Key | str) -> None:
        self.wiring.hold(key)
        self._work()

    def release(self, key: Key | str) -> None:
        self.wiring.release(key)
        self._work()

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        if self._wakeup.notified:
            self._work()
        while (due := min(self._due, *(worker.due for worker in self._workers))) <= end:
            self.now = max(self.now, due)
            for worker in self._workers:
                if worker.due <= self.now:
                    worker.wake()
            if self._due <= self.now:
                self._work()
        self.now = max(self.now, end)

    def _work(self) -> None:
        """Run the loop, and run it again for whatever came in while it was busy."""
        self._wakeup.notified = True
        while self._wakeup.notified:
            self._wakeup.notified = False
            self._due = self.service.work()

    def restart(self) -> None:
        """Stop the service and start it again, with the panel's power off in between."""
        self.close()
        self.model.reset()
        self._start()

    def _start(self) -> None:
        self._workers: list[Inline] = []
        self._due = 0.0
        self._wakeup: _VirtualWakeup = _VirtualWakeup()
        with ExitStack() as opened:
            hardware = partial(
                Hardware,
                self.settings,
                opened.enter_context(closing(self.wiring.header.open())),
                self._wakeup,
                port=self.wiring.port,
                clock=lambda: self.now,
                make_worker=self._make_worker,
                environment={},
                audio=self.audio,
            )
            self.service = assemble(
                opened,
                self.settings,
                self._state_dir,
                hardware,
                self._roll,
                self.network,
                self._partition(in_real_time=False),
                self._memory,
            )
            self._work()
            self._opened = opened.pop_all()
        self._wait_until_seen()

    def _wait_until_seen(self) -> None:
        while self.frame.dropped:
            self.wait(TAP)
        if (guard := self.settings.table.roll_guard) and (
            shown := self.hardware.panel.shown(self.now)
        ):
            self.wait(max(0, shown[-1].at + SEEING * guard + TAP - self.now))

    def _make_worker(self, task: Task) -> Inline:
        self._workers.append(Inline(task))
        return self._workers[-1]


class LiveRig(_Rig):
    """This rig has real time, real threads and the web page. It ignores a power-off.

    `on_change` is called from the panel's thread, each time that a frame has reached the model,
    and once more if the service fails.
    """

    def __init__(
        self,
        settings: Settings,
        state_dir: Path | None = None,
        seed: int | None = None,
        on_change: Callable[[], None] | None = None,
    ) -> None:
        if settings.voice.device == FIRST_USB_SPEAKER:  # A desktop's sound server owns its cards.
            settings = settings._replace(voice=settings.voice._replace(device="default"))
        super().__init__(settings, state_dir)
        self.network = PretendNetwork(settings.wifi.country, serves=True)
        self._on_change = on_change
        self._stop = Stop()
        self._started, self._shown = threading.Event(), threading.Event()
        self._loop = threading.Thread(target=self._run, args=(seed,), name="Service", daemon=True)
        self._loop.start()
        self._started.wait()
        if self._failure:
            raise self._failure.pop()
        self._shown.wait(1)

    def tap(self, key: Key | str) -> None:
        self.wiring.hold(key)
        self.wiring.release(key)

    def close(self) -> None:
        """Raise whatever stopped the service early."""
        self._stop.ask()
        self._loop.join()
        if self._failure:
            raise self._failure.pop()

    def _run(self, seed: int | None) -> None:
        try:
            with self._opened:
                self._start(seed)
                while not self._stop.asked:
                    self.service.run(self._stop)
                    self.service.powering_off = False
        except Exception as error:
            self._failure.append(error)
            self._changed()
        self._started.set()

    def _start(self, seed: int | None) -> None:
        hardware = partial(
            Hardware,
            self.settings,
            self._opened.enter_context(closing(self.wiring.header.open())),
            self._stop.wakeup,
            port=self.wiring.port,
            environment={},
            on_shown=self._changed,
        )
        roll, partition = _die(seed, ()), self._partition(in_real_time=True)
        self.service = assemble(
            self._opened, self.settings, self._state_dir, hardware, roll, self.network, partition
        )
        self._started.set()

    def _changed(self) -> None:
        if self._on_change and self._shown.is_set() and not self._stop.asked:
            self._on_change()
        self._shown.set()


class _VirtualWakeup(Wakeup):
    """In virtual time nothing sleeps, so a notification is only a flag."""

    notified = False

    def notify(self) -> None:
        self.notified = True


def _die(seed: int | None, faces: Iterable[int]) -> Callable[[], int]:
    """Return a die that gives `faces` first, and then the seed's rolls or real ones."""
    seeded = random.Random(seed)
    roll = die.roll if seed is None else lambda: seeded.choice(FACES)
    return itertools.chain(faces, iter(roll, None)).__next__
