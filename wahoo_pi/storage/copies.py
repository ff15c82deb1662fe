"""The second copy of a game: a text record in a file of its own. A backup holds the same files.

Two comments follow the record. One has what a record leaves out, and the other a checksum.
"""

import hashlib
import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Final, NamedTuple

from wahoo_pi.records.export import write_record
from wahoo_pi.records.replay import Replay
from wahoo_pi.records.roster import with_people
from wahoo_pi.records.summary import is_begun
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage import folder
from wahoo_pi.storage.database import SavedGame

MAX_NUMBER: Final = 999_999
_FACTS: Final = "# saved "
_CHECK: Final = "# check "
_LATEST_START: Final = 2**37  # Every C library can turn this many seconds into a date.


class Copy(NamedTuple):
    record: str
    number: int
    identity: str
    started: int
    entries: int
    begun: bool
    people: list[int | None]
    """These are the numbers of each seat's person, and then of each newcomer."""

    @classmethod
    def of(cls, saved: SavedGame) -> "Copy":
        number, started, game, identity = saved
        people: list[int | None] = []

        def noting(number: int | None, name: str) -> tuple[int | None, str]:
            people.append(number)
            return number, name

        with_people(game, noting)
        record = write_record(game)
        return cls(record, number, identity, started, len(game.log), is_begun(game), people)

    @classmethod
    def read(cls, data: bytes) -> "Copy":
        """Check a file's bytes, without playing the game. Raise WahooError if they are altered."""
        body, _, check = plain_text(data).rpartition(_CHECK)
        record, _, facts = body.rpartition(_FACTS)
        with suppress(ValueError, TypeError, RecursionError):
            if check.strip() == checksum(body) and (copy := cls(record, **json.loads(facts))).fits:
                return copy
        raise WahooError("it was altered or damaged")

    @property
    def fits(self) -> bool:
        """Say whether every fact has its type and range, which a checksum does not prove."""
        return (
            [*map(type, self[1:])] == [int, str, int, int, bool, list]
            and 0 < self.number <= MAX_NUMBER
            and abs(self.started) < _LATEST_START
            and is_identity(self.identity)
            and all(number is None or type(number) is int for number in self.people)
        )

    @property
    def text(self) -> str:
        facts = {key: fact for key, fact in self._asdict().items() if key != "record"}
        body = f"{self.record}{_FACTS}{json.dumps(facts)}\n"
        return f"{body}{_CHECK}{checksum(body)}\n"

    def is_of(self, identity: str, entries: int) -> bool:
        """Say whether this is a copy of that game, as it stands."""
        return (self.identity, self.entries) == (identity, entries)

    def played(self, give_way: Callable[[], None] = lambda: None) -> SavedGame:
        """Play the record through the rules, which is slow. Raise WahooError if they refuse it."""
        people = iter(self.people)
        game = Replay(self.record, limited=False).play(give_way)
        game = with_people(game, lambda _, name: (next(people, None), name))
        return SavedGame(self.number, self.started, game, self.identity)


def is_identity(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{32}", text))


def checksum(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:16]


def plain_text(data: bytes) -> str:
    """Decode a file, and undo what Windows may have done to it on the way."""
    return data.decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


def file_name(number: int) -> str:
    return f"game-{number:05}.txt"


def path_of(state_dir: Path, number: int) -> Path:
    return state_dir / folder.COPIES / file_name(number)


def numbers(state_dir: Path) -> list[int]:
    names = (path.stem.removeprefix("game-") for path in state_dir.glob(f"{folder.COPIES}/*.txt"))
    found = {int(name) for name in names if name.isascii() and name.isdigit()}
    return sorted(number for number in found if path_of(state_dir, number).exists())


def find(state_dir: Path | None, number: int) -> Copy | None:
    """Return the game's second copy, or None if that is missing or damaged."""
    with suppress(OSError, WahooError):
        if state_dir and (copy := Copy.read(path_of(state_dir, number).read_bytes())):
            return copy if copy.number == number else None
    return None


def write(state_dir: Path, saved: SavedGame) -> None:
    """Write the game's second copy. Any file there that is no earlier copy of it is set aside."""
    path, old = path_of(state_dir, saved.number), find(state_dir, saved.number)
    if not (old and old.identity == saved.identity and old.entries <= len(saved.game.log)):
        folder.set_aside(state_dir, path)
    folder.write_whole(path, Copy.of(saved).text.encode())
