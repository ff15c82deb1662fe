"""A start with an unfinished game."""

import pytest

from tests.support.family import settings_with
from tests.support.player import asks_for_a_move
from tests.support.tour import LAST_ONE, MIDDLE, TWO
from wahoo_pi.render.frames import draw
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.screens import Faces, Result
from wahoo_pi.words.language import languages

PEOPLE = {"names": ("Ana", "Ben", "Vovó", "Cy")}
OPENING = (
    "Coming back | Ana, Ben, Vovó, Cy | ROLL: Ben rolls"
    " | 1: lay out the board | 2: new game | 3: see the last move"
)


@pytest.fixture
def family(sit, tmp_path):
    """Ana bumped Ben last week, and then somebody pulled the plug."""
    return sit(MIDDLE, [3, 2], setup=PEOPLE, state_dir=tmp_path).press("r3").pull_the_plug()


def test_it_says_whose_game_it_is_and_roll_rolls(family):
    assert family.words == OPENING
    frame = family.rig.frame
    assert draw(frame) != draw(frame._replace(screen=frame.screen._replace(lines=("Al, Bo",))))
    assert family.press("r").screen.face == 2


@pytest.mark.parametrize("keys", ["mm", "1m", "2m", "3m", "4", "m3m", "m21m", "m441", "21m"])
def test_no_look_around_leads_to_the_old_order(family, keys):
    before = family.game
    assert family.press(keys).words == OPENING
    assert family.game == before


def test_the_menu_does_not_repeat_an_old_bump(family):
    assert family.press("rm").screen.alert == "BLUE back to base"
    assert family.pull_the_plug().press("m").screen.alert == ""


def test_laying_out_shows_each_color_and_ends_on_the_turn(family):
    assert [family.press(key).screen.who for key in "1rrr"] == ["RED", "BLUE", "GREEN", "YELLOW"]
    assert isinstance(family.press("r").screen, Result)
    assert (family.screen.directions, family.screen.alert) == (None, "")


def test_the_last_move_is_one_key_away_and_can_be_undone(family):
    assert family.press("3").words.startswith("1 ago | Ana | [3]")
    assert "BLUE back to base" in family.words
    assert family.press("mm1").position == MIDDLE


def test_roll_returns_to_a_choice_that_waits(sit):
    family = sit(MIDDLE, [3]).press("r")
    question, before = family.screen, family.game
    assert not asks_for_a_move(family.pull_the_plug().screen)
    assert "ROLL: go on: RED" in family.words
    assert (family.press("r").screen, family.game) == (question, before)
    assert family.press("mm").screen == question


def test_roll_returns_to_the_question_of_the_familys_die(sit):
    family = sit(TWO, setup={"own_die": True}).press("3").pull_the_plug()
    before = family.game
    assert (family.press("r").screen.directions, family.game) == (None, before)
    assert isinstance(family.press("r").screen, Faces)


def test_a_new_game_with_the_same_people_takes_two_presses_and_keeps_the_old_one(sit, tmp_path):
    family = sit(settings=settings_with(PEOPLE), state_dir=tmp_path).press("r" * 12)
    old = family.menu("Players", "YELLOW", "Sits out", "Yes, for now").game
    new = family.pull_the_plug().press("2r").game
    assert len(new.log) == 1
    assert [new.names[seat] for seat in new.position.playing] == ["Ana", "Ben", "Vovó"]
    assert family.press("m1").game.state == old.state


def test_a_game_that_is_won_opens_on_its_result(sit):
    family = sit(LAST_ONE, [3]).press("r")
    assert family.words == family.pull_the_plug().words


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("names", [("Conceição", "Guilherme", "Mariana") * 2, "WMQOHN"])
def test_it_fits_with_six_long_names(sit, language, names):
    names = tuple(f"{name * 9}"[:9] + str(n) for n, name in enumerate(names))
    settings = settings_with(language=language)
    position = "/".join(["b"] * 6) + " 1"
    family = sit(position, board=BOARDS["six"], setup={"names": names}, settings=settings)
    assert family.pull_the_plug().screen.answers
