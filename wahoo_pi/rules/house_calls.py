"""A house call is a way for the table to overrule the referee about one roll."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from wahoo_pi.rules import turns
from wahoo_pi.rules.board import Place
from wahoo_pi.rules.errors import Flaw, ImpossiblePosition
from wahoo_pi.rules.events import Roll
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.rules.moves import Move, Referee, Refusal
from wahoo_pi.rules.position import Position, occupant
from wahoo_pi.rules.routes import routes, unclosed_routes


class CallKind(Enum):
    MOVE_ANYWAY = "move_anyway"
    DO_NOT_MOVE = "do_not_move"
    ROLL_AGAIN = "roll_again"


class HouseCall(NamedTuple):
    kind: CallKind
    result: Game | Flaw
    """This is the game after the call, or the flaw that makes the call impossible."""
    move: Move | None = None
    """This move is made anyway, or is taken back."""
    refusal: Refusal | None = None
    """This is why the marble has no move. It is None for a third six or a closed shortcut."""


def house_calls(game: Game) -> list[HouseCall]:
    """Return the calls about `game.latest_roll` that would change something.

    A move made anyway stands in for the one that was made. One that is too far for home stops
    in the deepest free hole. Rolling again keeps a finished move, and drops a waiting roll.
    """
    roll = game.latest_roll
    if roll is None or game.abandoned:
        return []
    referee, seat = game.referee, roll.position.turn
    calls = [
        HouseCall(CallKind.MOVE_ANYWAY, _spent(game, roll, move), move, refusal)
        for move, refusal in _refused_moves(referee, roll)
    ]
    listed = {call.move for call in calls}
    calls += [
        HouseCall(CallKind.MOVE_ANYWAY, _spent(game, roll, move), move)
        for move in _closed_ways(referee, roll)
        if move not in listed
    ]
    if roll.move or not roll.played:
        calls.append(HouseCall(CallKind.DO_NOT_MOVE, _spent(game, roll, None), roll.move))
    has_the_next_roll = roll.played and game.position.turn == seat
    if not has_the_next_roll and not game.state.over and seat in game.state.racing:
        again = _fixed(game, game.position._replace(turn=seat))
        calls.append(HouseCall(CallKind.ROLL_AGAIN, again))
    return calls


def _refused_moves(referee: Referee, roll: Roll) -> Iterator[tuple[Move, Refusal | None]]:
    """Yield the moves that were refused, in key order, the player's own before a partner's."""
    position, face = roll.position, roll.face
    marbles = position.marbles
    for seat in referee.seats_tried(position, face):
        for place, _, moves, refusal in referee.options(marbles, seat, face):
            if roll.third_six:
                yield from ((move, None) for move in moves)
            if refusal not in (None, Refusal.ALREADY_HOME):
                for to in _landings(referee, marbles[seat], place, face):
                    there = occupant(referee.board, marbles, seat, to)
                    yield Move(seat, place, to, None if there == seat else there), refusal


def _closed_ways(referee: Referee, roll: Roll) -> Iterator[Move]:
    """Yield the moves into the center or by a hop that a house rule denies to a marble."""
    position, face = roll.position, roll.face
    board, marbles = referee.board, position.marbles
    for seat in referee.seats_tried(position, face):
        for place, _, moves, _ in referee.options(marbles, seat, face):
            passed_over = {*marbles[seat], *(move.to for move in moves)}
            for to, _ in unclosed_routes(board, referee.rules, place, face):
                if to not in passed_over:
                    yield Move(seat, place, to, occupant(board, marbles, seat, to))


def _landings(referee: Referee, own: tuple[Place, ...], place: Place, face: int) -> list[Place]:
    """Return where a refused marble would go if nothing held it back."""
    any_face = replace(referee.rules, enter_on=FACES, center_exit_on=FACES)
    found = [route.to for route in routes(referee.board, any_face, place, face)]
    return found or [max(hole for hole in referee.board.home if hole not in own)]


def _spent(game: Game, roll: Roll, move: Move | None) -> Game | Flaw:
    referee, before = game.referee, roll.before
    if move is None and roll.third_six:
        return _fixed(game, before.position._replace(turn=game.position.turn))
    position, *_ = turns.step(referee, before.position, before.sixes, before.tries, roll.face, move)
    return _fixed(game, position)


def _fixed(game: Game, position: Position) -> Game | Flaw:
    try:
        return game.fix(*position, spends_roll=True)
    except ImpossiblePosition as error:
        return error.flaw
