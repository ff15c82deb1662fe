"""Whose roll it is: the opening roll-off, extra rolls, three sixes and the win."""

from typing import NamedTuple

from wahoo_pi.rules.board import BASE, Seat
from wahoo_pi.rules.moves import Move, Referee
from wahoo_pi.rules.options import Rules
from wahoo_pi.rules.position import Marbles, Position, is_home, winners


class RollOff(NamedTuple):
    """One round of the opening: who is still in it, and what they have rolled so far."""

    seats: tuple[Seat, ...]
    faces: tuple[int, ...] = ()


class State(NamedTuple):
    """All that the next roll depends on."""

    position: Position
    sixes: int = 0
    """Sixes in a row so far in this turn."""
    winners: tuple[Seat, ...] = ()
    roll: int | None = None
    """A face that waits for the player's choice."""
    roll_off: RollOff | None = None
    """The opening, until the first turn is known."""


def opening(marbles: Marbles) -> State:
    seats = Position(marbles, 0).playing
    return State(Position(marbles, seats[0]), roll_off=RollOff(seats))


def after_roll_off(marbles: Marbles, roll_off: RollOff, face: int) -> State:
    """The highest face starts, and those tied for it roll again."""
    seats, faces = roll_off.seats, (*roll_off.faces, face)
    if len(faces) < len(seats):
        return State(Position(marbles, seats[len(faces)]), roll_off=RollOff(seats, faces))
    best = tuple(seat for seat, rolled in zip(seats, faces, strict=True) if rolled == max(faces))
    return State(Position(marbles, best[0]), roll_off=RollOff(best) if len(best) > 1 else None)


def next_seat(marbles: Marbles, seat: Seat) -> Seat:
    while True:
        seat = (seat + 1) % len(marbles)
        if marbles[seat]:
            return seat


def is_third_six(referee: Referee, state: State, face: int) -> bool:
    """Whether this face is not played, but ends the turn by `after_third_six`."""
    return face == 6 and state.sixes >= 2 and referee.rules.three_sixes != "none"


def third_six_penalty(referee: Referee, position: Position) -> Move | None:
    """The marble that a third six sends to base, if the rules send one."""
    if referee.rules.three_sixes != "send_back":
        return None
    board = referee.board
    marbles, seat = position
    if is_home(board, marbles[seat]):
        seat = board.opposite(seat)
    out = [p for p in referee.ranked(marbles, seat) if p != BASE and p not in board.home]
    return Move(seat, out[0], BASE) if out else None


def after_third_six(referee: Referee, state: State) -> State:
    marbles, seat = state.position
    if penalty := third_six_penalty(referee, state.position):
        marbles = referee.apply(marbles, penalty)
    return State(Position(marbles, next_seat(marbles, seat)))


def after_move(referee: Referee, state: State, face: int, move: Move | None) -> State:
    """The state once `face` is spent on a legal move, or on none."""
    marbles, seat = state.position
    board, rules = referee.board, referee.rules
    if move:
        marbles = referee.apply(marbles, move)
        if move.to > board.turn_off and (won := winners(board, rules, marbles)):
            return State(Position(marbles, seat), winners=won)
    seat, sixes = next_roller(rules, marbles, seat, state.sixes, face, move)
    return State(Position(marbles, seat), sixes)


def next_roller(
    rules: Rules, marbles: Marbles, seat: Seat, sixes: int, face: int, move: Move | None
) -> tuple[Seat, int]:
    """Who rolls after `seat` has spent `face`, and their sixes in a row so far."""
    if face in rules.roll_again_on and (move or rules.roll_again_when_stuck):
        return seat, sixes + 1 if face == 6 else 0
    return next_seat(marbles, seat), 0
