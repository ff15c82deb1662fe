"""Plays tunes on the buzzer, and lights a lamp for each seat."""

from collections import deque
from typing import Final

from gpiozero import OutputDevice, PWMOutputDevice

from wahoo_pi.devices.pins import Pins
from wahoo_pi.devices.workers import NEVER, Clock, WorkerFactory
from wahoo_pi.rules.board import Seat
from wahoo_pi.ui.signals import Sound

REST: Final = 0
LEAD_IN: Final = (REST, 0.025)
"""With no wave to make, lgpio's thread sleeps 20 ms at a time, and would miss a short note. So the
wave starts this much before a tune, and runs through its rests, with no pulses."""

# Each note is hertz and seconds. A piezo is loudest from 1 to 3 kHz. Rhythm tells the tunes apart
# for ears that miss the pitch.
TUNES: Final = {
    Sound.ROLL: ((1568, 0.02), (REST, 0.04), (1760, 0.02), (REST, 0.06), (1397, 0.02)),
    Sound.REFUSAL: ((330, 0.25),),
    Sound.DROPPED: ((523, 0.05), (REST, 0.05), (523, 0.05)),
    Sound.BUMP: ((2093, 0.07), (1568, 0.07), (1047, 0.07), (523, 0.16)),
    Sound.WIN: ((1047, 0.12), (1319, 0.12), (1568, 0.12), (2093, 0.2), (1568, 0.1), (2093, 0.45)),
}


def length(sound: Sound) -> float:
    return sum(seconds for _, seconds in (LEAD_IN, *TUNES[sound]))


class Buzzer:
    """The buzzer keeps time on a worker, so that a slow disk cannot lengthen a note."""

    def __init__(self, number: int, pins: Pins, clock: Clock, make_worker: WorkerFactory) -> None:
        self._output = pins.claim(PWMOutputDevice, number)
        self._clock = clock
        self._asked: deque[Sound] = deque(maxlen=1)
        self._notes: deque[tuple[int, float]] = deque()
        self._note_ends = NEVER
        self._stop()
        self._worker = make_worker(self)

    def play(self, sound: Sound) -> None:
        """Return at once. The tune cuts short any that is playing."""
        self._asked.append(sound)
        self._worker.wake()

    def close(self) -> None:
        self._worker.close()

    def work(self) -> float:
        now = self._clock()
        if self._asked:
            self._notes = deque(TUNES[self._asked.pop()])
            if self._note_ends == NEVER:
                self._output.pin.frequency = self._notes[0][0]
                self._notes.appendleft(LEAD_IN)
            self._note_ends = now
        if now >= self._note_ends and self._notes:
            hertz, seconds = self._notes.popleft()
            self._sound(hertz)
            self._note_ends = now + seconds
        elif now >= self._note_ends:
            self._stop()
        return self._note_ends

    def finish(self) -> None:
        self._stop()

    def _sound(self, hertz: int) -> None:
        if hertz:
            self._output.pin.frequency = hertz
        self._output.pin.state = 0.5 if hertz else 0

    def _stop(self) -> None:
        # lgpio leaves a pin wherever its last pulse stopped, so silence has to be written too.
        self._output.pin.frequency = None
        self._output.pin.state = 0
        self._note_ends = NEVER


class Lamps:
    def __init__(self, numbers: tuple[int, ...], pins: Pins) -> None:
        self._lamps = [pins.claim(OutputDevice, number) for number in numbers]

    def light(self, lit: Seat | None) -> None:
        for seat, lamp in enumerate(self._lamps):
            lamp.value = seat == lit

    def close(self) -> None:
        self.light(None)
