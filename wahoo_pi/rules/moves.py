"""The referee says which moves a roll allows, and why the other marbles must stay."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from wahoo_pi.rules.board import BASE, CENTER, START, Board, Place, Seat
from wahoo_pi.rules.house_rules import FACES, Rules
from wahoo_pi.rules.position import Marbles, Position, furthest_first, is_home, relocated
from wahoo_pi.rules.routes import center_rank, may_not_jump, routes, short_routes


class Move(NamedTuple):
    seat: Seat
    """This seat owns the marble. When a partner helps, it is not the seat that rolled."""
    origin: Place
    to: Place
    bumps: Seat | None = None

    @property
    def sent_back(self) -> Seat | None:
        """Return whose marble goes to base: the bumped one, or this one after a third six."""
        return self.seat if self.to == BASE else self.bumps


class Refusal(Enum):
    """A refusal names the rule that keeps a marble where it is."""

    NEEDS_ENTRY_FACE = "needs_entry_face"
    NEEDS_EXIT_FACE = "needs_exit_face"
    OWN_MARBLE_THERE = "own_marble_there"
    PARTNER_THERE = "partner_there"
    CANNOT_JUMP_OWN = "cannot_jump_own"
    TOO_FAR = "too_far"
    ALREADY_HOME = "already_home"
    SAFE_ON_START = "safe_on_start"
    MUST_CLEAR_START = "must_clear_start"
    MUST_COME_OUT = "must_come_out"


class MoveKind(Enum):
    """A kind says what a move does to its own marble. Any that ends outside home may bump."""

    ALONG = "along"
    OUT = "out"
    HOP = "hop"
    INTO_CENTER = "into_center"
    OUT_OF_CENTER = "out_of_center"
    INTO_HOME = "into_home"
    WITHIN_HOME = "within_home"
    TO_BASE = "to_base"


def kind_of(board: Board, move: Move, face: int | None = None) -> MoveKind:
    """Return a move's kind. Without the face, only a move longer than any roll is a hop."""
    _, origin, to, _ = move
    if BASE in (origin, to):
        return MoveKind.OUT if origin == BASE else MoveKind.TO_BASE
    if CENTER in (origin, to):
        return MoveKind.INTO_CENTER if to == CENTER else MoveKind.OUT_OF_CENTER
    if to in board.home:
        return MoveKind.WITHIN_HOME if origin in board.home else MoveKind.INTO_HOME
    return MoveKind.HOP if to - origin > (face or max(FACES)) else MoveKind.ALONG


class MarbleOptions(NamedTuple):
    """This is what one marble can do with a roll. The marbles in base share one of these."""

    place: Place
    keys: tuple[int, ...]
    moves: tuple[Move, ...]
    refusal: Refusal | None
    """This is why the marble has no moves."""


_Meetings: TypeAlias = tuple[tuple[Seat, Place], ...]
"""These other colors could be in a hole. Each comes with its own name for that hole."""


@dataclass(frozen=True, slots=True)
class _ReadyRoute:
    """This holds all that is known of one color's route before the marbles are looked at."""

    move: Move
    to: Place
    may_not_jump: tuple[Place, ...]
    meetings: _Meetings
    is_short: bool
    """The route leaves pips over, so it is only for a marble that has no other move."""


class Referee:
    """A referee answers questions about one board and its rules. Get one from `referee_for`.

    `_verdict` alone decides whether a route is open, so a move and a refusal cannot disagree.
    """

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board = board
        self.rules = rules
        self._route_table = cache(self._work_out_route_table)
        self._meetings = cache(self._work_out_meetings)

    def moves(self, position: Position, face: int) -> list[Move]:
        """Return the legal moves of the seat to play: its own, or else those for its partner."""
        marbles, seat = position.marbles, position.turn
        moves = self.moves_of(marbles, seat, face)
        if moves or not self.may_help(position):
            return moves
        return self.moves_of(marbles, self.board.opposite(seat), face)

    def moves_of(self, marbles: Marbles, seat: Seat, face: int) -> list[Move]:
        """Return what one color's marbles could do with a face, whoever's turn it is."""
        moves: list[Move] = []
        own, table, previous = marbles[seat], self._route_table(seat, face), None
        for place in own:
            if place == previous:  # The marbles in base are alike, so one stands for them all.
                continue
            previous = place
            for route in table[place]:
                if route.is_short and moves and moves[-1].origin == place:
                    break
                verdict = self._verdict(marbles, own, route)
                if isinstance(verdict, Move):
                    moves.append(verdict)
        if self.rules.must_enter and BASE in own:
            return _start_or_base_first(moves)
        return moves

    def may_help(self, position: Position) -> bool:
        """Return whether the seat to play may turn to its partner's marbles when it is stuck."""
        return self.rules.partners and (
            self.rules.help_partner == "when_stuck"
            or is_home(self.board, position.marbles[position.turn])
        )

    def may_pass(self, position: Position, moves: Sequence[Move]) -> bool:
        """Return whether the seat to play may turn down all of `moves`, its legal ones."""
        if not moves:
            return False
        if self.rules.partners:
            marbles, seat = position
            if moves[0].seat != seat and not is_home(self.board, marbles[seat]):
                return True
        return self.rules.shortcut and moves[0].to == CENTER and all(m.to == CENTER for m in moves)

    def refusal(self, marbles: Marbles, seat: Seat, place: Place, face: int) -> Refusal | None:
        """Return why the marble at `place` cannot move, or None if it can."""
        moves = self.moves_of(marbles, seat, face)
        if any(move.origin == place for move in moves):
            return None
        own, home = marbles[seat], self.board.home
        if place in home and all(deeper in own for deeper in range(place, home.stop)):
            return Refusal.ALREADY_HOME
        verdicts = [
            self._verdict(marbles, own, way) for way in self._route_table(seat, face)[place]
        ]
        if not verdicts:
            needs = {BASE: Refusal.NEEDS_ENTRY_FACE, CENTER: Refusal.NEEDS_EXIT_FACE}
            return needs.get(place, Refusal.TOO_FAR)
        refusals = [verdict for verdict in verdicts if isinstance(verdict, Refusal)]
        if len(refusals) == len(verdicts):
            return refusals[0]
        return Refusal.MUST_CLEAR_START if moves[0].origin == START else Refusal.MUST_COME_OUT

    def ranked(self, marbles: Marbles, seat: Seat) -> tuple[Place, ...]:
        """Return a color's places in the order of the keys. Key 1 is the furthest along."""
        return furthest_first(marbles[seat], center_rank(self.board, self.rules))

    def options(self, marbles: Marbles, seat: Seat, face: int) -> list[MarbleOptions]:
        """Return each of a color's marbles in key order, with its moves or its refusal."""
        ranked, moves = self.ranked(marbles, seat), self.moves_of(marbles, seat, face)
        return [
            MarbleOptions(
                place,
                tuple(key for key, at in enumerate(ranked, 1) if at == place),
                tuple(move for move in moves if move.origin == place),
                self.refusal(marbles, seat, place, face),
            )
            for place in dict.fromkeys(ranked)
        ]

    def seats_tried(self, position: Position, face: int) -> tuple[Seat, ...]:
        """Return the colors that a roll is tried on: the player's, and if stuck the partner's."""
        marbles, seat = position
        if self.may_help(position) and not self.moves_of(marbles, seat, face):
            return seat, self.board.opposite(seat)
        return (seat,)

    def path(self, move: Move, face: int) -> list[Place]:
        """Return the places that a move is counted along, from its origin to where it lands."""
        asked = self.board, self.rules, move.origin, face
        found = routes(*asked) + short_routes(*asked)
        passes = next((route.passes for route in found if route.to == move.to), ())
        return [move.origin, *passes, move.to]

    def apply(self, marbles: Marbles, move: Move) -> Marbles:
        """Return the marbles after a legal move, with a bumped one back in base."""
        if move.bumps is not None:
            there = dict(self._meetings(move.seat, move.to))[move.bumps]
            marbles = relocated(marbles, move.bumps, there, BASE)
        return relocated(marbles, move.seat, move.origin, move.to)

    def _verdict(
        self, marbles: Marbles, own: tuple[Place, ...], route: _ReadyRoute
    ) -> Move | Refusal:
        """Return the move along a route, with any bump, or else the rule that closes the route."""
        if route.to in own:
            return Refusal.OWN_MARBLE_THERE
        if route.may_not_jump and not set(own).isdisjoint(route.may_not_jump):
            return Refusal.CANNOT_JUMP_OWN
        for other, there in route.meetings:
            if there in marbles[other]:
                move, rules = route.move, self.rules
                is_partner = rules.partners and other == self.board.opposite(move.seat)
                if is_partner and rules.land_on_partner == "never":
                    return Refusal.PARTNER_THERE
                if rules.safe_start and there == START:
                    return Refusal.SAFE_ON_START
                return Move(move.seat, move.origin, move.to, other)
        return route.move

    def _work_out_route_table(self, seat: Seat, face: int) -> dict[Place, Sequence[_ReadyRoute]]:
        places = range(CENTER, self.board.home.stop)
        return {place: self._ready_routes(seat, place, face) for place in places}

    def _ready_routes(self, seat: Seat, place: Place, face: int) -> Sequence[_ReadyRoute]:
        board, rules = self.board, self.rules
        short = short_routes(board, rules, place, face)
        return tuple(
            _ReadyRoute(
                Move(seat, place, route.to),
                route.to,
                tuple(may_not_jump(board, rules, route)),
                self._meetings(seat, route.to),
                is_short=route in short,
            )
            for route in routes(board, rules, place, face) + short
        )

    def _work_out_meetings(self, seat: Seat, place: Place) -> _Meetings:
        board = self.board
        return tuple(
            (other, there)
            for other in range(board.seats)
            if other != seat and (there := board.seen_by(other, seat, place)) is not None
        )


def _start_or_base_first(moves: list[Move]) -> list[Move]:
    """Return the moves that `must_enter` leaves to a color with a marble in base."""
    for origin in (START, BASE):
        if first := [move for move in moves if move.origin == origin]:
            return first
    return moves


@lru_cache(maxsize=8)
def referee_for(board: Board, rules: Rules) -> Referee:
    """Return a shared referee, so that its route tables are worked out only once."""
    return Referee(board, rules)
