import gc
import threading

import pytest

from tests.support.bench import Bench
from wahoo_pi.devices.buttons import STUCK_AFTER, Buttons
from wahoo_pi.devices.workers import NEVER
from wahoo_pi.ui.signals import Key, Press, Stuck


class Hand(Bench):
    def open(self, settles=True):
        self.buttons = Buttons(
            self.settings.buttons, self.header.open(settles), self.clock, wake=lambda: None
        )
        return self

    def edges(self, key, *seconds):
        """Down, up, down and so on, each for so long."""
        for nth, lasting in enumerate(seconds):
            (self.release if nth % 2 else self.hold)(key)
            self.wait(lasting)

    def heard(self):
        return [event.key if isinstance(event, Press) else event for event in self.buttons.take()]

    def lose_release(self, number):
        pin = self.header.pin(number)
        pin.edges = "falling"
        self.header.release(number)
        pin.edges = "both"


@pytest.fixture(params=[True, False], ids=["library settles", "we settle"])
def hand(request):
    return Hand().open(request.param)


def test_each_button_is_on_its_pin_and_presses_keep_their_order_and_time(hand):
    for number in (23, 22, 17, 27, 6, 5):
        hand.header.hold(number)
        hand.wait(0.5)
        hand.header.release(number)
        hand.wait(0.5)
    presses = [Press(Key(letter), at) for at, letter in enumerate("4321mr")]
    assert list(hand.buttons.take()) == presses
    assert hand.buttons.due == NEVER


def test_chatter_at_either_end_is_one_press(hand):
    hand.edges(Key.ROLL, *[0.002] * 8, 0.1, *[0.003] * 8, 0.1)
    assert hand.heard() == [Key.ROLL]


def test_a_bounce_that_is_read_too_late_does_not_cost_the_press():
    hand = Hand().open(settles=False)
    hand.edges(Key.ROLL, 0.001, 0.001)
    hand.header.pin(5).when_changed(0, 1)  # it went down, but was up again when RPi.GPIO looked
    hand.edges(Key.ROLL, 0.1, 0.1)
    assert hand.heard() == [Key.ROLL]


def test_a_quick_double_tap_is_two_presses(hand):
    hand.edges(Key.ONE, 0.02, 0.05, 0.02, 0.05)
    assert hand.heard() == [Key.ONE, Key.ONE]


def test_a_press_says_when_its_button_last_came_up(hand):
    hand.edges(Key.ROLL, 1.5, 0.04, 0.5, 0.1)
    assert [press.released_at for press in hand.buttons.take()] == [-NEVER, 1.5]


def test_two_at_once_are_the_first_alone(hand):
    hand.edges(Key.MENU, 0.03)
    hand.edges(Key.ONE, 0.1, 0.1)
    assert hand.heard() == [Key.MENU]


def test_where_the_library_cannot_settle_a_level_noise_is_still_no_press():
    hand = Hand().open(settles=False)
    assert hand.header.pin(5).bounce is None  # its lock-out would swallow releases
    hand.edges(Key.ROLL, 0.001, 0.5, 0.001, 0.5)
    assert hand.heard() == []
    hand.hold(Key.ROLL)
    assert hand.heard() == []
    hand.wait(hand.buttons.due - hand.now)
    assert hand.heard() == [Key.ROLL]


def test_the_press_after_a_lost_release_counts(hand):
    hand.edges(Key.ROLL, 0.1)
    hand.lose_release(5)
    hand.edges(Key.ROLL, 0.1, 0.1)
    assert hand.heard() == [Key.ROLL, Key.ROLL]


def test_a_lost_release_is_not_a_stuck_button(hand):
    hand.edges(Key.ROLL, 0.1)
    hand.lose_release(5)
    hand.wait(STUCK_AFTER)
    assert hand.heard() == [Key.ROLL]
    assert hand.buttons.due == NEVER


def test_a_stuck_button_is_reported_once_and_locks_nobody_out(hand, caplog):
    hand.edges(Key.TWO, STUCK_AFTER)
    assert hand.heard() == [Key.TWO, Stuck(Key.TWO)]
    assert "Button 2 is stuck down: check it, and GPIO17" in caplog.text
    hand.edges(Key.ROLL, 0.1, 60)
    assert hand.heard() == [Key.ROLL]
    hand.release(Key.TWO)
    hand.wait(1)
    hand.edges(Key.TWO, 0.1, 0.1)
    assert hand.heard() == [Key.TWO]


def test_a_button_that_is_down_at_the_start_is_stuck_and_never_pressed():
    hand = Hand()
    hand.hold(Key.MENU)
    hand.open().edges(Key.ONE, 0.1, STUCK_AFTER)
    assert hand.heard() == [Key.ONE, Stuck(Key.MENU)]


def test_buttons_outlive_a_garbage_collection(hand):
    gc.collect()
    hand.edges(Key.ROLL, 0.1, 0.1)
    assert hand.heard() == [Key.ROLL]


def test_no_thread_polls_the_buttons():
    before = set(threading.enumerate())
    hand = Hand().open()
    assert set(threading.enumerate()) <= before
    assert hand.buttons.due == NEVER
