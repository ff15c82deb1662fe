"""Dice and turns: the box follows no marbles, and only rolls and says who is next."""

from typing import Final, Literal, NamedTuple, TypeAlias

from wahoo_pi.rules.board import Seat
from wahoo_pi.rules.house_rules import Faces
from wahoo_pi.rules.position import Position
from wahoo_pi.rules.turns import State, next_seat

DOUBLES: Final = "doubles"
DICE_COUNTS: Final = (1, 2)

ExtraRoll: TypeAlias = Faces | Literal["doubles"]
"""Another roll is earned by doubles, or by any die that shows one of these faces."""


class Dice(NamedTuple):
    """These are all the rules of a game of dice and turns."""

    number: int
    extra_roll: ExtraRoll

    def earn_another_roll(self, faces: Faces) -> bool:
        if self.extra_roll == DOUBLES:
            return len(set(faces)) < len(faces)
        return any(face in self.extra_roll for face in faces)


def with_turn(state: State, seat: Seat) -> State:
    """Return the state in which `seat` rolls next. The marbles only mark who plays."""
    return State(Position(state.position.marbles, seat))


def after_throw(dice: Dice, state: State, faces: Faces) -> State:
    if dice.earn_another_roll(faces):
        return state
    return with_turn(state, next_seat(*state.position))


def won_by(state: State, seat: Seat) -> State:
    """Return the state once the table has named its winner. Of two players, the other is second."""
    others = tuple(other for other in state.position.playing if other != seat)
    return State(state.position, over=True, places=((seat,),) if others[1:] else ((seat,), others))
