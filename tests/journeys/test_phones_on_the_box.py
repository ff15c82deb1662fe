"""Switching phones on and off with the buttons alone."""

from contextlib import closing

import pytest

from tests.support import phones
from tests.support.family import Family, settings_with
from tests.support.watching import Viewer, ask, connect
from wahoo_pi.config.settings import PhoneMode, Web, Wifi
from wahoo_pi.screens import Address, WifiCode
from wahoo_pi.sim.rig import LiveRig
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.ui.signals import NoNetwork, Reach

QUICK = {"roll_guard": 0, "tumble": 0}


@pytest.fixture
def family():
    family = Family()
    with family.rig:
        yield family


def chosen(family):
    lines = family.menu("Phones").look().lines
    return [line.label for line in lines if line.value]


def test_phones_start_off_and_a_choice_leads_to_pairing_and_outlasts_the_plug(family):
    assert chosen(family) == ["No phones"]
    code = family.pick("Home Wi-Fi").look()
    assert isinstance(code, Address) and code.link == f"http://192.0.2.20:8080/#pair={code.code}"
    family.rig.restart()
    assert chosen(family) == ["Home Wi-Fi"]
    assert family.pick("Only watch").look() == Address("Watch", "http://192.0.2.20:8080")
    assert family.press("r").look().url == "http://wahoo.local:8080"


def test_own_wifi_asks_the_country_once_and_shows_its_two_codes(family):
    assert family.menu("Phones", "Box's own Wi-Fi").look().title == "Which country?"
    joining = family.pick("Another...", "N...", "NZ").press("r").look()
    assert joining.link == f"WIFI:T:WPA;S:{joining.name};P:{joining.password};;"
    assert f"password: {joining.password}" in family.words
    assert family.press("r").look().link.startswith("http://10.77.0.1:8080/#pair=")
    assert family.screen.title == "Scan to play"
    assert isinstance(family.menu("Phones", "Box's own Wi-Fi").look(), WifiCode)


@pytest.mark.parametrize("key", "1234")
def test_a_key_pressed_twice_never_settles_the_country(family, key):
    family.menu("Phones", "Box's own Wi-Fi").press(key)
    assert family.words.endswith("? | Is the box in this country? | 1: no | ROLL: yes")
    assert family.press(key).menu("Phones", "Box's own Wi-Fi").look().title == "Which country?"


def test_a_trouble_is_told_in_words_and_leads_back_to_the_choice(family):
    family.rig.network.trouble = NoNetwork.WRONG_PASSWORD
    assert "Wrong password" in one_line(family.menu("Phones", "Home Wi-Fi").look())
    assert family.press("r").look().title == "Phones"


def test_a_late_answer_neither_interrupts_play_nor_answers_a_later_choice(family):
    waiting = []
    family.rig.network.reach = lambda _, then: waiting.append(then)
    assert family.menu("Phones", "Home Wi-Fi").press("r1").look().title == "Connecting..."
    family.press("m").pick("Box's own Wi-Fi")
    waiting[0](Reach("192.0.2.20"))
    family.rig.wait(1)
    assert family.look().title == "Connecting..."
    playing = family.press("mmm").look()
    waiting[1](Reach(trouble=NoNetwork.FAILED))
    family.rig.wait(1)
    assert family.look() == playing


def test_a_config_that_forbids_control_lets_phones_only_watch():
    family = Family(settings_with(web=Web(control=False)))
    with family.rig:
        assert family.menu("Phones", "Home Wi-Fi").look().code == ""


def test_the_config_can_choose_for_the_box():
    family = Family(settings_with(web=Web(phones=PhoneMode.OWN)))
    with family.rig:
        assert chosen(family) == ["Box's own Wi-Fi"]


@pytest.mark.slow
def test_the_page_follows_the_choice_and_never_gets_the_password(tmp_path):
    settings = settings_with(QUICK, wifi=Wifi(country="BR"))
    with closing(LiveRig(settings, tmp_path)) as rig:
        assert rig.service.paired_link() is None
        phones.menu(rig, "Phones", "Box's own Wi-Fi")
        joining, url = rig.snapshot.screen, rig.service.paired_link().partition("/#")[0]
        with Viewer(url) as viewer:
            scene = str(viewer.scene())
        assert joining.name in scene and joining.password not in scene
        phones.press(rig, "r")
        assert (
            phones.Phone(url=rig.snapshot.screen.url).pair(rig.snapshot.screen.code).status == 200
        )
        assert ask(url, "/").status == 200
        phones.menu(rig, "Phones", "No phones")
        with pytest.raises(ConnectionRefusedError):
            connect(url)
