"""Every kind of game goes on from a backup on another box."""

import pytest

from tests.support.folders import command, games_in, keep, told
from tests.support.games import new_setup, random_game
from tests.support.tour import MIDDLE
from wahoo_pi.rules.dice import DOUBLES, Dice
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import Rules

NAMES = ("Ana", "Ben", "Vovó", "Cy")


def moved(old, new):
    """Carry a backup to an empty folder, and check that it then says all the same."""
    assert command(old, "backup", file := new.with_suffix(".zip")).exit_code == 0
    assert command(new, "restore", file).exit_code == 0
    assert [game.log for game in games_in(new)] == [game.log for game in games_in(old)]
    for name in ("games", "stats", "status"):
        assert told(new, name) == told(old, name)
    return new


def test_house_rules_come_back(tmp_path):
    rules = Rules(
        start_out=True,
        three_tries=True,
        exact_home=False,
        roll_again_on_bump=True,
        shortcut=True,
        center_from="corner",
    )
    game = random_game(new_setup(rules=rules, playing=(0, 2), names=NAMES))
    (restored,) = games_in(moved(keep(tmp_path / "old", game), tmp_path / "new"))
    assert (restored.setup.rules, bool(restored.state.winners)) == (rules, True)


@pytest.mark.parametrize("dice", [Dice(1, ()), Dice(2, (1, 6)), Dice(2, DOUBLES)])
def test_dice_and_turns_come_back(dice, tmp_path):
    faces = (6, 6)[: dice.number]
    game = Game.start(new_setup(names=NAMES, dice=dice)).throw(faces).skip().leave(3)
    game = game.throw(faces).take_seat(3).throw(faces).undo()
    old = keep(tmp_path / "old", game.name_winner(1), game)
    assert [game.setup.dice for game in games_in(moved(old, tmp_path / "new"))] == [dice, dice]


def test_somebody_who_sat_out_returns_to_their_marbles_on_the_new_box(sit, tmp_path):
    old = tmp_path / "old"
    family = sit(MIDDLE, [5], setup={"names": NAMES}, state_dir=old)
    family.menu("Players", "BLUE", "Sits out", "Yes, for now").press("rr3")
    family = sit(state_dir=moved(old, tmp_path / "new"))
    family.menu("Players", "BLUE", "Comes back").press("rr")
    assert family.position == "h4,45,22,b/6,1,b,b/b,b,b,b/50,22,b,b 3"
    assert family.game.names == NAMES
