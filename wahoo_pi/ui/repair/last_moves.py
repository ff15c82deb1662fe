"""Last moves: stepping back through the rolls, and going back to the one that is shown."""

from dataclasses import dataclass, replace
from itertools import islice, takewhile
from typing import Final

from wahoo_pi.rules.events import Step
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Prompt, Screen
from wahoo_pi.ui.lists import confirm, refuse
from wahoo_pi.ui.play import results
from wahoo_pi.ui.repair import changes
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View

UNDO_KEY: Final = Key.ONE


@dataclass(frozen=True)
class LastMoves(View):
    """ROLL shows the roll before, key 1 offers to undo back to here, and any other key leaves."""

    ago: int = 1

    def screen(self, ui: UiState) -> Screen:
        say, step = ui.say, _roll(ui.game, self.ago)
        assert step
        prompt = ui.on_roll(say("older") if _roll(ui.game, self.ago + 1) else say("back"))
        return results.result(ui.words, ui.game, step, prompt)._replace(
            when=say("{count} ago", count=self.ago),
            also=Prompt(UNDO_KEY.value, say("undo back to here"), say("undo")),
        )

    def press(self, ui: UiState, key: Key) -> UiState:
        say = ui.say
        if key is UNDO_KEY:
            many = say("Undo {count} rolls?", count=self.ago)
            question = many if self.ago > 1 else say("Undo this roll?")
            return confirm(question, say("Yes, undo"), self._undo)(ui)
        if key is Key.ROLL and _roll(ui.game, self.ago + 1):
            return ui.show(replace(self, ago=self.ago + 1))
        return ui.back_to_play()

    def _undo(self, ui: UiState) -> UiState:
        """Take back the roll that is shown, and all that was done after it."""
        shown = _roll(ui.game, self.ago)
        assert shown
        steps = list(takewhile(lambda step: step.at >= shown.at, ui.game.undoable()))
        return changes.change(ui, ui.game.undo(len(steps)))


def last_moves(ui: UiState) -> UiState:
    if _roll(ui.game, 1) is None:
        return refuse(ui, ui.say("Nobody has played yet."))
    return ui.show(LastMoves())


def _roll(game: Game, ago: int) -> Step | None:
    """Return a finished roll, counting back from the newest, which is 1."""
    return next((step for step, _ in islice(game.finished_rolls(), ago - 1, None)), None)
