"""A track hole is named by the nearest start or corner, and a short count from it."""

from typing import NamedTuple

from wahoo_pi.rules.board import Board, Seat


class Landmark(NamedTuple):
    seat: Seat
    corner: bool
    """That color's first corner, or else its start."""
    offset: int
    """Holes past it in the direction of play; below zero, holes before it."""


def landmark(board: Board, hole: int) -> Landmark:
    """The nearest landmark. A tie goes to the one behind, as counting on is easier."""
    seat, along = divmod(hole, board.step)
    near = (
        Landmark(seat, False, along),
        Landmark(seat, True, along - board.first_corner),
        Landmark((seat + 1) % board.seats, False, along - board.step),
    )
    return min(near, key=lambda mark: abs(mark.offset))
