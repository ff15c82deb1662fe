"""The menu in play."""

import pytest

from tests.support.tour import HELPING, MIDDLE, TEAMS


@pytest.mark.parametrize(("keys", "third"), [("m", "Why?"), ("rm", "Hint")])
def test_it_is_one_page(sit, keys, third):
    screen = sit(MIDDLE, [3]).press(keys).screen
    assert [line.label for line in screen.lines] == ["Undo", "Board", third, "More..."]
    assert (screen.roll.button, screen.roll.text) == ("MENU", "back")


def test_a_pass_keeps_key_4_and_roll_then_leads_to_the_rest(sit):
    family = sit(HELPING, [3], rules=TEAMS).press("rm")
    assert family.words.endswith("4 Pass | ROLL: More...")
    assert family.press("r").screen.title == "More"
    assert family.press("m4").game.position.turn == 1


def test_power_off_takes_four_presses_from_any_turn(sit):
    assert sit(MIDDLE).press("m442").rig.service.powering_off
    assert sit(HELPING, [3], rules=TEAMS).press("r" + "mr42").rig.service.powering_off
