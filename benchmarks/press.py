"""Times a press to the last pixel of its first answer, on a bus as slow as I2C at 400 kHz.

The real service runs on its threads and saves to disk. The clock starts at the pin's edge as the
pin library reports it, which is after its 10 ms debounce.
"""

import itertools
import multiprocessing
import random
import selectors
import shutil
import sys
import tempfile
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path
from queue import SimpleQueue
from statistics import median, quantiles
from unittest.mock import patch

from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL import Image

from benchmarks import growth, programs, report
from tests.support.phones import Phone, control_settings
from tests.support.player import keys_of_a_game
from tests.support.watching import Viewer, ask, url_of
from wahoo_pi.config.settings import Settings, TableSettings
from wahoo_pi.screens import Menu, Tumble
from wahoo_pi.sim.rig import LiveRig

SECONDS_A_BYTE = 9 / 400_000
ROUNDS, PRESSES = 2, 50
FIRST_MENUS = 5
VIEWERS = 10
SAVED_GAMES = 100
QUIET = Settings(table=TableSettings(roll_guard=0))
PROCESSES = multiprocessing.get_context("spawn")


def wire(length: int) -> None:
    time.sleep(length * SECONDS_A_BYTE)


class Box:
    """A live service whose presses are timed."""

    def __init__(self, settings: Settings, state_dir: Path) -> None:
        self._arrivals, self._rng = SimpleQueue(), random.Random(1)
        self.rig = LiveRig(settings, state_dir, seed=1, on_change=self._arrived)
        self.rig.bus.on_write = wire

    def press(self, key) -> float:
        """Returns the milliseconds to the first answer, once any tumble has ended."""
        time.sleep(self._rng.uniform(0.03, 0.09))  # Some presses meet the page at work.
        while not self._arrivals.empty():  # The panel's health check also arrives here.
            self._arrivals.get()
        start = time.perf_counter()
        self.rig.tap(key)
        at, screen = self._arrivals.get(timeout=10)
        while isinstance(screen, Tumble):
            _, screen = self._arrivals.get(timeout=10)
        return 1000 * (at - start)

    def _arrived(self) -> None:
        self._arrivals.put((time.perf_counter(), self.rig.frame.screen))


def stock_frames() -> list[float]:
    """Returns the milliseconds that luma's own driver takes for each of twenty frames."""
    with patch("smbus2.SMBus") as opened:
        opened.return_value.write_i2c_block_data = lambda _, __, data: wire(2 + len(data))
        opened.return_value.i2c_rdwr = lambda message: wire(1 + len(message))
        device = ssd1306(i2c())
    device.persist = True
    picture, times = Image.new("1", device.size), []
    for _ in range(20):
        start = time.perf_counter()
        device.display(picture)
        times.append(1000 * (time.perf_counter() - start))
    return times


def first_menu(state_dir: Path) -> float:
    box = Box(QUIET, state_dir)
    with box.rig:
        time.sleep(0.5)  # Nobody presses before they have seen the screen.
        taken = box.press("m")
        assert isinstance(box.rig.frame.screen, Menu)
    return taken


def first_menus() -> list[float]:
    """Each MENU is the first press of a new process, so that any import on its way counts."""
    with tempfile.TemporaryDirectory() as name, PROCESSES.Pool(1, maxtasksperchild=1) as pool:
        programs.install(home := Path(name))
        programs.play_half_a_game(home)
        return pool.map(first_menu, [home / "state"] * FIRST_MENUS, chunksize=1)


def watch(url: str, pipe) -> None:
    """Reads for all the viewers until told to stop, then sends the fewest scenes that one got."""
    viewers = [Viewer(url) for _ in range(VIEWERS)]
    scenes = dict.fromkeys((viewer.socket for viewer in viewers), 0)
    selector = selectors.DefaultSelector()
    for source in (pipe, *scenes):
        selector.register(source, selectors.EVENT_READ)
    pipe.send("watching")
    while pipe not in (ready := [key.fileobj for key, _ in selector.select()]):
        for connection in ready:
            scenes[connection] += connection.recv(65536).count(b"event: scene")
    pipe.send(min(scenes.values()))


def back_up(link: str, pipe) -> None:
    """Downloads one backup after another until told to stop, then sends how many came."""
    url, _, code = link.partition("/#pair=")
    phone, backups = Phone(url=url), 0
    phone.pair(code)
    pipe.send("paired")
    while not pipe.poll():
        backups += phone.send("/page/backup").status == 200
    pipe.send(backups)


@contextmanager
def meanwhile(work, address: str, at_least: float):
    """Runs the work in another process, and checks the count that it sends at the end."""
    ours, theirs = PROCESSES.Pipe()
    process = PROCESSES.Process(target=work, args=(address, theirs), daemon=True)
    process.start()
    theirs.close()
    ours.recv()
    yield
    ours.send("stop")
    assert ours.recv() >= at_least, f"{work.__name__} fell behind"
    process.join()


@contextmanager
def crowd(rig: LiveRig):
    """Keeps the viewers on the page, and a backup under way."""
    ask(url := url_of(rig.settings), "/")  # The answer shows that the server has started.
    with meanwhile(watch, url, PRESSES / 2), meanwhile(back_up, rig.service.paired_link(), 1):
        yield


def presses(settings: Settings, history: Path, company=nullcontext) -> list[float]:
    with tempfile.TemporaryDirectory() as folder:
        box = Box(settings, shutil.copytree(history, Path(folder, "state")))
        with box.rig, company(box.rig):
            return [box.press(key) for key in itertools.islice(keys_of_a_game(box.rig, 1), PRESSES)]


def main() -> int:
    menus, stock, quiet, watched = first_menus(), [], [], []
    with tempfile.TemporaryDirectory() as name:
        growth.prepare(Path(name), SAVED_GAMES, entries=0)
        history = Path(name, "state")
        for _ in range(ROUNDS):  # They take turns, so that a busy spell falls on all alike.
            stock += stock_frames()
            quiet += presses(QUIET, history)
            watched += presses(control_settings(tumble=QUIET.table.tumble), history, crowd)

    frame, slow = median(stock), quantiles(quiet, n=10)[-1]
    report.heading(f"A press to its last pixel, {len(quiet)} presses, against a stock luma frame")
    report.figure("median", median(quiet), "ms", baseline=frame, at_most=0.5)
    report.figure("90th percentile", slow, "ms", baseline=frame, at_most=1.0)
    report.figure("the first MENU after a start", median(menus), "ms", baseline=frame, at_most=1.0)
    report.heading(f"The same with {VIEWERS} viewers and a backup under way, against a quiet box")
    report.figure("median", median(watched), "ms", baseline=median(quiet), at_most=1.5)
    report.figure("90th percentile", quantiles(watched, n=10)[-1], "ms", baseline=slow, at_most=1.5)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
