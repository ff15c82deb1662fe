"""The web page's server on loopback, and plain clients to watch it with."""

import http.client
import json
import socket
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings, TableSettings, Web
from wahoo_pi.screens import Card
from wahoo_pi.ui.signals import Snapshot
from wahoo_pi.web.server import WebView
from wahoo_pi.web.shared_state import Limits

LOOPBACK = "127.0.0.1"
TIMEOUT = 60
"""Only a failing test waits this long."""


def snapshot_of(game=None, screen=None, language="en", kiosk=False):
    chosen = Preferences.of(Settings(language=language))
    return Snapshot(game, screen or Card("Hello", ()), chosen, kiosk)


@contextmanager
def serving(snapshot=None, settings=None, **limits):
    with closing(WebView((LOOPBACK, 0), settings or Settings(), Limits(**limits))) as view:
        view.start()
        if snapshot:
            view.publish(snapshot)
        yield view


def web_settings(**table):
    """For the whole service, with a port of its own, so that a restart can have it again."""
    return Settings(
        web=Web(_reserved()), table=TableSettings(**{"roll_guard": 0, "tumble": 0} | table)
    )


def _reserved():
    """A port in TIME_WAIT is handed to no other test, but can still be asked for by number."""
    with socket.create_server((LOOPBACK, 0)) as probe:
        listen = probe.getsockname()
        with socket.create_connection(listen):
            probe.accept()[0].close()
    return listen


def url_of(settings):
    return "http://{}:{}".format(*settings.web.listen)


def connect(url):
    return socket.create_connection((LOOPBACK, urlsplit(url).port), TIMEOUT)


def ask(url, path, method="GET"):
    """The response, with its `body` read."""
    port = urlsplit(url).port
    with closing(http.client.HTTPConnection(LOOPBACK, port, timeout=TIMEOUT)) as connection:
        connection.request(method, path)
        response = connection.getresponse()
        response.body = response.read()
        return response


def get_json(url, path):
    return json.loads(ask(url, path).body)


class Viewer:
    """Reads the event stream only when told to, so one that is left alone has stalled."""

    def __init__(self, url, receive_buffer=None):
        self.socket = socket.socket()
        if receive_buffer:
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.socket.settimeout(TIMEOUT)
        self.socket.connect((LOOPBACK, urlsplit(url).port))
        self.socket.sendall(b"GET /page/events HTTP/1.1\r\nHost: wahoo\r\n\r\n")
        self.response = http.client.HTTPResponse(self.socket)
        self.response.begin()

    def event(self):
        """The next event's name and data, skipping heartbeats."""
        return next(
            event for event in iter(self.event_or_heartbeat, None) if event[0] != "heartbeat"
        )

    def event_or_heartbeat(self):
        name, data, _ = (self.response.readline() for _ in range(3))
        if not data.endswith(b"\n"):
            raise ConnectionResetError("the stream has ended")
        return name.split()[1].decode(), json.loads(data[len("data:") :].strip() or "null")

    def scene(self):
        return next(data for name, data in iter(self.event, None) if name == "scene")

    def close(self):
        self.response.close()
        self.socket.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
