"""Rolls a second between four random players, against OpenSpiel's C++ `maedn` driven from Python.

Needs the `bench` extra. The two take turns, so that a busy machine slows both alike.
"""

import sys
from collections.abc import Callable
from itertools import islice
from math import floor
from random import Random
from statistics import median
from time import process_time

import pyspiel

from wahoo_pi.bots.choosing import BOTS
from wahoo_pi.bots.match import games
from wahoo_pi.rules.board import STANDARD
from wahoo_pi.rules.moves import referee_for
from wahoo_pi.rules.options import CLASSIC

ROUNDS = 15
GAMES = 200
TARGET = 0.30


def wahoo_rolls(seed: int) -> int:
    """What `wahoo-pi match random,random,random,random` runs."""
    results = games(referee_for(STANDARD, CLASSIC), [BOTS["random"]] * 4, seed)
    return sum(result.rolls for result in islice(results, GAMES))


def maedn_rolls(seed: int) -> int:
    """The fewest calls that play a roll: `maedn` strictly alternates a die and a decision."""
    game = pyspiel.load_game("maedn", {"players": 4})
    random = Random(seed).random
    rolls = 0
    for _ in range(GAMES):
        state = game.new_initial_state()
        apply, legal, over = state.apply_action, state.legal_actions, state.is_terminal
        while not over():
            apply(floor(random() * 6))
            actions = legal()
            apply(actions[floor(random() * len(actions))])
            rolls += 1
    return rolls


def rate(rolls: Callable[[int], int], seed: int) -> float:
    start = process_time()
    return rolls(seed) / (process_time() - start)


def main() -> int:
    rounds = [(rate(wahoo_rolls, seed), rate(maedn_rolls, seed)) for seed in range(ROUNDS)]
    ours, theirs = (median(rates) for rates in zip(*rounds, strict=True))
    ratios = [wahoo / maedn for wahoo, maedn in rounds]
    print(f"Rolls a CPU second, median of {ROUNDS} rounds of {GAMES} games")
    print(f"  wahoo-pi         {ours:9,.0f}")
    print(f"  OpenSpiel maedn  {theirs:9,.0f}")
    print(
        f"  ratio            {median(ratios):9.2f}"
        f"  ({min(ratios):.2f} to {max(ratios):.2f}; must be {TARGET:.2f} or more)"
    )
    return median(ratios) < TARGET


if __name__ == "__main__":
    sys.exit(main())
