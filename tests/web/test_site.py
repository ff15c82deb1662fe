"""What the server answers, and what it refuses."""

import re
from contextlib import ExitStack

import pytest

from tests.support.games import game_at, random_game
from tests.support.watching import Viewer, ask, connect, get_json, serving, snapshot_of
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings, TableSettings
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.web import site
from wahoo_pi.web.site import STATIC

FILES = [f"/page/{path.name}" for path in sorted(STATIC.iterdir()) if path.suffix != ".html"]
PATHS = ["/", "/api/status", "/page/whole-game", "/page/events", "/page/main.js", "/nowhere"]


@pytest.fixture(scope="module")
def url():
    with serving() as view:
        yield view.url()


def all_sent_back(url, request, headers="", body=""):
    headers += "Host: wahoo\r\nConnection: close\r\n"
    with connect(url) as connection, connection.makefile("rb") as answer:
        connection.sendall(f"{request} HTTP/1.1\r\n{headers}\r\n{body}".encode())
        return answer.read()


@pytest.mark.parametrize("method", ["POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "ROLL"])
def test_only_get_and_head_are_allowed(url, method):
    answers = [ask(url, path, method) for path in PATHS]
    assert {(answer.status, answer.headers["Allow"]) for answer in answers} == {(405, "GET, HEAD")}


def test_head_answers_like_get_with_no_body(url):
    answers = [ask(url, path, "HEAD") for path in PATHS]
    assert [answer.status for answer in answers] == [200, 200, 200, 200, 200, 404]
    assert answers[0].headers["Content-Length"] == str(len(ask(url, "/").body))
    for path in PATHS:  # http.client would not read a body if there were one
        assert all_sent_back(url, f"HEAD {path}").partition(b"\r\n\r\n")[2] == b""


def test_a_body_is_never_unpacked(url, caplog):
    headers = "Content-Encoding: gzip\r\nContent-Length: 7\r\n"
    assert all_sent_back(url, "POST /", headers, "no gzip").startswith(b"HTTP/1.1 405")
    assert not caplog.records


def test_every_answer_carries_the_strict_policy(url):
    for answer in [ask(url, path, method) for path in PATHS for method in ("HEAD", "POST", "ROLL")]:
        policy = answer.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert set(re.findall(r" ([^ ;]+)(?:;|$)", policy)) == {
            "'none'",
            "'self'",
            "'script'",
            "blob:",
        }
        assert answer.headers["X-Content-Type-Options"] == "nosniff"


def test_each_of_its_own_files_is_served(url):
    for path in FILES:
        assert ask(url, path).body == (STATIC / path.removeprefix("/page/")).read_bytes()


@pytest.mark.parametrize("path", ["/page/", "/page/../site.py", "/page/%2e%2e/site.py", "/site.py"])
def test_no_other_file_is(url, path):
    assert ask(url, path).status == 404


def test_the_files_name_no_other_host():
    text = "".join(path.read_text() for path in STATIC.iterdir() if path.suffix != ".mp4")
    assert set(re.findall(r"\w+://[^\s\"]+", text)) == {"http://www.w3.org/2000/svg"}


def test_a_phone_that_tries_https_leaves_no_traceback(url, caplog):
    with connect(url) as phone:
        phone.sendall(b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03\r\n\r\n")
        assert re.match(rb"HTTP/1.[01] 40[05]", phone.recv(100))
    assert not caplog.records


def test_status_follows_the_game_on_screen():
    with serving() as view:
        assert get_json(view.url(), "/api/status")["position"] is None
        for position in ("12,b,b,b/1,b,b,b/-/- 1", "14,b,b,b/1,b,b,b/-/- 2", None):
            view.publish(snapshot_of(position and game_at(position)))
            assert get_json(view.url(), "/api/status")["position"] == position


def test_before_a_game_status_follows_the_board_that_is_chosen():
    with serving() as view:
        for name in ("standard", "six"):
            chosen = Preferences.of(Settings(table=TableSettings(board=BOARDS[name])))
            view.publish(snapshot_of()._replace(chosen=chosen))
            assert get_json(view.url(), "/api/status")["board"] == name


def test_status_is_worked_out_once_a_move(monkeypatch):
    asked = []
    monkeypatch.setattr(site, "status", lambda game, *_: asked.append(game))
    game = random_game(events=9)
    with serving() as view:
        for _ in range(3):
            view.publish(snapshot_of(game))
            ask(view.url(), "/api/status")
    assert len(asked) == 1


def test_nothing_served_gives_away_an_undone_roll():
    def all_that_is_served(game):
        with serving(snapshot_of(game)) as view, Viewer(view.url()) as viewer:
            reports = [get_json(view.url(), path) for path in ("/api/status", "/page/whole-game")]
            return viewer.event(), viewer.event(), reports

    game = game_at("12,b,b,b/1,b,b,b/-/- 1").roll(2)
    undone = game.roll(5).roll(3).undo(2)
    assert undone.last.queued_faces == (5, 3)
    assert all_that_is_served(undone) == all_that_is_served(game)


def test_idle_connections_are_capped_and_lock_nobody_out():
    with serving(connections=5) as view, Viewer(view.url()) as viewer, ExitStack() as stack:
        viewer.scene()
        idle = [stack.enter_context(connect(view.url())) for _ in range(12)]
        assert ask(view.url(), "/").status == 200
        assert [connection.recv(1) for connection in idle[:9]] == [b""] * 9
        view.publish(snapshot_of())
        assert viewer.scene()["notice"]["title"] == "Hello"
