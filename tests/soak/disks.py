"""The real service on full, read-only, damaged and newer disks.

Where the system allows a private mount namespace, the full and read-only disks are a real tmpfs.
Otherwise a limit on file size makes the kernel refuse the writes.
"""

import logging
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path

from tests.support.family import THROUGH_SETUP
from tests.support.folders import (
    contents,
    disk_with_room,
    games_in,
    left_alone,
    overwrite,
    run_sql,
    unplugged,
)
from tests.support.player import careless_keys
from wahoo_pi.config.settings import Settings
from wahoo_pi.records.export import write_record
from wahoo_pi.records.replay import Replay
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Card
from wahoo_pi.service.chores import CATCH_UP_EVERY
from wahoo_pi.sim.rig import Rig
from wahoo_pi.storage.read_only import saved_game
from wahoo_pi.ui.signals import Trouble

ROUNDS = 40
WRECKS = 400
OWN_MOUNTS = ["unshare", "--user", "--map-root-user", "--mount"]


def play(rig, rng, presses):
    for key in islice(careless_keys(rig, rng), presses):
        rig.press(key)
    return rig.store.current()


def played_folder(folder: Path, rng, presses=120):
    """The game in it. Half the time it is left as a pulled plug leaves it."""
    live = folder.with_name("live")
    with Rig(Settings(), live, rng.getrandbits(32)) as rig:
        play(rig, rng, presses // 2)
        rig.restart()
        game = play(rig, rng, presses // 2)
        if rng.random() < 0.5:
            unplugged(live, folder)
    if not folder.exists():
        live.rename(folder)
    return game


def fails_in_mid_game(folder: Path, rng, failing) -> str:
    played_folder(folder, rng)
    with Rig(Settings(), folder, rng.getrandbits(32)) as rig:
        play(rig, rng, rng.randrange(20))
        with failing(folder):
            _plays_unsaved(rig, rng)
        _catches_up(rig, folder)
    return "played on, was told, caught up"


def fails_from_the_start(folder: Path, rng, failing) -> str:
    game = played_folder(folder, rng)
    with ExitStack() as stack:
        with failing(folder):
            rig = stack.enter_context(Rig(Settings(), folder, rng.getrandbits(32)))
            assert rig.store.current() == game, "the game was not resumed"
            _plays_unsaved(rig, rng)
        _catches_up(rig, folder)
    return "resumed, was told, caught up"


def _plays_unsaved(rig, rng):
    # Folding the log into the database frees space, so a full disk may last a while yet.
    for key in islice(careless_keys(rig, rng), 5_000):
        if rig.frame.unsaved:
            break
        rig.press(key)
    assert rig.frame.unsaved, "the screen never said that it was not saving"
    before = rig.store.current()
    assert play(rig, rng, 40) != before, "play stopped"


def _catches_up(rig, folder):
    rig.wait(CATCH_UP_EVERY)
    assert not rig.frame.unsaved and not rig.store.trouble, "saving did not catch up"
    assert saved_game(folder).game == rig.store.last_played(), "the disk holds another game"


def damaged(folder: Path, rng) -> str:
    game = played_folder(folder, rng)
    _wreck(
        rng.choice([folder / name for name, data in sorted(contents(folder).items()) if data]), rng
    )
    names = set(contents(folder)) & {"games.db", "games.db-wal"}
    with Rig(Settings(), folder, rng.getrandbits(32)) as rig:
        found, told = rig.store.current(), rig.store.trouble is not None
        assert not told or isinstance(rig.frame.screen, Card), "the table was not told"
        if rig.store.trouble is Trouble.NEWER:
            return "taken for a newer version, and left alone"
        assert not told or names <= set(contents(folder / "damaged-1")), "the wreck was not kept"
        assert found == game, "the game in play was not resumed whole"
        play(rig, rng, 30)
        left_alone(rig.store)
        _is_sound_again(rig, folder)
    return "rescued whole" if told else "did no harm to the game in play"


def _is_sound_again(rig, folder):
    assert rig.store.works, "saving did not go on"
    for game in games_in(folder):
        # A record holds people's names, and not their numbers in this box's roster.
        by_name = Game(game.setup._replace(people=()), game.log)
        assert Replay(write_record(game)).play() == by_name, "a rescued game does not replay"


def _wreck(path: Path, rng) -> None:
    size = path.stat().st_size
    at, sector = rng.randrange(size), rng.randrange(0, size, 4096)
    match rng.randrange(4):
        case 0:
            overwrite(path, at, bytes([path.read_bytes()[at] ^ 1 << rng.randrange(8)]))
        case 1:
            overwrite(path, sector, bytes(4096))
        case 2:
            overwrite(path, sector, rng.randbytes(rng.choice([100, 512, 4096])))
        case 3:
            os.truncate(path, at)


def newer(folder: Path, rng) -> str:
    played_folder(folder, rng)
    run_sql(folder, "PRAGMA user_version = 99")
    before = contents(folder)
    with Rig(Settings(), folder, rng.getrandbits(32)) as rig:
        assert isinstance(rig.frame.screen, Card), "the table was not told"
        # Past the notices, and through set-up, where careless keys may wander and begin no game.
        for key in "rr" + THROUGH_SETUP:
            rig.press(key)
        assert rig.store.current(), "no game began"
        _plays_unsaved(rig, rng)
    assert contents(folder) == before, "the folder was changed"
    return "played on, was told, left untouched"


def refusing_writes(_):
    return disk_with_room(0)


@contextmanager
def full(folder: Path):
    filler = folder.with_name("filler")
    with filler.open("wb", buffering=0) as file, suppress(OSError):
        while True:
            file.write(bytes(4096))
    yield
    filler.unlink()


@contextmanager
def read_only(folder: Path):
    subprocess.run(["mount", "-o", "remount,ro", folder.parent], check=True)
    try:
        yield
    finally:
        subprocess.run(["mount", "-o", "remount,rw", folder.parent], check=True)


def soak(disk: Path, rounds: int, trial, *how) -> Counter:
    """A fault is counted under a name that begins with FAULT."""
    counts = Counter()
    for seed in range(rounds):
        try:
            counts[trial(disk / "state", random.Random(seed), *how)] += 1
        except Exception as fault:
            counts[f"FAULT with seed {seed}: {fault!r}"] += 1
        for path in disk.iterdir():
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    return counts


def run_all(disk: Path, mounted: bool) -> int:
    logging.disable()  # the store would report each of these disks
    filling, locked = (full, read_only) if mounted else (refusing_writes, refusing_writes)
    print("On a real tmpfs" if mounted else "No mount namespace: using a limit on file size")
    faults = 0
    for title, *trial in (
        ("Disk fills in mid-game", ROUNDS, fails_in_mid_game, filling),
        ("Disk full at start", ROUNDS, fails_from_the_start, filling),
        ("Writes refused in mid-game", ROUNDS, fails_in_mid_game, refusing_writes),
        ("Disk read-only at start", ROUNDS, fails_from_the_start, locked),
        ("Database from a newer version", ROUNDS, newer),
        ("A flipped bit, a bad sector or a file cut short", WRECKS, damaged),
    ):
        print(title)
        for what, count in soak(disk, *trial).most_common():
            print(f"  {what:<44} {count:>5}", flush=True)
            faults += count * what.startswith("FAULT")
    print(f"{faults} faults")
    return int(bool(faults))


def run_on_tmpfs(disk: str) -> int:
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=2m", "tmpfs", disk], check=True)
    return run_all(Path(disk), mounted=True)


def main() -> int:
    with tempfile.TemporaryDirectory() as disk:
        if not _may_mount(disk):
            return run_all(Path(disk), mounted=False)
        child = "import sys, tests.soak.disks as d; sys.exit(d.run_on_tmpfs(sys.argv[1]))"
        return subprocess.run([*OWN_MOUNTS, sys.executable, "-c", child, disk]).returncode


def _may_mount(disk: str) -> bool:
    trial = [*OWN_MOUNTS, "mount", "-t", "tmpfs", "tmpfs", disk]
    return (
        bool(shutil.which("unshare")) and not subprocess.run(trial, capture_output=True).returncode
    )


if __name__ == "__main__":
    sys.exit(main())
