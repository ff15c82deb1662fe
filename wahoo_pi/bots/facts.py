"""The expert is told these facts about a marble and a pair. They come from the rules' routes.

No fact names a hole of any one board, which is why one set of weights plays on them all.
Changing a fact means training again.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from math import log
from typing import Final, Self, TypeAlias

from wahoo_pi.rules.board import BASE, CENTER, START, Board, Place, Seat
from wahoo_pi.rules.house_rules import FACES, Rules
from wahoo_pi.rules.moves import Referee
from wahoo_pi.rules.position import furthest_first
from wahoo_pi.rules.routes import center_exits, center_rank, may_not_jump, routes

Chances: TypeAlias = tuple[float, ...]
"""Each place has a number. BASE and CENTER, being negative, count from the end."""

WAITING_COSTS: Final = (1.0, 0.5, 0.15)
"""A roll that a marble cannot use costs one of these shares of a roll. The cost is whole for
the last marble out, and small while there are others to spend the roll on."""

FADES: Final = (0.55, 0.9)
"""A landing counts less by one of these factors for each roll that it lies ahead."""


class Odds:
    """These tables give one marble's chances on an empty board. Call `complete` to fill them."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board, self.rules = board, rules
        self.places = range(CENTER, board.home.stop)
        self.seen_by = cache(board.seen_by)
        self.next_roll: dict[Place, Chances] = {}
        """For each place, this gives the chance that one roll can land on each other place."""
        self.barred: dict[Place, Chances] = {}
        """This gives the chance that a roll must jump each place that its own color could bar."""
        self.extra_roll: dict[Place, Chances] = {}
        """This gives the chance of rolling again, and then being able to land on each place."""
        self.rolls_to_go: dict[float, dict[Place, float]] = {cost: {} for cost in WAITING_COSTS}
        self.later: dict[float, dict[Place, Chances]] = {fade: {} for fade in FADES}
        """This gives the faded chance of landing on each place on the best way home."""
        # The work goes from home backwards, as each place builds on those ahead of it.
        places = furthest_first(self.places, max(center_exits(board, rules)))
        self.steps: Iterator[None] = map(self._work_out, places)

    def complete(self) -> Self:
        for _ in self.steps:
            pass
        return self

    def _work_out(self, place: Place) -> None:
        board, rules = self.board, self.rules
        ways = {face: routes(board, rules, place, face) for face in FACES}
        every = [route for found in ways.values() for route in found]
        known = self.rolls_to_go[WAITING_COSTS[1]]
        # A way back, through the center, is not known yet, and is never the best way home.
        onward = {
            face: min(ends, key=known.__getitem__)
            for face, found in ways.items()
            if (ends := [route.to for route in found if route.to in known])
        }
        again = [self.next_roll[to] for face, to in onward.items() if face in rules.roll_again_on]
        self.next_roll[place] = self._share(route.to for route in every)
        self.barred[place] = self._share(p for r in every for p in may_not_jump(board, rules, r))
        self.extra_roll[place] = tuple(total / 6 for total in self._sum(again))
        for cost, to_go in self.rolls_to_go.items():
            ahead = [to_go[to] for to in onward.values()]
            to_go[place] = 0.0 if place in board.home else _rolls_to_go(ahead, cost)
        landings = self._share(onward.values())
        for fade, later in self.later.items():
            beyond = self._sum([later[to] for to in onward.values()])
            waiting = 1 - fade * (1 - len(onward) / 6)
            later[place] = tuple(
                (now + fade * then / 6) / waiting
                for now, then in zip(landings, beyond, strict=True)
            )

    def _share(self, places: Iterable[Place]) -> Chances:
        """Return chances in which a place has a sixth for each time that it is named."""
        chances = [0.0] * len(self.places)
        for place in places:
            chances[place] += 1 / 6
        return tuple(chances)

    def _sum(self, rows: list[Chances]) -> Iterable[float]:
        return map(sum, zip(*rows, strict=True)) if rows else self._share(())


def _rolls_to_go(ahead: list[float], waiting_cost: float) -> float:
    """Return the expected cost of getting home, using only the faces that are worth using."""
    best_first = sorted(ahead)
    return min(
        (used + sum(best_first[:used]) + (6 - used) * waiting_cost) / used
        for used in range(1, len(ahead) + 1)
    )


# A relation says how another marble stands to this one. A rival rolls before this color, or after.
RELATIONS: Final = range(4)
OWN, PARTNER, RIVAL_BEFORE, RIVAL_AFTER = RELATIONS


def relation(referee: Referee, turn: Seat, seat: Seat, other: Seat) -> int:
    board = referee.board
    if other == seat:
        return OWN
    if referee.rules.partners and other == board.opposite(seat):
        return PARTNER
    rolls_first = (other - turn) % board.seats < (seat - turn) % board.seats
    return RIVAL_BEFORE if rolls_first else RIVAL_AFTER


def marble_facts(odds: Odds, place: Place) -> list[float]:
    board, next_roll = odds.board, odds.next_roll[place]
    along = center_rank(board, odds.rules) if place == CENTER else place
    return [
        place == BASE,
        place == CENTER,
        place == START,
        place in board.home,
        place == board.home[-1],
        place == board.home[0],
        (board.home[-1] - place) / 2 if place in board.home else 0,
        2 * min(along / board.turn_off, 1) - 1,
        *(2 * to_go[place] / to_go[BASE] - 1 for to_go in odds.rolls_to_go.values()),
        sum(next_roll) - 1,
        2 * sum(next_roll[hole] for hole in board.home),
        6 * next_roll[CENTER],
        4 * odds.later[FADES[-1]][place][CENTER],
        *_game_facts(odds),
    ]


def _game_facts(odds: Odds) -> list[float]:
    board, rules = odds.board, odds.rules
    return [
        log(odds.rolls_to_go[0.5][BASE] / 14),
        (4 - board.marbles) / 2,
        (board.seats - 4) / 2,
        (len(rules.enter_on) - 2) / 3,
        1 / len(rules.center_exit_on) if rules.shortcut else 0,
        rules.pass_own == "never",
        rules.pass_own != "anywhere",
        rules.corner_hopping,
        rules.partners,
        rules.partners and rules.land_on_partner == "bump",
        1,
    ]


def pair_facts(odds: Odds, place: Place, seats_on: int, other: Place) -> list[float]:
    """Return how a marble can meet one of the color `seats_on` further round (0 is its own)."""
    here = odds.seen_by(seats_on, 0, place) if seats_on else place
    there = odds.seen_by(0, seats_on, other) if seats_on else other
    if seats_on and odds.rules.safe_start:
        here, there = None if place == START else here, None if other == START else there
    soon, sometime = odds.later.values()
    return [
        _at(odds.next_roll[other], here),
        _at(odds.extra_roll[other], here) * 3,
        0 if seats_on else odds.barred[other][place] / 3,
        _at(soon[other], here),
        _at(sometime[other], here),
        _at(soon[place], there),
        _at(sometime[place], there),
        # These three constants are bias terms.
        0.2,
        0.2,
        0.2,
    ]


def _at(chances: Chances, place: Place | None) -> float:
    return 0.0 if place is None else chances[place]
