"""Measures how long each pixel of a kiosk is lit, in virtual days with visitors, and mashes it.

It runs the UI's machine and draws every frame, but leaves out the pins and the bus for speed.
"""

import math
import sys
from collections import Counter
from functools import lru_cache
from random import Random

from tests.support.player import next_key
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import DAY, Kiosk, Settings
from wahoo_pi.render.canvas import PANEL_HEIGHT, PANEL_WIDTH
from wahoo_pi.render.frames import pixels
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.screens import Choose, Light, Menu, Winner
from wahoo_pi.ui import machine
from wahoo_pi.ui.signals import Face, Key, Press, Request, Tick

DAYS = 7
OPEN_HOURS = 12
MEAN_WAIT = 600.0
"""On average, a visitor comes this many seconds after the last one has left."""
MOST_LIT = 0.25
MASHED = 100_000

_drawn = lru_cache(maxsize=4096)(pixels)


class TimedKiosk:
    """A kiosk that adds up how long each picture has been on its panel."""

    def __init__(self, seed: int, draws: bool = True) -> None:
        self.draws = draws
        settings = Settings(kiosk=Kiosk(enabled=True))
        self.rng, self.now = Random(seed), 0.0
        self.update = machine.begin(settings, Preferences.of(settings), None, self.now)
        self.seconds_of: Counter[int] = Counter()

    @property
    def screen(self):
        return self.update.ui.frame.screen

    def wait(self, seconds: float) -> None:
        end = self.now + seconds
        while (due := self.update.deadline) is not None and due <= end:
            self._pass_time(due)
            self._step(Tick())
        self._pass_time(end)

    def press(self, key: Key) -> None:
        self._step(Press(key, self.now))

    def visit(self) -> None:
        """Play at two seconds a roll and three a choice. One visitor in three walks off early."""
        presses = self.rng.choice((math.inf, math.inf, self.rng.randint(1, 20)))
        self.press(Key.ROLL)
        self.wait(5)
        while presses > 0 and not isinstance(self.screen, Winner):
            game = machine.snapshot(self.update.ui).game
            if game.state.over or not game.bot_to_play:
                self.press(next_key(self.screen, game, self.rng))
                presses -= 1
            self.wait(1)
            self.wait(2 if isinstance(self.screen, Choose) else 1)

    def stay_open(self, seconds: float) -> None:
        closing = self.now + seconds
        while self.now < closing:
            self.visit()
            self.wait(max(0, min(self.rng.expovariate(1 / MEAN_WAIT), closing - self.now)))

    def most_lit_seconds(self) -> float:
        """Return for how long the pixel that was lit most has been lit."""
        # Each plane holds one binary digit of every pixel's count of hundredths of a second.
        planes = [0] * 40
        for picture, seconds in self.seconds_of.items():
            count, carry = round(seconds * 100), 0
            for digit, plane in enumerate(planes):
                if not carry and not count >> digit:
                    break
                added = picture if count >> digit & 1 else 0
                planes[digit] = plane ^ added ^ carry
                carry = plane & added | carry & (plane ^ added)
        leaders, most = (1 << PANEL_WIDTH * PANEL_HEIGHT) - 1, 0
        for digit, plane in reversed(list(enumerate(planes))):
            if leaders & plane:
                leaders, most = leaders & plane, most + (1 << digit)
        return most / 100

    def _pass_time(self, until: float) -> None:
        frame = self.update.ui.frame
        if self.draws and until > self.now and frame.light is not Light.OFF:
            self.seconds_of[_drawn(frame)] += until - self.now
        self.now = max(self.now, until)

    def _step(self, happening) -> None:
        self.update = machine.step(self.update.ui, happening, self.now)
        if Request.ROLL_DIE in self.update.effects:
            self._step(Face(self.rng.choice(FACES)))


def mash_a_kiosk(presses: int, seed: int = 0) -> int:
    """Return how often a child reaches the page for staff, by drumming, sweeping and poking."""
    kiosk, reached = TimedKiosk(seed, draws=False), 0
    rng = kiosk.rng
    while presses > 0:
        drum, sweep = rng.choice("r1234m") * rng.randint(2, 6), rng.choice(("1234", "4321"))
        longest = rng.choice((0.4, 1.5, 3))
        for key in rng.choice((drum, sweep, *[rng.choices("r1234m", k=12)] * 2)):
            kiosk.press(Key(key))
            reached += isinstance(kiosk.screen, Menu)
            kiosk.wait(rng.uniform(0.1, longest))
            presses -= 1
    return reached


def main(days: int = DAYS) -> None:
    kiosk = TimedKiosk(seed=0)
    for day in range(1, days + 1):
        kiosk.stay_open(OPEN_HOURS * 3600)
        kiosk.wait(day * DAY - kiosk.now)
    share = kiosk.most_lit_seconds() / kiosk.now
    print(f"{kiosk.update.ui.visitors} visitors in {days} days, open {OPEN_HOURS} hours a day")
    print(f"the panel was on {kiosk.seconds_of.total() / kiosk.now:.1%} of the time")
    print(f"the pixel that was lit most was lit {share:.1%} of the time")
    assert share <= MOST_LIT, "a pixel was lit too long"
    reached = mash_a_kiosk(MASHED)
    print(f"{MASHED:,} mashed presses reached the page for staff {reached} times")
    assert not reached


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
