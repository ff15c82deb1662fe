"""Judges whether a tally looks like a fair die's, by Pearson's chi-square test."""

import math
from collections.abc import Sequence
from typing import Final, NamedTuple

from wahoo_pi.words.language import N_, Say

ENOUGH_ROLLS: Final = 30
"""The test needs five rolls expected of each face."""

# Players check the tally many times, so the usual 1 in 20 would raise many false alarms.
UNUSUAL: Final = 0.01
UNFAIR: Final = 0.0001

_SEEN_ONLY_IN_A_LONG_RUN: Final = 600


class Fairness(NamedTuple):
    chi_square: float
    chance: float
    """A fair die gives a tally at least this uneven with this probability."""


def fairness(tally: Sequence[int]) -> Fairness | None:
    """Returns None where there are too few rolls to tell."""
    if sum(tally) < ENOUGH_ROLLS:
        return None
    expected = sum(tally) / len(tally)
    x = sum((count - expected) ** 2 for count in tally) / expected
    # The chi-square tail has a closed form for five degrees of freedom.
    tail = math.erfc(math.sqrt(x / 2)) + math.sqrt(2 * x / math.pi) * math.exp(-x / 2) * (1 + x / 3)
    return Fairness(x, min(tail, 1.0))


def verdict(say: Say, tally: Sequence[int]) -> str:
    """Gives the verdict in a few words, for the panel."""
    return say(_verdict(fairness(tally)))


def explanation(tally: Sequence[int]) -> str:
    """Gives the verdict with its grounds, in a few sentences."""
    rolls, test = sum(tally), fairness(tally)
    if test is None:
        return f"Too few rolls to tell: the test needs {ENOUGH_ROLLS}, and has {rolls}."
    said = (
        f"{_verdict(test).capitalize()}. A fair die comes out at least this uneven "
        f"{_how_often(test.chance)} (chi-square {test.chi_square:.1f}, 5 degrees of freedom)."
    )
    if test.chance >= UNUSUAL and rolls < _SEEN_ONLY_IN_A_LONG_RUN:
        return f"{said} In {rolls} rolls, only a badly loaded die would show."
    return said


def _verdict(test: Fairness | None) -> str:
    if test is None:
        return N_("too few rolls to tell")
    if test.chance < UNFAIR:
        return N_("does not look fair")
    return N_("odd, may be luck") if test.chance < UNUSUAL else N_("looks fair")


def _how_often(chance: float) -> str:
    if chance >= 0.1:
        return f"about {min(round(chance * 100), 99)} times in 100"
    if chance >= 1e-6:
        return f"about 1 time in {int(float(f'{1 / chance:.2g}')):,}"
    return "less than 1 time in a million"
