import os
import random
import shutil
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.eventful import anything_at_all, anything_next, eventful_game, eventful_games
from tests.support.folders import (
    contents,
    disk_with_room,
    games_in,
    keep,
    left_alone,
    opened,
    overwrite,
    run_sql,
    told,
    unplugged,
)
from tests.support.games import new_setup, random_game, setups
from wahoo_pi.records.export import write_record
from wahoo_pi.records.replay import Replay
from wahoo_pi.records.roster import Roster
from wahoo_pi.storage.database import IDS_A_GAME, PAGE_SIZE
from wahoo_pi.storage.rebuild import rebuilt
from wahoo_pi.ui.signals import Trouble

OLD, CURRENT = random_game(seed=1, events=200), random_game(seed=2, events=200)
SETTINGS = {"mute": True}
DATABASE_FILES = ("games.db", "games.db-wal")


@pytest.fixture
def folder(tmp_path):
    return keep(tmp_path / "state", OLD, CURRENT, settings=SETTINGS)


def restarted(folder):
    """The game that a service resumes, once it has set the damaged files aside as they were."""
    wreck = {name: data for name, data in contents(folder).items() if name in DATABASE_FILES}
    with opened(folder) as store:
        assert (store.trouble, store.works) == (Trouble.DAMAGED, True)
        game = store.current()
    assert contents(folder / "damaged-1") == wreck
    with opened(folder) as store:
        assert (store.trouble, store.current()) == (None, game)
    return game


def test_a_file_that_sqlite_cannot_open_still_gives_up_everything(folder):
    overwrite(folder / "games.db", 0, b"\xff" * 100)
    assert restarted(folder) == CURRENT
    assert games_in(folder) == [OLD, CURRENT]
    with opened(folder) as store:
        assert store.remembered() == SETTINGS


def test_games_outlive_the_pages_that_held_their_set_up(folder):
    overwrite(folder / "games.db", 0, bytes(4096))
    assert restarted(folder) == CURRENT


def test_long_names_are_rescued_though_they_span_pages(tmp_path):
    game = random_game(new_setup(names=("é" * 90,) * 4), events=20)
    run_sql(keep(tmp_path, game), "INSERT INTO kept VALUES ('x', 'x')")
    shutil.rmtree(tmp_path / "copies")
    assert restarted(tmp_path) == game


@pytest.mark.parametrize("wreck", [b"", b"SQLite format 3\0", b"not a database " * 999])
def test_with_nothing_to_rescue_play_starts_afresh(tmp_path, wreck):
    (tmp_path / "games.db").write_bytes(wreck)
    assert restarted(tmp_path) is None


def test_another_programs_database_is_set_aside_not_written_in(tmp_path):
    run_sql(tmp_path, "CREATE TABLE games (title)")
    assert restarted(tmp_path) is None


def test_a_file_cut_short_loses_nothing(folder):
    os.truncate(folder / "games.db", (folder / "games.db").stat().st_size // 4 & -PAGE_SIZE)
    assert (restarted(folder), games_in(folder)) == (CURRENT, [OLD, CURRENT])


@pytest.mark.parametrize("line", ["'x'", "7", "x'ff00'", "replace(line, ',-1', ',11')"])
@pytest.mark.parametrize("number", [1, 2])
def test_one_bad_row_is_found_at_the_start_and_costs_nothing(folder, line, number):
    run_sql(folder, f"UPDATE entries SET line = {line} WHERE id = {number * IDS_A_GAME + 50}")
    assert (restarted(folder), games_in(folder)) == (CURRENT, [OLD, CURRENT])


def test_with_no_second_copy_a_bad_row_costs_a_roll_or_two(folder):
    run_sql(folder, "UPDATE entries SET line = 'x' WHERE id % 1000 = 50")
    shutil.rmtree(folder / "copies")
    restarted(folder)
    for game, whole in zip(games_in(folder), (OLD, CURRENT), strict=True):
        assert game.state == whole.state
        assert len([*game.finished_rolls()]) >= len([*whole.finished_rolls()]) - 2


@pytest.mark.parametrize("met_by", ["upkeep", "take_up", "counted"])
def test_damage_in_an_old_game_is_mended_when_it_is_found(tmp_path, met_by):
    games = [random_game(seed=seed, events=30) for seed in range(8)]
    run_sql(keep(tmp_path, *games), f"UPDATE entries SET line = 'x' WHERE id = {IDS_A_GAME + 9}")
    assert told(tmp_path, "games")["games"][0] == {"number": 1, "result": "damaged"}
    run_sql(tmp_path, "DELETE FROM summaries WHERE id = 1")
    with opened(tmp_path) as store:
        assert store.trouble is None
        match met_by:
            case "upkeep":
                left_alone(store)
            case "take_up":
                assert store.take_up(1) == games[0]
            case "counted":
                assert store.counted(Roster()).percent is not None
        assert (store.trouble, games_in(tmp_path)) == (Trouble.DAMAGED, games)


def test_the_commands_make_lost_summaries_again(folder):
    before = told(folder, "stats")
    with closing(sqlite3.connect(folder / "games.db")) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'summaries'"
        (page,) = database.execute(query).fetchone()
    overwrite(folder / "games.db", (page - 1) * PAGE_SIZE, bytes(PAGE_SIZE))
    assert told(folder, "stats") == before


def test_a_damaged_copy_is_set_aside_and_written_again(folder):
    before = contents(folder)
    overwrite(folder / "copies/game-00001.txt", 200, b"x")
    spoiled = (folder / "copies/game-00001.txt").read_bytes()
    after = contents(keep(folder))
    assert after["copies/game-00001.txt"] == before["copies/game-00001.txt"]
    assert after["damaged-1/game-00001.txt"] == spoiled


def test_a_rescue_does_not_bring_back_an_earlier_setting_or_a_forgotten_phone(tmp_path):
    with opened(tmp_path / "live") as store:
        for value in (["paired"], []):
            store.keep_named_value("phones", value)
            store.remember({"mute": not value})
            if value:
                stale = (tmp_path / "live/copies/journal.txt").read_bytes()
        folder = unplugged(tmp_path / "live", tmp_path / "cut")
    (folder / "copies/journal.txt").write_bytes(stale)
    (folder / "games.db").unlink()
    with opened(folder) as store:
        assert (store.named_value("phones"), store.remembered()) == ([], {"mute": True})


@pytest.mark.parametrize("table", ["entries", "games", "kept", "timeline"])
def test_a_missing_table_is_damage(folder, table):
    run_sql(folder, f"PRAGMA secure_delete = OFF; DROP TABLE {table}")
    assert restarted(folder).state == CURRENT.state


@pytest.fixture
def cut(tmp_path):
    """A folder whose current game is all in the write-ahead log."""
    first, *later = eventful_games(events=60)
    with opened(keep(tmp_path / "live", OLD)) as store:
        store.begin(first)
        for game in later:
            store.save(game)
        return unplugged(tmp_path / "live", tmp_path / "cut"), [first, *later]


@pytest.mark.parametrize("at", [0, 9, 17, 30, 40, 5_000, 40_000])
def test_damage_inside_the_log_does_not_silently_turn_the_game_back(cut, at):
    folder, games = cut
    overwrite(folder / "games.db-wal", at, b"\x55")
    with opened(folder) as store:
        assert (store.trouble, store.current()) == (Trouble.DAMAGED, games[-1])
    assert games_in(folder) == [OLD, games[-1]]


@pytest.mark.parametrize("written", [1, 500, 1_047])
@pytest.mark.parametrize("hole", [False, True])
def test_a_last_write_torn_by_a_power_cut_is_no_damage(tmp_path, written, hole):
    with opened(tmp_path / "live") as store:
        store.begin(CURRENT)
        folder = unplugged(tmp_path / "live", tmp_path / "cut")
        store.save(CURRENT.undo())
        before, after = ((each / "games.db-wal").read_bytes() for each in (folder, store.folder))
    assert (len(after) - 1) // 4096 > (len(before) - 1) // 4096, "two commits share a block"
    torn = len(before) + written
    rest = bytes(1_048 - written) + after[len(before) + 1_048 :] if hole else b""
    (folder / "games.db-wal").write_bytes(after[:torn] + rest)
    with opened(folder) as store:
        assert store.trouble is None
        assert store.current() == CURRENT or (hole and written == 1_047)


@pytest.mark.parametrize("size", [0, 16, 32, 33, 600])
def test_a_log_that_was_only_just_begun_is_no_damage(cut, size):
    wal = (cut[0] / "games.db-wal").read_bytes()[:size]
    folder = keep(cut[0].with_name("stopped"), OLD)
    (folder / "games.db-wal").write_bytes(wal)
    assert games_in(folder) == [OLD]
    with opened(folder) as store:
        assert (store.trouble, store.works, store.current()) == (None, True, OLD)


@pytest.mark.parametrize("size", [None, 100, 30_000])
def test_a_lost_log_is_told_of_and_made_good(cut, size):
    folder, games = cut
    wal = folder / "games.db-wal"
    wal.unlink() if size is None else os.truncate(wal, size)
    assert (restarted(folder), games_in(folder)) == (games[-1], [OLD, games[-1]])


def test_an_older_database_copied_over_an_unplugged_folder_is_noticed(tmp_path):
    older = contents(keep(tmp_path / "live", OLD))
    with opened(tmp_path / "live") as store:
        store.begin(CURRENT)
        folder = unplugged(tmp_path / "live", tmp_path / "cut")
    for name, data in older.items():
        (folder / name).write_bytes(data)
    assert (restarted(folder), games_in(folder)) == (CURRENT, [OLD, CURRENT])


@pytest.mark.parametrize("of_format_2", [False, True])
def test_another_database_copied_over_an_unplugged_folder_is_not_mixed_with_it(cut, of_format_2):
    folder, _ = cut
    other = keep(folder.with_name("other"), CURRENT)
    if of_format_2:
        other = Path(__file__).parent / "version_2/stopped"
    before = contents(folder)
    shutil.copy(other / "games.db", folder)
    with opened(folder) as store:
        assert left_alone(store).trouble is Trouble.DAMAGED
    assert games_in(folder) == games_in(other)
    del before["games.db"], before["games.db-shm"]
    assert contents(folder / "damaged-1") == before


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_log_without_its_database_is_rescued_not_deleted(cut, lose):
    folder, games = cut
    lose(folder / "games.db")
    assert restarted(folder) == games[-1]


def test_earlier_wrecks_are_never_overwritten(tmp_path):
    for wreck in (b"first", b"second", b"third"):
        (tmp_path / "games.db").write_bytes(wreck)
        keep(tmp_path)
    kept = [path.read_bytes() for path in sorted(tmp_path.glob("damaged-*/games.db"))]
    assert kept == [b"first", b"second", b"third"]


def test_damage_met_in_mid_game_loses_nothing_of_that_game(folder):
    with opened(folder) as store:
        game = store.current()
        run_sql(folder, "DROP TABLE entries; DROP TABLE kept")
        store.save(game := game.undo())
        assert (store.trouble, store.works) == (Trouble.DAMAGED, True)
    with opened(folder) as store:
        assert (store.current(), store.remembered()) == (game, SETTINGS)


def test_with_no_room_for_a_rescue_play_goes_on_and_the_rescue_follows(folder):
    overwrite(folder / "games.db", 0, b"x")
    wreck = contents(folder)
    with disk_with_room(), opened(folder) as store:
        assert (store.trouble, store.works, store.current()) == (Trouble.DAMAGED, False, CURRENT)
        store.save(CURRENT.undo())
        assert contents(folder) == wreck
        with disk_with_room(-1):
            store.catch_up()
    assert games_in(folder) == [OLD, CURRENT.undo()]
    assert contents(folder / "damaged-1") == {"games.db": wreck["games.db"]}


class PowerCut(BaseException):
    pass


@pytest.mark.parametrize("renames", range(4))
def test_a_rescue_cut_off_at_any_step_is_finished_by_the_next_start(
    cut, tmp_path, monkeypatch, renames
):
    folder, games = cut
    overwrite(folder / "games.db-wal", 0, b"x")
    wreck = {name: (folder / name).read_bytes() for name in ("games.db", "games.db-wal")}
    done, rename = count(), Path.rename

    def rename_or_die(path, to):
        if next(done) == renames:
            unplugged(folder, tmp_path / "again")
            raise PowerCut
        return rename(path, to)

    with monkeypatch.context() as patch, pytest.raises(PowerCut):
        patch.setattr(Path, "rename", rename_or_die)
        keep(folder)
    with opened(tmp_path / "again") as store:
        assert (store.trouble, store.current()) == (Trouble.DAMAGED, games[-1])
    assert contents(tmp_path / "again" / "damaged-1") == wreck


@settings(max_examples=25, derandomize=True)
@given(setups(), st.integers(0, 999), st.sampled_from([anything_next, anything_at_all]))
def test_a_mended_game_has_the_last_position_and_its_record_replays(setup, seed, doing):
    game, rng = eventful_game(setup, seed, doing=doing), random.Random(seed)
    entries = list(game.log)
    for _ in range(3):
        start = rng.randrange(len(entries) - 21)
        del entries[start : start + rng.randint(1, 20)]
    whole = rebuilt(setup, entries)
    assert whole.position == game.position
    assert list(Replay(write_record(whole)).play().log) == list(whole.log)


@pytest.mark.parametrize("seed", range(3))
def test_mending_changes_nothing_where_nothing_is_missing(seed):
    game = eventful_game(seed=seed, events=400, doing=anything_at_all)
    assert rebuilt(game.setup, game.log) == game
