"""A hint is the expert's move, with a true reason that a player can check on the wood."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Final, NamedTuple

from wahoo_pi.bots.choosing import choose
from wahoo_pi.rules.board import BASE, CENTER, START, Place, Seat
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.rules.moves import Move, MoveKind, Referee, kind_of
from wahoo_pi.rules.position import Marbles, Position, side_of, winners
from wahoo_pi.words.language import N_
from wahoo_pi.words.vocabulary import Words


class Advice(NamedTuple):
    move: Move | None
    """This is None for a pass, or where there is no move."""
    reason: str


def advise(
    words: Words, referee: Referee, position: Position, moves: Sequence[Move], sixes: int = 0
) -> Advice:
    move = choose("expert", referee, position, moves, Random(0), sixes)
    return Advice(move, reason_for(words, referee, position, moves, move))


def reason_for(
    words: Words, referee: Referee, position: Position, moves: Sequence[Move], move: Move | None
) -> str:
    """Return the most telling thing that is true of choosing `move` from `moves`."""
    say = words.say
    if not moves:
        return say("no move")
    if move is None:
        if all(refused.to == CENTER for refused in moves):
            return say("avoids the center")
        return say("leaves {color} alone", color=words.color(moves[0].seat))
    before, after = position.marbles, referee.apply(position.marbles, move)
    won_before, won_after = (winners(referee.board, referee.rules, m) for m in (before, after))
    if won_after and not won_before:
        return say("wins the game")
    if move.bumps is not None:
        return say("bumps {color}", color=words.color(move.bumps))
    if len(moves) == 1 and not referee.may_pass(position, moves):
        return say("the only move")
    if milestone := _MILESTONES.get(kind_of(referee.board, move)):
        return say(milestone)
    return next(_tactics(words, referee, before, moves, move))


_MILESTONES: Final = {
    MoveKind.WITHIN_HOME: N_("deeper into home"),
    MoveKind.INTO_HOME: N_("safe at home"),
    MoveKind.OUT: N_("gets a marble out"),
    MoveKind.INTO_CENTER: N_("into the center"),
    MoveKind.OUT_OF_CENTER: N_("out of the center"),
}


def _tactics(
    words: Words, referee: Referee, before: Marbles, moves: Sequence[Move], move: Move
) -> Iterator[str]:
    """Yield what is true of a quiet move along the track, with the best reason first."""
    say, seat = words.say, move.seat
    after = referee.apply(before, move)
    is_safe = not _in_danger(referee, after, seat, move.to)
    if is_safe and _in_danger(referee, before, seat, move.origin):
        yield say("out of danger")
    if kind_of(referee.board, move) is MoveKind.HOP:
        yield say("cuts the corner")
    if move.origin == START and BASE in before[seat]:
        yield say("clears the start")
    for other in _within_reach(referee, after, seat, move.to):
        if other not in _within_reach(referee, before, seat, move.origin):
            yield say("chases {color}", color=words.color(other))
    if is_safe and any(
        _in_danger(referee, referee.apply(before, other), seat, other.to) for other in moves
    ):
        yield say("a safer landing")
    yield say("closer to home")


def _opponents(referee: Referee, seat: Seat) -> list[Seat]:
    side = side_of(referee.board, referee.rules, seat)
    return [other for other in range(referee.board.seats) if other not in side]


def _next_moves(referee: Referee, marbles: Marbles, seat: Seat) -> list[Move]:
    return [move for face in FACES for move in referee.moves_of(marbles, seat, face)]


def _in_danger(referee: Referee, marbles: Marbles, seat: Seat, place: Place) -> bool:
    """Return whether one roll could let an opponent bump this marble."""
    return any(
        move.bumps == seat and referee.board.seen_by(seat, other, move.to) == place
        for other in _opponents(referee, seat)
        for move in _next_moves(referee, marbles, other)
    )


def _within_reach(referee: Referee, marbles: Marbles, seat: Seat, place: Place) -> list[Seat]:
    """Return the opponents that this marble could bump with one roll."""
    bumped = {move.bumps for move in _next_moves(referee, marbles, seat) if move.origin == place}
    return [other for other in _opponents(referee, seat) if other in bumped]
