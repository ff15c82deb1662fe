"""These are the computer players, by name. None of them is told a roll before it is made."""

from collections.abc import Callable, Sequence
from math import floor
from random import Random
from typing import Final, TypeAlias

from wahoo_pi.bots.expert import best_move
from wahoo_pi.rules.board import BASE
from wahoo_pi.rules.moves import Move, Referee
from wahoo_pi.rules.position import Position
from wahoo_pi.rules.routes import progress

Bot: TypeAlias = Callable[[Referee, Position, Sequence[Move], Random, int], Move | None]
"""A bot picks one of the legal moves, of which there is at least one. None passes.

The number is how many sixes came in a row before this roll.
"""


def at_random(
    referee: Referee, position: Position, moves: Sequence[Move], rng: Random, sixes: int = 0
) -> Move | None:
    """Every move is as likely as any other, and so is a pass where the rules allow one."""
    choices = [*moves, None] if referee.may_pass(position, moves) else moves
    return choices[floor(rng.random() * len(choices))]  # Only `random` is the same in every Python.


def greedy(
    referee: Referee, position: Position, moves: Sequence[Move], rng: Random, sixes: int = 0
) -> Move | None:
    """Bump an opponent, else get home, else come out, else get a marble as far on as it can."""
    if len(moves) == 1:
        return moves[0]
    board = referee.board
    partner = board.opposite(moves[0].seat) if referee.rules.partners else None

    def appeal(move: Move) -> tuple[float, ...]:
        _, origin, to, bumps = move
        start, end = (progress(board, referee.rules, place) for place in (origin, to))
        bump = 0 if bumps is None else -1 if bumps == partner else 1
        return bump, start <= board.turn_off < end, origin == BASE, end > start, end

    return max(moves, key=appeal)


def expert(
    referee: Referee, position: Position, moves: Sequence[Move], rng: Random, sixes: int = 0
) -> Move | None:
    """Play the move with the best chance to win, by a learned estimate."""
    return best_move(referee, position, moves, sixes)


BOTS: Final[dict[str, Bot]] = {"random": at_random, "greedy": greedy, "expert": expert}


def choose(
    name: str,
    referee: Referee,
    position: Position,
    moves: Sequence[Move],
    rng: Random,
    sixes: int = 0,
) -> Move | None:
    """Return the named bot's move. None is a pass, or means that there is no move."""
    return BOTS[name](referee, position, moves, rng, sixes) if moves else None
