"""Checks the service's unit, its saved games, its web page and its voice."""

import re
import shlex
import shutil
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Final

from wahoo_pi.config.paths import INSTALLED_STATE_DIR
from wahoo_pi.config.pin_checks import I2S_CARD, uses_i2s
from wahoo_pi.config.settings import FIRST_USB_SPEAKER, PhoneMode
from wahoo_pi.devices.player import usb_speaker
from wahoo_pi.devices.speech_programs import choose_engine, engines_for
from wahoo_pi.doctor.computer import Build
from wahoo_pi.doctor.findings import REINSTALL, RESTART, Finding, edit, fail, note, ok
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage.database import Newer
from wahoo_pi.storage.folder import DATABASE
from wahoo_pi.storage.read_only import check_all
from wahoo_pi.web.address import page_address
from wahoo_pi.words.language import languages

ACCOUNT: Final = "wahoo-pi"
TOPIC: Final = "saved games"
ROOM_FOR_A_GAME: Final = 10_000_000
"""A game and its write-ahead log need this many bytes."""


def check_games(build: Build) -> Iterator[Finding]:
    if build.settings.kiosk.enabled:
        yield ok(TOPIC, "a kiosk saves none, so any card will do")
    else:
        lasting = ok(TOPIC, f"{build.state_dir} will survive power-off")
        checks = (_bad_mount, _bad_folder, _bad_owner, _bad_database)
        yield next(filter(None, (check(build) for check in checks)), lasting)


def _bad_mount(build: Build) -> Finding | None:
    folder, mount = build.state_dir, build.computer.mount_of(build.state_dir)
    if mount is None:
        return None
    forgetful = f"{folder} is on {mount.kind}, so every game is lost at power-off"
    if mount.kind == "overlay":
        return fail(TOPIC, forgetful, "sudo raspi-config nonint do_overlayfs 1 && sudo reboot")
    if mount.kind in ("tmpfs", "ramfs"):
        if folder == INSTALLED_STATE_DIR:
            return fail(TOPIC, forgetful, f"sudo nano /etc/fstab  # keep {folder} on the card")
        return fail(TOPIC, forgetful, "wahoo-pi run --state-dir ~/wahoo-games")
    if mount.read_only:
        command = f"sudo mount -o remount,rw {shlex.quote(str(mount.point))}"
        return fail(TOPIC, f"{folder} is read-only, which may mean a failing card", command)
    return None


def _bad_folder(build: Build) -> Finding | None:
    computer, folder = build.computer, build.state_dir
    # A folder that is not there yet will be made in the nearest one that is.
    nearest = next(place for place in (folder, *folder.parents) if computer.has(place))
    if not computer.path(nearest).is_dir():
        return fail(TOPIC, f"{nearest} is a file", "wahoo-pi run --state-dir ~/wahoo-games")
    if nearest == INSTALLED_STATE_DIR and computer.writing_group(nearest) != ACCOUNT:
        return fail(TOPIC, f"the group {ACCOUNT} may not write in {folder}", REINSTALL)
    if not computer.may_write(nearest):
        return fail(TOPIC, f"you may not write in {nearest}", _way_in(build, nearest))
    if shutil.disk_usage(computer.path(nearest)).free < ROOM_FOR_A_GAME:
        return fail(TOPIC, f"the disk of {folder} is full", "sudo apt clean  # or make other room")
    return None


def _way_in(build: Build, folder: Path) -> str:
    if folder == INSTALLED_STATE_DIR:
        return build.computer.join(ACCOUNT)
    return f'sudo install -d -o "$USER" {shlex.quote(str(build.state_dir))}'


def _bad_owner(build: Build) -> Finding | None:
    """A copy put back with sudo, or the games of a run by hand, can shut the service out."""
    computer, file = build.computer, build.state_dir / DATABASE
    if build.state_dir != INSTALLED_STATE_DIR or not computer.has(file):
        return None
    if computer.writing_group(file) == ACCOUNT:
        return None
    folder = build.state_dir
    command = f"sudo chown -R {ACCOUNT}:{ACCOUNT} {folder} && sudo chmod -R ug+rwX {folder}"
    return fail(TOPIC, f"the group {ACCOUNT} may not write {file}", command)


def _bad_database(build: Build) -> Finding | None:
    try:
        check_all(build.computer.path(build.state_dir))
    except Newer as error:
        return fail(TOPIC, error.cause, f"git pull && {REINSTALL}")
    except WahooError as error:
        return fail(TOPIC, error.cause, f"{RESTART}  # it mends them")
    return None


READ_THE_LOG: Final = "journalctl -u wahoo-pi -n 30  # says why"
ROOT_SOCKET: Final = "/run/wahoo-pi-root.socket"
WEB_EXTRA: Final = ("aiohttp", "segno")


def check_service(build: Build) -> Iterator[Finding]:
    unit = build.unit
    if not build.is_installed:
        yield note("service", "not installed, so the game will not start at boot", REINSTALL)
    elif unit["UnitFileState"] != "enabled":
        command = "sudo systemctl unmask wahoo-pi && sudo systemctl enable --now wahoo-pi"
        yield fail("service", "switched off, so the game will not start at boot", command)
    elif unit["ActiveState"] == "inactive":
        yield note("service", "stopped", "sudo systemctl start wahoo-pi")
    elif unit["ActiveState"] == "active":
        yield ok("service", "running, and it starts at boot")
    elif unit["ActiveState"] == "failed" or unit["NRestarts"] != "0" or not build.is_running:
        yield fail("service", "it does not stay up", READ_THE_LOG)
    else:
        yield note("service", "still starting or stopping", "wahoo-pi doctor  # in a moment")


def check_web(build: Build) -> Iterator[Finding]:
    """An installed box is always checked, since its owner may switch phones on at any time."""
    web = build.settings.web
    if not build.is_installed and web.mode(web.phones) is PhoneMode.OFF:
        return
    if missing := [name for name in WEB_EXTRA if find_spec(name) is None]:
        yield fail("phones", f"the page needs {' and '.join(missing)}", REINSTALL)
    elif build.is_running and not build.computer.has(ROOT_SOCKET):
        yield fail("phones", "the service cannot ask root for a network", REINSTALL)
    else:
        yield ok("phones", f"the page uses port {page_address(web, PhoneMode.HOME)[1]}")


def check_voice(build: Build) -> Iterator[Finding]:
    """Every language is checked, as the family may choose any on the device."""
    if not build.settings.voice.enabled:
        return
    yield from (_check_engine(build, language) for language in languages())
    yield _check_speaker(build)
    if build.is_installed and "audio" not in build.unit.get("SupplementaryGroups", "").split():
        yield fail("speaker", "the service's sandbox has no sound card", RESTART)


def _check_engine(build: Build, language: str) -> Finding:
    best = engines_for(language)[0]
    try:
        engine = choose_engine(language, build.settings.voice.engine)
    except WahooError as error:
        report = fail if language == build.settings.language else note
        return report("voice", error.cause, str(error.cure))
    text = f"{language} is spoken by {engine.name} ({engine.voice})"
    if engine == best:
        return ok("voice", text)
    cure = edit(build.config, 'set engine = "best"') if best.is_installed else best.install
    return note("voice", f"{text}, but {best.name} is recommended", cure)


def _check_speaker(build: Build) -> Finding:
    device = build.settings.voice.device
    if device == FIRST_USB_SPEAKER:
        device = usb_speaker(build.computer.path("/proc/asound")) or device
    if not shutil.which("aplay"):
        return fail("speaker", "aplay is not installed", "sudo apt install alsa-utils")
    listed = build.computer.text("/proc/asound/cards")
    cards = dict(re.findall(r"(?m)^ *(\d+) \[(\S+?) *\]", listed))
    named = re.search(r"(?:CARD=|hw:(?!CARD=))([\w-]+)", device)
    if uses_i2s(build.settings) and I2S_CARD not in cards.values():
        return fail("speaker", f"the {I2S_CARD} is not switched on", f"{REINSTALL}, then reboot")
    if not cards:
        return fail("speaker", "there is no sound card", "wahoo-pi doctor  # with a speaker in")
    names = " or ".join(f'"plughw:CARD={card}"' for card in cards.values())
    choose = edit(build.config, f"under [voice], set device to {names}")
    if device == FIRST_USB_SPEAKER:
        return note("speaker", "there is no USB speaker, so it may use HDMI or the jack", choose)
    if not named:
        return note("speaker", f'"{device}" names no card, so it may be HDMI or the jack', choose)
    if named[1] not in (*cards, *cards.values()):
        return fail("speaker", f"no sound card is called {named[1]}", choose)
    return ok("speaker", f"{device} is there; Self-test in the menu speaks through it")
