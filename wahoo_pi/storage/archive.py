"""Reading a backup's zip, which may be anything. No name inside it is ever used as a path."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, Final

from wahoo_pi.records.roster import read_roster, write_roster
from wahoo_pi.records.standings import Note
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage import copies
from wahoo_pi.storage.backup import GAMES, INDEX, KIND, OF_THIS_BOX_ONLY, VERSION, index_checksum
from wahoo_pi.storage.copies import Copy
from wahoo_pi.storage.folder import DATABASE
from wahoo_pi.storage.kept import Kept

MAX_ZIP_BYTES: Final = 100_000_000
MAX_UNPACKED_BYTES: Final = 500_000_000
MAX_GAME_BYTES: Final = 40_000_000
"""This is room for over a million rolls in one game."""
MAX_GAMES: Final = 20_000
MAX_PEOPLE: Final = 1_000
_MAX_FILES: Final = 50_000  # A Mac adds a stray file for each real one.
_MAX_LIST_BYTES: Final = 8_000_000
_MAX_SETTINGS_BYTES: Final = 10_000
_MAX_NAME: Final = 1_000
_MAX_NAMES: Final = 5_000

OF_A_FOLDER: Final = "make a backup with `wahoo-pi backup old.zip --state-dir THE-FOLDER`"
_ANOTHER: Final = "use another backup, or make this one again"
_FOREIGN: Final = "give a zip that `wahoo-pi backup` or the box made"
_BAD_ZIP: Final = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    NotImplementedError,
    OverflowError,
    OSError,
)


class BadBackup(WahooError):
    """The file is no backup that this release can restore."""


class NewerBackup(BadBackup):
    """A later release can restore the file."""


class Archive:
    """An open backup whose index is sound. Every fault in it raises BadBackup."""

    def __init__(self, file: IO[bytes]) -> None:
        _limit(file.seek(0, io.SEEK_END), MAX_ZIP_BYTES, "bytes")
        with _reading_zip():
            self._zip = zipfile.ZipFile(_SmallReads(file))
        _limit(len(self._zip.infolist()), _MAX_FILES, "files")
        # Windows may write a backslash, and either system may put all the files in a folder.
        self._files = {entry.filename.replace("\\", "/"): entry for entry in self._zip.infolist()}
        indexes = [name for name in self._files if name.rpartition("/")[2] == INDEX]
        if not indexes and any(name.rpartition("/")[2] == DATABASE for name in self._files):
            raise BadBackup("it holds a state folder", f"unpack it, and {OF_A_FOLDER}")
        if not indexes:
            raise BadBackup(f"it is not a wahoo-pi backup, as it has no {INDEX}", _FOREIGN)
        if indexes[1:]:
            raise BadBackup("it holds more than one backup", "zip each one by itself")
        self._folder = indexes[0].removesuffix(INDEX)
        index = _read_index(self._read(INDEX, _MAX_LIST_BYTES))
        self.check: str = index["check"]
        try:
            self.kept = _read_kept(index["people"], index["settings"])
            self._games = {int(number): check for number, check in index["games"].items()}
            self.timeline = [(Note(note), int(n)) for note, n in map(str.split, index["timeline"])]
        except BadBackup:
            raise
        except (KeyError, TypeError, ValueError, AttributeError, RecursionError):
            raise _altered(INDEX) from None
        _limit(len(self._games), MAX_GAMES, "games")
        self.numbers = sorted(self._games)
        sizes = (self._entry(_name_of(number)).file_size for number in self.numbers)
        _limit(sum(sizes), MAX_UNPACKED_BYTES, "bytes once unpacked")

    def copy(self, number: int) -> Copy:
        name = _name_of(number)
        data = self._read(name, MAX_GAME_BYTES)
        with suppress(WahooError):
            copy = Copy.read(data)
            if (copy.number, copies.checksum(copy.text)) == (number, self._games[number]):
                return copy
        raise _altered(name)

    def _entry(self, name: str) -> zipfile.ZipInfo:
        if entry := self._files.get(self._folder + name):
            return entry
        raise BadBackup(f"{name} is missing from it", _ANOTHER)

    def _read(self, name: str, most: int) -> bytes:
        entry = self._entry(name)
        _limit(entry.file_size, most, f"bytes in {name}")
        # Python unpacks the other methods without any bound on memory.
        is_plain = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        if not is_plain or entry.flag_bits & 1:
            cure = "unpack it, and zip it again in the usual way"
            raise BadBackup("it has a password, or an unusual compression", cure)
        with _reading_zip(), self._zip.open(entry) as file:
            return file.read(entry.file_size + 1)


class _SmallReads(io.RawIOBase):
    """zipfile reads a zip's whole list of files in one call, so this refuses a huge list early."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def read(self, size: int = -1) -> bytes:
        if size > _MAX_LIST_BYTES + 1:
            _limit(_MAX_FILES + 1, _MAX_FILES, "files")
        return self._file.read(size)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        return self._file.seek(offset, whence)

    def seekable(self) -> bool:
        return True


@contextmanager
def _reading_zip() -> Iterator[None]:
    try:
        yield
    except BadBackup:
        raise
    except _BAD_ZIP:
        raise BadBackup("it is not a zip, or it is cut short or damaged", _ANOTHER) from None


def _read_index(data: bytes) -> dict[str, Any]:
    try:
        index = json.loads(copies.plain_text(data))
        is_sound = index.get("check") == index_checksum(index)
    except (ValueError, RecursionError, AttributeError):
        raise _altered(INDEX) from None
    match index:
        case {"kind": kind} if kind != KIND:
            raise BadBackup("it is not a wahoo-pi backup", _FOREIGN)
        case {"version": int(version)} if version > VERSION:
            cause = f"it is from a newer wahoo-pi (backup {version}, and this one reads {VERSION})"
            raise NewerBackup(cause, "upgrade this one")
        case {"kind": _, "version": int()} if is_sound:
            return dict(index)
    raise _altered(INDEX)


def _read_kept(people: list[Any], settings: dict[str, Any]) -> Kept:
    _limit(len(people), MAX_PEOPLE, "people")
    _limit(len(json.dumps(settings)), _MAX_SETTINGS_BYTES, "bytes of settings")
    roster = read_roster(people)
    names = [name for person in roster.people for name in person.names]
    "".join(names).encode()  # A lone surrogate raises ValueError here, and not when it is printed.
    identities = {person.identity for person in roster.people}
    if not (
        write_roster(roster) == people
        and len(identities) == len(people)
        and all(map(copies.is_identity, identities))
        and len(names) <= _MAX_NAMES
        and all(len(name) <= _MAX_NAME for name in names)
    ):
        raise ValueError("the people are not as a box writes them")
    left_out = ("roster", *OF_THIS_BOX_ONLY)
    return Kept(roster, {key: value for key, value in settings.items() if key not in left_out})


def _name_of(number: int) -> str:
    return f"{GAMES}/{copies.file_name(number)}"


def _altered(name: str) -> BadBackup:
    return BadBackup(f"{name} in it was altered or damaged", _ANOTHER)


def _limit(found: int, most: int, what: str) -> None:
    if found > most:
        raise BadBackup(f"it is past the limit of {most:,} {what}", "is it the right file?")
