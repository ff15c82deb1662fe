import json

from tests.support.games import game_at, new_setup
from wahoo_pi.records.fixed_json import answer, ask, read_question, status
from wahoo_pi.rules.board import BOARDS, STANDARD, Board
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS, Rules
from wahoo_pi.words.values import read_board, read_rules


def status_of(game):
    return json.loads(json.dumps(status(game, BOARDS["six"], PRESETS["common"])))


def test_with_no_game_the_board_and_rules_stand_in():
    told = status_of(None)
    assert read_rules(told.pop("rules"), BOARDS["six"]) == PRESETS["common"]
    assert told == {
        "position": None,
        "board": "six",
        "roll": None,
        "winners": [],
        "places": [],
        "history": [],
    }


def test_the_opening_has_no_position_and_leaves_no_history():
    game = Game.start(new_setup(playing=(0, 2))).roll(2)
    assert status_of(game)["position"] is None
    told = status_of(game.roll(5))
    assert (told["position"], told["history"]) == ("b,b,b,b/-/b,b,b,b/- 3", [])


def test_a_game_has_its_own_board_and_rules():
    board = Board("custom", 3, 10, 4, 28, marbles=2)
    rules = Rules(enter_on=(6,), center_exit="any")
    told = status_of(Game.start(new_setup(board, rules)))
    assert (read_board(told["board"]), read_rules(told["rules"], board)) == (board, rules)


def test_history_has_the_finished_rolls_less_those_undone():
    waiting = game_at("12,3,b,b/1,b,b,b/-/- 1").roll(3)
    assert (status_of(waiting)["roll"], status_of(waiting)["history"]) == (3, [])
    game = waiting.choose(waiting.moves[0]).roll(2)
    assert status_of(game)["history"] == [
        {"seat": 1, "roll": 3, "move": {"seat": 1, "from": "12", "to": "15", "bumps": 2}},
        {"seat": 2, "roll": 2, "move": None},
    ]
    assert status_of(game.undo(2)) == status_of(waiting)


def test_a_marble_sent_back_by_a_third_six_is_not_a_move():
    game = game_at("1,b/b,b/-/- 1", STANDARD, Rules(three_sixes="send_back", enter_on=(1,)))
    assert status_of(game.roll(6).roll(6).roll(6))["history"][-1] == {
        "seat": 1,
        "roll": 6,
        "move": None,
        "sent_back": {"seat": 1, "from": "13", "to": "b", "bumps": None},
    }


def test_both_partners_win():
    game = game_at("b/h1/b/54 2", rules=PRESETS["partners"]).roll(1)
    assert status_of(game)["winners"] == [2, 4]
    assert status_of(game)["history"][0]["move"]["seat"] == 4
    assert status_of(game_at("54/b/-/- 1", rules=CLASSIC).roll(1))["winners"] == [1]


def test_a_position_that_plays_on_can_be_asked_about():
    told = status_of(game_at("54/54/9/9 1", rules=Rules(play_on=True)).roll(1).roll(1))
    assert (told["winners"], told["places"]) == ([1], [[1], [2]])
    question = read_question(json.dumps(told | {"roll": 2}), STANDARD, {})
    assert answer(question)["moves"] == [{"seat": 3, "from": "9", "to": "11", "bumps": None}]
    assert ask("h1/h1/9/- 3", 2, STANDARD, {"play_on": True}).moves == []
