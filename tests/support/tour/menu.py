"""Scenes of the main menu, the self-test and the notices."""

from tests.support.family import Family, menu, settings_with
from tests.support.games import game_at, new_setup
from tests.support.tour import HELPING, MIDDLE, TEAMS, TWO, Scene, keys_of
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Outputs, Voice
from wahoo_pi.render.frames import flaws
from wahoo_pi.rules.dice import Dice
from wahoo_pi.rules.game import Game
from wahoo_pi.ui import machine
from wahoo_pi.ui.signals import Key, Press, Saving, Stuck, Trouble
from wahoo_pi.words.language import say_in

POWER_OFF = Scene("powering off", MIDDLE, [menu("Power off")])

GALLERY = [
    Scene("The menu", MIDDLE, ["m"]),
    Scene("Large: which marble?", MIDDLE, [menu("Screen"), "mmmr"], (3,)),
    Scene("Large: a move", MIDDLE, [menu("Screen"), "mmmr3"], (5,)),
    Scene("Locked", MIDDLE, [menu("Lock", "Yes, lock them")]),
]

BYWAYS = [
    Scene("abandoning", TWO, [menu("End this game", "Yes, end it")]),
    Scene("the tally", TWO, ["r", menu("Die tally")], (2,)),
    Scene(
        "the rest of the menu",
        None,
        [menu("Sound"), menu("Power off", "Yes, power off")],
    ),
    Scene("a good self-test", None, [menu("Self-test"), "rr1234m"]),
    Scene("a bad self-test", None, [menu("Self-test"), "rmmmmmr"]),
    Scene("a pass on offer", HELPING, ["rmr"], (3,), TEAMS),
    Scene("nothing to redo", TWO, [menu("Redo")]),
    Scene("every page", MIDDLE, ["mr4", "r" * 4]),
    Scene("locked, and opened", TWO, [menu("Lock", "Yes, lock them"), "314r2"]),
    POWER_OFF,
]


def hear_the_notices(language, colors):
    settings = settings_with(language=language, outputs=Outputs(buzzer=12))
    ui = machine.begin(settings, Preferences.of(settings), game_at(MIDDLE), 0).ui
    news = [Saving(False), Stuck(Key.ONE), *Trouble]
    unsaved = ui._replace(unsaved=True)
    for now, key in enumerate(keys_of(POWER_OFF)):
        unsaved = machine.step(unsaved, Press(key, now), now).ui
    assert unsaved.frame.screen.title == say_in(language)("Lose unsaved play?")
    frames = [
        *(machine.step(ui, each, 0).frame for each in news),
        *(
            machine.step(ui._replace(saved_game=game), Trouble.DAMAGED, 0).frame
            for game in (None, Game.start(new_setup(dice=Dice(1, (6,)))))
        ),
        unsaved.frame,
    ]
    assert [flaws(frame) for frame in frames if flaws(frame)] == []


def set_and_test_the_voice(language, colors):
    family = Family(settings_with(language=language, voice=Voice(enabled=True)))
    with family.rig:
        family.menu("Voice...").press("111222223m").pick("Self-test").press("rr1234mrr")


UNSCRIPTED = [hear_the_notices, set_and_test_the_voice]
