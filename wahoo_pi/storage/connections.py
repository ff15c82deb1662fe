"""Opening the database, read-only or to write."""

import shutil
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Final

from wahoo_pi.storage import wal
from wahoo_pi.storage.checksums import Damaged
from wahoo_pi.storage.database import Database, noticing_damage
from wahoo_pi.storage.folder import DATABASE, WAL, WAL_INDEX, holds_games, size

_LOCK_TIMEOUT: Final = 0.2  # A press waits this many seconds for another program's lock.
_TRIES: Final = 5


@contextmanager
def open_read_only(folder: Path) -> Iterator[Database]:
    """Open the database as of one moment. Nothing in the folder is made, changed or removed.

    A plain `mode=ro` makes SQLite's -wal and -shm files. That fails in a folder which the reader
    may not write, such as a backup or a read-only card. And the folder of the service (user
    wahoo, mode 2770) would gain files of the reader's or root's, which wahoo might not write.
    """
    with ExitStack() as stack, noticing_damage():
        for tries_left in reversed(range(_TRIES)):
            try:
                database = _begin_reading(folder, stack)
                break
            except (sqlite3.OperationalError, FileNotFoundError):
                # A service that starts or stops at this instant makes or removes the side files.
                if not tries_left:
                    raise
                stack.close()
                time.sleep(_LOCK_TIMEOUT / _TRIES)
        yield database


def _begin_reading(folder: Path, stack: ExitStack) -> Database:
    if not holds_games(folder):
        return stack.enter_context(closing(Database.create()))
    if not size(folder / DATABASE):  # SQLite would delete the log of an empty database.
        raise Damaged(f"{DATABASE} is empty or missing")
    # Left to itself, even a read-only connection makes the side files that are not there.
    locked = False
    if not wal.has_frames(folder):
        connection = _connect(folder, "immutable=1")
    elif (folder / WAL_INDEX).exists():
        connection, locked = _connect(folder, "mode=ro&readonly_shm=1", patience=1), True
    else:
        connection = _connect(stack.enter_context(_copy_of(folder)), "mode=ro")
    database = stack.enter_context(closing(Database(connection)))
    database.is_locked = locked
    connection.execute("BEGIN")
    database.check_version()
    return database


@contextmanager
def open_without_log(folder: Path) -> Iterator[Database]:
    """Open the database's own file alone, as it was at the last checkpoint."""
    if not size(folder / DATABASE):
        raise Damaged(f"{DATABASE} is empty or missing")
    with noticing_damage(), closing(Database(_connect(folder, "immutable=1"))) as database:
        database.check_version()
        yield database


def open_to_write(folder: Path) -> Database:
    """Open and migrate the database. That writes, which tries the disk and starts a log."""
    # Without psow=0, SQLite puts several commits in one block, and a torn write takes them all.
    database = Database(_connect(folder, "mode=rw&psow=0"))
    run = database.connection.execute
    try:
        with noticing_damage():
            run("PRAGMA journal_mode = WAL")
            run("PRAGMA synchronous = FULL")
            run("PRAGMA wal_autocheckpoint = 0")  # It would add three syncs to somebody's roll.
            busy, frames, _ = run("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
            if not busy:
                wal.check_ends_at(folder, frames)
            database.check_version()
            checkpoint(database)
            if database.is_older:
                with database.transaction():
                    database.migrate()
                checkpoint(database)  # This puts the database's new identity in its own file.
    except BaseException:
        close_untouched(folder, database)
        raise
    return database


def checkpoint(database: Database) -> None:
    """Move the log into the database and start a new one, unless somebody is reading it."""
    busy, *_ = database.connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if not busy:
        database.log_number += 1


def close_untouched(folder: Path, database: Database) -> None:
    """The last connection to close folds the log into the database, unless it is read-only."""
    with suppress(sqlite3.Error), closing(_connect(folder, "mode=ro")) as last:
        last.execute("PRAGMA user_version")
        database.close()
    database.close()


def _connect(folder: Path, options: str, patience: float = _LOCK_TIMEOUT) -> sqlite3.Connection:
    uri = f"{(folder / DATABASE).absolute().as_uri()}?{options}"
    # The store has one user at a time, but the simulator opens it and runs it on two threads.
    return sqlite3.connect(uri, uri=True, timeout=patience, check_same_thread=False)


@contextmanager
def _copy_of(folder: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as copy:
        for name in (DATABASE, WAL):
            shutil.copyfile(folder / name, Path(copy, name))
        yield Path(copy)
