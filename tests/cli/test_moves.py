"""`wahoo-pi moves`, for people and for programs."""

import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from tests.support.games import game_at
from tests.support.positions import full
from wahoo_pi.cli.commands import commands
from wahoo_pi.records.fixed_json import status
from wahoo_pi.rules.board import Board
from wahoo_pi.rules.house_rules import PRESETS

GOOD = {"position": full("12/1"), "roll": 3}
ITS_ANSWER = {"moves": [{"seat": 1, "from": "12", "to": "15", "bumps": 2}], "may_pass": False}
BATCH = [sys.executable, "-m", "wahoo_pi", "moves", "--batch"]


def moves(*arguments, stdin=None):
    return CliRunner().invoke(
        commands, ["moves", *map(str, arguments)], stdin, catch_exceptions=False
    )


def batch(*questions, flags=()):
    lines = [q if isinstance(q, bytes) else json.dumps(q).encode() for q in questions]
    result = moves("--batch", *flags, stdin=b"\n".join(lines))
    assert result.exit_code == 0
    return [json.loads(line) for line in result.output.splitlines()]


def targets(answer):
    return [move["to"] for move in answer["moves"]]


def test_each_marble_has_its_moves_or_its_reason():
    assert moves(full("h4,12,9/1"), 3).output == (
        "RED (seat 1) rolls 3.\n"
        "  marble 1     h4 stays: already home\n"
        "  marble 2     12 -> 15 (BLUE start +1), bumps BLUE (seat 2)\n"
        "  marble 3     9 stays: own marble there\n"
        "  marble 4     b stays: needs 1 or 6\n"
    )


def test_a_partners_marble_that_is_in_the_way_is_named_by_its_color():
    position = "b,b,b,b/b,b,b,b/30,27,10,b/b,b,b,b 1"
    assert "27 stays: GREEN is there" in moves(position, 3, "--rule", "partners=true").output


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([full("-/h4,7/-/b 2"), 2], "7 -> 9"),
        (["--board", "Compact", full("-/45/-/b 2"), 2], "45 -> h1"),
        (["--", full("-/7/-/b 2"), 2], "7 -> 9"),
        ([*full("7/b").split(), 2], "7 -> 9"),
        ([full("b/b"), 2], "No legal move."),
        ([full("h4,h3,h2,h1/7 2"), 2], "over, won by RED"),
        ([full("b/b/7/b"), 2, "--rule", "preset=partners"], "partner, GREEN"),
        ([full("b/b/7/b"), 2, "--rule", "partners=TRUE"], "may pass"),
        ([full("b/b"), 2, "--rule", "enter_on=2,4"], "b -> 0"),
        ([full("b/b"), 2, "--rule", "enter-on = [2, 4]"], "b -> 0"),
        ([full("b/b"), 1, "--rule", "enter_on=6"], "needs 6"),
        ([full("7,8/b"), 2, "--rule", 'pass_own="never"'], "can't jump"),
        ([full("7,8/b"), 2, "--rule", "pass_own=track", "--rule", "pass_own=never"], "can't jump"),
        ([full("12/1"), 3, "--advise"], "Advice: 12 -> 15"),
    ],
)
def test_ways_to_ask(arguments, said):
    result = moves(*arguments)
    assert result.exit_code == 0
    assert said in result.output


def test_advice_says_a_bump_once():
    assert moves(full("12/1"), 3, "--advise").output.splitlines()[-1].count("bumps") == 1


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "give a position and a roll"),
        ([full("b/b")], "give a position and a roll"),
        ([full("b/b"), 7], "from 1 to 6"),
        ([full("14/0"), 1], "share a hole"),
        ([full("b/b"), 1, "--board", "sixx"], 'did you mean "six"'),
        ([full("b/b"), 1, "--rule", "shortcut"], "KEY=VALUE"),
        ([full("b/b"), 1, "--rule", "sortcut=true"], 'did you mean "shortcut"'),
        ([full("b/b"), 1, "--rule", "shortcut=true\npartners=true"], "true or false"),
        ([full("b/b"), 1, "--rule", "enter_on=" + "9" * 5000], "die faces"),
        ([full("b/b"), 1, "--batch"], "standard input"),
        (["--batch", "--config", "absent.toml"], "absent.toml"),
        (["--bored"], "--help"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_bad_input_is_one_line_and_status_2(arguments, said):
    result = moves(*arguments)
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert said in result.output


def test_other_keys_are_ignored():
    assert batch(GOOD | {"id": 10**30, "rules": None, "board": None}) == [ITS_ANSWER]
    assert batch(GOOD | {"_rules": "mine", "board_": 1, "Roll": "first"}) == [ITS_ANSWER]


def test_a_questions_keys_may_be_in_any_case():
    [answer] = batch({"Position": full("4/b"), "ROLL": 2, "Rules": {"shortcut": True}})
    assert targets(answer) == ["6", "c"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (b"", "empty"),
        (b"\xff\xfd\x00\r\x80", "not JSON"),
        (b"[]", "must be an object"),
        (b"[" * 100_000, "nests deeper"),
        (b" " * 1_000_001 + b"{}", "longer than the limit"),
        (json.dumps(GOOD).replace("3}", "9" * 5000 + "}").encode(), "roll must be"),
        ({"roll": 3}, '"position" is missing'),
        (GOOD | {"position": None}, "position must be text"),
        (GOOD | {"position": "\ud800 1"}, "not a place"),
        *((GOOD | {"roll": roll}, "roll must be") for roll in (0, 2.5, True, None, float("nan"))),
        (GOOD | {"rules": {"shortcat": True}}, 'did you mean "shortcut"'),
        (GOOD | {"rules": []}, "rules must be a table"),
        (GOOD | {"board": ["six"]}, "board must be one of"),
        (GOOD | {"board": {"seats": 4}}, "needs four counts"),
    ],
    ids=lambda value: ascii(value)[-30:],
)
def test_a_bad_line_gets_an_error_and_the_next_is_answered(line, said):
    bad, good = batch(line, GOOD)
    assert (list(bad), good) == (["error"], ITS_ANSWER)
    assert said in bad["error"]


def test_a_line_overrides_the_flags_which_override_the_config(tmp_path):
    (tmp_path / "c.toml").write_text("table.board = 'compact'\nrules.shortcut = true")
    flags = ["--config", tmp_path / "c.toml", "--rule", "enter_on=2"]
    ask = {"position": full("3/b"), "roll": 2}
    others = [
        {},
        {"rules": {"enter_on": [6]}},
        {"board": "narrow"},
        {"rules": {"preset": "classic"}},
    ]
    answers = batch(*(ask | other for other in others), flags=flags)
    assert list(map(targets, answers)) == [["5", "c", "0"], ["5", "c"], ["5", "0"], ["5"]]


def test_the_users_config_is_read_only_when_given(tmp_path, monkeypatch):
    (tmp_path / "wahoo-pi").mkdir()
    (tmp_path / "wahoo-pi" / "config.toml").write_text("broken")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert batch(GOOD) == [ITS_ANSWER]


def test_status_can_be_fed_back():
    board = Board("custom", 5, 10, 3, 48, clockwise=False)
    game = game_at("c,7/b,b/-/-/- 1", board, PRESETS["shortcut"]).roll(1)
    [answer] = batch(status(game, board, game.setup.rules))
    assert targets(answer) == ["8", "43"]


@pytest.mark.parametrize(
    ("position", "advice", "reason"),
    [
        ("h4,h3,h2,50/b", 0, "wins the game"),
        ("30,2/49", 1, "bumps BLUE"),
        ("b/b", None, "no move"),
        ("h4,h3,h2,h1/7 2", None, "the game is over"),
    ],
)
def test_advice_is_an_index_or_null(position, advice, reason):
    [answer] = batch({"position": full(position), "roll": 5}, flags=["--advise"])
    assert (answer["advice"], answer["reason"]) == (advice, reason)


def test_a_finished_game_has_no_moves():
    over = GOOD | {"position": full("h4,h3,h2,h1/7 2")}
    assert batch(over) == [{"moves": [], "may_pass": False}]


def test_each_answer_comes_at_once_and_a_closed_pipe_is_quiet():
    pipe, line = subprocess.PIPE, json.dumps(GOOD) + "\n"
    with subprocess.Popen(BATCH, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as process:
        print(line, end="", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline()) == ITS_ANSWER
        process.stdout.close()
        process.stdin.write(line)
        process.stdin.close()
        assert process.stderr.read() == ""
