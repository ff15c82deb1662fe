"""The view in which the box is only one die, or two."""

from dataclasses import dataclass
from functools import reduce

from wahoo_pi.rules.game import tallied
from wahoo_pi.screens import Card, Die, Screen
from wahoo_pi.ui.play.rolling import throw
from wahoo_pi.ui.signals import Command, Key
from wahoo_pi.ui.state import Offers, UiState, View


@dataclass(frozen=True)
class DieOnly(View):
    faces: tuple[int, ...] = ()

    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        if self.faces:
            first, *others = self.faces
            return Die(first, _rolls(ui), others=tuple(others))
        return Card(say("Die only"), (say("MENU has the full game."),), ui.on_roll(say("roll")))

    def press(self, ui: UiState, key: Key) -> UiState:
        return _roll(ui) if key is Key.ROLL else ui

    def offers(self, ui: UiState) -> Offers:
        return {Command.ROLL: _roll}


def _roll(ui: UiState) -> UiState:
    dice = ui.preferences.dice
    return throw(ui, Die(None, _rolls(ui), others=(None,) * (dice - 1)), None, _land, dice)


def _land(ui: UiState, *faces: int) -> UiState:
    return ui._replace(lone_tally=reduce(tallied, faces, ui.lone_tally)).show(DieOnly(faces))


def _rolls(ui: UiState) -> int:
    return sum(ui.lone_tally) // ui.preferences.dice
