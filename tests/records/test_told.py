"""Whatever a record can hold, the terminal and JSON can tell."""

import json

import pytest

from tests.records.test_records import VERSION_2, read
from tests.support.eventful import anything_at_all, eventful_games
from tests.support.games import new_setup
from wahoo_pi.cli.reports import history, overview, standing
from wahoo_pi.records.fixed_json import status

HEAD = "wahoo-pi record 2\nmarbles: 1\nseat 1: red, name Ana\nseat 2: blue\n"


def test_the_new_events_are_told():
    game = read(f"{HEAD}{VERSION_2}blue becomes person\nred becomes person, name Rui")
    assert list(history(game))[1:] == [
        "Zé joined the game",
        "A robot took over BLUE",
        "[1] Ana moved to home 1 from 2 before RED start",
        "Play went on for the next place",
        "[2] BLUE moved to BLUE start +5 from BLUE start +3",
        "The table made a house call: h1/3/b/- 3",
        "The marbles were put in place: h1/3/h1/- 3",
        "A person took over BLUE",
        "Rui took over RED",
    ]
    assert standing(game) == "Rui (RED) won, then Zé (GREEN)"
    told = status(game, *game.setup[:2])
    assert (told["winners"], told["places"]) == ([1], [[1], [3], [2]])


def test_a_game_that_goes_on_has_a_winner_and_a_turn():
    game = read(f"{HEAD}seat 3: green\nplay_on: true\nfix 54/3/b/- 1\nred rolls 1")
    assert standing(game) == "Ana (RED) won, BLUE to roll"


@pytest.mark.parametrize("seed", range(3))
def test_any_game_can_be_told(seed):
    for game in eventful_games(new_setup(playing=(0, 1, 2)), seed, 80, anything_at_all):
        assert all([*history(game, last=2), standing(game), overview(game)])
        assert json.dumps(status(game, *game.setup[:2]))
