"""A match plays bots against each other, by the same moves and turns that referee a table."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from math import sqrt
from random import Random
from typing import Final, NamedTuple

from wahoo_pi.bots.choosing import Bot
from wahoo_pi.rules.board import Board, Seat
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.rules.moves import Referee
from wahoo_pi.rules.position import starting_marbles
from wahoo_pi.rules.turns import (
    State,
    after_finish,
    after_roll_off,
    after_third_six,
    is_third_six,
    opening,
    step,
)

Z_95: Final = 1.959964


class MatchResult(NamedTuple):
    winners: tuple[int, ...]
    """These index the list of bots, from 0. Both partners score."""
    rolls: int
    """The game took this many rolls after the opening."""


def seating(board: Board, players: int) -> list[Seat]:
    """Return seats spread evenly, so that two players sit opposite, and so do partners."""
    return [player * board.seats // players for player in range(players)]


def dice(rng: Random) -> Iterator[int]:
    """Yield fair faces without end. They are made a thousand at a time, which is quicker."""
    faces = bytes(FACES[byte % 6] for byte in range(256))
    left_over = bytes(range(252, 256))  # These bytes would favor the low faces.
    return chain.from_iterable(rng.randbytes(1000).translate(faces, left_over) for _ in count())


def play(
    referee: Referee, bots: dict[Seat, Bot], faces: Iterator[int], rng: Random
) -> tuple[State, int]:
    """Play one game as `Game` would but with no log. Return its end and its count of rolls."""
    marbles = starting_marbles(referee.board, referee.rules, bots)
    state = opening(marbles)
    while state.roll_off:
        state = after_roll_off(marbles, state.roll_off, next(faces))
    position, sixes, tries = state.position, 0, 0
    for rolls, face in enumerate(faces, start=1):
        if sixes and is_third_six(referee, sixes, face):
            position, sixes, tries = after_third_six(referee, State(position)).position, 0, 0
            continue
        moves = referee.moves(position, face)
        move = bots[position.turn](referee, position, moves, rng, sixes) if moves else None
        position, sixes, tries, winners = step(referee, position, sixes, tries, face, move)
        if winners:
            return after_finish(referee, State(position), winners), rolls
    raise ValueError("the dice ran out before the game was won")


def games(referee: Referee, bots: Sequence[Bot], seed: int | str | None) -> Iterator[MatchResult]:
    """Play game after game, with everyone moving on one seat each time."""
    rng = Random(seed)
    # The dice have their own generator, which no bot sees. A float would seed it by its hash:
    # that is this number on a 64-bit machine, but another on a 32-bit Pi.
    faces = dice(Random(int(rng.random() * 2**61)))
    seats = seating(referee.board, len(bots))
    for game in count():
        players = {seat: (n - game) % len(bots) for n, seat in enumerate(seats)}
        end, rolls = play(referee, {s: bots[player] for s, player in players.items()}, faces, rng)
        yield MatchResult(tuple(players[seat] for seat in end.winners), rolls)


def wilson(wins: int, played: int) -> tuple[float, float]:
    """Return the 95% Wilson interval of a win rate, which stays sound near 0 and 1."""
    middle = wins + Z_95**2 / 2
    spread = Z_95 * sqrt(wins * (played - wins) / played + Z_95**2 / 4)
    scale = played + Z_95**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)
