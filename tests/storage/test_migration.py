"""Folders that the first release wrote, with the records that it exported from them."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.support.folders import contents, disk_with_room, games_in, keep, opened, overwrite
from tests.support.programs import need
from wahoo_pi.cli.commands import commands
from wahoo_pi.records.replay import Replay
from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Note
from wahoo_pi.storage.read_only import all_games

FIXTURES = Path(__file__).with_name("version_1")
GAMES = [Replay((FIXTURES / f"game_{n}.txt").read_text("utf-8")).play() for n in range(1, 7)]
SETTINGS = {"mute": {"chosen": True, "config": False}}


@pytest.fixture(params=["stopped", "unplugged"])
def folder(request, tmp_path):
    return shutil.copytree(FIXTURES / request.param, tmp_path / "state")


def told(command, folder):
    return json.loads(
        CliRunner().invoke(commands, [command, "--json", "--state-dir", folder]).stdout
    )


def version(folder):
    with closing(sqlite3.connect(folder / "games.db")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def check_whole(folder):
    assert games_in(folder) == GAMES
    with opened(folder) as store:
        assert (store.trouble, store.works) == (None, True)
        assert (store.current(), store.remembered()) == (GAMES[-1], SETTINGS)
    assert (version(folder), games_in(folder)) == (2, GAMES)


def test_the_commands_read_format_1_where_it_lies(folder):
    before, stats = contents(folder), told("stats", folder)
    assert stats["games"] == {"won": 3, "abandoned": 1, "unfinished": 1}
    wins = {each["name"]: (each["wins"], each["finished"]) for each in stats["ever"]}
    assert (wins["Ana"], wins["Vovó"], wins["expert"]) == ((2, 2), (1, 3), (0, 1))
    assert stats["dice"] == {"electronic": [43, 53, 74, 50, 50, 46], "own": [2, 4, 1, 5, 7, 8]}
    assert [game["number"] for game in told("games", folder)["games"]] == [1, 2, 3, 5, 6]
    assert (games_in(folder), contents(folder)) == (GAMES, before)


def test_a_game_of_format_1_is_tonights_only_once_it_is_played_again(folder):
    assert told("stats", folder)["tonight"] == []
    text = CliRunner().invoke(commands, ["stats", "--state-dir", folder]).stdout
    assert "Tonight\nNobody has played yet." in text
    with opened(folder) as store:
        store.save(store.current().roll(2))
    games = {each["name"]: each["games"] for each in told("stats", folder)["tonight"]}
    assert games == {"Vovó": 1, "Ana": 1, "Bo": 1}


def test_migrating_keeps_every_game_and_figure_and_ends_the_waiting(folder):
    before, waited_for = [told("stats", folder), told("games", folder)], []
    check_whole(folder)
    with opened(folder) as store:
        while not store.counted(Roster()).standings:
            pass
    assert [told("stats", folder), told("games", folder)] == before
    all_games(folder, lambda numbers: waited_for.extend(numbers) or numbers)
    assert waited_for == []


def test_a_full_disk_puts_off_the_migration_and_not_the_game(folder):
    (folder / "games.db-shm").touch()  # a pulled plug leaves one, and the fixture does not keep it
    with disk_with_room(), opened(folder) as store:
        assert (store.works, store.trouble, store.current()) == (False, None, GAMES[-1])
    check_whole(folder)


def test_a_damaged_format_1_file_is_rescued_into_format_2(folder):
    overwrite(folder / "games.db", 200, b"\xff" * 800)
    keep(folder)
    check_whole(folder)


def test_a_rescue_keeps_the_current_game_the_seasons_and_the_named_values(folder):
    with opened(folder) as store:
        store.note(Note.NEW_SEASON)
        resumed = store.take_up(3)
        store.keep_named_value("phones", ["é"])
    overwrite(folder / "games.db", 0, b"x")
    with opened(folder) as store:
        assert (store.current(), store.named_value("phones")) == (resumed, ["é"])
    assert all_games(folder).order == ([1, 2, 4, 5, 6, 3], None, 5, 5)


MIGRATE = """
import sys
from pathlib import Path
from wahoo_pi.records.roster import Roster
from wahoo_pi.storage.store import open_store
store = open_store(Path(sys.argv[1]))
while not store.counted(Roster()).standings:
    pass
store.close()
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "every"), [("pwrite64", 5), ("fsync,fdatasync", 1), ("ftruncate", 1)]
)
def test_a_kill_amid_the_writes_of_the_migration_loses_nothing(folder, tmp_path, call, every):
    need("strace")
    for nth in count(1, every):
        copy = shutil.copytree(folder, tmp_path / str(nth))
        inject = ["-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={nth}"]
        child = [sys.executable, "-Sc", MIGRATE, copy]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
        done = subprocess.run(
            ["strace", "-o", os.devnull, *inject, *child], env=environment, check=False
        )
        check_whole(copy)
        if done.returncode != -9:
            break
    assert (done.returncode, nth > 1) == (0, True)
