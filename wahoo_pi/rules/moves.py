"""Which moves a roll allows, and why the other marbles must stay."""

from collections.abc import Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from wahoo_pi.rules.board import BASE, CENTER, Board, Place, Seat
from wahoo_pi.rules.options import Rules
from wahoo_pi.rules.position import Marbles, Position, furthest_first, is_home
from wahoo_pi.rules.routes import center_rank, may_not_jump, routes


class Move(NamedTuple):
    seat: Seat
    """Whose marble it is, which for a helping partner is not who rolled."""
    origin: Place
    to: Place
    bumps: Seat | None = None


class Refusal(Enum):
    """The rule that keeps a marble where it is."""

    NEEDS_ENTRY_FACE = "needs_entry_face"
    NEEDS_EXIT_FACE = "needs_exit_face"
    OWN_MARBLE_THERE = "own_marble_there"
    PARTNER_THERE = "partner_there"
    CANNOT_JUMP_OWN = "cannot_jump_own"
    TOO_FAR = "too_far"
    ALREADY_HOME = "already_home"


# A color that could be in the landing hole, its own name for that hole, and the move that
# results if it is there: None where it may not be bumped.
_Meeting: TypeAlias = tuple[Seat, Place, Move | None]
# A route made ready: the places that its own color must leave clear, the move, and the meetings.
_Way: TypeAlias = tuple[frozenset[Place], Move, tuple[_Meeting, ...]]


class _Ways(dict[Place, tuple[_Way, ...]]):
    """One seat's ways for one face, by place. Each is worked out when first asked for."""

    def __init__(self, board: Board, rules: Rules, seat: Seat, face: int) -> None:
        self._board, self._rules, self._seat, self._face = board, rules, seat, face

    def __missing__(self, place: Place) -> tuple[_Way, ...]:
        ways = []
        for route in routes(self._board, self._rules, place, self._face):
            move = Move(self._seat, place, route.to)
            clear = frozenset([route.to, *may_not_jump(self._board, self._rules, route)])
            ways.append((clear, move, self._meetings(move)))
        self[place] = tuple(ways)
        return self[place]

    def _meetings(self, move: Move) -> tuple[_Meeting, ...]:
        board, rules = self._board, self._rules
        spares_partner = rules.partners and rules.land_on_partner == "never"
        spared = board.opposite(move.seat) if spares_partner else None
        return tuple(
            (other, there, None if other == spared else move._replace(bumps=other))
            for other in range(board.seats)
            if other != move.seat
            and (there := board.seen_by(other, move.seat, move.to)) is not None
        )


class Referee:
    """Answers questions about one board under one set of rules. Get one from `referee_for`."""

    def __init__(self, board: Board, rules: Rules) -> None:
        self.board = board
        self.rules = rules
        self._ways = [
            [_Ways(board, rules, seat, face) for face in range(7)] for seat in range(board.seats)
        ]

    def moves(self, position: Position, face: int) -> list[Move]:
        """The legal moves of the seat to play: its own, or else those it may make for a partner."""
        marbles, seat = position
        moves = self.moves_of(marbles, seat, face)
        if not moves and self.may_help(position):
            return self.moves_of(marbles, self.board.opposite(seat), face)
        return moves

    def moves_of(self, marbles: Marbles, seat: Seat, face: int) -> list[Move]:
        """What one color's marbles could do with a face, whoever's turn it is."""
        own = marbles[seat]
        ways = self._ways[seat][face]
        moves = []
        previous = None
        for place in own:
            if place == previous:  # marbles in base are all alike
                continue
            previous = place
            for clear, move, meetings in ways[place]:
                if not clear.isdisjoint(own):
                    continue
                for other, there, bump in meetings:
                    if there in marbles[other]:
                        if bump:
                            moves.append(bump)
                        break
                else:
                    moves.append(move)
        return moves

    def may_help(self, position: Position) -> bool:
        """Whether the seat to play, having no move, may turn to its partner's marbles."""
        return self.rules.partners and (
            self.rules.help_partner == "when_stuck"
            or is_home(self.board, position.marbles[position.turn])
        )

    def may_pass(self, position: Position, moves: Sequence[Move]) -> bool:
        """Whether the seat to play may turn down all of `moves`, its legal ones."""
        if not moves:
            return False
        marbles, seat = position
        if moves[0].seat != seat and not is_home(self.board, marbles[seat]):
            return True
        return moves[0].to == CENTER and all(move.to == CENTER for move in moves)

    def refusal(self, marbles: Marbles, seat: Seat, place: Place, face: int) -> Refusal | None:
        """Why the marble at `place` cannot move, or None if it can."""
        if any(move.origin == place for move in self.moves_of(marbles, seat, face)):
            return None
        own, home = marbles[seat], self.board.home
        if place in home and all(deeper in own for deeper in range(place, home.stop)):
            return Refusal.ALREADY_HOME
        ways = self._ways[seat][face][place]
        if not ways:
            needs = {BASE: Refusal.NEEDS_ENTRY_FACE, CENTER: Refusal.NEEDS_EXIT_FACE}
            return needs.get(place, Refusal.TOO_FAR)
        clear, move, _ = ways[0]
        if move.to in own:
            return Refusal.OWN_MARBLE_THERE
        return Refusal.PARTNER_THERE if clear.isdisjoint(own) else Refusal.CANNOT_JUMP_OWN

    def ranked(self, marbles: Marbles, seat: Seat) -> tuple[Place, ...]:
        """A color's places in the order of the keys: key 1 is the furthest along."""
        return furthest_first(marbles[seat], center_rank(self.board, self.rules))

    def apply(self, marbles: Marbles, move: Move) -> Marbles:
        """The marbles after a legal move, with a bumped one back in base."""
        seat, origin, to, bumped = move
        colors = list(marbles)
        places = list(colors[seat])
        places[places.index(origin)] = to
        places.sort(reverse=True)
        colors[seat] = tuple(places)
        if bumped is not None:
            there = self.board.seen_by(bumped, seat, to)
            sent_back = [BASE if place == there else place for place in colors[bumped]]
            colors[bumped] = tuple(sorted(sent_back, reverse=True))
        return tuple(colors)


@lru_cache(maxsize=8)
def referee_for(board: Board, rules: Rules) -> Referee:
    """A shared referee, so that what it has worked out is kept."""
    return Referee(board, rules)
