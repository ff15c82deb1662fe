"""The real service on loopback with `control` on, and plain clients that stand for phones."""

import http.client
import json
import threading
from contextlib import closing
from urllib.parse import urlsplit

from tests.support import menus
from tests.support.watching import LOOPBACK, TIMEOUT, Viewer, url_of, web_settings
from wahoo_pi.ui.signals import Job, Key, Press, Shown
from wahoo_pi.words.language import say_in

ALL_SEEN = (Shown(serial=10**9, at=0.0),)


def control_settings(**table):
    settings = web_settings(**table)
    return settings._replace(web=settings.web._replace(control=True))


def on_the_loop(rig, work):
    """What `work` gives on a LiveRig's own thread, after all that is in the inbox."""
    done, results = threading.Event(), []
    rig.hardware.inbox.post(Job(lambda: (results.append(work()), done.set())))
    assert done.wait(TIMEOUT)
    return results[0]


def press(rig, keys):
    """Presses each key of a LiveRig, as if its screen had been seen, and waits for the result."""
    for key in keys:
        rig.hardware.inbox.post(Press(Key(key), rig.hardware.clock(), shown=ALL_SEEN))
        for _ in range(3):  # The network's answer to a press goes through the inbox twice.
            on_the_loop(rig, lambda: None)


def pick(rig, *labels):
    say = say_in(rig.snapshot.language)
    for label in labels:
        press(rig, menus.keys_to_line(lambda: rig.snapshot.screen, say(label)))


def menu(rig, *labels):
    press(rig, menus.keys_to_main_menu(lambda: rig.snapshot.screen, rig.snapshot.language))
    pick(rig, *labels)


def pairing_code(rig):
    """Asks a LiveRig for a code, as a hand on the box would."""
    menu(rig, "Phones", "Home Wi-Fi")
    return rig.snapshot.screen.code


class Phone:
    """Sends what the page would. A header that is given as None is left out."""

    def __init__(self, rig=None, url=None):
        self.url, self.cookie = url or url_of(rig.settings), None

    def send(self, path, body=None, method=None, **headers):
        """The response, with its `body` read, and its `json` if it is that."""
        usual = {"Cookie": self.cookie}
        if body is not None:
            usual |= {"Origin": self.url, "Content-Type": "application/json"}
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
        given = usual | {name.replace("_", "-"): value for name, value in headers.items()}
        port = urlsplit(self.url).port
        with closing(http.client.HTTPConnection(LOOPBACK, port, timeout=TIMEOUT)) as connection:
            method = method or ("GET" if body is None else "POST")
            connection.request(method, path, body, {k: v for k, v in given.items() if v})
            response = connection.getresponse()
            response.body = response.read()
        is_json = response.headers.get_content_type() == "application/json"
        response.json = json.loads(response.body) if is_json else None
        return response

    def pair(self, code, **headers):
        response = self.send("/page/pair", {"code": code}, **headers)
        if cookie := response.headers["Set-Cookie"]:
            self.cookie = cookie.partition(";")[0]
        return response

    def offer(self):
        with Viewer(self.url) as viewer:
            return next(data for name, data in iter(viewer.event, None) if name == "offer")

    def act(self, action, state=None, **headers):
        return self.send(
            "/page/act", {"state": state or self.offer()["state"], **action}, **headers
        )


def paired_phone(rig):
    """Leaves the box on the screen that play stands at."""
    phone = Phone(rig)
    assert phone.pair(pairing_code(rig)).status == 200
    press(rig, "r")
    return phone
