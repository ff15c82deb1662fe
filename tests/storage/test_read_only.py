import os
import time
from pathlib import Path

import pytest

from tests.support.eventful import eventful_game, eventful_games
from tests.support.folders import contents, games_in, keep, opened, overwrite, run_sql, unplugged
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage import wal
from wahoo_pi.storage.database import IDS_A_GAME
from wahoo_pi.storage.read_only import all_games, read, remembered, saved_game

GAMES = [eventful_game(seed=seed, events=30) for seed in range(3)]


@pytest.mark.parametrize("name", [".", "missing"])
def test_with_no_database_there_is_nothing_and_nothing_is_made(tmp_path, name):
    folder = tmp_path / name
    assert (saved_game(folder), games_in(folder), remembered(folder)) == (None, [], {})
    assert not list(tmp_path.iterdir())


def test_games_count_from_one_and_the_newest_is_the_default(tmp_path):
    keep(tmp_path, *GAMES)
    assert [saved_game(tmp_path, number).game for number in (1, 2, 3, None)] == [*GAMES, GAMES[2]]


@pytest.mark.parametrize("number", [0, -1, 4, 10**30])
def test_a_number_with_no_game_is_an_error(tmp_path, number):
    with pytest.raises(WahooError, match=f"there is no game {number} in .*wahoo-pi games"):
        saved_game(keep(tmp_path, *GAMES), number)


@pytest.mark.parametrize("name", ["vovó's games?mode=rw #1 100%", "file:x", ":memory:", "\udcff"])
def test_a_folder_may_have_any_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    assert games_in(keep(Path(name), *GAMES)) == GAMES


def test_a_reader_follows_a_running_service(tmp_path):
    with opened(tmp_path) as store:
        for game in eventful_games(events=10):
            store.save(game)
            assert saved_game(tmp_path).game == game


def test_a_reader_outlasts_a_service_that_stops_and_starts_under_it(tmp_path, monkeypatch):
    keep(tmp_path, *GAMES)
    gone, has_frames = [FileNotFoundError()] * 3, wal.has_frames

    def vanishing(folder):
        if gone:
            raise gone.pop()
        return has_frames(folder)

    monkeypatch.setattr(wal, "has_frames", vanishing)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    assert (games_in(tmp_path), gone) == (GAMES, [])


def test_a_slow_reader_sees_one_moment_and_does_not_stop_the_saving(tmp_path):
    def slowly(database):
        store.save(GAMES[1].abandon())
        store.begin(GAMES[2])
        assert store.works
        return database.numbers(), database.game(2).game

    with opened(keep(tmp_path, *GAMES[:2])) as store:
        assert read(tmp_path, slowly) == ([1, 2], GAMES[1])


def test_a_service_that_plays_and_stops_under_a_paused_reader_damages_nothing(tmp_path):
    later = [eventful_game(seed=seed) for seed in range(3)]
    to_play = [later]

    def paused(database):
        database.game(1)
        if to_play:
            keep(tmp_path, *to_play.pop())
        return [database.game(number).game for number in database.numbers()]

    assert read(keep(tmp_path, *GAMES), paused) == GAMES + later


@pytest.mark.parametrize("stop", ["clean", "plug", "plug, and no -shm in the backup"])
def test_reading_leaves_the_folder_byte_for_byte(tmp_path, stop):
    with opened(tmp_path / "clean") as store:
        store.begin(GAMES[0])
        store.remember({"mute": True})
        unplugged(tmp_path / "clean", tmp_path / "cut")
    folder = tmp_path / ("clean" if stop == "clean" else "cut")
    if "-shm" in stop:
        (folder / "games.db-shm").unlink()
    before = contents(folder)
    assert (games_in(folder), remembered(folder)) == (GAMES[:1], {"mute": True})
    assert contents(folder) == before


def test_the_service_clears_side_files_that_another_users_sqlite_left(tmp_path, monkeypatch):
    keep(tmp_path, GAMES[0])
    strangers = [tmp_path / "games.db-wal", tmp_path / "games.db-shm"]
    for path in strangers:
        path.touch(0o440)
    # Root may write to anything, so go by the mode as everyone else must.
    monkeypatch.setattr(os, "access", lambda path, _: bool(path.stat().st_mode & 0o200))
    with opened(tmp_path) as store:
        assert (store.works, store.current()) == (True, GAMES[0])
        assert all(path.stat().st_mode & 0o200 for path in strangers)


@pytest.mark.parametrize("read", [saved_game, games_in, remembered])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda folder: run_sql(folder, "PRAGMA user_version = 7"), "newer wahoo-pi.*upgrade"),
        (lambda folder: overwrite(folder / "games.db", 0, b"x"), "damaged.*start wahoo-pi"),
    ],
)
def test_a_newer_or_damaged_database_is_named_and_not_touched(tmp_path, read, spoil, message):
    spoil(keep(tmp_path, *GAMES))
    before = contents(tmp_path)
    with pytest.raises(WahooError, match=message):
        read(tmp_path)
    assert contents(tmp_path) == before


def test_one_damaged_game_does_not_hide_the_others(tmp_path):
    run_sql(keep(tmp_path, *GAMES), f"DELETE FROM entries WHERE id = {2 * IDS_A_GAME + 5}")
    run_sql(tmp_path, "DELETE FROM summaries")
    first, second, third = all_games(tmp_path).summaries.values()
    assert (first.last, second, third.last) == (GAMES[0].last, None, GAMES[2].last)
    with pytest.raises(WahooError, match=r"game 2 in .* is damaged"):
        saved_game(tmp_path, 2)


@pytest.mark.parametrize("use", [saved_game, opened])
@pytest.mark.parametrize("name", ["file", "file/state"])
def test_a_file_given_as_the_folder_is_a_clear_error(tmp_path, use, name):
    (tmp_path / "file").touch()
    with pytest.raises(WahooError, match="file, a file: give --state-dir a folder"):
        use(tmp_path / name)
