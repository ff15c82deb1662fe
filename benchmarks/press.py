"""From a press to its answer: the work alone, and then with the wire's time as well.

Both start at the pin's edge as the pin library reports it, which is after its 10 ms debounce.
"""

import itertools
import sys
import tempfile
import time
from pathlib import Path
from queue import SimpleQueue
from statistics import median, quantiles
from types import SimpleNamespace

from benchmarks import report
from benchmarks.stock import stock_luma
from tests.support.player import keys_of_a_game
from wahoo_pi.config.settings import Settings, TableSettings
from wahoo_pi.screens import Tumble
from wahoo_pi.sim.rig import LiveRig, Rig

GAMES = 3
LIVE_PRESSES = 150
SECONDS_A_BYTE = 9 / 400_000


def work(seed: int) -> list[float]:
    """CPU seconds for each press: edge, rules, drawing and packing. No bus, no disk."""
    spent = []
    with Rig(Settings(), seed=seed) as rig:
        rig.bus.model = SimpleNamespace(command=len, data=len)
        for key in keys_of_a_game(rig, seed):
            start = time.process_time()
            rig.hold(key)
            rig.release(key)
            rig.wait(1)  # every frame of a tumble counts, and the result after it
            spent.append(time.process_time() - start)
    return spent


def wire(length: int) -> None:
    time.sleep(length * SECONDS_A_BYTE)


def last_pixel(folder: Path) -> tuple[list[float], list[float]]:
    """Seconds for each press of a live game saved to disk, and for a stock frame after each."""
    settings = Settings(table=TableSettings(roll_guard=0))
    stock, stock_bus = stock_luma(settings)
    arrivals = SimpleQueue()
    ours, theirs = [], []

    def arrived() -> None:
        arrivals.put((time.perf_counter(), rig.frame.screen))

    with LiveRig(settings, folder, seed=1, on_change=arrived) as rig:
        rig.bus.on_write = stock_bus.on_write = wire
        for key in itertools.islice(keys_of_a_game(rig, 1), LIVE_PRESSES):
            while not arrivals.empty():  # the panel's health check also arrives
                arrivals.get()
            start = time.perf_counter()
            rig.tap(key)
            at, screen = arrivals.get(timeout=10)
            ours.append(at - start)
            while isinstance(screen, Tumble):
                _, screen = arrivals.get(timeout=10)
            time.sleep(0.05)
            picture = rig.pixels()
            start = time.perf_counter()
            stock.display(picture)
            theirs.append(time.perf_counter() - start)
    return ours, theirs


def main() -> int:
    spent = [1000 * seconds for seed in range(GAMES) for seconds in work(seed)]
    report.heading(f"Press to finished frames, CPU time, {len(spent):,} presses")
    report.figure("median", median(spent), "ms", at_most=3)
    report.figure("99th percentile", quantiles(spent, n=100)[-1], "ms")

    with tempfile.TemporaryDirectory() as folder:
        ours, theirs = last_pixel(Path(folder))
    stock = 1000 * median(theirs)
    report.heading(f"Press to last pixel at 400 kHz, {len(ours)} presses, against a luma frame")
    report.figure("median", 1000 * median(ours), "ms", baseline=stock, at_most=0.5)
    report.figure(
        "90th percentile", 1000 * quantiles(ours, n=10)[-1], "ms", baseline=stock, at_most=1.0
    )
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
