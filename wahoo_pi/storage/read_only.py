"""The saved games as the commands see them: read only, whether or not the service runs."""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, TypeVar

from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Note
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage import journal
from wahoo_pi.storage.checksums import Damaged
from wahoo_pi.storage.connections import open_read_only
from wahoo_pi.storage.database import Database, Newer, SavedGame, noticing_damage
from wahoo_pi.storage.folder import DATABASE, check_is_no_file
from wahoo_pi.storage.summaries import AllGames, stored_summary, summary_from_log

T = TypeVar("T")
_TRIES: Final = 5
MEND: Final = "start wahoo-pi on that folder and leave it for a minute, and it mends the damage"


class NeedsMending(WahooError):
    """The database is damaged, and the second copies have not been put to use yet."""


def remembered(state_dir: Path) -> dict[str, Any]:
    """Return the people and the settings that were chosen on the device."""
    return read(state_dir, lambda database: database.kept().remembered())


def roster(state_dir: Path) -> Roster:
    """Return the people, or nobody if they cannot be read: a sound game can do without them."""
    try:
        return read(state_dir, Database.kept).roster
    except WahooError:
        return Roster()


def saved_game(state_dir: Path, number: int | None = None) -> SavedGame | None:
    """Return the game with this number, or else the one last played, if there is one."""

    def find(database: Database) -> SavedGame | None:
        current = database.last_note()[1]
        if number is None:
            return database.game(current) if current else None
        numbers = database.numbers()
        if number not in numbers:
            known = "`wahoo-pi games` lists them" if numbers else "none has been played yet"
            raise WahooError(f"there is no game {number} in {state_dir}", known)
        try:
            with noticing_damage():
                return database.game(number)
        except Damaged as damage:
            if number in (current, numbers[-1]):
                raise
            raise WahooError(f"game {number} in {state_dir} is damaged ({damage})", MEND) from None

    return read(state_dir, find)


def current_game(state_dir: Path) -> SavedGame | None:
    """Return the game last played, unless it was ended or put aside."""

    def find(database: Database) -> SavedGame | None:
        note, number = database.last_note()
        saved = database.game(number) if number and note is not Note.PUT_ASIDE else None
        return None if saved is None or saved.game.abandoned else saved

    return read(state_dir, find)


def all_games(
    state_dir: Path,
    progress: Callable[[int, int], None] = lambda _done, _total: None,
    check_logs: bool = False,
) -> AllGames:
    """Return every game's summary. With `check_logs`, a game whose log is damaged has none.

    `progress` is told of each game that has no stored summary, as those are slow to read.
    """

    def query(database: Database) -> AllGames:
        summaries = {number: stored_summary(database, number) for number in database.numbers()}
        missing = [number for number, each in summaries.items() if each is None]
        for done, number in enumerate(missing, 1):
            summaries[number] = summary_from_log(database, number)
            progress(done, len(missing))
        started = {}
        for number in filter(summaries.get, summaries):
            with suppress(Damaged), noticing_damage():
                if check_logs:
                    database.game(number)
                started[number] = database.heading(number)[0]
        sound = {n: summary if n in started else None for n, summary in summaries.items()}
        return AllGames.of(database, sound, database.kept().roster)._replace(started=started)

    return read(state_dir, query)


def check_all(state_dir: Path) -> None:
    """Read every line of the database. Raise WahooError if any is damaged or lost."""

    def check(database: Database) -> None:
        journal.check(latest, database)
        database.kept()
        database.notes()
        for number in database.numbers():
            database.game(number)
            database.summary_line(number)

    latest = journal.end(state_dir)
    read(state_dir, check)


def read(state_dir: Path, query: Callable[[Database], T]) -> T:
    """Return what `query` finds in the saved games as of one moment. It may run more than once."""
    games = f"the saved games in {state_dir}"
    try:
        check_is_no_file(state_dir)
        return _undisturbed(state_dir, query)
    except Newer as newer:
        raise Newer(f"{games} are from a newer wahoo-pi ({newer})", "upgrade it") from None
    except Damaged as damage:
        raise NeedsMending(f"{games} are damaged ({damage})", MEND) from None
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise WahooError(
            f"cannot read {games} ({cause})", "check --state-dir, and that you are in its group"
        ) from None


def _undisturbed(state_dir: Path, query: Callable[[Database], T]) -> T:
    """A stopped service's file is read with no lock, so a service that starts can change it.

    Whatever was read then, damage included, is thrown away.
    """
    for _ in range(_TRIES):
        before = _stamp(state_dir)
        try:
            with open_read_only(state_dir) as database:
                found = query(database)
        except (Damaged, WahooError, sqlite3.Error):
            if _stamp(state_dir) == before:
                raise
        else:
            if database.is_locked or _stamp(state_dir) == before:
                return found
    raise WahooError(f"the saved games in {state_dir} keep changing", "try again")


def _stamp(state_dir: Path) -> tuple[int, ...] | None:
    try:
        file = (state_dir / DATABASE).stat()
    except FileNotFoundError:
        return None
    return file.st_ino, file.st_size, file.st_mtime_ns
