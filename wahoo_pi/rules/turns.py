"""These rules say whose roll it is: the opening roll-off, extra rolls, three sixes and the win."""

from enum import Enum, auto
from typing import Final, NamedTuple

from wahoo_pi.rules.board import BASE, Seat
from wahoo_pi.rules.moves import Move, Referee
from wahoo_pi.rules.position import (
    Marbles,
    Position,
    Side,
    is_home,
    is_shut_in,
    side_is_home,
    side_of,
    sides,
)

TRIES: Final = 3
"""Under `three_tries`, a player who is shut in has this many rolls to get out."""


class Again(Enum):
    """This is why a player gets another roll."""

    FACE = auto()
    BUMP = auto()
    TRY = auto()


class RollOff(NamedTuple):
    """A round of the opening has the seats that are still in it, and their faces so far."""

    seats: tuple[Seat, ...]
    faces: tuple[int, ...] = ()


class State(NamedTuple):
    """A state holds all that the next roll depends on."""

    position: Position
    sixes: int = 0
    """The player has rolled this many sixes in a row in this turn."""
    over: bool = False
    """A side has just come home, and nobody rolls unless the table plays on."""
    roll: int | None = None
    """This face waits for the player's choice."""
    roll_off: RollOff | None = None
    """The opening is kept here until the first turn is known."""
    places: tuple[Side, ...] = ()
    """These sides are home, in the order that they came. The last side left is added too."""
    tries: int = 0
    """The player has been given this many extra rolls in this turn for being shut in."""

    @property
    def winners(self) -> Side:
        return self.places[0] if self.places else ()

    @property
    def racing(self) -> tuple[Seat, ...]:
        """Return the playing seats that have no place yet."""
        placed = {seat for side in self.places for seat in side}
        return tuple(seat for seat in self.position.playing if seat not in placed)


def opening(marbles: Marbles) -> State:
    seats = Position(marbles, 0).playing
    return State(Position(marbles, seats[0]), roll_off=RollOff(seats))


def after_roll_off(marbles: Marbles, roll_off: RollOff, face: int) -> State:
    """Return the state after an opening roll. The highest face starts, and ties roll again."""
    seats, faces = roll_off.seats, (*roll_off.faces, face)
    if len(faces) < len(seats):
        return State(Position(marbles, seats[len(faces)]), roll_off=RollOff(seats, faces))
    best = tuple(seat for seat, rolled in zip(seats, faces, strict=True) if rolled == max(faces))
    return State(Position(marbles, best[0]), roll_off=RollOff(best) if len(best) > 1 else None)


def next_seat(marbles: Marbles, seat: Seat) -> Seat:
    seat = (seat + 1) % len(marbles)
    return seat if marbles[seat] else next_seat(marbles, seat)


def is_third_six(referee: Referee, sixes: int, face: int) -> bool:
    """Return whether this face goes unplayed, and ends the turn by `after_third_six`."""
    return sixes >= 2 and face == 6 and referee.rules.three_sixes != "none"


def third_six_penalty(referee: Referee, position: Position) -> Move | None:
    """Return the move by which a third six sends a marble to base, if the rules send one."""
    if referee.rules.three_sixes != "send_back":
        return None
    board = referee.board
    marbles, seat = position
    if is_home(board, marbles[seat]):
        seat = board.opposite(seat)
    out = [p for p in referee.ranked(marbles, seat) if p != BASE and p not in board.home]
    return Move(seat, out[0], BASE) if out else None


def after_third_six(referee: Referee, state: State) -> State:
    marbles, seat = position = state.position
    if penalty := third_six_penalty(referee, position):
        marbles = referee.apply(marbles, penalty)
    return skipping_placed(State(Position(marbles, next_seat(marbles, seat)), places=state.places))


def after_move(referee: Referee, state: State, face: int, move: Move | None) -> State:
    """Return the state once `face` is spent on a legal move, or on none."""
    position, sixes, tries, came_home = step(
        referee, state.position, state.sixes, state.tries, face, move
    )
    after = State(position, sixes, places=state.places, tries=tries)
    return after_finish(referee, after, came_home) if came_home else skipping_placed(after)


def after_finish(referee: Referee, state: State, side: Side) -> State:
    """Return the state once `side` has brought its last marble home."""
    state = State(state.position, over=True, places=(*state.places, side))
    left = sides(referee.board, referee.rules, state.racing)
    if len(left) < 2:
        return state._replace(places=(*state.places, *left))
    return playing_on(state) if referee.rules.play_on else state


def after_fix(referee: Referee, state: State) -> State:
    """Return the state once each side that a fix has brought home has its place."""
    state = state._replace(over=False)
    for side in sides(referee.board, referee.rules, state.racing):
        if side_is_home(referee.board, state.position.marbles, side):
            state = after_finish(referee, state, side)
    return state if state.over else skipping_placed(state)


def with_colors(state: State, marbles: Marbles) -> State:
    """Return the state once a color has joined or left. An opening starts again."""
    turn = state.position.turn
    if state.roll_off:
        return opening(marbles)
    if marbles[turn]:
        return state._replace(position=Position(marbles, turn))
    return skipping_placed(State(Position(marbles, next_seat(marbles, turn)), places=state.places))


def playing_on(state: State) -> State:
    return skipping_placed(state._replace(over=False))


def skipping_placed(state: State) -> State:
    """Pass the turn on until it reaches a seat that is still in the race."""
    if not state.places or state.position.turn in state.racing:
        return state
    marbles, seat = state.position
    position = Position(marbles, next_seat(marbles, seat))
    return skipping_placed(State(position, places=state.places))


def why_again(
    referee: Referee, position: Position, tries: int, face: int, move: Move | None
) -> Again | None:
    """Return why spending `face` on `move` earns another roll, or None if it ends the turn."""
    rules = referee.rules
    if face in rules.roll_again_on and (move or rules.roll_again_when_stuck):
        return Again.FACE
    if move:
        return Again.BUMP if rules.roll_again_on_bump and move.bumps is not None else None
    may_try = (
        rules.three_tries
        and tries + 1 < TRIES
        and is_shut_in(referee.board, position.marbles[position.turn])
    )
    # A player who passes did have a move, and so gets no try.
    return Again.TRY if may_try and not referee.moves(position, face) else None


def step(
    referee: Referee, position: Position, sixes: int, tries: int, face: int, move: Move | None
) -> tuple[Position, int, int, Side]:
    """Return the position, sixes and tries after a roll, and the side that came home, if one did.

    A match needs no more than this, and is quicker for making no `State`.
    """
    marbles, seat = position.marbles, position.turn
    if move:
        marbles, board = referee.apply(marbles, move), referee.board
        if move.to > board.turn_off and is_home(board, marbles[move.seat]):
            side = side_of(board, referee.rules, seat)
            if side_is_home(board, marbles, side):
                return Position(marbles, seat), 0, 0, side
    if again := why_again(referee, position, tries, face, move):
        sixes = sixes + 1 if face == 6 else 0
        return Position(marbles, seat), sixes, tries + (again is Again.TRY), ()
    return Position(marbles, next_seat(marbles, seat)), 0, 0, ()
