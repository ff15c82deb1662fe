"""Decides whether a press or a tap counts. Buttons, panel and page only say when things happened.

A press acts on the screen that the player could see, or does nothing. The rules, in order:

1. A double tap or a poor contact is one press. Its second half is ignored, with no sign.
   (devices/buttons.py has already taken out contact bounce, and a second button hit with it.)
2. A press is dropped unless its key has had its present meaning on the panel for long enough to
   be seen. A line of a list keeps its meaning while its value changes, and MENU keeps its meaning
   all through play, so neither waits for the disk. A dark panel or a tumbling die gives none.
3. A dropped press puts up a sign, and every press is dropped until the buttons have rested.
   What was planned to follow it would otherwise act on the wrong screen.

A tap on a phone follows the first two rules. Its times are longer, because a finger must find its
button anew after each change. A dropped tap is answered in words, and needs no rest.

The times are shares of `roll_guard`, so that one key suits the box to slower hands.
"""

import math
from collections.abc import Mapping
from enum import Enum
from types import MappingProxyType
from typing import Final, NamedTuple, TypeVar

from wahoo_pi.screens import Menu, Screen
from wahoo_pi.ui.signals import Act, Key, Offer, Press

K = TypeVar("K")

DOUBLE_TAP: Final = 0.35
"""A key that is pressed again within this time was tapped twice. It is 0.21 s by default."""
POOR_CONTACT: Final = 0.1
"""A key that goes down this soon after its release has a poor contact (0.06 s)."""
SEEING: Final = 0.2
"""Nobody answers a screen sooner than this after its last pixel (0.12 s)."""
REST: Final = 2.0
"""After a dropped press, no press counts until the buttons have rested this long (1.2 s)."""
PHONE_DOUBLE_TAP: Final = 1.0
"""A phone that taps again within this time has tapped twice (0.6 s)."""
PHONE_SEEING: Final = 0.75
"""A tap sooner than this after the page changed was aimed at the old page (0.45 s)."""


class Verdict(Enum):
    COUNTS = "counts"
    REPEAT = "repeat"
    DROPPED = "dropped"


class Meaning(NamedTuple):
    what: object
    """It stays equal while the key does the same thing, and is None if the key does nothing."""
    since: int
    """The key has meant this since the frame with this serial, or an offer since this version."""


class Presses(NamedTuple):
    """This is all that is remembered in order to judge the next press or tap."""

    meanings: Mapping[Key, Meaning] = MappingProxyType({})
    last: Press | None = None
    dropping_until: float = -math.inf
    offers: Mapping[Offer, Meaning] = MappingProxyType({})
    tapped_at: Mapping[str, float] = MappingProxyType({})
    """Each phone last tapped at this time, not counting the second half of a double tap."""

    def judge(self, press: Press, guard: float) -> Verdict:
        if self._is_repeat(press, guard):
            return Verdict.REPEAT
        if self._is_unseen(press, guard) or self._follows_a_drop(press):
            return Verdict.DROPPED
        return Verdict.COUNTS

    def after(self, press: Press, verdict: Verdict, guard: float, now: float) -> "Presses":
        """Note a press. The rest starts `now`, when the hourglass appears, which may be late."""
        restless = verdict is Verdict.DROPPED or self._follows_a_drop(press)
        until = now + REST * guard if restless else self.dropping_until
        return self._replace(last=press, dropping_until=until)

    def showing(self, meanings: Mapping[Key, object], serial: int) -> "Presses":
        """Note what each key means on the frame with this serial."""
        return self._replace(meanings=_dated(meanings, self.meanings, serial))

    def judge_tap(self, act: Act, guard: float, now: float) -> Verdict:
        """Judge a tap's timing. `Snapshot.offers` says whether it is still on offer at all."""
        if now - self.tapped_at.get(act.phone, -math.inf) < PHONE_DOUBLE_TAP * guard:
            return Verdict.REPEAT
        return Verdict.DROPPED if act.seen_for < PHONE_SEEING * guard else Verdict.COUNTS

    def after_tap(self, act: Act, verdict: Verdict, now: float) -> "Presses":
        if verdict is Verdict.REPEAT:
            return self
        return self._replace(tapped_at={**self.tapped_at, act.phone: now})

    def offering(self, meanings: Mapping[Offer, object], version: int) -> "Presses":
        """Note what each offer means, dating those that are new with this version."""
        return self._replace(offers=_dated(meanings, self.offers, version))

    def _is_repeat(self, press: Press, guard: float) -> bool:
        last = self.last
        if last and last.key is press.key and press.at - last.at < DOUBLE_TAP * guard:
            return True
        return press.at - press.released_at < POOR_CONTACT * guard

    def _is_unseen(self, press: Press, guard: float) -> bool:
        what, since = self.meanings[press.key]
        if what is None or press.shown is None:
            return what is None
        seen_by = press.at - SEEING * guard
        return not any(serial >= since and at <= seen_by for serial, at in press.shown)

    def _follows_a_drop(self, press: Press) -> bool:
        return press.at < self.dropping_until


def _dated(new: Mapping[K, object], old: Mapping[K, Meaning], since: int) -> dict[K, Meaning]:
    return {
        key: old[key] if key in old and old[key].what == what else Meaning(what, since)
        for key, what in new.items()
    }


def meaning(key: Key, view: object, screen: Screen) -> object:
    """Return a value that changes whenever the key may come to do something else."""
    if not isinstance(screen, Menu):
        return screen
    lines = screen.lines[key.digit - 1 : key.digit] if key.digit else ()
    return view, [line.label for line in lines]
