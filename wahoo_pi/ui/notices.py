"""Notices of faults: a bad disk, a damaged save or a stuck button."""

from wahoo_pi.screens import Card
from wahoo_pi.ui.as_words import button_name
from wahoo_pi.ui.signals import Saving, Stuck, Trouble
from wahoo_pi.ui.state import UiState


def noticing(ui: UiState, news: Saving | Stuck | Trouble) -> UiState:
    if ui.settings.kiosk.enabled:  # Nobody there could act on it, and the log has it.
        return ui
    card = _card(ui, news)
    others = tuple(notice for notice in ui.notices if notice != card)
    if isinstance(news, Saving):
        ui = ui._replace(unsaved=not news.works)
        if news.works:
            return ui._replace(notices=others)
    return ui._replace(notices=(*others, card))


def _card(ui: UiState, news: Saving | Stuck | Trouble) -> Card:
    say = ui.say
    match news:
        case Saving():
            title, text = say("Not saving"), say("Play on, but do not unplug. Check the SD card.")
        case Stuck(key):
            title, text = say("Stuck button"), say("Check {button}.", button=button_name(say, key))
        case Trouble.DAMAGED:
            title, text = say("Save damaged"), _after_damage(ui)
        case Trouble.NEWER:
            title, text = say("Please update"), say("The saved games are from a newer version.")
    return Card(title, (text,), ui.on_roll(say("OK")))


def _after_damage(ui: UiState) -> str:
    """Point to the menu's second line only where MENU leads there and it has something to check."""
    say, game = ui.say, ui.saved_game
    if game and (ui.view is None or ui.view.has_menu):
        if not game.setup.dice:
            return say("What was left is kept. Check the Board: MENU, 2.")
        if not game.state.over:
            return say("What was left is kept. Check whose turn: MENU, 2.")
    return say("What was left is kept.")
