"""The tables, and all the SQL that reads and writes them."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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
    json_of,
    line_of,
    note_label,
    setup_label,
    summary_label,
    value_label,
    value_of,
)

VERSION: Final = 2
PAGE_SIZE: Final = 1024  # every save writes a whole page, and most add under 200 bytes
IDS_A_GAME: Final = 1_000_000_000

# Entries mean nothing without their game's set-up, so copies of it are spread among them.
_SPARE_EVERY: Final = 40

# Start-up looks this far for damage, so that it costs the same however many games there are.
_PAGES_CHECKED: Final = 1_000
_GAMES_CHECKED: Final = 5

_FORMAT_1: Final = f"""
PRAGMA page_size = {PAGE_SIZE};
PRAGMA user_version = 1;
CREATE TABLE games (id INTEGER PRIMARY KEY, line TEXT NOT NULL);
CREATE TABLE entries (id INTEGER PRIMARY KEY, line TEXT NOT NULL, spare_setup TEXT);
CREATE TABLE settings (id INTEGER PRIMARY KEY, line TEXT NOT NULL);
"""
_ADDED_IN_FORMAT_2: Final = """
CREATE TABLE timeline (id INTEGER PRIMARY KEY, line TEXT NOT NULL);
CREATE TABLE summaries (id INTEGER PRIMARY KEY, line TEXT NOT NULL);
CREATE TABLE named_values (name TEXT PRIMARY KEY, line TEXT NOT NULL);
"""
_TABLES: Final = ("games", "entries", "settings", "timeline", "named_values")

# What SQLite says of a file that is not ours any more, as against a disk that is not working.
_DAMAGE: Final = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Newer(WahooError):
    """A later version of wahoo-pi wrote the saved games."""


class SavedGame(NamedTuple):
    number: int
    started: int
    """By the Pi's clock, which may be far out: for showing, never for ordering."""
    game: Game


@contextmanager
def noticing_damage() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise Damaged(str(error)) from error
        raise
    except UnicodeDecodeError as error:  # SQLite's message quoted a mangled schema
        raise Damaged("the schema cannot be read") from error


class Database:
    def __init__(self, connection: sqlite3.Connection) -> None:
        connection.text_factory = bytes  # a damaged line need not be UTF-8
        self.connection = connection
        self._run = connection.execute
        self._version = VERSION
        self.is_locked = False
        """SQLite keeps what this reader sees from changing under it."""

    @classmethod
    def create(cls, path: Path | None = None) -> "Database":
        """An empty one that is not synced: it is in memory, or not yet in its place."""
        # SQLite would take a relative path that begins with "file:" for a URI.
        connection = sqlite3.connect(
            path.absolute() if path else ":memory:", check_same_thread=False
        )
        connection.executescript(
            f"PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF; {_FORMAT_1}"
        )
        database = cls(connection)
        database.migrate()
        return database

    def migrate(self) -> None:
        """Bring it to this format, in one small transaction. No saved line is rewritten."""
        self.check_version()
        tables = _ADDED_IN_FORMAT_2 if self._version == 1 else ""
        self.connection.executescript(f"BEGIN; {tables} PRAGMA user_version = {VERSION}; COMMIT")
        self._version = VERSION

    def close(self) -> None:
        self.connection.close()

    def check_version(self) -> None:
        (version,) = self._run("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise Newer(f"format {version}, and this one reads up to {VERSION}")
        if version < 1:
            raise Damaged("it is not a wahoo-pi database")
        self._version = version

    def check_recent_games(self, besides: int) -> None:
        """The newest, and the structure of a small file."""
        (pages,) = self._run("PRAGMA page_count").fetchone()
        if pages <= _PAGES_CHECKED and self._run("PRAGMA quick_check(1)").fetchone() != (b"ok",):
            raise Damaged("its pages do not fit together")
        query = "SELECT id FROM games ORDER BY id DESC LIMIT ?"
        for (number,) in self._run(query, (_GAMES_CHECKED,)).fetchall():
            if number != besides:
                self.game(number)
        self._added_rows("SELECT max(id) FROM summaries")

    def numbers(self) -> list[int]:
        return [number for (number,) in self._run("SELECT id FROM games ORDER BY id")]

    def newest_number(self) -> int:
        """0 where there is no game. Either table may know of one that the other has lost."""
        (game,) = self._run("SELECT max(id) FROM games").fetchone()
        (entry,) = self._run("SELECT max(id) FROM entries").fetchone()
        return max(game or 0, (entry or 0) // IDS_A_GAME)

    def last_note(self) -> tuple[Note, int]:
        """The newest note that says which game is current. In format 1, the newest game is."""
        for note, number in self.notes_back():
            if note in (Note.PLAYED, Note.TAKEN_UP, Note.PUT_ASIDE):
                return note, number
        return Note.TAKEN_UP, self.newest_number()

    def notes_back(self) -> Iterator[tuple[Note, int]]:
        for at, line in self._added_rows("SELECT id, line FROM timeline ORDER BY id DESC"):
            yield _read_note(at, line)

    def numbers_back(self) -> Iterator[int]:
        """The games as they were current, latest first, and then all of them. Numbers repeat."""
        yield from (number for _, number in self.notes_back())
        yield from reversed(self.numbers())

    def notes(self) -> dict[int, tuple[Note, int]]:
        """Each by its place in the timeline, oldest first."""
        rows = list(self._added_rows("SELECT id, line FROM timeline ORDER BY id"))
        return {at: _read_note(at, line) for at, line in rows}

    def length(self, number: int) -> int:
        """How many entries a game has, without reading them."""
        query = "SELECT max(id) FROM entries WHERE id >= ? AND id < ?"
        (last,) = self._run(query, _ids(number, 0)).fetchone()
        return 0 if last is None else int(last) % IDS_A_GAME + 1

    def summary_line(self, number: int) -> bytes:
        """Return the line unchecked. It is empty where the game has no summary."""
        rows = list(self._added_rows("SELECT line FROM summaries WHERE id = ?", number))
        return rows[0][0] if rows else b""

    def named_values(self) -> dict[str, Any]:
        rows = self._added_rows("SELECT name, line FROM named_values")
        lines = {name.decode(): line for name, line in rows}
        return {name: value_of(checked(value_label(name), line)) for name, line in lines.items()}

    def game(self, number: int) -> SavedGame:
        """Every line is checked now, so that none can fail when it is decoded."""
        started, setup = self.setup(number)
        lines = self._checked_lines(number)
        return SavedGame(number, started, Game(setup, Log(codec.SavedEntries(lines))))

    def setup(self, number: int) -> tuple[int, Setup]:
        """When a game was started, and how."""
        row = self._run("SELECT line FROM games WHERE id = ?", (number,)).fetchone()
        pair = json_of(checked(setup_label(number), row[0] if row else b""))
        started, setup = pair.strip()[1:-1].split(",", 1)  # as text, for `read_setup` to cache
        return json.loads(started), codec.read_setup(setup)

    def entry_lines(self, number: int) -> list[bytes]:
        if not 0 < number < IDS_A_GAME:
            raise Damaged(f"a game has the number {number}")
        query = "SELECT line FROM entries WHERE id >= ? AND id < ? ORDER BY id"
        return [line for (line,) in self._run(query, _ids(number, 0))]

    def remembered(self) -> dict[str, Any]:
        row = self._run("SELECT line FROM settings").fetchone()
        return dict(value_of(checked(SETTINGS, row[0]))) if row else {}

    def all_lines(self) -> Iterator[object]:
        """Whatever the rows hold, unchecked."""
        for table in _TABLES[:3] if self._version == 1 else _TABLES:
            yield from (line for (line,) in self._run(f"SELECT line FROM {table}"))

    def write_game(self, saved: SavedGame, since: int = 0) -> None:
        """Write the entries from `since` on. Doing so twice is the same as once."""
        number, started, game = saved
        if since == 0:
            label = setup_label(number)
            self.put(label, line_of(label, [started, codec.write_setup(game.setup)]))
        self._run("DELETE FROM entries WHERE id >= ? AND id < ?", _ids(number, since))
        for at in range(since, len(game.log)):
            label = entry_label(number, at)
            self.put(label, line_of(label, codec.write_entry(game.log[at])))

    def remember(self, settings: dict[str, Any]) -> None:
        self.put(SETTINGS, line_of(SETTINGS, settings))

    def write_named_value(self, name: str, value: object) -> None:
        self.put(value_label(name), line_of(value_label(name), value))

    def add_note(self, note: Note, number: int) -> None:
        (last,) = self._run("SELECT max(id) FROM timeline").fetchone()
        label = note_label((last or 0) + 1)
        self.put(label, line_of(label, [note.value, number]))

    def put(self, label: bytes, line: str) -> None:
        """Write a line in the row that its label names."""
        game, _, at = label.partition(b":")
        if label == SETTINGS:
            self._run("REPLACE INTO settings VALUES (1, ?)", (line,))
        elif game == b"value":
            self._run("REPLACE INTO named_values VALUES (?, ?)", (at.decode(), line))
        elif label == note_label(int(game)):
            self._run("REPLACE INTO timeline VALUES (?, ?)", (int(game), line))
        elif label == summary_label(int(game)):
            self._run("REPLACE INTO summaries VALUES (?, ?)", (int(game), line))
        elif label == setup_label(int(game)):
            self._run("REPLACE INTO games VALUES (?, ?)", (int(game), line))
        else:
            spare = int(game) if (int(at) + 1) % _SPARE_EVERY == 0 else None
            self._run(
                "REPLACE INTO entries VALUES (?, ?, (SELECT line FROM games WHERE id = ?))",
                (int(game) * IDS_A_GAME + int(at), line, spare),
            )

    def drop_entries_without_a_game(self) -> None:
        self._run(f"DELETE FROM entries WHERE id / {IDS_A_GAME} NOT IN (SELECT id FROM games)")

    def drop_summaries(self) -> None:
        self._run("DELETE FROM summaries")

    def _checked_lines(self, number: int) -> list[bytes]:
        lines = self.entry_lines(number)
        for at, line in enumerate(lines or [b""]):
            checked(entry_label(number, at), line)
        return lines

    def _added_rows(self, query: str, *values: int) -> Iterable[Any]:
        """Rows of the tables that format 1 lacks. It reads as if they were empty."""
        return () if self._version == 1 else self._run(query, values)


def _read_note(at: int, line: bytes) -> tuple[Note, int]:
    note, number = value_of(checked(note_label(at), line))
    return Note(note), number


def _ids(number: int, since: int) -> tuple[int, int]:
    return number * IDS_A_GAME + since, (number + 1) * IDS_A_GAME
