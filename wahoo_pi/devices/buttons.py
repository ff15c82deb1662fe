"""Turns the edges on the six buttons' pins into presses."""

import logging
from collections import deque
from collections.abc import Callable, Iterator
from typing import Final

from gpiozero import InputDevice

from wahoo_pi.config import settings
from wahoo_pi.devices.pins import Pins
from wahoo_pi.devices.workers import NEVER, Clock
from wahoo_pi.ui.signals import Key, Press, Stuck

log = logging.getLogger(__name__)

SETTLE: Final = 0.01
"""A level must hold this long to count. Longer would delay every press, and swallow short ones."""
CHATTER: Final = 0.02
"""A press this soon after the button's last edge is contact bounce."""
TOGETHER: Final = 0.08
"""Two buttons that go down within this are one clumsy press."""
STUCK_AFTER: Final = 10.0


def pin_numbers(buttons: settings.ButtonSettings) -> dict[Key, int]:
    digits = (Key.ONE, Key.TWO, Key.THREE, Key.FOUR)
    return {
        Key.ROLL: buttons.roll,
        **dict(zip(digits, buttons.keys, strict=True)),
        Key.MENU: buttons.menu,
    }


class _Button:
    """This watches one pin. gpiozero's Button polls, and misses a press after a lost release."""

    def __init__(
        self, key: Key, number: int, pins: Pins, on_edge: Callable[["_Button", bool], None]
    ) -> None:
        self.key, self.number, self._on_edge = key, number, on_edge
        self.last_edge = -NEVER
        self.went_down = -NEVER
        """This is when the button went down. It is kept only while the button stays down."""
        self.came_up = -NEVER
        self.press_at = NEVER
        """At this time the button will have been down for long enough to be a press."""
        self.stuck_at = NEVER
        self._input = pins.claim(InputDevice, number, pull_up=True)
        with pins.explaining(number):
            self._input.pin.bounce = SETTLE if pins.settles else None
            self._input.pin.edges = "both"
            self._input.pin.when_changed = self._changed

    @property
    def is_down(self) -> bool:
        return bool(self._input.is_active)

    def _changed(self, ticks: float, level: int) -> None:
        self._on_edge(self, not level)


class Buttons:
    def __init__(
        self, buttons: settings.ButtonSettings, pins: Pins, clock: Clock, wake: Callable[[], None]
    ) -> None:
        self._clock, self._wake = clock, wake
        self._settle = 0.0 if pins.settles else SETTLE
        self._edges: deque[tuple[_Button, bool, float]] = deque()
        self._buttons = [
            _Button(key, number, pins, self._queue) for key, number in pin_numbers(buttons).items()
        ]
        for button in self._buttons:
            if button.is_down:
                button.stuck_at = clock() + STUCK_AFTER

    @property
    def due(self) -> float:
        """Return the time when `take` may have an event even without a new edge."""
        return min(min(button.press_at, button.stuck_at) for button in self._buttons)

    def take(self) -> Iterator[Press | Stuck]:
        """Yield what has happened since the last call, in order."""
        while self._edges:
            button, down, at = self._edges.popleft()
            yield from self._presses(at)
            self._note(button, down, at)
        now = self._clock()
        yield from self._presses(now)
        yield from self._stuck(now)

    def _queue(self, button: _Button, down: bool) -> None:
        # Every button shares the pin library's one thread, so nothing here may wait or raise.
        self._edges.append((button, down, self._clock()))
        self._wake()

    def _note(self, button: _Button, down: bool, at: float) -> None:
        was_down = button.went_down != -NEVER
        button.went_down = at if down else -NEVER
        button.stuck_at = at + STUCK_AFTER if down else NEVER
        if not down and not was_down:
            return  # RPi.GPIO reads the level after the edge, so chatter can give two ups in a row.
        if button.press_at != NEVER and not down:
            button.press_at = NEVER  # A pulse this short is no finger, so it is forgotten.
            return
        if not down:
            button.came_up = at
        if down and at - button.last_edge >= CHATTER and not self._is_second(button, at):
            button.press_at = at + self._settle
        else:
            button.last_edge = at

    def _is_second(self, button: _Button, at: float) -> bool:
        others = (other for other in self._buttons if other is not button)
        return any(at - other.went_down < TOGETHER for other in others)

    def _presses(self, now: float) -> Iterator[Press]:
        for button in self._buttons:
            if button.press_at <= now:
                press = Press(button.key, button.went_down, released_at=button.came_up)
                button.press_at, button.last_edge = NEVER, button.went_down
                yield press

    def _stuck(self, now: float) -> Iterator[Stuck]:
        for button in self._buttons:
            if button.stuck_at <= now:
                button.stuck_at = NEVER
                if button.is_down:  # If the pin is up, only its release went missing.
                    log.warning(
                        "Button %s is stuck down: check it, and GPIO%d for a short to ground.",
                        button.key.digit or button.key.name,
                        button.number,
                    )
                    yield Stuck(button.key)
