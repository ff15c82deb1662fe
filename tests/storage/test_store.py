import gc
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
import tracemalloc
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.eventful import eventful_game, eventful_games
from tests.support.folders import contents, games_in, keep, opened, unplugged
from tests.support.games import game_at, new_setup, played_on, random_game, setups
from tests.support.programs import need
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.game import Game
from wahoo_pi.storage import codec
from wahoo_pi.storage.read_only import saved_game
from wahoo_pi.storage.store import open_store

ROOT = Path(__file__).parents[2]


def test_a_new_folder_has_no_game_and_no_settings(tmp_path):
    with opened(tmp_path / "not" / "yet") as store:
        assert (store.current(), store.remembered()) == (None, {})
        assert (store.works, store.trouble) == (True, None)


@settings(max_examples=12)
@given(setups(), st.integers(0, 99), st.booleans(), st.text(max_size=300))
def test_any_game_comes_back_with_its_own_board_and_rules(setup, seed, own_die, name):
    setup = setup._replace(own_die=own_die, names=(name,) * setup.board.seats)
    game = eventful_game(setup, seed, events=80)
    with tempfile.TemporaryDirectory() as folder, opened(keep(Path(folder), game)) as store:
        assert store.current() == game


def test_each_save_is_there_after_a_pulled_plug(tmp_path):
    first, *later = eventful_games(events=25)
    with opened(tmp_path / "live") as store:
        store.begin(first)
        for n, game in enumerate(later):
            store.save(game)
            with opened(unplugged(tmp_path / "live", tmp_path / str(n))) as restarted:
                assert (restarted.current(), restarted.trouble) == (game, None)


def test_a_resumed_game_can_be_undone_to_its_start_and_saved_again(tmp_path):
    won = random_game()
    with opened(keep(tmp_path, won)) as store:
        game = store.current()
        assert game.state.winners
        store.save(game.undo().undo(len(list(game.undoable())) - 1))
    assert games_in(tmp_path)[0].position.marbles == won.log[0].state.position.marbles


def test_resuming_decodes_only_the_entries_that_are_asked_for(tmp_path, monkeypatch):
    keep(tmp_path, random_game())
    decoded, read_entry = [], codec.read_entry
    monkeypatch.setattr(codec, "read_entry", lambda v: decoded.append(v) or read_entry(v))
    with opened(tmp_path) as store:
        store.save(store.current().undo())
    assert 0 < len(decoded) <= 6


def test_a_resumed_game_outlives_its_store(tmp_path):
    game = eventful_game()
    with opened(keep(tmp_path, game)) as store:
        resumed = store.current()
    (tmp_path / "games.db").unlink()
    assert resumed == game


@pytest.mark.parametrize("on_disk", [True, False])
def test_an_abandoned_game_is_not_current(tmp_path, on_disk):
    game = game_at("1,b,b,b/2,b,b,b/-/- 1")
    with opened(tmp_path if on_disk else None) as store:
        store.begin(game)
        assert store.current() == game
        store.save(game.abandon())
        assert store.current() is None


def test_an_abandoned_game_is_kept_and_does_not_bring_back_the_one_before(tmp_path):
    games = [random_game(), eventful_game().abandon()]
    with opened(keep(tmp_path, *games)) as store:
        assert store.current() is None
    assert games_in(tmp_path) == games


def test_games_keep_their_order_when_the_clock_jumps(tmp_path, monkeypatch):
    games = [eventful_game(seed=seed, events=9) for seed in range(3)]
    for game, clock in zip(games, (4e9, 0, 2e9), strict=True):
        monkeypatch.setattr(time, "time", lambda clock=clock: clock)
        keep(tmp_path, game)
    assert games_in(tmp_path) == games
    with opened(tmp_path) as store:
        assert store.current() == games[-1]


def test_settings_are_replaced_as_a_whole(tmp_path):
    keep(tmp_path, settings={"mute": True, "language": "pt-BR"})
    with opened(keep(tmp_path, settings={"players": ["person", None]})) as store:
        assert store.remembered() == {"players": ["person", None]}


def test_a_second_service_is_refused_and_changes_nothing(tmp_path):
    with opened(keep(tmp_path, eventful_game())):
        before = contents(tmp_path)
        with pytest.raises(WahooError, match=r"another wahoo-pi is using .*--state-dir"):
            open_store(tmp_path)
        assert contents(tmp_path) == before


def test_a_killed_service_lets_go_of_the_folder(tmp_path):
    holder = "import sys; from wahoo_pi.storage.store import *; open_store(sys.argv[1]); "
    command = [sys.executable, "-uc", holder + "print(); input()", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as service:
        service.stdout.readline()
        with pytest.raises(WahooError):
            open_store(tmp_path)
        service.send_signal(signal.SIGKILL)
    with opened(tmp_path) as store:
        assert store.works


def test_a_clean_stop_leaves_the_database_and_the_second_copies(tmp_path):
    files = contents(keep(tmp_path, eventful_game(), eventful_game()))
    assert sorted(files) == ["copies/game-00001.txt", "copies/journal.txt", "games.db"]


@pytest.mark.parametrize(("umask", "mode"), [(0o007, 0o660), (0o022, 0o644), (0o077, 0o600)])
def test_every_file_follows_the_umask(tmp_path, umask, mode):
    before = os.umask(umask)
    try:
        with opened(tmp_path):
            modes = [(tmp_path / name).stat().st_mode & 0o777 for name in contents(tmp_path)]
            assert modes == [mode] * 4
    finally:
        os.umask(before)


SAVES = """
import os, sys
from tests.support.eventful import eventful_games
from wahoo_pi.storage.read_only import saved_game
from wahoo_pi.storage.store import open_store

games = eventful_games(events=3600)
store = open_store(sys.argv[1])
store.begin(games[0])
for n, game in enumerate(games[3::3]):
    if n == 20:
        store.close()
        store = open_store(sys.argv[1])
        store.end_evening(with_next_save=True)
    os.getppid()
    store.save(game)
    os.getpgrp()
"""


def test_each_save_is_one_sync_even_first_after_a_start_and_past_sqlites_checkpoint(tmp_path):
    trace = tmp_path / "trace"
    calls = "trace=getppid,getpgrp,fsync,fdatasync"
    strace = [need("strace"), "-f", "--seccomp-bpf", "-o", trace, "-e", calls]
    subprocess.run([*strace, sys.executable, "-c", SAVES, tmp_path / "state"], check=True, cwd=ROOT)
    saves = [part.split("getpgrp(")[0] for part in trace.read_text().split("getppid(")[1:]]
    assert [save.count("sync(") for save in saves] == [1] * 1200


def test_a_store_in_memory_touches_no_file_and_keeps_no_old_games_decoded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    store = open_store(None)
    tracemalloc.start()
    try:
        for n in range(2000):
            store.begin(game := Game.start(new_setup()))
            store.save(game.roll(3))
            store.remember({"games": n})
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert held < 50_000
    assert (store.current(), store.remembered()) == (game.roll(3), {"games": 1999})
    assert not contents(tmp_path)


def test_a_very_long_game_does_not_grow_the_log_without_end(tmp_path, monkeypatch):
    monkeypatch.setattr("wahoo_pi.storage.store.CHECKPOINT_AFTER", 20)
    game, rng, sizes = Game.start(new_setup()), random.Random(1), []
    with closing(open_store(tmp_path)) as store:
        store.begin(game)
        for _ in range(70):
            store.save(game := played_on(game, rng))
            sizes.append((tmp_path / "games.db-wal").stat().st_size)
        assert saved_game(tmp_path).game == game
    assert [n for n in range(1, 70) if sizes[n] < sizes[n - 1]] == [20, 40, 60]
