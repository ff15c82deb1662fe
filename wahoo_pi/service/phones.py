"""Serves phones on the loop's thread. The page's thread asks by the inbox, and gets a Future."""

import logging
import secrets
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import IO, Final, TypeVar

from wahoo_pi.records.roster import Roster
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Address
from wahoo_pi.storage import archive, backup, restore
from wahoo_pi.storage.store import Store
from wahoo_pi.ui import signals
from wahoo_pi.ui.signals import Act, Denial, Denied, Pair
from wahoo_pi.web.control.box import ANSWER_SECONDS, Progress, SavedGames

log = logging.getLogger(__name__)

T = TypeVar("T")

MAX_PHONES: Final = 20
"""When one more phone pairs, it takes the place of the oldest."""
CODE_DIGITS: Final = 6
LINK_DIGITS: Final = 24  # The link outlives its first use, so it must be beyond guessing.
_STORED_AS: Final = "phones"


class Phones:
    """A `web.control.box.Box`. `handle` gives the UI one input, and returns its version after."""

    max_backup_bytes = archive.MAX_ZIP_BYTES

    def __init__(
        self,
        store: Store,
        post: Callable[[signals.Job], None],
        handle: Callable[[signals.Input], int],
    ) -> None:
        self._store, self._post, self._handle = store, post, handle
        self._denial: Denial | None = None
        stored = store.named_value(_STORED_AS)
        self.digests: tuple[str, ...] = tuple(map(str, stored)) if isinstance(stored, list) else ()
        self.link_code: str | None = None

    def new_code(self) -> str:
        return _digits(CODE_DIGITS)

    def paired_link(self, url: str) -> str:
        self.link_code = self.link_code or _digits(LINK_DIGITS)
        return Address("", url, self.link_code).link

    def carry_out(self, effect: signals.Effect) -> None:
        match effect:
            case signals.Deny(denial):
                self._denial = denial
            case signals.KeepPhone(digest):
                self._keep((*self.digests, digest)[-MAX_PHONES:])
            case signals.Request.FORGET_PHONES:
                self._keep(())

    def ask(self, request: Act | Pair) -> Future[int]:
        return self._on_the_loop(partial(self._answer, signals.FromPhone(request)))

    def saved_game(self, number: int) -> Future[Game]:
        def read() -> Game:
            game = self._store.saved_game(number)
            if game is None:
                raise Denied(Denial.MISSING)
            return game

        return self._on_the_loop(read)

    def update_standings(self, roster: Roster) -> Future[SavedGames | None]:
        def count() -> SavedGames | None:
            store = self._store
            counted = store.counted(roster)
            if counted.percent is None:
                raise Denied(Denial.UNREADABLE)
            if counted.standings is None:
                return None
            unfinished = frozenset(number for number, _ in counted.unfinished)
            return SavedGames(
                store.summaries(), store.current_number(), unfinished, counted.standings
            )

        return self._on_the_loop(count)

    def start_times(self, numbers: Iterable[int]) -> dict[int, int]:
        return self._store.read(lambda database: {n: database.heading(n)[0] for n in numbers})

    def games_in_no_backup(self) -> int:
        return backup.games_in_no_backup(self._store)

    def write_backup(self, file: IO[bytes], progress: Progress) -> Callable[[], None]:
        mark = backup.write_for_players(self._store, file, progress)
        return partial(backup.set_mark, self._store, mark)

    def offer_backup(self, file: IO[bytes], progress: Progress) -> signals.Tally:
        try:
            checked = restore.check_backup(self._store, file, progress)
        except archive.BadBackup as error:  # Its exact cause is in English, so it goes to the log.
            log.warning("a phone's backup cannot be restored: %r", error.cause)
            is_newer = isinstance(error, archive.NewerBackup)
            raise Denied(Denial.NEWER_BACKUP if is_newer else Denial.BAD_BACKUP) from None
        if checked.adds:
            asking = self._on_the_loop(partial(self._answer, signals.BackupOffered(checked)))
            try:
                asking.result(ANSWER_SECONDS)
            except TimeoutError:
                asking.cancel()
                raise Denied(Denial.BUSY) from None
        return checked.adds

    def _answer(self, request: signals.Input) -> int:
        """Give the UI a phone's request, and raise the reason if the UI refuses it."""
        self._denial = None
        version = self._handle(request)
        if self._denial:
            raise Denied(self._denial)
        return version

    def _keep(self, digests: tuple[str, ...]) -> None:
        self.digests = digests
        self._store.keep_named_value(_STORED_AS, list(digests))

    def _on_the_loop(self, work: Callable[[], T]) -> Future[T]:
        """Work that the page has stopped waiting for is not begun."""
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work())
                except Denied as denied:
                    future.set_exception(denied)
                except Exception:  # The table's game must outlive any fault in a phone's request.
                    log.exception("A phone's request failed")
                    future.set_exception(Denied(Denial.FAILED))

        self._post(signals.Job(run))
        return future


def _digits(count: int) -> str:
    return f"{secrets.randbelow(10**count):0{count}}"
