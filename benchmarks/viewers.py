"""What the web page costs the game: 50 viewers, a flood of refused actions, a phone that reads.

The clients are another process, on loopback. Presses come at random moments, so some of them
arrive while a change is being sent.
"""

import gc
import itertools
import multiprocessing
import random
import selectors
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from pathlib import Path
from queue import SimpleQueue
from statistics import median, quantiles

from benchmarks import report
from benchmarks.press import wire
from benchmarks.programs import proc_number
from tests.support.phones import Phone, control_settings
from tests.support.player import keys_of_a_game
from tests.support.watching import Viewer, ask, url_of
from wahoo_pi.config.settings import TableSettings
from wahoo_pi.screens import Tumble
from wahoo_pi.sim.rig import LiveRig
from wahoo_pi.web.event_loop import PAUSE_SECONDS

LIVELY, STALLED = 45, 5
FLOODERS = 48
TIMED_ROUNDS, MEMORY_ROUNDS = 3, 7
PRESSES = 60
"""A round: long enough to fill a stalled viewer's buffers, and too short for it to be dropped."""


def watch(url: str, _code: str, pipe) -> None:
    """Reads for the lively viewers until told to stop, then says whether all were kept up."""
    stalled = [Viewer(url, receive_buffer=2048) for _ in range(STALLED)]
    lively = [Viewer(url) for _ in range(LIVELY)]
    assert {viewer.response.status for viewer in stalled + lively} == {200}
    scenes = dict.fromkeys((viewer.socket for viewer in lively), 0)
    selector = selectors.DefaultSelector()
    for source in (pipe, *scenes):
        selector.register(source, selectors.EVENT_READ)
    pipe.send("watching")
    while pipe not in (ready := [key.fileobj for key, _ in selector.select()]):
        for connection in ready:
            scenes[connection] += connection.recv(65536).count(b"event: scene")
    pipe.send(min(scenes.values()) >= PRESSES / 2)


def flood(url: str, code: str, pipe) -> None:
    """Each client asks again as soon as it is answered: unpaired, stale, garbled or too large."""
    paired, stranger, statuses = Phone(url=url), Phone(url=url), Counter()
    paired.pair(code)
    stale = {"state": "old", "do": "roll"}
    kinds = [(stranger, stale), (paired, stale), (paired, b"{"), (paired, b" " * 5000)]

    def keep_asking(phone, body):
        while True:
            statuses[phone.send("/page/act", body).status] += 1

    for kind in itertools.islice(itertools.cycle(kinds), FLOODERS):
        threading.Thread(target=keep_asking, args=kind, daemon=True).start()
    pipe.send("flooding")
    pipe.recv()
    pipe.send(set(statuses) == {400, 401, 409, 413, 429})


def read(url: str, code: str, pipe) -> None:
    """Asks for the game in play, with its chances, which each press makes out of date."""
    phone, statuses = Phone(url=url), set()
    phone.pair(code)
    pipe.send("reading")
    while not pipe.poll(0.1):
        statuses |= {phone.send(path).status for path in ("/page/games/1", "/page/standings")}
    pipe.send(200 in statuses and statuses <= {200, 404})  # at first there is no game


@contextmanager
def crowd(player: "Player", clients=watch):
    processes = multiprocessing.get_context("spawn")
    ours, theirs = processes.Pipe()
    code = player.rig.service.paired_link().partition("#pair=")[2]
    process = processes.Process(target=clients, args=(player.url, code, theirs), daemon=True)
    process.start()
    theirs.close()
    ours.recv()
    yield
    ours.send("stop")
    assert ours.recv(), f"the clients of `{clients.__name__}` did not get the answers expected"
    process.join()


class Player:
    """Plays the real service, with the bus as slow as at 400 kHz."""

    def __init__(self, folder: str, tumble: float) -> None:
        settings = control_settings(tumble=tumble)
        self.url, self._arrivals = url_of(settings), SimpleQueue()
        self.rig = LiveRig(settings, Path(folder), seed=1, on_change=self._arrived)
        self.rig.bus.on_write = wire
        self._keys, self._rng = keys_of_a_game(self.rig, 1), random.Random(1)
        ask(self.url, "/")  # the server has finished starting

    def round(self) -> list[float]:
        """Milliseconds from each press to the last pixel of its first frame."""
        return [self._press(key) for key in itertools.islice(self._keys, PRESSES)]

    def _press(self, key) -> float:
        while not self._arrivals.empty():  # the panel's health check also arrives
            self._arrivals.get()
        start = time.perf_counter()
        self.rig.tap(key)
        at, screen = self._arrivals.get(timeout=10)
        while isinstance(screen, Tumble):
            _, screen = self._arrivals.get(timeout=10)
        # The next press must find the page at work, and not still paused by this one.
        paused = max(0, start + PAUSE_SECONDS - time.perf_counter())
        time.sleep(paused + self._rng.uniform(0.03, 0.13))
        return 1000 * (at - start)

    def _arrived(self) -> None:
        self._arrivals.put((time.perf_counter(), self.rig.frame.screen))


def press_times(*crowds) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        player = Player(folder, TableSettings().tumble)
        with player.rig, ExitStack() as present:
            for clients in crowds:
                present.enter_context(crowd(player, clients))
            return player.round()


def memory_after_each_round() -> list[float]:
    """Resident megabytes through one game, with a new crowd for each round."""
    megabytes = []
    with tempfile.TemporaryDirectory() as folder:
        player = Player(folder, tumble=0)
        with player.rig:
            for _ in range(MEMORY_ROUNDS):
                with crowd(player):
                    player.round()
                    gc.collect()
                    megabytes.append(proc_number(Path("/proc/self/status"), "VmRSS") / 1024)
    return megabytes


def main() -> int:
    crowded = f"{LIVELY + STALLED} viewers, {STALLED} stalled"
    cases = {
        crowded: (watch,),
        f"those and {FLOODERS} clients whose actions are refused": (watch, flood),
        "a phone that keeps reading the game's chances": (read,),
    }
    alone, times = [], {case: [] for case in cases}
    for _ in range(TIMED_ROUNDS):  # in turns, so that a busy spell falls on all
        alone += press_times()
        for case, crowds in cases.items():
            times[case] += press_times(*crowds)
    for case, taken in times.items():
        report.heading(f"Press to last pixel with {case}, against none, {len(alone)} presses")
        report.figure("median", median(taken), "ms", baseline=median(alone), at_most=1.2)
        slow, slow_alone = (quantiles(each, n=10)[-1] for each in (taken, alone))
        report.figure("90th percentile", slow, "ms", baseline=slow_alone)

    first, *_, last = memory_after_each_round()
    report.heading(f"Resident memory with {crowded}, against that after {PRESSES} presses")
    report.figure(
        f"after {MEMORY_ROUNDS * PRESSES} presses", last, "MB", baseline=first, at_most=1.02
    )
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
