"""The box has the last word on a phone's request, whatever the page's thread let through."""

import pytest

from tests.support.games import game_at
from tests.support.tour.phone import CODE, FOUND, Machine
from wahoo_pi.config.settings import Kiosk, PlayMode
from wahoo_pi.screens import Die
from wahoo_pi.ui import machine
from wahoo_pi.ui.signals import (
    Act,
    Command,
    Denial,
    EnterFace,
    Face,
    Fix,
    KeepPhone,
    Key,
    Pair,
    PlayMove,
    Press,
    Request,
    Saving,
    Shown,
    Sound,
    StartGame,
    Tick,
)

TWO = "12,3,b,b/1,5,b,b/-/- 1"
RIGHT, WRONG = Pair(CODE, "digest"), Pair("000000", "digest")


def pairing():
    return Machine().pairing()


def test_a_code_works_once():
    box = pairing()
    assert box.ask(RIGHT) is None and KeepPhone("digest") in box.effects
    assert box.ask(RIGHT) is Denial.NO_CODE


def test_a_code_lasts_five_minutes():
    assert pairing().ask(RIGHT, after=299) is None
    assert pairing().ask(RIGHT, after=300) is Denial.NO_CODE
    assert "run out" in pairing().give(Tick(), after=300).ui.frame.screen.lines[0]


@pytest.mark.parametrize(("wrong", "denial"), [(4, None), (5, Denial.NO_CODE)])
def test_a_code_allows_five_guesses(wrong, denial):
    box = pairing()
    assert all(box.ask(WRONG) for _ in range(wrong))
    assert box.ask(RIGHT) is denial


@pytest.mark.parametrize("keys", [key.value for key in Key])
def test_a_code_counts_only_while_it_is_shown(keys):
    assert pairing().press(keys).ask(RIGHT) is Denial.NO_CODE
    assert pairing().press(keys).pick("Only watch").give(FOUND).ask(RIGHT) is Denial.NO_CODE


@pytest.mark.parametrize(
    ("closed", "denial"),
    [({"locked": True}, Denial.LOCKED), ({"kiosk": Kiosk(enabled=True)}, Denial.KIOSK)],
)
def test_a_kiosk_or_a_locked_box_never_pairs_and_never_obeys(closed, denial):
    box = Machine(game_at(TWO), **closed)
    assert box.ask(Pair(None, "digest")) is denial
    for action in *Command, StartGame(box.ui.preferences):
        assert box.act(action) is denial
    assert not machine.snapshot(box.ui).offers


def test_the_second_of_two_answers_to_one_state_changes_nothing():
    box = Machine(game_at(TWO, own_die=True))
    first = Act(EnterFace(2), box.ui.version)
    assert box.ask(first) is None
    game = box.ui.game
    assert box.ask(first) is Denial.STALE and box.ui.game is game


def test_going_on_twice_from_one_state_turns_one_page():
    box = Machine(game_at(TWO))
    box.act(Fix(game_at("13,4,b,b/1,5,b,b/-/- 1").position.marbles, None))
    go_on = Act(Command.GO_ON, box.ui.version)
    assert (box.ask(go_on), box.ask(go_on)) == (None, Denial.STALE)


def test_nothing_is_offered_in_a_tumble_and_its_end_is_a_new_state():
    box = Machine(game_at(TWO))
    box.act(Command.ROLL)
    box.give(Face(2), after=0)
    tumbling = box.ui.version
    assert not machine.snapshot(box.ui).offers
    assert box.act(StartGame(box.ui.preferences)) is Denial.NOT_NOW
    box.give(Tick()).give(Tick()).give(Tick())
    assert box.ask(Act(PlayMove(box.ui.game.moves[0]), tumbling)) is Denial.STALE


@pytest.mark.parametrize("opened", ["", "m"])
@pytest.mark.parametrize("faces", [[5], [5, 2]])
def test_a_box_that_is_only_a_die_is_rolled_once_a_tumble(opened, faces):
    box = Machine(table={"way": PlayMode.DIE_ONLY, "dice": len(faces)})
    assert box.press(opened).act(Command.ROLL) is None
    for face in faces:
        assert Request.ROLL_DIE in box.effects
        box.give(Face(face), after=0)
    assert box.act(Command.ROLL) is Denial.NOT_NOW
    box.give(Tick()).give(Tick()).give(Tick())
    assert box.ui.frame.screen == Die(5, 1, others=tuple(faces[1:]))
    assert next(iter(machine.snapshot(box.ui).offers)) is Command.ROLL


def test_there_is_nothing_to_roll_before_the_first_game():
    assert Machine().act(Command.ROLL) is Denial.NOT_NOW


@pytest.mark.parametrize("opened", ["", "m"])
def test_a_press_made_before_the_phones_screen_was_seen_is_dropped(opened):
    box = Machine(game_at(TWO, own_die=True)).press(opened)
    seen = (Shown(box.ui.serial, box.ui.now),)
    box.act(EnterFace(2))
    game = box.ui.game
    assert game.moves
    box.give(Press(Key.ONE, box.ui.now, shown=seen), after=0)
    assert box.ui.game is game and box.effects == (Sound.DROPPED,)


def test_a_phone_wakes_the_panel_and_a_denied_one_does_not():
    box = Machine(game_at(TWO, own_die=True))
    lit = box.ui.frame.light
    box.give(Tick(), after=86_400).act(Command.REDO)
    assert box.ui.frame.light is not lit
    box.act(EnterFace(2))
    assert box.ui.frame.light is lit


def test_a_notice_is_passed_before_play_goes_on():
    box = Machine(game_at(TWO)).give(Saving(False))
    assert box.act(Command.ROLL) is Denial.NOT_NOW
    assert box.act(Command.GO_ON) is box.act(Command.ROLL) is None
