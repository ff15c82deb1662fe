"""This is all that the page's thread may ask of the box."""

from collections.abc import Callable, Iterable
from concurrent.futures import Future
from typing import IO, Final, NamedTuple, Protocol, TypeAlias

from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Standings
from wahoo_pi.records.summary import Summary
from wahoo_pi.rules.game import Game
from wahoo_pi.ui.signals import Act, Pair, Tally

ANSWER_SECONDS: Final = 10.0
"""A request waits this long for the game's thread."""
Progress: TypeAlias = Callable[[int, int], None]


class SavedGames(NamedTuple):
    summaries: dict[int, Summary | None]
    """Each game is here by its number. A damaged one has None."""
    current: int | None
    unfinished: frozenset[int]
    """These games can be taken up."""
    standings: Standings


class Box(Protocol):
    """A call that gives a Future never waits, and the Future may end in `Denied`.

    The other calls read the disk, so they need a thread of their own, and may raise WahooError.
    """

    digests: tuple[str, ...]
    """These are the hashes of the paired phones' secrets."""
    link_code: str | None
    """This is the code in the simulator's link. A real box has none."""
    max_backup_bytes: int

    def ask(self, request: Act | Pair) -> Future[int]:
        """Give the UI's version once the request is done and saved."""

    def saved_game(self, number: int) -> Future[Game]:
        """Read a saved game."""

    def update_standings(self, roster: Roster) -> Future[SavedGames | None]:
        """Count some more of the games. The answer is None until all are counted."""

    def start_times(self, numbers: Iterable[int]) -> dict[int, int]:
        """Return when each of these games began, in seconds since 1970."""

    def games_in_no_backup(self) -> int: ...

    def write_backup(self, file: IO[bytes], progress: Progress) -> Callable[[], None]:
        """Write a backup with no roll to come. Call the result once the file has been delivered."""

    def offer_backup(self, file: IO[bytes], progress: Progress) -> Tally:
        """Check a backup, have the box ask whether to restore it, and return what it would add."""
