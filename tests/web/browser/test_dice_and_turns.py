"""Dice and turns in Chromium, from a paired phone's form to the list of saved games."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import expect_accessible, expect_in_sight
from wahoo_pi.rules.dice import DOUBLES, Dice
from wahoo_pi.rules.house_rules import PRESETS

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_rate_limit")]


def test_a_game_is_set_up_played_and_won_with_no_board_in_sight(page, box):
    def tap(name):
        page.get_by_role("button", name=name, exact=True).tap()

    rig = box()
    page.goto(rig.service.paired_link())
    page.locator("#pad .main").tap()
    tap("Aggravation")
    page.get_by_label("Seat 4: Player").select_option("expert robot")
    page.get_by_role("combobox", name="Play", exact=True).select_option("dice and turns")
    page.get_by_role("combobox", name="Extra roll").select_option("on doubles")
    expect(page.get_by_role("combobox", name="Dice", exact=True)).to_have_value("2")
    expect(page.get_by_text("Marbles each")).to_be_hidden()
    for seat, name in enumerate(("Ana", "Ben", "Vovó"), 1):
        page.get_by_label(f"Seat {seat}: Name").fill(name)
    expect_accessible(page)
    tap("Start the game")
    expect(page.locator("#title")).to_have_text("Who starts?")
    setup = rig.snapshot.game.setup
    assert (setup.dice, setup.playing) == (Dice(2, DOUBLES), (0, 1, 2))
    assert rig.snapshot.chosen.rules == PRESETS["aggravation"]

    page.locator("#roll").tap()
    expect(page.locator("#title")).to_have_text("Ana rolled 2 and 5")
    expect(page.locator("#die circle")).to_have_count(7)
    one, other = (die.bounding_box() for die in page.locator("#die svg").all())
    assert one["y"] == other["y"]
    expect(page.locator("#prompts")).to_have_text("Ben next")
    expect_in_sight(page, "#die svg, #pad button")
    for part in "#board", "#fix", "#look-back":
        expect(page.locator(part)).to_be_hidden()
    expect_accessible(page)
    tap("Another roll")
    expect(page.locator("#prompts")).to_have_text("Ana again")
    tap("Who won?")
    tap("Vovó")
    expect(page.locator("#title")).to_have_text("Vovó wins!")
    expect(page.locator("#review")).to_be_hidden()
    tap("Standings and games")
    expect(page.locator("#saved li")).to_contain_text("Won by Vovó")
    expect(page.locator("#saved button")).to_have_count(
        1
    )  # It can be downloaded, but has no chart.
