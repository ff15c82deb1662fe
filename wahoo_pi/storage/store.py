"""Where the service keeps its games. Play never waits for a bad disk, and never stops for one."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, Final, TypeVar

from wahoo_pi.records.roster import Roster, with_people
from wahoo_pi.records.standings import Note
from wahoo_pi.records.summary import Summary, is_begun, summarize
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.game import Game
from wahoo_pi.storage import connections, copies, folder, journal, opening, read_only
from wahoo_pi.storage.checksums import Damaged
from wahoo_pi.storage.database import (
    NAMES_THE_CURRENT_GAME,
    Database,
    Newer,
    SavedGame,
    noticing_damage,
)
from wahoo_pi.storage.kept import Kept, new_identity
from wahoo_pi.storage.rescue import rescue
from wahoo_pi.storage.summaries import AllGames, stored_summary, write_summary
from wahoo_pi.storage.upkeep import Upkeep
from wahoo_pi.ui.signals import Counted, Trouble

log = logging.getLogger(__name__)

T = TypeVar("T")

_FAILURES: Final = (OSError, sqlite3.Error, Damaged, WahooError)
_UNNUMBERED: Final = 0
_SUMMARIES_A_REQUEST: Final = 400
"""One request for the standings reads this many summaries, or else the log of one game."""
_UPKEEP_AT_A_STOP: Final = 2.0
"""A stop spends at most this many seconds of the processor on the upkeep that is left."""

CHECKPOINT_AFTER: Final = 2_000
"""This many saves may gather in the write-ahead log, which a start after a cut reads whole."""


def open_store(state_dir: Path | None, keep_alive: Callable[[], None] = lambda: None) -> "Store":
    """Open a folder, or with None a store in memory. A long rescue calls `keep_alive` all along.

    Only a folder that is taken, or is a file, raises WahooError.
    """
    return Store(Database.create()) if state_dir is None else DiskStore(Path(state_dir), keep_alive)


class Store:
    """The saved games, the people and the settings, in a database that never fails."""

    folder: Path | None = None

    def __init__(self, database: Database | None) -> None:
        self.works = True
        """This is False while something is not on disk. Then call `catch_up` now and then."""
        self.trouble: Trouble | None = None
        self.reloads = 0
        """This goes up when the people, the settings or the game change without the UI."""
        self.lock = threading.RLock()
        """The loop holds this while it works. Other threads use only `read`, which takes it."""
        self._database = database
        self._games: list[SavedGame] = []
        """These games may not be wholly written. The last is the one last played."""
        self._written = 0
        """This many entries of the first of them are written."""
        self._put_aside = False
        self._last_note: Note | None = None
        self._notes: list[tuple[Note, int]] = []
        """These notes are not yet written. Each has the length of `_games` at its time."""
        self._kept = self._kept_on_disk = Kept()
        self._summaries: dict[int, Summary] = {}
        self._unsaved_summaries: dict[int, Summary] = {}

    def last_played(self) -> Game | None:
        """Return the game on the table, or the one that was ended there."""
        return self._games[-1].game if self._games and not self._put_aside else None

    def current(self) -> Game | None:
        """Return the game last played, unless it was ended. A won one counts, as undo can act."""
        game = self.last_played()
        return None if game is None or game.abandoned else game

    def current_number(self) -> int | None:
        return self._games[-1].number if self.current() else None

    def saved_game(self, number: int) -> Game | None:
        """Read a game, or return None if there is none or it cannot be read."""
        with suppress(WahooError):
            return self.read(lambda db: db.game(number).game if db.has_game(number) else None)
        return None

    def begin(self, game: Game) -> None:
        """Save a new game. The game before it is put aside as it is."""
        self._leave_game()
        self._games.append(SavedGame(_UNNUMBERED, int(time.time()), game, new_identity()))
        self.note(Note.PLAYED)

    def save(self, game: Game) -> None:
        """Save the current game's new entries."""
        if not self._games:
            self.begin(game)
            return
        self._games[-1] = self._games[-1]._replace(game=game)
        if self._last_note is Note.PLAYED:
            self._save()
        else:
            self.note(Note.PLAYED)

    def note(self, note: Note) -> None:
        """Add to the timeline."""
        self._add_note(note)
        self._save()

    def end_evening(self, with_next_save: bool = False) -> bool:
        """End the evening, unless no game was played in it. Return whether it was ended."""

        def is_over(database: Database) -> bool:
            notes = (note for note, _ in database.notes_back())
            marks = (note for note in notes if note in (Note.PLAYED, Note.NEW_EVENING))
            return not database.newest_number() or next(marks, None) is Note.NEW_EVENING

        with suppress(WahooError):
            if self.works and self.read(is_over):
                return False
        self._add_note(Note.NEW_EVENING)
        if not with_next_save:
            self._save()
        return True

    def take_up(self, number: int | None) -> Game | None:
        """Make a saved game current, and take back its ending. Return None if it cannot be had.

        With no number it is the game just ended, or else the last before in which somebody moved.
        """
        game = self.last_played()
        if number is not None or not (game and game.abandoned):
            self._leave_game()
            self._save()
            saved = None
            with suppress(WahooError):
                saved = self.read(lambda db: self._find(db, number)) if self.works else None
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
        with suppress(WahooError):
            if self.works:
                return self.read(lambda database: self._count(database, roster))
        return Counted(None)

    def summaries(self) -> dict[int, Summary | None]:
        """Return the summaries of the games counted so far, by number."""
        return dict(self._summaries)

    def remembered(self) -> dict[str, Any]:
        return self._kept.remembered()

    def remember(self, remembered: dict[str, Any], with_next_save: bool = False) -> None:
        self._kept = self._kept.remembering(remembered)
        if not with_next_save:
            self._save()

    def named_value(self, name: str) -> Any:
        """Return None where there is none."""
        return self._kept.values.get(name)

    def keep_named_value(self, name: str, value: Any) -> None:
        """Keep a small JSON value that no backup will hold. The name is an ASCII identifier."""
        self._kept = self._kept._replace(values={**self._kept.values, name: value})
        self._save()

    def read(self, query: Callable[[Database], T]) -> T:
        """Run a short query, from any thread. Raise WahooError if the games cannot be read."""
        with self.lock:
            assert self._database
            return query(self._database)

    def change(self, change: Callable[[Database], T], journaled: bool = True) -> T:
        """Write to the database in one transaction. Raise WahooError if the disk refuses it."""
        assert self._database
        with self._database.transaction():
            return change(self._database)

    def add_game(self, saved: SavedGame, since: int = 0) -> None:
        """Add a game from elsewhere, or its entries from `since` on. `reload` must follow."""
        summary = summarize(saved.game)

        def add(database: Database) -> None:
            database.write_game(saved, since)
            write_summary(database, saved.number, summary)

        self.change(add, journaled=False)  # The game gets a copy of its own at once.
        self._summaries.pop(saved.number, None)
        self._unsaved_summaries.pop(saved.number, None)
        if self._games and self._games[-1].number == saved.number:
            self.reload()

    def reload(self) -> None:
        """Read the people, the settings and the current game again, after a `change`."""
        self.read(lambda database: self._load(database, afresh=True))
        self.reloads += 1

    def catch_up(self) -> None:
        """Write whatever is not written yet."""
        assert self._database
        self._write(self._database)

    @property
    def needs_upkeep(self) -> bool:
        return False

    def do_upkeep(self) -> None:
        """Take one short step of the work that waits for a quiet moment."""

    def close(self) -> None:
        """Release the folder's lock."""

    def _save(self) -> None:
        self.catch_up()

    def _add_note(self, note: Note) -> None:
        self._last_note = note
        if note in NAMES_THE_CURRENT_GAME:
            self._put_aside = note is Note.PUT_ASIDE
        self._notes.append((note, len(self._games)))

    def _load(self, database: Database, afresh: bool = False) -> None:
        """Read the state to go on from. What was done before it could be read is added to it."""
        on_disk, (note, number) = database.kept(), database.last_note()
        current = [database.game(number)] if number else []
        last_note = next((note for note, _ in database.notes_back()), None)
        if afresh:
            self._games, self._kept = [], Kept()
        self._kept_on_disk = on_disk
        self._kept, numbers = on_disk.joined(self._kept)
        if self._games:
            self._games = [
                saved._replace(
                    game=with_people(saved.game, lambda n, name: (numbers.get(n or 0), name))
                )
                for saved in self._games
            ]
        else:
            self._games, self._written = current, len(current[0].game.log) if current else 0
            self._notes = [(each, len(current)) for each, _ in self._notes]
            self._put_aside = note is Note.PUT_ASIDE or any(
                each is Note.PUT_ASIDE for each, _ in self._notes
            )
            self._last_note = self._notes[-1][0] if self._notes else last_note

    def _count(self, database: Database, roster: Roster) -> Counted:
        numbers, summaries = database.numbers(), self._summaries
        if summary := self._summarize_current():
            summaries[self._games[-1].number] = summary
        for number in [n for n in numbers if n not in summaries][:_SUMMARIES_A_REQUEST]:
            if stored := stored_summary(database, number):
                summaries[number] = stored
            else:
                made = summarize(database.game(number).game)
                summaries[number] = self._unsaved_summaries[number] = made
                break
        if len(summaries) < len(numbers):
            return Counted(100 * len(summaries) // len(numbers))
        games, current = AllGames.of(database, dict(summaries), roster), self.current_number()
        unfinished = tuple(each for each in games.unfinished() if each[0] != current)
        return Counted(100, games.standings(), unfinished)

    def _leave_game(self) -> None:
        if (summary := self._summarize_current()) and self._games[-1].number in self._summaries:
            self._summaries[self._games[-1].number] = summary

    def _summarize_current(self) -> Summary | None:
        """Bring the summary of the game on the table up to date. The next save writes it."""
        if not self._games or self._games[-1].number == _UNNUMBERED:
            return None
        number, game = self._games[-1].number, self._games[-1].game
        earlier = self._summaries.get(number)
        if earlier is None and self._database:
            with suppress(sqlite3.Error):
                earlier = stored_summary(self._database, number, behind=True)
        if earlier and earlier.entries == len(game.log):
            return earlier
        self._unsaved_summaries[number] = summarize(game, earlier)
        return self._unsaved_summaries[number]

    def _find(self, database: Database, number: int | None) -> SavedGame | None:
        if number is not None:
            return database.game(number) if database.has_game(number) else None
        passed = {self._games[-1].number} if self.last_played() else set()
        for before in database.numbers_back():
            if before not in passed and is_begun((saved := database.game(before)).game):
                return saved
            passed.add(before)
        return None

    def _write(self, database: Database) -> list[bytes]:
        """Write all that is unsaved, in one transaction and so with one sync. Return the lines."""
        with database.transaction() as lines:
            self._number_new_games(database)
            for nth, saved in enumerate(self._games):
                database.write_game(saved, since=0 if nth else self._written)
            for note, games in self._notes:
                database.add_note(note, self._games[games - 1].number if games else 0)
            if self._kept is not self._kept_on_disk:
                self._kept = self._kept.identified()
                database.keep(self._kept.changed_rows(self._kept_on_disk))
            for number, summary in self._unsaved_summaries.items():
                write_summary(database, number, summary)
        self._unsaved_summaries.clear()
        del self._games[:-1], self._notes[:]
        self._written = len(self._games[0].game.log) if self._games else 0
        self._kept_on_disk = self._kept
        return lines

    def _number_new_games(self, database: Database) -> None:
        """A game keeps its number once given, as a commit that seemed to fail may be on disk."""
        for nth, saved in enumerate(self._games):
            if saved.number == _UNNUMBERED:
                before = self._games[nth - 1].number if nth else 0
                self._games[nth] = saved._replace(number=max(before, database.newest_number()) + 1)


class DiskStore(Store):
    """Each change is on disk when its call returns, or else `works` is False until it is."""

    folder: Path

    def __init__(self, state_dir: Path, keep_alive: Callable[[], None] = lambda: None) -> None:
        super().__init__(None)
        self.folder, self._keep_alive = state_dir, keep_alive
        self._descriptor: int | None = None
        self._upkeep = Upkeep(state_dir)
        self._needs_rescue = self._needs_journal = self._has_loaded = False
        self._saves_in_log = 0
        with suppress(OSError):  # `catch_up` tries again, and reports it.
            folder.check_is_no_file(state_dir)
            self._descriptor = folder.lock(state_dir)
        self.catch_up()
        if self._needs_rescue:
            self._load_from_damaged_files()
        self.reloads = 0

    def begin(self, game: Game) -> None:
        self._checkpoint()  # Between games, the extra syncs delay nobody.
        super().begin(game)

    def save(self, game: Game) -> None:
        self._count_saves(1)
        super().save(game)

    def read(self, query: Callable[[Database], T]) -> T:
        with self.lock:
            if self._database is None:
                return read_only.read(self.folder, query)
            return self._mending(query)

    def change(self, change: Callable[[Database], T], journaled: bool = True) -> T:
        def write(database: Database) -> T:
            with database.transaction() as lines:
                result = change(database)
            if journaled:
                journal.append(self.folder, lines)
            return result

        if self.works:  # A store that is behind has games that the caller could not see.
            self._save()
        if not self.works:
            raise WahooError(f"games cannot be saved in {self.folder}", "check the disk")
        return self._mending(write)

    def add_game(self, saved: SavedGame, since: int = 0) -> None:
        self._count_saves(len(saved.game.log) // 10)
        super().add_game(saved, since)
        self._mending(lambda _: copies.write(self.folder, saved))
        self._upkeep.is_due = True

    def catch_up(self) -> None:
        if self.trouble is Trouble.NEWER:
            del self._games[:-1], self._notes[:]  # They can never be written.
            return
        with suppress(WahooError):
            self._mending(self._write)
            if not self.works:
                log.warning("saving has caught up")
            self.works = True

    @property
    def needs_upkeep(self) -> bool:
        return self.works and self._upkeep.is_due

    def do_upkeep(self) -> None:
        def step(database: Database) -> None:
            try:
                self._upkeep.step(database)
            except OSError as error:  # Games are still saved, so this is no cause to stop that.
                log.error("the second copies in %s cannot be written: %s", self.folder, error)
                self._upkeep.is_due = False

        with suppress(WahooError):
            self._mending(step)

    def close(self) -> None:
        with self.lock:
            if self._descriptor is None:
                return
            self._leave_game()
            self.catch_up()
            until = time.process_time() + _UPKEEP_AT_A_STOP
            while self.needs_upkeep and time.process_time() < until:
                self.do_upkeep()
            if self._database:
                self._database.close()
            os.close(self._descriptor)
            self._database = self._descriptor = None

    def _save(self) -> None:
        """A folder that was never read is tried only by `catch_up`, when the UI can follow."""
        if self._has_loaded:
            self.catch_up()

    def _leave_game(self) -> None:
        super()._leave_game()
        if self._games and self._games[-1].number != _UNNUMBERED:
            self._upkeep.look_at(self._games[-1].number)

    def _write(self, database: Database) -> list[bytes]:
        was_behind = not self.works
        lines = super()._write(database)
        journal.append(self.folder, lines)
        if was_behind:  # Games may have left the table meanwhile.
            self._upkeep.look_at_all()
        elif lines and self._games and self._games[-1].game.state.over:
            self._upkeep.look_at(self._games[-1].number)
        return lines

    def _count_saves(self, saves: int) -> None:
        if self._saves_in_log >= CHECKPOINT_AFTER:
            self._checkpoint()
        self._saves_in_log += saves

    def _checkpoint(self) -> None:
        self._saves_in_log = 0
        if self._database:
            with suppress(sqlite3.Error):
                connections.checkpoint(self._database)

    def _mending(self, work: Callable[[Database], T]) -> T:
        """Do work on the database. If it meets damage, mend the folder and do it again."""
        try:
            try:
                with noticing_damage():
                    return work(self._database or self._open())
            except Damaged as damage:
                log.error("the saved games in %s are damaged: %s", self.folder, damage)
                self.trouble, self._needs_rescue = Trouble.DAMAGED, True
                self._disconnect()
                database = self._open()
                self._write(database)
                return work(database)
        except Newer as newer:
            self.trouble = Trouble.NEWER
            cause = f"a newer wahoo-pi wrote it ({newer}), so upgrade this one"
        except _FAILURES as error:
            cause = str(error)
        if self.works:
            log.error("games are not being saved in %s: %s", self.folder, cause)
        self.works = False
        self._disconnect()
        raise WahooError(f"games cannot be saved in {self.folder} ({cause})", "check the disk")

    def _open(self) -> Database:
        if self._descriptor is None:
            self._descriptor = folder.lock(self.folder)
        self._put_database_in_place()
        with connections.open_read_only(self.folder) as found:
            if not self._has_loaded:
                if not self._needs_journal:
                    opening.check(self.folder, found)
                self._load(found)
        folder.remove_unwritable_side_files(self.folder)
        database = self._database = connections.open_to_write(self.folder)
        needs_journal = self._needs_journal or journal.box(self.folder) is None
        if needs_journal and opening.knows_its_box(self.folder):
            with suppress(OSError):  # The upkeep tries again, and reports it.
                journal.write(self.folder, database)
        self._needs_journal = False
        return database

    def _load(self, database: Database, afresh: bool = False) -> None:
        super()._load(database, afresh)
        self.reloads += not self._has_loaded
        self._has_loaded = True

    def _put_database_in_place(self) -> None:
        if self._needs_rescue:
            folder.prepare_replacement(self.folder, self._rescue)
            self._needs_rescue = False
        if folder.replace(self.folder):
            self.trouble = Trouble.DAMAGED
            self._upkeep.after_a_rescue()
            self._mark_all_unsaved()
        elif not folder.holds_games(self.folder):
            folder.create(self.folder)
            self._mark_all_unsaved()
        elif not self._has_loaded and opening.set_aside_another_databases_files(self.folder):
            self.trouble = Trouble.DAMAGED

    def _mark_all_unsaved(self) -> None:
        self._summaries.clear()
        self._written, self._kept_on_disk, self._needs_journal = 0, Kept(), True
        if self._has_loaded and self.last_played():
            self._notes.append((Note.TAKEN_UP, len(self._games)))

    def _rescue(self, into: Database) -> None:
        rescue(self.folder, into, self._keep_alive)

    def _load_from_damaged_files(self) -> None:
        """The disk has no room for the rescued games, but play can still go on from them."""
        with suppress(OSError, sqlite3.Error), closing(Database.create()) as rescued:
            self._rescue(rescued)
            self._load(rescued)

    def _disconnect(self) -> None:
        if self._database:
            connections.close_untouched(self.folder, self._database)
            self._database = None
