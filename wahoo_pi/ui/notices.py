"""Things that go wrong around the game, told to the table."""

from wahoo_pi.ui.screens import Card
from wahoo_pi.ui.self_test import button_name
from wahoo_pi.ui.signals import Saving, Stuck, Trouble
from wahoo_pi.ui.table import Table


def noticing(table: Table, news: Saving | Stuck | Trouble) -> Table:
    if table.settings.kiosk.enabled:  # nobody there could act on it, and the log has it
        return table
    card = _card(table, news)
    others = tuple(notice for notice in table.notices if notice != card)
    if isinstance(news, Saving):
        table = table._replace(unsaved=not news.works)
        if news.works:
            return table._replace(notices=others)
    return table._replace(notices=(*others, card))


def _card(table: Table, news: Saving | Stuck | Trouble) -> Card:
    say = table.say
    match news:
        case Saving():
            title, text = say("Not saving"), say("Play on, but do not unplug. Check the SD card.")
        case Stuck(key):
            title, text = say("Stuck button"), say("Check {button}.", button=button_name(say, key))
        case Trouble.DAMAGED:
            title, text = say("Save damaged"), say("What was left is kept. Check with Show board.")
        case Trouble.NEWER:
            title, text = say("Please update"), say("The saved games are from a newer version.")
    return Card(title, (text,), table.on_roll(say("OK")))
