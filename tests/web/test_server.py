"""Starting and stopping: whatever goes wrong, the game goes on and the log has the cure."""

import errno
import socket
import subprocess
import sys
import threading
from contextlib import closing
from queue import SimpleQueue

import pytest

from tests.support.watching import LOOPBACK, TIMEOUT, Viewer, ask, connect, serving, snapshot_of
from wahoo_pi.config.settings import Settings
from wahoo_pi.web import address, server
from wahoo_pi.web.server import WebView


def started(listen):
    view = WebView(listen, Settings())
    view.start()
    view.publish(snapshot_of())
    return closing(view)


def test_a_port_in_use_is_logged_with_its_cure(caplog):
    with socket.create_server((LOOPBACK, 0)) as taken, started(taken.getsockname()) as view:
        assert view.url() is None
    assert "Address already in use" in caplog.text
    assert "set another in [web] listen" in caplog.text


@pytest.mark.parametrize(
    ("error", "cure"),
    [
        (OSError(errno.EACCES, "Permission denied"), "a port of 1024 or more"),
        (OSError(errno.ENOENT, "Root's socket is missing"), "run the installer again"),
        (OSError(errno.EADDRNOTAVAIL, "Cannot assign"), '"0.0.0.0:8080"'),
        (socket.gaierror(socket.EAI_NONAME, "Name not known"), '"0.0.0.0:8080"'),
        (TypeError("encoding of hostname failed"), '"0.0.0.0:8080"'),
    ],
)
def test_each_failure_to_listen_names_its_cure(monkeypatch, caplog, error, cure):
    def fail(*_):
        raise error

    monkeypatch.setattr(server, "listening_socket", fail)
    with started((LOOPBACK, 0)) as view:
        assert view.url() is None
    assert cure in caplog.text


def test_a_slow_name_lookup_does_not_hold_up_the_start(monkeypatch):
    answered, create_server = threading.Event(), socket.create_server
    monkeypatch.setattr(server, "BINDING_SECONDS", 0)
    monkeypatch.setattr(
        server, "listening_socket", lambda *at: answered.wait(TIMEOUT) and create_server(at)
    )
    with started((LOOPBACK, 0)) as view:
        assert view.url() is None
        answered.set()


def test_the_games_thread_does_not_import_aiohttp():
    code = "import sys, wahoo_pi.web.server; print({'aiohttp', 'asyncio'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_closing_ends_the_streams_and_frees_the_port(caplog):
    with serving() as view:
        url = view.url()
        viewer = Viewer(url)
        viewer.scene()
    with viewer, pytest.raises(ConnectionResetError):
        viewer.scene()
    with pytest.raises(ConnectionRefusedError):
        connect(url)
    view.publish(snapshot_of())
    assert view.url() is None
    with started((LOOPBACK, int(url.rpartition(":")[2]))):
        assert ask(url, "/").status == 200
    assert not [record for record in caplog.records if record.levelname != "INFO"]


def test_closing_at_once_leaves_no_thread():
    before = set(threading.enumerate())
    with serving():
        pass
    assert set(threading.enumerate()) <= before


ROUTES = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
docker0 000011AC 00000000 0001 0 0 0 0000FFFF 0 0 0
wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
eth0 00000000 0100A8C0 0003 0 0 100 00000000 0 0 0
"""


@pytest.mark.parametrize(
    ("interfaces", "url"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "192.168.1.7", "eth0": "192.168.0.5"}, "192.168.0.5"),
        ({"docker0": "172.17.0.1", "wlan0": "192.168.1.7"}, "192.168.1.7"),
        ({"docker0": "172.17.0.1"}, "172.17.0.1"),
        ({}, None),
    ],
)
def test_on_every_interface_the_address_is_the_one_by_the_router(
    monkeypatch, tmp_path, interfaces, url
):
    (tmp_path / "route").write_text(ROUTES)
    monkeypatch.setattr(address, "ROUTES", tmp_path / "route")
    monkeypatch.setattr(address, "address_of", interfaces.get)
    assert address.own_address() == url


def test_a_given_address_is_kept():
    assert address.page_url("127.0.0.1", 8080) == "http://127.0.0.1:8080"
    assert address.page_url("::1", 80) == "http://[::1]"


@pytest.mark.skipif(sys.platform != "linux", reason="asks the Linux kernel")
def test_the_kernel_gives_an_interfaces_address():
    assert address.address_of("lo") == LOOPBACK
    assert address.address_of("absent0") is None


@pytest.mark.parametrize(
    "error",
    [
        OSError(errno.EADDRINUSE, "In use"),
        OSError(errno.EADDRNOTAVAIL, "Cannot assign"),
        socket.gaierror(socket.EAI_AGAIN, "Not yet"),
    ],
)
def test_the_page_comes_up_when_its_address_does(monkeypatch, caplog, error):
    failures, bound, create_server = [error] * 3, SimpleQueue(), socket.create_server

    def at_last(*at):
        if failures:
            raise failures.pop()
        listener = create_server(at)
        bound.put(listener.getsockname())
        return listener

    monkeypatch.setattr(server, "RETRY_SECONDS", 0)
    monkeypatch.setattr(server, "listening_socket", at_last)
    with started((LOOPBACK, 0)) as view:
        url = address.page_url(*bound.get(timeout=TIMEOUT))
        assert ask(url, "/").status == 200 and view.url() == url
    assert caplog.text.count("No web page") == 1
