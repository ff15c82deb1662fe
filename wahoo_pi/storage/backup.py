"""Writing a backup: one zip of readable text, with the people, the settings and every game."""

import json
import os
import tempfile
import zipfile
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any, Final, Protocol, TypeAlias, TypeVar

from wahoo_pi.records.export import record_lines
from wahoo_pi.records.replay import Replay
from wahoo_pi.records.roster import with_people, write_roster
from wahoo_pi.records.standings import Note
from wahoo_pi.records.summary import is_begun
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage import copies, folder, journal, read_only
from wahoo_pi.storage.copies import Copy
from wahoo_pi.storage.database import Database
from wahoo_pi.storage.rescue import rescue
from wahoo_pi.storage.summaries import stored_summary
from wahoo_pi.ui.signals import Tally

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], None]
"""It is told how many games are done, and how many there are."""

KIND: Final = "wahoo-pi backup"
VERSION: Final = 1
INDEX: Final = "wahoo-pi-backup.json"
GAMES: Final = "games"
OF_THIS_BOX_ONLY: Final = ("locked", "phones")
"""These settings would lock another box or switch its radio on, so they stay behind."""

_MARK: Final = f"{folder.COPIES}/last-backup.json"


class Source(Protocol):
    """A `Store` is one."""

    @property
    def folder(self) -> Path | None: ...

    def read(self, query: Callable[[Database], T]) -> T: ...


def no_progress(_done: int, _total: int) -> None:
    pass


def write_backup(source: Source, file: IO[bytes], progress: Progress = no_progress) -> Tally:
    """Write the zip to an open file. Any thread may do so while the box plays.

    This sets no mark, since a copy on the box's own card is lost with that card.
    """
    return _write_zip(source, file, progress)[0]


def write_for_players(source: Source, file: IO[bytes], progress: Progress) -> list[int]:
    """Write a backup that gives away no roll to come, and return its mark for `set_mark`."""
    return _write_zip(source, file, progress, _copy_for_players)[1]


def back_up_folder(state_dir: Path, path: Path, progress: Progress = no_progress) -> Tally:
    """Back up a folder from outside the service, which may be running.

    A damaged folder is mended in a temporary database, so that the backup is whole all the same.
    """

    def write(file: IO[bytes]) -> tuple[Tally, list[int]]:
        def afresh(database: Database) -> tuple[Tally, list[int]]:
            file.seek(0)
            file.truncate()
            return _write_zip(_Opened(state_dir, database), file, progress)

        def checked(database: Database) -> tuple[Tally, list[int]]:
            journal.check(latest, database)
            try:
                return afresh(database)
            except OSError as error:  # The reader would blame the saved games.
                raise _cannot_write(path, error) from None

        latest = journal.end(state_dir)  # It is read first, as a running service adds to it.
        with suppress(read_only.NeedsMending):
            return read_only.read(state_dir, checked)
        with (
            tempfile.TemporaryDirectory() as scratch,
            closing(Database.create(Path(scratch, folder.DATABASE))) as mended,
        ):
            rescue(state_dir, mended)
            return afresh(mended)

    folder.check_is_no_file(state_dir)
    if not folder.holds_games(state_dir):
        raise WahooError(f"no games are saved in {state_dir}", "play one, or check --state-dir")
    tally, mark = _to_new_file(path, write)
    _write_mark(state_dir, mark)
    return tally


def games_in_no_backup(source: Source) -> int:
    """Count the games that were begun, played on or brought here since the last backup."""
    note, newest, current, entries = _read_mark(source.folder)

    def changed(database: Database) -> set[int]:
        notes = database.notes().items()
        played = {number for at, (kind, number) in notes if at > note and kind is Note.PLAYED}
        if current and database.length(current) != entries:
            played.add(current)
        return {number for number in database.numbers() if number > newest or number in played}

    def begun(number: int, database: Database) -> bool:
        summary = stored_summary(database, number)
        return summary.begun if summary else is_begun(database.game(number).game)

    return sum(source.read(partial(begun, number)) for number in source.read(changed))


def mark_of(database: Database) -> list[int]:
    """Return how far the history has come, for `games_in_no_backup` to count from."""
    current = database.last_note()[1]
    return [database.newest_note(), database.newest_number(), current, database.length(current)]


def set_mark(source: Source, mark: list[int]) -> None:
    if source.folder:
        _write_mark(source.folder, mark)


def index_checksum(index: dict[str, Any]) -> str:
    """The checksum is of the values, so the spaces and line ends in the file do not matter."""
    return copies.checksum(json.dumps({**index, "check": ""}, sort_keys=True))


class _Opened:
    def __init__(self, state_dir: Path, database: Database) -> None:
        self.folder, self._database = state_dir, database

    def read(self, query: Callable[[Database], T]) -> T:
        return query(self._database)


def _copy_of(source: Source, number: int) -> Copy:
    """Take the game's second copy where that is up to date, which saves decoding the log."""
    copy = copies.find(source.folder, number)
    if copy and source.read(lambda db: copy.is_of(db.heading(number)[2], db.length(number))):
        return copy
    return Copy.of(source.read(lambda database: database.game(number)))


def _copy_for_players(source: Source, number: int) -> Copy:
    """Leave out the undone play of a game whose undone faces wait to come back."""
    copy = _copy_of(source, number)
    if "\nundo" not in copy.record:  # This spares reading the game.
        return copy
    saved = source.read(lambda database: database.game(number))
    if not saved.game.last.queued_faces:
        return Copy.of(saved)
    numbers: dict[str, int | None] = {}  # A record has only the players' names.

    def numbered(person: int | None, name: str) -> tuple[int | None, str]:
        return numbers.setdefault(name, person), name

    with_people(saved.game, numbered)
    seen = Replay("\n".join(record_lines(saved.game)), limited=False).play()
    return Copy.of(saved._replace(game=with_people(seen, numbered)))


def _write_zip(
    source: Source,
    file: IO[bytes],
    progress: Progress,
    copy_of: Callable[[Source, int], Copy] = _copy_of,
) -> tuple[Tally, list[int]]:
    def contents(database: Database) -> tuple[list[int], list[tuple[Note, int]], list[int]]:
        timeline = list(database.notes().values())
        if (current := database.last_note()) not in timeline:  # Format 1 has no such note.
            timeline.append(current)
        return database.numbers(), timeline, mark_of(database)

    numbers, timeline, mark = source.read(contents)
    games, begun = {}, 0
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for done, number in enumerate(numbers, 1):
            copy = copy_of(source, number)
            _add_file(archive, f"{GAMES}/{copies.file_name(number)}", copy.text)
            games[str(number)], begun = copies.checksum(copy.text), begun + copy.begun
            progress(done, len(numbers))
        # The people are read last, so that whoever has joined a game meanwhile is among them.
        roster, settings, _ = source.read(Database.kept)
        index = {
            "kind": KIND,
            "version": VERSION,
            "people": write_roster(roster),
            "settings": {key: v for key, v in settings.items() if key not in OF_THIS_BOX_ONLY},
            "games": games,
            "timeline": [f"{note.value} {number}" for note, number in timeline],
        }
        index["check"] = index_checksum(index)
        _add_file(archive, INDEX, json.dumps(index, ensure_ascii=False, indent=1) + "\n")
    return Tally(begun, len(roster.distinct)), mark


def _add_file(archive: zipfile.ZipFile, name: str, text: str) -> None:
    """Every file gets the zip's earliest date, as a Pi's clock may be before even that."""
    entry = zipfile.ZipInfo(name)
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, text.encode(errors="backslashreplace"), zipfile.ZIP_DEFLATED)


def _to_new_file(path: Path, write: Callable[[IO[bytes]], T]) -> T:
    if os.path.lexists(path):
        raise WahooError(f"{path} already exists", "a backup never overwrites: give a new name")
    draft = path.with_name(f".{path.name}.part")
    try:
        with draft.open("wb") as file:
            result = write(file)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(path)
        folder.sync(path.parent)
    except OSError as error:
        raise _cannot_write(path, error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return result


def _cannot_write(path: Path, error: OSError) -> WahooError:
    return WahooError(f"cannot write {path} ({error.strerror})", "give another place")


def _write_mark(state_dir: Path, mark: list[int]) -> None:
    """A backup is no worse for a mark that cannot be written, as on a card that is read-only."""
    with suppress(OSError):
        (state_dir / _MARK).unlink(missing_ok=True)  # Another user may have written the last.
        (state_dir / _MARK).write_text(json.dumps(mark))
        (state_dir / _MARK).chmod(0o664)


def _read_mark(state_dir: Path | None) -> tuple[int, int, int, int]:
    with suppress(OSError, ValueError, TypeError):
        if state_dir:
            note, newest, current, entries = map(int, json.loads((state_dir / _MARK).read_text()))
            return note, newest, current, entries
    return 0, 0, 0, 0
