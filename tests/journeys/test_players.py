"""People come and go during a game."""

from dataclasses import replace
from itertools import product

import pytest

from tests.support.mending import mend
from tests.support.tour import HELPING, MIDDLE, TEAMS, TWO
from wahoo_pi.records.export import write_record
from wahoo_pi.records.replay import Replay

PEOPLE = {"names": ("Ana", "Ben", "Vovó", "Cy")}


def sit_out(family, color):
    return family.menu("Players", color, "Sits out", "Yes, for now").press("r")


def test_somebody_sits_out_for_a_week_and_returns_to_their_marbles(sit, tmp_path):
    family = sit_out(sit(MIDDLE, [5, 2], setup=PEOPLE, state_dir=tmp_path), "BLUE")
    assert family.press("r3").game.position.turn == 2
    lines = family.pull_the_plug().menu("Players").screen.lines
    assert [line.text for line in lines] == [
        "RED: Ana",
        "BLUE: sits out",
        "GREEN: Vovó",
        "YELLOW: Cy",
    ]
    assert family.pick("BLUE", "Comes back").words.startswith(
        "BLUE | Ben | Put these marbles in base."
    )
    assert family.press("r").words.startswith("BLUE | from base | goes to BLUE start +6 | 1/2")
    assert family.press("r").words.startswith("BLUE | from base | goes to BLUE start +1 | 2/2")
    assert family.position == "h4,45,22,b/6,1,b,b/b,b,b,b/50,22,b,b 3"
    assert Replay(write_record(family.game)).play().state == family.game.state


def test_a_repeated_key_makes_nobody_sit_out(sit):
    assert sit(MIDDLE).menu("Players").press("1111").position == MIDDLE


def test_a_marble_whose_hole_was_taken_comes_back_to_base(sit):
    family = sit_out(sit(MIDDLE, [3]), "BLUE").press("r3").menu("Players", "BLUE", "Comes back")
    assert family.position.startswith("h4,45,20,b/1,b,b,b/")


def test_a_robot_that_stands_in_takes_the_marbles_and_hands_them_back(sit):
    family = sit_out(sit(MIDDLE, setup=PEOPLE), "BLUE")
    family.menu("Players", "BLUE", "Robot...", "easy robot", "Yes, a robot plays")
    family.menu("Players", "BLUE", "Ben")
    assert (family.position, family.game.names[1], family.game.last.bots[1]) == (
        MIDDLE,
        "Ben",
        None,
    )


def test_one_undo_takes_back_a_return_and_another_the_sitting_out(sit):
    family = sit_out(sit(MIDDLE, [3]).press("r"), "RED")
    out = family.position
    assert out == "-/6,1,b,b/b,b,b,b/50,22,b,b 2"
    assert family.menu("Players", "RED", "Comes back").menu("Undo").position == out
    assert family.press("m1").words.startswith("Undone | RED is back in the game.")
    assert family.press("r").words.startswith("RED | from base | back to home 4 | 2/4")
    assert (family.position, family.game.state.roll) == (MIDDLE, 3)


def test_a_fix_of_another_color_after_a_late_arrival_is_undone_by_itself(sit):
    family = sit(TWO).menu("Players", "BLUE", "Person, no name").press("r")
    joined = family.position
    assert mend(family, 0, 12, 13).press("m1").position == joined


@pytest.mark.slow
def test_no_three_keys_on_the_list_of_players_turn_a_person_into_a_robot(sit):
    for keys in product("123", "1234", "1234"):
        family = sit_out(sit(MIDDLE), "GREEN").menu("Players").press(keys)
        assert not any(family.game.last.bots), keys
        family.rig.close()


@pytest.mark.parametrize(
    ("position", "partners", "reason"),
    [(TWO, False, "needs two colors"), (HELPING, True, "Teams need everyone")],
)
def test_who_may_not_sit_out(sit, position, partners, reason):
    family = sit(position, rules=replace(TEAMS, partners=partners))
    assert reason in family.menu("Players", "RED", "Sits out").words
    assert family.position == position


def test_a_robot_takes_over_a_waiting_roll_once_the_table_agrees(sit):
    family = sit(MIDDLE, [3]).press("r").menu("Players", "RED", "Robot...", "fair robot")
    assert (family.screen.title, family.game.last.bots[0]) == ("A robot for RED?", None)
    assert "BLUE back to base" in family.pick("Yes, a robot plays").press("rr").words
