"""A position says where the marbles are. This module also refuses impossible ones."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple, TypeAlias

from wahoo_pi.rules.board import BASE, CENTER, START, Board, Place, Seat
from wahoo_pi.rules.errors import Flaw, ImpossiblePosition
from wahoo_pi.rules.house_rules import Rules

Marbles: TypeAlias = tuple[tuple[Place, ...], ...]
"""Each seat has its places, highest number first so that equal positions compare equal.

An empty seat has none.
"""


Side: TypeAlias = tuple[Seat, ...]
"""A side is the seats that win together: one color, or both of a team."""


class Position(NamedTuple):
    marbles: Marbles
    turn: Seat

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, places in enumerate(self.marbles) if places)


def all_in_base(board: Board, playing: Collection[Seat]) -> Marbles:
    return tuple((BASE,) * board.marbles if seat in playing else () for seat in range(board.seats))


def starting_marbles(board: Board, rules: Rules, playing: Collection[Seat]) -> Marbles:
    """Return the marbles as they stand before the first roll."""
    first = START if rules.start_out else BASE
    return tuple((first, *own[1:]) if own else () for own in all_in_base(board, playing))


def with_color(marbles: Marbles, seat: Seat, places: Iterable[Place]) -> Marbles:
    """Return `marbles` with all of one color's places replaced."""
    return (*marbles[:seat], tuple(sorted(places, reverse=True)), *marbles[seat + 1 :])


def relocated(marbles: Marbles, seat: Seat, origin: Place, to: Place) -> Marbles:
    """Return `marbles` with one of them picked up and put down, whatever the rules say."""
    colors, places = list(marbles), list(marbles[seat])
    places[places.index(origin)] = to
    places.sort(reverse=True)
    colors[seat] = tuple(places)
    return tuple(colors)


def race_order(place: Place, center_behind: Place) -> float:
    """Return a number that grows toward home. The center is just behind the given corner."""
    return center_behind - 0.5 if place == CENTER else place


def furthest_first(places: Iterable[Place], center_behind: Place) -> tuple[Place, ...]:
    """Return one color's places in race order, with the center just behind the given corner."""
    return tuple(sorted(places, key=lambda place: race_order(place, center_behind), reverse=True))


def occupant(board: Board, marbles: Marbles, seat: Seat, place: Place) -> Seat | None:
    """Return whose marble is in the hole that `seat` calls `place`. Base always has room."""
    if place == BASE:
        return None
    for other, places in enumerate(marbles):
        if (place if other == seat else board.seen_by(other, seat, place)) in places:
            return other
    return None


def is_home(board: Board, places: tuple[Place, ...]) -> bool:
    """Return whether a playing color has brought every marble home."""
    return bool(places) and places[-1] > board.turn_off


def is_shut_in(board: Board, places: tuple[Place, ...]) -> bool:
    """Return whether a color has a marble in base, and any others in the deepest holes of home."""
    out = [place for place in places if place != BASE]
    return BASE in places and out == [*reversed(board.home)][: len(out)]


def side_of(board: Board, rules: Rules, seat: Seat) -> Side:
    return tuple(sorted((seat, board.opposite(seat)))) if rules.partners else (seat,)


def sides(board: Board, rules: Rules, playing: Iterable[Seat]) -> list[Side]:
    return list(dict.fromkeys(side_of(board, rules, seat) for seat in playing))


def own_rival(
    board: Board, rules: Rules, playing: Iterable[Seat], people: Sequence[int | None]
) -> int | None:
    """Return a person who sits on two sides. One person may play both colors of a team."""
    seated: set[int | None] = set()
    for side in sides(board, rules, playing):
        on_this_side = {people[seat] for seat in side} - {None}
        if twice := seated & on_this_side:
            return twice.pop()
        seated |= on_this_side
    return None


def side_is_home(board: Board, marbles: Marbles, side: Side) -> bool:
    return all(is_home(board, marbles[seat]) for seat in side)


def winners(board: Board, rules: Rules, marbles: Marbles) -> tuple[Seat, ...]:
    """Return the seats that have won: a color with all its marbles home, or both of a team."""
    home = [seat for seat, places in enumerate(marbles) if is_home(board, places)]
    return tuple(seat for seat in home if not rules.partners or board.opposite(seat) in home)


def final_winners(board: Board, rules: Rules, position: Position) -> tuple[Seat, ...]:
    """Return the seats that are home, if that has ended the game."""
    home = winners(board, rules, position.marbles)
    racing = sides(board, rules, set(position.playing) - set(home))
    return () if rules.play_on and racing[1:] else home


def check_seats(board: Board, rules: Rules, playing: Collection[Seat]) -> None:
    """Refuse a table at which these seats cannot play by these rules."""
    if len(playing) < 2:
        raise ImpossiblePosition("a game needs at least two colors", flaw=Flaw.TOO_FEW_COLORS)
    if not rules.partners:
        return
    if not board.has_opposites:
        raise ImpossiblePosition(
            f"partners sit opposite, and a board of {board.seats} seats has no opposites",
            "turn partners off",
            flaw=Flaw.BROKEN_TEAM,
        )
    for seat in playing:
        if board.opposite(seat) not in playing:
            raise ImpossiblePosition(
                f"seat {seat + 1} has no partner",
                f"fill seat {board.opposite(seat) + 1}, or turn partners off",
                flaw=Flaw.BROKEN_TEAM,
            )
    if len(playing) < 4:
        raise ImpossiblePosition(
            "a partner game needs two teams", "fill four seats", flaw=Flaw.BROKEN_TEAM
        )


def check_position(board: Board, rules: Rules, position: Position, placed: int = 0) -> None:
    """Refuse an impossible position, with the reason. `placed` sides have finished already."""
    if len(position.marbles) != board.seats:
        raise ImpossiblePosition(
            f"the {board.name} board has {board.seats} seats, not {len(position.marbles)}",
            "write - for an empty one",
        )
    check_seats(board, rules, position.playing)
    if position.turn not in position.playing:
        playing = ", ".join(str(seat + 1) for seat in position.playing)
        raise ImpossiblePosition(
            f"seat {position.turn + 1} is not playing", f"give the turn to {playing}"
        )
    for seat in position.playing:
        _check_color(board, rules, position.marbles, seat)
    if len(winners(board, rules, position.marbles)) > (placed + 1) * (2 if rules.partners else 1):
        raise ImpossiblePosition(
            "more than one side is all home, but the game ends with the first",
            flaw=Flaw.TWO_WINNERS,
        )


def _check_color(board: Board, rules: Rules, marbles: Marbles, seat: Seat) -> None:
    places = marbles[seat]
    if len(places) != board.marbles:
        raise ImpossiblePosition(
            f"seat {seat + 1} needs {board.marbles} marbles, not {len(places)}"
        )
    for place in places:
        if not CENTER <= place <= board.home[-1]:
            raise ImpossiblePosition(f"seat {seat + 1} has a marble off the board")
        if place == CENTER and not rules.shortcut:
            raise ImpossiblePosition(
                f"seat {seat + 1} has a marble in the center, which needs the shortcut rule"
            )
        other = occupant(board, relocated(marbles, seat, place, BASE), seat, place)
        if other is not None:
            whose = f"seat {seat + 1}" if other == seat else f"seats {seat + 1} and {other + 1}"
            raise ImpossiblePosition(
                f"two marbles of {whose} share a hole", "move one of them", flaw=Flaw.HOLE_TAKEN
            )
