"""The rules of dice and turns, and how such a game is written down."""

from contextlib import suppress
from random import Random

import pytest

from tests.support.games import new_setup
from wahoo_pi.config.config_file import load
from wahoo_pi.records.export import write_record
from wahoo_pi.records.replay import Replay
from wahoo_pi.rules.dice import DOUBLES, Dice
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.game import Game
from wahoo_pi.storage.rebuild import rebuilt

KINDS = [Dice(1, (6,)), Dice(1, ()), Dice(2, DOUBLES), Dice(2, (1, 6))]


def start(dice, playing=(0, 1, 3)):
    return Game.start(new_setup(playing=playing, dice=dice))


def eventful(dice, seed):
    rng, game = Random(seed), start(dice)
    actions = [
        *[lambda g: g.throw(g.next_faces(tuple(rng.choices(range(1, 7), k=dice.number))))] * 6,
        Game.skip,
        Game.undo,
        Game.undo,
        Game.redo,
        lambda g: g.leave(rng.randrange(4)),
        lambda g: g.take_seat(rng.randrange(4), name="Bia"),
        lambda g: g.name_winner(rng.randrange(4)),
    ]
    for _ in range(80):
        with suppress(WahooError):
            game = rng.choice(actions)(game)
    return game


@pytest.mark.parametrize(
    ("dice", "faces", "next_seat"),
    [
        (Dice(1, (6,)), (6,), 0),
        (Dice(1, (6,)), (5,), 1),
        (Dice(2, ()), (6, 6), 1),
        (Dice(2, DOUBLES), (2, 2), 0),
        (Dice(2, DOUBLES), (6, 1), 1),
        (Dice(2, (6,)), (1, 6), 0),
        (Dice(2, (6,)), (3, 3), 1),
    ],
)
def test_what_earns_another_roll(dice, faces, next_seat):
    assert start(dice).throw(faces).position.turn == next_seat


def test_an_empty_seat_is_passed_over_and_only_of_two_is_the_loser_second():
    assert start(KINDS[0]).skip().skip().position.turn == 3
    assert start(KINDS[0]).name_winner(1).state.places == ((1,),)
    assert start(KINDS[0], (0, 1)).name_winner(1).state.places == ((1,), (0,))
    assert not start(KINDS[0]).name_winner(1).may_play_on


@pytest.mark.parametrize("dice", KINDS)
@pytest.mark.parametrize("seed", range(5))
def test_any_game_replays_from_its_record_and_is_rebuilt_across_a_gap(dice, seed):
    game = eventful(dice, seed)
    assert Replay(write_record(game)).play() == game
    entries = list(game.log)
    assert rebuilt(game.setup, entries[1:]) == game
    mended = rebuilt(game.setup, entries[1:5] + entries[12:])
    assert mended.state == game.state
    assert Replay(write_record(mended)).play() == mended


@pytest.mark.parametrize(
    ("lines", "refusal"),
    [
        ("dice: 3", "dice must be 1 or 2"),
        ("dice: 1\nextra_roll: doubles", "set dice to 2"),
        ("dice: 2\nshortcut: true", "no house rules"),
        ("dice: 2\nred rolls 5", "has two faces"),
        ("dice: 1\nred rolls 7", "from 1 to 6"),
        ("dice: 1\nblue rolls 2", 'write "next: blue"'),
        ("dice: 2\nred rolls 5+2\nundo\nred rolls 6 6", "the undone 5 and 2"),
        ("dice: 1\nred wins\nblue wins", "this game is over"),
        ("dice: 1\nfix 3,b,b,b/b,b,b,b/b,b,b,b/b,b,b,b", "follows no marbles"),
        ("dice: 1\nred becomes bot expert", "no bots"),
        ("red wins", 'add "dice: 1"'),
    ],
)
def test_a_bad_record_is_refused_with_the_reason(lines, refusal):
    with pytest.raises(WahooError, match=refusal):
        Replay(f"wahoo-pi record 3\n{lines}\n").play()


def table_of(tmp_path, lines):
    (path := tmp_path / "config.toml").write_text(f'[table]\nway = "turns"\n{lines}\n')
    return load(path).table


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ('"Doubles"', (2, DOUBLES)),
        ("[6, 1]", (1, (1, 6))),
        ("6", (1, (6,))),
        ('"1, 6"', (1, (1, 6))),
        ("[]", (1, ())),
        ('"none"', (1, ())),
        ('"never"', (1, ())),
    ],
)
def test_the_config_gives_the_extra_roll(tmp_path, typed, dice):
    table = table_of(tmp_path, f"extra_roll = {typed}")
    assert (table.dice, table.extra_roll) == dice


@pytest.mark.parametrize(
    ("lines", "cure"),
    [
        ("extra_roll = [7]", '"doubles", "none", or die faces'),
        ('extra_roll = "pairs"', '"doubles", "none", or die faces'),
        ("extra_roll = true", '"doubles", "none", or die faces'),
        ('extra_roll = "doubles"\ndice = 1', "set dice to 2"),
    ],
)
def test_a_bad_extra_roll_names_the_key_and_the_cure(tmp_path, lines, cure):
    with pytest.raises(WahooError, match=f"table.extra_roll .*{cure}"):
        table_of(tmp_path, lines)
