"""The expert plays the move that leaves its side the best chance to win, by a learned estimate.

A small network turns the facts about each marble into traits. A color's strength is what its own
marbles' traits add up to, plus a term for every pair of marbles, such as the chance of a bump
times what it would cost. docs/programmers/bots.md has the formula, and training/ makes the weights.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from itertools import product
from math import exp, inf, log, tanh
from operator import mul
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias, TypeVar

from wahoo_pi.bots.facts import OWN, RELATIONS, Odds, marble_facts, pair_facts, relation
from wahoo_pi.rules.board import START, Place, Seat
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.rules.moves import Move, Referee
from wahoo_pi.rules.position import Position, winners
from wahoo_pi.rules.turns import State, after_move, after_third_six, is_third_six

WEIGHTS: Final = Path(__file__).with_name("weights.json")

Vector: TypeAlias = list[float]
Weights: TypeAlias = dict[str, list[Vector]]
_Value = TypeVar("_Value")


class _ByPlace(dict[Place, _Value]):
    """This table is filled in as it is read, so that the first move need not wait for it all."""

    def __init__(self, work_out: Callable[[Place], _Value]) -> None:
        self._work_out = work_out

    def __missing__(self, place: Place) -> _Value:
        self[place] = value = self._work_out(place)
        return value


_Pairs: TypeAlias = _ByPlace[_ByPlace[float]]


class _Traits(NamedTuple):
    shape: Vector
    """The marble adds this to the shape of its color."""
    stake: Vector
    """Each fact about a pair means this much to the marble, in each relation."""
    force: Vector
    """The marble makes each fact about a pair count this much for the other marble."""


class _Color(NamedTuple):
    strength: float
    """The color is this strong before any other color is looked at."""
    exposure: float
    """Meeting other colors matters this much at this stage of the color's race."""
    tempo: float
    """Being the next to roll is worth this much."""
    in_play: tuple[Place, ...]
    """Other colors must mind these places. Home is left out, and base is listed once."""


class Judge:
    """A judge estimates who will win, on one board under one set of rules."""

    def __init__(self, referee: Referee, weights: Weights) -> None:
        self._referee, self._weights = referee, weights
        self._odds = Odds(referee.board, referee.rules)
        self._traits = _ByPlace(self._work_out_traits)
        self._pairs = cache(self._new_pairs)
        self._color = lru_cache(maxsize=256)(self._work_out_color)
        self._others = cache(self._work_out_others)

    def preparing(self, position: Position) -> Iterator[None]:
        """Fill in the tables near `position`, and yield often so that other work can go on."""
        yield from self._odds.steps
        for place in self._odds.places:
            self._traits[place]
            yield
        near = [self._near(own) for own in position.marbles]
        for turn, seat in product(position.playing, repeat=2):
            for other, pairs in (*self._others(turn, seat), (seat, self._pairs(OWN, 0))):
                for place in near[seat]:
                    for there in near[other]:
                        pairs[place][there]
                    yield

    def _near(self, places: tuple[Place, ...]) -> set[Place]:
        """Return a color's places and its start, and all that one roll can reach from them."""
        odds, origins = self._odds, {*places, START} if places else set()
        return origins | {to for at in origins for to in odds.places if odds.next_roll[at][to]}

    def chance(self, state: State, seat: Seat) -> float:
        """Return the chance that `seat`'s side wins, allowing for a third six on the next roll."""
        chance = _chance(self.log_odds(state, seat))
        if not is_third_six(self._referee, state.sixes, 6):
            return chance
        return (
            5 * chance + _chance(self.log_odds(after_third_six(self._referee, state), seat))
        ) / 6

    def log_odds(self, state: State, seat: Seat) -> float:
        """Return the log of the odds that `seat`'s side wins."""
        if state.winners:
            return inf if seat in state.winners else -inf
        self._odds.complete()
        sides = self._strengths(state.position)
        if self._referee.rules.partners:
            teams = len(sides) // 2
            seat %= teams
            sides = [sides[team] + sides[team + teams] for team in range(teams)]
        own = sides.pop(seat)
        best = max(sides)
        return own - best - log(sum([exp(side - best) for side in sides]))

    def _strengths(self, position: Position) -> Vector:
        colors = list(map(self._color, position.marbles))
        strengths = []
        for seat, (strength, exposure, tempo, in_play) in enumerate(colors):
            meetings = 0.0
            for other, pairs in self._others(position.turn, seat):
                theirs = colors[other].in_play
                for place in in_play:
                    row = pairs[place]
                    for there in theirs:
                        meetings += row[there]
            strengths.append(strength + exposure * meetings + tempo * (seat == position.turn))
        return strengths

    def _work_out_others(self, turn: Seat, seat: Seat) -> list[tuple[Seat, _Pairs]]:
        seats = self._referee.board.seats
        return [
            (other, self._pairs(relation(self._referee, turn, seat, other), (other - seat) % seats))
            for other in range(seats)
            if other != seat
        ]

    def _work_out_color(self, places: tuple[Place, ...]) -> _Color:
        if not places:
            return _Color(-inf, 0.0, 0.0, ())
        sums = map(sum, zip(*[self._traits[place].shape for place in places], strict=True))
        strength, exposure, tempo = _times(self._weights["color"], _rectified(sums))
        pairs = self._pairs(OWN, 0)
        for place in places:
            strength += sum(map(pairs[place].__getitem__, places))
        turn_off = self._referee.board.turn_off
        return _Color(strength, 1 + exposure, tempo, tuple({p for p in places if p <= turn_off}))

    def _new_pairs(self, related: int, seats_on: int) -> _Pairs:
        return _ByPlace(lambda place: _ByPlace(partial(self._pair, related, seats_on, place)))

    def _pair(self, related: int, seats_on: int, place: Place, other: Place) -> float:
        facts = pair_facts(self._odds, place, seats_on, other)
        ours = slice(related, None, len(RELATIONS))
        stake, force = self._traits[place].stake[ours], self._traits[other].force[ours]
        return _dot(facts, map(mul, stake, force))

    def _work_out_traits(self, place: Place) -> _Traits:
        weights = self._weights
        hidden = [*_rectified(_times(weights["hidden"], marble_facts(self._odds, place))), 1.0]
        return _Traits(*(_times(weights[trait], hidden) for trait in _Traits._fields))


def _chance(log_odds: float) -> float:
    return (1 + tanh(log_odds / 2)) / 2


def _dot(left: Iterable[float], right: Iterable[float]) -> float:
    total: float = sum(map(mul, left, right))
    return total


def _times(matrix: list[Vector], vector: Vector) -> Vector:
    return [_dot(row, vector) for row in matrix]


def _rectified(values: Iterable[float]) -> Vector:
    return [value if value > 0 else 0.0 for value in values]


@lru_cache(maxsize=4)
def judge_for(referee: Referee) -> Judge:
    return Judge(referee, json.loads(WEIGHTS.read_bytes()))


def best_move(
    referee: Referee, position: Position, moves: Sequence[Move], sixes: int = 0
) -> Move | None:
    """Return the expert's move. `sixes` is how many came in a row before this roll."""
    choices = [*moves, None] if referee.may_pass(position, moves) else moves
    if len(choices) == 1:
        return choices[0]
    judge, face = judge_for(referee), _face(referee, position, moves)
    state = State(_still_racing(referee, position), sixes)
    # Log odds rank alike, and still tell moves apart where the chance has rounded to 0 or 1.
    worth = judge.chance if is_third_six(referee, sixes + 1, face) else judge.log_odds
    return max(
        choices, key=lambda move: worth(after_move(referee, state, face, move), position.turn)
    )


def _still_racing(referee: Referee, position: Position) -> Position:
    """Take off the sides that are home, so that playing for the next place is playing to win."""
    home = winners(referee.board, referee.rules, position.marbles)
    marbles = tuple(() if seat in home else own for seat, own in enumerate(position.marbles))
    return Position(marbles, position.turn)


def _face(referee: Referee, position: Position, moves: Sequence[Move]) -> int:
    """Return a face that gives these moves, and rolls again if the one that was rolled does."""
    again = referee.rules.roll_again_on
    for face in again:
        if referee.moves(position, face) == moves:
            return face
    return next(face for face in FACES if face not in again)
