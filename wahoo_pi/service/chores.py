"""The store's work that no press waits for: catching up, second copies, and restoring a backup."""

import logging
from collections.abc import Iterator
from typing import Final

from wahoo_pi.config import remembered
from wahoo_pi.config.settings import Settings
from wahoo_pi.devices.workers import NEVER, Clock
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.service.evening import Evening
from wahoo_pi.storage.restore import CheckedBackup, restore
from wahoo_pi.storage.store import Store
from wahoo_pi.ui.signals import Backup, Input, Reloaded, Restoring, Saving, Trouble

log = logging.getLogger(__name__)

CATCH_UP_EVERY: Final = 5.0
QUIET_SECONDS: Final = 5.0
"""The store's upkeep waits until nobody has pressed for this long."""
_BETWEEN_STEPS: Final = 0.005


class Chores:
    """Each call of `work` is one short step, so the loop reads the buttons in between."""

    def __init__(self, settings: Settings, store: Store, evening: Evening, clock: Clock) -> None:
        self._settings, self._store, self._evening, self._clock = settings, store, evening, clock
        self._catch_up_at, self._next_step_at = NEVER, clock()
        self._restore: Iterator[Restoring] | None = None
        self._saving, self._reloads = True, store.reloads
        self._trouble: Trouble | None = None

    def begin_restore(self, backup: Backup) -> None:
        assert isinstance(backup, CheckedBackup)
        self._restore = restore(self._store, backup)

    def due(self, pressed_at: float) -> float:
        return min(self._catch_up_at, self._step_due(pressed_at))

    def work(self, pressed_at: float) -> list[Input]:
        """Do what is due, and return what the UI must be told."""
        progress = []
        if self._clock() >= self._catch_up_at:
            self._catch_up_at = NEVER
            self._store.catch_up()
        if self._clock() >= self._step_due(pressed_at):
            if self._restore:
                progress = [self._restore_more(self._restore)]
            else:
                self._store.do_upkeep()
            self._next_step_at = self._clock() + _BETWEEN_STEPS
        return [*self.news(), *progress]

    def news(self) -> Iterator[Input]:
        """Yield what has changed in the store since the UI was last told."""
        store = self._store
        if not store.works:
            self._catch_up_at = min(self._catch_up_at, self._clock() + CATCH_UP_EVERY)
        if store.reloads != self._reloads:
            self._reloads = store.reloads
            preferences, _ = remembered.in_force(self._settings, store.remembered())
            yield Reloaded(preferences, store.current())
        if store.trouble and store.trouble is not self._trouble:
            self._trouble = store.trouble
            yield store.trouble
        if store.works != self._saving:
            self._saving = store.works
            yield Saving(store.works)

    def _step_due(self, pressed_at: float) -> float:
        if self._restore:
            return self._next_step_at
        if self._store.needs_upkeep:
            return max(self._next_step_at, pressed_at + QUIET_SECONDS)
        return NEVER

    def _restore_more(self, steps: Iterator[Restoring]) -> Restoring:
        try:
            progress = next(steps)
        except (WahooError, OSError) as error:
            log.error("the backup cannot be restored: %s", error)
            progress = Restoring(None)
        if progress.percent is None or progress.added is not None:
            self._restore = None
        if progress.brought_timeline:
            self._evening.as_after_a_start()
        return progress
