"""The files of the state folder: locking it, and putting whole files in their places."""

import fcntl
import logging
import os
from collections.abc import Callable
from contextlib import closing
from itertools import count
from pathlib import Path
from stat import S_IMODE, S_IWGRP
from typing import Final

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage.database import Database

log = logging.getLogger(__name__)

DATABASE: Final = "games.db"
WAL: Final = "games.db-wal"
WAL_INDEX: Final = "games.db-shm"
COPIES: Final = "copies"
JOURNAL: Final = f"{COPIES}/journal.txt"
_DRAFT: Final = "draft.db"
_REPLACEMENT: Final = "rescued.db"


class InUse(WahooError):
    """Another process holds the folder."""


def check_is_no_file(folder: Path) -> None:
    """Refuse a path that is a file. Unlike a bad disk, no retry can help it."""
    for path in (folder, *folder.parents):
        if path.exists() and not path.is_dir():
            raise WahooError(f"cannot keep games in {path}, a file", "give --state-dir a folder")


def lock(folder: Path) -> int:
    """Hold the folder until this descriptor is closed or the process dies.

    The lock is on the folder itself, so it needs no file and works on a read-only disk.
    """
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        sync(folder.parent)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise InUse(
            f"another wahoo-pi is using {folder}", "stop it, or give this one its own --state-dir"
        ) from None
    except OSError:
        pass  # A file system with no locks still keeps games.
    return descriptor


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def holds_games(folder: Path) -> bool:
    return (folder / DATABASE).exists() or size(folder / WAL) > 0 or size(folder / JOURNAL) > 0


def create(folder: Path) -> None:
    """The database appears whole or not at all, so an empty file can only mean damage."""
    _build(folder / DATABASE, fill=Database.migrate)


def prepare_replacement(folder: Path, fill: Callable[[Database], None]) -> None:
    """From here on, a power cut leaves `replace` to be done by the next start."""
    _build(folder / _REPLACEMENT, fill)


def replace(folder: Path) -> bool:
    """If a replacement is ready, set the database aside for it. Say whether one was."""
    if not (folder / _REPLACEMENT).exists():
        return False
    # The database goes last, so that an interrupted move is finished in the same place.
    set_aside(folder, folder / WAL, folder / DATABASE)
    (folder / WAL_INDEX).unlink(missing_ok=True)
    (folder / _REPLACEMENT).rename(folder / DATABASE)
    sync(folder)
    return True


def _build(path: Path, fill: Callable[[Database], None]) -> None:
    draft = path.with_name(_DRAFT)
    draft.unlink(missing_ok=True)
    draft.touch()  # SQLite would leave out the group's write bit, whatever the umask.
    try:
        with closing(Database.create(draft)) as database:
            fill(database)
            database.connection.commit()
            database.connection.execute("PRAGMA journal_mode = WAL")
        sync(draft)
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def write_whole(path: Path, data: bytes) -> None:
    """Replace a file. A power cut leaves either the old one or the new."""
    if not path.parent.is_dir():
        path.parent.mkdir()
        # Whoever may write in the state folder must be able to here, whatever the umask was.
        if (shared := path.parent.parent.stat().st_mode) & ~path.parent.stat().st_mode & S_IWGRP:
            path.parent.chmod(S_IMODE(shared))
        sync(path.parent.parent)
    draft = path.with_name("draft")
    try:
        draft.unlink(missing_ok=True)
        draft.write_bytes(data)
        sync(draft)
        draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
    sync(path.parent)


def set_aside(folder: Path, *paths: Path) -> None:
    """Move those that exist into a folder `damaged-N`, where nothing is ever written over."""
    found = [path for path in paths if path.exists()]
    if not found:
        return
    names = {path.name for path in (*found, paths[-1])}
    places = (folder / f"damaged-{n}" for n in count(1))
    aside = next(p for p in places if not any((p / name).exists() for name in names))
    aside.mkdir(exist_ok=True)
    for path in found:
        path.rename(aside / path.name)
    sync(aside)
    log.error("the damaged files are kept in %s", aside)


def remove_unwritable_side_files(folder: Path) -> None:
    """Another user's SQLite can leave side files that hold nothing and cannot be written."""
    for path in (folder / WAL_INDEX, folder / WAL):
        holds_nothing = path.name == WAL_INDEX or not size(path)
        if path.exists() and holds_nothing and not os.access(path, os.W_OK):
            path.unlink()


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
