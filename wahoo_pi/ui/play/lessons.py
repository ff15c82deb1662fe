"""Teaches the game while it is played: the goal first, then each rule when it first matters.

A lesson is two short rows that stand in for the line beside the map, so it costs no press. What a
table has been taught is a set of names. Until it holds the goal nothing else is taught, so a game
that was taken up in the middle is left in peace.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple, TypeAlias, TypeVar

from wahoo_pi.rules.board import BASE, CENTER, KEY_COUNT, START, Board, Seat
from wahoo_pi.rules.events import Outcome, Played, Step
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES, Rules
from wahoo_pi.rules.moves import Move, MoveKind, Refusal, kind_of
from wahoo_pi.rules.position import side_of
from wahoo_pi.rules.turns import TRIES, Again
from wahoo_pi.screens import Choose, Dot, Map, Prompt, Result, Screen, Trail
from wahoo_pi.ui.play import choices
from wahoo_pi.ui.play.results import fresh_roll
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.language import Say
from wahoo_pi.words.vocabulary import Words, either, landmark

Taught: TypeAlias = frozenset[str]
Turn = TypeVar("Turn", Choose, Result)

GOAL: Final = "goal"
ONLY_THE_GOAL: Final[Taught] = frozenset({GOAL})
EVERYTHING: Final[Taught] = frozenset({"everything"})
"""A table that has been taught this is shown no lesson."""


class Lesson(NamedTuple):
    name: str
    text: str
    """A line break stands where the panel starts a new row."""
    map: Map | None = None
    """This picture takes the place of the screen's own."""


def due(words: Words, game: Game, taught: Taught) -> Lesson | None:
    """Returns the first lesson that matters now, and has not been taught yet."""
    if taught >= EVERYTHING:
        return None
    if GOAL not in taught:
        if len(game.log) > 1:
            return None
        lesson = goal(words.say, words.board, words.rules, game.position.turn)
        if words.rules.start_out:  # The wood would be wrong if the goal hid this order.
            return lesson._replace(text=words.say("Go around.\nPut 1 marble\non each start"))
        return lesson
    lessons = _at_a_choice(words, game) if game.state.roll else _after_a_roll(words, game)
    return next((lesson for lesson in lessons if lesson.name not in taught), None)


def teaching(screen: Turn, lesson: Lesson | None) -> Turn:
    """Returns the screen with the lesson on it."""
    if lesson is None or screen.map is None:
        return screen
    return screen._replace(lesson=tuple(lesson.text.split("\n")), map=lesson.map or screen.map)


def goal(say: Say, board: Board, rules: Rules, seat: Seat) -> Lesson:
    """Draws a marble's whole way, from its base around the track and into its home."""
    last = board.home[-1]
    first = START if rules.start_out else BASE
    waiting = [Dot(seat, BASE)] * (board.marbles - 1)
    dots = (Dot(seat, first), *waiting, Dot(seat, last, hollow=True, pointed=True))
    shown = Map(board, dots, seat, Trail(seat, tuple(range(first, last + 1))), no_wood=True)
    if rules.partners:
        return Lesson(GOAL, say("Go around.\nFirst team with\nall home wins"), shown)
    return Lesson(GOAL, say("Go around.\nFirst with all\nhome wins"), shown)


def _at_a_choice(words: Words, game: Game) -> Iterator[Lesson]:
    say, moves = words.say, game.moves
    if game.bot_to_play or game.may_pass or game.keyed_seat != game.position.turn:
        return  # The line has something more urgent to say.
    if choices.movable(game)[1:]:
        yield Lesson("keys", say("press the key\nof your marble"))
    elif moves[KEY_COUNT:]:
        return  # The line must tell of the ways on the next page.
    if any(move.to == CENTER for move in moves):
        yield Lesson("shortcut", say("the center\nis a shortcut"))
    if any(kind_of(words.board, move, game.state.roll) is MoveKind.HOP for move in moves):
        yield Lesson("hop", say("you may hop\ncorner to corner"))


def _after_a_roll(words: Words, game: Game) -> Iterator[Lesson]:
    """Yields the lessons of the newest roll, the most pressing first. None may hide an order."""
    say, step = words.say, fresh_roll(game)
    if not step or not isinstance(played := step.event, Played):
        return
    if game.state.over or step.place_taken or played.outcome is Outcome.THIRD_SIX:
        return
    move, again = played.move, game.why_again(step)
    if move and move.seat != played.seat:
        if move.bumps is None:
            yield Lesson(
                "partner", say("partners help:\nmove {color}", color=words.color(move.seat))
            )
    elif move and move.bumps is not None:
        color = words.color(move.bumps)
        yield Lesson("bump", say("land on {color}:\nit goes to base", color=color))
        if again is Again.BUMP:
            yield Lesson("again on bump", say("{color} to base,\nso roll again", color=color))
    else:
        yield from _about_the_race(words, game, step, played)
        if move is None or move.origin != BASE:  # The line must say to bring a marble out.
            yield from _about_rolling_again(words, step, played, again)
        if move:
            yield from _in_a_quiet_moment(words, game, step, played, move)


def _about_the_race(words: Words, game: Game, step: Step, played: Played) -> Iterator[Lesson]:
    say, board, rules, move = words.say, words.board, words.rules, played.move
    entering = either(say, rules.enter_on)
    if move is None:
        marbles, seat = step.before.position
        stopped_by = {game.referee.refusal(marbles, seat, at, played.face) for at in marbles[seat]}
        if stopped_by == {Refusal.NEEDS_ENTRY_FACE}:
            yield Lesson("out", say("needs {faces}\nto come out", faces=entering))
        if Refusal.TOO_FAR in stopped_by and rules.exact_home:
            yield Lesson("exact", say("home needs the\nexact count"))
    elif move.origin == BASE and rules.must_enter:
        yield Lesson("must", say("on {faces}\none must go out", faces=entering))
    elif move.origin == BASE:
        yield Lesson("first out", say("on {faces}\nbring one out", faces=entering))
    elif move.to == CENTER:
        faces = either(say, rules.center_exit_on)
        yield Lesson("center", say("leave center\non {faces}", faces=faces))
    elif move.to in board.home:
        if move.to - move.origin < played.face:
            yield Lesson("inexact", say("home needs no\nexact count"))
        yield Lesson("home", say("home is safe.\nGet all in to win"))


def _about_rolling_again(
    words: Words, step: Step, played: Played, again: Again | None
) -> Iterator[Lesson]:
    say = words.say
    if again is Again.TRY:
        yield Lesson("tries", say("none is out:\nyou get {count} tries", count=TRIES))
    if again is Again.FACE:
        yield Lesson("again", say("a {face} gives\nanother roll", face=played.face))
    if step.after.sixes == 2 and words.rules.three_sixes != "none":
        yield Lesson("third six", say("a third 6 would\nend your turn"))


def _in_a_quiet_moment(
    words: Words, game: Game, step: Step, played: Played, move: Move
) -> Iterator[Lesson]:
    """Yields what no single move calls for. A short game may have no bump, so that is here too."""
    say, board = words.say, words.board
    if step.by_bot:
        yield Lesson("robot", say("you move for\nthe robot"))
    if kind_of(board, move, played.face) is not MoveKind.ALONG:
        return
    if played.face > 1:
        yield Lesson("count", say("the die says:\ngo {count} holes", count=played.face))
    mark = landmark(board, board.hole(move.seat, move.to))
    color, count = words.color(mark.seat), abs(mark.offset)
    if mark.offset < 0:
        yield Lesson("place", say("lands {count} before\n{color} start", count=count, color=color))
    elif mark.offset > 0:
        yield Lesson("place", say("lands {count} past\n{color} start", count=count, color=color))
    if _has_a_rival(game, move.seat):
        yield Lesson("rivals", say("rivals you land\non go to base"))
    if words.rules.exact_home and board.home[-1] - move.to < max(FACES):
        yield Lesson("near home", say("go {count}. Home is\nby exact roll", count=played.face))
    racing = [at for at in step.before.position.marbles[move.seat] if board.on_track(at)]
    if played.outcome is Outcome.FORCED and racing[1:]:
        yield Lesson("only", say("only this one\ncan go {count}", count=played.face))
    if played.outcome is Outcome.CHOSEN and not step.by_bot:
        yield Lesson("undo", say("wrong marble?\nMENU, then 1"))


def _has_a_rival(game: Game, seat: Seat) -> bool:
    """Tells whether a marble that `seat` could bump is on the track."""
    board, marbles = game.setup.board, game.position.marbles
    friends = side_of(board, game.setup.rules, seat)
    others = (other for other in game.position.playing if other not in friends)
    return any(board.on_track(at) for other in others for at in marbles[other])


class HowToPlay(View):
    """Shows the goal. ROLL starts the lessons afresh, and key 1 switches them off."""

    def screen(self, ui: UiState) -> Screen:
        say, table = ui.say, ui.game.setup if ui.saved_game else ui.preferences
        lesson = goal(say, table.board, table.rules, 0)
        teach = ui.on_roll(say("teach me"))
        off = Prompt(Key.ONE.value, say("no tips"))
        return teaching(Result(None, "", None, (), teach, map=lesson.map, also=off), lesson)

    def press(self, ui: UiState, key: Key) -> UiState:
        taught = {Key.ROLL: ONLY_THE_GOAL, Key.ONE: EVERYTHING}.get(key)
        if taught:
            return ui.preferring(ui.preferences._replace(taught=taught)).back_to_play()
        return ui.back_to_play() if key is Key.MENU else ui.refusing()
