"""Rolls a second between four random players, against OpenSpiel's C++ `maedn` driven from Python.

Needs the `bench` extra. The two take turns, so that a busy machine slows both alike.
"""

import sys
from collections.abc import Callable
from itertools import islice
from math import floor
from random import Random
from time import process_time

import pyspiel

from benchmarks import report
from wahoo_pi.bots.choosing import BOTS
from wahoo_pi.bots.match import games
from wahoo_pi.rules.board import STANDARD
from wahoo_pi.rules.house_rules import CLASSIC
from wahoo_pi.rules.moves import referee_for

ROUNDS = 11
GAMES = 60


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
    rounds.sort(key=lambda rates: rates[0] / rates[1])
    ours, theirs = rounds[ROUNDS // 2]
    report.heading(f"Four random players, the median of {ROUNDS} rounds of {GAMES} games each")
    report.figure("rolls a CPU second, against maedn", ours, baseline=theirs, at_least=0.2)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
