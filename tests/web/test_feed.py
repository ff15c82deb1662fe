"""Pushing changes: once for all, the newest only, and never at the game's expense."""

import queue
import socket
import threading
from contextlib import ExitStack
from http.client import IncompleteRead

import pytest

from tests.support.games import random_game
from tests.support.watching import TIMEOUT, Viewer, ask, serving, snapshot_of
from wahoo_pi.screens import Card
from wahoo_pi.web import feed, scene, site

MORE_THAN_THE_BUFFERS = "x" * 200_000


def card(title, *lines):
    return snapshot_of(screen=Card(title, lines))


def title(viewer):
    return viewer.scene()["notice"]["title"]


@pytest.fixture
def described(monkeypatch):
    """The thread and the snapshot of each time that a scene is worked out."""
    calls = []

    def describe(settings, snapshot, version):
        calls.append((threading.current_thread(), snapshot))
        return scene.describe(settings, snapshot, version)

    monkeypatch.setattr(site, "describe", describe)
    return calls


def test_the_table_is_sent_first_and_again_only_when_it_changes():
    with serving(card("One")) as view, Viewer(view.url()) as viewer:
        assert [viewer.event()[0] for _ in range(2)] == ["table", "scene"]
        view.publish(card("Two"))
        assert viewer.event()[0] == "scene"
        view.publish(snapshot_of(language="pt-BR"))
        assert viewer.event()[0] == "table"


def test_a_change_is_worked_out_once_for_all_and_off_the_games_thread(described):
    with serving(card("One")) as view, ExitStack() as stack:
        viewers = [stack.enter_context(Viewer(view.url())) for _ in range(5)]
        view.publish(card("Two"))
        assert [(title(viewer), title(viewer)) for viewer in viewers] == [("One", "Two")] * 5
    assert [snapshot.screen.title for _, snapshot in described] == ["One", "Two"]
    assert threading.current_thread() not in [thread for thread, _ in described]


def test_with_no_viewer_nothing_is_worked_out(described):
    with serving() as view:
        for events in range(20):
            view.publish(snapshot_of(random_game(events=events)))
            ask(view.url(), "/")
        for _ in range(2):  # each answer takes one debounce, so the feed has had time to act
            view.publish(snapshot_of(random_game(events=1)))
            ask(view.url(), "/api/status")
    assert not described


def test_a_burst_of_changes_is_coalesced(described):
    with serving(card("Start")) as view, Viewer(view.url()) as viewer:
        for n in range(1000):
            view.publish(card(str(n)))
        while title(viewer) != "999":
            pass
    assert len(described) < 100


def test_a_quiet_device_sends_a_heartbeat():
    with serving(heartbeat_seconds=0.01) as view, Viewer(view.url()) as viewer:
        names = [viewer.event_or_heartbeat()[0] for _ in range(4)]
    assert names == ["table", "scene", "heartbeat", "heartbeat"]


def test_a_stalled_viewer_holds_up_nobody_and_then_skips_to_the_newest():
    with (
        serving(card("Big", MORE_THAN_THE_BUFFERS), stall_seconds=TIMEOUT) as view,
        Viewer(view.url(), receive_buffer=2048) as stalled,
        Viewer(view.url()) as lively,
    ):
        assert title(lively) == "Big"
        for name in ("One", "Two", "Three"):
            view.publish(card(name))
            assert title(lively) == name
        assert [title(stalled), title(stalled)] == ["Big", "Three"]


def test_a_viewer_that_stays_stalled_is_dropped(monkeypatch):
    ended, stream = queue.Queue(), feed.Feed.stream

    async def noting_the_end(*args):
        ended.put(response := await stream(*args))
        return response

    monkeypatch.setattr(feed.Feed, "stream", noting_the_end)
    with (
        serving(card("Big", MORE_THAN_THE_BUFFERS), stall_seconds=0.05) as view,
        Viewer(view.url(), receive_buffer=2048) as stalled,
    ):
        ended.get(timeout=TIMEOUT)
        with pytest.raises((ConnectionResetError, IncompleteRead)):
            stalled.scene()


def test_viewers_are_capped_and_one_that_leaves_makes_room(caplog):
    with serving(viewers=2) as view, Viewer(view.url()) as staying, Viewer(view.url()) as leaving:
        assert ask(view.url(), "/page/events").body.endswith(b"event: full\ndata:\n\n")
        assert ask(view.url(), "/api/status").status == 200
        leaving.socket.shutdown(socket.SHUT_WR)
        while leaving.socket.recv(65536):
            pass
        with Viewer(view.url()) as newcomer:
            view.publish(card("Room"))
            assert [title(newcomer), title(newcomer)] == ["Wahoo", "Room"]
            assert [title(staying), title(staying)] == ["Wahoo", "Room"]
    assert not [record for record in caplog.records if record.levelname != "INFO"]


def test_a_screen_that_cannot_be_described_does_not_end_the_page(caplog):
    with serving(snapshot_of(screen="not a screen")) as view, Viewer(view.url()) as viewer:
        view.publish(card("Fine"))
        assert title(viewer) == "Fine"
    assert "skipped a change" in caplog.text
