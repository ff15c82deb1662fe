"""Scenes of the copy on the card. The service's answers are given by hand."""

from types import SimpleNamespace

from tests.support.family import menu, settings_with
from tests.support.games import game_at
from tests.support.tour import MIDDLE, Scene
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.render.frames import flaws
from wahoo_pi.root.card import COPY, OTHERS
from wahoo_pi.ui import card, machine
from wahoo_pi.ui.signals import CardFault, Copied, CopyFound, Copying, Key, Press, Tally

GALLERY = []

BYWAYS = [
    Scene("a copy with no card", MIDDLE, [menu("Save a copy")]),
    Scene("looking with no card", None, [menu("Add from card")]),
]


def frames(language):
    settings = settings_with(language=language)
    ui = machine.begin(settings, Preferences.of(settings), game_at(MIDDLE), 0).ui
    tally, roll, no = Tally(1234, 200), Press(Key.ROLL, 0), Press(Key.ONE, 0)
    of_a_file = (CardFault.DAMAGED, CardFault.NEWER)
    name = "Cópia de wahoo-backup-2027-01-02 (1).zip"
    stories = [
        (card.save_copy(ui), Copying(45), Copied(False, COPY, tally, OTHERS[0]), roll),
        (card.save_copy(ui._replace(unsaved=True)), Copied(False, COPY, Tally(1, 0)), roll),
        (card.power_off(ui), Copied(True, COPY, tally)),
        (card.power_off(ui), Copied(True, fault=CardFault.FULL), roll),
        (card.look(ui), Copying(0), CopyFound(True, "d", COPY, SimpleNamespace(adds=tally)), no),
        *(
            (card.look(ui), CopyFound(True, "d", name * (fault in of_a_file), fault=fault))
            for fault in CardFault
        ),
    ]
    for ui, *inputs in stories:
        for now, each in enumerate(inputs, 1):
            each = each._replace(at=5.0 * now) if isinstance(each, Press) else each
            ui = machine.step(ui, each, 5.0 * now).ui
            yield ui.frame


def hear_of_the_card(language, colors):
    assert [flaws(frame) for frame in frames(language) if flaws(frame)] == []


UNSCRIPTED = [hear_of_the_card]
