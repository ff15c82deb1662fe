"""Checking that the files of a state folder belong together, before anything is written."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from wahoo_pi.storage import folder, journal
from wahoo_pi.storage.checksums import Damaged
from wahoo_pi.storage.connections import open_read_only, open_without_log
from wahoo_pi.storage.database import Database


def check(state_dir: Path, database: Database) -> None:
    """Raise Damaged for what can be found quickly, however many games there are."""
    database.check_recent_games(besides=database.last_note()[1])
    journal.check(journal.end(state_dir), database)
    _check_log(state_dir, database)


def set_aside_another_databases_files(state_dir: Path) -> bool:
    """If somebody has put another database here, move the old one's files out of its way.

    Left there, they would mix two histories. The result says whether any were moved.
    """
    ours = journal.box(state_dir)
    if ours is None or not _is_another(state_dir, ours):
        return False
    strays = [state_dir / folder.COPIES]
    try:
        with open_read_only(state_dir) as database:
            _check_log(state_dir, database)
    except Damaged:
        (state_dir / folder.WAL_INDEX).unlink(missing_ok=True)
        strays.insert(0, state_dir / folder.WAL)
    folder.set_aside(state_dir, *strays)
    return True


def knows_its_box(state_dir: Path) -> bool:
    """Say whether the database's identity has reached its file. A journal must wait for that."""
    with suppress(Damaged), open_without_log(state_dir) as database:
        return database.box() is not None
    return False


def _is_another(state_dir: Path, ours: str) -> bool:
    with suppress(Damaged, sqlite3.Error), open_without_log(state_dir) as database:
        if database.is_older:  # One changed bit could make format 3 look so, but for its table.
            return not database.has_table("kept")
        return database.box() not in (ours, None)
    return False


def _check_log(state_dir: Path, database: Database) -> None:
    with_log = alone = database.log_number
    # After a cut amid a checkpoint, the file is sound only together with its log.
    with suppress(Damaged), open_without_log(state_dir) as without_log:
        alone = without_log.log_number
    if (with_log - alone) % 2**31 > 1:
        raise Damaged(f"{folder.WAL} belongs to another copy of {folder.DATABASE}")
