"""Times the start to a sign of life and to a resumed game, and weighs it, against a bare script."""

import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import programs, report
from benchmarks.programs import BARE, SERVICE, Start, time_a_start
from wahoo_pi.words.language import languages

ROUNDS = 11


def typical(starts) -> Start:
    return Start(*map(median, zip(*starts, strict=True)))


def compare(home: Path, language: str) -> None:
    programs.install(home, language)
    programs.play_half_a_game(home)
    picture = programs.first_picture(home)
    # The first round is left out, because it compiles the byte code.
    _, *rounds = [
        (time_a_start(SERVICE, home, picture), time_a_start(BARE, home)) for _ in range(1 + ROUNDS)
    ]
    ours, bare = map(typical, zip(*rounds, strict=True))
    report.heading(f"Start-up in {language} against a bare script, median of {ROUNDS}")
    report.figure("to a sign of life", ours.sign_of_life, "ms", baseline=bare.playable, at_most=1.2)
    report.figure("to a playable frame", ours.playable, "ms", baseline=bare.playable, at_most=2.2)
    report.figure("resident memory", ours.memory, "MiB", baseline=bare.memory, at_most=1.5)


def main() -> int:
    for language in languages():
        with tempfile.TemporaryDirectory() as home:
            compare(Path(home), language)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
