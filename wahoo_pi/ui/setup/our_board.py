"""These pages ask for the family's board: its shape, its colors and its direction."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Final, NamedTuple

from wahoo_pi.drawing.layout import layout
from wahoo_pi.rules.board import (
    BOARDS,
    MAX_SEATS,
    MAX_STEP,
    MIN_SEATS,
    MIN_STEP,
    START,
    Board,
)
from wahoo_pi.screens import Dot, Map, Prompt, Question, Screen, Trail
from wahoo_pi.ui.lists import Listing, MenuPage, Option, opens, refuse, yes_or_no
from wahoo_pi.ui.setup import choices
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.colors import color_name
from wahoo_pi.words.language import N_
from wahoo_pi.words.names import short_colors
from wahoo_pi.words.values import COUNTS, CUSTOM


class Count(NamedTuple):
    phrase: str
    of: Callable[[Board], int]
    allowed: Callable[[Board], Sequence[int]]
    """This returns the values that the earlier counts leave possible."""
    changed: Callable[[Board, int], Board]
    """This returns the board with the count, and with the likeliest values for the later ones."""
    holes: Callable[[Board], Sequence[int]]
    """This returns the holes to count along, numbered from the first seat's start."""


def _back(board: Board) -> int:
    """Return the turn-off, counted backwards from the start, as that way is far shorter."""
    return board.track - board.turn_off


def _board(like: Board, seats: int, step: int, first_corner: int, back: int) -> Board:
    return Board(
        CUSTOM, seats, step, first_corner, seats * step - back, like.marbles, like.clockwise
    )


def _with_seats(board: Board, seats: int) -> Board:
    return _board(board, seats, board.step, board.first_corner, _back(board))


def _with_step(board: Board, step: int) -> Board:
    return _with_corner(board, max((step - 3) // 2, 2), step)


def _with_corner(board: Board, corner: int, step: int = 0) -> Board:
    step = step or board.step
    return _board(board, board.seats, step, corner, max(step // 2 - corner, 1))


def _with_back(board: Board, back: int) -> Board:
    return _board(board, board.seats, board.step, board.first_corner, back)


def _widths(board: Board) -> list[int]:
    """Return the widths in which this board can be drawn."""
    return [w for w in board.arm_widths if layout(replace(board, arm_width=w)).arm_width == w]


def _width(board: Board) -> int:
    return layout(board).arm_width or 0


def _end_of_arm(board: Board) -> range:
    first = board.corners[-1] + (board.step - _width(board) + 1) // 2
    return range(first, first + _width(board))


_COUNTS: Final = (
    Count(
        N_("starts on the board"),
        lambda board: board.seats,
        lambda _board: range(MIN_SEATS, MAX_SEATS + 1),
        _with_seats,
        lambda _board: (),
    ),
    Count(
        N_("steps from start to next start"),
        lambda board: board.step,
        lambda _board: range(MIN_STEP, MAX_STEP + 1),
        _with_step,
        lambda board: range(board.step + 1),
    ),
    Count(
        N_("steps from start to inner corner"),
        lambda board: board.first_corner,
        lambda board: range(1, board.step - 1),
        _with_corner,
        lambda board: range(board.first_corner + 1),
    ),
    Count(
        N_("steps back to the turn for home"),
        _back,
        lambda board: range(1, board.step - board.first_corner),
        _with_back,
        lambda board: range(board.track, board.turn_off - 1, -1),
    ),
    Count(
        N_("holes across the end of an arm"),
        _width,
        _widths,
        lambda board, width: replace(board, arm_width=width),
        _end_of_arm,
    ),
)


@dataclass(frozen=True)
class Counting(View):
    """Keys 1 and 2 change the count, and the picture with it. The last ROLL keeps the board."""

    board: Board
    then: View | None
    at: int = 0

    def screen(self, ui: UiState) -> Screen:
        say, board, count = ui.say, self.board, _COUNTS[self.at]
        holes = [hole % board.track for hole in count.holes(board)]
        starts = tuple(Dot(seat, START) for seat in range(1 if holes else board.seats))
        # Only another color's places reach the holes between a turn-off and its start.
        seat = 0 if all(map(board.on_track, holes)) else 1
        trail = Trail(seat, tuple((hole - seat * board.step) % board.track for hole in holes))
        answers = (Prompt("1", say("less")), Prompt("2", say("more")), ui.on_roll(say("OK")))
        picture = Map(board, starts, trail=trail if holes else None)
        return Question(f"{count.of(board)}?", (say(count.phrase),), answers, picture)

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.MENU:
            return ui.show(replace(self, at=self.at - 1) if self.at else self.then)
        if key is Key.ROLL:
            later = _COUNTS[self.at + 1 :]
            if later and (later[1:] or len(_widths(self.board)) > 1):
                return ui.show(replace(self, at=self.at + 1))
            return _keep(ui, _named(self.board)).show(self.then)
        if key in (Key.ONE, Key.TWO):
            return self._change(ui, 1 if key is Key.TWO else -1)
        return ui.refusing()

    def _change(self, ui: UiState, by: int) -> UiState:
        count = _COUNTS[self.at]
        allowed = count.allowed(self.board)
        index = allowed.index(count.of(self.board)) + by
        if index not in range(len(allowed)):
            phrase = N_("That count can be {least} to {most}. Please count again.")
            return refuse(ui, ui.say(phrase, least=allowed[0], most=allowed[-1]))
        return ui.show(replace(self, board=count.changed(self.board, allowed[index])))


def begin(ui: UiState) -> UiState:
    return ui.show(Counting(ui.preferences.board, ui.view))


def _keep(ui: UiState, board: Board) -> UiState:
    chosen = ui.preferences.on_board(board)
    return ui.preferring(chosen._replace(counted_board=board) if board.name == CUSTOM else chosen)


def _named(board: Board) -> Board:
    """Return the named board that has these counts, if one does, or else this board."""
    for named in BOARDS.values():
        if all(getattr(named, key) == getattr(board, key) for key in COUNTS):
            return replace(board, name=named.name)
    return board


def board_option(ui: UiState) -> Option:
    """Return the line of set-up that leads here."""

    def open_page(ui: UiState) -> UiState:
        back = ui.view
        return ui.show(Listing(_our_board, back, accept=lambda ui: ui.show(back)))

    return Option(ui.say("Board"), open_page, _holes(ui, ui.preferences.board))


def _our_board(ui: UiState) -> MenuPage:
    say, board = ui.say, ui.preferences.board
    options = [
        Option(say("Shape"), _open_pictures, _holes(ui, board)),
        Option(say("Colors..."), opens(partial(_next_color, (), ui.view))),
        Option(say("Clockwise"), _turn_round, yes_or_no(say, board.clockwise)),
        Option(say("Count our holes..."), begin),
    ]
    return MenuPage(say("Our board"), options)


def _holes(ui: UiState, board: Board) -> str:
    return ui.say("{count} holes", count=board.track)


@dataclass(frozen=True)
class Pictures(View):
    """The boards are shown in turn. Nothing changes until ROLL takes one."""

    boards: tuple[Board, ...]
    at: int
    back: View | None

    def screen(self, ui: UiState) -> Screen:
        say, board = ui.say, self.boards[self.at]
        lines = [say("on the track")]
        if width := layout(board).arm_width:
            lines.append(say("arms {count} wide", count=width))
        starts = Map(board, tuple(Dot(seat, START) for seat in range(board.seats)))
        answers = (Prompt("1", say("another")), ui.on_roll(say("ours")))
        return Question(_holes(ui, board), tuple(lines), answers, starts)

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.ONE:
            return ui.show(replace(self, at=(self.at + 1) % len(self.boards)))
        if key is Key.ROLL:
            return ui.preferring(ui.preferences.on_board(self.boards[self.at])).show(self.back)
        return ui.show(self.back) if key is Key.MENU else ui.refusing()


def _open_pictures(ui: UiState) -> UiState:
    boards = choices.boards(ui.settings, ui.preferences)
    return ui.show(Pictures(boards, boards.index(ui.preferences.board), ui.view))


def _turn_round(ui: UiState) -> UiState:
    board = ui.preferences.board
    return ui.preferring(ui.preferences.on_board(replace(board, clockwise=not board.clockwise)))


def _next_color(picked: tuple[str, ...], then: View | None, ui: UiState) -> MenuPage:
    """Ask for the colors in the order of play. They change only once all are known."""
    say = ui.say
    colors = choices.colors(ui.settings, ui.preferences)
    names = dict(zip(colors, short_colors([color_name(say, c) for c in colors]), strict=True))
    options = [
        Option(names[color], partial(_pick_colors, (*picked, color), then))
        for color in colors
        if color not in picked
    ]
    title = say("After {color}?", color=names[picked[-1]]) if picked else say("First color?")
    return MenuPage(title, options)


def _pick_colors(picked: tuple[str, ...], then: View | None, ui: UiState) -> UiState:
    if len(picked) < ui.preferences.board.seats:
        return opens(partial(_next_color, picked, then))(ui)
    return ui.preferring(ui.preferences._replace(colors=picked)).show(then)
