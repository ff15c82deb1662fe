"""Times one first choice of the expert. bot_speed.py runs it, each time in a new process."""

import sys
from random import Random
from time import process_time
from typing import NamedTuple

from tests.support.games import new_setup, played_on, random_game
from wahoo_pi.rules.board import BOARDS, STANDARD
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.service.warm_up import WarmUp
from wahoo_pi.ui.play.rolling import with_bot_choice

TABLES = {
    "standard board, common": (STANDARD, PRESETS["common"]),
    "six board, aggravation": (BOARDS["six"], PRESETS["aggravation"]),
}


class FirstChoice(NamedTuple):
    """Milliseconds of CPU time."""

    choice: float
    longest_step: float


def timed(action) -> float:
    start = process_time()
    action()
    return 1000 * (process_time() - start)


def first_choice(title: str, events: int, warmed: bool) -> FirstChoice:
    """A game is resumed so many events in, and goes on until there is a choice."""
    board, rules = TABLES[title]
    game = random_game(new_setup(board, rules, bots=("expert",) * board.seats), events, events)
    warm_up, steps, rng = WarmUp(), [0.0], Random(events)
    while warmed and warm_up.is_needed(game):
        steps.append(timed(warm_up.step))
    while len(game.moves) < 2:
        game = played_on(game, rng)
    return FirstChoice(timed(lambda: with_bot_choice(game)), max(steps))


if __name__ == "__main__":
    print(*first_choice(sys.argv[1], int(sys.argv[2]), sys.argv[3] == "1"))
