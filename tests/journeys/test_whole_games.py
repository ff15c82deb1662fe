"""From an empty state folder to a winner, on pins and pixels."""

import random
from dataclasses import replace

import pytest

from tests.support.family import THROUGH_SETUP, settings_with
from tests.support.player import asks_for_a_move
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.events import Played
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.screens import Winner


@pytest.mark.slow
@pytest.mark.parametrize("variations", [(), ("Shortcut",), ("Teams",), ("Shortcut", "Teams")])
def test_a_whole_game(sit, variations):
    family = sit().press("rrr").pick(*variations).press("r")
    rules = family.game.setup.rules
    assert (rules.shortcut, rules.partners) == ("Shortcut" in variations, "Teams" in variations)

    family.play_to_the_win(random.Random(1))

    winners = family.game.state.winners
    assert len(winners) == 1 + rules.partners
    assert all(family.position.split()[0].split("/")[seat] == "h4,h3,h2,h1" for seat in winners)
    assert family.screen.who == tuple(family.game.setup.colors[s].upper() for s in winners)


def test_roll_alone_seats_a_person_everywhere_on_the_configs_board_and_rules(sit):
    family = sit(board=BOARDS["six"], rules=PRESETS["common"]).press(THROUGH_SETUP + "r")
    setup = family.game.setup
    assert (setup.board, setup.rules) == (BOARDS["six"], PRESETS["common"])
    assert (setup.playing, setup.bots) == ((0, 1, 2, 3, 4, 5), (None,) * 6)


def test_three_teams_play_a_short_game_on_six_seats(sit):
    family = sit().press("r").pick("Board", "Shape").press("111rr")
    family.pick(*["Marbles each"] * 3)
    family.press("rrr").pick("Teams").press("r")
    assert "Home ends at hole 1" in family.words
    family.play_to_the_win(random.Random(2))
    assert family.game.setup.board == replace(BOARDS["six"], marbles=1)
    assert len(family.screen.who) == 2


def test_a_mixed_table_plays_to_a_win(sit):
    family = sit().press("r").pick("Marbles each", "Marbles each").press("r")
    for color, robot in ("BLUE", "expert"), ("GREEN", "fair"), ("YELLOW", "easy"):
        family.pick(color, "Robot...", f"{robot} robot")
    family.press("rrr")
    assert family.game.setup.bots == (None, "expert", "greedy", "random")
    family.play_to_the_win(random.Random(3))
    asked = {frame.screen.who for frame in family.seen if asks_for_a_move(frame.screen)}
    assert asked == {"RED"}


@pytest.mark.slow
def test_a_plain_game_takes_at_most_1_7_presses_a_roll(sit):
    presses = rolls = 0
    for seed in range(3):
        family = sit(seed=seed, settings=settings_with({"tumble": 0})).press(THROUGH_SETUP)
        family.play_to_the_win(random.Random(seed))
        presses += family.presses
        rolls += sum(isinstance(entry.event, Played) for entry in family.game.log)
    assert presses / rolls <= 1.7


def test_the_winning_move_stays_and_a_rematch_takes_two_presses(sit):
    family = sit("h4,h3,h2,52/-/9,b,b,b/- 1", [3], setup={"bots": (None, None, "greedy", None)})
    family.press("r").rig.wait(100)
    assert (
        family.words == "RED | [3] | go home | from 4 before RED start to home 1 | ROLL: Game won!"
    )
    assert isinstance(family.press("r").screen, Winner)
    assert family.press("r").position == "b,b,b,b/-/b,b,b,b/- 1"
    assert "all marbles in base" in family.words
    assert family.game.last.bots == (None, None, "greedy", None)


def test_the_highest_starts_and_those_tied_roll_again(sit):
    family = sit(faces=[5, 2, 5, 1, 3, 4]).press(THROUGH_SETUP + "rrrr")
    assert family.words == "YELLOW | [1] | a tie: roll again | ROLL: RED next"
    assert family.press("r").words.endswith("ROLL: GREEN next")
    assert family.press("r").words == "GREEN | [4] | GREEN starts! | ROLL: GREEN next"


def test_abandoning_asks_first(sit):
    family = sit("12,b,b,b/-/b,b,b,b/- 1")
    assert family.menu("End this game", "No, go back").position == "12,b,b,b/-/b,b,b,b/- 1"
    family.menu("End this game", "Yes, end it")
    assert family.pull_the_plug().game is None


@pytest.mark.parametrize("line", ["End this game", "Power off"])
def test_a_double_tap_never_confirms(sit, line):
    family = sit("12,b,b,b/-/b,b,b,b/- 1").menu(line)
    family.press(family.pressed[-1:])
    assert family.game and not family.rig.service.powering_off


def test_power_off_says_when_to_unplug(sit):
    family = sit().menu("Power off", "Yes, power off")
    assert family.rig.service.powering_off
    assert "Unplug in 20 seconds" in family.words
