"""The first screen after a start with an unfinished game.

The box cannot tell a week away from a plug pulled by mistake. So it gives no order, and keeps the
last move one key away.
"""

from dataclasses import dataclass

from wahoo_pi.rules.events import Fixed, Redone, Undone
from wahoo_pi.screens import Prompt, Question, Screen
from wahoo_pi.ui.play import dice_turns, turn, win
from wahoo_pi.ui.repair import board
from wahoo_pi.ui.repair.changes import ShowingChanges
from wahoo_pi.ui.repair.last_moves import last_moves
from wahoo_pi.ui.setup.new_game import begin_setup
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.narration import player, players


@dataclass(frozen=True)
class ComingBack(View):
    has_menu = True

    def screen(self, ui: UiState) -> Screen:
        say, game = ui.say, ui.game
        who = player(ui.words, game, game.position.turn)
        onward = say("{who} rolls", who=who) if _rolls(ui) else say("go on: {who}", who=who)
        go_on, new = ui.on_roll(onward), Prompt(Key.TWO.value, say("new game"))
        if game.setup.dice:
            last = Prompt(Key.THREE.value, say("last roll"))
            answers = go_on, new, last, Prompt(Key.FOUR.value, say("who won?"))
        else:
            lay_out = Prompt(Key.ONE.value, say("lay out the board"))
            answers = go_on, lay_out, new, Prompt(Key.THREE.value, say("see the last move"))
        return Question(say("Coming back"), (_everyone(ui),), answers)

    def press(self, ui: UiState, key: Key) -> UiState:
        match key:
            case Key.ROLL:
                return turn.roll(ui) if _rolls(ui) else self.go_on(ui)
            case Key.ONE if not ui.game.setup.dice:
                return board.lay_out(ui)
            case Key.TWO:
                return ui.show(StartingAgain())
            case Key.THREE:
                return self.go_on(ui) if ui.game.setup.dice else _last_move(ui)
            case Key.FOUR if ui.game.setup.dice:
                return dice_turns.ask_who_won(ui)
        return ui.refusing()

    def go_on(self, ui: UiState) -> UiState:
        return board.to_the_turn(ui)

    def covered(self, ui: UiState) -> UiState:
        return self.go_on(ui)


@dataclass(frozen=True)
class StartingAgain(View):
    """The unfinished game is kept, so this asks only who plays the new one."""

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        answers = (ui.on_roll(say("yes")), Prompt(Key.ONE.value, say("change...")))
        return Question(say("New game"), (say("The same players, as before?"),), answers)

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.ROLL:
            return win.rematch(ui)
        if key is Key.ONE:
            return begin_setup(ui)
        return ui.back_to_play() if key is Key.MENU else ui.refusing()


def _rolls(ui: UiState) -> bool:
    """Say whether ROLL throws the die at once, and does not just return to a question."""
    return not (ui.game.state.roll or ui.game.setup.own_die)


def _everyone(ui: UiState) -> str:
    return ", ".join(players(ui.words, ui.game, ui.game.position.playing))


def _last_move(ui: UiState) -> UiState:
    """Show what was last to be done on the wood, which may be an undo or a correction."""
    if isinstance(ui.game.last.event, Undone | Redone | Fixed):
        return ui.show(ShowingChanges.resumed(ui.game))
    return last_moves(ui)
