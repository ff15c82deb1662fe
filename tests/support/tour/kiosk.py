"""Scenes of the demo and of a visitor's game."""

from dataclasses import replace
from random import Random

from tests.support.family import Family, menu, settings_with
from tests.support.tour import (
    Scene,
)
from wahoo_pi.config.settings import Kiosk
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS
from wahoo_pi.screens import Light
from wahoo_pi.words.language import say_in

GALLERY = [
    Scene("Kiosk: a visitor's turn", None, ["rr"], (4,), kiosk=True),
]

BYWAYS = [
    Scene("the demo", None, [menu("Demo")]),
    Scene("a visitor", None, ["rrmr31"], (4,), kiosk=True),
    Scene("the page for staff", None, ["m314r2413"], kiosk=True),
    Scene("a visitor who rolls at a choice", None, ["rrr"], (4,), kiosk=True),
]


def watch_the_kiosk(language, colors):
    table = {"colors": colors, "board": replace(BOARDS["compact"], marbles=1)}
    settings = settings_with(
        table, language=language, rules=PRESETS["aggravation"], kiosk=Kiosk(enabled=True)
    )
    family = Family(settings)
    with family.rig:
        for _ in range(500):
            family.rig.wait(settings.kiosk.pace)
            if family.rig.frame.light is not Light.OFF:
                family.look()


def lose_at_the_kiosk(language, colors):
    settings = settings_with({"colors": colors}, language=language, kiosk=Kiosk(enabled=True))
    family, rng = Family(settings), Random(0)
    with family.rig:
        family.press("r")
        while not family.game or family.game.state.winners != (2,):
            family.play_on(rng)
        assert family.screen.prompt.text == say_in(language)("Game over")


def watch_three_sixes(language, colors):
    rules = replace(CLASSIC, three_sixes="send_back")
    settings = settings_with(
        {"colors": colors}, language=language, rules=rules, kiosk=Kiosk(enabled=True)
    )
    family = Family(settings, faces=(6, 6, 6))
    with family.rig:
        for _ in range(12):
            family.rig.wait(settings.kiosk.pace)
            family.look()


UNSCRIPTED = [watch_the_kiosk, watch_three_sixes, lose_at_the_kiosk]
