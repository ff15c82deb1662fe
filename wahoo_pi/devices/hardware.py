"""Opens and closes everything on the pins and the bus together."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing

from wahoo_pi.config.settings import Display, Settings
from wahoo_pi.devices import gpio_chip
from wahoo_pi.devices.buttons import Buttons
from wahoo_pi.devices.outputs import Buzzer, Lamps, length
from wahoo_pi.devices.panel import Panel
from wahoo_pi.devices.panel_wires import Port
from wahoo_pi.devices.pins import Pins
from wahoo_pi.devices.speaker import Audio, Speaker
from wahoo_pi.devices.speech_programs import Programs
from wahoo_pi.devices.watchdog import Watchdog
from wahoo_pi.devices.workers import Clock, Inbox, Task, Threaded, Wakeup, Worker, WorkerFactory
from wahoo_pi.ui.signals import Input, Job, Sound


class Hardware:
    """The defaults are a real Pi's. The simulator brings its own port, clock and workers."""

    def __init__(
        self,
        settings: Settings,
        pins: Pins,
        wakeup: Wakeup,
        *,
        port: Callable[[Display, Pins], Port] = Port,
        clock: Clock = time.monotonic,
        make_worker: WorkerFactory | None = None,
        environment: Mapping[str, str] = os.environ,
        on_shown: Callable[[], None] | None = None,
        audio: Audio | None = None,
    ) -> None:
        self._wakeup, self.clock = wakeup, clock
        self.inbox = Inbox[Input | Job](wakeup)
        """Every input from outside the loop passes through here."""
        self._crash: Exception | None = None
        self.make_worker = make_worker = make_worker or self._on_a_thread
        outputs = settings.outputs
        with ExitStack() as opened:
            self.buttons = Buttons(settings.buttons, pins, clock, wakeup.notify)
            panel = Panel(port(settings.display, pins), clock, make_worker, on_shown)
            self.panel = opened.enter_context(closing(panel))
            self.lamps = opened.enter_context(closing(Lamps(outputs.lamps, pins)))
            self.buzzer = None
            if outputs.buzzer is not None:
                buzzer = Buzzer(outputs.buzzer, pins, clock, make_worker)
                self.buzzer = opened.enter_context(closing(buzzer))
            self.speaker: Speaker | None = None
            if settings.voice.enabled:
                audio = audio or Programs(settings.voice)
                self.speaker = opened.enter_context(closing(Speaker(audio, clock, make_worker)))
            self.watchdog = Watchdog(environment, clock, gpio_chip.edge_thread_lives)
            self._opened = opened.pop_all()

    def inputs(self) -> Iterator[Input | Job]:
        """Post what the buttons have done, and drain the inbox."""
        for event in self.buttons.take():
            self.inbox.post(event)
        return self.inbox.drain()

    def sound(self, sound: Sound) -> None:
        """Play a tune if there is a buzzer. The voice waits until it is over."""
        if self.buzzer:
            if self.speaker:
                self.speaker.keep_quiet(length(sound))
            self.buzzer.play(sound)

    def check(self) -> None:
        """Raise whatever killed a worker, since a restart is better than a frozen panel."""
        if self._crash:
            raise self._crash

    def close(self) -> None:
        """Leave the outputs low, and the panel dark unless it was told otherwise."""
        self._opened.close()

    def _on_a_thread(self, task: Task) -> Worker:
        return Threaded(task, self._crashed)

    def _crashed(self, error: Exception) -> None:
        self._crash = error
        self._wakeup.notify()
