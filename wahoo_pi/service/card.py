"""Saves the games to the boot partition, and looks there for games that the box lacks."""

import errno
import hashlib
import io
import logging
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Final

from wahoo_pi.devices.hardware import Hardware
from wahoo_pi.devices.workers import Jobs
from wahoo_pi.root.card import COPY, OTHERS
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.service.boot_partition import BootPartition, read_backup
from wahoo_pi.storage.archive import BadBackup, NewerBackup
from wahoo_pi.storage.backup import VERSION, write_backup
from wahoo_pi.storage.restore import check_backup, holds_more
from wahoo_pi.storage.store import Store
from wahoo_pi.ui.signals import (
    CardEffect,
    CardFault,
    Copied,
    CopyFound,
    Copying,
    Job,
    LookOnCard,
    PassOver,
    ReadingCard,
    SaveCopy,
)

log = logging.getLogger(__name__)

_SETTLED: Final = "copies_settled"
"""This named value has the digests of the files that a start need not look into again."""
_MOST_SETTLED: Final = 100
_REPORT_EVERY: Final = 0.5
_REST_SECONDS: Final = 0.002
_PAUSE_SECONDS: Final = 0.25
_FAULTS: Final = {errno.ENOSPC: CardFault.FULL, errno.EROFS: CardFault.READ_ONLY}


class _Interrupted(Exception):
    """The service is stopping, or the players have asked for something else."""


class Card:
    """The loop calls `carry_out`. The work has a thread of its own, and answers by the inbox."""

    def __init__(
        self,
        partition: BootPartition,
        store: Store,
        hardware: Hardware,
        is_in_use: Callable[[], bool],
    ) -> None:
        self._partition, self._store, self._is_in_use = partition, store, is_in_use
        self._post, self._clock = hardware.inbox.post, hardware.clock
        self._findings: Iterator[CopyFound] = iter(())
        self._reported_at = 0.0
        self._was_interrupted = False
        self._jobs = Jobs(hardware.make_worker)
        if store.trouble and self._settled():  # Games may be gone that the copies still hold.
            store.keep_named_value(_SETTLED, None)
        self.carry_out(LookOnCard(asked=False))

    def carry_out(self, effect: CardEffect) -> None:
        match effect:
            case SaveCopy(last):
                self._jobs.add(partial(self._save, last))
            case LookOnCard(asked):
                self._jobs.add(partial(self._begin_to_look, asked))
            case PassOver(digest):
                self._settle(digest)
                self._jobs.add(self._look_on)

    def close(self) -> None:
        self._jobs.close()

    def _save(self, last: bool) -> None:
        try:
            copied = self._write_copy(last)
        except _Interrupted:
            return
        except (OSError, WahooError) as error:
            log.error("no copy was saved in %s: %s", self._partition.folder, error)
            copied = Copied(last, fault=_FAULTS.get(getattr(error, "errno", 0), CardFault.FAILED))
        self._post(copied)
        if self._was_interrupted and not last:
            self._jobs.add(partial(self._begin_to_look, False))

    def _write_copy(self, last: bool) -> Copied:
        def report(start: int, share: int, done: int, total: int) -> None:
            self._report(Copying(start + share * done // total))

        file = io.BytesIO()
        tally = write_backup(self._store, file, partial(report, 0, 50))
        if not tally.games:  # So a new box never touches the file that was put there for it.
            return Copied(last, fault=CardFault.NO_GAMES)
        new, old, kept_as = file.getvalue(), self._bytes_of(COPY), ""
        if new != old:
            if old and self._is_still_needed(old, partial(report, 50, 45)):
                kept_as = self._keep(old)
            self._post(Copying(95))
            self._partition.write(COPY, new)
        self._post(Job(partial(self._settle, _digest(new))))
        return Copied(last, COPY, tally, kept_as)

    def _is_still_needed(self, old: bytes, progress: Callable[[int, int], None]) -> bool:
        try:
            return holds_more(self._store, io.BytesIO(old), progress)
        except BadBackup:  # A newer release may read it, or a person may mend it.
            return True

    def _keep(self, old: bytes) -> str:
        """Copy the file to another name, and return that. A cut could lose it in a rename."""
        for name in OTHERS:
            if (there := self._bytes_of(name)) in (b"", old):
                if not there:
                    self._partition.write(name, old)
                return name
        raise OSError(errno.ENOSPC, f"{OTHERS[0]} to {OTHERS[-1]} are all taken")

    def _bytes_of(self, name: str) -> bytes:
        try:
            return read_backup(self._partition.folder / name)
        except FileNotFoundError:
            return b""

    def _begin_to_look(self, asked: bool) -> None:
        self._findings, self._was_interrupted = self._look(asked), False
        self._look_on()

    def _look_on(self) -> None:
        """Find the next file to speak of. The one after it waits until that has been answered."""
        try:
            if found := next(self._findings, None):
                self._post(found)
        except _Interrupted:
            self._was_interrupted = True

    def _look(self, asked: bool) -> Iterator[CopyFound]:
        seen, is_silent = set(() if asked else self._settled()), True
        paths = self._partition.backups()
        for path in paths:
            if found := self._look_into(path, seen, asked):
                is_silent = False
                yield found
        if asked and is_silent:
            yield CopyFound(asked, fault=CardFault.NOTHING_NEW if paths else CardFault.NO_COPY)

    def _look_into(self, path: Path, seen: set[str], asked: bool) -> CopyFound | None:
        try:
            data = read_backup(path)
            digest = _digest(data)
        except (OSError, BadBackup):  # It is then known by its name, and told as a bad file.
            data, digest = b"", _digest(bytes(path))
        too_new = f"{digest}, after {VERSION}"  # So a release that can read it looks again.
        if seen & {digest, too_new}:
            return None
        seen.add(digest)
        self._reported_at = self._clock()
        progress = partial(self._reading, digest)
        try:
            checked = check_backup(self._store, io.BytesIO(data), progress, self._give_way)
        except WahooError as error:
            log.warning("%r cannot be restored: %s", str(path), error)
            if not isinstance(error, BadBackup):  # The fault is the box's, and it may pass.
                return CopyFound(asked, fault=CardFault.UNCHECKED)
            if isinstance(error, NewerBackup):
                return CopyFound(asked, too_new, path.name, fault=CardFault.NEWER)
            if asked or "wahoo" in path.name.lower():  # Another zip may have another purpose.
                return CopyFound(asked, digest, path.name, fault=CardFault.DAMAGED)
        else:
            if checked.adds:
                return CopyFound(asked, digest, path.name, checked)
        finally:
            self._post(ReadingCard(digest, None))
        self._post(Job(partial(self._settle, digest)))
        return None

    def _reading(self, digest: str, done: int, total: int) -> None:
        self._report(ReadingCard(digest, 100 * done // total))
        self._give_way()

    def _give_way(self) -> None:
        """Playing a record through keeps Python busy, so it stands still while people press."""
        with self._store.lock:  # The loop holds this until it has dealt with a press.
            pass
        while self._partition.in_real_time and self._is_in_use() and not self._must_stop():
            time.sleep(_PAUSE_SECONDS)
        if self._must_stop():
            raise _Interrupted

    def _must_stop(self) -> bool:
        jobs = self._jobs
        return jobs.is_closed or any(job != self._look_on for job in tuple(jobs.waiting))

    def _report(self, progress: Copying | ReadingCard) -> None:
        if self._jobs.is_closed:
            raise _Interrupted
        if self._clock() >= self._reported_at + _REPORT_EVERY:
            self._reported_at = self._clock()
            self._post(progress)
        if self._partition.in_real_time:
            time.sleep(_REST_SECONDS)

    def _settled(self) -> list[str]:
        return list(self._store.named_value(_SETTLED) or ())

    def _settle(self, digest: str) -> None:
        if digest and digest not in (settled := self._settled()):
            self._store.keep_named_value(_SETTLED, [*settled, digest][-_MOST_SETTLED:])


def answer_with_no_card(effect: CardEffect) -> Iterator[Copied | CopyFound]:
    """A game that is run by hand has no boot partition, and says so at once."""
    match effect:
        case SaveCopy(last):
            yield Copied(last, fault=CardFault.NO_CARD)
        case LookOnCard(asked):
            yield CopyFound(asked, fault=CardFault.NO_CARD)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
