"""Root's side, with stand-ins for its programs. The system test runs the real ones."""

import socket
import sys
import threading
from contextlib import closing
from queue import SimpleQueue

import pytest

from wahoo_pi.config import paths
from wahoo_pi.config.settings import PhoneMode, Settings, Web, Wifi
from wahoo_pi.config.wifi import Secret
from wahoo_pi.root import card, messages, profiles, requests, wifi
from wahoo_pi.service.boot_partition import InstalledPartition, open_partition
from wahoo_pi.service.network import ROOT_SOCKET, RootNetwork
from wahoo_pi.ui.signals import NoNetwork

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="root's unit is for Linux")

HOME = Wifi("Home", Secret("hunter22"))
STAND_IN = """#!/bin/sh
echo "${0##*/} $*" >>"$PI/commands"
case "${0##*/} $*" in
    "${FAILING:-nothing}"*) echo "$ERROR" >&2 && exit 4 ;;
    "iw reg get") printf 'global\\ncountry %s: DFS-UNSET\\n' "${COUNTRY:-00}" ;;
    *TYPE,DEVICE*) read -r state <"$PI/state"; echo "wifi:wlan0:${state:-unavailable:}" ;;
    *SSID-HEX*) echo 486F6D65 ;;
    *"radio wifi on") echo disconnected: >"$PI/state" ;;
    *"connection up"*) for last; do :; done; echo "connected:$last" >"$PI/state" ;;
esac
exit 0
"""


class Pi:
    """Serves root's requests on a socket of its own, as systemd would."""

    def __init__(self, folder, listener):
        self.folder, self.path, self._listener = folder, listener.getsockname(), listener
        self.settings = Settings()

    def ask(self, line):
        return messages.ask(self.path, line)

    def serve(self):
        while True:
            try:
                connection, _ = self._listener.accept()
            except OSError:
                return
            with connection:
                requests.answer(connection)

    def ran(self):
        return (self.folder / "commands").read_text()

    def profiles(self):
        return {path.stem: path for path in self.folder.glob("run/system-connections/*")}


@pytest.fixture
def pi(tmp_path, tmp_path_factory, monkeypatch):
    (tmp_path / "commands").touch()
    for name in ("nmcli", "iw", "nft", "systemctl"):
        (tmp_path / name).write_text(STAND_IN)
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))  # So no real program can be reached.
    monkeypatch.setenv("PI", str(tmp_path))
    monkeypatch.setattr(wifi, "RUNNING", tmp_path / "run")
    monkeypatch.setattr(wifi, "KEPT", tmp_path)
    monkeypatch.setattr(wifi, "own_address", lambda: None)
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
        listener.bind(str(tmp_path_factory.mktemp("r") / "s"))
        listener.listen()
        pi = Pi(tmp_path, listener)
        monkeypatch.setattr(requests, "load", lambda _: pi.settings)
        serving = threading.Thread(target=pi.serve)
        serving.start()
        yield pi
        listener.shutdown(socket.SHUT_RDWR)
        serving.join()


@pytest.mark.parametrize("line", ["", "switch", "listen off", "country ZZ", ["switch own"], 7])
def test_what_is_not_in_the_table_is_refused(pi, line):
    with pytest.raises(OSError):
        pi.ask(line)
    assert not pi.ran() and not pi.profiles()


def test_an_ordinary_start_touches_nothing(pi):
    pi.ask("switch off")
    assert not pi.ran() and not (pi.folder / "run").exists()


def test_the_radio_stays_off_until_somebody_gives_a_country(pi):
    pi.settings = Settings(wifi=HOME)
    for mode in ("home", "own"):
        pi.ask(f"switch {mode}")
        assert pi.ask(f"reach {mode}").body["trouble"] == NoNetwork.NO_COUNTRY
    assert "radio wifi on" not in pi.ran() and profiles.OWN not in pi.profiles()
    pi.ask("country PT")
    pi.ask("switch own")
    assert "iw reg set PT\nnmcli radio wifi on" in pi.ran()


def test_the_configs_country_outranks_the_systems_and_that_an_earlier_choice(pi, monkeypatch):
    monkeypatch.setenv("COUNTRY", "US")
    pi.ask("country PT")
    pi.ask("switch own")
    assert "reg set" not in pi.ran() and "radio wifi on" in pi.ran()
    pi.settings = Settings(wifi=Wifi(country="BR"))
    pi.ask("switch own")
    assert "iw reg set BR" in pi.ran()


def test_own_wifi_keeps_its_password_and_leaves_only_the_home_network_behind(pi):
    pi.settings = Settings(wifi=HOME._replace(country="BR"))
    pi.ask("switch own")
    first = pi.ask("reach own").body
    assert f"psk={first['password']}\n" in pi.profiles()[profiles.OWN].read_text()
    assert all(path.stat().st_mode & 0o077 == 0 for path in pi.profiles().values())
    pi.ask("switch off")
    assert list(pi.profiles()) == [profiles.HOME]
    pi.ask("switch own")
    assert pi.ask("reach own").body == first
    assert "hunter22" not in pi.ran() and first["password"] not in pi.ran()

    (pi.folder / "own-wifi").write_bytes(bytes(23))  # A failing card may leave this.
    pi.ask("switch own")
    assert len(pi.ask("reach own").body["password"]) == 12
    assert pi.ask("reach own").body["password"] != first["password"]


def test_without_its_firewall_there_is_no_own_wifi(pi, monkeypatch):
    monkeypatch.setenv("FAILING", "nft")
    pi.settings = Settings(wifi=Wifi(country="BR"))
    pi.ask("switch own")
    assert not pi.profiles() and pi.ask("reach own").body["trouble"] == NoNetwork.FAILED


@pytest.mark.parametrize(
    ("password", "lines"),
    [
        (r" a\nb;#c ", "key-mgmt=wpa-psk\npsk=" + r"\sa\\nb;#c\s"),
        ("f" * 64, "key-mgmt=wpa-psk"),
        ("short", "key-mgmt=sae"),
    ],
)
def test_a_password_stays_text_in_its_profile(password, lines):
    assert lines in profiles.home("[é;", password)
    assert "ssid=91;195;169;59;\n" in profiles.home("[é;", password)


@pytest.mark.parametrize(
    ("name", "password", "trouble"),
    [("Home", "short", "wrong_password"), ("Hone", "short", "not_found")],
)
def test_a_password_too_short_to_try_is_wrong_if_the_network_is_there(pi, name, password, trouble):
    pi.settings = Settings(wifi=Wifi(name, Secret(password), "BR"))
    assert pi.ask("reach home").body["trouble"] == trouble


def test_a_network_with_no_password_is_open():
    assert "security" not in profiles.home("Cafe", "")


def open_page(pi, web):
    with closing(RootNetwork(pi.path)) as network:
        return network.opener(web, PhoneMode.HOME)()


def test_the_game_gets_a_listening_socket_or_the_reason_why_not(pi):
    pi.settings = Settings(web=Web(("127.0.0.1", 0)))
    with open_page(pi, pi.settings.web) as listener:
        socket.create_connection(listener.getsockname()).close()
        pi.settings = Settings(web=Web(listener.getsockname()))
        with pytest.raises(OSError, match="in use"):
            open_page(pi, pi.settings.web)


def test_the_game_takes_no_socket_but_the_one_that_its_own_config_names(pi):
    pi.settings = Settings(web=Web(("127.0.0.1", 0)))
    with pytest.raises(OSError, match="another address"):
        open_page(pi, Web(("127.0.0.1", 9000)))


def test_the_game_hears_of_a_trouble_and_of_a_root_that_is_not_there(pi, monkeypatch):
    monkeypatch.setenv("FAILING", "nmcli --wait")
    monkeypatch.setenv("ERROR", "Error: Secrets were required, but not provided")
    pi.settings, heard = Settings(wifi=HOME._replace(country="BR")), SimpleQueue()
    for path, trouble in (pi.path, NoNetwork.WRONG_PASSWORD), (f"{pi.path}2", NoNetwork.FAILED):
        with closing(RootNetwork(path)) as network:
            network.reach(PhoneMode.HOME, heard.put)
            assert heard.get(timeout=60).trouble is trouble


def test_root_writes_a_copy_under_its_own_names_only_or_says_why_not(pi, monkeypatch):
    boot = pi.folder / "boot"
    monkeypatch.setattr(paths, "BOOT_FOLDERS", (boot,))
    partition = InstalledPartition(boot, pi.path)
    with pytest.raises(FileNotFoundError):
        partition.write(card.COPY, b"games")
    boot.mkdir()
    partition.write(card.COPY, b"games")
    with pytest.raises(OSError, match="hung up"):
        partition.write("config.txt", b"games")
    with pytest.raises(OSError, match="Bad file descriptor"):
        pi.ask(f"write {card.COPY}")
    assert {path.name: path.read_bytes() for path in boot.iterdir()} == {card.COPY: b"games"}


@pytest.mark.parametrize("partition", ["boot/firmware", "boot"])
def test_the_copy_goes_to_the_folder_that_the_pi_boots_from(pi, monkeypatch, partition):
    folders = pi.folder / "boot/firmware", pi.folder / "boot"
    monkeypatch.setattr(paths, "BOOT_FOLDERS", folders)
    folders[0].mkdir(parents=True)
    for each in "boot", partition:  # Bookworm leaves a note under the old name.
        (pi.folder / each / "config.txt").touch()
    found = open_partition({ROOT_SOCKET: pi.path})
    found.write(card.COPY, b"games")
    assert found.backups() == [pi.folder / partition / card.COPY]
