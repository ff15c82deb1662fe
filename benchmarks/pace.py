"""What a game asks of people: presses a roll, and how long a kiosk visitor's game lasts."""

import sys
from random import Random
from statistics import median, quantiles

from benchmarks import report
from tests.support.family import Family, settings_with
from tests.support.player import keys_of_a_game
from wahoo_pi.config.settings import Kiosk, Settings
from wahoo_pi.rules.events import Played
from wahoo_pi.sim.rig import Rig

GAMES, VISITORS = 10, 30


def main():
    report.heading(f"{GAMES} classic games for four, set-up included")
    presses = rolls = 0
    for seed in range(GAMES):
        with Rig(Settings(), seed=seed) as rig:
            for key in keys_of_a_game(rig, seed):
                rig.press(key)
                presses += 1
            rolls += sum(isinstance(entry.event, Played) for entry in rig.snapshot.game.log)
    report.figure("presses a roll", presses / rolls, at_most=1.7)
    report.figure("rolls a game", rolls / GAMES)

    report.heading(f"{VISITORS} visitors who take 2 s to roll and 3 s to choose")
    family, rng = Family(settings_with(kiosk=Kiosk(enabled=True))), Random(0)
    with family.rig:
        family.press("r")
        seconds = [family.play_as_a_visitor(rng) for _ in range(VISITORS)]
    report.figure("median game", median(seconds), "s")
    report.figure("nine in ten finish within", quantiles(seconds, n=10)[-1], "s", at_most=240)


if __name__ == "__main__":
    main()
    sys.exit(report.exit_status())
