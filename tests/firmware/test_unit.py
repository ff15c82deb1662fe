"""The unit and the shell scripts, judged by their own tools."""

import re
import subprocess
import sys
import tomllib

import pytest

from tests.support.card import CHECKOUT
from tests.support.programs import need
from wahoo_pi.config.paths import INSTALLED_STATE_DIR
from wahoo_pi.service import network
from wahoo_pi.service.start import POWER_OFF

UNIT = (CHECKOUT / "systemd/wahoo-pi.service").read_text()
VOICE = (CHECKOUT / "systemd/voice.conf").read_text()
ROOT_SOCKET = (CHECKOUT / "systemd/wahoo-pi-root.socket").read_text()
WITH_AND_WITHOUT_VOICE = pytest.mark.parametrize(
    "text", [UNIT, UNIT + VOICE], ids=["plain", "voice"]
)


def values(key, text=UNIT):
    return re.findall(rf"(?m)^{key}=(.*)$", text)


def analyze(tmp_path, text, *arguments):
    """`verify` wants the program to exist, so any will do."""
    unit = tmp_path / "wahoo-pi.service"
    unit.write_text(text.replace("/opt/wahoo-pi/venv/bin/wahoo-pi-service", sys.executable))
    command = [need("systemd-analyze"), *arguments, unit]
    return subprocess.run(command, capture_output=True, text=True)


@WITH_AND_WITHOUT_VOICE
def test_systemd_understands_every_line(tmp_path, text):
    verify = ("verify", "--recursive-errors=no")
    done = analyze(tmp_path, text, *verify)
    assert done.returncode == 0, done.stderr
    assert analyze(tmp_path, text.replace("ProtectHome", "ProtectHouse"), *verify).returncode


@WITH_AND_WITHOUT_VOICE
def test_the_exposure_is_under_one(tmp_path, text):
    report = analyze(tmp_path, text, "security", "--offline=true").stdout
    assert float(re.search(r"Overall exposure level for \S+ ([\d.]+)", report)[1]) < 1.0


def test_the_game_has_no_network_but_can_ask_root():
    assert values("PrivateNetwork") == ["yes"] and values("RestrictAddressFamilies") == ["AF_UNIX"]
    (path,) = values("ListenSequentialPacket", ROOT_SOCKET)
    assert f"{network.ROOT_SOCKET}={path}" in values("Environment")[0].split()
    assert values("SocketGroup", ROOT_SOCKET) == values("User")
    assert values("SocketMode", ROOT_SOCKET) == ["0660"]


def test_the_unit_agrees_with_the_program():
    assert values("SuccessExitStatus") == values("RestartPreventExitStatus") == [str(POWER_OFF)]
    assert f'"$$EXIT_STATUS" = {POWER_OFF} ' in values("ExecStopPost")[0]
    assert f"/var/lib/{values('StateDirectory')[0]}" == str(INSTALLED_STATE_DIR)


def test_the_unit_starts_a_script_of_the_package_with_no_flags():
    scripts = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["scripts"]
    (command,) = values("ExecStart")
    assert scripts[command.removeprefix("/opt/wahoo-pi/venv/bin/")] == "wahoo_pi.service.start:main"


def test_the_game_waits_for_neither_the_network_nor_cloud_init():
    assert values("DefaultDependencies") == ["no"]
    assert not re.search("network|cloud|sysinit|basic", " ".join(values("After")))
    assert values("Conflicts") == values("Before") == ["shutdown.target"]


def test_lgpio_gets_a_writable_working_directory():
    assert values("WorkingDirectory") == [f"/run/{name}" for name in values("RuntimeDirectory")]
    assert values("WorkingDirectory")


def test_shellcheck_finds_nothing():
    guest = CHECKOUT / "tests/system/guest"
    scripts = [*CHECKOUT.glob("firmware/**/*.sh"), guest / "init", *guest.glob("**/sbin/*")]
    command = [need("shellcheck"), "--external-sources", *scripts]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
