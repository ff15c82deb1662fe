"""Keeping wood and device in agreement."""

import random
import re

import pytest

from tests.support.family import THROUGH_SETUP, settings_with
from tests.support.games import new_setup, random_game
from tests.support.mending import mend, say_where
from tests.support.player import asks_for_a_move
from tests.support.spelling import Spell
from tests.support.tour import MIDDLE
from wahoo_pi.config.settings import PanelStyle
from wahoo_pi.render.frames import draw
from wahoo_pi.rules.board import BASE, BOARDS, CENTER, MAX_STEP, STANDARD, Board
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.rules.notation import write_position
from wahoo_pi.rules.position import occupant, relocated
from wahoo_pi.screens import Result
from wahoo_pi.words.language import languages, say_in
from wahoo_pi.words.vocabulary import Words

MAP = (0, 0, 62, 64)
SHORTCUT = PRESETS["shortcut"]
COLORS = ["RED", "BLUE", "GREEN", "YELLOW"]
LARGEST = Board("custom", 6, MAX_STEP, 1, 6 * MAX_STEP - 1)


def scrambled(seed):
    game = random_game(new_setup(rules=SHORTCUT), seed, events=400)
    assert not game.state.winners
    return game.position


def presses_to_mend(family, seat, origin, to):
    """Counted from a turn until the turn is back, with the marble saved in its hole."""
    marbles, before = family.game.position.marbles, family.presses
    mend(family, seat, origin, to)
    assert family.game.position.marbles == relocated(marbles, seat, origin, to)
    assert isinstance(family.screen, Result)
    return family.presses - before


@pytest.mark.slow
@pytest.mark.parametrize("board", ["standard", "six"])
def test_any_marble_is_mended_in_twelve_presses_and_one_hole_out_in_six(sit, board):
    """Each place is tried for the last color, whose lines are deepest, and some for the others."""
    board, rng = BOARDS[board], random.Random(1)
    family = sit("/".join(["b,b,b,b"] * board.seats) + " 1", rules=SHORTCUT, board=board)
    places = list(range(CENTER, board.home.stop))
    for seat in range(board.seats):
        at, on_page_two = BASE, seat > 3
        for to in rng.sample(places, len(places) if seat == board.seats - 1 else 8):
            if to != at and occupant(board, family.game.position.marbles, seat, to) is None:
                assert presses_to_mend(family, seat, at, to) <= 12, (seat, at, to)
                at = to
            near = at + rng.choice((-1, 1))
            is_free = occupant(board, family.game.position.marbles, seat, near) is None
            if min(at, near) >= BASE and near in places and is_free:
                assert presses_to_mend(family, seat, at, near) == 6 + on_page_two
                at = near


def test_the_marble_walks_on_the_map_and_nothing_is_saved_before_roll(sit):
    family = sit(MIDDLE).press("m213")
    walked = []
    for key in "34121":
        walked += [dot.place for dot in family.press(key).screen.map.dots if dot.pointed]
    assert walked == [18, 23, 18, 17, 12]
    assert len({draw(frame).crop(MAP).tobytes() for frame in family.seen[-3:]}) == 3
    assert family.press("mm").position == MIDDLE
    assert family.press("m2133r").position.startswith("h4,45,18,b/")


def test_a_marble_put_down_where_it_was_changes_nothing(sit):
    family = sit(MIDDLE)
    before = family.game
    assert family.press("m21332r").game == before


@pytest.mark.parametrize(("keys", "red"), [("2", "5,b"), ("3", "33,b"), ("r1", "b,b")])
def test_a_marble_leaves_the_center_by_a_corner(sit, keys, red):
    family = sit("c,b/-/b,b/- 1", rules=SHORTCUT).press("m211" + keys + "r" * (keys != "r1"))
    assert family.position.startswith(red)


def test_the_walk_stops_at_base_and_at_the_end_of_home(sit):
    assert sit("h1,2/-/b,b/- 1").press("m21144r").position.startswith("h2,2/")
    assert sit("h1,2/-/b,b/- 1").press("m21211r").position.startswith("h1,b/")


@pytest.mark.parametrize("style", PanelStyle)
@pytest.mark.parametrize("language", languages())
def test_every_step_of_a_walk_fits_and_keeps_its_map(sit, language, style):
    settings = settings_with({"style": style}, language=language)
    family = sit("b/b/-/- 1", settings=settings).press("m221")
    for key in "444444" + "3" * 14:  # Each press checks that the screen is whole.
        family.press(key)
        other_map = family.screen._replace(map=family.screen.map._replace(dots=()))
        has_map = draw(family.rig.frame) != draw(family.rig.frame._replace(screen=other_map))
        assert has_map == (style is not PanelStyle.LARGE), family.words


@pytest.mark.slow
def test_a_game_under_way_is_taken_over_and_played_to_a_win(sit):
    wood = scrambled(5)
    family = sit(rules=SHORTCUT).press("r").pick("Start in mid-game...").press("rr")
    family.pick(COLORS[wood.turn]).press("r")
    for seat, places in enumerate(wood.marbles):
        for place in places:
            if place != BASE:
                say_where(family.press("4"), seat, BASE, place)
        family.press("r")
    assert family.position == write_position(STANDARD, wood)
    assert family.play_to_the_win(random.Random(5)).game.state.winners


def counted_out(seat, phrase):
    """The place that a phrase names on the standard board, worked out with a finger."""
    if phrase in ("base", "center"):
        return phrase[0]
    if home := re.fullmatch(r"home (\d)", phrase):
        return f"h{home[1]}"
    back, color, on = re.fullmatch(r"(?:(\d) before )?(\w+) start(?: \+(\d))?", phrase).groups()
    hole = 14 * COLORS.index(color) + int(on or 0) - int(back or 0)
    return str((hole - 14 * seat) % 56)


@pytest.mark.parametrize("seed", range(4))
def test_a_spilled_board_is_rebuilt_from_the_words_of_board(sit, seed):
    position = write_position(STANDARD, scrambled(seed))
    family = sit(position, rules=SHORTCUT).menu("Board", "RED")
    wood = [[], [], [], []]
    for seat, color in enumerate(COLORS):
        assert (family.screen.who, family.screen.map.bottom) == (color, seat)
        for key in "1234":
            wood[seat].append(counted_out(seat, family.press(key).screen.in_words[0]))
            family.press("m")
        family.press("r")
    turn = family.game.position.turn + 1
    assert f"{'/'.join(map(','.join, wood))} {turn}" == position


def test_a_board_that_was_laid_out_is_not_told_the_last_move_again(sit):
    family = sit("0,b,b,b/b,b,b,b/-/- 1", faces=[3]).press("r")
    assert family.screen.directions
    assert family.press("m21m").screen.directions  # A glance changes nothing.
    assert "your turn" in family.press("m21rr").words
    assert family.press("11").screen.directions is None


def test_while_going_through_the_colors_a_mended_marble_returns_to_its_color(sit):
    family = sit(MIDDLE).press("m21r13r")
    assert family.words.startswith("BLUE | 1: BLUE start +7 | 2: BLUE start +1")


@pytest.mark.parametrize(
    ("keys", "colors"), [("r", "h4,45,20,b/1,b,b,b/"), ("42r", "h4,45,20,b/3,1,b,b/")]
)
def test_a_taken_hole_asks_where_its_marble_is(sit, keys, colors):
    family = sit(MIDDLE).press("m213333r")
    assert family.words.startswith("BLUE | was there. Now: | base")
    assert family.position == MIDDLE
    assert family.press(keys).position.startswith(colors)
    assert family.press("m1").position == MIDDLE


def test_a_second_winner_is_refused(sit):
    family = sit("h2,h1/-/h2,b/- 1").press("m222r").pick("near home...").press("r")
    assert "Only one side" in family.words


def test_a_fix_keeps_the_waiting_roll_and_can_be_undone(sit):
    family = mend(sit(MIDDLE, [3]).press("r"), 0, 58, BASE)
    assert asks_for_a_move(family.screen)
    assert family.press("m1").words.startswith("RED | from base | back to home 4")
    assert (family.position, family.game.state.roll) == (MIDDLE, 3)


def test_a_fix_that_leaves_no_move_waits_for_roll(sit):
    family = sit("9,3/-/b,b/- 1", [2]).press("r" + "m211r1" * 2)
    assert family.words == "RED | [2] | no move | ROLL: go on"
    assert family.press("r").position == "b,b/-/b,b/- 3"


def test_setting_the_turn_ends_the_opening(sit):
    family = sit().press(THROUGH_SETUP).menu("Board").press("r").pick("GREEN")
    assert (family.game.position.turn, family.game.state.roll_off) == (2, None)
    assert isinstance(family.screen, Result)


def test_whose_turn_names_each_player_as_play_does(sit):
    setup = {"names": ("Ana", "Bo", "Ana", "Cy"), "bots": (None, None, None, "greedy")}
    family = sit(MIDDLE, setup=setup, settings=settings_with({"names": ("Bo",)}))
    family.menu("Settings...", "People...", "Bo", "Rename").follow(Spell("b"), "r", "mmm")
    lines = family.menu("Board").press("r").screen.lines
    assert [line.text for line in lines] == ["Ana: RED", "Bob", "Ana: GREEN", "YELLOW"]


def test_why_explains_each_marble(sit):
    family = sit(MIDDLE, [5]).press("r3").menu("Why?")
    verdicts = [family.words, *(family.press("r").words for _ in range(3))]
    assert verdicts == [
        "RED | [5] | home 4 | can't move | already home | ROLL: 1/4",
        "RED | [5] | YELLOW start +3 | could move | ROLL: 2/4",
        "RED | [5] | BLUE start +3 | moved to | GREEN start -6 | ROLL: 3/4",
        "RED | [5] | base | can't move | needs 1 or 6 | ROLL: done",
    ]


def test_every_hole_has_its_own_name():
    for board in (*BOARDS.values(), LARGEST):
        words = Words(say_in("en"), board, SHORTCUT)
        places = range(CENTER, board.home.stop)
        assert len({words.place(1, place) for place in places}) == len(places)


@pytest.mark.parametrize("style", PanelStyle)
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("seat", range(4))
def test_the_turn_says_whose_marble_was_fixed(sit, language, style, seat):
    settings = settings_with({"style": style}, language=language)
    family = sit("5,b/5,b/5,b/5,b 1", settings=settings).press(f"m2{seat + 1}13r")
    frame, (fixed, *others) = family.rig.frame, family.screen.lines
    assert Words(say_in(language), STANDARD, SHORTCUT).color(seat) in fixed
    assert draw(frame) != draw(frame._replace(screen=frame.screen._replace(lines=tuple(others))))
    assert family.press(f"m2{seat + 1}132r").screen.lines == tuple(others)
