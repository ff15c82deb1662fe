"""Playing on after a win, to the last place."""

from dataclasses import replace
from random import Random

import pytest

from tests.support.games import new_setup
from wahoo_pi.records.export import write_record
from wahoo_pi.records.replay import Replay
from wahoo_pi.rules.board import BOARDS, STANDARD
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import Rules
from wahoo_pi.screens import Winner

THREE = "54/54/9/- 1"


def test_the_win_offers_second_place_and_roll_is_still_the_rematch(sit):
    family = sit(THREE, (1,)).press("rr")
    assert (family.screen.who, family.screen.offer[:2]) == (("RED",), ("1", "play for 2nd place"))
    assert len(family.press("r").game.log) == 1


def test_two_sides_have_nothing_left_to_play_for(sit):
    family = sit("54/54/-/- 1", (1,)).press("rr")
    assert family.screen.offer is None
    assert family.press("1").game.state.over


def test_second_place_is_played_for_through_a_power_cut(sit, tmp_path):
    family = sit(THREE, (1,), state_dir=tmp_path).press("rr1").pull_the_plug()
    assert (family.position, family.game.state.over) == ("h1/54/9/- 2", False)


def test_the_last_side_home_is_cheered_for_its_own_place(sit):
    family = sit(THREE, (1, 1)).press("rr1rr")
    assert family.screen[:2] == (("BLUE",), "2nd place!")
    assert family.game.state.places == ((0,), (1,), (2,))


def test_playing_on_can_be_undone(sit):
    family = sit(THREE, (1,)).press("rr1m1")
    assert family.game.may_play_on


def test_the_rule_tells_the_place_and_goes_on(sit):
    family = sit("54/54/9/9 1", (1, 1, 2, 2, 2), Rules(play_on=True))
    assert "Game won!" in family.press("r").words
    assert "2nd place!" in family.press("r").words
    assert family.press("rrr").position == "h1/h1/13/11 4"


def test_a_late_arrival_is_in_the_rematch(sit):
    game = Game.start(new_setup(replace(STANDARD, marbles=1), playing=(0, 1)))
    game = game.take_seat(2, None, "Bia").fix(((55,), (3,), (4,), ()))
    setup = sit(game=game).press("rr").game.setup
    assert (setup.playing, setup.names[2]) == ((0, 1, 2), "Bia")


@pytest.mark.slow
@pytest.mark.parametrize("play_on", [False, True])
@pytest.mark.parametrize(("board", "partners", "sides"), [("compact", False, 4), ("six", True, 3)])
def test_a_game_to_the_last_place_exports_and_replays(sit, board, partners, sides, play_on):
    board, rng = replace(BOARDS[board], marbles=1), Random(1)
    bots = ("expert", *[None] * (board.seats - 1))
    setup = new_setup(board, Rules(partners=partners, play_on=play_on), bots=bots)
    family, offers = sit(game=Game.start(setup)), 0
    while family.play_to_the_win(rng).screen.offer:
        offers += 1
        assert not isinstance(family.press("1").screen, Winner)
    game = family.game
    assert (len(game.state.places), offers) == (sides, 0 if play_on else sides - 2)
    assert write_record(game).splitlines()[-1].startswith("places: ")
    assert Replay(write_record(game)).play() == game


def test_a_color_that_has_its_place_is_told_why_it_cannot_leave(sit):
    family = sit("54/54/9/9 1", (1,), Rules(play_on=True)).press("r")
    assert "That color is already home." in family.menu("Players", "RED", "Sits out").words
