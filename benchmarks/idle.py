"""Waiting for a press. On a Pi, lgpio's own thread wakes as well, whatever program uses it."""

import sys
import tempfile
import time
from pathlib import Path

from benchmarks import report
from benchmarks.programs import BARE, RUN, proc_number, save_half_a_game, started
from wahoo_pi.config.settings import Settings
from wahoo_pi.sim.rig import Rig

SECONDS = 20
HOUR = 3600


def wake_ups(child) -> int:
    threads = Path(f"/proc/{child.pid}/task").iterdir()
    return sum(proc_number(thread / "status", "voluntary_ctxt_switches") for thread in threads)


def writes(child) -> int:
    return proc_number(Path(f"/proc/{child.pid}/io"), "syscw")


def watch(folder: Path) -> list[int]:
    """Our wake-ups, the bare script's, and our write calls, between two health checks."""
    with started(BARE, folder) as (bare, *_), started(RUN, folder) as (ours, *_):
        time.sleep(2)
        before = wake_ups(ours), wake_ups(bare), writes(ours)
        time.sleep(SECONDS)
        after = wake_ups(ours), wake_ups(bare), writes(ours)
    return [late - early for early, late in zip(before, after, strict=True)]


def bus_bytes() -> tuple[float, int]:
    """In virtual time: a second while the panel is lit, and an hour once it sleeps."""
    settings = Settings()
    with Rig(settings) as rig:
        rig.bus.sent = 0
        rig.wait(settings.table.sleep_after + 1)
        lit, rig.bus.sent = rig.bus.sent / rig.now, 0
        rig.wait(HOUR)
        return lit, rig.bus.sent


def main() -> int:
    with tempfile.TemporaryDirectory() as name:
        save_half_a_game(Path(name))
        ours, bare, written = watch(Path(name))
    lit, asleep = bus_bytes()
    report.heading("Waiting for a press")
    report.figure(f"wake-ups in {SECONDS} s, bare script", bare)
    report.figure(f"wake-ups in {SECONDS} s", ours, at_most=0)
    report.figure(f"write calls in {SECONDS} s", written, at_most=0)
    report.figure("bus bytes a second while lit (health, burn-in)", lit)
    report.figure("bus bytes an hour while asleep", asleep, at_most=0)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
