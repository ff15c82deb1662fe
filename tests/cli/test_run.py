import os
import signal
import socket
import subprocess
import sys

import pytest

from tests.support.bench import into_play
from tests.support.family import already_playing
from tests.support.running import PATIENCE, Running
from wahoo_pi.config.salvage import salvage
from wahoo_pi.config.settings import PROFILES, Display, Settings
from wahoo_pi.render.frames import flaws
from wahoo_pi.screens import Frame
from wahoo_pi.service import fault_screen, start
from wahoo_pi.sim.rig import Rig
from wahoo_pi.ui.as_words import one_line

ROLL, MENU, KEYS = 5, 6, {"1": 27, "2": 17, "3": 22, "4": 23}
OPTIONAL_PACKAGES = {"aiohttp", "segno", "spidev"}
QUICK = "[table]\ntumble = 0\nroll_guard = 0\n"
OUTPUTS = "[outputs]\nbuzzer = 12\nlamps = [16, 26, 20, 21]\n"


@pytest.fixture
def saved_game(tmp_path):
    with Rig(Settings(), tmp_path / "state", seed=1) as rig:
        into_play(rig)


@pytest.fixture
def systemd(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
        line.bind("notify")
        line.settimeout(PATIENCE)
        yield line


UNDER_SYSTEMD = {"NOTIFY_SOCKET": "notify", "WATCHDOG_USEC": "90000"}


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_it_resumes_plays_saves_and_stops_dark_with_outputs_low(tmp_path, saved_game, stop):
    with Running(tmp_path, config=QUICK + OUTPUTS, as_unit=True) as run:
        assert run.report()["drawn"]
        rolled = run.press(ROLL)
        assert rolled["drawn"]
        assert set(rolled["high"]) - {"GPIO12"}
        status, last, log = run.end(stop)
    assert (status, last["lit"], last["high"]) == (0, False, [])
    assert log == "INFO: Ready. The state folder is state.\nINFO: Stopped.\n"
    assert not OPTIONAL_PACKAGES & set(last["imported"])
    with Rig(Settings(), tmp_path / "state") as rig:
        assert one_line(rig.frame.screen).startswith("Coming back")
    with already_playing(), Rig(Settings(), tmp_path / "state") as rig:
        assert one_line(rig.frame.screen) == rolled["words"]


def test_the_service_holds_one_live_luma_device(tmp_path, systemd):
    with Running(tmp_path, as_unit=True, environment=UNDER_SYSTEMD) as run:
        assert run.report()["drawn"]
        run.order("luma")
        assert run.report()["devices"] == ["ssd1306"]


def test_power_off_exits_75_and_leaves_its_message_lit(tmp_path, saved_game):
    with Running(tmp_path, config=QUICK + OUTPUTS) as run:
        run.report()
        words = run.press(MENU)["words"]
        for line in "More...", "Power off":
            words = run.press(KEYS[words[words.index(line) - 2]])["words"]
        assert "unplug" in run.press(KEYS["2"])["words"].lower()
        status, last, _ = run.end()
    assert (status, last["lit"], last["high"]) == (75, True, [])


@pytest.mark.slow
def test_a_hung_bus_blocks_neither_the_watchdog_nor_a_stop(tmp_path, saved_game, systemd):
    with Running(tmp_path, config=QUICK + OUTPUTS, environment=UNDER_SYSTEMD) as run:
        run.report()
        assert systemd.recv(100) == b"READY=1"
        run.order("hang")
        assert run.press(ROLL)["hung"]
        # More than the socket can have held from before the hang.
        assert {systemd.recv(100) for _ in range(15)} == {b"WATCHDOG=1"}
        status, last, _ = run.end(signal.SIGTERM)
    assert (status, last["high"]) == (0, [])


@pytest.mark.slow
def test_a_signal_that_does_not_interrupt_the_loops_sleep_still_stops_it(tmp_path):
    with Running(tmp_path, config="[table]\ndim_after = 1\nsleep_after = 1\n") as run:
        while run.report()["lit"]:
            pass
        run.order("signal")
        assert run.end()[0] == 0


def test_the_kiosk_never_makes_the_state_folder(tmp_path):
    with Running(tmp_path, "--kiosk") as run:
        assert run.report()["drawn"]
        assert run.end(signal.SIGTERM)[0] == 0
    assert [path.name for path in tmp_path.iterdir()] == ["config.toml"]


def test_the_unit_is_a_kiosk_when_the_config_says_so(tmp_path):
    (tmp_path / "state").mkdir()
    with Running(tmp_path, config="[kiosk]\nenabled = true\n", as_unit=True) as run:
        assert run.report()["drawn"]
        assert "Nothing is saved" in run.end(signal.SIGTERM)[2]
    assert not list((tmp_path / "state").iterdir())


def test_a_second_service_on_the_folder_is_refused(tmp_path):
    with Rig(Settings(), tmp_path / "state"), Running(tmp_path) as run:
        status, last, log = run.end()
    assert (status, last["lit"]) == (2, False)
    assert len(log.splitlines()) == 1


def test_off_a_pi_it_says_what_is_missing_and_points_to_sim(tmp_path):
    (tmp_path / "lgpio.py").write_text("raise ImportError")
    environment = {**os.environ, "GPIOZERO_PIN_FACTORY": "", "PYTHONPATH": str(tmp_path)}
    command = [sys.executable, "-m", "wahoo_pi", "run", "--state-dir", tmp_path / "state"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    (message,) = done.stderr.splitlines()
    assert done.returncode == 2
    assert "python3-lgpio" in message
    assert "wahoo-pi sim" in message
    assert not (tmp_path / "state").exists()


@pytest.mark.parametrize("as_unit", [False, True])
def test_in_a_shell_a_broken_config_exits_2(tmp_path, as_unit):
    with Running(tmp_path, config="[display]\nrotate = 90\n", as_unit=as_unit) as run:
        status, _, log = run.end()
    assert status == 2
    assert log.startswith("Error: config.toml: display.rotate")


def test_under_systemd_a_broken_config_is_shown_and_it_waits(tmp_path, systemd):
    with Running(tmp_path, config="[display]\nrotate = 90\n", environment=UNDER_SYSTEMD) as run:
        shown = run.report()
        assert shown["drawn"]
        assert shown["words"].startswith("Config error | display.rotate")
        assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
        status, last, log = run.end(signal.SIGTERM)
    assert (status, last["lit"]) == (0, False)
    assert "config.toml: display.rotate" in log
    assert "sudo systemctl restart wahoo-pi" in log
    assert not (tmp_path / "state").exists()


def test_under_systemd_a_bad_controller_is_shown_with_the_profiles_own(tmp_path, systemd):
    with Running(
        tmp_path, config='display.controller = "sh1160"', environment=UNDER_SYSTEMD
    ) as run:
        shown = run.report()
    assert shown["drawn"]
    assert shown["words"].startswith("Config error | display.controller")


def test_under_systemd_a_fault_of_the_pins_is_shown_too(tmp_path, systemd):
    with Running(tmp_path, environment={**UNDER_SYSTEMD, "GPIOZERO_PIN_FACTORY": "abacus"}) as run:
        assert run.report()["words"].startswith("Cannot start")
        status, _, log = run.end(signal.SIGTERM)
    assert status == 0
    assert "abacus" in log


@pytest.mark.parametrize(
    ("text", "display"),
    [
        ('profile = "waveshare"\n[table\n', PROFILES["waveshare"].display),
        ('[Display]\ncontroller = "sh1106"\nrotate = 90\naddress = 0x3D', Display("sh1106", 0x3D)),
        ('[kiosk]\ncontroller = "sh1106"\n"', Display()),
        ("\0\0\0", Display()),
    ],
)
def test_the_panel_is_worked_out_from_a_broken_configs_sound_lines(tmp_path, text, display):
    (tmp_path / "config.toml").write_text(text)
    assert salvage(tmp_path / "config.toml").display == display


@pytest.mark.parametrize("cause", ["line 3: cannot read it " * 20, "x" * 500, "字 \x1b[2J", ""])
def test_any_fault_makes_a_sound_card(cause):
    assert flaws(Frame(fault_screen.card("Config error", cause))) == []


def test_the_units_entry_point_refuses_flags(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["wahoo-pi-service", "--kiosk"])
    with pytest.raises(SystemExit, match="2"):
        start.main()
    assert "wahoo-pi run" in capsys.readouterr().err
