import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from PIL import Image

from wahoo_pi.cli.commands import commands
from wahoo_pi.config.paths import sim_state_dir
from wahoo_pi.config.settings import Settings
from wahoo_pi.render.frames import enlarged
from wahoo_pi.sim.rig import Rig

PLAY = "r" * 12 + "r1234" * 12


def sim(*flags, keys=None):
    return CliRunner().invoke(commands, ["sim", *map(str, flags)], input=keys)


def status(*flags):
    return json.loads(CliRunner().invoke(commands, ["status", "--json", *map(str, flags)]).output)


def test_it_prints_the_first_screen_and_then_one_line_a_key(tmp_path):
    (keys := tmp_path / "keys.txt").write_text("r r\nr\n")
    result = sim("--keys", keys)
    lines = result.output.splitlines()
    assert (result.exit_code, len(set(lines)), len(lines)) == (0, 4, 4)
    assert lines[0].startswith("WAHOO")


def test_the_same_seed_and_keys_give_the_same_game(tmp_path):
    first, again, other = (
        sim("--keys", "-", "--seed", seed, "--state-dir", tmp_path / name, keys=PLAY).output
        for name, seed in (("a", 0), ("b", 0), ("c", 1))
    )
    assert first == again != other
    assert status("--state-dir", tmp_path / "a")["history"]


def test_with_no_terminal_it_reads_standard_input_into_its_own_folder(tmp_path):
    piped = sim("--seed", 1, keys=PLAY).output
    assert piped == sim("--seed", 1, "--keys", "-", "--state-dir", tmp_path, keys=PLAY).output
    assert status("--state-dir", sim_state_dir()) == status("--state-dir", tmp_path)


def test_a_bad_key_stops_it_and_the_earlier_presses_stay(tmp_path):
    result = sim("--seed", 1, "--state-dir", tmp_path / "bad", keys=PLAY + "x" + PLAY)
    sim("--seed", 1, "--state-dir", tmp_path / "good", keys=PLAY)
    assert result.exit_code == 2
    assert "'x' is not a key" in result.output.splitlines()[len(PLAY) + 1]
    assert status("--state-dir", tmp_path / "bad") == status("--state-dir", tmp_path / "good")


def test_the_screenshot_is_the_last_screen(tmp_path):
    assert sim("--seed", 1, "--screenshot", tmp_path / "last", keys=PLAY).exit_code == 0
    with Rig(Settings(), seed=1) as rig, Image.open(tmp_path / "last") as saved:
        for key in PLAY:
            rig.press(key)
        assert (saved.format, saved.tobytes()) == ("PNG", enlarged(rig.pixels()).tobytes())


def test_the_kiosk_plays_and_writes_nothing(tmp_path):
    result = sim("--kiosk", "--state-dir", tmp_path / "state", keys=PLAY)
    assert (result.exit_code, len(result.output.splitlines())) == (0, len(PLAY) + 1)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("flags", "says"),
    [
        ("--keys missing.txt", "cannot read keys"),
        ("--keys .", "cannot read keys"),
        ("--screenshot missing/last.png", "make its folder"),
        ("--screenshot .", "is a directory"),
        ("--seed many", "not a valid integer"),
        ("--config missing.toml", "cannot read"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_played(tmp_path, monkeypatch, flags, says):
    monkeypatch.chdir(tmp_path)
    result = sim(*flags.split(), "--state-dir", "state", keys=PLAY)
    assert (result.exit_code, result.output.count("\n")) == (2, 1)
    assert says in result.output
    assert not list(tmp_path.iterdir())


def test_a_program_can_read_each_screen_before_it_sends_the_next_key():
    command = ["timeout", "60", sys.executable, "-m", "wahoo_pi", "sim"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as table:
        screens = [table.stdout.readline()]
        for _ in range(3):
            table.stdin.write(b"r")
            table.stdin.flush()
            screens.append(table.stdout.readline())
    assert (table.returncode, len(set(screens))) == (0, 4)
