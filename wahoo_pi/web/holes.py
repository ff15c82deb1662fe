"""Gives each hole one name and one point for the page, because places differ by color."""

from functools import lru_cache
from math import atan2, degrees
from typing import Final

from wahoo_pi.drawing.layout import MIDDLE, Point, layout, next_base_slot
from wahoo_pi.rules.board import BASE, CENTER, Board, Place, Seat
from wahoo_pi.rules.moves import Move, Referee
from wahoo_pi.rules.position import Marbles

CENTER_HOLE: Final = "c"


def hole(board: Board, seat: Seat, place: Place, slot: int = 0) -> str:
    """Return a name such as "t17", or "h2.1" for seat 2's home 1. `slot` picks a hole of a base."""
    if place == BASE:
        return f"b{seat}.{slot + 1}"
    if place == CENTER:
        return CENTER_HOLE
    if board.on_track(place):
        return f"t{board.hole(seat, place)}"
    return f"h{seat}.{place - board.turn_off}"


def track(board: Board) -> list[str]:
    return [f"t{n}" for n in range(board.track)]


def base(board: Board, seat: Seat) -> list[str]:
    return [hole(board, seat, BASE, slot) for slot in range(board.marbles)]


def places(board: Board) -> dict[str, tuple[Seat, Place]]:
    """Return each hole as a place of some seat, by which it can be named."""
    found = {CENTER_HOLE: (0, CENTER)}
    for seat in range(board.seats):
        found |= dict.fromkeys(base(board, seat), (seat, BASE))
        found |= {hole(board, seat, at): (seat, at) for at in (*range(board.step), *board.home)}
    return found


def occupied(referee: Referee, marbles: Marbles) -> list[list[str]]:
    """Return each seat's holes, in the order of the keys."""
    ranked = (referee.ranked(marbles, seat) for seat in range(len(marbles)))
    return [
        [hole(referee.board, seat, at, next_base_slot(places[:n])) for n, at in enumerate(places)]
        for seat, places in enumerate(ranked)
    ]


def path(referee: Referee, before: Marbles, move: Move, face: int) -> list[str]:
    """Return the holes that a move is counted along. It leaves a base by its last filled hole."""
    board, free = referee.board, next_base_slot(before[move.seat])
    return [
        hole(board, move.seat, move.origin, free - 1),
        *(hole(board, move.seat, place, free) for place in referee.path(move, face)[1:]),
    ]


@lru_cache(maxsize=4)
def points(board: Board) -> dict[str, Point]:
    plan = layout(board)
    found = dict(zip(track(board), plan.track, strict=True)) | {CENTER_HOLE: MIDDLE}
    for seat in range(board.seats):
        found |= {hole(board, seat, place): plan.point(seat, place) for place in board.home}
        found |= zip(base(board, seat), plan.base(seat), strict=True)
    return {name: (round(x, 3), round(y, 3)) for name, (x, y) in found.items()}


def turn_to(board: Board, seat: Seat) -> float:
    """Return the degrees clockwise that bring this seat's arm to the bottom."""
    plan = layout(board)
    (x, y), (turned_x, turned_y) = plan.track[0], plan.turned(seat).track[0]
    return round(degrees(atan2(turned_y, turned_x) - atan2(y, x)), 3) % 360
