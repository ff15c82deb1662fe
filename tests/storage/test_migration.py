"""Folders that earlier releases wrote, with what those releases said of them."""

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

from tests.support.folders import (
    command,
    contents,
    disk_with_room,
    games_in,
    keep,
    opened,
    overwrite,
    told,
)
from tests.support.programs import need
from wahoo_pi.config.remembered import in_force
from wahoo_pi.config.settings import Settings
from wahoo_pi.records.replay import Replay
from wahoo_pi.records.roster import Roster, read_roster
from wahoo_pi.records.standings import Note
from wahoo_pi.storage.read_only import all_games

FIXTURES = Path(__file__).with_name("version_1")
GAMES = [Replay((FIXTURES / f"game_{n}.txt").read_text("utf-8")).play() for n in range(1, 7)]
SETTINGS = {"mute": {"chosen": True, "config": False}}


@pytest.fixture(params=["stopped", "unplugged"])
def folder(request, tmp_path):
    return shutil.copytree(FIXTURES / request.param, tmp_path / "state")


def version(folder):
    with closing(sqlite3.connect(folder / "games.db")) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def check_whole(folder):
    assert games_in(folder) == GAMES
    with opened(folder) as store:
        assert (store.trouble, store.works) == (None, True)
        assert (store.current(), store.remembered()) == (GAMES[-1], SETTINGS)
    assert (version(folder), games_in(folder)) == (3, GAMES)


def test_the_commands_read_format_1_where_it_lies(folder):
    before, stats = contents(folder), told(folder, "stats")
    assert stats["games"] == {"won": 3, "abandoned": 1, "unfinished": 1}
    wins = {each["name"]: (each["wins"], each["finished"]) for each in stats["ever"]}
    assert (wins["Ana"], wins["Vovó"], wins["expert"]) == ((2, 2), (1, 3), (0, 1))
    assert stats["dice"] == {"electronic": [43, 53, 74, 50, 50, 46], "own": [2, 4, 1, 5, 7, 8]}
    assert [game["number"] for game in told(folder, "games")["games"]] == [1, 2, 3, 5, 6]
    assert (games_in(folder), contents(folder)) == (GAMES, before)


def test_a_game_of_format_1_is_tonights_only_once_it_is_played_again(folder):
    assert told(folder, "stats")["tonight"] == []
    text = command(folder, "stats").stdout
    assert "Tonight\nNobody has played yet." in text
    with opened(folder) as store:
        store.save(store.current().roll(2))
    games = {each["name"]: each["games"] for each in told(folder, "stats")["tonight"]}
    assert games == {"Vovó": 1, "Ana": 1, "Bo": 1}


def test_migrating_keeps_every_game_and_figure_and_ends_the_waiting(folder):
    before, waited_for = [told(folder, "stats"), told(folder, "games")], []
    check_whole(folder)
    with opened(folder) as store:
        while not store.counted(Roster()).standings:
            pass
    assert [told(folder, "stats"), told(folder, "games")] == before
    all_games(folder, lambda done, _total: waited_for.append(done))
    assert waited_for == []


def test_a_full_disk_puts_off_the_migration_and_not_the_game(folder):
    (folder / "games.db-shm").touch()  # a pulled plug leaves one, and the fixture does not keep it
    with disk_with_room(), opened(folder) as store:
        assert (store.works, store.trouble, store.current()) == (False, None, GAMES[-1])
    check_whole(folder)


def test_a_damaged_format_1_file_is_rescued_into_this_format(folder):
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
    assert all_games(folder).order == ([1, 2, 4, 5, 6, 3], None, 5, 5, None)


FORMAT_2 = Path(__file__).with_name("version_2")


@pytest.fixture(params=["stopped", "unplugged"])
def folder_2(request, tmp_path):
    return shutil.copytree(FORMAT_2 / request.param, tmp_path / "state")


def check_figures(folder):
    for name in ("stats", "games"):
        assert told(folder, name) == json.loads((FORMAT_2 / f"{name}.json").read_text())


def check_whole_2(folder):
    check_figures(folder)
    with opened(folder) as store:
        assert (store.trouble, store.works, len(store.current().log)) == (None, True, 25)
        assert store.named_value("phones") == ["0123abcd"]
        chosen = in_force(Settings(), store.remembered())[0]
    assert (chosen.mute, chosen.setup().names) == (True, ("Ana", "", "Beto", ""))
    assert [person.name for person in chosen.roster.removed] == ["Zé"]
    check_figures(folder)
    assert version(folder) == 3


def test_format_2_opens_whole_and_then_has_a_second_copy(folder_2):
    check_whole_2(folder_2)
    (folder_2 / "games.db").unlink()
    check_whole_2(keep(folder_2))


def test_a_backup_made_before_the_migration_has_the_same_games_and_people(folder_2, tmp_path):
    command(folder_2, "backup", tmp_path / "old.zip")
    assert "Nothing was missing" in command(folder_2, "restore", tmp_path / "old.zip").stdout
    command(tmp_path / "new", "restore", tmp_path / "old.zip")
    check_figures(tmp_path / "new")


def test_if_format_2_has_lost_its_people_the_games_still_name_them(tmp_path):
    folder = shutil.copytree(FORMAT_2 / "stopped", tmp_path / "state")
    data = (folder / "games.db").read_bytes()
    (folder / "games.db").write_bytes(data.replace(b" settings {", b" settings ?"))
    with opened(folder) as store:
        roster = read_roster(store.remembered()["roster"]).add("Zed")
    assert [person[:2] for person in roster.people] == [
        (1, "Ana"), (2, "Anna"), (3, "Beto"), (4, "Vovó"), (5, "Zed")
    ]  # fmt: skip


MIGRATE = """
import os, sys
from wahoo_pi.storage.store import open_store
open_store(sys.argv[1])
os._exit(0)
"""


@pytest.mark.slow
@pytest.mark.parametrize("name", ["version_1/unplugged", "version_2/unplugged"])
def test_a_kill_amid_the_writes_of_the_migration_loses_nothing(tmp_path, name):
    need("strace")
    check = check_whole if name.startswith("version_1") else check_whole_2
    calls = [("pwrite64", 14), ("fsync,fdatasync", 3), ("ftruncate", 2), ("rename,renameat", 1)]
    for call, every in calls:
        for nth in count(1, every):
            copy = shutil.copytree(FIXTURES.parent / name, tmp_path / f"{call}{nth}")
            inject = ["-e", f"trace={call}", "-e", f"inject={call}:signal=KILL:when={nth}"]
            child = [sys.executable, "-BSc", MIGRATE, copy]
            environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
            done = subprocess.run(
                ["strace", "-o", os.devnull, *inject, *child], env=environment, check=False
            )
            check(copy)
            if done.returncode != -9:
                break
        assert (done.returncode, nth > 1) == (0, True)
