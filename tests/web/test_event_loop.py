"""The page pauses while a press is being answered, and only then."""

import threading
from queue import SimpleQueue

import pytest

from tests.support.watching import TIMEOUT, ask, url_of
from wahoo_pi.ui.signals import Key
from wahoo_pi.web import event_loop
from wahoo_pi.web.event_loop import PAUSE_SECONDS


@pytest.fixture
def pauses(monkeypatch):
    """The thread and the seconds of each pause, which takes no time."""
    taken = SimpleQueue()
    monkeypatch.setattr(
        event_loop, "sleep", lambda seconds: taken.put((threading.current_thread().name, seconds))
    )
    return taken


def set_clock(monkeypatch, now):
    monkeypatch.setattr(event_loop, "monotonic", now)


def test_an_untouched_box_never_pauses_its_page(box, pauses):
    assert ask(url_of(box().settings), "/").status == 200
    assert pauses.empty()


@pytest.mark.parametrize("key", list(Key))
def test_any_button_pauses_the_page_for_what_is_left(box, pauses, monkeypatch, key):
    rig = box()
    set_clock(monkeypatch, lambda: rig.hardware.buttons.touched_at + PAUSE_SECONDS / 4)
    rig.tap(key)
    ask(url_of(rig.settings), "/")
    assert pauses.get(timeout=TIMEOUT) == ("Web", pytest.approx(PAUSE_SECONDS * 3 / 4, abs=1e-6))


def test_the_pause_ends_even_while_the_button_is_held(box, pauses, monkeypatch):
    rig = box()
    set_clock(monkeypatch, lambda: rig.hardware.buttons.touched_at + PAUSE_SECONDS * 1.01)
    rig.wiring.hold("1")
    assert ask(url_of(rig.settings), "/").status == 200
    assert pauses.empty()


def test_letting_go_starts_no_pause(box):
    rig = box()
    rig.wiring.hold("1")
    went_down = rig.hardware.buttons.touched_at
    rig.wiring.release("1")
    assert rig.hardware.buttons.touched_at == went_down > 0


def test_a_button_that_never_stops_chattering_cannot_stop_the_page(box, pauses, monkeypatch):
    rig = box()
    set_clock(monkeypatch, lambda: rig.hardware.buttons.touched_at)
    rig.tap("1")
    assert ask(url_of(rig.settings), "/").status == 200
    assert not pauses.empty()
