"""How long the voice takes over a turn, and whether it delays the panel."""

import itertools
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from queue import SimpleQueue
from random import Random
from statistics import median, quantiles

from benchmarks import report
from benchmarks.press import wire
from tests.support.games import new_setup
from tests.support.listening import rolls_as_spoken, synthesized
from tests.support.player import next_key
from wahoo_pi.config.settings import Settings, Speech, TableSettings, Voice
from wahoo_pi.devices.speech_programs import choose_engine
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Tumble
from wahoo_pi.sim.rig import LiveRig
from wahoo_pi.words.language import languages
from wahoo_pi.words.spoken import sentences

PRESSES = 450
"""The median lies among the slowest rolls, where a few presses move it far."""


@cache
def seconds(sentence, language):
    return synthesized(sentence, language).seconds


def turn_lengths(language):
    """Seconds of speech for each roll of a game. The question and the move are added up."""
    rolls = rolls_as_spoken(Game.start(new_setup()), Speech.BRIEF, language, seed=1)
    return [sum(seconds(each, language) for each in sentences(" ".join(said))) for said in rolls]


def presses(folder, voice):
    """Seconds to the last pixel for each press of a live game, with the real engine and aplay."""
    arrivals, rng, pauses = SimpleQueue(), Random(1), Random(2)

    def arrived():
        arrivals.put((time.perf_counter(), rig.frame.screen))

    settings = Settings(table=TableSettings(roll_guard=0), voice=voice)
    with LiveRig(settings, folder, seed=1, on_change=arrived) as rig:
        rig.bus.on_write = wire
        while True:
            time.sleep(pauses.uniform(0.05, 0.25))  # so that presses fall into the engine's work
            while not arrivals.empty():
                arrivals.get()
            start = time.perf_counter()
            rig.tap(next_key(rig.frame.screen, rig.snapshot.game, rng))
            at, screen = arrivals.get(timeout=10)
            while isinstance(screen, Tumble):
                _, screen = arrivals.get(timeout=10)
            yield at - start


def last_pixel():
    """The same game with the voice off and on, in alternating runs of ten presses."""
    voices = Voice(), Voice(enabled=True, device="null", speech=Speech.FULL)
    times = [], []
    with tempfile.TemporaryDirectory() as folder:
        games = [presses(Path(folder, str(n)), voice) for n, voice in enumerate(voices)]
        for _ in range(PRESSES // 10):
            for game, taken in zip(games, times, strict=True):
                taken.extend(itertools.islice(game, 10))
        for game in games:
            game.close()
    return [1000 * median(taken) for taken in times]


def main():
    for language in languages():
        lengths, engine = turn_lengths(language), choose_engine(language, "best")
        report.heading(f"A brief turn in {language} by {engine.name}, {len(lengths)} rolls")
        report.figure("median", median(lengths), "s", at_most=2.5)
        report.figure("90th percentile", quantiles(lengths, n=10)[-1], "s")
    off, on = last_pixel()
    report.heading(f"Press to last pixel at 400 kHz, {PRESSES} presses, against the voice off")
    report.figure("median", on, "ms", baseline=off, at_most=1.1)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
