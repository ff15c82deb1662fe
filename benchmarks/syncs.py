"""Disk syncs for a roll or a move, counted by strace over a whole game."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

from benchmarks import report
from tests.support.player import keys_of_a_game
from wahoo_pi.config.settings import Settings
from wahoo_pi.sim.rig import Rig

SYNCS = "fsync,fdatasync,sync,syncfs,sync_file_range,msync"


def play(folder: Path) -> None:
    """Marks the start of each press after set-up with a system call that nothing else makes."""
    with Rig(Settings(), folder, seed=1) as rig:
        for key in keys_of_a_game(rig, 1):
            if game := rig.snapshot.game:
                if game.state.winners:
                    break
                os.getppid()
            rig.press(key)
        os.getppid()


def count(folder: Path) -> list[int]:
    trace = folder / "trace"
    child = [sys.executable, "-m", "benchmarks.syncs", folder / "state"]
    subprocess.run(
        ["strace", "--seccomp-bpf", "-fo", trace, "-e", f"trace=getppid,{SYNCS}", *child],
        check=True,
    )
    presses = trace.read_text().split("getppid(")[1:-1]
    return [sum(calls.count(f" {name}(") for name in SYNCS.split(",")) for calls in presses]


def main() -> int:
    if not shutil.which("strace"):
        print("Counting syncs needs strace: sudo apt install strace", file=sys.stderr)
        return 1
    with tempfile.TemporaryDirectory() as name:
        syncs = count(Path(name))
    report.heading(f"Disk syncs, {len(syncs)} rolls and moves")
    report.figure("fewest", min(syncs), at_least=1)
    report.figure("mean", mean(syncs))
    report.figure("most", max(syncs), at_most=1)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(play(Path(sys.argv[1])) if sys.argv[1:] else main())
