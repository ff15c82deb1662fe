"""Runs every benchmark, or those named, each in a fresh process. Exits 1 if any misses a target."""

import subprocess
import sys

BENCHMARKS = (
    "press",
    "bus_bytes",
    "start_up",
    "idle",
    "syncs",
    "pace",
    "engine",
    "bot_speed",
    "growth",
    "viewers",
)


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in BENCHMARKS]:
        print(f"No benchmark {unknown[0]!r}: pick from {', '.join(BENCHMARKS)}", file=sys.stderr)
        return 2
    failed = []
    for name in names or BENCHMARKS:
        print(f"\n== python -m benchmarks.{name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    print(f"\nMissed a target or failed: {', '.join(failed)}" if failed else "\nEvery target met.")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
