"""Times a backup and a restore of 5,000 varied games, against those of a tenth as many.

It takes minutes, so `make bench` leaves it out. Run `python -m benchmarks.backup`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks import report
from benchmarks.growth import SAVED_GAMES, USUAL, prepare

# The child reports its own peak, as the kernel's figure for a child includes the parent's memory.
MEASURED = """
import atexit, re, time
from wahoo_pi.cli.commands import commands
peak = lambda: re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
atexit.register(lambda: print(time.process_time(), peak()))
commands()
"""


def command(*arguments) -> tuple[float, float]:
    """Return the seconds of processor time that a command takes, and its peak memory in MiB."""
    run = [sys.executable, "-c", MEASURED, *arguments]
    output = subprocess.run(run, check=True, capture_output=True, text=True).stdout
    seconds, kibibytes = output.split()[-2:]
    return float(seconds), int(kibibytes) / 1024


def move_to_a_new_card(home: Path) -> dict[str, tuple[float, float]]:
    return {
        name: command(name, home / "backup.zip", "--state-dir", home / folder)
        for name, folder in (("backup", "state"), ("restore", "new"))
    }


def main() -> int:
    with tempfile.TemporaryDirectory() as root:
        few, many = Path(root, "few"), Path(root, "many")
        prepare(few, SAVED_GAMES // 10, USUAL)
        prepare(many, SAVED_GAMES, USUAL)
        small, large = move_to_a_new_card(few), move_to_a_new_card(many)
        report.heading(f"{SAVED_GAMES:,} games against a tenth as many")
        for name, (seconds, memory) in large.items():
            report.figure(f"{name}, time", seconds, "s", baseline=small[name][0], at_most=12)
            report.figure(f"{name}, memory", memory, "MiB", baseline=small[name][1], at_most=1.5)
        report.figure("the zip", (many / "backup.zip").stat().st_size / 1e6, "MB")
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
