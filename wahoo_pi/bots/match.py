"""Bots against each other, through the same moves and turns that referee a table."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from math import sqrt
from random import Random
from typing import Final, NamedTuple

from wahoo_pi.bots.choosing import Bot
from wahoo_pi.rules import turns
from wahoo_pi.rules.board import Board, Seat
from wahoo_pi.rules.moves import Referee
from wahoo_pi.rules.options import FACES
from wahoo_pi.rules.position import Marbles, Position, all_in_base, winners
from wahoo_pi.rules.turns import State

Z_95: Final = 1.959964

_new_tuple = tuple.__new__  # makes a NamedTuple without a call to its constructor in Python


class Result(NamedTuple):
    winners: tuple[int, ...]
    """Places in the list of bots, from 0. Both partners score."""
    rolls: int
    """After the opening."""


def seating(board: Board, players: int) -> list[Seat]:
    """Seats spread evenly, so that two sit opposite, and so does every pair of partners."""
    return [player * board.seats // players for player in range(players)]


def dice(rng: Random) -> Iterator[int]:
    """Fair faces without end, made from random bytes by the thousand because that is quick."""
    faces = bytes(FACES[byte % 6] for byte in range(256))
    left_over = bytes(range(252, 256))  # these would favor the low faces
    return chain.from_iterable(rng.randbytes(1000).translate(faces, left_over) for _ in count())


def play(
    referee: Referee, bots: dict[Seat, Bot], faces: Iterator[int], rng: Random
) -> tuple[State, int]:
    """One game: how it ended, and how many rolls it took after the opening.

    This takes the steps of `turns.after_move` on plain values, as packing a State for every roll
    would cost a quarter of the time.
    """
    board, rules = referee.board, referee.rules
    marbles = all_in_base(board, bots)
    seat, sixes = _first_to_play(marbles, faces), 0
    for rolls, face in enumerate(faces, start=1):
        position = _new_tuple(Position, (marbles, seat))
        if face == 6 and sixes and turns.is_third_six(referee, State(position, sixes), face):
            (marbles, seat), sixes = turns.after_third_six(referee, State(position)).position, 0
            continue
        moves = referee.moves_of(marbles, seat, face) or referee.moves(position, face)
        move = bots[seat](referee, position, moves, rng) if moves else None
        if move:
            marbles = referee.apply(marbles, move)
            if marbles[seat][-1] > board.turn_off and (won := winners(board, rules, marbles)):
                return State(Position(marbles, seat), winners=won), rolls
        seat, sixes = turns.next_roller(rules, marbles, seat, sixes, face, move)
    raise ValueError("the dice ran out before the game was won")


def _first_to_play(marbles: Marbles, faces: Iterator[int]) -> Seat:
    state = turns.opening(marbles)
    while state.roll_off:
        state = turns.after_roll_off(marbles, state.roll_off, next(faces))
    return state.position.turn


def games(referee: Referee, bots: Sequence[Bot], seed: int | str | None) -> Iterator[Result]:
    """Game after game, with everyone moving on one seat each time."""
    rng = Random(seed)
    faces = dice(Random(rng.random()))  # a generator of its own, which no bot is handed
    seats = seating(referee.board, len(bots))
    for game in count():
        players = {seat: (n - game) % len(bots) for n, seat in enumerate(seats)}
        end, rolls = play(referee, {s: bots[player] for s, player in players.items()}, faces, rng)
        yield Result(tuple(players[seat] for seat in end.winners), rolls)


def wilson(wins: int, played: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate, which stays sound near 0 and 1."""
    middle = wins + Z_95**2 / 2
    spread = Z_95 * sqrt(wins * (played - wins) / played + Z_95**2 / 4)
    scale = played + Z_95**2
    return max(0.0, (middle - spread) / scale), min(1.0, (middle + spread) / scale)
