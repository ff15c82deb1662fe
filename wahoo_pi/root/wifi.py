"""Puts the radio on the home network or on the box's own, through NetworkManager.

The profiles are written under /run at each start. So a power cut cannot damage them, and the
system's own profiles are never touched.
"""

import fcntl
import logging
import os
import re
import secrets
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Final, NamedTuple

from wahoo_pi.config.settings import PhoneMode, Settings, Wifi
from wahoo_pi.root import profiles
from wahoo_pi.storage.folder import sync
from wahoo_pi.ui.signals import NoNetwork, Reach
from wahoo_pi.web.address import OWN_WIFI_ADDRESS, own_address, page_address

log = logging.getLogger(__name__)

RUNNING: Final = Path("/run/NetworkManager")
KEPT: Final = Path("/var/lib/wahoo-pi-root")
"""This holds the own Wi-Fi's name and password, and the country that the owner chose."""

JOINING_SECONDS: Final = 90
RADIO_SECONDS: Final = 20
_LETTERS: Final = "abcdefghjknpqrstuvxyz23456789"
"""These are narrow, and no two look alike, for whoever types the password."""
_PASSWORD_LENGTH: Final = 12


class Radio(NamedTuple):
    device: str
    state: str
    profile: str
    """This names the profile that it is using or joining, if any."""


def switch(mode: PhoneMode, wifi: Wifi) -> None:
    """Set the radio up for a mode. It does not wait for a network to be joined."""
    with _one_at_a_time():
        home = profiles.home(wifi.name, wifi.password.text) if wifi.name else None
        new_home = _put(_profile(profiles.HOME), home)
        awake = None if mode is PhoneMode.OFF else profiles.NO_POWER_SAVING
        changed = _put(RUNNING / "conf.d/wahoo-pi.conf", awake)
        left_own = mode is not PhoneMode.OWN and _put(_profile(profiles.OWN), None)
        if not (new_home or changed or left_own or awake or wifi.country):
            return
        _await_network_manager()
        if left_own:
            _run("nmcli", "connection", "down", profiles.OWN)
            _run("nft", "delete", "table", profiles.FIREWALL_TABLE)
        if changed:
            _run("nmcli", "general", "reload", "conf")
        if new_home or left_own:
            _run("nmcli", "connection", "reload")
        if not (radio := _radio()):
            return
        if (mode is PhoneMode.OWN or wifi.name or wifi.country) and _start(radio, wifi):
            if mode is PhoneMode.OWN:
                _raise_own(radio)
            elif new_home and home:
                _move_to(profiles.HOME, radio)
        if awake:
            _run("iw", "dev", radio.device, "set", "power_save", "off")


def reach(mode: PhoneMode, settings: Settings) -> Reach:
    """Say where phones find the box, or why they cannot. It tries to join, if need be."""
    if mode is PhoneMode.OWN:
        return _reach_own(settings.wifi)
    host, _ = page_address(settings.web, mode)
    is_loopback = host in ("localhost", "::1") or host.startswith("127.")
    if not (is_loopback or own_address()) and (trouble := _join_home(settings.wifi)):
        return Reach(trouble=trouble)
    return Reach(own_address() or "", socket.gethostname())


def keep_country(code: str) -> None:
    _put(KEPT / "country", code)


def _reach_own(wifi: Wifi) -> Reach:
    if not (radio := _radio()):
        return Reach(trouble=NoNetwork.NO_RADIO)
    if not _profile(profiles.OWN).exists():
        return Reach(trouble=NoNetwork.FAILED if _country(wifi) else NoNetwork.NO_COUNTRY)
    if radio.profile != profiles.OWN:
        _join(profiles.OWN)
    radio = _radio_once_not("connecting", JOINING_SECONDS)
    if not radio or (radio.state, radio.profile) != ("connected", profiles.OWN):
        return Reach(trouble=NoNetwork.FAILED)
    name, password = _own_login()
    return Reach(OWN_WIFI_ADDRESS, wifi_name=name, password=password)


def _join_home(wifi: Wifi) -> NoNetwork | None:
    if not (radio := _radio()):
        return NoNetwork.NO_RADIO
    if not (profile := profiles.HOME if wifi.name else _systems_profile()):
        return NoNetwork.NOT_SET
    if not _start(radio, wifi):
        return NoNetwork.NO_COUNTRY
    said = _join(profile)
    if own_address():
        return None
    # nmcli has one exit status for every failure, so its words must tell them apart.
    if "Secrets were required" in said:
        return NoNetwork.WRONG_PASSWORD
    if "IP config" in said:
        return NoNetwork.NO_ADDRESS
    # With a missing or short password, NetworkManager does not even try a WPA2 router.
    if wifi.name and not profiles.suits_wpa2(wifi.password.text) and _is_in_range(wifi.name):
        return NoNetwork.WRONG_PASSWORD
    return NoNetwork.NOT_FOUND


def _is_in_range(name: str) -> bool:
    listed = _run("nmcli", "--get-values", "SSID-HEX", "device", "wifi", "list").stdout
    return name.encode().hex() in listed.lower().split()


def _systems_profile() -> str | None:
    listed = _run("nmcli", "--get-values", "TYPE,UUID", "connection", "show").stdout
    found = re.search(r"(?m)^802-11-wireless:(.+)$", listed)
    return found[1] if found else None


def _join(profile: str) -> str:
    """Wait until a profile is up, and return nmcli's complaint if it is not."""
    return _run("nmcli", "--wait", str(JOINING_SECONDS), "connection", "up", profile).stderr


def _move_to(profile: str, radio: Radio) -> None:
    """Take the radio off another network. An idle radio picks the best profile by itself."""
    if radio.profile not in ("", profile):
        _run("nmcli", "--wait", "0", "connection", "up", profile)


def _raise_own(radio: Radio) -> None:
    """The firewall comes first, and without it there is no access point."""
    if _run("nft", "--file", "-", feed=profiles.firewall(radio.device)).returncode:
        return
    if _put(_profile(profiles.OWN), profiles.own(radio.device, *_own_login())):
        _run("nmcli", "connection", "reload")
    _move_to(profiles.OWN, _radio() or radio)


def _own_login() -> tuple[str, str]:
    """Return the own Wi-Fi's name and password. They are made on this box, when first needed."""
    if not re.fullmatch(r"\S+ \w{8,}", _kept("own-wifi")):
        password = "".join(secrets.choice(_LETTERS) for _ in range(_PASSWORD_LENGTH))
        _put(KEPT / "own-wifi", f"Wahoo-{secrets.randbelow(10_000):04} {password}")
    name, password = _kept("own-wifi").split()
    return name, password


def _start(radio: Radio, wifi: Wifi) -> bool:
    """Switch the radio on, unless nobody has said which country's rules it must follow."""
    if not (country := _country(wifi)):
        log.warning("The Wi-Fi needs a country. Set it under [wifi], or open Phones on the box.")
        return False
    if country != _system_country():
        _run("iw", "reg", "set", country)
    if radio.state == "unavailable":
        _run("nmcli", "radio", "wifi", "on")
        _radio_once_not("unavailable", RADIO_SECONDS)
    return True


def _country(wifi: Wifi) -> str:
    return wifi.country or _system_country() or _kept("country")


def _system_country() -> str:
    found = re.search(r"(?m)^global\ncountry ([A-Z]{2}):", _run("iw", "reg", "get").stdout)
    return found[1] if found else ""


def _await_network_manager() -> None:
    """At a boot the game is up first. Starting a unit that is already queued only waits for it."""
    if "NetworkManager" in _run("systemctl", "list-jobs", "NetworkManager.service").stdout:
        _run("systemctl", "start", "NetworkManager.service")
        _run("nm-online", "--quiet", "--wait-for-startup", "--timeout", str(RADIO_SECONDS))


def _radio() -> Radio | None:
    listed = _run("nmcli", "--get-values", "TYPE,DEVICE,STATE,CONNECTION", "device").stdout
    found = re.search(r"(?m)^wifi:([\w.-]+):(\w+)[^:]*:(.*)$", listed)
    return Radio(*found.groups()) if found else None


def _radio_once_not(state: str, seconds: float) -> Radio | None:
    until = time.monotonic() + seconds
    while (radio := _radio()) and radio.state == state and time.monotonic() < until:
        time.sleep(2)
    return radio


def _profile(name: str) -> Path:
    return RUNNING / f"system-connections/{name}.nmconnection"


def _kept(name: str) -> str:
    with suppress(FileNotFoundError):
        return (KEPT / name).read_text("ascii", errors="ignore")
    return ""


def _put(path: Path, text: str | None) -> bool:
    """Write a file that only root can read, or with None remove it. Return whether it changed."""
    if text == (path.read_text("utf-8", errors="replace") if path.exists() else None):
        return False
    if text is None:
        path.unlink()
        return True
    path.parent.mkdir(parents=True, exist_ok=True)
    new = path.with_name(f".{path.name}~")  # NetworkManager passes over such a name.
    new.touch(0o600)
    new.write_text(text, "utf-8")
    sync(new)
    new.replace(path)
    sync(path.parent)
    return True


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """A game that restarts may ask again while its earlier request is still being carried out."""
    with (KEPT / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _run(*command: str, feed: str = "") -> subprocess.CompletedProcess[str]:
    """Run a program and log its failure. No command is given a password, so none can print one."""
    try:
        done = subprocess.run(
            command,
            input=feed,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "LC_ALL": "C.UTF-8"},
        )
    except OSError as error:
        done = subprocess.CompletedProcess(command, 127, "", str(error))
    if done.returncode:
        log.warning("%s: %s", " ".join(command), done.stderr.strip())
    return done
