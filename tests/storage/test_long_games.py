"""The box limits no game's length, so the limits of a typed record must not cost it any."""

import random

import pytest

from tests.support.folders import command, games_in, keep, opened
from tests.support.games import new_setup
from wahoo_pi.records.export import write_record
from wahoo_pi.records.line_syntax import MAX_BYTES, MAX_LINES, BadLine
from wahoo_pi.records.replay import MAX_UNDO_STEPS, MAX_UNDONE, Replay
from wahoo_pi.rules.dice import Dice
from wahoo_pi.rules.events import Log
from wahoo_pi.rules.game import Game
from wahoo_pi.storage.backup import no_progress, write_for_players

SETUP = new_setup(dice=Dice(1, (6,)))


def thrown(rolls, setup=SETUP):
    entries, rng = list(Game.start(setup).log), random.Random(1)
    for _ in range(rolls):
        entries.append(Game(setup, Log(entries)).throw((rng.randint(1, 6),)).last)
    return Game(setup, Log(entries))


def of_many_lines_and_bytes():
    game = thrown(MAX_LINES + 2, SETUP._replace(colors=tuple(letter * 200 for letter in "abcd")))
    assert len(write_record(game)) > MAX_BYTES
    return game.undo()


def undone_again_and_again():
    game = thrown(1000)
    for _ in range(MAX_UNDO_STEPS // 1000 + 1):
        game = game.undo(1000).redo()
    return game


def undone_far_back():
    return thrown(MAX_UNDONE + 2).undo(MAX_UNDONE + 1)


def with_a_long_line():
    """A record writes each zero-width joiner as six characters."""
    return thrown(3, SETUP._replace(names=("A" + "\u200d" * 199, "", "", "")))


@pytest.mark.slow
@pytest.mark.parametrize(
    "make", [of_many_lines_and_bytes, undone_again_and_again, undone_far_back, with_a_long_line]
)
def test_a_game_past_a_records_limits_is_restored_and_mended(make, tmp_path):
    games = [make(), thrown(3).name_winner(0)]
    with pytest.raises(BadLine):
        Replay(write_record(games[0])).play()
    old, new = keep(tmp_path / "old", *games), tmp_path / "new"
    assert command(old, "backup", tmp_path / "b.zip").exit_code == 0
    assert command(new, "restore", tmp_path / "b.zip").exit_code == 0
    assert [game.log for game in games_in(new)] == [game.log for game in games]
    (old / "games.db").unlink()
    with opened(old) as store, (tmp_path / "phone.zip").open("wb") as file:
        assert [store.saved_game(number).log for number in (1, 2)] == [game.log for game in games]
        write_for_players(store, file, no_progress)


@pytest.mark.slow
def test_a_forged_game_of_endless_undos_is_refused():
    record = write_record(thrown(1000)) + "undo 1000\nredo\n" * 100_000
    with pytest.raises(BadLine, match="past the limit"):
        Replay(record, limited=False).play()
