"""Runs every benchmark, or those named, each in a fresh process. Exits 1 if any misses a target."""

import sys

from tests.support.runner import run_each

BENCHMARKS = ("start_up", "press", "syncs", "growth", "pace", "engine")

if __name__ == "__main__":
    sys.exit(run_each("benchmarks", BENCHMARKS, sys.argv[1:]))
