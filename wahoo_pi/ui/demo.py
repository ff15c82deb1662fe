"""The demo, in which two robots play. A press ends it, and at a kiosk greets a visitor.

A kiosk's demo goes round: a title card, a few moves, and a small sign that drifts. It is on for
weeks, so the sign and a foot that is seldom lit keep any one pixel from wearing out.
"""

from dataclasses import dataclass, replace
from typing import Final

from wahoo_pi.rules.board import START
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Card, Prompt, Screen
from wahoo_pi.ui import idle, kiosk
from wahoo_pi.ui.play import on_the_map, results, rolling
from wahoo_pi.ui.play.lessons import Taught
from wahoo_pi.ui.signals import Command, Key, Request
from wahoo_pi.ui.state import Offers, UiState, View

NAME: Final = "WAHOO"
MOVES_A_ROUND: Final = 8
LIT_EVERY: Final = 8
"""One move in this many has a lit foot, which catches the eye."""

CARD_SECONDS: Final = 5.0
SIGN_SECONDS: Final = 2.0
SIGN_STEPS: Final = 8
QUIET_AFTER: Final = 3600.0
"""After this many seconds with no press, the demo shows only its sign, between long rests."""
REST_SECONDS: Final = 50.0
QUIET_SIGN_STEPS: Final = 3


@dataclass(frozen=True)
class _Demo(View):
    game: Game
    due: float
    taught: Taught = on_the_map.UNTAUGHT | {"robot"}
    steps: int = 0
    """This many moves, or places of the sign, have been shown in a row."""

    runs_itself = True

    def press(self, ui: UiState, key: Key) -> UiState:
        return kiosk.greet(ui, key) if ui.settings.kiosk.enabled else ui.back_to_play()

    def offers(self, ui: UiState) -> Offers:
        return {Command.STOP_DEMO: UiState.back_to_play}

    def deadline(self, ui: UiState) -> float:
        return self.due

    def game_on_screen(self, ui: UiState) -> Game:
        return self.game

    def rolled(self, ui: UiState, face: int) -> UiState:
        game = rolling.with_roll(self.game, face)
        taught = on_the_map.after_lesson(ui, self.game, self.taught)
        due = ui.now + on_the_map.reading_time(ui, game, taught)
        return ui.show(_Playing(game, due, taught, self.steps + 1))

    def _roll(self, ui: UiState) -> UiState:
        due = ui.now + ui.settings.kiosk.pace
        return ui.show(replace(self, due=due)).do(Request.ROLL_DIE)

    def _show_sign(self, ui: UiState, steps: int = 0) -> UiState:
        return ui.show(_Sign(self.game, ui.now + SIGN_SECONDS, self.taught, steps + 1))


class _Title(_Demo):
    def screen(self, ui: UiState) -> Screen:
        say, venue = ui.say, ui.settings.kiosk
        line = venue.message or say("Can you beat the robot?")
        return Card(NAME, (line,) if venue.enabled else (), _invitation(ui))

    def tick(self, ui: UiState) -> UiState:
        return self._roll(ui)


class _Sign(_Demo):
    def screen(self, ui: UiState) -> Screen:
        return Card(NAME, (), _invitation(ui), drift=round(self.due / SIGN_SECONDS))

    def tick(self, ui: UiState) -> UiState:
        if self.steps < (QUIET_SIGN_STEPS if _is_quiet(ui) else SIGN_STEPS):
            return self._show_sign(ui, self.steps)
        if _is_quiet(ui):
            return ui.show(_Resting(self.game, ui.now + REST_SECONDS, self.taught))
        return ui.show(_Title(self.game, ui.now + CARD_SECONDS, self.taught))


class _Resting(_Title):
    """The panel is dark. The web page goes on showing the title card."""

    def is_resting(self) -> bool:
        return True

    def tick(self, ui: UiState) -> UiState:
        return self._show_sign(ui)


class _Playing(_Demo):
    def screen(self, ui: UiState) -> Screen:
        words = ui.words_of(self.game)
        screen = on_the_map.caption(words, self.game, _invitation(ui))
        screen = on_the_map.with_lesson(screen, words, self.game, self.taught)
        if self.steps % LIT_EVERY == 2:
            return screen
        name = "" if screen.lesson else NAME  # The name would crowd a lesson.
        return screen._replace(prompt=screen.prompt._replace(note=name, lit=False))

    def tick(self, ui: UiState) -> UiState:
        if self.game.state.over:
            return ui.show(_Won(self.game, ui.now + CARD_SECONDS))
        round_is_over = ui.settings.kiosk.enabled and self.steps >= MOVES_A_ROUND
        return self._show_sign(ui) if round_is_over or _is_quiet(ui) else self._roll(ui)


class _Won(_Demo):
    def screen(self, ui: UiState) -> Screen:
        return results.winner(ui.words_of(self.game), self.game, _invitation(ui))

    def tick(self, ui: UiState) -> UiState:
        return begin(ui)


def begin(ui: UiState) -> UiState:
    """Start the demo. At a kiosk, the last visitor's language leaves with them."""
    if not ui.settings.kiosk.enabled:
        return ui.show(_Playing(_new_game(ui), ui.now + ui.settings.kiosk.pace))
    ui = kiosk.speaking(ui, kiosk.offered_languages(ui)[0])
    return ui.show(_Title(_new_game(ui), ui.now + CARD_SECONDS))


def _new_game(ui: UiState) -> Game:
    board, rules = ui.preferences.board, replace(ui.preferences.rules, partners=False)
    return on_the_map.two_color_game(ui, board, rules, ("expert", "greedy"), (START,))


def _is_quiet(ui: UiState) -> bool:
    return idle.seconds(ui) >= QUIET_AFTER


def _invitation(ui: UiState) -> Prompt:
    say = ui.say
    return ui.on_roll(say("to play") if ui.settings.kiosk.enabled else say("to stop"))
