"""Who may act from a phone, against the real service on loopback."""

import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.games import game_at
from tests.support.phones import (
    Phone,
    control_settings,
    menu,
    on_the_loop,
    paired_phone,
    pairing_code,
    press,
)
from tests.support.watching import TIMEOUT, Viewer, connect
from wahoo_pi.config.settings import Kiosk
from wahoo_pi.service import phones
from wahoo_pi.ui.signals import Job
from wahoo_pi.web.control import guards, routes
from wahoo_pi.web.shared_state import LIMITS, Rate

ONE_EACH = "12,b,b,b/1,b,b,b/-/- 1"
PRIVATE = ["/page/setup", "/page/standings", "/page/games", "/page/games/1", "/page/games/1/record"]
ROLL = {"do": "roll"}


@pytest.fixture
def rig(box):
    return box(game_at(ONE_EACH))


def entries(rig):
    return on_the_loop(rig, lambda: len(rig.snapshot.game.log))


def error(response):
    return response.status, response.json.get("error")


def test_an_unpaired_phone_can_neither_act_nor_read(rig):
    paired_phone(rig)
    stranger, before = Phone(rig), entries(rig)
    stranger.cookie = f"{guards.COOKIE}={rig.store.named_value('phones')[0]}"
    assert stranger.send("/page/phone").json == {"paired": False}
    answers = [stranger.act(ROLL), *map(stranger.send, PRIVATE)]
    assert set(map(error, answers)) == {(401, "unpaired")} and entries(rig) == before


def test_pairing_takes_the_code_on_the_box_and_spends_it(rig):
    phone, other = Phone(rig), Phone(rig)
    assert error(phone.pair("")) == (403, "wrong_code")
    code = pairing_code(rig)
    assert error(phone.pair(f"{code}0")) == (403, "wrong_code") and not phone.cookie
    assert phone.pair(f"{code[:3]} {code[3:]}").status == 200
    assert phone.send("/page/phone").json == {"paired": True}
    assert error(other.pair(code)) == (403, "wrong_code")


def test_a_viewer_is_never_sent_the_code(rig, monkeypatch):
    monkeypatch.setattr(phones.secrets, "randbelow", lambda _: 987654)
    assert pairing_code(rig) == "987654"
    with Viewer(Phone(rig).url) as viewer:
        sent = json.dumps([viewer.event() for _ in range(3)])
    assert "987654" not in sent and "987 654" not in sent


def test_a_pairing_survives_a_restart_until_phones_are_forgotten(box, tmp_path):
    settings = control_settings()
    first = box(game_at(ONE_EACH), settings, tmp_path)
    phone = paired_phone(first)
    first.close()
    second = box(None, settings, tmp_path)
    assert phone.act(ROLL).status == 200
    menu(second, "Phones", "Forget phones", "Yes, forget them")
    assert error(phone.act(ROLL)) == (401, "unpaired")
    second.close()
    box(None, settings, tmp_path)
    assert error(phone.act(ROLL)) == (401, "unpaired")


def test_a_state_from_before_a_restart_is_stale(box, tmp_path):
    settings = control_settings()
    first = box(game_at(ONE_EACH), settings, tmp_path)
    phone = Phone(first)
    phone.pair(first.service.paired_link().partition("#pair=")[2])
    state = phone.offer()["state"]
    first.close()
    box(None, settings, tmp_path)
    assert error(phone.act(ROLL, state)) == (409, "stale")


def test_the_secret_is_in_the_cookie_and_nowhere_else(box, tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    monkeypatch.setattr(guards.secrets, "token_urlsafe", lambda count: f"drawn-{count}-bytes")
    rig = box(game_at(ONE_EACH), folder=tmp_path)
    phone = paired_phone(rig)
    assert phone.cookie == f"{guards.COOKIE}=drawn-32-bytes"
    phone.act(ROLL)
    served = [phone.send(path).body for path in PRIVATE]
    rig.close()
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert guards.digest_of("drawn-32-bytes").encode() in stored
    assert b"drawn-" not in b"".join((stored, caplog.text.encode(), *served))


def test_the_cookie_is_strict_and_hidden_from_scripts(rig):
    cookie = Phone(rig).pair(pairing_code(rig)).headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=Strict", "Path=/page/"} <= set(cookie.split("; "))


def test_one_phone_too_many_takes_the_place_of_the_oldest(rig, monkeypatch):
    monkeypatch.setattr(phones, "MAX_PHONES", 2)
    three = [paired_phone(rig) for _ in range(3)]
    assert [phone.send("/page/phone").json["paired"] for phone in three] == [False, True, True]


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://127.0.0.1:1", "null", None])
def test_another_site_can_do_nothing(rig, origin):
    phone, before = paired_phone(rig), entries(rig)
    assert error(phone.act(ROLL, Origin=origin)) == (403, "foreign") and entries(rig) == before
    assert error(Phone(rig).pair(pairing_code(rig), Origin=origin)) == (403, "foreign")
    if origin:
        assert error(phone.send("/page/games", Origin=origin)) == (403, "foreign")


@pytest.mark.parametrize("host", ["rebound.example:8080", "127.0.0.1.rebound.example", "[::1"])
def test_nor_can_a_site_whose_name_was_pointed_at_the_box(rig, host):
    phone, rebound = paired_phone(rig), {"Host": host, "Origin": f"http://{host}"}
    before = entries(rig)
    assert phone.act(ROLL, **rebound).status == 403 and entries(rig) == before
    assert phone.send("/page/games", Host=host).status == 403
    assert Phone(rig).pair(pairing_code(rig), **rebound).status == 403


def test_a_phone_acts_under_any_name_of_the_house(rig):
    home = {"Host": "games.lan:8080", "Origin": "http://games.lan:8080"}
    assert paired_phone(rig).act(ROLL, **home).status == 200


def test_a_form_cannot_act(rig):
    assert error(paired_phone(rig).act(ROLL, Content_Type="text/plain")) == (400, "malformed")


def test_a_locked_box_neither_pairs_nor_obeys_nor_tells(rig):
    phone, link_code = paired_phone(rig), rig.service.paired_link().partition("#pair=")[2]
    menu(rig, "Lock", "Yes, lock them")
    answers = [phone.act(ROLL), Phone(rig).pair(link_code), *map(phone.send, PRIVATE)]
    assert set(map(error, answers)) == {(403, "closed")}
    assert phone.offer()["closed"] == "The box is locked."


def test_a_kiosk_does_not_pair(box):
    rig = box(settings=control_settings()._replace(kiosk=Kiosk(enabled=True)))
    link_code = rig.service.paired_link().partition("#pair=")[2]
    assert error(Phone(rig).pair(link_code)) == (403, "closed")


def test_a_stale_or_repeated_action_changes_nothing(rig):
    phone = paired_phone(rig)
    state = phone.offer()["state"]
    after = phone.act(ROLL, state).json["state"]
    before = entries(rig)
    assert after == phone.offer()["state"]
    assert error(phone.act(ROLL, state)) == (409, "stale") and entries(rig) == before


def test_a_press_that_changes_no_frame_leaves_no_phone_stale_for_good(box):
    rig = box()
    phone = paired_phone(rig)
    press(rig, "3")
    assert phone.act({"do": "start", **phone.send("/page/setup").json["chosen"]}).status == 200


def test_the_second_of_two_phones_at_once_is_told_so(rig, monkeypatch):
    """The loop is held until both have passed the checks on the page's thread."""
    both, before = [paired_phone(rig), paired_phone(rig)], entries(rig)
    state, checked, build = both[0].offer()["state"], threading.Semaphore(0), routes.Act
    monkeypatch.setattr(routes, "Act", lambda *fields: checked.release() or build(*fields))
    rig.hardware.inbox.post(Job(lambda: [checked.acquire(timeout=TIMEOUT) for _ in both]))
    with ThreadPoolExecutor() as threads:
        answers = threads.map(lambda phone: phone.act(ROLL, state), both)
    assert sorted(map(error, answers)) == [(200, None), (409, "stale")]
    assert entries(rig) == before + 1


def test_an_action_that_was_given_up_on_is_not_done_later(rig, monkeypatch):
    phone, before, free = paired_phone(rig), entries(rig), threading.Event()
    monkeypatch.setattr(routes, "ANSWER_SECONDS", 0.01)
    rig.hardware.inbox.post(Job(lambda: free.wait(TIMEOUT)))
    answer = phone.act(ROLL)
    phone.send("/page/phone")
    free.set()
    assert error(answer) == (503, "busy") and entries(rig) == before


def test_a_large_body_is_refused_before_it_is_sent(rig):
    phone = paired_phone(rig)
    for size in "Content-Length: 4097", "Transfer-Encoding: chunked":
        head = [f"Origin: {phone.url}", f"Host: {phone.url[7:]}", f"Cookie: {phone.cookie}", size]
        with connect(phone.url) as connection:
            connection.sendall("\r\n".join(["POST /page/act HTTP/1.1", *head, "", ""]).encode())
            assert connection.recv(12) == b"HTTP/1.1 413"


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b"[" * 4000, b'{"code": 1}'])
def test_a_garbled_body_leaves_no_traceback(rig, body, caplog):
    assert error(Phone(rig).send("/page/pair", body)) == (400, "malformed")
    assert not caplog.records


def test_a_flood_is_refused_and_uses_up_nobody_elses_share(rig, monkeypatch):
    monkeypatch.setattr(routes, "FLOOD_SECONDS", 0)
    phone = paired_phone(rig)
    for flooder, rate in (paired_phone(rig), LIMITS.phone_rate), (Phone(rig), LIMITS.stranger_rate):
        assert 429 in (flooder.send("/page/phone").status for _ in range(10 * rate.burst))
    assert phone.act(ROLL).status == 200


def test_an_allowance_comes_back_with_time():
    now = 0
    allowances = guards.Allowances(Rate(2, 3), lambda: now)
    assert [allowances.take("a") for _ in range(4)] == [True, True, True, False]
    now = 1
    assert [allowances.take("a") for _ in range(3)] == [True, True, False]


def test_a_refusal_never_reaches_the_games_thread(rig, monkeypatch):
    phone, asked = paired_phone(rig), []
    monkeypatch.setattr(phones.Phones, "_on_the_loop", lambda _, work: asked.append(work))
    answers = [
        phone.act(ROLL, "old"),
        phone.act({"do": "redo"}),
        phone.act({"do": "dance"}),
        Phone(rig).act(ROLL),
        Phone(rig).pair("123456"),
    ]
    assert [answer.status for answer in answers] == [409, 422, 400, 401, 403] and not asked


def test_with_control_on_other_methods_still_get_405(rig):
    phone = paired_phone(rig)
    for method, path in ("PUT", "/page/act"), ("OPTIONS", "/page/act"), ("POST", "/api/status"):
        assert phone.send(path, ROLL, method).status == 405


def test_with_control_unset_a_phone_that_was_paired_can_only_watch(box, tmp_path):
    settings = control_settings()
    rig = box(game_at(ONE_EACH), settings, tmp_path)
    phone = paired_phone(rig)
    rig.close()
    box(None, settings._replace(web=settings.web._replace(control=False)), tmp_path)
    assert {phone.send(path, ROLL).status for path in ("/page/act", "/page/pair")} == {405}
    assert {phone.send(path).status for path in (*PRIVATE, "/page/phone")} == {404}
