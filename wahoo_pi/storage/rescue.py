"""Mending a damaged folder: an empty database is given whatever it lacks, from every source.

The damaged files are only read.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from wahoo_pi.records.roster import Person, Roster
from wahoo_pi.records.standings import Note
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage import copies
from wahoo_pi.storage.checksums import Damaged, lines_in, value_of
from wahoo_pi.storage.codec import read_entry
from wahoo_pi.storage.connections import open_read_only
from wahoo_pi.storage.database import Database, SavedGame, lines_of_game
from wahoo_pi.storage.folder import DATABASE, JOURNAL, WAL, size
from wahoo_pi.storage.rebuild import rebuilt

log = logging.getLogger(__name__)

_CHUNK: Final = 64 * 1024
_LONGEST_LINE: Final = 16 * 1024


def rescue(folder: Path, into: Database, keep_alive: Callable[[], None] = lambda: None) -> None:
    """Fill an empty database. It takes a while, so `keep_alive` is called all along."""
    for found in _sources(folder):
        _add(into, lines_in(found))
        keep_alive()
    for number in copies.numbers(folder):
        _add_copy(folder, into, number)
        keep_alive()
    into.drop_entries_without_a_game()
    for number in into.numbers():
        if not _is_whole(into, number):
            _bridge_gaps(into, number)
        keep_alive()
    into.migrate()
    _add_lost_people(into)
    _mend_timeline(into)
    into.connection.commit()


def _add(into: Database, lines: Iterable[tuple[bytes, bytes]]) -> None:
    for label, line in lines:
        # These lines are rewritten but have no revision, so the last one found has to do.
        if label.startswith((b"settings", b"value:")) or into.lacks(label, line):
            into.put(label, line)


def _add_copy(folder: Path, into: Database, number: int) -> None:
    copy = copies.find(folder, number)
    if copy is None:
        return
    if into.has_game(number):
        is_another = into.heading(number)[2] != copy.identity
        if is_another or (_is_whole(into, number) and into.length(number) >= copy.entries):
            return
    try:
        _add(into, lines_of_game(copy.played()))
    except WahooError as error:
        log.error("the copy of game %d cannot be played: %s", number, error)


def _is_whole(database: Database, number: int) -> bool:
    """Every line that was added is sound, so counting them is enough."""
    return 0 < len(database.entry_lines(number)) == database.length(number)


def _bridge_gaps(database: Database, number: int) -> None:
    """Save the result of a game that has no second copy, as in a folder of format 1 or 2."""
    started, setup, identity = database.heading(number)
    game = rebuilt(setup, [read_entry(value_of(line)) for line in database.entry_lines(number)])
    database.write_game(SavedGame(number, started, game, identity))
    database.drop_summary(number)


def _add_lost_people(database: Database) -> None:
    """Format 2 had all its people in one row. If that is lost, the games still name them."""
    kept = database.kept()
    if kept.roster.people:
        return
    people: dict[int, Person] = {}
    for game in reversed(database.numbers()):
        setup = database.heading(game)[1]
        for number, name in zip(setup.people, setup.names, strict=False):
            if number and name and not Roster(tuple(people.values())).called(name):
                people.setdefault(number, Person(number, name))
    database.keep(kept._replace(roster=Roster(tuple(people.values()))).identified().rows())


def _mend_timeline(database: Database) -> None:
    """The current game must exist. If it is lost, no game is on the table."""
    number = database.last_note()[1]
    if number and not database.has_game(number):
        database.add_note(Note.PUT_ASIDE, 0)


def _sources(folder: Path) -> Iterator[bytes]:
    """Yield the files' bytes, then the rows that SQLite still finds: only it can join long ones."""
    for name in (DATABASE, WAL, JOURNAL):
        if size(folder / name):
            yield from _readable_parts(folder / name)
    with suppress(Damaged, sqlite3.Error, OSError), open_read_only(folder) as database:
        yield from database.long_lines()


def _readable_parts(path: Path) -> Iterator[bytes]:
    """The parts overlap, so that no line is cut in two. A bad sector costs only its own part."""
    with path.open("rb", buffering=0) as file:
        for start in range(0, size(path), _CHUNK):
            with suppress(OSError):
                file.seek(start)
                yield file.read(_CHUNK + _LONGEST_LINE)
