"""The kiosk, and the demo in the ordinary menu."""

import random
import re
from dataclasses import replace
from itertools import groupby

import pytest

from tests.soak.kiosk_week import mash_a_kiosk
from tests.support.family import THROUGH_SETUP, settings_with
from tests.support.lettering import reads
from tests.support.tour import MIDDLE
from wahoo_pi.config.settings import Kiosk, PhoneMode, Web
from wahoo_pi.render.frames import draw
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.screens import Address, Choose, Light, Menu, Question, Winner
from wahoo_pi.ui.signals import NoNetwork, Reach
from wahoo_pi.web.scene import describe

KIOSK = settings_with(kiosk=Kiosk(enabled=True))
SHORT = replace(BOARDS["compact"], marbles=1)
FOR_STAFF = "m314r2413"


def kiosk(language="en", **keys):
    return settings_with(language=language, kiosk=Kiosk(enabled=True, **keys))


def watch(family, seconds):
    """Return the frame of each second."""
    frames = []
    for _ in range(seconds):
        family.rig.wait(1)
        frames.append(family.rig.frame)
        if family.rig.frame.light is not Light.OFF:
            family.look()
    return frames


def in_demo(family):
    return all(family.game.last.bots[seat] for seat in family.game.setup.playing)


def on_the_page(family):
    return describe(family.rig.settings, family.rig.snapshot)["scene"]["notice"]


def lessons_seen(frames):
    return {" ".join(getattr(frame.screen, "lesson", ())) for frame in frames} - {""}


@pytest.mark.slow
@pytest.mark.parametrize(("language", "invitation"), [("en", "to play"), ("pt-BR", "e jogue")])
def test_a_whole_demo_game_invites_on_every_frame_and_keeps_the_name_near(
    sit, language, invitation
):
    family = sit(settings=kiosk(language)._replace(table=KIOSK.table._replace(board=SHORT)))
    frames = [family.rig.frame]
    while not any(isinstance(frame.screen, Winner) for frame in frames[-20:-10]):
        frames += watch(family, 10)
    assert all(frame.light is Light.BRIGHT and reads(frame, invitation) for frame in set(frames))
    named = {frame: reads(frame, "WAHOO") for frame in set(frames)}
    gaps = [len(list(run)) for shown, run in groupby(frames, named.get) if not shown]
    assert 0 < max(gaps) <= 20
    assert len(lessons_seen(frames)) >= 3


@pytest.mark.parametrize("first", "r1234m")
@pytest.mark.parametrize("offered", [(), ("en",)])
def test_any_press_shows_the_goal_and_the_second_is_a_roll(sit, first, offered):
    family = sit(settings=kiosk(languages=offered), faces=[4]).press(first)
    assert "home before the robot" in family.words
    assert family.screen.map.trail
    assert ("Português" in family.words) == (not offered)
    assert family.press("r").words.startswith("You | [4]")


def test_key_1_changes_the_language_only_where_there_is_another(sit):
    family = sit(settings=KIOSK, faces=[4]).press("r1")
    assert family.words.endswith("ROLAR: o dado | 1: English")
    assert family.press("r").words.startswith("Você | [4]")
    family = sit(settings=kiosk(languages=("pt-BR",)), faces=[4])
    assert family.words.endswith("ROLAR: e jogue")
    assert family.press("r1").words.startswith("Você | [4]")


@pytest.mark.slow
def test_each_visitor_is_taught_afresh_and_the_page_speaks_only_of_colors(sit):
    family, rng = sit(settings=KIOSK), random.Random(1)
    taught = family.rig.snapshot.chosen.taught
    for _ in range(2):
        family.press("r").seen.clear()
        assert on_the_page(family)["title"] == "You: RED"
        while not isinstance(family.screen, Winner):
            assert not re.search("solid|hollow", str(on_the_page(family)))
            if family.game.bot_to_play and not family.game.state.over:
                watch(family, 1)
            else:
                family.play_on(rng)
        seen = lessons_seen(family.seen)
        assert {"press the key of your marble", "the robot has the hollow ones"} < seen
        assert not re.search("MENU|RED|GREEN|you move for", str(seen))
        family.rig.wait(46)
    assert family.rig.snapshot.chosen.taught == taught


def test_menu_shows_a_visitor_the_goal_and_then_their_game_again(sit):
    family = sit(settings=KIOSK, faces=[4]).press("rr")
    asked = family.screen
    assert isinstance(asked, Choose)
    assert isinstance(family.press("m").screen, Question)
    assert family.press("r").screen == asked


def test_the_venues_line_is_on_the_title_card_and_the_page_but_not_in_the_familys_demo(sit):
    line = "Hi <b>{name}</b> & co"
    family = sit(settings=kiosk(message=line))
    assert family.words == f"WAHOO | {line} | ROLL: to play"
    assert on_the_page(family)["lines"] == [line]
    at_home = sit(MIDDLE, settings=settings_with(kiosk=Kiosk(message=line))).menu("Demo")
    for frame in watch(at_home, 30):
        assert frame.screen.map
        assert frame.screen.prompt.text == "to stop"


@pytest.mark.slow
def test_after_an_hour_the_panel_mostly_rests_and_a_press_wakes_it(sit):
    family = sit(settings=kiosk(pace=20))
    family.rig.wait(3500)
    assert all(frame.light is Light.BRIGHT for frame in watch(family, 90))
    family.rig.wait(200)
    lit = [frame for frame in watch(family, 300) if frame.light is not Light.OFF]
    assert 10 < len(lit) < 45
    assert all(reads(frame, "WAHOO") and reads(frame, "to play") for frame in set(lit))
    while family.rig.frame.light is not Light.OFF:
        family.rig.wait(1)
    assert isinstance(family.press("3").screen, Question)
    assert all(frame.light is Light.BRIGHT for frame in watch(family, 120))


@pytest.mark.slow
def test_nine_visitors_in_ten_finish_within_four_minutes(sit):
    family, rng = sit(settings=KIOSK).press("r"), random.Random(2)
    seconds = [family.play_as_a_visitor(rng) for _ in range(30)]
    assert sum(each <= 240 for each in seconds) >= 27


@pytest.mark.parametrize("stuck", [False, True])
def test_after_45_idle_seconds_the_demo_is_back_in_its_own_language(sit, stuck):
    family = sit(settings=KIOSK).press("r1")
    (family.rig.hold if stuck else family.rig.tap)("r")
    family.rig.wait(44)
    assert not in_demo(family)
    family.rig.wait(2)
    assert in_demo(family)
    assert family.rig.snapshot.language == "en"


def test_staff_read_how_many_have_rolled_and_power_off(sit):
    family = sit(settings=KIOSK)
    for keys in "rr", "r", "21r":
        family.press(keys).rig.wait(46)
    assert family.press(FOR_STAFF).words == "Visitors: 2 | 1 Go back | 2 Power off"
    assert in_demo(family.press("1"))
    assert family.press("rr" + FOR_STAFF).screen.title == "Visitors: 3"
    assert not family.rig.service.powering_off
    assert family.press("2").screen.title == "Goodbye"
    assert family.rig.service.powering_off


@pytest.mark.parametrize("keys", ["r314r2413", "m314r241r3", "m314r24213"])
def test_nearly_the_staffs_keys_lead_nowhere(sit, keys):
    assert not any(isinstance(f.screen, Menu) for f in sit(settings=KIOSK).press(keys).seen)


@pytest.mark.slow
def test_a_child_does_not_reach_the_page_for_staff():
    assert mash_a_kiosk(3000) == 0


@pytest.mark.slow
def test_mashing_reaches_no_menu_and_leaves_the_state_folder_as_it_was(sit, tmp_path):
    def contents():
        files = (path for path in tmp_path.rglob("*") if path.is_file())
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in files}

    sit(state_dir=tmp_path).press(THROUGH_SETUP + "rrrrrr").rig.close()
    before, rng = contents(), random.Random(3)
    family = sit(settings=KIOSK, state_dir=tmp_path)
    for _ in range(1000):
        family.rig.tap(rng.choice("r1234m"))
        family.rig.wait(rng.choice([0, 1, 1, 1, 1, 1, 1, 3, 3, 50]))
        assert not isinstance(family.screen, Menu)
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


def test_a_visitor_has_no_wood_so_keeps_the_map_in_the_large_style(sit):
    frame = sit(settings=KIOSK, faces=[4]).press("rr").rig.frame
    assert draw(frame._replace(large=True)) == draw(frame)


def test_staff_can_put_a_television_on_the_kiosks_own_wifi(sit):
    settings = KIOSK._replace(web=Web(phones=PhoneMode.OWN))
    family = sit(settings=settings).press(FOR_STAFF).pick("Page's address")
    assert family.pick("Brazil").press("r").words.endswith("password: notarealwifi")
    assert family.press("r").screen == Address("Watch", "http://10.77.0.1:8080")
    assert in_demo(family.press("r"))
    family.press(FOR_STAFF).pick("Page's address").rig.wait(46)
    assert in_demo(family), "the password does not stay up for passers-by"


def test_staff_are_told_of_a_network_fault_however_long_it_takes_to_find(sit):
    family, waiting = sit(settings=KIOSK._replace(web=Web(phones=PhoneMode.HOME))), []
    family.rig.network.reach = lambda _, then: waiting.append(then)
    family.press(FOR_STAFF).pick("Page's address").rig.wait(90)
    waiting[0](Reach(trouble=NoNetwork.WRONG_PASSWORD))
    family.rig.wait(1)
    assert family.look().title == "Wrong password"
    family.rig.wait(45)
    assert in_demo(family)
