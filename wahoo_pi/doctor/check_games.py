"""Checks that games can be saved, and that the saved ones are sound."""

import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Final

from wahoo_pi.config.paths import INSTALLED_STATE_DIR
from wahoo_pi.doctor.computer import Build
from wahoo_pi.doctor.findings import REINSTALL, RESTART, Finding, fail, ok
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage.database import Newer
from wahoo_pi.storage.folder import DATABASE
from wahoo_pi.storage.read_only import check_all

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
