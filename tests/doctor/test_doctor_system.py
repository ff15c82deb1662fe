"""The config, the saved games, the service, and the command itself."""

import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from tests.support.folders import keep, run_sql
from tests.support.games import random_game
from wahoo_pi.cli import doctor
from wahoo_pi.cli.commands import commands
from wahoo_pi.doctor.computer import Computer
from wahoo_pi.storage.store import open_store

CARD = "/dev/mmcblk0p2 / ext4 rw 0 0\n"


@pytest.mark.parametrize(
    ("mounts", "words"),
    [
        (CARD + "overlayroot / overlay rw 0 0", "raspi-config nonint do_overlayfs 1"),
        ("tmpfs /var/lib tmpfs rw 0 0\n" + CARD, "lost at power-off"),
        ("/dev/mmcblk0p2 / ext4 ro,noatime 0 0", "$ sudo mount -o remount,rw /"),
    ],
)
def test_a_folder_that_forgets_is_a_fault_but_not_for_a_kiosk(pi, mounts, words):
    pi.write("proc/mounts", mounts.encode())
    assert words in pi.failure()
    pi.config.write_text("[kiosk]\nenabled = true")
    assert not pi.failures()


@pytest.mark.parametrize(
    "mounts",
    [
        "overlayroot / overlay rw 0 0\n/dev/sda1 /var/lib/wahoo-pi ext4 rw 0 0",
        CARD + "tmpfs /var/lib/wahoo tmpfs rw 0 0",
        "/dev/mmcblk0p2 / ext4 rw,errors=remount-ro 0 0",
    ],
)
def test_only_the_folders_own_mount_counts(pi, mounts):
    pi.write("proc/mounts", mounts.encode())
    assert not pi.failures()


def test_a_mount_with_a_space_in_its_name(pi):
    pi.write("proc/mounts", CARD.encode() + rb"tmpfs /mnt/ram\040disk tmpfs rw 0 0")
    pi.state_dir = Path("/mnt/ram disk/games")
    assert "is on tmpfs" in pi.failure()


def test_who_may_write_the_games(pi):
    pi.shut = {"/var/lib/wahoo-pi"}
    assert "$ sudo adduser pi wahoo-pi" in pi.failure()
    pi.groups["/var/lib/wahoo-pi"] = "root"
    assert "$ sudo firmware/install.sh" in pi.failure()


def test_games_that_were_put_back_as_roots(pi):
    open_store(pi.path(pi.state_dir)).close()
    pi.groups["/var/lib/wahoo-pi/games.db"] = None
    assert "$ sudo chown -R wahoo-pi:wahoo-pi /var/lib/wahoo-pi && sudo chmod" in pi.failure()


def test_a_folder_that_is_not_there_yet_is_not_made(pi):
    pi.state_dir = Path("/var/my games")
    assert not pi.failures() and not pi.has(pi.state_dir)
    pi.shut = {"/var"}
    assert pi.failure().endswith("'/var/my games'")
    pi.state_dir = Path("/config.toml/games")
    assert "/config.toml is a file" in pi.failure()


def test_a_full_card(pi, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    assert "is full" in pi.failure()


def test_damage_in_an_old_game_is_found(pi):
    folder = keep(pi.path(pi.state_dir), *[random_game(events=9)] * 8)
    run_sql(folder, "UPDATE entries SET line = 'x' WHERE id = 1000000003")
    assert "damaged" in pi.failure()
    keep(folder)
    assert not pi.failures()


def test_games_that_are_damaged_or_too_new(pi):
    folder = pi.path(pi.state_dir)
    open_store(folder).close()
    assert not pi.failures()
    with closing(sqlite3.connect(folder / "games.db")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "$ git pull" in pi.failure()
    (folder / "games.db").write_bytes(b"x" * 5000)
    assert "damaged" in pi.failure() and "$ sudo systemctl restart" in pi.failure()


@pytest.mark.parametrize(
    ("state", "verdict", "command"),
    [
        ({"LoadState": "not-found"}, "note", "sudo firmware/install.sh"),
        ({"UnitFileState": "disabled"}, "FAIL", "enable --now wahoo-pi"),
        ({"ActiveState": "inactive"}, "note", "sudo systemctl start wahoo-pi"),
        ({"ActiveState": "failed"}, "FAIL", "journalctl -u wahoo-pi"),
        ({"ActiveState": "activating"}, "FAIL", "journalctl"),
        ({"ActiveState": "activating", "MainPID": "9", "NRestarts": "4"}, "FAIL", "journalctl"),
        ({"ActiveState": "activating", "MainPID": "9"}, "note", "wahoo-pi doctor"),
    ],
)
def test_each_state_of_the_service(pi, state, verdict, command):
    pi.service |= state
    finding = pi.about("service")
    assert finding.verdict.value == verdict and command in finding.command


def test_phones_need_roots_socket_and_the_web_extra(pi, monkeypatch):
    pi.service["MainPID"] = "700"
    pi.path("/run/wahoo-pi-root.socket").unlink()
    assert "cannot ask root for a network" in pi.failure()
    pi.write("run/wahoo-pi-root.socket", b"")
    assert not pi.failures()
    monkeypatch.setitem(sys.modules, "segno", None)
    assert "needs segno $ sudo firmware/install.sh" in pi.failure()


def test_a_broken_config_does_not_hide_the_other_faults(pi):
    pi.config.write_text("[display]\nrotat = 180")
    pi.bus.fail()
    config, panel = pi.failures()
    assert "rotate" in config and f"$ sudo nano {pi.config}" in config
    assert "nothing answers" in panel


@pytest.mark.parametrize("panel", ['profile = "waveshare"', "[display]\naddress = 0x3D"])
def test_a_typo_in_the_config_does_not_send_the_maker_to_sound_wires(pi, panel):
    pi.config.write_text(f"{panel}\n[buttons]\nroll = 6\nrol = 5")
    pi.write("dev/spidev0.0", b"")
    pi.bus.address = 0x3D
    assert f"$ sudo nano {pi.config}" in pi.failure()


def test_off_a_pi_it_says_so_once_and_points_to_the_simulator(pi):
    pi.write("proc/cpuinfo", b"model name\t: Some laptop\n")
    pi.set_chips({})
    pi.path("/dev/i2c-1").unlink()
    assert pi.failure().startswith("not a Raspberry Pi")
    assert "$ wahoo-pi sim" in pi.failure()


def test_the_command_prints_each_fix_and_exits_1(pi, monkeypatch):
    monkeypatch.setattr(doctor, "Computer", lambda: pi)
    arguments = ["doctor", "--config", str(pi.config), "--state-dir", str(pi.state_dir)]
    healthy = CliRunner().invoke(commands, arguments)
    assert healthy.exit_code == 0 and "No fault found" in healthy.output

    pi.lgpio.holders = {5: "\x1b[2J"}
    ill = CliRunner().invoke(commands, arguments, color=True)
    assert ill.exit_code == 1 and "1 failed" in ill.output
    assert "$ sudo nano /boot/firmware/config.txt" in ill.output
    assert "\x1b[2J" not in ill.output


def test_a_group_counts_only_if_it_may_read_and_write(tmp_path):
    (tmp_path / "etc").mkdir()
    (node := tmp_path / "node").touch()
    (tmp_path / "etc/group").write_text(
        f"other:x:9{node.stat().st_gid}:\ngpio:x:{node.stat().st_gid}:"
    )
    for mode, group in ((0o660, "gpio"), (0o640, None), (0o600, None)):
        node.chmod(mode)
        assert Computer(tmp_path).writing_group("/node") == group


def test_systemd_is_asked_if_it_is_there(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert Computer().unit("wahoo-pi.service") == {}
    (tmp_path / "systemctl").write_text('#!/bin/sh\necho "Id=$2"; echo Environment=A=1')
    (tmp_path / "systemctl").chmod(0o755)
    assert Computer().unit("wahoo-pi.service") == {"Id": "wahoo-pi.service", "Environment": "A=1"}


@pytest.mark.parametrize("is_newer", [False, True])
def test_only_a_newer_database_is_told_to_upgrade_whatever_its_folder_is_called(pi, is_newer):
    pi.state_dir = Path("/newer-card")
    folder = pi.path(pi.state_dir)
    open_store(folder).close()
    if is_newer:
        with closing(sqlite3.connect(folder / "games.db")) as database:
            database.execute("PRAGMA user_version = 99")
    else:
        (folder / "games.db").write_bytes(b"not a database" * 100)
    assert ("git pull" in pi.failure(), "mends" in pi.failure()) == (is_newer, not is_newer)
