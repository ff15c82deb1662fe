"""Each game is played twice on the same dice: once cleanly, and once with a mishap at each press.

The two must show the same screens, and save the same log.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from random import Random
from unittest.mock import patch

from tests.support.player import keys_of_a_game
from wahoo_pi.config.settings import Settings
from wahoo_pi.sim.rig import Rig
from wahoo_pi.storage.read_only import saved_game
from wahoo_pi.ui.signals import Key

GAMES = 20
A_CENTURY = 100 * 365 * 86_400


def clock_jumps(rig: Rig, key: Key, rng: Random) -> None:
    with patch.object(time, "time", return_value=rng.uniform(0, A_CENTURY)):
        rig.press(key)


def chatter(rig: Rig, key: Key, rng: Random) -> None:
    for edge in [rig.hold, rig.release] * rng.randint(1, 8):
        edge(key)
        rig.wait(rng.uniform(0.0005, 0.004))
    rig.press(key)


def two_at_once(rig: Rig, key: Key, rng: Random) -> None:
    other = rng.choice([each for each in Key if each is not key])
    rig.hold(key)
    rig.wait(rng.uniform(0, 0.07))
    rig.press(other)
    rig.release(key)
    rig.wait(0.1)


def _impatient(rig: Rig, rng: Random, keys: list[Key]) -> None:
    """Edges from the pin library's thread, while the loop is not looking."""
    for key in rng.choices(keys, k=3):
        rig.now += 1
        rig.wiring.hold(key)
        rig.now += 0.1
        rig.wiring.release(key)


def disk_stalls(rig: Rig, key: Key, rng: Random) -> None:
    save = rig.store.save
    keys = [each for each in Key if each is not Key.MENU]  # MENU would count, and open the menu
    with patch.object(rig.store, "save", lambda game: (_impatient(rig, rng, keys), save(game))):
        rig.press(key)


def bus_stalls(rig: Rig, key: Key, rng: Random) -> None:
    def stall(_length):
        rig.bus.on_write = None
        _impatient(rig, rng, list(Key))

    rig.bus.on_write = stall
    rig.press(key)


MISHAPS = (clock_jumps, chatter, two_at_once, disk_stalls, bus_stalls)


def play_twice(folder: Path, seed: int, presses: int = sys.maxsize) -> Counter[str]:
    """Raises AssertionError at the first difference."""
    rng, counts = Random(seed), Counter[str]()
    with Rig(Settings(), seed=seed) as clean, Rig(Settings(), folder, seed) as troubled:
        for _, key in zip(range(presses), keys_of_a_game(clean, seed), strict=False):
            mishap = rng.choice(MISHAPS)
            clean.press(key)
            mishap(troubled, key, rng)
            assert troubled.frame.screen == clean.frame.screen, f"after {mishap.__name__}"
            counts[mishap.__name__.replace("_", " ")] += 1
        assert list(saved_game(folder).game.log) == list(clean.store.current().log)
    return counts


def main() -> None:
    counts = Counter[str]()
    for seed in range(GAMES):
        with tempfile.TemporaryDirectory() as folder:
            counts += play_twice(Path(folder), seed)
    print(f"{GAMES} games, each the same with and without these")
    for what, count in sorted(counts.items()):
        print(f"{count:>11,} {what}")


if __name__ == "__main__":
    main()
