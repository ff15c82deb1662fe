"""The service on real threads, with the web view."""

import socket
import sys
import threading
from queue import SimpleQueue

import pytest

from tests.support.bench import same
from wahoo_pi.config.settings import Settings, TableSettings, Web
from wahoo_pi.devices import panel
from wahoo_pi.render.frames import draw
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.sim.rig import LiveRig, Rig
from wahoo_pi.ui.signals import Key
from wahoo_pi.web import server

PATIENCE = 30
NO_GUARD = Settings(table=TableSettings(roll_guard=0))  # the taps come as the first frame lands
WITH_A_PAGE = NO_GUARD._replace(web=Web(("127.0.0.1", 0)))


class Live(LiveRig):
    def __init__(self, settings):
        self.changes = SimpleQueue()
        super().__init__(settings, on_change=lambda: self.changes.put(None))

    def answers(self, key):
        before = self.pixels()
        self.tap(key)
        self.changes.get(timeout=PATIENCE)
        return not same(self.pixels(), before) and same(self.pixels(), draw(self.frame))


def test_it_plays_and_leaves_no_thread_behind():
    before = set(threading.enumerate())
    with Live(NO_GUARD) as rig:
        assert rig.answers(Key.ROLL)
    assert not rig.model.lit
    assert set(threading.enumerate()) <= before


def test_a_folder_that_is_in_use_is_refused(tmp_path):
    with Rig(Settings(), tmp_path), pytest.raises(WahooError):
        LiveRig(Settings(), tmp_path)


def test_a_crash_on_the_panels_thread_stops_the_loop_rather_than_freeze_it(monkeypatch):
    rig = Live(NO_GUARD)
    monkeypatch.setattr(panel, "pixels", lambda frame: 1 / 0)
    rig.tap(Key.ROLL)
    while not rig.has_failed:
        rig.changes.get(timeout=PATIENCE)
    with pytest.raises(ZeroDivisionError):
        rig.close()


def test_the_page_is_told_only_what_the_panel_has_been_handed(monkeypatch):
    published, rigs = SimpleQueue(), []

    def publish(view, snapshot):
        published.put([rig.frame.screen == snapshot.screen for rig in rigs])

    monkeypatch.setattr(server.WebView, "start", lambda view: None)
    monkeypatch.setattr(server.WebView, "publish", publish)
    with Live(WITH_A_PAGE) as rig:
        assert published.get(timeout=PATIENCE) == []
        rigs.append(rig)
        rig.tap(Key.ROLL)
        assert published.get(timeout=PATIENCE) == [True]


def test_without_the_web_extra_play_goes_on_and_the_log_has_the_cure(monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "aiohttp", None)
    monkeypatch.delitem(sys.modules, "wahoo_pi.web.site", raising=False)
    with Live(WITH_A_PAGE) as rig:
        assert rig.answers(Key.ROLL)
    assert "pip install '.[web]'" in caplog.text


def test_with_its_port_in_use_play_goes_on_and_the_log_has_the_cure(caplog):
    with (
        socket.create_server(("127.0.0.1", 0)) as holder,
        Live(NO_GUARD._replace(web=Web(holder.getsockname()))) as rig,
    ):
        assert rig.answers(Key.ROLL)
    assert "[web] listen" in caplog.text
