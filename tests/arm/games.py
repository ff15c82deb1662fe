"""Checks that the installed program plays on ARM exactly as the checkout does on this computer."""

import json
import os
import shlex
import shutil
import sys
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from tests.arm.images import PI_3, ZERO, Board, in_image, installed_image
from tests.support.player import keys_of_a_game
from tests.system.disk import VENV
from tests.system.host import CACHE, CHECKOUT, run
from tests.system.machine import expect
from wahoo_pi.config.settings import Settings
from wahoo_pi.sim.rig import Rig

HERE = None
RELAY = (HERE, PI_3, ZERO, HERE, ZERO, PI_3, HERE)
"""Each of the three hands the game to each other one."""
PRESSES_A_LEG = 30
FLAGS = "--config config.toml --state-dir games"
LIBRARIES = """
import platform, gpiozero, lgpio, luma.oled.device, RPi.GPIO, PIL
assert RPi.GPIO.lgpio is lgpio, "this is the original RPi.GPIO"
print(platform.machine(), "Python", platform.python_version(), "Pillow", PIL.__version__)
"""


class Outcome(NamedTuple):
    screens: list[str]
    status: dict
    pixels: bytes


def libraries_load(board: Board) -> str:
    python = f"RPI_LGPIO_REVISION=900093 {VENV}/bin/python -c {shlex.quote(LIBRARIES)}"
    machine, versions = _shell(board, python, new_folder("libraries")).strip().split(" ", 1)
    expect(machine == board.machine, f"to run on {board.machine}, not {machine}")
    return f"{machine}: the real pin and panel libraries load. {versions}"


def whole_game(board: Board) -> str:
    keys = _keys(new_folder("plan"), seed=1)
    here, there = (_play(each, new_folder("game"), keys, seed=1) for each in (HERE, board))
    _expect_same(here, there, board)
    return f"{board.machine}: a game of {len(keys)} presses has x86's words, status and last pixels"


def bots_agree(board: Board) -> str:
    """The expert's choices rest on floating point, which armel does in software."""
    match = "wahoo-pi match expert,greedy --games 1 --seed 1 --json"
    here, there = (_shell(each, match, new_folder("match")) for each in (HERE, board))
    expect(here == there, f"the match to end as {here}, not {there}")
    return f"{board.machine}: a match between bots ends as on x86"


def relay() -> str:
    plan, stays, travels = map(new_folder, ("plan", "stays", "travels"))
    for seed, board in enumerate(RELAY):
        keys = _keys(plan, seed, PRESSES_A_LEG)
        _expect_same(_play(HERE, stays, keys, seed), _play(board, travels, keys, seed), board)
    return "one saved game went each way between x86, aarch64 and armv6l: same status and pixels"


def game_in_play() -> tuple[Path, dict]:
    """A state folder that this computer wrote, and its status."""
    folder = new_folder("game")
    keys = _keys(new_folder("plan"), 1, PRESSES_A_LEG)
    return folder / "games", _play(HERE, folder, keys, 1).status


def new_folder(name: str) -> Path:
    folder = CACHE / "arm-scratch" / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "config.toml").touch()
    return folder


def _keys(folder: Path, seed: int, most: int | None = None) -> str:
    """The presses that play on from the game in this folder, to its end or for `most`."""
    pressed = ""
    with Rig(Settings(), folder / "games", seed) as rig:
        for key in islice(keys_of_a_game(rig, seed), most):
            rig.press(key)
            pressed += key.value
    return pressed


def _play(board: Board | None, folder: Path, keys: str, seed: int) -> Outcome:
    sim = f"wahoo-pi sim {FLAGS} --seed {seed} --keys - --screenshot last.png"
    script = f"{sim}; wahoo-pi status {FLAGS} --json"
    *screens, status = _shell(board, script, folder, keys).splitlines()
    expect(len(screens) == len(keys) + 1, "a line for each screen")
    return Outcome(screens, json.loads(status), Image.open(folder / "last.png").tobytes())


def _shell(board: Board | None, script: str, folder: Path, feed: str = "") -> str:
    if board:
        os.environ["QEMU_CPU"] = board.cpu
        return in_image(installed_image(board), script, folder, feed)
    script = script.replace("wahoo-pi ", f"{shlex.quote(sys.executable)} -m wahoo_pi ")
    return run("env", f"PYTHONPATH={CHECKOUT}", "sh", "-ec", script, cwd=folder, feed=feed)


def _expect_same(here: Outcome, there: Outcome, board: Board | None) -> None:
    where = board.machine if board else "x86"
    for ours, theirs in zip(here.screens, there.screens, strict=True):
        expect(ours == theirs, f"{ours!r} on {where}, not {theirs!r}")
    expect(here.status == there.status, f"{here.status} on {where}, not {there.status}")
    expect(here.pixels == there.pixels, f"the same pixels on {where}")
