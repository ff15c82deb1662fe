import re

import pytest

from tests.soak.mashing import mash_locked, open_the_lock
from tests.support.family import settings_with
from tests.support.tour import MIDDLE
from wahoo_pi.config.settings import Outputs
from wahoo_pi.sim import script
from wahoo_pi.ui.signals import Key


@pytest.mark.parametrize("language", ["en", "pt-BR"])
def test_it_outlasts_a_pulled_plug_and_opens_from_the_screen_alone(sit, tmp_path, language):
    family = sit(MIDDLE, [3], state_dir=tmp_path, settings=settings_with(language=language))
    before = family.press("r").words
    assert family.menu("Lock", "Yes, lock them").press("m1r").pull_the_plug().rig.snapshot.locked
    open_the_lock(family.rig)
    assert family.press("r").words == before
    assert not family.pull_the_plug().rig.snapshot.locked


def test_a_script_opens_it_from_the_lines_that_it_is_told(sit):
    rig, lines = sit(MIDDLE).menu("Lock", "Yes, lock them").rig, []

    def keys():
        while asked := re.search(r"To open, press \| (?:key )?(\w)", lines[-1]):
            yield Key(asked[1].lower())

    for line in script.play(rig, keys()):
        lines.append(line)
    assert len(lines) == 6
    assert not rig.snapshot.locked


def test_it_asks_first(sit):
    family = sit(MIDDLE).menu("Lock")
    assert family.screen.title == "Lock the buttons?"
    assert not family.press("31").rig.snapshot.locked


@pytest.mark.parametrize(
    ("wrong", "rest", "keys"), [("", 0, 5), ("r", 0, 6), ("r2m4r2", 0, 8), ("r2m4r2", 61, 5)]
)
def test_wrong_keys_make_the_way_in_longer_for_a_minute(sit, wrong, rest, keys):
    family = sit(MIDDLE).menu("Lock", "Yes, lock them").press(wrong)
    family.rig.wait(rest)
    assert family.press("314r2413"[: keys - 1]).words.endswith("the last one")
    assert not family.press("314r2413"[keys - 1]).rig.snapshot.locked


def test_it_opens_on_a_marble_that_is_still_to_be_put_back(sit):
    family = sit(MIDDLE, [3]).press("r3m1")
    before = family.words
    open_the_lock(family.menu("Lock", "Yes, lock them").rig)
    assert family.words == before


def test_a_locked_box_is_silent(sit):
    rig = (
        sit(MIDDLE, settings=settings_with(outputs=Outputs(buzzer=12)))
        .menu("Lock", "Yes, lock them")
        .rig
    )
    played = []
    rig.hardware.buzzer.play = played.append
    for key in "31r4":
        rig.tap(key)
    assert rig.frame.dropped
    assert played == []


@pytest.mark.slow
def test_mashing_a_locked_box_changes_nothing():
    assert mash_locked(12).total() == 12
