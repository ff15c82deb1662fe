"""Puts a turn into sentences for the ear. A listener has no map, so nothing is shortened.

Each sentence is short and stands alone, so that the speaker can keep it ready for the next time.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations
from typing import Final

from wahoo_pi.rules.board import BASE, CENTER, KEY_COUNT, Place, Seat
from wahoo_pi.rules.events import Played, Step
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import MarbleOptions, Move, MoveKind, kind_of
from wahoo_pi.rules.position import Marbles
from wahoo_pi.rules.turns import Again
from wahoo_pi.words.language import N_, Say
from wahoo_pi.words.narration import (
    ACTIONS,
    announce,
    came_home,
    cheer_sentence,
    place_taken,
    player,
    roller,
)
from wahoo_pi.words.vocabulary import BARE, FROM, Landmark, PlaceForm, WholeWords, Words, either

_FRONT: Final = N_("the front marble"), N_("front marble")
_BACK: Final = N_("the back marble"), N_("back marble")
_IN_THE_RACE: Final = {
    1: ((N_("the marble on the track"), N_("move it")),),
    2: (_FRONT, _BACK),
    3: (_FRONT, (N_("the middle marble"), N_("middle marble")), _BACK),
    4: (
        _FRONT,
        (N_("the second marble"), N_("second marble")),
        (N_("the third marble"), N_("third marble")),
        _BACK,
    ),
}
"""The marbles' names, in full and in brief, for each count of marbles on the track."""

_INITIALS: Final = re.compile(r"\b(?:[A-Z]{2}|[B-DF-HJ-NP-TV-XZ]{3})\b")
"""A name such as AJ or JFK. With hyphens between its letters, an engine spells it out."""


class SpokenWords(WholeWords):
    """Says names and colors whole, and places without a plus or a minus."""

    writes_signs = False

    def color(self, seat: Seat) -> str:
        return super().color(seat).lower()

    def who(self, seat: Seat) -> str:
        """Adds the color for somebody who plays two."""
        name = self._whole_names[seat]
        if not name:
            return self.color(seat)
        said = _INITIALS.sub(lambda letters: "-".join(letters[0]), name)
        return f"{said}, {self.color(seat)}" if self._whole_names.count(name) > 1 else said

    def place(self, seat: Seat, place: Place, form: PlaceForm = BARE) -> str:
        if form is BARE and place in self.board.home:
            return self.say("home space number {depth}", depth=place - self.board.turn_off)
        return super().place(seat, place, form)

    def landmark(self, mark: Landmark, form: PlaceForm = BARE) -> str:
        say, color, count = self.say, self.color(mark.seat), abs(mark.offset)
        if form is not BARE and not count:
            return super().landmark(mark, form)
        if form is not BARE:
            place = self.landmark(mark)
            return say(N_("from {place}") if form is FROM else N_("to {place}"), place=place)
        if not count:
            return say("the {color} start", color=color)
        # Some languages inflect one and two, which an engine cannot do from a digit.
        few = {1: say("one space"), 2: say("two spaces")}
        spaces = few.get(count) or say("{count} spaces", count=count)
        if mark.offset < 0:
            return say("{spaces} before the {color} start", spaces=spaces, color=color)
        return say("{spaces} after the {color} start", spaces=spaces, color=color)


def marble_name(
    words: Words, marbles: Marbles, seat: Seat, place: Place, brief: bool = False
) -> str:
    """Names a marble by where it is. Front and back count only those on the track."""
    say, board = words.say, words.board
    if place == BASE:
        return say("a new marble")
    if place == CENTER:
        return say("the marble in the center")
    if place in board.home:
        return say("the marble in {place}", place=words.place(seat, place))
    racing = sorted(filter(board.on_track, marbles[seat]), reverse=True)
    whole, short = _IN_THE_RACE[len(racing)][racing.index(place)]
    return say(short if brief else whole)


def roll_in_full(words: Words, game: Game, step: Step) -> Iterator[str]:
    """Tells a finished roll, with all that is needed to move the marbles."""
    if not _was_asked(step):
        yield announce(words, game, step).heading(words.say)
    yield from _outcome(words, game, step, with_origin=False)


def repeated(words: Words, game: Game, step: Step, full: bool) -> Iterator[str]:
    """Tells a finished roll again, to somebody who has heard none of it."""
    yield announce(words, game, step).heading(words.say)
    yield from _outcome(words, game, step, with_origin=full)


def _outcome(words: Words, game: Game, step: Step, with_origin: bool) -> Iterator[str]:
    say, event = words.say, step.event
    if not isinstance(event, Played) or not event.move:
        yield from announce(words, game, step).lines
        return
    move = event.move
    marble = marble_name(words, step.before.position.marbles, move.seat, move.origin)
    yield from _what_is_unusual(words, event.seat, move)
    yield _goes(words, marble, move)
    if with_origin and words.board.on_track(move.origin):
        yield say("it was at {place}", place=words.place(move.seat, move.origin))
    yield from _consequences(words, step, move)


def roll_in_brief(words: Words, game: Game, step: Step) -> Iterator[str]:
    """Tells a finished roll to somebody who counts the holes, and has just heard who rolls."""
    say, event = words.say, step.event
    told = announce(words, game, step)
    if not isinstance(event, Played):
        yield from (str(told.face), *told.lines)
        return
    if not _was_asked(step):
        yield str(event.face)
    if not (move := event.move):
        yield told.lines[0]
        return
    kind = kind_of(words.board, move, event.face)
    marble = partial(marble_name, words, step.before.position.marbles, move.seat, move.origin)
    yield from _what_is_unusual(words, event.seat, move)
    if kind in (MoveKind.OUT, MoveKind.INTO_CENTER):
        if kind is MoveKind.INTO_CENTER and not _was_asked(step):
            yield marble(brief=True)
        yield say(ACTIONS[kind])
    elif kind in (MoveKind.ALONG, MoveKind.INTO_HOME, MoveKind.WITHIN_HOME):
        yield marble(brief=True)
    else:  # The face alone does not say where these end.
        yield _goes(words, marble(), move)
    yield from _consequences(words, step, move)


def whose_turn(words: Words, game: Game, after: Step | None, full: bool) -> str:
    """Says who rolls next. `after` is the step just made, which may have earned another roll."""
    say, seat = words.say, game.position.turn
    if game.state.over:
        return cheer_sentence(say, *came_home(words, game))
    who = roller(words, game, seat)
    again = after and game.why_again(after)
    if again is Again.TRY:
        count = game.state.tries + 1
        return say("{who}, try {count} of 3", who=who, count=count) if full else say("try again")
    if again is Again.BUMP and full:
        return say("{who} rolls again, for the bump", who=who)
    if again:
        return say("{who} rolls again", who=who) if full else say("roll again")
    return say("{who} plays next", who=who) if full else say("now {who}", who=who)


def waiting_roll(words: Words, game: Game, full: bool) -> Iterator[str]:
    """Tells the roll that waits for a choice, and whose marbles it moves."""
    say, turn, face = words.say, game.position.turn, game.state.roll
    who = player(words, game, turn)
    yield say("{who} rolled a {face}", who=who, face=face) if full else str(face)
    if game.keyed_seat != turn:
        yield say("move for {color}", color=words.color(game.keyed_seat))


def marble_keys(words: Words, game: Game, full: bool) -> Iterator[str]:
    """Names the key of each marble that can move."""
    marbles = [marble for marble in game.options if marble.moves]
    if not full:
        yield _press(words.say, tuple(marble.keys[0] for marble in marbles))
        return
    for marble in marbles:
        yield from _offer(words, game, marble)


def way_keys(words: Words, game: Game, ways: Sequence[Move], full: bool) -> Iterator[str]:
    """Names the key of each way that one marble can go."""
    say, (seat, origin, *_) = words.say, ways[0]
    if full:
        marble = marble_name(words, game.position.marbles, seat, origin)
        yield say("which way for {marble}?", marble=marble)
    for key, move in enumerate(ways, 1):
        place = words.place(move.seat, move.to)
        if full:
            yield say("button {key}: {place}", key=key, place=place)
        else:
            is_plain = key == 1 and len(ways) == 2 and ways[1].to == CENTER
            yield f"{key}: {say('track') if is_plain else place}"
        if move.bumps is not None:
            yield say("it bumps {color}", color=words.color(move.bumps))


def turns_in_brief(words: Words, game: Game) -> Iterator[str]:
    """Lists the ways in which the brief voice passes the turn."""
    for seat in game.position.playing:
        yield words.say("now {who}", who=roller(words, game, seat))


def moves_in_brief(say: Say) -> Iterator[str]:
    """Lists what the brief voice most often says of a roll, in any game."""
    yield from map(say, dict.fromkeys(brief for row in _IN_THE_RACE.values() for _, brief in row))
    yield from (say("roll again"), say(ACTIONS[MoveKind.OUT]), say("no move"))
    keys = range(1, KEY_COUNT + 1)
    yield from (_press(say, some) for count in keys[1:] for some in combinations(keys, count))


def which_was_moved(words: Words, game: Game) -> str:
    who = player(words, game, game.position.turn)
    return words.say("{who}, which did you move?", who=who)


def how_to_pass(say: Say) -> str:
    return say("to pass, press MENU and then 4")


def more_ways(say: Say) -> str:
    return say("for more ways, press ROLL")


def sentences(text: str) -> tuple[str, ...]:
    return tuple(filter(None, re.split(r"(?<=[.!?]) ", text)))


def too_soon(say: Say) -> str:
    return say("Too soon. Wait, then press again.")


def reminder(say: Say) -> str:
    """Introduces a move that is said again, so that nobody makes it twice."""
    return say("The last move was:")


def next_page(say: Say) -> str:
    return say("next page")


def _press(say: Say, keys: tuple[int, ...]) -> str:
    return say("press {keys}", keys=either(say, keys).replace(",", ", "))


def _was_asked(step: Step) -> bool:
    """Tells whether a person chose this move, and so has heard its roll."""
    return bool(step.before.roll) and not step.by_bot


def _offer(words: Words, game: Game, marble: MarbleOptions) -> Iterator[str]:
    say, (move, *other_ways) = words.say, marble.moves
    name = marble_name(words, game.position.marbles, move.seat, marble.place)
    yield say("button {key} moves {marble}", key=marble.keys[0], marble=name)
    if other_ways:
        yield say("it has more than one way to go")
    elif move.bumps is not None:
        yield say("it bumps {color}", color=words.color(move.bumps))
    elif move.to == CENTER:
        yield say("it takes the shortcut")
    elif kind_of(words.board, move) is MoveKind.INTO_HOME:
        yield say("it gets home")


def _goes(words: Words, marble: str, move: Move) -> str:
    say = words.say
    if move.to == BASE:
        return say("{marble} goes back to base", marble=marble)
    if move.to == CENTER:
        return say("{marble} goes into the center", marble=marble)
    return say("{marble} lands at {place}", marble=marble, place=words.place(move.seat, move.to))


def _what_is_unusual(words: Words, roller_seat: Seat, move: Move) -> Iterator[str]:
    if move.seat != roller_seat:
        yield words.say("move for {color}", color=words.color(move.seat))
    if move.to == BASE:
        yield words.say("third 6!")


def _consequences(words: Words, step: Step, move: Move) -> Iterator[str]:
    if move.bumps is not None:
        yield words.say("{color} goes back to base", color=words.color(move.bumps))
    yield from place_taken(words, step)
