"""The table overrules the referee."""

import random
from dataclasses import replace

import pytest

from tests.support.tour import HELPING, MIDDLE, TEAMS, TWO
from wahoo_pi.records.export import write_record
from wahoo_pi.records.replay import Replay
from wahoo_pi.rules.events import Fixed
from wahoo_pi.rules.house_rules import CLASSIC
from wahoo_pi.screens import Trail

NO_JUMPS = replace(CLASSIC, pass_own="never")

CALLS = {
    "out without a six": (
        TWO,
        CLASSIC,
        3,
        ["Move anyway...", "RED start"],
        "12,0,b,b/-/b,b,b,b/- 3",
    ),
    "over an own marble, at a choice": (
        "20,12,11,b/-/b,b,b,b/- 1",
        NO_JUMPS,
        3,
        ["Move anyway...", "BLUE start"],
        "20,14,12,b/-/b,b,b,b/- 3",
    ),
    "into a center that a house rule closed": (
        "3,b,b,b/-/b,b,b,b/- 1",
        replace(CLASSIC, shortcut=True, center_from="start_or_corner"),
        3,
        ["Move anyway...", "center"],
        "c,b,b,b/-/b,b,b,b/- 3",
    ),
    "not the forced move": (TWO, CLASSIC, 3, ["Do not move"], "12,b,b,b/-/b,b,b,b/- 3"),
    "none of the choices": (MIDDLE, CLASSIC, 3, ["Do not move"], MIDDLE[:-1] + "2"),
    "again after a move": (TWO, CLASSIC, 3, ["RED rolls again"], "15,b,b,b/-/b,b,b,b/- 1"),
    "again, beside a pass": (HELPING, TEAMS, 3, ["RED rolls again"], HELPING),
    "out, beside a pass": (HELPING, TEAMS, 3, ["RED start"], "0,b,b,b/b,b,b,b/40,17,b,b/b,b,b,b 2"),
    "the last of four, one of them impossible, beside a pass": (
        "h4,54,b,b/h3,0,b,b/h4,h3,47,13/h4,32,19,b 2",
        TEAMS,
        4,
        ["YELLOW start"],
        "h4,54,b,b/h3,0,b,b/h4,h3,47,13/h4,32,19,0 3",
    ),
    "again, not choosing": (MIDDLE, CLASSIC, 3, ["RED rolls again"], MIDDLE),
}


@pytest.mark.parametrize(("start", "rules", "face", "lines", "end"), CALLS.values(), ids=CALLS)
def test_a_call_takes_five_presses_and_is_undone_and_replayed(sit, start, rules, face, lines, end):
    family = sit(start, [face], rules).press("r")
    before, presses = family.game.state, family.presses
    family.menu("House call", *lines)
    assert family.presses - presses <= 5
    assert (family.position, family.game.state.roll) == (end, None)
    assert isinstance(family.game.last.event, Fixed)
    assert family.press("m1").game.state == before
    assert family.press("4").position == end
    rng = random.Random(1)
    for _ in range(12):
        family.play_on(rng)
    assert Replay(write_record(family.game)).play().state == family.game.state


def test_a_move_made_anyway_is_shown_as_a_path(sit):
    family = sit("20,12,11,b/-/b,b,b,b/- 1", [3], NO_JUMPS).press("r")
    family.menu("House call", "Move anyway...", "BLUE start")
    assert family.screen.map.trail == Trail(0, (11, 12, 13, 14))


def test_an_impossible_call_is_refused_with_the_reason(sit):
    family = sit("12,9,b,b/-/b,b,b,b/- 1", [3]).press("r")
    before = family.game
    family.menu("House call", "Move anyway...", "2 before BLUE start")
    assert "Two marbles cannot share a hole." in family.words
    assert family.game == before


def test_a_call_needs_a_roll(sit):
    assert "no roll to overrule" in sit(TWO).menu("House call").words
