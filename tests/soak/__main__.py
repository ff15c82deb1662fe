"""Runs every soak module, or those named, each in a fresh process. Exits 1 if any finds a fault."""

import sys

from tests.support.runner import run_each

SOAKS = ("mashing", "kills", "disks", "mishaps", "kiosk_month", "kiosk_week")

if __name__ == "__main__":
    sys.exit(run_each("tests.soak", SOAKS, sys.argv[1:]))
