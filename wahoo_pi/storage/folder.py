"""The files of the state folder: locking it, and putting a whole database in its place."""

import fcntl
import os
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Final

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage.database import Database

DATABASE: Final = "games.db"
WAL: Final = "games.db-wal"
WAL_INDEX: Final = "games.db-shm"
_DRAFT: Final = "draft.db"
_READY: Final = "ready.db"


def lock(folder: Path) -> int:
    """Hold the folder until this descriptor is closed or the process dies.

    The lock is on the folder itself, so it needs no file and works on a read-only disk.
    """
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        _sync(folder.parent)
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(descriptor)
        raise WahooError(
            f"another wahoo-pi is using {folder}: stop it, or give this one its own --state-dir"
        ) from None
    except OSError:
        pass  # a file system with no locks still keeps games
    return descriptor


def size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def holds_games(folder: Path) -> bool:
    return (folder / DATABASE).exists() or size(folder / WAL) > 0


def install(folder: Path, fill: Callable[[Database], None] | None = None) -> Path | None:
    """Make a new database. If there was one it is set aside, and this says where.

    A power cut at any point leaves the old one in place, or the new one ready to take it.
    """
    draft = folder / _DRAFT
    draft.unlink(missing_ok=True)
    draft.touch()  # SQLite would leave out the group's write bit, whatever the umask
    try:
        with closing(Database.create(str(draft))) as database:
            if fill:
                fill(database)
            database.connection.commit()
            database.connection.execute("PRAGMA journal_mode = WAL")
        _sync(draft)
        draft.rename(folder / _READY)
    finally:
        with suppress(OSError):
            draft.unlink()
    return finish_installing(folder)


def finish_installing(folder: Path) -> Path | None:
    if not (folder / _READY).exists():
        return None
    aside = _set_aside(folder) if holds_games(folder) else None
    (folder / WAL_INDEX).unlink(missing_ok=True)
    (folder / _READY).rename(folder / DATABASE)
    _sync(folder)
    return aside


def _set_aside(folder: Path) -> Path:
    """The database goes last, so that an interrupted move is finished in the same place."""
    _sync(folder)
    names = [name for name in (WAL, DATABASE) if (folder / name).exists()]
    places = (folder / f"damaged-{n}" for n in count(1))
    aside = next(p for p in places if not any((p / name).exists() for name in {*names, DATABASE}))
    aside.mkdir(exist_ok=True)
    for name in names:
        (folder / name).rename(aside / name)
    _sync(aside)
    return aside


def clear_strangers_files(folder: Path) -> None:
    """Another user's SQLite can leave side files that hold nothing and cannot be written."""
    for path in (folder / WAL_INDEX, folder / WAL):
        holds_nothing = path.name == WAL_INDEX or not size(path)
        if path.exists() and holds_nothing and not os.access(path, os.W_OK):
            path.unlink()


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
