"""Getting games out of a damaged database, which is only read."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from wahoo_pi.records.standings import Note
from wahoo_pi.storage.checksums import Damaged, entry_label, is_sound, lines_in, value_of
from wahoo_pi.storage.codec import read_entry
from wahoo_pi.storage.connections import open_read_only
from wahoo_pi.storage.database import PAGE_SIZE, Database, SavedGame
from wahoo_pi.storage.folder import DATABASE, WAL, size
from wahoo_pi.storage.rebuild import rebuilt

_CHUNK: Final = 64 * 1024


def rescue(folder: Path, into: Database) -> None:
    """Copy every sound line, then make each game whole again."""
    for damaged_bytes in _damaged_bytes(folder):
        for label, line in lines_in(damaged_bytes):
            into.put(label, line.decode())
    into.drop_entries_without_a_game()
    into.drop_summaries()  # a game may come out shorter, or with a fix
    for number in into.numbers():
        lines = into.entry_lines(number)
        in_place = (is_sound(entry_label(number, at), line) for at, line in enumerate(lines))
        if not lines or not all(in_place):
            started, setup = into.setup(number)
            game = rebuilt(setup, [read_entry(value_of(line)) for line in lines])
            into.write_game(SavedGame(number, started, game))
    _mend_timeline(into)


def _mend_timeline(database: Database) -> None:
    """The current game must exist, and is the newest if that one's notes were lost."""
    newest, noted = database.newest_number(), {number for _, number in database.notes_back()}
    if noted and (newest not in noted or database.last_note()[1] not in database.numbers()):
        database.add_note(Note.PLAYED, newest)


def _damaged_bytes(folder: Path) -> Iterator[bytes]:
    """The files' bytes, then the rows that SQLite still finds: only it can join a long one."""
    for path in (folder / DATABASE, folder / WAL):
        if size(path):
            yield from _readable_parts(path)
    with suppress(Damaged, sqlite3.Error, OSError), open_read_only(folder) as database:
        yield from (line for line in database.all_lines() if isinstance(line, bytes))


def _readable_parts(path: Path) -> Iterator[bytes]:
    """They overlap, so that no line is cut in two. A bad sector costs only its own part."""
    with path.open("rb", buffering=0) as file:
        for start in range(0, size(path), _CHUNK):
            with suppress(OSError):
                file.seek(start)
                yield file.read(_CHUNK + PAGE_SIZE)
