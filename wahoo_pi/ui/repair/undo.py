"""Undo: how far it goes back, and when it asks first."""

from functools import partial
from itertools import islice
from typing import Final

from wahoo_pi.records.summary import is_begun
from wahoo_pi.rules.events import Outcome, Played, Rolled, RolledOff, Step
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.sitting_out import has_just_come_back
from wahoo_pi.ui.lists import MenuPage, Option, confirm, no_option, opens
from wahoo_pi.ui.repair import changes
from wahoo_pi.ui.signals import Command, TakeUp, Undo
from wahoo_pi.ui.state import Offers, UiState

MOST_ROLLS_UNASKED: Final = 8


def undo(ui: UiState) -> UiState:
    game = ui.game
    if next(game.undoable(), None) is None:
        # Whoever has undone a game to its start may not mean to leave it.
        asking = confirm(ui.say("The game before?"), ui.say("Yes, go to it"), _game_before)
        return asking(ui) if is_begun(game) else _game_before(ui)
    steps = steps_to_undo(game)
    if steps > MOST_ROLLS_UNASKED:
        return opens(partial(_how_far, steps))(ui)
    return _undo(steps, ui)


def offers(ui: UiState) -> Offers:
    """Return a phone's Redo and Undo. Two undos mean that it should ask how far to go."""
    game = ui.game
    found: Offers = {Command.REDO: changes.redo} if game.redoable() else {}
    if next(game.undoable(), None) is None:
        return found | {Command.GAME_BEFORE: _game_before}
    most = steps_to_undo(game)
    choices = (most, 1) if most > MOST_ROLLS_UNASKED else (most,)
    return found | {Undo(steps): partial(_undo, steps) for steps in choices}


def steps_to_undo(game: Game) -> int:
    """Return how many steps to undo. With robots, go back to a person's last choice."""
    if has_just_come_back(game):
        return 2
    if game.setup.own_die:  # These faces never come back, so they go one at a time.
        newest, *earlier = islice(game.undoable(), 2)
        by_bot = _is_choice(newest) and newest.by_bot
        return 2 if by_bot and isinstance(earlier[0].event, Rolled) else 1
    if any(game.last.bots):
        for steps, step in enumerate(game.undoable(), 1):
            if not isinstance(step.event, Played | Rolled | RolledOff):
                return max(steps - 1, 1)  # A fix or a change of player goes by itself.
            if _is_choice(step) and not step.by_bot:
                return steps
    return 1


def _game_before(ui: UiState) -> UiState:
    return ui.do(TakeUp())


def _how_far(rolls: int, ui: UiState) -> MenuPage:
    say = ui.say
    options = [
        no_option(ui),
        Option(say("Yes, all {count}", count=rolls), partial(_undo, rolls)),
        Option(say("Only the last"), partial(_undo, 1)),
    ]
    return MenuPage(say("Undo {count} rolls?", count=rolls), options)


def _undo(steps: int, ui: UiState) -> UiState:
    return changes.change(ui, ui.game.undo(steps))


def _is_choice(step: Step) -> bool:
    event = step.event
    return isinstance(event, Played) and event.outcome in (Outcome.CHOSEN, Outcome.PASSED)
