"""Restoring a backup: check all of it, then add what is missing. Nothing is taken away."""

import pickle
import tempfile
import weakref
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Final, TypeVar

from wahoo_pi.records.export import house_rules
from wahoo_pi.records.roster import Roster, with_people
from wahoo_pi.records.standings import Note
from wahoo_pi.records.summary import is_begun
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Entry, Log
from wahoo_pi.rules.game import Game
from wahoo_pi.storage import backup, copies, read_only
from wahoo_pi.storage.archive import OF_A_FOLDER, Archive, BadBackup
from wahoo_pi.storage.backup import Progress, Source, no_progress
from wahoo_pi.storage.copies import Copy
from wahoo_pi.storage.database import Database, SavedGame
from wahoo_pi.storage.folder import DATABASE
from wahoo_pi.storage.kept import Kept
from wahoo_pi.storage.store import Store, open_store
from wahoo_pi.ui.signals import Restoring, Tally

T = TypeVar("T")

_UNDER_WAY: Final = "restoring"
"""This named value lets a restore onto an empty box be finished after a power cut."""


class CheckedBackup:
    """A sound backup. The games that the box lacks wait in a temporary file, ready to be added."""

    def __init__(self, archive: Archive) -> None:
        self.check, self.kept, self.timeline = archive.check, archive.kept, archive.timeline
        self.holds = self.adds = Tally(0, 0)
        self.numbers: dict[int, int] = {}
        """The games that the box has already are here, with their numbers on the box."""
        self._waiting = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._waiting.close)
        self._places: list[tuple[int, int]] = []

    def __len__(self) -> int:
        return len(self._places)

    def add(self, saved: SavedGame) -> None:
        data = zlib.compress(pickle.dumps(saved), 1)
        self._places.append((self._waiting.tell(), len(data)))
        try:
            self._waiting.write(data)
            self._waiting.flush()
        except OSError as error:
            cause = f"cannot unpack the backup in {tempfile.gettempdir()} ({error.strerror})"
            raise WahooError(cause, "make room there") from None

    def games(self) -> Iterator[SavedGame]:
        for start, size in self._places:
            self._waiting.seek(start)
            yield pickle.loads(zlib.decompress(self._waiting.read(size)))  # `add` wrote it.


def check_backup(
    source: Source,
    file: IO[bytes] | Path,
    progress: Progress = no_progress,
    give_way: Callable[[], None] = lambda: None,
) -> CheckedBackup:
    """Check the whole file, and work out what it would add. Any thread may, and nothing changes.

    `give_way` is called very often, and may wait.
    """
    if isinstance(file, Path):
        with _opened(file) as opened:
            return check_backup(source, opened, progress, give_way)
    archive = Archive(file)
    for number in archive.numbers:  # Checksums are quick, so an altered file is refused at once.
        give_way()
        archive.copy(number)
    checked, ours = CheckedBackup(archive), source.read(_by_identity)
    holds = adds = 0
    for done, number in enumerate(archive.numbers, 1):
        copy = archive.copy(number)
        holds += copy.begun
        if same := _with_the_same_record(source, ours[copy.identity], copy):
            checked.numbers[number] = same
        else:
            saved = _played(copy, give_way)
            games = _read_games(source, ours[copy.identity])
            if held := _held_as(games, saved.game):
                checked.numbers[number] = held.number
            else:
                checked.add(saved)
                adds += is_begun(saved.game)
        progress(done, len(archive.numbers))
    roster = source.read(Database.kept).roster
    checked.holds = Tally(holds, len(archive.kept.roster.distinct))
    checked.adds = Tally(adds, _newcomers(roster, roster.joined(archive.kept.roster)[0]))
    return checked


def holds_more(source: Source, file: IO[bytes], progress: Progress) -> bool:
    """Say whether a backup would add anything. It stops at the first game that the box lacks."""
    archive, ours = Archive(file), source.read(_by_identity)
    for done, number in enumerate(archive.numbers, 1):
        copy = archive.copy(number)
        numbers = ours[copy.identity]
        is_held = not copy.begun or _with_the_same_record(source, numbers, copy)
        if not (is_held or _held_as(_read_games(source, numbers), _played(copy).game)):
            return True
        progress(done, len(archive.numbers))
    roster = source.read(Database.kept).roster
    return _newcomers(roster, roster.joined(archive.kept.roster)[0]) > 0


def check_for_folder(state_dir: Path, file: Path, progress: Progress) -> CheckedBackup:
    """Check a backup before the folder is opened, so that a bad one changes nothing there."""
    try:
        return check_backup(_ReadOnly(state_dir), file, progress)
    except read_only.NeedsMending:  # Opening the folder mends it, and `restore` compares again.
        return check_backup(open_store(None), file, progress)


class _ReadOnly:
    def __init__(self, state_dir: Path) -> None:
        self.folder = state_dir

    def read(self, query: Callable[[Database], T]) -> T:
        return read_only.read(self.folder, query)


def restore(store: Store, checked: CheckedBackup) -> Iterator[Restoring]:
    """Add what the store lacks, a game at each step. Raise WahooError if the disk refuses it.

    Each step is one transaction, and after a power cut the same backup adds the rest.
    """
    is_empty = store.read(partial(_is_empty, checked))
    people, added = store.change(partial(_add_people, checked, is_empty))
    store.reload()
    ours, numbers = store.read(_by_identity), dict(checked.numbers)
    for done, theirs in enumerate(checked.games()):
        yield Restoring(100 * done // len(checked))
        theirs = theirs._replace(game=_with_our_people(theirs.game, checked.kept.roster, people))
        numbers[theirs.number], is_new = _add_game(store, ours[theirs.identity], theirs)
        added = added._replace(games=added.games + (is_new and is_begun(theirs.game)))
    if is_empty:
        store.change(partial(_add_timeline, checked, numbers))
        store.reload()
        backup.set_mark(store, store.read(backup.mark_of))
    yield Restoring(100, added, is_empty)


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    """Open the backup, and put its name before each fault that is found in it."""
    try:
        if path.name == DATABASE or (path / DATABASE).exists():
            raise BadBackup("these are a box's own files", OF_A_FOLDER)
        if path.is_dir():
            raise BadBackup("it is a folder", "if it is an unpacked backup, zip it again")
        if path.exists() and not path.is_file():
            raise BadBackup("it is not a file", "give the backup's zip")
        with path.open("rb") as file:
            yield file
    except OSError as error:
        raise BadBackup(f"cannot read it: {error.strerror}", where=str(path)) from None
    except BadBackup as error:
        raise error.at(path) from None


def _by_identity(database: Database) -> defaultdict[str, list[int]]:
    """Two games have one identity if two boxes went on from a backup in different ways."""
    numbers = defaultdict(list)
    for number in database.numbers():
        numbers[database.heading(number)[2]].append(number)
    return numbers


def _with_the_same_record(source: Source, numbers: list[int], theirs: Copy) -> int | None:
    """Find the game by its second copy, which saves playing the record."""
    for number in numbers:
        ours = copies.find(source.folder, number)
        if ours and (ours.identity, ours.record) == (theirs.identity, theirs.record):
            return number
    return None


def _played(copy: Copy, give_way: Callable[[], None] = lambda: None) -> SavedGame:
    try:
        saved = copy.played(give_way)
        with_people(saved.game, lambda number, name: (number, name.encode().decode()))
        "".join(saved.game.setup.colors).encode()
    except (WahooError, UnicodeError) as error:
        cause = f"game {copy.number} in it cannot be played ({error})"
        raise BadBackup(cause, "use another backup") from None
    return saved


def _read_games(source: Source, numbers: list[int]) -> list[SavedGame]:
    return [source.read(partial(Database.game, number=number)) for number in numbers]


def _held_as(ours: list[SavedGame], theirs: Game) -> SavedGame | None:
    """Return the copy of ours that makes theirs needless, if there is one.

    The longer copy wins. Where the two went different ways, no win is ever given up.
    """
    for saved in ours:
        if _goes_on_from(theirs, saved.game):
            return saved
    if any(_goes_on_from(saved.game, theirs) for saved in ours):
        return None
    for saved in ours:
        winners = saved.game.state.winners
        if theirs.state.winners:
            if winners == theirs.state.winners:
                return saved
        elif winners or len(saved.game.log) >= len(theirs.log):
            return saved
    return None


def _goes_on_from(earlier: Game, later: Game) -> bool:
    def terms(game: Game) -> object:
        setup = game.setup
        return setup.board, house_rules(setup), setup.playing, setup.own_die, setup.dice

    return (
        len(earlier.log) <= len(later.log)
        and terms(earlier) == terms(later)
        and all(_same(one, other) for one, other in zip(earlier.log, later.log, strict=False))
    )


def _same(one: Entry, other: Entry) -> bool:
    """A record may spell a newcomer's accents another way, so their names are not compared."""
    return (type(one.event), one.state, one.bots) == (type(other.event), other.state, other.bots)


def _add_game(store: Store, numbers: list[int], theirs: SavedGame) -> tuple[int, bool]:
    """Return the game's number here, and whether anything was added."""
    ours = _read_games(store, numbers)
    if held := _held_as(ours, theirs.game):
        return held.number, False
    for saved in ours:
        if _goes_on_from(saved.game, theirs.game):
            since = len(saved.game.log)
            log = Log([*saved.game.log, *list(theirs.game.log)[since:]])
            store.add_game(saved._replace(game=Game(saved.game.setup, log)), since)
            return saved.number, True
    number = store.read(partial(_free_number, theirs.number))
    store.add_game(theirs._replace(number=number))
    return number, True


def _free_number(wanted: int, database: Database) -> int:
    """A game keeps its number where that is free, and leaves room for the games to come."""
    is_free = wanted < copies.MAX_NUMBER // 2 and not database.has_game(wanted)
    return wanted if is_free else database.newest_number() + 1


def _with_our_people(game: Game, theirs: Roster, numbers: dict[int, int]) -> Game:
    def ours(number: int | None, name: str) -> tuple[int | None, str]:
        person = theirs.seated(number, name)
        return numbers[person.number] if person else None, name

    return with_people(game, ours)


def _is_empty(checked: CheckedBackup, database: Database) -> bool:
    """Say whether nobody has moved on this box, but for games that this very backup brought."""
    if database.kept().values.get(_UNDER_WAY) == [checked.check, database.newest_note()]:
        return True
    return not any(is_begun(database.game(number).game) for number in database.numbers())


def _add_people(
    checked: CheckedBackup, is_empty: bool, database: Database
) -> tuple[dict[int, int], Tally]:
    # Without a note, the newest game counts as the current one, and that is about to change.
    if (current := database.last_note()) not in database.notes().values():
        database.add_note(*current)
    before, theirs = database.kept(), Kept(checked.kept.roster)
    if is_empty:
        theirs = checked.kept._replace(values={_UNDER_WAY: [checked.check, database.newest_note()]})
    after, numbers = before.joined(theirs)
    database.keep(after.changed_rows(before))
    return numbers, Tally(0, _newcomers(before.roster, after.roster))


def _add_timeline(checked: CheckedBackup, numbers: dict[int, int], database: Database) -> None:
    """The timeline brings the seasons, the order of the games and the game in play."""
    kept = database.kept()
    noted = {number for _, number in database.notes().values()}
    played_meanwhile = kept.values[_UNDER_WAY] != [checked.check, database.newest_note()]
    if not played_meanwhile and not noted.issuperset(numbers.values()):
        for note, number in checked.timeline:
            if number in numbers or note not in (Note.PLAYED, Note.TAKEN_UP):
                database.add_note(note, numbers.get(number, 0))
    database.keep(Kept(values={_UNDER_WAY: None}).rows())


def _newcomers(before: Roster, after: Roster) -> int:
    return len(after.distinct) - len(before.distinct)
