"""Whose roll it is: the roll-off, extra rolls, three sixes and the win."""

from dataclasses import replace

import pytest

from tests.support.games import game_at, new_setup
from tests.support.positions import full
from wahoo_pi.rules.board import BASE, STANDARD
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Outcome
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS, Rules
from wahoo_pi.rules.moves import Move
from wahoo_pi.rules.notation import write_position
from wahoo_pi.rules.turns import Again

PARTNERS = PRESETS["partners"]
HOME = "h4,h3,h2,h1"
STUCK = "h4,h3,h2,54"
"""No 6 moves these."""


def rolled(game, *faces):
    """Each choice goes to the marble that is furthest along."""
    for face in faces:
        game = game.roll(face)
        if game.state.roll:
            game = game.choose(game.moves[0])
    return game


def after(short, *faces, rules=CLASSIC):
    return rolled(game_at(full(short), rules=rules), *faces)


def is_at(game, short):
    return write_position(STANDARD, game.position) == full(short)


@pytest.mark.parametrize(
    ("playing", "faces", "first"),
    [
        ((0, 1, 2, 3), (2, 5, 3, 1), 1),
        ((1, 3), (1, 2), 3),
        ((0, 1, 2, 3), (6, 2, 6, 5, 1, 2), 2),
        ((0, 1, 2, 3), (4, 4, 1, 4, 3, 1, 3, 6, 5), 0),
        ((0, 1, 2), (2, 2, 3), 2),
    ],
)
def test_the_highest_starts_and_those_tied_for_it_roll_again(playing, faces, first):
    start = Game.start(new_setup(playing=playing))
    assert rolled(start, *faces[:-1]).state.roll_off
    game = rolled(start, *faces)
    assert game.state.roll_off is None
    assert game.position == (start.position.marbles, first)


@pytest.mark.parametrize(
    ("rules", "position", "faces", "expected"),
    [
        (CLASSIC, "10/b", [2], "12/b 2"),
        (CLASSIC, "10/-/-/b", [2], "12/-/-/b 4"),
        (CLASSIC, "-/b/-/10 4", [2], "-/b/-/12 2"),
        (CLASSIC, "b/b", [3], "b/b 2"),
        (CLASSIC, "b/b", [1], "0/b 2"),
        (CLASSIC, "b/b", [6], "0/b 1"),
        (CLASSIC, "b/b", [6, 6, 6, 6], "18/b 1"),
        (CLASSIC, "12/1", [3], "15/b 2"),
        (CLASSIC, f"{STUCK}/b", [6], f"{STUCK}/b 2"),
        (Rules(roll_again_when_stuck=True), f"{STUCK}/b", [6], f"{STUCK}/b 1"),
        (Rules(roll_again_when_stuck=True), f"{STUCK}/b", [5], f"{STUCK}/b 2"),
        (Rules(roll_again_on=(1, 6)), "b/b", [1], "0/b 1"),
        (Rules(roll_again_on=()), "b/b", [6], "0/b 2"),
        (PARTNERS, f"{STUCK}/b/10/b", [6], f"{STUCK}/b/16/b 1"),
        (PARTNERS, f"{HOME}/b/10/b", [2], f"{HOME}/b/12/b 2"),
    ],
)
def test_who_rolls_next(rules, position, faces, expected):
    assert is_at(after(position, *faces, rules=rules), expected)


@pytest.mark.parametrize(("when_stuck", "turn"), [(False, 1), (True, 0)])
def test_a_pass_counts_as_no_move(when_stuck, turn):
    rules = replace(PARTNERS, roll_again_when_stuck=when_stuck)
    game = game_at(full(f"{STUCK}/b/10/b"), rules=rules).roll(6).choose(None)
    assert (game.last.event.outcome, game.position.turn) == (Outcome.PASSED, turn)


LOSE, SEND = Rules(three_sixes="lose_turn"), Rules(three_sixes="send_back")


@pytest.mark.parametrize(
    ("rules", "position", "faces", "expected"),
    [
        (LOSE, "10/b", [6, 6, 6], "22/b 2"),
        (LOSE, "10/b", [6, 6, 2, 3, 6], "30/b 1"),
        (replace(LOSE, roll_again_on=(1, 6)), "10/b", [6, 6, 1, 6], "29/b 1"),
        (replace(LOSE, roll_again_when_stuck=True), f"{STUCK}/b", [6] * 3, f"{STUCK}/b 2"),
        (SEND, "h4,20,3/b", [6, 6, 6], "h4,3/b 2"),
        (replace(SEND, shortcut=True, center_exit_on=(1,)), "c,8/b", [6] * 3, "20/b 2"),
        (replace(SEND, enter_on=(1,), roll_again_when_stuck=True), "h4/b", [6] * 3, "h4/b 2"),
        (replace(SEND, partners=True), f"{HOME}/b/20,3/b", [6] * 3, f"{HOME}/b/3/b 2"),
        (replace(SEND, partners=True), f"{STUCK}/b/3/b", [6] * 3, "h4,h3,h2/b/15/b 2"),
    ],
)
def test_three_sixes(rules, position, faces, expected):
    assert is_at(after(position, *faces, rules=rules), expected)


def test_the_third_six_says_which_marble_went_back():
    event = after("10/b", 6, 6, 6, rules=SEND).last.event
    assert (event.outcome, event.move) == (Outcome.THIRD_SIX, Move(0, 22, BASE))


@pytest.mark.parametrize(
    ("rules", "position", "face", "winners"),
    [
        (CLASSIC, f"{STUCK}/b", 1, (0,)),
        (CLASSIC, "h4,h3,h2,49/b", 6, (0,)),
        (CLASSIC, "h4,h3,54/b", 2, ()),
        (PARTNERS, f"{STUCK}/b/b/b", 1, ()),
        (PARTNERS, f"{STUCK}/b/{HOME}/b", 1, (0, 2)),
        (PARTNERS, f"{HOME}/b/{STUCK}/b", 1, (0, 2)),
        (PARTNERS, f"{STUCK}/{HOME}/b/b", 1, ()),
    ],
)
def test_winners(rules, position, face, winners):
    assert after(position, face, rules=rules).state.winners == winners


def test_a_short_game_is_won_with_fewer_marbles():
    assert game_at("h2,54/b,b/-/- 1").roll(1).state.winners == (0,)


def test_nobody_rolls_after_the_win():
    with pytest.raises(WahooError, match="over"):
        after(f"{STUCK}/b", 1, 3)


TRIES, BUMP = Rules(three_tries=True), Rules(roll_again_on_bump=True)


@pytest.mark.parametrize(
    ("rules", "position", "faces", "expected", "why"),
    [
        (TRIES, "b/b", [2, 3], "b/b 1", Again.TRY),
        (TRIES, "b/b", [2, 3, 4], "b/b 2", None),
        (TRIES, "b/b", [2, 3, 4, 2, 2], "b/b 2", Again.TRY),
        (TRIES, "b/b", [2, 1], "0/b 2", None),
        (TRIES, "b/b", [2, 3, 6], "0/b 1", Again.FACE),
        (TRIES, "h4,h3/b", [2], "h4,h3/b 1", Again.TRY),
        (TRIES, "h4,h2/b", [2], "h4,h2/b 2", None),
        (TRIES, f"{STUCK}/b", [5], f"{STUCK}/b 2", None),
        (
            replace(TRIES, enter_on=(1,), roll_again_when_stuck=True),
            "b/b",
            [2, 6, 6, 2],
            "b/b 1",
            Again.TRY,
        ),
        (BUMP, "12/1", [3], "15/b 1", Again.BUMP),
        (BUMP, "12/1", [2], "14/1 2", None),
        (BUMP, "12/4", [6], "18/b 1", Again.FACE),
        (BUMP, "12/4", [6, 2], "20/b 2", None),
    ],
)
def test_tries_and_bumps_earn_rolls(rules, position, faces, expected, why):
    game = after(position, *faces, rules=rules)
    assert is_at(game, expected)
    assert game.why_again(next(game.steps_back())) is why


def test_passing_up_a_partners_move_earns_no_try():
    game = game_at(full("b/b/10/b"), rules=replace(TRIES, partners=True)).roll(2).choose(None)
    assert game.position.turn == 1


def test_a_fix_or_an_undo_gives_no_fourth_try():
    game = after("b/b", 2, 3, rules=TRIES)
    for same in (game.fix(*game.position), game.roll(4).undo()):
        assert same.roll(4).position.turn == 1


def test_one_marble_starts_out_but_not_for_a_late_arrival():
    game = Game.start(new_setup(rules=Rules(start_out=True), playing=(0, 2)))
    assert is_at(game, "0/-/0")
    assert is_at(rolled(game, 5, 2).take_seat(1), "0/b/0")
