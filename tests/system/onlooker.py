"""Somebody who follows the game from the panel alone, and so knows what must have been saved.

The die is the real one. After ROLL there are six games that might follow, and the pixels say which.
"""

import math
from itertools import product

from PIL import Image

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings
from wahoo_pi.render.frames import draw
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.screens import MAX_SHIFT
from wahoo_pi.ui import machine
from wahoo_pi.ui.pairing import Pairing
from wahoo_pi.ui.signals import (
    Command,
    Copied,
    Face,
    FromPhone,
    Input,
    Key,
    Pair,
    Press,
    Request,
    SaveCopy,
    Tick,
)
from wahoo_pi.ui.state import UiState

BETWEEN_PRESSES = 5.0


class Belief:
    """One state that the device may be in."""

    def __init__(self, ui: UiState) -> None:
        self.ui = ui
        self.screen, self.game = ui.frame.screen, ui.saved_game
        shifts = product(range(MAX_SHIFT + 1), repeat=2)
        self._pictures = {draw(ui.frame._replace(shift=shift)).tobytes() for shift in shifts}

    @classmethod
    def at_start(
        cls, settings: Settings, game: Game | None, before: "Belief | None" = None
    ) -> "Belief":
        """The box must remember what was chosen under Phones, and what it has taught."""
        preferences = Preferences.of(settings)
        if before:
            kept = before.ui.preferences
            preferences = preferences._replace(phones=kept.phones, taught=kept.taught)
        return cls(machine.begin(settings, preferences, game, 0.0).ui)

    def given(self, news: Input) -> "Belief":
        return Belief(machine.step(self.ui, news, self.ui.now + BETWEEN_PRESSES).ui)

    def paired(self) -> "Belief":
        """Return the state after a phone has given the right code."""
        showing = self.ui.show(Pairing("", "code", until=math.inf))
        return Belief(showing).given(FromPhone(Pair("code", "digest")))

    def is_due_to_roll(self) -> bool:
        return Command.ROLL in machine.snapshot(self.ui).offers

    def fits(self, pixels: Image.Image) -> bool:
        return pixels.tobytes() in self._pictures

    def after(self, key: Key) -> list["Belief"]:
        now = self.ui.now + BETWEEN_PRESSES
        pressed = machine.step(self.ui, Press(key, now), now)
        if SaveCopy(last=True) in pressed.effects:  # The progress may be too quick to see.
            return [Belief(pressed.ui).given(Copied(last=True))]
        if Request.ROLL_DIE not in pressed.effects:
            return [Belief(pressed.ui)]
        return [_landed(machine.step(pressed.ui, Face(face), now)) for face in FACES]


def _landed(step: machine.Update) -> Belief:
    soon = step.ui.now + BETWEEN_PRESSES / 2
    while step.deadline is not None and step.deadline < soon:
        step = machine.step(step.ui, Tick(), step.deadline)
    return Belief(step.ui)
