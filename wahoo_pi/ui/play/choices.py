"""A roll that waits, as a screen: which marble, what each key would do, and why not."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from wahoo_pi.rules.board import CENTER, KEY_COUNT, Board
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import MarbleOptions, Move, MoveKind, kind_of
from wahoo_pi.screens import Candidate, Choose, Dot, Mark, Menu, Screen
from wahoo_pi.ui import maps
from wahoo_pi.ui.lists import Listing, MenuPage, Option
from wahoo_pi.ui.state import UiState
from wahoo_pi.words.narration import brief_place, player, why_not
from wahoo_pi.words.vocabulary import Words, destination

_MARKS = {
    MoveKind.OUT: Mark.OUT,
    MoveKind.INTO_CENTER: Mark.CENTER,
    MoveKind.OUT_OF_CENTER: Mark.LEAVE,
    MoveKind.INTO_HOME: Mark.HOME,
    MoveKind.WITHIN_HOME: Mark.HOME,
}


def question(words: Words, game: Game) -> Choose:
    """A key is pressed before the marble is moved, as moving may change the marbles' order."""
    say, seat = words.say, game.keyed_seat
    lines = [say("press, then move")]
    movable = [marble for marble in game.options if marble.moves]
    if seat != game.position.turn:
        lines.insert(0, say("move {color}", color=words.color(seat)))
    elif game.setup.own_die:  # a moment ago the keys were faces
        lines.insert(0, say("which marble?"))
    elif len(movable) == 1 and game.moves[1:]:  # one key alone would not say what it is for
        lines = _what_it_does(words, movable[0].keys[0], game.moves)
    if game.may_pass:
        lines[1:] = [say("pass: MENU, 4")]
    notes = tuple(filter(None, (_note(words, marble) for marble in movable)))
    return pointing(words, game, None, lines)._replace(notes=notes)


def about_key(words: Words, game: Game, key: int) -> Choose:
    """What the key would do, or the rule that stops it."""
    say, marble = words.say, game.options_of(key)
    if marble is None:
        return pointing(words, game, None, [say("no marble {key}", key=key)])
    if marble.moves:
        return pointing(words, game, key, _what_it_does(words, key, marble.moves))
    assert marble.refusal
    rule = why_not(words, marble.refusal, game.keyed_seat, game.position.turn)
    return pointing(words, game, key, [say("can't move"), rule])


def key_after(game: Game, key: int | None) -> int | None:
    """The next key worth a look: one that can move, and not a second one in base."""
    worth = (marble.keys[0] for marble in game.options if marble.moves)
    return next((n for n in worth if n > (key or 0)), None)


def pointing(words: Words, game: Game, key: int | None, lines: Sequence[str]) -> Choose:
    """With a key, the screen is about that marble alone, and shows where it would go."""
    face, options, seat = game.state.roll, game.options, game.keyed_seat
    assert face
    marks = tuple(_mark(words.board, marble.moves) for marble in options for _ in marble.keys)
    named = [marble for marble in options if (key in marble.keys if key else marble.moves)]
    candidates = tuple(Candidate(each.keys, brief_place(words, seat, each.place)) for each in named)
    shown = maps.choice(game, [key] if key else [marble.keys[0] for marble in named])
    if key and len(moves := named[0].moves) == 1:
        shown = shown._replace(trail=maps.trail_of(game, moves[0], face))
    elif key:
        holes = (Dot(seat, move.to, hollow=True) for move in moves)
        shown = shown._replace(dots=(*shown.dots, *holes))
    who = player(words, game, game.position.turn)
    return Choose(face, who, tuple(lines), marks, key, shown, candidates)


def _note(words: Words, marble: MarbleOptions) -> str:
    """Words for a mark that a new player could not read."""
    say, move = words.say, marble.moves[0]
    match _mark(words.board, marble.moves):
        case Mark.WAYS if any(way.to == CENTER for way in marble.moves):
            what = say("center?")
        case Mark.WAYS:
            what = say("{count} ways", count=len(marble.moves))
        case Mark.BUMP if move.bumps is not None:
            what = say("bumps {color}", color=words.color(move.bumps))
        case Mark.LEAVE:
            what = say("leave center")
        case _:
            return ""
    return f"{marble.keys[0]}: {what}"


def _what_it_does(words: Words, key: int, moves: Sequence[Move]) -> list[str]:
    ways = words.say("then pick one of {count} ways", count=len(moves))
    return [words.say("press {key}", key=key), ways if moves[1:] else destination(words, moves[0])]


def _mark(board: Board, moves: Sequence[Move]) -> Mark | None:
    if len(moves) != 1:
        return Mark.WAYS if moves else None
    move = moves[0]
    if move.bumps is not None:
        return Mark.BUMP
    return _MARKS.get(kind_of(board, move), Mark.MOVE)


Play: TypeAlias = Callable[[Move, UiState], UiState]


class WhichWay(Listing):
    """The places that one marble could go to, on the map as well."""

    def screen(self, ui: UiState) -> Screen:
        menu = super().screen(ui)
        assert isinstance(menu, Menu)
        moves = [line.move for line in menu.lines if line.move]
        return menu._replace(map=maps.ways(ui.game, moves))


def ask(ui: UiState, moves: tuple[Move, ...], play: Play, best: tuple[Move, str] | None) -> UiState:
    """`best` is a hint's move and its reason. The list then opens on that move's page."""
    page = moves.index(best[0]) // KEY_COUNT if best else 0
    return ui.show(WhichWay(partial(_destinations, moves, play, best), back=None, page=page))


def _destinations(
    moves: tuple[Move, ...], play: Play, best: tuple[Move, str] | None, ui: UiState
) -> MenuPage:
    say, words = ui.say, ui.words

    def note(move: Move) -> str:
        if best and move == best[0]:
            return say("best")
        return "" if move.bumps is None else say("bump")

    # "4 before RED start" would put a second digit beside the key's.
    options = [
        Option(brief_place(words, m.seat, m.to), partial(play, m), note(m), m) for m in moves
    ]
    who = player(words, ui.game, ui.game.position.turn)
    return MenuPage(best[1] if best else say("{who}: where?", who=who), options)
