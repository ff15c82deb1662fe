"""The tables, and all the SQL that reads and writes them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final, NamedTuple

from wahoo_pi.records.standings import Note
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Log, Setup
from wahoo_pi.rules.game import Game
from wahoo_pi.storage import codec
from wahoo_pi.storage.checksums import (
    SETTINGS,
    Damaged,
    checked,
    entry_label,
    is_sound,
    json_of,
    kept_label,
    line_of,
    note_label,
    setup_label,
    value_label,
    value_of,
)
from wahoo_pi.storage.kept import Kept, identity_from, new_identity

VERSION: Final = 3
PAGE_SIZE: Final = 1024  # Every save writes a whole page, and most add under 200 bytes.
IDS_A_GAME: Final = 1_000_000_000
BOX: Final = "box"
"""The kept row of this name holds the database's own identity."""
NAMES_THE_CURRENT_GAME: Final = (Note.PLAYED, Note.TAKEN_UP, Note.PUT_ASIDE)

# Start-up looks this far for damage, so that it costs the same however many games there are.
_PAGES_CHECKED: Final = 1_000
_GAMES_CHECKED: Final = 5

_TABLES: Final = {
    "games": (1, "id INTEGER PRIMARY KEY, line TEXT NOT NULL"),
    "entries": (1, "id INTEGER PRIMARY KEY, line TEXT NOT NULL"),
    "settings": (1, "id INTEGER PRIMARY KEY, line TEXT NOT NULL"),
    "timeline": (2, "id INTEGER PRIMARY KEY, line TEXT NOT NULL"),
    "summaries": (2, "id INTEGER PRIMARY KEY, line TEXT NOT NULL"),
    "named_values": (2, "name TEXT PRIMARY KEY, line TEXT NOT NULL"),
    "kept": (3, "name TEXT PRIMARY KEY, line TEXT NOT NULL"),
}
"""Each table has the format that added it. In format 3, `kept` replaces the two of settings."""

# SQLite gives these codes for a file that is not ours any more, and others for a failing disk.
_DAMAGE: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Newer(WahooError):
    """A later version of wahoo-pi wrote the saved games."""


class SavedGame(NamedTuple):
    number: int
    started: int
    """This comes from the Pi's clock, which may be far out. It is shown, but orders nothing."""
    game: Game
    identity: str
    """Every copy of the game has the same one, on any box."""


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise Damaged(str(error)) from error
        raise
    except UnicodeDecodeError as error:  # SQLite's message quoted a mangled schema.
        raise Damaged("the schema cannot be read") from error


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        connection.text_factory = bytes  # A damaged line need not be UTF-8.
        self.connection = connection
        self._run = connection.execute
        self._version = VERSION
        self._written: list[bytes] | None = None
        self.is_locked = False
        """True if SQLite keeps what this reader sees from changing under it."""

    @classmethod
    def create(cls, path: Path | None = None) -> "Database":
        """Make an empty one that is not synced, as it is in memory or not yet in its place."""
        # SQLite would take a relative path that begins with "file:" for a URI.
        connection = sqlite3.connect(
            path.absolute() if path else ":memory:", check_same_thread=False
        )
        connection.executescript(
            f"PRAGMA page_size = {PAGE_SIZE}; PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF"
        )
        database = cls(connection)
        with database.transaction():
            database._add_tables(since=0)
        return database

    @contextmanager
    def transaction(self) -> Iterator[list[bytes]]:
        """Commit all that is written inside, with one sync. The list gathers the lines."""
        written = self._written = []
        try:
            with noticing_damage(), self.connection:
                self._run("BEGIN")
                yield written
        finally:
            self._written = None

    def migrate(self) -> None:
        """Bring the database to this format, inside a transaction. No game is rewritten."""
        self.check_version()
        if self._version < VERSION:
            self._add_tables(since=self._version)
        if old := self._format_2_rows():
            self.keep(old | self._kept_rows())
            self._run("DELETE FROM settings")
            self._run("DELETE FROM named_values")
        if self.box() is None:
            self.keep({BOX: new_identity()})

    def close(self) -> None:
        self.connection.close()

    def check_version(self) -> None:
        (version,) = self._run("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise Newer(f"format {version}, and this one reads up to {VERSION}")
        if version < 1:
            raise Damaged("it is not a wahoo-pi database")
        self._version = version

    @property
    def is_older(self) -> bool:
        return self._version < VERSION

    @property
    def log_number(self) -> int:
        """Each write-ahead log sets this one higher, which ties the log to its database."""
        return int(self._run("PRAGMA application_id").fetchone()[0])

    @log_number.setter
    def log_number(self, number: int) -> None:
        self._run(f"PRAGMA application_id = {number % 2**31}")

    def check_recent_games(self, besides: int) -> None:
        """Check the newest games, and the structure of a small file."""
        (pages,) = self._run("PRAGMA page_count").fetchone()
        if pages <= _PAGES_CHECKED and self._run("PRAGMA quick_check(1)").fetchone() != (b"ok",):
            raise Damaged("its pages do not fit together")
        query = "SELECT id FROM games ORDER BY id DESC LIMIT ?"
        for (number,) in self._run(query, (_GAMES_CHECKED,)).fetchall():
            if number != besides:
                self.game(number)
        self._rows("summaries", "max(id)")

    def numbers(self) -> list[int]:
        return [number for (number,) in self._run("SELECT id FROM games ORDER BY id")]

    def has_game(self, number: int) -> bool:
        return 0 < number < IDS_A_GAME and bool(self._line("games", number))

    def newest_number(self) -> int:
        """Return 0 if there is no game. Either table may know of one that the other has lost."""
        (game,) = self._run("SELECT max(id) FROM games").fetchone()
        (entry,) = self._run("SELECT max(id) FROM entries").fetchone()
        return max(game or 0, (entry or 0) // IDS_A_GAME)

    def last_note(self) -> tuple[Note, int]:
        """Return the newest note that names the current game. In format 1 it is the newest game."""
        for note, number in self.notes_back():
            if note in NAMES_THE_CURRENT_GAME:
                return note, number
        return Note.TAKEN_UP, self.newest_number()

    def notes_back(self) -> Iterator[tuple[Note, int]]:
        for at, line in self._rows("timeline", "id, line", "ORDER BY id DESC"):
            yield _read_note(at, line)

    def numbers_back(self) -> Iterator[int]:
        """Yield the games as they were current, latest first, and then all. Numbers repeat."""
        yield from (number for _, number in self.notes_back() if self.has_game(number))
        yield from reversed(self.numbers())

    def notes(self) -> dict[int, tuple[Note, int]]:
        """Return each note by its place in the timeline, oldest first."""
        rows = list(self._rows("timeline", "id, line", "ORDER BY id"))
        return {at: _read_note(at, line) for at, line in rows}

    def newest_note(self) -> int:
        """Return the place of the newest note, or 0."""
        return next((last for (last,) in self._rows("timeline", "max(id)") if last), 0)

    def length(self, number: int) -> int:
        """Count a game's entries without reading them."""
        query = "SELECT max(id) FROM entries WHERE id >= ? AND id < ?"
        (last,) = self._run(query, _ids(number, 0)).fetchone()
        return 0 if last is None else int(last) % IDS_A_GAME + 1

    def summary_line(self, number: int) -> bytes:
        """Return the line unchecked. It is empty where the game has no summary."""
        return self._line("summaries", number)

    def game(self, number: int) -> SavedGame:
        """Read a game. Every line is checked now, so that none can fail when it is decoded."""
        started, setup, identity = self.heading(number)
        lines = self.entry_lines(number)
        for at, line in enumerate(lines or [b""]):
            checked(entry_label(number, at), line)
        return SavedGame(number, started, Game(setup, Log(codec.SavedEntries(lines))), identity)

    def heading(self, number: int) -> tuple[int, Setup, str]:
        """Return when a game was started, its set-up and its identity."""
        line = checked(setup_label(number), self._line("games", number))
        # The set-up is cut out as text, so that `read_setup` can cache it.
        started, rest = json_of(line).strip()[1:-1].split(",", 1)
        setup, brace, identity = rest.rpartition("}")
        identity = identity.strip(',"') or identity_from(line)
        return json.loads(started), codec.read_setup(setup + brace), identity

    def entry_lines(self, number: int) -> list[bytes]:
        if not 0 < number < IDS_A_GAME:
            raise Damaged(f"a game has the number {number}")
        query = "SELECT line FROM entries WHERE id >= ? AND id < ? ORDER BY id"
        return [line for (line,) in self._run(query, _ids(number, 0))]

    def kept(self) -> Kept:
        return Kept.from_rows(self._format_2_rows() if self.is_older else self._kept_rows())

    def box(self) -> str | None:
        """Return the database's identity. Formats 1 and 2 have none."""
        line = self._line("kept", BOX)
        return str(value_of(checked(kept_label(BOX), line))[1]) if line else None

    def lines_for_the_journal(self) -> list[bytes]:
        """Return the people, settings, timeline and current game, beginning with `box`."""
        lines = [line for (line,) in self._rows("kept", "line", f"ORDER BY name != '{BOX}'")]
        lines += [line for (line,) in self._rows("timeline", "line")]
        if number := self.last_note()[1]:
            lines += [self._line("games", number), *self.entry_lines(number)]
        return lines

    def long_lines(self) -> Iterator[bytes]:
        """Yield, unchecked, what SQLite can still read of the lines that may span two pages."""
        clause = f"WHERE typeof(line) = 'text' AND length(line) > {PAGE_SIZE // 2}"
        for table in _TABLES:
            with suppress(sqlite3.Error, UnicodeDecodeError):
                yield from (line for (line,) in self._rows(table, "line", clause))

    def has_table(self, table: str) -> bool:
        return bool(self._run("SELECT 1 FROM sqlite_master WHERE name = ?", (table,)).fetchone())

    def lacks(self, label: bytes, line: bytes) -> bool:
        """Say whether the row for this line is missing, damaged, or of an earlier revision."""
        table, key = _row_of(label)
        ours = self._line(table, key)
        if not is_sound(label, ours):
            return True
        return table == "kept" and bool(value_of(ours)[0] < value_of(line)[0])

    def write_game(self, saved: SavedGame, since: int = 0) -> None:
        """Write the entries from `since` on. Doing so twice is the same as once."""
        self._run("DELETE FROM entries WHERE id >= ? AND id < ?", _ids(saved.number, since))
        for label, line in lines_of_game(saved, since):
            self.put(label, line)

    def keep(self, rows: dict[str, Any]) -> None:
        """Write kept rows. Each counts its revisions, so a rescue can tell which is the latest."""
        for name, value in rows.items():
            label, old = kept_label(name), self._line("kept", name)
            revision = value_of(checked(label, old))[0] + 1 if old else 1
            self.put(label, line_of(label, [revision, value]))

    def add_note(self, note: Note, number: int) -> None:
        label = note_label(self.newest_note() + 1)
        self.put(label, line_of(label, [note.value, number]))

    def put(self, label: bytes, line: bytes) -> None:
        """Write a line in the row that its label names."""
        table, key = _row_of(label)
        query = f"REPLACE INTO {table} ({_key_column(key)}, line) VALUES (?, ?)"
        self._run(query, (key, line.decode()))
        if self._written is not None and table != "summaries":
            self._written.append(line)

    def drop_entries_without_a_game(self) -> None:
        self._run(f"DELETE FROM entries WHERE id / {IDS_A_GAME} NOT IN (SELECT id FROM games)")

    def drop_summary(self, number: int) -> None:
        self._run("DELETE FROM summaries WHERE id = ?", (number,))

    def _add_tables(self, since: int) -> None:
        for table, (version, columns) in _TABLES.items():
            if version > since:
                self._run(f"CREATE TABLE {table} ({columns})")
        self._run(f"PRAGMA user_version = {VERSION}")
        self._version = VERSION

    def _kept_rows(self) -> dict[str, Any]:
        lines = {name.decode(): line for name, line in self._rows("kept", "name, line")}
        return {name: value_of(checked(kept_label(name), line))[1] for name, line in lines.items()}

    def _format_2_rows(self) -> dict[str, Any]:
        """Return the people, settings and values of formats 1 and 2, as kept rows."""
        line = self._line("settings", 1)
        remembered = value_of(checked(SETTINGS, line)) if line else {}
        lines = {name.decode(): line for name, line in self._rows("named_values", "name, line")}
        values = {name: value_of(checked(value_label(name), line)) for name, line in lines.items()}
        return Kept.from_format_2(remembered, values).rows()

    def _line(self, table: str, key: int | str) -> bytes:
        rows = list(self._rows(table, "line", f"WHERE {_key_column(key)} = ?", key))
        return rows[0][0] if rows else b""

    def _rows(self, table: str, columns: str, clause: str = "", *values: object) -> Iterable[Any]:
        """Select from a table. One that this database's format lacks reads as empty."""
        if _TABLES[table][0] > self._version:
            return ()
        return self._run(f"SELECT {columns} FROM {table} {clause}", values)


def lines_of_game(saved: SavedGame, since: int = 0) -> Iterator[tuple[bytes, bytes]]:
    """Yield the label and the line of each of the game's rows, from the entry `since` on."""
    number, started, game, identity = saved
    if since == 0:
        label = setup_label(number)
        yield label, line_of(label, [started, codec.write_setup(game.setup), identity])
    for at in range(since, len(game.log)):
        label = entry_label(number, at)
        yield label, line_of(label, codec.write_entry(game.log[at]))


def _row_of(label: bytes) -> tuple[str, int | str]:
    """Return the table and the key of the row that a label names."""
    match label.decode().split(":"):
        case ["kept", name]:
            return "kept", name
        case ["value", name]:
            return "named_values", name
        case [at, "note"]:
            return "timeline", int(at)
        case [number, "summary"]:
            return "summaries", int(number)
        case [number, "setup"]:
            return "games", int(number)
        case [number, at]:
            return "entries", int(number) * IDS_A_GAME + int(at)
    return "settings", 1


def _key_column(key: int | str) -> str:
    return "id" if isinstance(key, int) else "name"


def _read_note(at: int, line: bytes) -> tuple[Note, int]:
    note, number = value_of(checked(note_label(at), line))
    return Note(note), number


def _ids(number: int, since: int) -> tuple[int, int]:
    return number * IDS_A_GAME + since, (number + 1) * IDS_A_GAME
