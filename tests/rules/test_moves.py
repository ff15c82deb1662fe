"""Every rule of movement, as a table: position, roll, legal moves.

A move is "from>to". "x2" bumps seat 2, "3:" is a marble of seat 3, and "pass" may be chosen.
"""

from dataclasses import replace

import pytest

from tests.support.positions import full
from wahoo_pi.rules.board import BOARDS, STANDARD, Board
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS, Rules
from wahoo_pi.rules.moves import Refusal, referee_for
from wahoo_pi.rules.notation import read_place, read_position, write_place

SHORTCUT, PARTNERS = PRESETS["shortcut"], PRESETS["partners"]
BOTH = Rules(shortcut=True, partners=True)
HOPPING = Rules(corner_hopping=True)
NO_JUMPS, NO_JUMPS_AT_HOME = Rules(pass_own="never"), Rules(pass_own="track")
FIRST_CORNER = replace(SHORTCUT, center_entry="first")
LATE_HELP = replace(PARTNERS, help_partner="when_finished")
HOME = "h1,h2,h3,h4"

CASES = {
    CLASSIC: [
        ("a 1 brings one out", "b/b", 1, "b>0"),
        ("a 6 brings one out and goes no further", "b/b", 6, "b>0"),
        ("no other face does", "b/b", 4, ""),
        ("coming out is a choice", "20/b", 6, "20>26 b>0"),
        ("own marble holds the start", "0/b", 1, "0>1"),
        ("coming out bumps", "b/-/28", 1, "b>0x3"),
        ("jumps own and others", "7,9/-/-/24", 5, "7>12 9>14"),
        ("bumps on landing", "21/9", 2, "21>23x2"),
        ("a start is not safe", "11/0", 3, "11>14x2"),
        ("a turn-off is not safe", "10/54", 2, "10>12x2"),
        ("bumps across the first start", "1/41 2", 2, "2:41>43x1"),
        ("never lands on its own", "30,33/b", 3, "33>36"),
        ("stops on the turn-off", "52/b", 2, "52>54"),
        ("turns into home", "52/b", 3, "52>h1"),
        ("reaches the deepest hole", "53/b", 5, "53>h4"),
        ("takes no second lap", "54/b", 5, ""),
        ("moves inside home", "h1/b", 2, "h1>h3"),
        ("jumps inside home", "h1,h2/b", 2, "h1>h3 h2>h4"),
        ("each home is private", "54/h2", 2, "54>h2"),
        ("the hole after the turn-off is not home", "54/41", 1, "54>h1 b>0"),
        ("has no center", "3/b", 3, "3>6"),
        ("has no partners", "25/b/0/b", 3, "25>28x3"),
    ],
    SHORTCUT: [
        ("one step past a corner", "5/b", 1, "5>6 5>c b>0"),
        ("without stopping on it", "0/b", 6, "0>6 0>c"),
        ("past any corner", "45/b", 3, "45>48 45>c"),
        ("by exact count", "4/b", 3, "4>7"),
        ("no pass while the track is open", "h4,h3,6,3/b", 3, "3>c 6>9"),
        ("may pass when it is the only move", "h4,54,48,42/b", 6, "42>c pass"),
        ("bumps in the center", "4/c", 2, "4>6 4>cx2"),
        ("own marble holds the center", "c,4/b", 2, "4>6"),
        ("leaves by the diagonal on a 1", "c/b", 1, "c>33 b>0"),
        ("and on a 6, going no further", "c/b", 6, "c>33 b>0"),
        ("stays on any other face", "c/b", 3, ""),
        ("bumps on the way out", "c/19", 1, "c>33x2 b>0"),
        ("own marble holds the way out", "c,33/b", 6, "33>39 b>0"),
    ],
    PARTNERS: [
        ("never lands on the partner", "25,40/b/0/b", 3, "40>43"),
        ("jumps the partner", "25/b/0/b", 4, "25>29"),
        ("own move comes first", "10/b/20/b", 2, "10>12"),
        ("may help when stuck, or pass", "b/b/20/b", 2, "3:20>22 pass"),
        ("helps as the partner would", "b/b/53/b", 4, "3:53>h3 pass"),
        ("a helped marble bumps", "b/b/12/0", 2, "3:12>14x4 pass"),
        ("a helped marble spares the helper", "h4,h3,h2,54/b/24/b", 2, ""),
        ("must help once home", f"{HOME}/b/20/b", 2, "3:20>22"),
        ("brings the partner out", f"{HOME}/b/b/b", 6, "3:b>0"),
    ],
    BOTH: [
        ("the partner holds the center", "4/b/c/b", 2, "4>6"),
        ("the partner holds the way out", "c/b/5/b", 1, "b>0"),
        ("may pass when only the center is legal", "3/b/34/b", 3, "3>c pass"),
        ("even a finished helper may refuse it", f"{HOME}/b/h4,54,48,42/b", 6, "3:42>c pass"),
        ("a helper may take the center", "b/b/3/b", 3, "3:3>6 3:3>c pass"),
    ],
    Rules(enter_on=(2, 5)): [("a chosen face", "b/b", 5, "b>0"), ("and no other", "b/b", 6, "")],
    NO_JUMPS: [
        ("not on the track", "7,9/b", 5, "9>14"),
        ("not inside home", "h1,53/b", 3, "h1>h4"),
        ("others are jumped", "13/0", 2, "13>15"),
    ],
    NO_JUMPS_AT_HOME: [
        ("on the track", "7,9/b", 5, "7>12 9>14"),
        ("not inside home", "h2,53/b", 4, ""),
        ("over the turn-off", "54,53/b", 2, "53>h1 54>h2"),
    ],
    replace(NO_JUMPS, partners=True): [("the partner is jumped", "25/b/0/b", 4, "25>29")],
    replace(NO_JUMPS, shortcut=True): [("own marble on the corner", "3,5/b", 3, "5>8")],
    FIRST_CORNER: [("the first", "4/b", 2, "4>6 4>c"), ("no other", "18/b", 2, "18>20")],
    replace(SHORTCUT, center_exit_on=(1,)): [
        ("a 1 leaves", "c/b", 1, "c>33 b>0"),
        ("a 6 does not", "c/b", 6, "b>0"),
    ],
    replace(SHORTCUT, center_exit="nearest_home"): [("last corner", "c/b", 1, "c>47 b>0")],
    replace(SHORTCUT, center_exit="any"): [
        ("any corner", "c/b", 1, "c>5 c>19 c>33 c>47 b>0"),
        ("that is not its own", "c,19/19", 6, "c>5 c>33x2 c>47 19>25 b>0"),
    ],
    replace(PARTNERS, land_on_partner="bump"): [("bumps", "25/b/0/b", 3, "25>28x3")],
    LATE_HELP: [
        ("not when merely stuck", "b/b/20/b", 2, ""),
        ("once home", f"{HOME}/b/20/b", 2, "3:20>22"),
    ],
    HOPPING: [
        ("hops, then walks", "5/b", 3, "5>8 5>21 5>34 5>47"),
        ("no further than the last corner", "33/b", 4, "33>37 33>50"),
        ("not from the last corner", "47/b", 2, "47>49"),
        ("only from a corner", "4/b", 2, "4>6"),
        ("bumps where it lands", "19/34", 3, "19>22 19>35 19>48x2"),
    ],
    replace(HOPPING, shortcut=True): [("not into the center", "5/b", 2, "5>7 5>20 5>33")],
    replace(SHORTCUT, center_from="corner"): [
        ("a 1 from a corner", "19/b", 1, "19>20 19>c b>0"),
        ("not from the start", "0/b", 6, "0>6"),
        ("not from before a corner", "4/b", 2, "4>6"),
    ],
    Rules(exact_home=False): [
        ("too far goes to the deepest hole", "54/b", 5, "54>h4"),
        ("or the deepest free one", "h4,h2,54/b", 5, "h2>h3 54>h3"),
        ("an exact count is kept", "54/b", 2, "54>h2"),
        ("a taken hole stops it short", "h4,h3,54/b", 3, "54>h2"),
        ("but never on the track", "h1,53/b", 2, "h1>h3"),
    ],
    Rules(exact_home=False, pass_own="track"): [
        ("it stops behind its own", "h2,54/b", 5, "h2>h4 54>h1"),
    ],
    PRESETS["aggravation"]: [("not over its own", "5,19/b", 2, "5>7 19>21 19>34 19>47")],
}

OTHER_BOARDS = [
    (BOARDS["compact"], CLASSIC, "45/b", 2, "45>h1"),
    (BOARDS["compact"], SHORTCUT, "c,3/4", 1, "c>28 3>4 b>0"),
    (BOARDS["narrow"], CLASSIC, "45/35", 2, "45>47x2"),
    (BOARDS["narrow"], SHORTCUT, "c/b", 6, "c>29 b>0"),
    (BOARDS["six"], SHORTCUT, "c/-/-/-/-/b", 6, "c>47 b>0"),
    (BOARDS["six"], PARTNERS, "b/b/-/80/b/-", 3, "4:80>h1 pass"),
    (Board("custom", 5, 10, 3, 48), SHORTCUT, "c/b/-/-/-", 6, "c>43 b>0"),
]

REFUSALS = [
    (CLASSIC, "b/b", 3, "b", Refusal.NEEDS_ENTRY_FACE),
    (CLASSIC, "0/b", 6, "b", Refusal.OWN_MARBLE_THERE),
    (CLASSIC, "30,33/b", 3, "30", Refusal.OWN_MARBLE_THERE),
    (CLASSIC, "54/b", 5, "54", Refusal.TOO_FAR),
    (CLASSIC, "h3/b", 2, "h3", Refusal.TOO_FAR),
    (CLASSIC, "h4,h3/b", 1, "h3", Refusal.ALREADY_HOME),
    (CLASSIC, "30/b", 3, "30", None),
    (SHORTCUT, "c/b", 3, "c", Refusal.NEEDS_EXIT_FACE),
    (SHORTCUT, "c,33/b", 1, "c", Refusal.OWN_MARBLE_THERE),
    (SHORTCUT, "3,6/b", 3, "3", None),
    (PARTNERS, "25/b/0/b", 3, "25", Refusal.PARTNER_THERE),
    (PARTNERS, "b/b/28/b", 1, "b", Refusal.PARTNER_THERE),
    (NO_JUMPS, "7,9/b", 5, "7", Refusal.CANNOT_JUMP_OWN),
    (Rules(safe_start=True), "12/0", 2, "12", Refusal.SAFE_ON_START),
    (Rules(must_enter=True), "12,0/b", 2, "12", Refusal.MUST_CLEAR_START),
    (Rules(must_enter=True), "12/b", 6, "12", Refusal.MUST_COME_OUT),
    (Rules(must_enter=True), "12,0/b", 6, "b", Refusal.OWN_MARBLE_THERE),
    (Rules(exact_home=False, pass_own="track"), "h1,54/b", 5, "54", Refusal.CANNOT_JUMP_OWN),
    (NO_JUMPS_AT_HOME, "h2,53/b", 4, "53", Refusal.CANNOT_JUMP_OWN),
]


def options(board, rules, short, face):
    board, position = read_position(board, rules, full(short))
    referee = referee_for(board, rules)
    moves = referee.moves(position, face)
    return sorted(
        [written(board, move) for move in moves] + ["pass"] * referee.may_pass(position, moves)
    )


def written(board, move):
    owner = f"{move.seat + 1}:" if move.seat else ""
    bump = "" if move.bumps is None else f"x{move.bumps + 1}"
    return f"{owner}{write_place(board, move.origin)}>{write_place(board, move.to)}{bump}"


@pytest.mark.parametrize(
    ("rules", "position", "face", "expected"),
    [pytest.param(rules, *case, id=name) for rules in CASES for name, *case in CASES[rules]],
)
def test_legal_moves(rules, position, face, expected):
    assert options(STANDARD, rules, position, face) == sorted(expected.split())


@pytest.mark.parametrize(("board", "rules", "position", "face", "expected"), OTHER_BOARDS)
def test_other_boards(board, rules, position, face, expected):
    assert options(board, rules, position, face) == sorted(expected.split())


@pytest.mark.parametrize(("rules", "short", "face", "place", "expected"), REFUSALS)
def test_a_refusal_names_the_rule(rules, short, face, place, expected):
    board, (marbles, seat) = read_position(STANDARD, rules, full(short))
    refusal = referee_for(board, rules).refusal(marbles, seat, read_place(board, place), face)
    assert refusal is expected


@pytest.mark.parametrize(
    ("center_exit", "expected"),
    [("diagonal", "h1 40 33 c"), ("any", "h1 40 33 c"), ("nearest_home", "h1 c 40 33")],
)
def test_the_center_ranks_just_behind_its_exit(center_exit, expected):
    rules = replace(SHORTCUT, center_exit=center_exit)
    board, position = read_position(STANDARD, rules, full("33,c,h1,40/b"))
    ranked = referee_for(board, rules).ranked(position.marbles, 0)
    assert [write_place(board, place) for place in ranked] == expected.split()
