"""Where the service keeps its games. Play never waits for a bad disk, and never stops for one."""

import logging
import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Final

from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Note
from wahoo_pi.records.summary import Summary, is_begun, summarize
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.game import Game
from wahoo_pi.storage import connections, folder
from wahoo_pi.storage.checksums import Damaged
from wahoo_pi.storage.database import Database, Newer, SavedGame, noticing_damage
from wahoo_pi.storage.rescue import rescue
from wahoo_pi.storage.summaries import AllGames, stored_summary, summary_from_log, write_summary
from wahoo_pi.ui.signals import Counted, Trouble

log = logging.getLogger(__name__)

_BAD_DISK: Final = (OSError, sqlite3.Error)
_UNNUMBERED: Final = 0
_SUMMARIES_A_REQUEST: Final = 400
"""One request for the standings reads this many summaries, or else the log of one game."""

CHECKPOINT_AFTER: Final = 2_000
"""Saves between checkpoints within a game. A start after a power cut reads the whole log."""


def open_store(state_dir: Path | None) -> "Store":
    """None keeps it in memory. Raises WahooError only for a folder that is taken, or a file."""
    return Store(Database.create()) if state_dir is None else DiskStore(Path(state_dir))


class Store:
    """The saved games and the remembered settings, in a database that never fails."""

    def __init__(self, database: Database | None) -> None:
        self.works = True
        """False while something is not on disk. Call `catch_up` now and then."""
        self.trouble: Trouble | None = None
        self._database = database
        self._summaries: dict[int, Summary | None] = {}
        self._unsaved_summaries: dict[int, Summary] = {}
        self._games: list[SavedGame] = []
        """The games not known to be wholly written, oldest first, and the one last played."""
        self._written = 0
        """How many entries of the first of them are written."""
        self._put_aside = False
        self._last_note: Note | None = None
        self._notes: list[tuple[Note, int]] = []
        """Those not yet written, each with how many of `_games` there were at the time."""
        self._settings: dict[str, Any] = {}
        self._settings_unsaved = False
        self._values: dict[str, Any] = {}
        self._values_unsaved = False

    def last_played(self) -> Game | None:
        """The game on the table, or the one that was ended there."""
        return self._games[-1].game if self._games and not self._put_aside else None

    def current(self) -> Game | None:
        """The game last played, unless it was ended. A won one counts: its win can be undone."""
        game = self.last_played()
        return None if game is None or game.abandoned else game

    def current_number(self) -> int | None:
        return self._games[-1].number if self.current() else None

    def saved_game(self, number: int) -> Game | None:
        """Read a game, or return None if it is missing or damaged."""
        if self._database:
            with suppress(*_BAD_DISK, Damaged), noticing_damage():
                return self._database.game(number).game
        return None

    def begin(self, game: Game) -> None:
        """The game before it is put aside as it is."""
        self._summarize_current()
        self._games.append(SavedGame(_UNNUMBERED, int(time.time()), game))
        self.note(Note.PLAYED)

    def save(self, game: Game) -> None:
        """Save the current game's new entries."""
        if not self._games:
            self.begin(game)
            return
        self._games[-1] = self._games[-1]._replace(game=game)
        if self._last_note is Note.PLAYED:
            self.catch_up()
        else:
            self.note(Note.PLAYED)

    def note(self, note: Note) -> None:
        """Add to the timeline."""
        self._last_note = note
        if note in (Note.PLAYED, Note.TAKEN_UP, Note.PUT_ASIDE):
            self._put_aside = note is Note.PUT_ASIDE
        self._notes.append((note, len(self._games)))
        self.catch_up()

    def end_evening(self) -> None:
        """Does nothing if no game was played in it."""
        newest = None
        if self._database:
            with suppress(*_BAD_DISK, Damaged):
                notes = (note for note, _ in self._database.notes_back())
                newest = next((n for n in notes if n in (Note.PLAYED, Note.NEW_EVENING)), None)
        if self._games and newest is not Note.NEW_EVENING:
            self.note(Note.NEW_EVENING)

    def take_up(self, number: int | None) -> Game | None:
        """Make a saved game current, and take back its ending. None if it cannot be had.

        With no number it is the game just ended, or else the last before in which somebody moved.
        """
        game = self.last_played()
        if number is not None or not (game and game.abandoned):
            self._summarize_current()
            self.catch_up()
            try:
                saved = self._find(number)
            except (*_BAD_DISK, Damaged) as error:
                log.error("a saved game cannot be taken up: %s", error)
                return None
            if saved is None:
                return None
            game, self._games, self._written = saved.game, [saved], len(saved.game.log)
        assert game
        if game.abandoned:
            self.save(game := game.resume())
        else:
            self.note(Note.TAKEN_UP)
        return game

    def counted(self, roster: Roster) -> Counted:
        """Count some more of the games. Ask again until the answer has the standings."""
        try:
            with noticing_damage():
                return self._count(self._database, roster) if self._database else Counted(None)
        except (*_BAD_DISK, Damaged) as error:
            log.error("the saved games cannot be counted: %s", error)
            return Counted(None)

    def summaries(self) -> dict[int, Summary | None]:
        """Return the summaries of the games counted so far, by number."""
        return dict(self._summaries)

    def remembered(self) -> dict[str, Any]:
        return dict(self._settings)

    def remember(self, settings: dict[str, Any]) -> None:
        self._settings, self._settings_unsaved = dict(settings), True
        self.catch_up()

    def named_value(self, name: str) -> Any:
        """None where there is none."""
        return self._values.get(name)

    def keep_named_value(self, name: str, value: Any) -> None:
        """A small JSON value that is no setting. The name is an ASCII identifier."""
        self._values[name], self._values_unsaved = value, True
        self.catch_up()

    def catch_up(self) -> None:
        """Write whatever is not written yet."""
        assert self._database
        self._write(self._database)

    def close(self) -> None:
        """Release the folder's lock."""

    def _count(self, database: Database, roster: Roster) -> Counted:
        self._summarize_current()
        numbers, summaries = database.numbers(), self._summaries
        for number in [n for n in numbers if n not in summaries][:_SUMMARIES_A_REQUEST]:
            summaries[number] = stored_summary(database, number)
            if summaries[number] is None:
                summaries[number] = summary_from_log(database, number)
                if made := summaries[number]:
                    self._unsaved_summaries[number] = made
                break
        if len(summaries) < len(numbers):
            return Counted(100 * len(summaries) // len(numbers))
        games, current = AllGames.of(database, summaries, roster), self.current_number()
        unfinished = tuple(each for each in games.unfinished() if each[0] != current)
        return Counted(100, games.standings(), unfinished)

    def _summarize_current(self) -> None:
        """Bring the summary of the game on the table up to date. The next save writes it."""
        if self._games and self._games[-1].number != _UNNUMBERED:
            number, _, game = self._games[-1]
            earlier = self._summaries.get(number)
            if earlier is None and self._database:
                with suppress(*_BAD_DISK):
                    earlier = stored_summary(self._database, number, behind=True)
            summary = summarize(game, earlier)
            self._summaries[number] = self._unsaved_summaries[number] = summary

    def _find(self, number: int | None) -> SavedGame | None:
        database = self._database
        if database is None:
            return None
        if number is not None:
            return database.game(number)
        passed = {0, self._games[-1].number} if self.last_played() else {0}
        for before in database.numbers_back():
            if before not in passed and is_begun((saved := database.game(before)).game):
                return saved
            passed.add(before)
        return None

    def _write(self, database: Database) -> None:
        """Write all that is unsaved, in one transaction and so with one sync."""
        with noticing_damage(), database.connection:
            self._number_new_games(database)
            for nth, saved in enumerate(self._games):
                database.write_game(saved, since=0 if nth else self._written)
            for note, games in self._notes:
                database.add_note(note, self._games[games - 1].number if games else 0)
            if self._settings_unsaved:
                database.remember(self._settings)
            if self._values_unsaved:
                for name, value in self._values.items():
                    database.write_named_value(name, value)
            for number, summary in self._unsaved_summaries.items():
                write_summary(database, number, summary)
        self._unsaved_summaries.clear()
        del self._games[:-1]
        self._notes.clear()
        self._written = len(self._games[0].game.log) if self._games else 0
        self._settings_unsaved = self._values_unsaved = False

    def _number_new_games(self, database: Database) -> None:
        """A game keeps its number once given, as a commit that seemed to fail may be on disk."""
        for nth, saved in enumerate(self._games):
            if saved.number == _UNNUMBERED:
                before = self._games[nth - 1].number if nth else 0
                self._games[nth] = saved._replace(number=max(before, database.newest_number()) + 1)


class DiskStore(Store):
    """Each change is on disk when its call returns, or else `works` is False until it is."""

    def __init__(self, state_dir: Path) -> None:
        super().__init__(None)
        self._folder = state_dir
        self._lock: int | None = None
        self._needs_rescue = False
        self._saves_in_log = 0
        self._resuming = True
        with suppress(OSError):  # catch_up tries again, and reports it
            folder.check_is_no_file(state_dir)
            self._lock = folder.lock(state_dir)
        self.catch_up()
        if self._needs_rescue:
            self._resume_from_damaged_files()
        self._resuming = False

    def begin(self, game: Game) -> None:
        self._checkpoint()  # between games is when the extra syncs delay nobody
        super().begin(game)

    def save(self, game: Game) -> None:
        if self._saves_in_log >= CHECKPOINT_AFTER:
            self._checkpoint()
        self._saves_in_log += 1
        super().save(game)

    def catch_up(self) -> None:
        if self.trouble is Trouble.NEWER:
            del self._games[:-1], self._notes[:]  # they can never be written
            return
        try:
            self._write_or_rescue()
        except Newer as newer:
            self.trouble = Trouble.NEWER
            self._fail(f"a newer wahoo-pi wrote it ({newer}), so upgrade this one")
        except (*_BAD_DISK, Damaged, WahooError) as error:
            self._fail(error)
        else:
            if not self.works:
                log.warning("saving has caught up")
            self.works = True

    def close(self) -> None:
        if self._lock is None:
            return
        if not self.works:
            self.catch_up()
        if self._database:
            self._summarize_current()
            with suppress(*_BAD_DISK, Damaged):
                self._write(self._database)
            self._database.close()
        os.close(self._lock)
        self._database = self._lock = None

    def _checkpoint(self) -> None:
        self._saves_in_log = 0
        if self._database:
            with suppress(sqlite3.Error):
                connections.checkpoint(self._database)

    def _write_or_rescue(self) -> None:
        try:
            self._write(self._database or self._open())
        except Damaged as damage:
            log.error("the saved games in %s are damaged: %s", self._folder, damage)
            self.trouble, self._needs_rescue = Trouble.DAMAGED, True
            self._disconnect()
            self._write(self._open())

    def _open(self) -> Database:
        if self._lock is None:
            self._lock = folder.lock(self._folder)
        self._put_database_in_place()
        with connections.open_read_only(self._folder) as found:
            if self._resuming:
                found.check_recent_games(besides=found.last_note()[1])
                self._resume(found)
        folder.remove_unwritable_side_files(self._folder)
        self._database = connections.open_to_write(self._folder)
        return self._database

    def _put_database_in_place(self) -> None:
        if self._needs_rescue:
            folder.prepare_replacement(self._folder, self._rescue)
            self._needs_rescue = False
        if folder.replace(self._folder):
            self.trouble = Trouble.DAMAGED
            self._mark_all_unsaved()
        elif not folder.holds_games(self._folder):
            folder.create(self._folder)
            self._mark_all_unsaved()

    def _mark_all_unsaved(self) -> None:
        self._summaries.clear()
        self._written, self._settings_unsaved = 0, self._settings_unsaved or bool(self._settings)
        self._values_unsaved = True
        if self.last_played():
            self._notes.append((Note.TAKEN_UP, len(self._games)))

    def _rescue(self, into: Database) -> None:
        rescue(self._folder, into)

    def _resume(self, database: Database) -> None:
        note, number = database.last_note()
        games = [database.game(number)] if number else []
        self._settings, self._values = database.remembered(), database.named_values()
        self._games, self._put_aside = games, note is Note.PUT_ASIDE
        self._last_note = next((note for note, _ in database.notes_back()), None)
        self._written = len(games[0].game.log) if games else 0

    def _resume_from_damaged_files(self) -> None:
        """The disk has no room for the rescued games, but play can still go on from them."""
        with suppress(*_BAD_DISK), closing(Database.create()) as rescued:
            self._rescue(rescued)
            self._resume(rescued)

    def _fail(self, cause: object) -> None:
        if self.works:
            log.error("games are not being saved in %s: %s", self._folder, cause)
        self.works = False
        self._disconnect()

    def _disconnect(self) -> None:
        if self._database:
            connections.close_untouched(self._folder, self._database)
            self._database = None
