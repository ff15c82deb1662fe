import os
import socket
from contextlib import suppress

import pytest

from tests.support.bench import Bench
from wahoo_pi.devices.watchdog import Watchdog
from wahoo_pi.devices.workers import NEVER


@pytest.fixture(params=["notify", f"@wahoo-pi-test-{os.getpid()}"], ids=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    """The environment that it would set, and a function for what it has been told."""
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind(request.param.replace("@", "\0"))
        line.setblocking(False)

        def told():
            messages = []
            with suppress(BlockingIOError):
                while True:
                    messages.append(line.recv(100).decode())
            return messages

        yield {"NOTIFY_SOCKET": request.param, "WATCHDOG_USEC": "30000000"}, told


def test_it_reports_ready_and_feeds_three_times_within_the_limit(systemd):
    (environment, told), bench = systemd, Bench()
    watchdog = Watchdog(environment, bench.clock, lambda: True)
    watchdog.ready()
    for _ in range(30):
        watchdog.feed()
        bench.wait(1)
    assert told() == ["READY=1", "WATCHDOG=1", "WATCHDOG=1", "WATCHDOG=1"]


def test_it_starves_once_the_buttons_are_dead(systemd, caplog):
    environment, told = systemd
    watchdog = Watchdog(environment, Bench().clock, lambda: False)
    watchdog.feed()
    assert told() == []
    assert watchdog.due == NEVER
    assert "thread has died" in caplog.text


def test_a_systemd_that_does_not_read_cannot_block_it(systemd):
    environment, told = systemd
    watchdog = Watchdog(environment, Bench().clock, lambda: True)
    for _ in range(2000):
        watchdog.ready()
    assert 0 < len(told()) < 2000


@pytest.mark.parametrize(
    "environment",
    [
        {},
        {"WATCHDOG_USEC": "1"},
        {"NOTIFY_SOCKET": "x"},
        {"NOTIFY_SOCKET": "x", "WATCHDOG_USEC": "0"},
    ],
)
def test_with_no_watchdog_it_is_never_due(environment):
    assert Watchdog(environment, Bench().clock, lambda: True).due == NEVER
