"""Random presses on every board, in every mode and language, through the real service."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from random import Random

from tests.support.family import Family
from tests.support.games import game_at
from tests.support.menus import keys_to_main_menu
from wahoo_pi.config.settings import (
    ButtonSettings,
    Kiosk,
    Outputs,
    PlayMode,
    Settings,
    TableSettings,
)
from wahoo_pi.render.frames import flaws
from wahoo_pi.rules.board import BOARDS, Board
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.rules.position import check_position
from wahoo_pi.sim.rig import Rig
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.ui.idle import VISITOR_SECONDS
from wahoo_pi.words.language import languages, say_in

PRESSES = 1_000_000
SITTING = 4000
LOCKED_MASHES = 1000
FLAWED = "screens cut short or overlapping"
SEEDS = 10  # shared among the cores

# Even odds would never finish a game, so the fingers have moods.
MOODS = ("r1234m", "rrr1234", "rrr1234", "rrrr111222333444m", "rrrr1234m")


def mash(presses: int, seed: int = 0, sitting: int = SITTING) -> Counter[str]:
    """Raises AssertionError, or whatever the product raised, at the first fault of play."""
    rng, counts = Random(seed), Counter[str]()
    while counts["presses"] < presses:
        end = min(presses, counts["presses"] + sitting)
        with Rig(_any_settings(rng), seed=rng.getrandbits(32)) as rig:
            while counts["presses"] < end:
                _burst(rig, rng, counts)
                _find_the_way_back(rig)
                counts["ways back found"] += 1
                if rng.random() < 0.05:
                    rig.restart()
                    counts["restarts"] += 1
    return counts


def _any_settings(rng: Random) -> Settings:
    board = rng.choice(
        [*BOARDS.values(), Board("custom", 3, 9, 3, 25), Board("custom", 5, 8, 2, 38)]
    )
    rules = rng.choice(list(PRESETS.values()))
    table = TableSettings(
        replace(board, marbles=rng.randint(1, 4)),
        names=rng.choice([(), ("Maria da Conceição", "Jo", "Maria da Graça")]),
        way=rng.choice([*PlayMode, PlayMode.REFEREE, PlayMode.REFEREE]),
        tumble=rng.choice([0, 0, 0, 0.35]),
    )
    return Settings(
        rng.choice(languages()),
        buttons=ButtonSettings(joystick=rng.random() < 0.2),
        outputs=Outputs(buzzer=12) if rng.random() < 0.2 else Outputs(),
        table=table,
        rules=replace(rules, partners=rules.partners and board.has_opposites),
        kiosk=Kiosk(enabled=rng.random() < 0.1),
    )


def _burst(rig: Rig, rng: Random, counts: Counter[str]) -> None:
    mood = rng.choice(MOODS)
    for _ in range(rng.randint(1, 120)):
        before = rig.snapshot.game
        (rig.press if rng.random() < 0.9 else rig.tap)(rng.choice(mood))
        counts["presses"] += 1
        counts[f"{type(rig.frame.screen).__name__} screens"] += 1
        if found := flaws(rig.frame):
            print(f"{found}: {one_line(rig.frame.screen)}", file=sys.stderr, flush=True)
            counts[FLAWED] += 1
        if game := rig.snapshot.game:
            check_position(
                game.setup.board, game.setup.rules, game.position, len(game.state.places)
            )
            counts["wins"] += bool(game.state.winners and before and not before.state.winners)


def _find_the_way_back(rig: Rig) -> None:
    """MENU alone must reach the main menu, which opens only over the game."""
    if rig.settings.kiosk.enabled:
        rig.wait(VISITOR_SECONDS + 1)
        game = rig.snapshot.game
        assert game and game.last.bots[0], "the kiosk did not go back to its demo"
        return
    rig.press("m")  # a mash may have left a die in the air, or presses held back
    open_the_lock(rig)
    for key in keys_to_main_menu(lambda: rig.frame.screen, rig.snapshot.language):
        rig.press(key)
    rig.press("m")


def open_the_lock(rig: Rig) -> None:
    """Presses the key that the screen names, for as long as the box is locked."""
    say = say_in(rig.snapshot.language)
    named = {say("ROLL"): "r", say("MENU"): "m"}
    for _ in range(30):
        if not rig.snapshot.locked:
            return
        button = rig.frame.screen.prompt.button
        rig.press(named.get(button, button))
    raise AssertionError("the lock did not open")


def mash_locked(mashes: int, seed: int = 0) -> Counter[str]:
    """Mashes of 100 keys on a locked box: hurried, slow, and at the pace of `sim --keys`."""
    rng, counts = Random(seed), Counter[str]()
    family = Family(game=game_at("12,3,b,b/-/9,b,b,b/- 1")).menu("Lock", "Yes, lock them")
    with family.rig as rig:
        before = rig.store.current(), rig.store.remembered()
        for nth in range(mashes):
            pauses = ((0.02, 0.4), (0.2, 3), (5, 60), None)[nth % 4]
            for key in rng.choices("r1234m", k=100):
                if pauses:
                    rig.tap(key)
                    rig.wait(rng.uniform(*pauses))
                else:
                    rig.press(key)
                assert rig.snapshot.locked
            assert (rig.store.current(), rig.store.remembered()) == before
            counts["mashes of a locked box"] += 1
    return counts


def main(presses: int = PRESSES) -> int:
    with ProcessPoolExecutor() as pool:
        counts = sum(pool.map(partial(mash, presses // SEEDS), range(SEEDS)), Counter[str]())
    counts += mash_locked(LOCKED_MASHES)
    for what in sorted({*counts, FLAWED}):
        print(f"{counts[what]:>11,} {what}")
    return int(counts[FLAWED] > 0)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
