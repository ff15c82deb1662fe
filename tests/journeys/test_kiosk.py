"""The kiosk, and the demo in the ordinary menu."""

import random
from itertools import pairwise

import pytest

from tests.support.family import THROUGH_SETUP, settings_with
from tests.support.tour import MIDDLE
from wahoo_pi.config.settings import Kiosk
from wahoo_pi.render.frames import draw
from wahoo_pi.screens import Card, Light, Menu, Winner

KIOSK = settings_with(kiosk=Kiosk(enabled=True))


def watch(family, seconds):
    frames = []
    for _ in range(int(seconds / KIOSK.kiosk.pace)):
        family.rig.wait(KIOSK.kiosk.pace)
        frames.append(family.rig.frame)
        if family.rig.frame.light is not Light.OFF:
            family.look()
    return frames


def in_demo(family):
    return all(family.game.last.bots[seat] for seat in family.game.setup.playing)


@pytest.mark.slow
def test_the_demo_plays_game_after_game_with_lessons_shifts_and_rests(sit):
    frames = watch(sit(settings=KIOSK), 1500)
    screens = [frame.screen for frame in frames]
    changes = [new for old, new in pairwise(screens) if new != old]
    assert sum(isinstance(screen, Winner) for screen in changes) >= 3
    assert len({screen.title for screen in screens if isinstance(screen, Card)}) >= 5
    assert len({frame.shift for frame in frames}) == 9
    assert any(frame.light is Light.OFF for frame in frames)


@pytest.mark.parametrize("key", "r1234m")
def test_any_press_starts_a_visitors_game_in_their_language(sit, key):
    family = sit(settings=KIOSK).press(key).pick("Português")
    assert family.words.startswith("Você: VERMELHO")
    assert not in_demo(family.press("r"))


@pytest.mark.slow
def test_nine_visitors_in_ten_finish_within_four_minutes(sit):
    family, rng = sit(settings=KIOSK).press("rrr"), random.Random(2)
    seconds = [family.play_as_a_visitor(rng) for _ in range(30)]
    assert sum(each <= 240 for each in seconds) >= 27


@pytest.mark.parametrize("stuck", [False, True])
def test_after_45_idle_seconds_the_demo_is_back_in_its_own_language(sit, stuck):
    family = sit(settings=KIOSK).press("r").pick("Português").press("r")
    (family.rig.hold if stuck else family.rig.tap)("r")
    family.rig.wait(44)
    assert not in_demo(family)
    family.rig.wait(2)
    assert in_demo(family)
    assert family.rig.snapshot.language == "en"


@pytest.mark.slow
def test_mashing_reaches_no_menu_and_leaves_the_state_folder_as_it_was(sit, tmp_path):
    def contents():
        return {
            path.name: (path.read_bytes(), path.stat().st_mtime_ns) for path in tmp_path.iterdir()
        }

    sit(state_dir=tmp_path).press(THROUGH_SETUP + "rrrrrr").rig.close()
    before, rng = contents(), random.Random(3)
    family = sit(settings=KIOSK, state_dir=tmp_path)
    for _ in range(1000):
        family.rig.tap(rng.choice("r1234m"))
        family.rig.wait(rng.choice([0, 1, 1, 1, 1, 1, 1, 3, 3, 50]))
        assert not isinstance(family.screen, Menu) or family.screen.title == "WAHOO"
        assert family.game is None or len(family.game.setup.playing) == 2
    assert not family.rig.service.powering_off
    family.rig.close()
    assert contents() == before


@pytest.mark.parametrize("key", "r3m")
def test_any_key_leaves_the_menus_demo_with_the_game_untouched(sit, key):
    family = sit(MIDDLE, [3]).press("r")
    question, before = family.words, family.game
    watch(family.menu("Demo"), 30)
    assert in_demo(family)
    assert (family.press(key).words, family.game) == (question, before)
    assert family.pull_the_plug().game == before


def test_the_demo_says_robot_and_never_that_it_is_the_passer_bys_turn(sit):
    family = sit(settings=KIOSK)
    assert family.words == "RED robot | its turn | ROLL: to play"


def test_a_visitor_has_no_wood_so_keeps_the_map_in_the_large_style(sit):
    frame = sit(settings=KIOSK, faces=[4]).press("rrrr").rig.frame
    assert draw(frame._replace(large=True)) == draw(frame)
