"""Taking turns: waiting for a roll, and choosing a marble."""

from dataclasses import dataclass
from functools import partial
from typing import Final

from wahoo_pi.bots.advice import advise
from wahoo_pi.rules.events import Outcome, Played
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.rules.moves import Move
from wahoo_pi.screens import Faces, Prompt, Result, Screen, Tumble
from wahoo_pi.ui import maps
from wahoo_pi.ui.play import choices, results, rolling
from wahoo_pi.ui.play.explain import about_marble
from wahoo_pi.ui.play.rolling import throw
from wahoo_pi.ui.play.win import Won
from wahoo_pi.ui.signals import Command, EnterFace, Key, PlayMove
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.narration import player, roller

LEARNING: Final = 80
"""For this many events of a game, the result of a choice points to Undo."""


def turn_view(game: Game) -> View:
    if not game.state.roll:
        return Waiting()
    return Choosing() if game.moves and not game.bot_to_play else AutoResolve()


@dataclass(frozen=True)
class Waiting(View):
    """The last result stays up until the next roll."""

    asked: int | None = None
    """A key that was pressed to ask about its marble."""
    laid_out: bool = False
    """The wood was just laid out from Show board, so the last move must not be made again."""

    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        latest = results.latest(ui.words, ui.game, with_move=not self.laid_out)
        if self.asked:
            return about_marble(ui, latest, self.asked)
        return latest._replace(undo=None if self.laid_out else _undo_reminder(ui))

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
    pointed: int | None = None
    hint: tuple[str, ...] = ()

    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        words, game = ui.words, ui.game
        if self.hint:
            return choices.pointing(words, game, self.pointed, self.hint)
        if self.pointed:
            return choices.about_key(words, game, self.pointed)
        return choices.question(words, game)

    def press(self, ui: UiState, key: Key) -> UiState:
        if not key.digit:
            return ui.show(Choosing(choices.key_after(ui.game, self.pointed)))
        marble = ui.game.options_of(key.digit)
        moves = marble.moves if marble else ()
        if not moves:
            return ui.show(Choosing(key.digit)).refusing()
        if moves[1:]:
            return _ask_which_way(ui, moves)
        return play(moves[0], ui)

    def offers(self, ui: UiState) -> Offers:
        offers: Offers = {PlayMove(move): partial(play, move) for move in ui.game.moves}
        return offers | {Command.PASS: partial(play, None)} if ui.game.may_pass else offers


class AutoResolve(View):
    """A roll that a fix has left with no move, or that a bot has taken over."""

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
    """Return what a phone may do where a roll is due: roll, or enter the family's die."""
    if game.setup.own_die:
        return {EnterFace(face): partial(land, face=face) for face in FACES}
    return {Command.ROLL: roll}


def _undo_reminder(ui: UiState) -> Prompt | None:
    game, event = ui.game, ui.game.last.event
    chosen = isinstance(event, Played) and event.outcome is Outcome.CHOSEN
    if chosen and len(game.log) < LEARNING and not next(game.steps_back()).by_bot:
        return Prompt(ui.say("MENU"), ui.say("oops?"))
    return None


def roll(ui: UiState) -> UiState:
    game = ui.game
    if game.setup.own_die:
        return ui.show(EnteringFace())
    up = ui.frame.screen if ui.frame else None
    who, shown = roller(ui.words, game, game.position.turn), maps.plain(game, *game.position)
    tumble = Tumble(who, 0, shown, over=up if isinstance(up, Result) and up.face else None)
    return throw(ui, tumble, game, land)


def play(move: Move | None, ui: UiState) -> UiState:
    return _played(ui, ui.game.choose(move))


def hint(ui: UiState) -> UiState:
    say, words, game = ui.say, ui.words, ui.game
    move, reason = advise(words, game.referee, game.position, game.moves, game.state.sixes)
    if move is None:
        return ui.show(Choosing(None, (say("pass: MENU, 4"), reason)))
    marble = next(marble for marble in game.options if move in marble.moves)
    key, ways = marble.keys[0], marble.moves
    if ways[1:]:
        return _ask_which_way(ui, ways, (move, reason))
    return ui.show(Choosing(key, (say("try {key}", key=key), reason)))


def _ask_which_way(
    ui: UiState, moves: tuple[Move, ...], best: tuple[Move, str] | None = None
) -> UiState:
    return choices.ask(ui, moves, play, best)


def land(ui: UiState, face: int) -> UiState:
    return _played(ui, rolling.with_roll(ui.game, face))


def _played(ui: UiState, game: Game) -> UiState:
    return ui.saving(game).do(*rolling.sounds(game)).back_to_play()
