"""Times start-up, a press and an undo with 5,000 saved games, and in a very long game.

The baseline is the first day: one game, of the usual length. Each start is as after a pulled plug,
with the newest moves still in the write-ahead log.
"""

import os
import random
import shutil
import sys
import tempfile
from contextlib import ExitStack, closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks import programs, report
from tests.support.folders import left_alone
from tests.support.games import new_setup, played_on, random_game
from tests.support.histories import change_roster
from tests.support.player import keys_of_a_game
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.events import Undone
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.sim.rig import Rig
from wahoo_pi.storage.store import open_store

USUAL = 750
"""A game of 460 rolls has about this many entries."""
SAVED_GAMES = 5_000
DIFFERENT_GAMES = 100
STARTS, PRESSES = 7, 100
TARGET = 1.5
PEOPLE = [f"Player {number}" for number in range(1, 31)]

FOLDERS = {
    "first day": (0, USUAL),
    f"{SAVED_GAMES:,} saved games": (SAVED_GAMES, USUAL),
    "a game ten times as long": (0, 10 * USUAL),
}


def finished_game(seed: int) -> Game:
    """Boards, rules and players vary. Most games have one marble a color, to be quick to save."""
    rng = random.Random(seed)
    board = replace(rng.choice(list(BOARDS.values())), marbles=1 if seed % 20 else 4)
    playing = sorted(rng.sample(range(board.seats), rng.randint(2, 4)))
    rules = rng.choice([rules for rules in PRESETS.values() if not rules.partners])
    people = tuple(rng.sample(range(1, len(PEOPLE) + 1), board.seats))
    names = tuple(PEOPLE[number - 1] for number in people)
    return random_game(new_setup(board, rules, playing, names=names, people=people), seed=seed)


def prepare(home: Path, saved_games: int, entries: int) -> None:
    """Every current game ends in the same position, so that the same presses follow."""
    programs.install(home)
    different = [finished_game(seed) for seed in range(min(saved_games, DIFFERENT_GAMES))]
    game, rng = Game.start(new_setup()), random.Random(1)
    ending = random_game(seed=2, events=200).position
    with closing(open_store(home / "state")) as store:
        change_roster(store, lambda roster: roster.joined_by(PEOPLE))
        for number in range(saved_games):
            store.begin(different[number % DIFFERENT_GAMES])
        store.begin(game)
        left_alone(store)
        while len(game.log) < entries or game.state.roll:
            # A fix takes back each win, so that the game can go on.
            game = game.fix(*ending) if game.state.winners else played_on(game, rng)
            store.save(game)
        store.save(game.fix(*ending))
        copy_database(home / "state", home / "unplugged")


def copy_database(source: Path, target: Path) -> None:
    (target / "copies").mkdir(parents=True, exist_ok=True)
    for file in [*source.glob("games.db*"), source / "copies/journal.txt"]:
        shutil.copy(file, target / file.relative_to(source))
    os.sync()  # Otherwise the next start would pay for writing the copy.


def start_up(home: Path, picture: bytes) -> float:
    copy_database(home / "unplugged", home / "state")
    return programs.time_a_start(programs.SERVICE, home, picture).playable


def timed(rig: Rig, key) -> float:
    start = perf_counter()
    rig.press(key)
    return 1000 * (perf_counter() - start)


def presses(rig: Rig):
    """Yield the milliseconds of each press of play, with its tumble and its sync."""
    return (timed(rig, key) for key in keys_of_a_game(rig, 1))


def undo(rig: Rig) -> float:
    rig.press("m")
    taken = timed(rig, "1")
    assert isinstance(rig.snapshot.game.last.event, Undone)
    return taken


def show(title: str, rounds) -> None:
    """Each round has one time for each folder: they take turns, to share a busy machine alike."""
    first_day, *others = map(median, zip(*rounds, strict=True))
    report.heading(f"{title} against the first day, median of {len(rounds)}")
    for name, taken in zip(list(FOLDERS)[1:], others, strict=True):
        report.figure(name, taken, "ms", baseline=first_day, at_most=TARGET)


def main() -> int:
    with tempfile.TemporaryDirectory() as root, ExitStack() as stack:
        homes = [Path(root, str(number)) for number in range(len(FOLDERS))]
        for home, sizes in zip(homes, FOLDERS.values(), strict=True):
            prepare(home, *sizes)
        pictures = list(map(programs.first_picture, homes))
        show("Start-up", [list(map(start_up, homes, pictures)) for _ in range(STARTS)])
        rigs = [stack.enter_context(programs.rig_at(home)) for home in homes]
        show("A press", list(islice(zip(*map(presses, rigs), strict=True), PRESSES)))
        show("An undo", [list(map(undo, rigs)) for _ in range(PRESSES // 3)])
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
