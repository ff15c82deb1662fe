"""Starts and shows a game of two that is played on the map alone: the demo, or a visitor's game."""

from typing import Final

from wahoo_pi.config.settings import NOBODY, PlayMode
from wahoo_pi.rules.board import Board
from wahoo_pi.rules.events import Played
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import Rules
from wahoo_pi.rules.moves import MoveKind, kind_of
from wahoo_pi.rules.position import all_in_base, with_color
from wahoo_pi.screens import Prompt, Result
from wahoo_pi.ui import maps
from wahoo_pi.ui.play import lessons, results
from wahoo_pi.ui.play.lessons import Taught, Turn
from wahoo_pi.ui.state import UiState
from wahoo_pi.words.language import N_
from wahoo_pi.words.vocabulary import WholeWords, Words

UNTAUGHT: Final[Taught] = lessons.ONLY_THE_GOAL | {"undo", "place", "bump"}
"""A game starts with these left out. They speak of the wood, the menu or colors."""

NEWS_PACES: Final = 2.5
"""A lesson or a bump stays up this many times as long as a plain move."""

_DOINGS: Final = {
    MoveKind.ALONG: N_("moved {count}"),
    MoveKind.OUT: N_("came out"),
    MoveKind.HOP: N_("took a shortcut"),
    MoveKind.INTO_CENTER: N_("took a shortcut"),
    MoveKind.OUT_OF_CENTER: N_("took a shortcut"),
    MoveKind.INTO_HOME: N_("got home"),
    MoveKind.WITHIN_HOME: N_("got home"),
    MoveKind.TO_BASE: N_("third 6!"),
}


def two_color_game(
    ui: UiState, board: Board, rules: Rules, players: tuple[str, str], head_start: tuple[int, ...]
) -> Game:
    """Start a game of two opposite players, with marbles already out. The first begins."""
    playing = (0, board.seats // 2)
    seated = dict(zip(playing, players, strict=True))
    everyone = tuple(seated.get(seat, NOBODY) for seat in range(board.seats))
    chosen = ui.preferences._replace(
        board=board, rules=rules, players=everyone, way=PlayMode.REFEREE, people=()
    )
    game = Game.start(chosen._replace(two_colors_each=False).setup())
    marbles = all_in_base(board, playing)
    for seat in playing:
        marbles = with_color(marbles, seat, (*head_start, *marbles[seat])[: board.marbles])
    return game.fix(marbles, turn=playing[0])


def caption(words: Words, game: Game, prompt: Prompt) -> Result:
    """Show the newest roll. Nobody has a marble to move, so the words tell and do not ask."""
    say, step = words.say, results.fresh_roll(game)
    screen = results.latest(words, game)._replace(prompt=prompt, directions=None, alert="")
    if step is None or not isinstance(step.event, Played) or step.event.move is None:
        return screen._replace(map=maps.two_colors(game, game.position.marbles))
    move, face = step.event.move, step.event.face
    if move.bumps is None:
        line = say(_DOINGS[kind_of(words.board, move, face)], count=face)
    else:
        line = say("bumped {color}", color=words.color(move.bumps))
    board = maps.two_colors(game, step.before.position.marbles, maps.trail_of(game, move, face))
    return screen._replace(lines=(line,), map=board)


def with_lesson(screen: Turn, words: Words, game: Game, taught: Taught) -> Turn:
    """Add the lesson that is due."""
    lesson = lessons.due(words, game, taught)
    if lesson and lesson.name == "robot":
        # Nobody moves for this robot, but a visitor must learn which marbles are whose.
        if isinstance(words, WholeWords):  # Only the panel draws hollow marbles.
            return screen
        lesson = lesson._replace(text=words.say("the robot has\nthe hollow ones"))
    return lessons.teaching(screen, lesson)


def after_lesson(ui: UiState, game: Game, taught: Taught) -> Taught:
    """Return what has been taught, once play goes on from this point of the game."""
    lesson = lessons.due(ui.words_of(game), game, taught)
    return taught | {lesson.name} if lesson else taught


def reading_time(ui: UiState, game: Game, taught: Taught) -> float:
    """Return how long the newest roll stays up before a robot rolls."""
    step = results.fresh_roll(game)
    bumps = step and step.move and step.move.bumps is not None
    is_news = bumps or lessons.due(ui.words_of(game), game, taught)
    return ui.settings.kiosk.pace * (NEWS_PACES if is_news else 1)
