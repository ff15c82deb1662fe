"""The second copy of the people, the settings, the timeline and the game on the table.

Each line that a save puts in the database is then added to this file. That is not synced, so a
roll still costs one sync, and the journal is never ahead of a sound database. If it is ahead,
saves were lost.
"""

import os
from contextlib import suppress
from pathlib import Path
from typing import Final

from wahoo_pi.storage import folder
from wahoo_pi.storage.checksums import Damaged, kept_label, lines_in, value_of
from wahoo_pi.storage.connections import checkpoint
from wahoo_pi.storage.database import BOX, Database

_END: Final = 4096
"""Start-up reads only this many bytes from each end."""
_SLACK: Final = 16_384
"""The file is written afresh once it has this many bytes that it does not need."""


def append(state_dir: Path, lines: list[bytes]) -> None:
    """Add lines, unless the disk refuses them. Then `renew` will make up for it."""
    with suppress(OSError), (state_dir / folder.JOURNAL).open("r+b") as file:
        file.seek(0, os.SEEK_END)
        file.write(b"".join(lines))


def box(state_dir: Path) -> str | None:
    """Return the identity of the database that the journal belongs to, if it can be read."""
    with suppress(OSError), (state_dir / folder.JOURNAL).open("rb") as file:
        if line := dict(lines_in(file.read(_END))).get(kept_label(BOX)):
            return str(value_of(line)[1])
    return None


def end(state_dir: Path) -> bytes:
    """Return the latest saves."""
    path = state_dir / folder.JOURNAL
    with suppress(OSError), path.open("rb") as file:
        file.seek(max(0, folder.size(path) - _END))
        return file.read()
    return b""


def check(saves: bytes, database: Database) -> None:
    """Raise Damaged if the database has lost any of these saves."""
    for label, line in lines_in(saves):
        if database.lacks(label, line):
            raise Damaged(f"line {label.decode()} was saved, and is lost")


def renew(state_dir: Path, database: Database) -> None:
    """Write the journal afresh, if it lacks a line or has many that it no longer needs.

    The games that have left the table must have their own copies by now.
    """
    data, needed = b"", database.lines_for_the_journal()
    with suppress(OSError):
        data = (state_dir / folder.JOURNAL).read_bytes()
    check(data, database)
    is_whole = set(needed) <= set(data.splitlines(keepends=True))
    if not is_whole or len(data) > sum(map(len, needed)) + _SLACK:
        checkpoint(database)  # A lost log must show at the journal's end, so it starts empty.
        write(state_dir, database)


def write(state_dir: Path, database: Database) -> None:
    folder.write_whole(state_dir / folder.JOURNAL, b"".join(database.lines_for_the_journal()))
