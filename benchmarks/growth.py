"""Start-up, a press and an undo with 10,000 saved games, and in a game ten times the usual length.

The baseline is the first day: one game, of the usual length. Every folder is as a pulled plug
leaves it, with its newest moves still in the write-ahead log, which is the slowest way to
start. The saved games are of full length, and take about 1.7 GB of the temporary folder.

With 1,000 saved games, `stats` and `games` are set against `status`, and the standings against
another list of the same menu.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack, closing
from itertools import islice
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from benchmarks import report
from benchmarks.programs import RUN, started
from tests.support.family import Family
from tests.support.games import new_setup, played_on, random_game
from tests.support.menus import keys_to_main_menu
from tests.support.player import keys_of_a_game
from wahoo_pi.config.settings import Settings
from wahoo_pi.records.standings import Note
from wahoo_pi.records.summary import summarize
from wahoo_pi.rules.events import Undone
from wahoo_pi.rules.game import Game
from wahoo_pi.sim.rig import Rig
from wahoo_pi.storage import folder
from wahoo_pi.storage.checksums import entry_label, json_line
from wahoo_pi.storage.database import SavedGame
from wahoo_pi.storage.store import CHECKPOINT_AFTER, open_store
from wahoo_pi.storage.summaries import write_summary

USUAL = 750
"""Entries in a game of 460 rolls."""
LONG = (10 * USUAL // CHECKPOINT_AFTER + 1) * CHECKPOINT_AFTER - 20
"""Ten times that, and on until the write-ahead log is at its fullest."""
SAVED_GAMES = 10_000
COUNTED_GAMES = 1_000
COMMAND_RUNS = 31
STARTS = 51
PRESSES = 200
TARGET = 1.2

FOLDERS = {
    "first day": (0, USUAL),
    f"{SAVED_GAMES:,} saved games": (SAVED_GAMES, USUAL),
    "a game ten times as long": (0, LONG),
}


def fill(database, games: int) -> None:
    """One game over and over, encoded only once."""
    game = random_game(new_setup(names=("Ana", "Bo", "Vovó", "")))
    database.write_game(SavedGame(1, 0, game))
    entries = [line.decode().split(" ", 2)[2].rstrip() for line in database.entry_lines(1)]
    for number in range(2, games + 1):
        database.write_game(SavedGame(number, 0, Game.start(game.setup)))
        for at, entry in enumerate(entries):
            label = entry_label(number, at)
            database.put(label, json_line(label, entry))
    summary = summarize(game)
    for number in range(1, games + 1):
        write_summary(database, number, summary)
        database.add_note(Note.PLAYED, number)


def prepare(home: Path, saved_games: int, entries: int) -> None:
    """Every current game ends in the same position, so that the same presses follow."""
    state = home / "state"
    state.mkdir(parents=True)
    (home / "config.toml").touch()
    if saved_games:
        folder.prepare_replacement(state, lambda database: fill(database, saved_games))
        (state / "rescued.db").rename(state / folder.DATABASE)
    game, rng = Game.start(new_setup()), random.Random(1)
    ending = random_game(seed=2, events=200)
    with closing(open_store(state)) as store:
        store.begin(game)
        while len(game.log) < entries or game.state.roll:
            # A fix takes back each win, so that the game can go on.
            game = game.fix(*ending.position) if game.state.winners else played_on(game, rng)
            store.save(game)
        store.save(game.fix(*ending.position))
        shutil.copy(state / folder.WAL, home / "wal")
        shutil.copy(state / folder.WAL_INDEX, home / "shm")


def pull_the_plug(home: Path) -> None:
    """Puts the log back. Its pages are in the database by now, and are applied once more."""
    for copy, name in (("wal", folder.WAL), ("shm", folder.WAL_INDEX)):
        shutil.copy(home / copy, home / "state" / name)


def start_up(home: Path) -> float:
    pull_the_plug(home)
    with started(RUN, home) as (_, wall, _):
        return wall


def timed(rig: Rig, key) -> float:
    start = perf_counter()
    rig.press(key)
    return perf_counter() - start


def presses(rig: Rig):
    """Seconds for each press of play, with its tumble and its sync."""
    return (timed(rig, key) for key in keys_of_a_game(rig, 1))


def undo(rig: Rig) -> float:
    rig.press("m")
    seconds = timed(rig, "1")
    assert isinstance(rig.snapshot.game.last.event, Undone)
    return seconds


def show(title: str, rounds) -> None:
    """Each round has one time for each folder: they take turns, to share a busy machine alike."""
    first_day, *others = (1000 * median(times) for times in zip(*rounds, strict=True))
    report.heading(f"{title}, median of {len(rounds)}")
    for name, time in zip(list(FOLDERS)[1:], others, strict=True):
        report.figure(name, time, "ms", baseline=first_day, at_most=TARGET)


def command(name: str, home: Path) -> float:
    """Seconds of CPU."""
    before = sum(os.times()[2:4])
    arguments = [sys.executable, "-m", "wahoo_pi", name, "--state-dir", home / "state"]
    subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - before


def opening(family: Family, label: str) -> float:
    """Seconds of CPU for the press that opens a list, to its last pixel."""
    rig = family.rig
    family.press(keys_to_main_menu(lambda: family.screen, "en"))
    if label == "Standings":
        family.pick("Games...")
    while label not in (labels := [line.label for line in family.screen.lines]):
        family.press("r")
    start = process_time()
    rig.tap(str(labels.index(label) + 1))
    seconds = process_time() - start
    assert family.screen.title == label.rstrip(".")
    rig.wait(1)
    return seconds


def count_games(home: Path) -> None:
    prepare(home, COUNTED_GAMES, USUAL)
    names = ("status", "stats", "games")
    rounds = [[command(name, home) for name in names] for _ in range(COMMAND_RUNS)]
    status, *others = (1000 * median(times) for times in zip(*rounds, strict=True))
    report.heading(f"CPU time with {COUNTED_GAMES:,} saved games")
    for name, time in zip(names[1:], others, strict=True):
        report.figure(f"{name}, against status", time, "ms", baseline=status, at_most=2)
    family = Family(state_dir=home / "state")
    with family.rig:
        family.rig.wait(30)  # the games are counted while nobody presses
        rounds = [
            [opening(family, each) for each in ("Standings", "Games...")] for _ in range(PRESSES)
        ]
    standings, menu = (1000 * median(times) for times in zip(*rounds, strict=True))
    report.figure("the standings, against a menu", standings, "ms", baseline=menu, at_most=TARGET)


def main() -> int:
    with tempfile.TemporaryDirectory() as root:
        count_games(Path(root))
    with tempfile.TemporaryDirectory() as root, ExitStack() as stack:
        homes = [Path(root, str(n)) for n in range(len(FOLDERS))]
        for home, sizes in zip(homes, FOLDERS.values(), strict=True):
            prepare(home, *sizes)
        show("Start to the first frame", [list(map(start_up, homes)) for _ in range(STARTS)])
        rigs = [stack.enter_context(Rig(Settings(), home / "state", seed=1)) for home in homes]
        show("A press", list(islice(zip(*map(presses, rigs), strict=True), PRESSES)))
        show("An undo", [list(map(undo, rigs)) for _ in range(PRESSES // 2)])
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
