"""Keeping wood and device in agreement."""

import random
import re
from dataclasses import replace

import pytest

from tests.support.family import THROUGH_SETUP, settings_with
from tests.support.games import game_at, new_setup, random_game
from tests.support.player import asks_for_a_move
from tests.support.spelling import Spell
from tests.support.tour import HELPING, MIDDLE, TEAMS, TWO
from wahoo_pi.rules.board import BASE, BOARDS, CENTER, MAX_STEP, STANDARD, Board
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.rules.notation import write_position
from wahoo_pi.rules.position import relocated
from wahoo_pi.words.language import say_in
from wahoo_pi.words.vocabulary import Words, landmark

SHORTCUT = PRESETS["shortcut"]
COLORS = ["RED", "BLUE", "GREEN", "YELLOW"]
LARGEST = Board("custom", 6, MAX_STEP, 1, 6 * MAX_STEP - 1)


def say_where(family, seat, place):
    """Answer "where is it?" as a person would, from the landmark and the count."""
    words = Words.of(
        say_in("en"), family.game.setup if family.game else family.rig.snapshot.chosen.setup()
    )
    if place in (*words.board.home, CENTER):
        family.pick("home or center" if words.rules.shortcut else "home")
    elif place != BASE:
        mark = landmark(words.board, words.board.hole(seat, place))
        family.pick(f"near {words.color(mark.seat)}")
        if not mark.offset:
            return family.pick("on the start")
        side, count = "before" if mark.offset < 0 else "after", abs(mark.offset)
        while not (
            spans := [
                n
                for n, line in enumerate(family.screen.lines, 1)
                if covers(line.label, side, count)
            ]
        ):
            family.press("r")
        return family.press(f"{spans[0]}{(count - 1) % 4 + 1}")  # keys match counts
    return family.pick(words.place(seat, place))


def covers(label, side, count):
    span = re.fullmatch(rf"(\d+)-?(\d*) {side}", label)
    return span and int(span[1]) <= count <= int(span[2] or span[1])


def scrambled(seed):
    game = random_game(new_setup(rules=SHORTCUT), seed, events=400)
    assert not game.state.winners
    return game.position


@pytest.mark.slow
@pytest.mark.parametrize("board", [*BOARDS.values(), LARGEST], ids=lambda board: board.name)
def test_any_place_takes_at_most_ten_presses(sit, board):
    """Counted from the open menu. On a named board, with another marble in the hole."""
    last = board.seats - 1  # its lines are the deepest in every list
    game = game_at("/".join(["b,b,b,b"] * board.seats) + " 1", board, SHORTCUT)
    color, empty = Words.of(say_in("en"), game.setup).color(last), game.position.marbles
    named = board is not LARGEST
    for place in (*range(0, board.turn_off + 1, 1 if named else 5), *board.home, CENTER):
        there = board.seen_by(0, last, place) if named else None
        family = sit(game=game if there is None else game.fix(relocated(empty, 0, BASE, there)))
        say_where(family.menu("Fix a marble", color).press("1"), last, place)
        if there is not None:
            family.pick("back to base")
        assert family.presses - 1 <= 10
        assert family.game.position.marbles == relocated(empty, last, BASE, place)
        family.rig.close()


def test_a_game_under_way_saves_nothing_before_its_last_answer(sit):
    family = sit().press("r").pick("Start in mid-game...").press("r")
    rules_page = family.words
    say_where(family.press("r"), 0, 9)
    assert family.game is None
    assert family.press("mmmm").words == rules_page
    assert family.press("r").pull_the_plug().game is None


@pytest.mark.slow
def test_a_game_under_way_is_taken_over_and_played_to_a_win(sit):
    wood = scrambled(5)
    family = sit(rules=SHORTCUT).press("r").pick("Start in mid-game...").press("rr")
    for seat, places in enumerate(wood.marbles):
        for place in dict.fromkeys(sorted(places, key=lambda place: place == BASE)):
            say_where(family, seat, place)
    family.pick(COLORS[wood.turn])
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
def test_a_spilled_board_is_rebuilt_from_the_words_of_show_board(sit, seed):
    position = write_position(STANDARD, scrambled(seed))
    family = sit(position, rules=SHORTCUT).menu("Board")
    wood = [[], [], [], []]
    for seat, color in enumerate(COLORS):
        assert (family.screen.who, family.screen.map.bottom) == (color, seat)
        wood[seat] = [counted_out(seat, family.press(key).screen.lines[0]) for key in "1234"]
        assert family.press("r").words.endswith("1-4: where?")
        family.press("r")
    turn = COLORS.index(family.screen.who) + 1
    assert f"{'/'.join(map(','.join, wood))} {turn}" == position


def test_a_board_laid_out_from_show_board_is_not_told_the_last_move_again(sit):
    family = sit("0,b,b,b/b,b,b,b/-/- 1", faces=[3]).press("r")
    assert family.screen.directions
    assert family.menu("Board").press("m").screen.directions  # a glance changes nothing
    assert family.menu("Board").press("rr").words == "BLUE | your turn | ROLL: BLUE next"
    assert family.press("11").screen.directions is None


def test_show_board_fixes_the_marble_that_it_was_asked_about(sit):
    family = sit(MIDDLE).menu("Board").press("2")
    assert family.words.endswith("2: fix")
    say_where(family.press("2"), 0, 9)
    assert family.position.startswith("h4,17,9,b/")
    assert family.press("r").words.startswith("RED | 1: home 4 | 2: BLUE start +3 | 3: 5 before")


@pytest.mark.parametrize(
    ("answer", "colors"),
    [
        (["back to base"], "h4,45,20,b/1,b,b,b/"),
        (["they swap places"], "h4,45,20,b/3,1,b,b/"),
        (["somewhere else", "home", "home 1"], "h4,45,20,b/h1,1,b,b/"),
    ],
)
def test_an_occupied_hole_asks_what_becomes_of_its_marble(sit, answer, colors):
    family = sit(MIDDLE).menu("Fix a marble", "RED", "BLUE start +3")
    say_where(family, 0, 20)
    assert (family.screen.title, family.position) == ("BLUE is there", MIDDLE)
    assert family.pick(*answer).position.startswith(colors)
    assert {family.screen.who, family.press("r").screen.who} == {"RED", "BLUE"}
    assert family.press("m1").position == MIDDLE


def test_a_second_winner_is_refused(sit):
    family = sit("h2,h1/-/h2,b/- 1").menu("Fix a marble", "GREEN", "base", "home", "home 1")
    assert "Only one side" in family.words


def test_a_fix_keeps_the_waiting_roll_and_can_be_undone(sit):
    family = sit(MIDDLE, [3]).press("r").menu("Fix a marble", "RED", "home 4", "base").press("r")
    assert asks_for_a_move(family.screen)
    assert family.press("m1").words.startswith("RED | from base | back to home 4")
    assert (family.position, family.game.state.roll) == (MIDDLE, 3)


def test_a_fix_that_leaves_no_move_waits_for_roll(sit):
    family = sit("9,3/-/b,b/- 1", [2]).press("r")
    for _ in range(2):
        family.menu("Fix a marble", "RED").press("1").pick("base").press("r")
    assert family.words == "RED | [2] | no move | ROLL: go on"
    assert family.press("r").position == "b,b/-/b,b/- 3"


def test_setting_the_turn_ends_the_opening(sit):
    family = sit().press(THROUGH_SETUP).menu("Fix a marble", "Whose turn", "GREEN")
    assert family.words == "GREEN | your turn | ROLL: GREEN next"


def test_whose_turn_names_each_player_as_play_does(sit):
    setup = {"names": ("Ana", "Bo", "Ana", "Cy"), "bots": (None, None, None, "greedy")}
    family = sit(MIDDLE, setup=setup, settings=settings_with({"names": ("Bo",)}))
    family.menu("Settings...", "People...", "Bo", "Rename").follow(Spell("b"), "r", "mmm")
    lines = family.menu("Fix a marble", "Whose turn").screen.lines
    assert [line.text for line in lines] == ["Ana: RED", "Bob", "Ana: GREEN", "YELLOW"]


def test_why_explains_each_marble(sit):
    family = sit(MIDDLE, [5]).press("r3").menu("Why?")
    verdicts = [family.words, *(family.press("r").words for _ in range(3))]
    assert verdicts == [
        "RED | [5] | home 4 | can't move | already home | ROLL: 1/4",
        "RED | [5] | YELLOW start +3 | could move | ROLL: 2/4",
        "RED | [5] | BLUE start +3 | moved | to 6 before GREEN start | ROLL: 3/4",
        "RED | [5] | base | can't move | needs 1 or 6 | ROLL: done",
    ]


def test_a_color_leaves_and_undo_brings_it_back(sit):
    family = sit(MIDDLE, [3]).press("r").menu("Players", "RED", "leaves the game").press("r")
    assert family.position == "-/6,1,b,b/b,b,b,b/50,22,b,b 2"
    assert family.press("m1").words.startswith("Undone | RED is back in the game.")
    assert family.press("r").words.startswith("RED | from base | back to home 4 | 2/4")
    assert (family.position, family.game.state.roll) == (MIDDLE, 3)


@pytest.mark.parametrize(
    ("position", "partners", "reason"),
    [(TWO, False, "needs two colors"), (HELPING, True, "Teams need everyone")],
)
def test_who_may_not_leave(sit, position, partners, reason):
    family = sit(position, rules=replace(TEAMS, partners=partners))
    assert reason in family.menu("Players", "RED", "leaves the game").words
    assert family.position == position


def test_a_robot_takes_over_a_waiting_roll(sit):
    family = sit(MIDDLE, [3]).press("r").menu("Players", "RED", "fair robot").press("rr")
    assert "BLUE back to base" in family.words


def test_every_hole_has_its_own_name():
    for board in (*BOARDS.values(), LARGEST):
        words = Words(say_in("en"), board, SHORTCUT)
        places = range(CENTER, board.home.stop)
        assert len({words.place(1, place) for place in places}) == len(places)
