"""status, games, export, replay and stats, as they are run."""

import json
import os
import re
import sys

import pytest
from click.testing import CliRunner

from tests.support.eventful import eventful_game
from tests.support.folders import contents, keep, opened, run_sql
from tests.support.games import game_at, new_setup
from wahoo_pi.cli.commands import commands
from wahoo_pi.records.export import write_record
from wahoo_pi.records.line_syntax import MAX_BYTES
from wahoo_pi.records.roster import Roster, write_roster
from wahoo_pi.storage.database import IDS_A_GAME

NAMES = ("Vovó", "", "", "")
WAITING = game_at("12,3,b,b/1,b,b,b/-/- 1", names=NAMES).roll(3)
BUMPED = WAITING.choose(WAITING.moves[0])
WON = BUMPED.fix(*game_at("h4,h3,h2,54/b,b,b,b/-/- 1").position).roll(1)
READERS = ["status", "games", "export", "stats"]


def run(*args, stdin=None):
    return CliRunner().invoke(commands, list(map(str, args)), stdin, catch_exceptions=False)


def said(*args):
    result = run(*args)
    assert result.exit_code == 0, result.output
    return result.output


def rows(text):
    return [re.split(r"\s{2,}", line.strip()) for line in text.splitlines()]


@pytest.fixture
def state(tmp_path):
    return "--state-dir", keep(tmp_path / "state", WON, BUMPED.abandon(), WAITING)


def test_status_tells_the_current_game_in_words(state):
    text = said("status", *state)
    assert text.startswith("Game 3: Vovó (RED) to play a 3\n")
    assert ["Position", "12,3,b,b/1,b,b,b/-/- 1"] in rows(text)
    assert ["BLUE", "BLUE start +1, 3 in base"] in rows(text)


def test_status_tells_the_last_moves_of_a_saved_game(state):
    text = said("status", "--game", 2, *state)
    assert text.startswith("Game 2: abandoned\n")
    assert "moved to BLUE start +1 from 2 before BLUE start; BLUE back to base" in text


def test_status_json_while_the_service_runs(state):
    with opened(state[1]) as store:
        assert json.loads(said("status", "--json", *state))["roll"] == 3
        store.save(BUMPED)
        told = json.loads(said("status", "--json", *state))
        assert json.loads(said("status", "--json", "--game", 1, *state))["winners"] == [1]
    assert {"position", "board", "rules", "roll", "winners", "places", "history"} <= set(told)
    assert (told["position"], told["roll"]) == ("15,3,b,b/b,b,b,b/-/- 2", None)


def test_with_no_game_status_gives_the_configs_board_and_makes_nothing(tmp_path):
    config = tmp_path / "config.toml"
    config.write_text('[table]\nboard = "compact"\n[rules]\nshortcut = true')
    told = json.loads(said("status", "--json", "--config", config, "--state-dir", tmp_path / "s"))
    assert (told["position"], told["board"], told["rules"]["shortcut"]) == (None, "compact", True)
    assert list(tmp_path.iterdir()) == [config]


def test_status_reads_a_config_from_a_pipe(tmp_path):
    reading, writing = os.pipe()
    with os.fdopen(writing, "w") as pipe:
        pipe.write('[table]\nboard = "compact"')
    with os.fdopen(reading):
        told = said("status", "--json", "--config", f"/dev/fd/{reading}", "--state-dir", tmp_path)
    assert json.loads(told)["board"] == "compact"


def test_after_abandoning_there_is_no_current_game(tmp_path):
    state = "--state-dir", keep(tmp_path, WON, BUMPED.abandon())
    assert said("status", *state).startswith("No game is under way")
    assert json.loads(said("status", "--json", *state))["position"] is None
    assert said("export", *state).endswith("abandon\n")


@pytest.mark.parametrize("command", ["status", "export"])
@pytest.mark.parametrize("number", [0, 4])
def test_a_game_that_does_not_exist_is_an_error(state, command, number):
    result = run(command, "--game", number, *state)
    assert result.exit_code == 2
    assert f"there is no game {number}" in result.output


def test_an_empty_folder_has_no_games(tmp_path):
    for command in ("games", "stats"):
        assert said(command, "--state-dir", tmp_path).startswith("No games are saved")
    assert run("export", "--state-dir", tmp_path).exit_code == 2


@pytest.mark.parametrize("command", READERS)
def test_a_newer_database_gets_one_line_and_is_not_touched(state, command):
    run_sql(state[1], "PRAGMA user_version = 99")
    before, result = contents(state[1]), run(command, *state)
    assert (result.exit_code, len(result.output.splitlines())) == (2, 1)
    assert "newer wahoo-pi" in result.output
    assert contents(state[1]) == before


@pytest.mark.parametrize("command", READERS)
def test_a_closed_standard_output_is_no_crash(state, monkeypatch, command):
    monkeypatch.setattr(sys, "stdout", None)
    with pytest.raises(SystemExit, match=r"^0$"):
        commands([command, *map(str, state)])


def test_games_lists_each_with_its_result(state):
    run_sql(state[1], f"DELETE FROM entries WHERE id = {2 * IDS_A_GAME}")
    advice, _, _, won, damaged, waiting = rows(said("games", *state))
    assert "start wahoo-pi" in advice[0]
    assert won[2:] == ["Vovó (RED), BLUE", "standard", "classic", "2", "Vovó (RED) won"]
    assert damaged == ["2", "damaged"]
    assert (waiting[0], waiting[-1]) == ("3", "Vovó (RED) to play a 3")


def test_stats_counts_wins_and_bumps(state):
    text = said("stats", *state)
    assert text.startswith("Games: 3 (1 won, 1 abandoned, 1 unfinished)")
    assert ["Vovó", "3", "1", "1", "2", "0", "1", "1", "0", "0"] in rows(text)
    assert ["BLUE", "3", "1", "0", "0", "2", "0", "0", "1", "0"] in rows(text)
    assert "Too few rolls to tell" in text


def test_stats_counts_an_undone_roll_once_and_an_undone_bump_never(tmp_path):
    game = BUMPED.roll(2).undo(2).choose(WAITING.moves[1]).roll(2).seat_for_good(1, "greedy")
    table = rows(said("stats", "--state-dir", keep(tmp_path, game)))
    assert ["Rolls", "0", "1", "1", "0", "0", "0", "2"] in table
    assert ["greedy bot", "1", *"0" * 8] in table


def test_stats_keeps_the_familys_die_apart_and_forgets_its_mistyped_faces(tmp_path):
    own = game_at("b/b/-/- 1", own_die=True).roll(4).undo().roll(5)
    text = said("stats", "--state-dir", keep(tmp_path, WAITING, own))
    electronic, family = text.split("The family's own die")
    assert ["Rolls", "0", "0", "1", "0", "0", "0", "1"] in rows(electronic)
    assert ["Rolls", "0", "0", "0", "0", "1", "0", "1"] in rows(family)


@pytest.mark.parametrize("command", [*READERS, "replay"])
def test_a_name_is_never_markup_or_an_escape(tmp_path, command):
    name = "[/b][red]:smile:\x1b[2J"
    game = eventful_game(new_setup(names=(name,) * 4, colors=("\x1b]0;x", "red", "blue", "pink")))
    (tmp_path / "record").write_text(write_record(game))
    where = [tmp_path / "record"] if command == "replay" else ["--state-dir", keep(tmp_path, game)]
    text = CliRunner().invoke(commands, [command, *map(str, where)], color=True).output
    assert "[/b][red]:smile:" in text
    assert "\x1b" not in text


@pytest.mark.parametrize("command", ["status", "games", "stats"])
@pytest.mark.parametrize("name", ["👩\u200d👧", "علی\u200cرضا", "山田\u3000花子", "\U0001fae8"])
def test_a_name_in_any_writing_is_printed_as_it_is(tmp_path, command, name):
    game = game_at("12/1/-/- 1", names=(name, "é\u202e", "", ""))
    text = said(command, "--state-dir", keep(tmp_path, game))
    assert name in text
    assert "é\\u202e" in text


def test_a_long_list_of_games_has_the_same_rows_and_a_wait_is_announced(tmp_path):
    state = "--state-dir", keep(tmp_path / "long", *[WON] * 60)
    short = rows(said("games", "--state-dir", keep(tmp_path / "short", WON)))
    assert rows(said("games", *state))[:3:2] == short[::2]
    run_sql(state[1], "DELETE FROM summaries")
    result = run("stats", "--json", *state)
    assert (result.stderr, json.loads(result.stdout)["games"]["won"]) == ("Reading 60 games\n", 60)


def test_games_json_gives_each_seat(state):
    won = json.loads(said("games", "--json", *state))["games"][0]
    assert (won["number"], won["result"], won["rolls"]) == (1, "won", 2)
    red = {"seat": 1, "color": "red", "name": "Vovó", "bot": None, "place": 1}
    assert won["players"][0] == {**red, "bumps": 1, "bumped": 0}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_export_then_replay_shows_the_game_however_it_was_saved(state, tmp_path, encoding):
    record = tmp_path / "record.txt"
    record.write_text(said("export", "--game", 1, *state), encoding, newline="\r\n")
    text = said("replay", record)
    assert "[1] Vovó moved to home 1 from 2 before RED start\n\nGame: Vovó (RED) won\n" in text
    assert said("status", "--game", 1, *state).split("\n\n")[1] in text


def test_replay_reads_standard_input():
    assert "Game: Vovó (RED) won" in run("replay", "-", stdin=write_record(WON)).output
    assert "standard input: line 1: it is empty" in run("replay", "-", stdin="").output


def test_replay_names_the_illegal_line_and_shows_the_game_before_it(tmp_path):
    record = tmp_path / "record.txt"
    record.write_text(write_record(BUMPED) + "blue rolls 2: b to 0\n", "utf-8")
    result = run("replay", record)
    assert result.exit_code == 2
    assert f"{record}: line 11: blue's marble at b cannot move (needs 1 or 6)" in result.output
    assert "Game: BLUE to roll" in result.output


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (None, "cannot read it"),
        (b"\n" * (MAX_BYTES + 1), "larger than the limit"),
        (b"wahoo-pi record 1\n" + b"x" * 1001, "line 2: longer than the limit"),
        (b"SQLite format 3\0\x04\x00\x02\x02\x00@  \x00\x00\x00\x01", "not a text file"),
    ],
    ids=["missing", "huge", "long line", "binary"],
)
def test_replay_refuses_what_is_no_record(tmp_path, data, message):
    if data:
        (tmp_path / "record").write_bytes(data)
    result = run("replay", tmp_path / "record")
    assert (result.exit_code, len(result.output.splitlines())) == (2, 1)
    assert message in result.output


@pytest.mark.parametrize("command", READERS)
def test_people_go_by_the_names_they_have_now_late_arrivals_too(tmp_path, command):
    game = BUMPED.take_seat(2, None, "Bo", 2).roll(2)
    roster = Roster().joined_by(["Vovó", "Bo"]).rename(1, "Nana").rename(2, "Beto")
    text = said(
        command, "--state-dir", keep(tmp_path, game, settings={"roster": write_roster(roster)})
    )
    assert set(re.findall(r"\b(Vovó|Nana|Bo|Beto)\b", text)) == {"Nana", "Beto"}
    if command == "export":
        assert "Beto (GREEN)" in run("replay", "-", stdin=text).output
