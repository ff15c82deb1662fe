import json
import random
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.eventful import anything_at_all, eventful_game, eventful_games
from tests.support.games import game_at, new_setup, random_game, setups
from wahoo_pi.records.export import record_lines, write_record
from wahoo_pi.records.fixed_json import status
from wahoo_pi.records.line_syntax import MAX_LINES, BadLine
from wahoo_pi.records.replay import MAX_UNDONE, Replay
from wahoo_pi.rules.events import Log
from wahoo_pi.rules.house_rules import PRESETS, Rules
from wahoo_pi.words.values import read_rules, write_rules

TITLE = "wahoo-pi record 1\n"
TWO = f"{TITLE}seat 1: red, name Ana\nseat 2: blue\nfix 12,3,b,b/1,b,b,b/-/- 1\n"


def read(text):
    return Replay(text).play()


@settings(max_examples=50)
@given(setups(), st.integers(0, 999), st.booleans())
def test_export_then_replay_gives_the_same_game(setup, seed, own_die):
    rules = read_rules(write_rules(setup.rules, setup.board), setup.board)
    game = eventful_game(setup._replace(rules=rules, own_die=own_die), seed, 120, anything_at_all)
    assert read(write_record(game)) == game


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_comes_back(preset):
    game = random_game(new_setup(rules=PRESETS[preset]))
    assert write_record(game).splitlines()[-1].startswith("winner: ")
    assert read(write_record(game)) == game


@pytest.mark.parametrize(
    "word",
    [
        "undo",
        "2",
        "step",
        "RED ",
        'a "b" \\ # c',
        "x\n1 rolls 6",
        "\x1b[2J\x9b\u202e",
        "“é”",
        "𝕨\u200b",
    ],
)
def test_any_name_or_color_stays_text(word):
    game = eventful_game(new_setup(names=(word,) * 4, colors=("pink", word, "blue", "gray")))
    record = write_record(game.abandon())
    assert read(record) == game.abandon()
    assert record.replace("\n", "").isprintable()


def test_a_record_reads_as_a_person_would_write_it():
    game = game_at("12,3,b,b/1,b,b,b/-/- 1", names=("Ana", "", "", "")).roll(3)
    game = (
        game.choose(game.moves[1]).undo().choose(game.moves[0]).roll(2).seat_for_good(1, "expert")
    )
    assert write_record(game).splitlines() == [
        "wahoo-pi record 3",
        "board: standard",
        "die: electronic",
        'seat 1: red, name "Ana"',
        "seat 2: blue",
        "seat 3: green, empty",
        "seat 4: yellow, empty",
        "",
        "fix 12,3,b,b/1,b,b,b/-/- 1",
        "red rolls 3: 3 to 6",
        "undo",
        "red plays 3: 12 to 15, bumps blue",
        "blue rolls 2: no move",
        "blue is bot expert",
    ]


@pytest.mark.parametrize(
    "typed",
    [
        "RED ROLLS 3: 12 TO 15, BUMPS BLUE",
        "1 rolls 3 12 to 15",
        "seat 1 rolls 3: 12 to 15",
        "ana rolls 3 : 12 -> 15 ,bumps 2  # at last",
        "\t“Ana”\xa0rolls  3: red 12→15",
        "red rolls 3: 12-15",
        "\n\n# a pause\nred rolls 3\n \nred plays 3: 12 to 15",
    ],
)
def test_a_move_can_be_typed_in_many_ways(typed):
    assert read(TWO + typed) == read(TWO + "red rolls 3: 12 to 15, bumps blue")


VERSION_2 = """\
fix 54/3/-/- 1
green joins as person, name "Zé"
blue becomes bot expert
red rolls 1: 54 to h1
play on
undo
redo
abandon
resume
blue rolls 2: 3 to 5
call h1/3/b/- 3
fix h1/3/h1/-
winner: red
places: red, green, blue
"""


def test_the_lines_of_version_2_come_back_as_written():
    game = read(f"wahoo-pi record 2\nmarbles: 1\nseat 1: red\nseat 2: blue\n{VERSION_2}")
    assert (game.names, game.last.bots) == (("", "", "Zé", ""), (None, "expert", None, None))
    head, play = write_record(game).split("\n\n")
    assert (head.splitlines()[0], play) == ("wahoo-pi record 3", VERSION_2)


def test_a_late_arrival_can_be_typed_short_and_goes_by_name():
    game = read(f"{TWO}seat 3 joins, name Bia\nred rolls 2: 3 to 5\nblue rolls 2\nbia rolls 6")
    assert (game.names[2], game.position.marbles[2][0]) == ("Bia", 0)


def test_undo_passes_over_is_and_takes_back_becomes():
    kept, undone = (read(f"{TWO}blue {verb} bot greedy\nundo") for verb in ("is", "becomes"))
    assert (kept.last.bots[1], bool(kept.state.roll_off)) == ("greedy", True)
    assert (undone.last.bots[1], undone.state) == (None, read(TWO).state)


def test_an_old_record_is_written_back_in_the_current_version():
    assert write_record(read(TITLE)).startswith("wahoo-pi record 3\n")


def test_case_and_stray_spaces_change_nothing():
    game = eventful_game(new_setup(rules=PRESETS["common"], bots=("greedy", None, None, None)))
    record = write_record(game)
    spaced = re.sub("([ :,/\n])", r" \1 ", record).replace("\n", "\n\n")
    assert [read(text) for text in (record.upper(), record.title(), spaced)] == [game] * 3


def test_the_set_up_may_be_short_or_loosely_spelt():
    assert read(TITLE).setup == new_setup()
    setup = read(f"{TITLE}Preset = Common\nthree sixes: lose turn\nEnter-On: 6").setup
    assert (setup.rules.pass_own, setup.rules.three_sixes) == ("never", "lose_turn")
    assert setup.rules.enter_on == (6,)


def test_a_forced_move_may_be_left_out():
    forced = TWO + "red rolls 2: 3 to 5\nblue rolls 4"
    assert read(forced) == read(forced + ": 1 to 5")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("blue rolls 3", "it is red's turn, not blue's"),
        ("red rolls 7", "a roll must be a whole number from 1 to 6"),
        ("red rolls 3: 11 to 14", "red has no marble at 11; a 3 allows 12 to 15, bumps blue or 3"),
        ("red rolls 3: b to 0", "red's marble at b cannot move (needs 1 or 6)"),
        ("red rolls 3: 12 to 16", "red's marble at 12 does not land on 16"),
        ("red rolls 3: 3 to 6, bumps blue", "does not bump that color"),
        ("red rolls 3: blue 1 to 4", "blue's marbles are not the ones to move"),
        ("red rolls 3: pass", "a player with a legal move must move"),
        ("red rolls 3: 12 to 99", "'99' is not a place"),
        ("red rolls 3: forwards", '"forwards" is not a move'),
        ("red rolls 2: 3 to 5\nblue rolls 2: no move", "must move: 1 to 3"),
        ("red rolls 2: 3 to 5\nblue rolls 2: 1 to 4", "a 2 allows 1 to 3"),
        ("red rolls 2: 3 to 5\nblue rolls 2: third six", "the roll gives: 1 to 3"),
        ("red rolls 2: 3 to 5\nblue rolls 2\nundo\nblue rolls 5", "undone 2 must be rolled"),
        ("red rolls 3\nred rolls 3", "still waits for a choice"),
        ("red rolls 3\nred plays 4: 3 to 7", "there is a 3"),
        ("red plays 3: 3 to 6", 'write "rolls"'),
        ("undo\nundo", "nothing to undo"),
        ("undo\nred rolls 3: 3 to 6", "only settles who starts"),
        ("fix 15,b,b,b/1,b,b,b/-/-", "share a hole"),
        ("fix 15,b,b,b/2,b,b,b/-/- 0", "seat 0 is not playing"),
        ("blue leaves", "at least two colors"),
        ("blue is bot expret", 'did you mean "expert"'),
        ("bleu rolls 3", 'did you mean "blue"'),
        ("red rols 3", 'did you mean "rolls"'),
        ("red is expert", 'write it like "red is bot expert"'),
        ("red: 3", 'write a line like "board: six" or "red rolls 3'),
        ("grandma rolls 3", "names no one seat: use one of red, blue, green, yellow"),
        ("abandon\nundo", "abandoned"),
        ("winner: red", "nobody has won yet"),
        ("fix h4,h3,h2,h1/1,b,b,b/-/-\nwinner: blue", "red won"),
        ("fix h4,h3,h2,h1/1,b,b,b/-/-\nblue rolls 1", "game is over"),
        ("redo", "nothing to redo"),
        ("resume", "was not abandoned"),
        ("play on", "no place left to play for"),
        ("play on: true", "move it above the first roll"),
        ("blue joins", "blue is playing already"),
        ("green becomes person", "green is not playing"),
        ("blue becomes expert", 'write it like "red becomes person'),
        ("call 15,b,b,b/1,b,b,b/-/- 2", "share a hole"),
        ("places: red", "nobody has won yet"),
        ("fix h4,h3,h2,h1/1,b,b,b/-/-\nplaces: blue, red", "the places are red, blue"),
        ("shortcut: true", "move it above the first roll"),
        ('"red rolls 3', "not closed"),
    ],
)
def test_the_first_illegal_line_is_named_with_its_reason(lines, reason):
    *legal, _ = (TWO + lines).split("\n")
    replay = Replay(f"{TWO}{lines}\nnonsense")
    with pytest.raises(BadLine, match=rf"^line {len(legal) + 1}: .*{re.escape(reason)}"):
        replay.play()
    assert replay.game == read("\n".join(legal))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", 'line 1: it is empty: a record begins with "wahoo-pi record 3"'),
        ("\n# notes\nred rolls 3", "line 3: a record begins with"),
        ("wahoo-pi record 4\n???", "line 1: this record is version 4.*upgrade"),
        (TITLE + "board: standerd\ndie: own", 'line 2: .*did you mean "standard"'),
        (TITLE + "shortcutt: true\nseat 1: red", 'line 2: .*did you mean "shortcut"'),
        (TITLE + "seat 1: red\nshortcutt: true\nseat 2: blue", 'line 3: .*"shortcut"'),
        (TITLE + "die: own\n\ndie: own", "line 4: die was already given on line 2"),
        (TITLE + "die:", "line 2: die needs a value"),
        (TITLE + "board: custom\nseats: 5\ndie: own", "line 3: .*add step, first_corner"),
        (TITLE + "seat 5: red\nseat 1: blue", "line 2: seat must be .* 1 to 4"),
        (TITLE + "seat 1: red\nseat 2: Red", "line 3: two seats are"),
        (TITLE + "seat 1: sky blue", "line 2: .*in quotes"),
        (TITLE + "partners: true\nseat 1: red\nseat 2: blue", "line 4: seat 1 has no partner"),
    ],
)
def test_a_bad_head_is_refused_by_line(text, message):
    with pytest.raises(BadLine, match=f"^{message}"):
        read(text)


def test_too_many_lines_are_refused_before_any_is_played():
    with pytest.raises(BadLine, match=f"line {MAX_LINES + 1}: a record has at most 20,000 lines"):
        Replay(TITLE + "undo\n" * MAX_LINES)


def test_undone_rolls_are_limited():
    lost_turns = "red rolls 2\nblue rolls 2\n" * MAX_UNDONE
    with pytest.raises(BadLine, match="at most 2,000 undone rolls"):
        read(f"{TWO}fix b,b,b,b/b,b,b,b/-/-\n{lost_turns}undo {MAX_UNDONE}\nundo")


def test_replaying_never_grows_one_log_line_by_line(monkeypatch):
    """`Log.then` copies all that earlier calls added, so a long chain of them is quadratic."""
    record, then, chains = write_record(random_game()), Log.then, {}

    def counted(log, entry):
        longer = then(log, entry)
        chains[id(longer)] = (chains.get(id(log), (0,))[0] + 1, longer)
        return longer

    monkeypatch.setattr(Log, "then", counted)
    read(record)
    assert max(length for length, _ in chains.values()) == 2  # a roll and its move


def test_a_bad_line_has_its_place_cause_and_cure_as_fields():
    with pytest.raises(BadLine) as raised:
        read("wahoo-pi record 1\nbord: six")
    error = raised.value.at("game.txt")
    assert (error.where, error.cause) == ("game.txt: line 2", 'cannot read "bord: six"')
    assert error.cure == 'did you mean "board"?'


def test_a_mangled_record_gives_a_game_or_a_bad_line():
    rng = random.Random(1)
    words = re.split(r"(\W)", write_record(eventful_game(events=25)))
    strays = [*words, "", "0", "9" * 30, '"', "\\", "-1", "²", "seat", "winner", "fix", "\ud800"]
    games = 0
    for _ in range(400):
        mangled = list(words)
        mangled[rng.randrange(len(words))] = rng.choice(strays)
        with suppress(BadLine):
            games += bool(read("".join(mangled)))
    assert 0 < games < 400


@pytest.mark.parametrize("name", ["house_rules", "every_line"])
def test_a_record_of_version_2_reads_as_the_release_that_wrote_it_read_it(name):
    path = Path(__file__).with_name("version_2") / f"{name}.txt"
    record, then = path.read_text("utf-8"), json.loads(path.with_suffix(".json").read_bytes())
    game = read(record)
    now = status(game, game.setup.board, game.setup.rules)
    assert then.pop("rules").items() < now.pop("rules").items()
    assert now == then
    assert write_record(game) == record.replace("record 2", "record 3", 1)


def test_the_rules_of_version_3_can_be_typed_with_spaces():
    typed = "start out: yes\nThree Tries = true\nexact home: no\nroll again on bump: yes\n"
    game = read(f"wahoo-pi record 3\n{typed}roll again on: 1, 6\ncenter from: corner")
    assert game.setup.rules == Rules(
        start_out=True,
        three_tries=True,
        exact_home=False,
        roll_again_on_bump=True,
        roll_again_on=(1, 6),
        center_from="corner",
    )


@pytest.mark.slow
def test_a_record_of_endless_undo_and_redo_is_refused():
    rolls = "red rolls 2\nblue rolls 2\n" * 1000
    record = f"{TITLE}seat 1: red\nseat 2: blue\nfix b,b,b,b/b,b,b,b/-/- 1\n{rolls}"
    with pytest.raises(BadLine, match=r"^line 2055: .*at most 50,000 steps in all: delete"):
        read(record + "undo 1999\nredo\n" * 8900)


def test_the_record_for_players_holds_no_roll_to_come():
    game = read(f"{TWO}red rolls 3: 3 to 6\nblue rolls 5\nred rolls 4: 6 to 10\nundo 2")
    assert list(record_lines(game))[-2:] == ["fix 12,3,b,b/1,b,b,b/-/- 1", "red rolls 3: 3 to 6"]


@pytest.mark.parametrize("seed", range(4))
def test_the_record_for_players_replays_to_the_game_as_it_stands(seed):
    games = eventful_games(seed=seed, events=120, doing=anything_at_all)
    waiting = [game for game in games if game.last.queued_faces]
    assert waiting
    for game in waiting:
        again = read("\n".join(record_lines(game)))
        assert (again.state, again.last.bots) == (game.state, game.last.bots)
        assert (again.names, again.abandoned) == (game.names, game.abandoned)
        assert not again.last.queued_faces
