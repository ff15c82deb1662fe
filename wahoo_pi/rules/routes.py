"""A route is where a roll could take one marble on an empty board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final, NamedTuple

from wahoo_pi.rules.board import BASE, CENTER, START, Board, Place
from wahoo_pi.rules.house_rules import CLASSIC, Rules
from wahoo_pi.rules.position import race_order

_CLOSING_RULES: Final = ("center_entry", "center_from", "walk_after_hop")


class Route(NamedTuple):
    to: Place
    passes: Sequence[Place] = ()


def routes(board: Board, rules: Rules, place: Place, face: int) -> list[Route]:
    """Return every way to spend `face` from `place`, with the plain one first."""
    if place == BASE:
        return [Route(START)] if face in rules.enter_on else []
    if place == CENTER:
        leaves = face in rules.center_exit_on
        return [Route(corner) for corner in center_exits(board, rules)] if leaves else []
    to = place + face
    found = [Route(to, range(place + 1, to))]
    if rules.corner_hopping and place in board.corners:
        found += _hops(board, rules, place, face)
    if to - 1 in center_entries(board, rules) and _may_head_for_center(board, rules, place):
        found.append(Route(CENTER, range(place + 1, to)))
    return [route for route in found if route.to <= board.home[-1]]


def short_routes(board: Board, rules: Rules, place: Place, face: int) -> list[Route]:
    """Return the ways home that leave pips over, deepest first, unless the count must be exact.

    A marble takes the first of them that is open, and only if all of its `routes` are closed.
    """
    if rules.exact_home:
        return []
    ends = [to for to in reversed(board.home) if place < to < place + face]
    return [Route(to, range(place + 1, to)) for to in ends]


def closing_rule(board: Board, rules: Rules, place: Place, face: int) -> str | None:
    """Return the key of a house rule that denies this marble a shortcut, if one does."""
    found = len(routes(board, rules, place, face))
    for key in _CLOSING_RULES:
        if len(routes(board, _as_classic(rules, key), place, face)) > found:
            return key
    return None


def unclosed_routes(board: Board, rules: Rules, place: Place, face: int) -> list[Route]:
    """Return `routes`, and also the shortcuts that `closing_rule` would report as denied."""
    return routes(board, _as_classic(rules, *_CLOSING_RULES), place, face)


def center_entries(board: Board, rules: Rules) -> Sequence[Place]:
    """Return the corners from which the center is one more step."""
    if not rules.shortcut:
        return ()
    return board.corners[:1] if rules.center_entry == "first" else board.corners


def center_exits(board: Board, rules: Rules) -> Sequence[Place]:
    if rules.center_exit == "any":
        return board.corners[::-1]
    return (center_rank(board, rules),)


def center_rank(board: Board, rules: Rules) -> Place:
    """Return the corner that a marble in the center is just behind in the race."""
    return board.corners[-1] if rules.center_exit == "nearest_home" else board.diagonal


def as_played(rules: Rules, board: Board) -> Rules:
    """Return the rules on this board. With no opposite corner, the center leads to the last."""
    if rules.center_exit == "diagonal" and not board.has_opposites:
        return replace(rules, center_exit="nearest_home")
    return rules


def progress(board: Board, rules: Rules, place: Place) -> float:
    """Return how far along the race a place is. The center is just behind its exit corner."""
    return race_order(place, center_rank(board, rules))


def may_not_jump(board: Board, rules: Rules, route: Route) -> list[Place]:
    """Return the places on a route where a marble of the mover's own color bars the way."""
    if rules.pass_own == "anywhere":
        return []
    return [place for place in route.passes if rules.pass_own == "never" or place in board.home]


def _may_head_for_center(board: Board, rules: Rules, place: Place) -> bool:
    if rules.center_from == "anywhere" or place in board.corners:
        return True
    return rules.center_from == "start_or_corner" and place == START


def _as_classic(rules: Rules, *keys: str) -> Rules:
    return replace(rules, **{key: getattr(CLASSIC, key) for key in keys})


def _hops(board: Board, rules: Rules, corner: Place, face: int) -> Iterator[Route]:
    ahead = board.corners[board.corners.index(corner) + 1 :][:face]
    for hops, last in enumerate(ahead, start=1):
        to = last + face - hops
        if rules.walk_after_hop or to == last:
            yield Route(to, [*ahead[: hops - 1], *range(last, to)])
