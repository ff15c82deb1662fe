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
            title, text = (
                say("Save damaged"),
                say("What was left is kept. Check the Board: MENU, 2."),
            )
        case Trouble.NEWER:
            title, text = say("Please update"), say("The saved games are from a newer version.")
    return Card(title, (text,), ui.on_roll(say("OK")))
