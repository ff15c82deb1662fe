"""One roll at a time: what the screen says, and what each key does."""

from dataclasses import replace

import pytest
from PIL import ImageChops

from tests.support.family import menu, settings_with
from tests.support.menus import MOST_PAGES
from tests.support.tour import HELPING, MIDDLE, TEAMS, TWO, play, visit
from wahoo_pi.config.settings import PanelStyle
from wahoo_pi.render.frames import draw, flaws
from wahoo_pi.rules.board import BASE, BOARDS, CENTER
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS
from wahoo_pi.screens import Light, Tumble
from wahoo_pi.words.language import languages

SHORTCUT = PRESETS["shortcut"]


def test_a_forced_move_is_made_at_once_and_says_where_it_lands(sit):
    family = sit(TWO, [5]).press("r")
    assert family.words == (
        "RED | [5] | move | from 2 before BLUE start to BLUE start +3 | ROLL: GREEN next"
    )


def test_a_bump_says_who_goes_back(sit):
    family = sit(MIDDLE, [3]).press("r")
    assert family.words.endswith("1:- 2:move 3:bump 4:-")
    assert "to BLUE start +6 | BLUE back to base" in family.press("3").words
    assert family.position == "h4,45,20,b/1,b,b,b/b,b,b,b/50,22,b,b 2"


@pytest.mark.parametrize(
    ("marbles", "key", "rule"),
    [
        ("30,20,b,b", "3", "needs 1 or 6"),
        ("30,27,10,b", "2", "own marble there"),
        ("h2,20,10,b", "1", "too far for home"),
        ("h4,20,10,b", "1", "already home"),
    ],
)
def test_an_illegal_choice_names_the_rule_and_changes_nothing(sit, marbles, key, rule):
    family = sit(f"{marbles}/-/b,b,b,b/- 1", [3]).press("r")
    before = family.game
    assert rule in family.press(key).words
    assert family.game == before


def test_any_key_in_base_brings_a_marble_out(sit):
    assert sit(TWO, [1]).press("r4").position == "12,0,b,b/-/b,b,b,b/- 3"


def test_roll_at_a_choice_asks_which_was_moved_and_proposes_none(sit):
    family = sit(TWO, [6]).press("r")
    before, question = family.game, family.words
    assert family.press("r").words.startswith(
        "RED | [6] | which did you move? | 1 -> BLUE start +4, 2-4 -> RED start |"
    )
    assert family.screen.lit_keys == (1, 2)
    assert [(dot.key, dot.place) for dot in family.screen.map.dots if dot.key] == [(1, 18), (2, 0)]
    assert (family.press("r").words, family.game) == (question, before)
    assert family.press("r2").position == "12,0,b,b/-/b,b,b,b/- 1"


def test_a_marble_that_was_moved_one_of_two_ways_is_asked_about_both(sit):
    family = sit("17,3,b,b/-/b,b,b,b/- 1", [3], SHORTCUT).press("rr")
    assert "2 -> RED start +6/center" in family.words
    assert "where did it go? | 1 -> RED start +6, 2 -> center" in family.press("2").words
    assert family.press("2").position == "c,17,b,b/-/b,b,b,b/- 3"


@pytest.mark.parametrize(("position", "keys"), [("20,12", "3"), ("3,b", "3"), ("20,3", "32")])
@pytest.mark.parametrize("next_face", ["1", "2", "4", "r"])
def test_with_our_own_die_the_next_face_never_answers_a_forgotten_choice(
    sit, position, keys, next_face
):
    family = sit(f"{position}/-/b,b/- 1", rules=SHORTCUT, setup={"own_die": True}).press(keys)
    before = family.game
    family.rig.wait(4)
    assert " did " in family.press(next_face).words
    assert family.game == before
    family.rig.wait(60)
    assert family.press("1").game.position.turn == 2


def test_a_key_between_rolls_says_why_and_gives_the_result_back(sit):
    family = sit(TWO, [4]).press("r")
    result, before = family.words, family.game
    assert "base | stays put | needs 1 or 6" in family.press("2").words
    assert (family.press("2").words, family.game) == (result, before)


def test_a_second_thought_is_pointed_to_undo(sit):
    assert "YELLOW start +3 | stays put | wrong key? MENU, 1" in sit(MIDDLE, [3]).press("r32").words


@pytest.mark.parametrize(("when_stuck", "said"), [(False, "so no extra roll"), (True, "RED again")])
def test_a_six_with_no_move_says_what_became_of_the_extra_roll(sit, when_stuck, said):
    rules = replace(CLASSIC, roll_again_when_stuck=when_stuck)
    words = sit("h1,54/-/b,b/- 1", [6], rules).press("r").words
    assert said in words
    assert ("extra roll" in words) != when_stuck


@pytest.mark.parametrize("step", ["m4", menu("Players")], ids=["more", "players"])
def test_a_list_that_roll_has_gone_round_shows_the_way_out(sit, step):
    family = sit(MIDDLE).follow(step)
    first_page = family.screen.lines
    assert "MENU: back" not in family.words
    for _ in range(MOST_PAGES):
        if family.press("r").screen.lines == first_page:
            break
        assert "MENU: back" not in family.words
    assert family.words.endswith("MENU: back")


def test_a_lone_marbles_ways_come_at_once_and_take_one_press(sit):
    family = sit("3,b,b,b/-/b,b,b,b/- 1", [3], SHORTCUT).press("r")
    asked = "RED | [3] | which way? | 1 -> RED start +6, 2 -> center | 1:move 2:center"
    assert family.words == asked
    assert family.press("m").words.startswith("Menu")
    assert family.press("m3").words == asked
    assert family.press("2").position == "c,b,b,b/-/b,b,b,b/- 3"


def test_one_of_several_marbles_is_picked_before_its_way_and_menu_goes_back(sit):
    family = sit("9,3/-/b,b/- 1", [3], SHORTCUT).press("r")
    question = family.words
    assert "which way?" in family.press("2").words
    assert family.press("m").words == question
    assert family.press("22").position == "c,9/-/b,b/- 3"


def test_more_than_four_ways_take_a_second_page(sit):
    family = sit("c/-/-/b/-/- 1", [1], PRESETS["aggravation"], BOARDS["six"]).press("r")
    assert "ROLL: more" in family.words
    assert family.press("r2").position == "5/-/-/b/-/- 4"


def test_helping_a_partner_says_whose_marbles_and_may_be_passed(sit):
    family = sit(HELPING, [3], TEAMS).press("r")
    assert "move GREEN | pass: MENU, 4" in family.words
    assert "RED | [3] | move GREEN | from YELLOW start +3 to" in family.press("2").words
    assert "GREEN | [3] | base | stays put | needs 1 or 6" in family.press("3").words
    assert "passes" in family.press("m1rm4").words
    assert family.position == HELPING.replace(" 1", " 2")


def test_menu_4_does_not_pass_where_a_move_is_due(sit):
    family = sit(MIDDLE, [3]).press("rm4")
    assert family.game.state.roll == 3


@pytest.mark.parametrize(
    ("changes", "position", "face", "turn"),
    [
        ({}, "h1,b/-/b,b/- 1", 1, 2),
        ({"enter_on": (2,)}, "9,b/-/b,b/- 1", 6, 0),
        ({"enter_on": (2,), "roll_again_on": ()}, "9,b/-/b,b/- 1", 6, 2),
        ({"enter_on": (2,), "roll_again_on": (1, 6)}, "9,b/-/b,b/- 1", 1, 0),
        ({"enter_on": (2,)}, "b,b/-/b,b/- 1", 6, 2),
        ({"enter_on": (2,), "roll_again_when_stuck": True}, "b,b/-/b,b/- 1", 6, 0),
        ({"enter_on": (2,), "partners": True}, "h2,h1/b,b/9,b/b,b 1", 6, 0),
        ({"enter_on": (2,), "partners": True}, "h2,h1/b,b/b,b/b,b 1", 6, 1),
    ],
)
def test_who_rolls_next(sit, changes, position, face, turn):
    family = sit(position, [face], replace(CLASSIC, **changes)).press("r")
    if family.game.state.roll:
        family.press("1")
    assert family.game.position.turn == turn
    assert family.words.endswith("again") == (turn == 0)


@pytest.mark.parametrize(("when_stuck", "turn"), [(False, 1), (True, 0)])
def test_passing_a_partners_six_counts_as_no_move(sit, when_stuck, turn):
    rules = replace(TEAMS, enter_on=(1,), roll_again_when_stuck=when_stuck)
    assert sit(HELPING, [6], rules).press("rm4").game.position.turn == turn


@pytest.mark.parametrize(
    ("changes", "start", "end", "said"),
    [
        ({"three_sixes": "none"}, "3,b/-/b,b/- 1", "21,b/-/b,b/- 1", "RED again"),
        ({"three_sixes": "lose_turn"}, "3,b/-/b,b/- 1", "15,b/-/b,b/- 3", "turn lost"),
        ({"three_sixes": "send_back"}, "h2,3/-/b,b/- 1", "h2,b/-/b,b/- 3", "RED back to base"),
        (
            {"three_sixes": "send_back", "partners": True},
            "h2,h1/b,b/3,b/b,b 1",
            "h2,h1/b,b/b,b/b,b 2",
            "GREEN back to base",
        ),
    ],
)
def test_three_sixes_counted_across_a_power_cut(sit, changes, start, end, said):
    family = sit(start, [6, 6, 6], replace(CLASSIC, enter_on=(1,), **changes))
    family.press("rr").pull_the_plug().press("r")
    assert family.position == end
    assert said in family.words


def test_the_tumble_gives_nothing_away(sit):
    tumbles = []
    for face in (2, 6):
        family = sit(TWO, [face])
        before = family.game
        family.rig.tap("r")
        assert isinstance(family.look(), Tumble)
        assert family.game == before
        tumbles.append(family.rig.pixels().tobytes())
    assert tumbles[0] == tumbles[1]


def test_a_roll_is_first_answered_by_the_die_alone(sit):
    family = sit(TWO, [2, 2]).press("r")
    result = family.rig.pixels()
    family.rig.tap("r")
    left, top, right, bottom = ImageChops.difference(result, family.rig.pixels()).getbbox()
    assert max(right - left, bottom - top) <= 19
    family.rig.wait(0.1)
    assert family.rig.pixels().crop((64, 22, 128, 64)).getbbox() is None


def test_a_power_cut_in_the_tumble_cannot_buy_a_new_roll(sit, tmp_path):
    family = sit(MIDDLE, [3, 6], state_dir=tmp_path)
    family.rig.tap("r")
    assert family.pull_the_plug().press("r").words.startswith("RED | [3] | which marble?")


@pytest.mark.parametrize(("tumble", "pause"), [(0, 0.14), (0.35, 0.14), (0.35, 0.4)])
def test_a_double_tap_rolls_once(sit, tumble, pause):
    family = sit(TWO, [2, 2], settings=settings_with({"tumble": tumble}))
    family.rig.tap("r")
    family.rig.wait(pause)
    family.press("r")
    assert sum(family.game.last.tally) == 1


@pytest.mark.parametrize(
    ("position", "steps", "stays"),
    [
        (TWO, ["rm1"], "back to"),
        ("9,3,b,b/-/b,b,b,b/- 1", ["r2"], "which way?"),
        (MIDDLE, [menu("Players", "RED", "Sits out", "Yes, for now")], "Take these marbles off"),
    ],
)
def test_a_double_tap_never_answers_the_next_screen(sit, position, steps, stays):
    *keys, doubled = sit(position, [3], SHORTCUT).follow(*steps).pressed
    family = sit(position, [3], SHORTCUT).press(keys)
    family.rig.tap(doubled)
    assert stays in family.press([doubled]).words


def test_quick_taps_on_a_line_that_cycles_all_count(sit):
    *keys, cycling = sit().press("r").pick("Marbles each").pressed
    family = sit().press(keys)
    for _ in range(3):
        family.rig.tap(cycling)
        family.rig.wait(0.19)
    assert "Marbles each: 1" in family.words


def test_the_roll_guard_lets_menu_through(sit):
    family = sit(MIDDLE, [3])
    family.rig.tap("r")
    family.rig.wait(0.4)
    assert family.press("m").words.startswith("Menu")


def test_the_picture_shifts_during_play(sit):
    family = sit("b/-/b/- 1", [2] * 130).press("r" * 130)
    assert len({frame.shift for frame in family.seen}) == 3


def test_a_hint_opens_on_the_page_that_has_it(sit):
    family = sit("5/-/-/b/-/- 1", [4], PRESETS["aggravation"], BOARDS["six"]).press("r")
    screen = family.menu("Hint").screen
    assert screen.ways[screen.pointed - 1].to == screen.map.trail.places[-1] == 61
    assert screen.lit_keys == (screen.pointed,)


def test_it_dims_then_sleeps_and_the_waking_press_does_nothing_else(sit):
    family = sit(TWO, [2]).press("r")
    result, before = family.words, family.game
    family.rig.wait(130)
    assert (family.rig.frame.light, family.words) == (Light.DIM, result)
    family.rig.wait(86_400)
    assert family.rig.pixels().getbbox() is None
    assert (family.press("r").words, family.game) == (result, before)


def test_a_robot_says_its_move_and_waits_for_roll(sit):
    family = sit(MIDDLE, [3], setup={"bots": ("greedy", None, None, None)}).press("r")
    family.rig.wait(100)
    assert family.words.endswith("to BLUE start +6 | BLUE back to base | ROLL: BLUE next")


def test_a_hint_points_at_a_key_with_its_reason(sit):
    family = sit("17,9,b,b/-/b,b,b,b/34,b,b,b 1", [3]).press("r")
    assert "try 1 | bumps YELLOW" in family.menu("Hint").words
    assert family.game.state.roll == 3


CENTER_LEFT = "c,20,b,b/-/b,b,b,b/- 1"
OVERTAKING = "12,9,b,b/-/b,b,b,b/- 1"


@pytest.mark.parametrize(
    ("position", "face", "rules", "keys", "action", "way"),
    [
        (TWO, 2, CLASSIC, "r", "move", (12, 13, 14)),
        (TWO, 1, CLASSIC, "r4", "come out", (BASE, 0)),
        ("4,b/-/b,b/- 1", 2, SHORTCUT, "r2", "into center", (4, 5, CENTER)),
        (CENTER_LEFT, 1, SHORTCUT, "r1", "leave center", (CENTER, 33)),
        ("5,b/-/b,b/- 1", 2, PRESETS["aggravation"], "r2", "hop corners", (5, 19, 20)),
        ("53,b/-/b,b/- 1", 2, CLASSIC, "r", "go home", (53, 54, 55)),
        (HELPING, 2, TEAMS, "r2", "move GREEN", (17, 18, 19)),
    ],
)
def test_each_kind_of_move_says_what_it_is_and_draws_its_way(
    sit, position, face, rules, keys, action, way
):
    family = sit(position, [face], rules).press(keys)
    assert (family.screen.directions.action, family.screen.map.trail.places) == (action, way)
    assert "#" not in family.words
    assert "corner" not in family.words.replace(action, "")


def test_a_marble_in_the_center_has_its_key_and_a_mark_of_its_own(sit):
    family = sit(CENTER_LEFT, [1], SHORTCUT).press("r")
    assert family.words.endswith(
        "1 = center, 2 = BLUE start +6, 3-4 = base | 1:leave 2:move 3:out 4:out"
    )
    assert [(dot.key, dot.place) for dot in family.screen.map.dots if dot.key] == [
        (1, CENTER),
        (2, 20),
        (3, BASE),
    ]


def test_a_choice_has_each_key_beside_its_marble(sit):
    dots = sit("h1,12,9,b/-/b,b,b,b/- 1", [2]).press("r").screen.map.dots
    assert [(dot.key, dot.place) for dot in dots] == [(1, 55), (2, 12), (3, 9), (None, BASE)]


def test_a_move_that_overtakes_is_drawn_from_where_the_marble_was(sit):
    shown = sit(OVERTAKING, [5]).press("r2").screen.map
    assert [dot.place for dot in shown.dots] == [12, 9, BASE, BASE]
    assert (shown.trail.places[0], shown.trail.places[-1]) == (9, 14)


@pytest.mark.parametrize("keys", ["r", "r1"], ids=["choice", "result"])
def test_the_map_is_turned_to_whoever_rolled_even_for_a_partners_marble(sit, keys):
    shown = sit("b,b/b,b/b,b/12,9 2", [2], TEAMS).press(keys).screen.map
    assert (shown.bottom, {dot.seat for dot in shown.dots}) == (1, {3})


def test_a_helper_is_not_told_that_a_partners_marble_is_their_own(sit):
    assert "no move | GREEN is there" in sit("h2,h1/b,b/h2,54/b,b 1", [2], TEAMS).press("r").words


def test_several_ways_are_put_plainly_and_shown_on_the_map_in_the_order_of_the_keys(sit):
    family = sit("3,b/-/b,b/- 1", [3], SHORTCUT).press("r")
    dots = family.screen.map.dots
    assert [(dot.key, dot.place) for dot in dots] == [(None, 3), (None, BASE), (1, 6), (2, CENTER)]


def test_a_robot_is_called_one_before_and_after_its_roll(sit):
    family = sit("12,b/-/9,b/- 1", [2, 2], setup={"bots": (None, None, "greedy", None)})
    assert family.press("r").words.endswith("ROLL: for GREEN robot")
    assert family.press("r").words.startswith("GREEN robot | [2] | move")


def test_with_our_own_die_a_result_shows_no_key_and_a_choice_asks_for_a_marble(sit):
    family = sit("b,b/-/12,b/- 1", setup={"own_die": True}).press("1")
    assert family.words == (
        "RED | [1] | come out | from base to RED start | GREEN rolled? | ROLL: a 5 or a 6"
    )
    assert not any(dot.key for dot in family.screen.map.dots)
    assert "which marble?" in family.press("1").words


def test_last_moves_says_how_long_ago_and_draws_the_way(sit):
    family = sit("12,b/-/9,b/- 1", [2, 3]).press("rr").menu("Last moves").press("r")
    assert family.words.startswith("2 ago | RED | [2] | move | from 2 before BLUE start")
    assert family.screen.map.trail.places == (12, 13, 14)


def test_why_points_at_each_marble_and_takes_a_base_as_one(sit):
    family = sit(OVERTAKING, [3]).press("r").menu("Why?")
    assert family.words == "RED | [3] | BLUE start -2 | moved to | BLUE start +1 | ROLL: 1/3"
    assert "can't move | own marble there" in family.press("r").words
    assert [dot.place for dot in family.screen.map.dots if dot.pointed] == [9]


def test_large_has_no_map_and_draws_where_the_marble_starts(sit):
    settings = settings_with({"style": PanelStyle.LARGE})
    frame = sit(TWO, [5], settings=settings).press("r").rig.frame
    directions = frame.screen.directions
    assert (directions.origin, directions.landing) == ("BLUE start -2", "BLUE start +3")

    def drawn(**changes):
        return draw(frame._replace(screen=frame.screen._replace(**changes)))

    assert drawn(map=None) == drawn()
    assert drawn(directions=directions._replace(origin="BLUE start -3")) != drawn()


@pytest.mark.slow
@pytest.mark.parametrize("language", languages())
def test_every_scene_of_play_fits_in_large_with_the_longest_names(language):
    colors = tuple(letter * 24 for letter in "wmqo")
    for scene in play.GALLERY + play.BYWAYS:
        for frame in visit(scene, language, colors).seen:
            assert flaws(frame._replace(large=True)) == [], scene.title


@pytest.mark.parametrize("rule", play.CLOSED_SHORTCUTS)
def test_why_names_the_rule_that_closed_a_shortcut(rule):
    assert rule in visit(play.CLOSED_SHORTCUTS[rule], "en").words
