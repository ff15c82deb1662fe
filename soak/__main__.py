"""Runs every soak module, or those named, each in a fresh process. Exits 1 if any finds a fault."""

import subprocess
import sys

SOAKS = ("mashing", "kills", "disks", "kiosk_month")


def main(names: list[str]) -> int:
    if unknown := [name for name in names if name not in SOAKS]:
        print(f"No soak {unknown[0]!r}: pick from {', '.join(SOAKS)}", file=sys.stderr)
        return 2
    failed = []
    for name in names or SOAKS:
        print(f"\n== python -m soak.{name}", flush=True)
        if subprocess.run([sys.executable, "-m", f"soak.{name}"], check=False).returncode:
            failed.append(name)
    print(f"\nFaults in: {', '.join(failed)}" if failed else "\nNo faults.")
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
