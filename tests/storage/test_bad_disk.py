import io
import sqlite3
from contextlib import suppress

import pytest

from tests.support.eventful import eventful_game, eventful_games
from tests.support.folders import (
    contents,
    disk_with_room,
    games_in,
    keep,
    opened,
    run_sql,
    unplugged,
)
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage.backup import write_backup
from wahoo_pi.storage.database import Database
from wahoo_pi.storage.read_only import remembered
from wahoo_pi.storage.restore import check_backup, restore
from wahoo_pi.storage.store import open_store
from wahoo_pi.ui.signals import Trouble

FIRST, SECOND, THIRD = (eventful_games(seed=seed, events=30) for seed in range(3))


def play(store, games):
    store.begin(games[0])
    for game in games[1:]:
        store.save(game)


def test_play_goes_on_on_a_full_disk_and_everything_catches_up_in_order(tmp_path, caplog):
    with opened(tmp_path) as store:
        play(store, FIRST[:10])
        with disk_with_room():
            store.save(FIRST[-1])
            store.remember({"mute": True})
            play(store, SECOND)
            play(store, THIRD[:20])
            store.catch_up()
            assert (store.works, store.current()) == (False, THIRD[19])
        assert games_in(tmp_path) == [FIRST[9]]
        store.catch_up()
        assert (store.works, store.trouble) == (True, None)
        store.save(THIRD[-1])
        assert games_in(tmp_path) == [FIRST[-1], SECOND[-1], THIRD[-1]]
    assert remembered(tmp_path) == {"mute": True}
    assert [message.split()[:4] for message in caplog.messages] == [
        ["games", "are", "not", "being"],
        ["saving", "has", "caught", "up"],
    ]


@pytest.mark.parametrize("room", range(0, 60_000, 4_999))
def test_a_disk_can_fill_in_the_middle_of_any_write(tmp_path, room):
    with disk_with_room(room), opened(tmp_path / "live") as store:
        play(store, FIRST)
        play(store, SECOND)
        with disk_with_room(-1):
            with opened(unplugged(tmp_path / "live", tmp_path / "cut")) as restarted:
                assert restarted.current() in (None, *FIRST, *SECOND)
                assert restarted.trouble is None
            store.catch_up()
            assert games_in(tmp_path / "live") == [FIRST[-1], SECOND[-1]]


@pytest.mark.parametrize("clean_stop", [True, False])
def test_a_game_resumes_from_a_disk_that_takes_no_writes(tmp_path, clean_stop):
    with opened(keep(tmp_path / "before", settings={"mute": True})) as store:
        play(store, FIRST[:20])
        unplugged(tmp_path / "before", tmp_path / "cut")
    folder = tmp_path / ("before" if clean_stop else "cut")
    with disk_with_room(), opened(folder) as store:
        assert (store.works, store.trouble) == (False, None)
        assert (store.current(), store.remembered()) == (FIRST[19], {"mute": True})
        store.save(FIRST[-1])
        with disk_with_room(-1):
            store.close()
    assert games_in(folder) == [FIRST[-1]]


def test_a_folder_that_turns_up_late_keeps_its_games_and_gets_the_new_ones(tmp_path):
    (tmp_path / "card").symlink_to("mounted")
    with opened(tmp_path / "card" / "state") as store:
        play(store, SECOND)
        assert not store.works
        (tmp_path / "mounted").mkdir()
        keep(tmp_path / "card" / "state", FIRST[-1], settings={"mute": True})
        store.catch_up()
        assert (store.works, store.current()) == (True, SECOND[-1])
    assert games_in(tmp_path / "card" / "state") == [FIRST[-1], SECOND[-1]]
    assert remembered(tmp_path / "card" / "state") == {"mute": True}


def test_a_commit_that_reached_the_disk_but_reported_failure_is_not_applied_twice(
    tmp_path, monkeypatch
):
    write_game = Database.write_game

    def write_then_fail(database, *args, **kwargs):
        write_game(database, *args, **kwargs)
        database.connection.commit()
        raise sqlite3.OperationalError("disk I/O error")

    with opened(tmp_path) as store:
        with monkeypatch.context() as patch:
            patch.setattr(Database, "write_game", write_then_fail)
            play(store, FIRST[:3])
            play(store, SECOND[:3])
        store.catch_up()
    assert games_in(tmp_path) == [FIRST[2], SECOND[2]]


def test_another_programs_write_lock_only_delays_saving(tmp_path):
    with opened(tmp_path) as store:
        store.begin(FIRST[0])
        other = sqlite3.connect(tmp_path / "games.db")
        other.execute("BEGIN IMMEDIATE")
        store.save(FIRST[1])
        assert (store.works, store.trouble) == (False, None)
        other.close()
        store.save(FIRST[2])
        assert store.works
    assert games_in(tmp_path) == [FIRST[2]]


def test_a_newer_database_is_left_byte_for_byte_and_play_goes_on(tmp_path, caplog):
    run_sql(keep(tmp_path, eventful_game()), "PRAGMA user_version = 99; DROP TABLE entries")
    before = contents(tmp_path)
    with opened(tmp_path) as store:
        assert (store.trouble, store.works, store.current()) == (Trouble.NEWER, False, None)
        play(store, FIRST)
        store.remember({"mute": True})
        store.catch_up()
        assert (store.works, store.current()) == (False, FIRST[-1])
    assert contents(tmp_path) == before
    assert "upgrade" in caplog.text


def test_a_newer_version_that_is_only_in_the_log_is_respected_too(tmp_path):
    newer = sqlite3.connect(keep(tmp_path / "live", eventful_game()) / "games.db")
    newer.execute("PRAGMA user_version = 99")
    folder = unplugged(tmp_path / "live", tmp_path / "cut")
    newer.close()
    before = contents(folder)
    with opened(folder) as store:
        assert store.trouble is Trouble.NEWER
    assert contents(folder) == before


def test_a_restore_never_takes_the_number_of_a_game_that_waits_to_be_saved(tmp_path):
    play(other := open_store(None), FIRST)
    write_backup(other, file := io.BytesIO())
    with opened(tmp_path) as store:
        next(steps := restore(store, check_backup(store, file)))
        with disk_with_room():
            play(store, SECOND)
        with suppress(WahooError):
            list(steps)
        store.catch_up()
        list(restore(store, check_backup(store, file)))
    assert games_in(tmp_path) == [SECOND[-1], FIRST[-1]]
