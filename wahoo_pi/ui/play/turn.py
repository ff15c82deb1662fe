"""The views of a turn: one waits for a roll, and one asks what to do with it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from wahoo_pi.bots.advice import advise
from wahoo_pi.rules.board import KEY_COUNT, Seat
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.rules.moves import Move
from wahoo_pi.screens import Faces, Result, Screen, Tumble
from wahoo_pi.ui import maps
from wahoo_pi.ui.play import choices, dice_turns, lessons, results, rolling
from wahoo_pi.ui.play.explain import about_marble
from wahoo_pi.ui.play.rolling import throw
from wahoo_pi.ui.play.win import Won
from wahoo_pi.ui.signals import Command, EnterFace, Key, PlayMove
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.narration import player, roller

NEXT_FACE_SECONDS: Final = 4.0
"""About the least time in which one player moves a marble, and the next rolls the family's die."""


def turn_view(game: Game) -> View:
    if game.setup.dice:
        return Won() if game.state.over else dice_turns.TakingTurns()
    if not game.state.roll:
        return Waiting()
    return Choosing() if game.moves and not game.bot_to_play else AutoResolve()


@dataclass(frozen=True)
class Waiting(View):
    """The last result stays up until the next roll."""

    asked: int | None = None
    """A key that was pressed to ask about its marble."""
    laid_out: bool = False
    """The wood was just laid out, so the last move must not be made again."""
    mended: Seat | None = None
    """A marble of this color was just put right. The map may not show it, so words do."""

    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        latest = results.latest(ui.words, ui.game, with_move=not self.laid_out)
        if self.asked:
            return about_marble(ui, latest, self.asked)
        if self.mended is not None:
            fixed = ui.say("{color} is fixed", color=ui.words.color(self.mended))
            return latest._replace(lines=(fixed, *latest.lines[:1]))
        return latest if self.laid_out else lessons.teaching(latest, _lesson(ui))

    def press(self, ui: UiState, key: Key) -> UiState:
        if ui.game.state.over:
            return ui.show(Won())
        if key is Key.ROLL:
            return roll(ui)
        if key.digit and ui.game.setup.own_die:
            return land(ui, key.digit)
        return ui.show(Waiting(None if key.digit == self.asked else key.digit, self.laid_out))

    def offers(self, ui: UiState) -> Offers:
        if ui.game.state.over:
            return {Command.GO_ON: lambda ui: ui.show(Won())}
        return roll_offers(ui.game)


@dataclass(frozen=True)
class EnteringFace(View):
    """Keys 1-4 enter their own faces straight from a result. Five and six need this page."""

    faces: tuple[int, ...] = (5, 6)

    def screen(self, ui: UiState) -> Screen:
        say, game = ui.say, ui.game
        who = player(ui.words, game, game.position.turn)
        others = say("show 1 to 4") if 6 in self.faces else say("show 5 and 6")
        return Faces(say("{who} rolled?", who=who), self.faces, ui.on_roll(others))

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.MENU:
            return ui.back_to_play()
        if not key.digit:
            return ui.show(EnteringFace((1, 2, 3, 4) if 6 in self.faces else (5, 6)))
        if key.digit > len(self.faces):
            return ui.refusing()
        return land(ui, self.faces[key.digit - 1])

    def offers(self, ui: UiState) -> Offers:
        return roll_offers(ui.game)


@dataclass(frozen=True)
class Choosing(View):
    """Asks which marble to move. If only one can, it asks at once which way that one goes.

    People often move first and forget the key. The next player's ROLL then turns the question
    into "which did you move?". The keys keep their meaning, and none is proposed.
    """

    moved: bool = False
    """The question is about a marble that has been moved already."""
    page: int = 0
    """A marble may have more ways than there are keys."""
    refused: int | None = None
    """A key that was pressed, but cannot move."""
    advice: tuple[Move | None, str] | None = None
    """A hint's move, or None to pass, and its reason."""
    is_late: bool = False
    """With the family's die, so much time has passed that a key may be the next player's face."""

    has_menu = True

    def ways(self, game: Game) -> tuple[Move, ...]:
        """Returns the moves that the keys stand for, or none if the keys stand for marbles."""
        first, *others = choices.movable(game)
        return first.moves if first.moves[1:] and not others else ()

    def screen(self, ui: UiState) -> Screen:
        words, game = ui.words, ui.game
        if ways := self.ways(game):
            screen = choices.which_way(words, game, ways, self.page, self.moved)
        elif self.refused:
            return choices.about_key(words, game, self.refused)
        elif self.moved:
            return choices.which_was_moved(words, game)
        else:
            screen = choices.question(words, game)
        if self.advice:
            return choices.advising(words, game, screen, *self.advice)
        is_a_later_question = self.moved or isinstance(self, WhichWay)
        return screen if is_a_later_question else lessons.teaching(screen, _lesson(ui))

    def press(self, ui: UiState, key: Key) -> UiState:
        ways = self.ways(ui.game)
        if key is Key.ROLL and ways[KEY_COUNT:] and not self.is_late:
            page = self.page + 1 if ways[(self.page + 1) * KEY_COUNT :] else 0
            return ui.show(replace(self, page=page, advice=None))
        if not key.digit or self.is_late:
            asking = replace(self, moved=not self.moved, refused=None, advice=None, is_late=False)
            return ui.show(asking).refusing()
        if ways:
            picked = ways[self.page * KEY_COUNT + key.digit - 1 :]
            return play(picked[0], ui) if picked else ui.refusing()
        marble = ui.game.options_of(key.digit)
        if not marble or not marble.moves:
            return ui.show(Choosing(refused=key.digit)).refusing()
        if marble.moves[1:]:
            return ui.show(WhichWay(self.moved, key=key.digit))
        return play(marble.moves[0], ui)

    def deadline(self, ui: UiState) -> float | None:
        may_be_late = ui.game.setup.own_die and not (self.is_late or self.moved)
        return ui.pressed_at + NEXT_FACE_SECONDS if may_be_late else None

    def tick(self, ui: UiState) -> UiState:
        return ui.show(replace(self, is_late=True))

    def offers(self, ui: UiState) -> Offers:
        offers: Offers = {PlayMove(move): partial(play, move) for move in ui.game.moves}
        return offers | {Command.PASS: partial(play, None)} if ui.game.may_pass else offers


@dataclass(frozen=True, kw_only=True)
class WhichWay(Choosing):
    """Asks where the marble that was picked goes. MENU goes back to picking a marble."""

    key: int

    has_menu = False

    def ways(self, game: Game) -> tuple[Move, ...]:
        marble = game.options_of(self.key)
        assert marble
        return marble.moves

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.back_to_play() if key is Key.MENU else super().press(ui, key)


class AutoResolve(View):
    """Waits for ROLL where nobody has a choice: a fix left no move, or a robot took the seat."""

    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        say, game = ui.say, ui.game
        who = roller(ui.words, game, game.position.turn)
        line = say("the robot will choose") if game.moves else say("no move")
        shown = maps.plain(game, *game.position)
        return Result(game.state.roll, who, None, (line,), ui.on_roll(say("go on")), map=shown)

    def press(self, ui: UiState, key: Key) -> UiState:
        return self.go_on(ui) if key is Key.ROLL else ui.refusing()

    def go_on(self, ui: UiState) -> UiState:
        return _played(ui, rolling.with_bot_choice(ui.game))


def roll_offers(game: Game) -> Offers:
    """Returns what a phone may do where a roll is due: roll, or enter the family's die."""
    if game.setup.own_die:
        return {EnterFace(face): partial(land, face=face) for face in FACES}
    return {Command.ROLL: roll}


def roll(ui: UiState) -> UiState:
    game = ui.game
    if game.setup.dice:
        return dice_turns.roll(ui)
    if game.setup.own_die:
        return ui.show(EnteringFace())
    up = ui.frame.screen if ui.frame else None
    who, shown = roller(ui.words, game, game.position.turn), maps.plain(game, *game.position)
    tumble = Tumble(who, 0, shown, over=up if isinstance(up, Result) and up.face else None)
    return throw(ui, tumble, game, land)


def play(move: Move | None, ui: UiState) -> UiState:
    return _played(ui, ui.game.choose(move))


def hint(ui: UiState) -> UiState:
    game = ui.game
    advice = move, _ = advise(ui.words, game.referee, game.position, game.moves, game.state.sixes)
    marble = next((marble for marble in game.options if move in marble.moves), None)
    if not move or not marble or not marble.moves[1:]:
        return ui.show(Choosing(advice=advice))
    page = marble.moves.index(move) // KEY_COUNT
    if Choosing().ways(game):
        return ui.show(Choosing(page=page, advice=advice))
    return ui.show(WhichWay(page=page, advice=advice, key=marble.keys[0]))


def land(ui: UiState, face: int) -> UiState:
    return _played(ui, rolling.with_roll(ui.game, face))


def _lesson(ui: UiState) -> lessons.Lesson | None:
    return lessons.due(ui.words, ui.game, ui.preferences.taught)


def _played(ui: UiState, game: Game) -> UiState:
    """Saves the game. A lesson counts as taught once play has gone on past it."""
    if lesson := _lesson(ui):
        ui = ui.preferring(ui.preferences._replace(taught=ui.preferences.taught | {lesson.name}))
    return ui.saving(game).do(*rolling.sounds(game)).back_to_play()
