"""Puts a step of the game into words, in the table's language.

`narrate` says what happened, for the page's history and the terminal. `announce` says what to do
on the board, for the panel and for speech. Both name the player through `player`.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from wahoo_pi.rules.board import BASE, Place, Seat
from wahoo_pi.rules.events import (
    Fixed,
    Left,
    Outcome,
    Played,
    PlayedOn,
    Rolled,
    RolledOff,
    SeatTaken,
    Step,
    Thrown,
    TurnGiven,
    WinnerNamed,
)
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import Move, MoveKind, Refusal, kind_of
from wahoo_pi.words.language import N_, Say
from wahoo_pi.words.vocabulary import FROM, TO, Words, landmark

_LATER_PLACES: Final = (N_("2nd place"), N_("3rd place"), N_("4th place"), N_("5th place"))


def is_robot(game: Game, seat: Seat, step: Step | None = None) -> bool:
    """Tells whether a robot held the seat at that step. With no step, it tells about now."""
    return bool((step or game.last).bots[seat])


def player(words: Words, game: Game, seat: Seat, step: Step | None = None) -> str:
    """Names who played that step, or plays now. A robot goes by its color."""
    if step and game.log[step.at].newcomers != game.last.newcomers:
        words = words.of(words.say, game.setup._replace(names=game.names_at(game.log[step.at])))
    return words.color(seat) if is_robot(game, seat, step) else words.who(seat)


def roller(words: Words, game: Game, seat: Seat, step: Step | None = None) -> str:
    """Names who rolled. A robot is called one, because somebody must move its marble."""
    who = player(words, game, seat, step)
    return words.say("{color} robot", color=who) if is_robot(game, seat, step) else who


def finished_steps(game: Game) -> Iterator[Step]:
    """Yields the steps to narrate, newest first. A roll is told with the move that it led to."""
    return (step for step in game.steps_back() if not isinstance(step.event, Rolled))


def narrate(words: Words, game: Game, step: Step, *, with_origin: bool = False) -> str:
    """Tells a finished step in a sentence. `with_origin` is for a reader who sees no board."""
    say, event = words.say, step.event
    if isinstance(event, Fixed):
        return (
            say("The table made a house call")
            if event.spends_roll
            else say("The marbles were put in place")
        )
    if isinstance(event, Thrown | TurnGiven | WinnerNamed):
        return _dice_step(say, player(words, game, event.seat, step), event)
    if isinstance(event, PlayedOn):
        return say("Play went on for the next place")
    assert isinstance(event, Played | RolledOff | Left | SeatTaken)
    who = player(words, game, event.seat, step)
    if isinstance(event, SeatTaken):
        return _seat_taken(words, who, step, event)
    if isinstance(event, RolledOff):
        return say("{who} rolled to see who starts", who=who)
    if isinstance(event, Left):
        return say("{who} left the game", who=who)
    move = event.move
    if event.outcome is Outcome.THIRD_SIX:
        lost = say("{who} rolled a third 6 and lost the turn", who=who)
        return f"{lost}; {words.bump(move)}" if move else lost
    if move:
        moved = _moved(words, who, event.seat, move, with_origin)
        return "; ".join(filter(None, (moved, words.bump(move))))
    if event.outcome is Outcome.PASSED:
        return say("{who} passed", who=who)
    return say("{who} had no move", who=who)


def rolled(say: Say, who: str, faces: Sequence[int]) -> str:
    if faces[1:]:
        return say("{who} rolled {one} and {other}", who=who, one=faces[0], other=faces[1])
    return say("{who} rolled a {face}", who=who, face=faces[0])


def _dice_step(say: Say, who: str, event: Thrown | TurnGiven | WinnerNamed) -> str:
    if isinstance(event, Thrown):
        return rolled(say, who, event.faces)
    if isinstance(event, TurnGiven):
        return say("The turn went to {who}", who=who)
    return cheer_sentence(say, [who], say("wins!"))


def _seat_taken(words: Words, who: str, step: Step, event: SeatTaken) -> str:
    say, color = words.say, words.color(event.seat)
    if event.seat not in step.before.position.playing:
        return say("{who} joined the game", who=who)
    if event.bot:
        return say("A robot took over {color}", color=color)
    if who == color:
        return say("A person took over {color}", color=color)
    return say("{who} took over {color}", who=who, color=color)


def _moved(words: Words, who: str, seat: Seat, move: Move, with_origin: bool) -> str:
    say, to, kind = words.say, words.place(move.seat, move.to, TO), kind_of(words.board, move)
    if with_origin:
        to = f"{to} {_origin(words, move)}"
    if move.seat != seat:
        color = words.color(move.seat)
        return say("{who} moved a {color} marble {to_place}", who=who, color=color, to_place=to)
    if kind is MoveKind.OUT:
        return say("{who} brought a marble out", who=who)
    if kind is MoveKind.INTO_CENTER:
        return say("{who} moved into the center", who=who)
    return say("{who} moved {to_place}", who=who, to_place=to)


def place_name(say: Say, place: int) -> str:
    """Names a place from second to fifth. Sixth place is never played for."""
    return say(_LATER_PLACES[place - 2])


def came_home(words: Words, game: Game) -> tuple[tuple[str, ...], str]:
    """Returns the names of the side that has just come home, and its cheer."""
    say, place = words.say, len(game.sides_home)
    names = players(words, game, game.sides_home[-1])
    if place > 1:
        return names, f"{place_name(say, place)}!"
    return names, say("win!") if names[1:] else say("wins!")


def players(words: Words, game: Game, seats: Iterable[Seat]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(player(words, game, seat) for seat in seats))


def cheer_sentence(say: Say, names: Sequence[str], cheer: str) -> str:
    who = say("{one} and {other}", one=names[0], other=names[1]) if names[1:] else names[0]
    return f"{who} {cheer}"


class Directions(NamedTuple):
    """A move in the fewest words, for the panel."""

    action: str
    place: str
    """The marble lands here, which the table can check on the wood. It is "" for base."""
    alert: str = ""
    """This says who goes back to base, or which place in the race the move takes."""
    origin: str = ""
    """This is where the marble is, in the short form of `brief_place`."""
    landing: str = ""
    """This is the same hole as `place`, in the short form."""
    unusual: bool = False
    """The action says something that neither the places nor the alert do."""


class Announcement(NamedTuple):
    """A roll and what to do about it."""

    face: int | None
    who: str
    directions: Directions | None = None
    lines: tuple[str, ...] = ()
    alert: str = ""
    """This names a marble to put back in its base."""

    def heading(self, say: Say) -> str:
        return rolled(say, self.who, (self.face,)) if self.face else self.who


ACTIONS: Final = {
    MoveKind.ALONG: N_("move"),
    MoveKind.OUT: N_("come out"),
    MoveKind.HOP: N_("hop corners"),
    MoveKind.INTO_CENTER: N_("into center"),
    MoveKind.OUT_OF_CENTER: N_("leave center"),
    MoveKind.INTO_HOME: N_("go home"),
    MoveKind.WITHIN_HOME: N_("move up"),
    MoveKind.TO_BASE: N_("third 6!"),
}


def announce(words: Words, game: Game, step: Step) -> Announcement:
    """Says what to do on the board after a finished roll. No marble is named by its key."""
    say, event = words.say, step.event
    assert isinstance(event, Played | RolledOff)
    face, who = event.face, roller(words, game, event.seat, step)
    if isinstance(event, RolledOff):
        return Announcement(face, who, lines=(_roll_off_line(words, game, step),))
    move = event.move
    if move is None:
        return Announcement(face, who, lines=_no_move(words, game, step, event))
    kind = kind_of(words.board, move, face)
    action = say(ACTIONS[kind])
    unusual = kind is MoveKind.TO_BASE or (kind is MoveKind.HOP and move.bumps is None)
    if move.seat != event.seat and kind is not MoveKind.TO_BASE:
        action, unusual = say("move {color}", color=words.color(move.seat)), True
    finish = place_taken(words, step)
    directions = Directions(
        action,
        "" if move.to == BASE else words.place(move.seat, move.to),
        "".join(finish)
        if move.sent_back is None
        else say("{color} to base", color=words.color(move.sent_back)),
        brief_place(words, move.seat, move.origin),
        brief_place(words, move.seat, move.to),
        unusual,
    )
    way = f"{_origin(words, move)} {words.place(move.seat, move.to, TO)}"
    return Announcement(face, who, directions, (action, way, *finish), words.bump(move))


def brief_place(words: Words, seat: Seat, place: Place) -> str:
    """Names a place in one short row: "RED start -2" for "2 before RED start"."""
    if not (words.writes_signs and words.board.on_track(place)):
        return words.place(seat, place)
    mark = landmark(words.board, words.board.hole(seat, place))
    count = f"{mark.offset:+}" if mark.offset else ""
    return words.say("{color} start {count}", color=words.color(mark.seat), count=count).strip()


def why_not(words: Words, refusal: Refusal, seat: Seat, turn: Seat) -> str:
    """Names the rule that stops a marble. A helping partner is told its color, not "own"."""
    if seat != turn and refusal in (Refusal.OWN_MARBLE_THERE, Refusal.PARTNER_THERE):
        there = seat if refusal is Refusal.OWN_MARBLE_THERE else turn
        return words.say("{color} is there", color=words.color(there))
    if seat != turn and refusal is Refusal.CANNOT_JUMP_OWN:
        return words.say("can't jump {color}", color=words.color(seat))
    return words.refusal(refusal)


def as_speech(phrases: Iterable[str]) -> str:
    """Joins phrases as sentences, so that a voice pauses between them."""
    return " ".join(capitalized(p if p[-1] in ".!?:" else f"{p}.") for p in phrases if p)


def capitalized(text: str) -> str:
    """Gives the text a capital first letter, unless it is a web address."""
    return text if "://" in text else text[:1].upper() + text[1:]


def place_taken(words: Words, step: Step) -> tuple[str, ...]:
    """Tells the place that a move wins. Under `play_on`, no other screen does."""
    if not (place := step.place_taken):
        return ()
    return (f"{place_name(words.say, place)}!" if place > 1 else words.say("Game won!"),)


def _origin(words: Words, move: Move) -> str:
    return words.place(move.seat, move.origin, FROM)


def _roll_off_line(words: Words, game: Game, step: Step) -> str:
    say, roll_off = words.say, step.after.roll_off
    if roll_off is None:
        return say("{who} starts!", who=player(words, game, step.after.position.turn, step))
    return say("highest roll starts") if roll_off.faces else say("a tie: roll again")


def _no_move(words: Words, game: Game, step: Step, event: Played) -> tuple[str, ...]:
    say = words.say
    if event.outcome is Outcome.THIRD_SIX:
        return (say("third 6!"), say("turn lost"))
    if event.outcome is Outcome.PASSED:
        return (say("passes"),)
    referee, position = game.referee, step.before.position
    refusals = (
        (seat, referee.refusal(position.marbles, seat, place, event.face))
        for seat in referee.seats_tried(position, event.face)
        for place in referee.ranked(position.marbles, seat)
    )
    # The front marble that still has somewhere to go is the one that the player wants to move.
    reason = next(
        why_not(words, refusal, seat, event.seat)
        for seat, refusal in refusals
        if refusal and refusal is not Refusal.ALREADY_HOME
    )
    lost_extra = event.face in words.rules.roll_again_on and not step.rolls_again
    return (say("no move"), reason, *[say("so no extra roll")] * lost_extra)
