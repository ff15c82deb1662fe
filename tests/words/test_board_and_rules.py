"""Boards and rules to and from plain values."""

import json
from dataclasses import replace

import pytest
from hypothesis import given

from tests.support.games import boards
from tests.support.positions import positions
from wahoo_pi.rules.board import BOARDS, STANDARD
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import FACES, PRESETS
from wahoo_pi.rules.moves import referee_for
from wahoo_pi.words.values import overridden, read_board, read_rules, write_board, write_rules


@given(boards())
def test_a_board_reads_back(board):
    assert read_board(json.loads(json.dumps(write_board(board)))) == board


@pytest.mark.parametrize("name", BOARDS)
def test_a_named_board_is_written_as_its_name(name):
    assert write_board(BOARDS[name]) == name


@given(positions())
def test_rules_read_back_and_play_the_same(drawn):
    (board, rules, *_), position = drawn
    again = read_rules(json.loads(json.dumps(write_rules(rules, board))), board)
    assert again == rules or not board.has_opposites
    assert replace(again, center_exit=rules.center_exit) == rules
    for face in FACES:
        moves = referee_for(board, rules).moves(position, face)
        assert referee_for(board, again).moves(position, face) == moves


def test_the_preset_applies_first_wherever_it_stands():
    rules = read_rules({"shortcut": False, "preset": "common"}, STANDARD)
    assert rules == replace(PRESETS["common"], shortcut=False)


def test_later_keys_add_to_earlier_ones_but_a_later_preset_starts_afresh():
    earlier = {"preset": "common", "partners": True}
    assert overridden(earlier, {"Pass-Own": "Track"}) == earlier | {"pass_own": "track"}
    assert overridden(earlier, {"preset": "classic"}) == {"preset": "classic"}


def test_an_arms_width_is_read_written_and_checked():
    board = read_board({"Arm Width": "7"})
    assert (board.name, board.arm_width) == ("standard", 7)
    assert read_board(write_board(board)) == board
    with pytest.raises(WahooError, match="use one of 3, 5, 7, 9, 11"):
        read_board({"arm_width": 6})
    with pytest.raises(WahooError, match="leave it out"):
        read_board({"seats": 3, "step": 6, "first_corner": 1, "turn_off": 17, "arm_width": 3})
