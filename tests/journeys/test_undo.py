"""MENU, 1."""

import random

import pytest

from tests.support.family import THROUGH_SETUP, settings_with
from tests.support.games import game_at, new_setup, random_game
from tests.support.mending import mend
from tests.support.player import asks_for_a_move
from tests.support.tour import LAST_ONE, MIDDLE, TWO
from wahoo_pi.config.settings import PanelStyle
from wahoo_pi.rules.board import BASE, BOARDS
from wahoo_pi.rules.events import Played, Undone
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.screens import Trail
from wahoo_pi.words.language import languages

ROBOTS = {"bots": (None, "greedy", "greedy", "greedy")}


def test_it_says_which_marbles_go_back_where_and_asks_again(sit):
    family = sit(MIDDLE, [3]).press("r3m1")
    assert family.words.startswith("RED | from BLUE start +6 | back to BLUE start +3 | 1/2")
    assert family.screen.map.trail == Trail(0, (20, 19, 18, 17))
    assert family.press("r").words.startswith("BLUE | from base | back to BLUE start +6 | 2/2")
    assert (family.screen.map.trail, family.screen.map.bottom) == (Trail(1, (BASE, 6)), 1)
    assert family.press("r").screen.face == 3
    assert (family.position, family.game.state.roll) == (MIDDLE, 3)


def test_a_move_that_overtook_is_put_back_by_its_place(sit):
    family = sit("12,10,b,b/-/b,b,b,b/- 1", [5]).press("r2m1")
    assert family.words.startswith("RED | from BLUE start +1 | back to 4 before BLUE start")
    assert not any(dot.key for dot in family.screen.map.dots)


def test_a_second_undo_keeps_the_pages_that_nobody_saw(sit):
    family = sit("17,9,b,b/6,b,b,b/-/30,b,b,b 4", [2, 3]).press("rr1m1")
    assert family.screen.who == "RED"
    assert family.press("m1").words.startswith("BLUE | from base | back to BLUE start +6 | 1/2")
    assert family.press("r").words.startswith("YELLOW | from BLUE start +4 | back to BLUE start +2")


def test_redo_is_offered_and_says_which_marbles_go_where(sit):
    family = sit(MIDDLE, [3]).press("r3")
    played = family.game.state
    assert family.press("m1r").words.endswith("4: redo")
    assert family.press("4").words.startswith("BLUE | from BLUE start +6 | again to base | 1/2")
    assert family.words == family.pull_the_plug().press("3").words
    assert family.press("r").words.startswith("RED | from BLUE start +3 | again to BLUE start +6")
    assert family.game.state == played


def test_redo_brings_back_one_undo_after_another(sit):
    family = sit(TWO, [2, 3, 4]).press("rrr")
    played = family.game.state
    assert family.press("m1m1m1").menu("Redo").menu("Redo").menu("Redo").game.state == played
    assert "nothing to redo" in family.menu("Redo").words


def test_a_four_from_the_familys_die_is_never_a_redo(sit):
    family = sit(TWO, setup={"own_die": True}).press("3m1")
    assert family.press("4").position == TWO


def after_a_spell(sit, rolls):
    """RED chooses a move into home, and has nothing to choose in the rolls that follow."""
    family = sit("h4,h3,53,b/b,b,b,b/b,b,b,b/b,b,b,b 1", [1, *[5] * 30], setup=ROBOTS)
    return family.press("r3" + "r" * (rolls - 1))


def test_an_undo_of_eight_rolls_is_not_asked_about(sit):
    assert after_a_spell(sit, 8).press("m1").game.state.roll == 1


def test_a_longer_undo_says_how_many_rolls_and_asks_first(sit):
    family = after_a_spell(sit, 9)
    before = family.game
    assert family.press("m1").screen.title == "Undo 9 rolls?"
    assert family.press("1111").game == before
    assert family.press("m1").pick("Only the last").game.last.event == Undone(1)
    assert family.press("4m12").game.state.roll == 1
    assert family.press("4").game.state == before.state


def test_a_robot_answers_the_same_after_an_undo(sit):
    start = "12,3,b,b/11,7,5,1/11,8,4,2/11,7,3,0 1"
    family = sit(start, [2] * 4, setup={"bots": (None, *["random"] * 3)})
    played = family.press("r1rrr").game.state
    family.press("m1")
    while not asks_for_a_move(family.screen):
        family.press("r")
    assert family.press("1rrr").game.state == played


def test_a_change_of_player_is_undone_by_itself_and_said(sit):
    family = sit(MIDDLE, [3]).press("r3")
    game = family.game.take_seat(0, "greedy")
    family = sit(game=game).press("m1")
    assert family.words.startswith("Undone | RED: person again")
    assert (family.game.state, family.game.last.bots[0]) == (game.state, None)
    assert family.press("4").words.startswith("Redone | RED: fair robot again")


def test_a_late_arrival_is_undone_and_said(sit):
    family = sit(game=game_at(TWO).take_seat(1, name="Bo")).press("m1")
    assert family.screen.lines == ("BLUE is out of the game.", "4: redo")
    assert family.position == TWO


def test_playing_on_is_undone_and_said(sit):
    won = game_at("h4,h3,h2,52/9,b,b,b/9,b,b,b/- 1").roll(3)
    family = sit(game=won.play_on()).press("m1")
    assert "The game is over." in family.words
    assert family.game.state == won.state


@pytest.mark.parametrize("setup", [{}, {"bots": (None, "greedy", None, None)}])
def test_a_bump_that_a_stray_roll_wiped_is_on_the_menu(sit, setup):
    family = sit("17,9,b,b/20,12,6,b/-/- 1", [3, 2], setup=setup).press("r1")
    assert family.press("m").screen.alert == ""
    assert family.press("mrm").screen.alert == "BLUE back to base"
    assert family.press("r").screen.alert == ""


def test_undone_rolls_come_back_in_order_and_are_tallied_once(sit, tmp_path):
    family = sit(TWO, [2, 3, 4, 5], state_dir=tmp_path).press("rrr")
    played = family.position
    family.press("m1m1m1").pull_the_plug()
    assert family.position == TWO
    assert [family.press("r").screen.face for _ in range(3)] == [2, 3, 4]
    assert family.position == played
    assert family.game.last.tally == (0, 1, 1, 1, 0, 0)


def test_a_waiting_roll_comes_back_too(sit):
    family = sit("12,b,b,b/-/9,3,b,b/- 1", [2, 4, 5]).press("rrm1")
    assert [family.press("r").screen.face for _ in range(2)] == [2, 4]


def test_a_restart_shows_what_is_still_to_be_put_back(sit):
    family = sit(MIDDLE, [3]).press("r3m1")
    assert family.words == family.pull_the_plug().press("3").words


def test_the_winning_move_can_be_undone_after_a_restart(sit, tmp_path):
    family = sit(LAST_ONE, [3], state_dir=tmp_path).press("rr").pull_the_plug().press("m1")
    assert (family.position, family.game.state.winners) == (LAST_ONE, ())


def test_it_goes_all_the_way_back(sit):
    family, rng = sit().press(THROUGH_SETUP), random.Random(4)
    for _ in range(120):
        family.play_on(rng)
    finished = [step for step in family.game.steps_back() if isinstance(step.event, Played)]
    assert len(finished) > 50
    for step in finished:
        assert family.press("m1").game.state == step.before
    assert family.press("m1").screen.title == "The game before?"
    assert "nothing to undo" in family.press("2").words


def test_with_robots_it_goes_back_to_a_persons_choice(sit):
    start = "12,3,b,b/20,9,b,b/20,9,b,b/20,9,b,b 1"
    family = sit(start, [2, 3, 3, 3], setup=ROBOTS).press("r1rrrm1")
    assert (family.position, family.game.state.roll) == (start, 2)
    pages = [family.screen.who, *(family.press("r").screen.who for _ in range(4))]
    assert pages == ["RED", "BLUE", "GREEN", "GREEN", "YELLOW"]


def test_with_robots_a_fix_is_undone_by_itself(sit):
    family = sit("12,b,b,b/20,9,b,b/-/- 2", [2], setup={"bots": (None, "greedy", None, None)})
    fixed = mend(family, 0, BASE, 56).position
    assert family.press("rm1").position == fixed
    assert family.press("m1").position == "12,b,b,b/20,9,b,b/-/- 2"


def test_a_marble_goes_back_only_once_its_hole_is_free(sit):
    robot = {"bots": (None, "greedy", None, None)}
    family = sit("20,3,b,b/4,b,b,b/-/- 1", [3, 2], setup=robot).press("r1rm1")
    assert [family.screen.who, family.press("r").screen.who] == ["BLUE", "RED"]


def test_a_color_that_left_from_base_is_said_to_play_again(sit):
    family = sit(MIDDLE).menu("Players", "GREEN", "Sits out", "Yes, for now")
    assert "GREEN is back in the game." in family.press("rm1").words


def test_last_moves_steps_back_and_changes_nothing(sit):
    family = sit(TWO, [2, 3]).press("rr")
    result, before = family.words, family.game
    assert family.menu("Last moves").words.startswith("1 ago | GREEN | [3] | no move")
    assert family.press("r").words.startswith("2 ago | RED | [2] | move | from 2 before BLUE")
    assert (family.press("r").words, family.game) == (result, before)


@pytest.mark.parametrize(
    "setup", [{}, {"own_die": True}, ROBOTS], ids=["people", "own die", "robots"]
)
def test_last_moves_goes_back_to_the_move_shown(sit, setup):
    game = random_game(new_setup(**setup), 3, events=120)
    step, _ = list(game.finished_rolls())[4]
    family = sit(game=game).menu("Last moves").press("rrrr")
    assert family.press("1").screen.title == "Undo 5 rolls?"
    assert family.press("1").words.startswith("5 ago")
    assert family.press("12").game.state == step.before
    assert family.menu("Redo").game.state == game.state


@pytest.mark.slow
@pytest.mark.parametrize("style", PanelStyle)
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("board", ["standard", "six"])
def test_undo_redo_and_board_fit_in_either_style(sit, board, language, style):
    setup = new_setup(BOARDS[board], PRESETS["shortcut"])
    settings = settings_with({"style": style}, language=language)
    family = sit(game=random_game(setup, 2, events=400), settings=settings)
    for _ in range(25):  # `press` checks that each screen is whole
        family.press("m14m1m211m" + "r" * setup.board.seats)


def test_no_to_a_question_goes_back_to_the_marbles_still_to_be_put_back(sit):
    family = sit(MIDDLE, [3]).press("r3m1")
    first_page = family.screen
    assert family.menu("Power off", "No, go back").screen == first_page


def test_no_to_a_question_leaves_an_ended_game_to_be_brought_back(sit):
    family = (
        sit(MIDDLE).menu("End this game", "Yes, end it").press("m").pick("Power off", "No, go back")
    )
    assert family.words.startswith("Game ended")
    assert family.press("m1").position == MIDDLE
