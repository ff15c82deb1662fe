"""When an evening ends, and with it the standings under *Tonight*. A Pi has no clock to ask."""

from typing import Final

from wahoo_pi.devices.workers import NEVER, Clock
from wahoo_pi.records.standings import Note
from wahoo_pi.storage.store import Store
from wahoo_pi.ui.signals import Begin, Effect, Request, Save, SaveCopy, TakeUp

EVENING_ENDS_AFTER: Final = 6 * 3600.0
"""An evening ends after this many seconds without play."""


class Evening:
    """It ends at *Power off*, after hours without play, and at the first play after a start."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._just_started, self._restored = True, False
        self.is_a_guess = False
        """Only a pulled plug began this evening, and nobody has said whether that was right."""
        self._ends_at = clock() + EVENING_ENDS_AFTER if store.last_played() else NEVER

    def as_after_a_start(self) -> None:
        """Let the next play end the evening, as the games that a backup brought are older."""
        self._just_started, self._restored, self.is_a_guess = True, True, False

    def check_time(self) -> None:
        """End the evening if it is due. The loop's next round is soon enough, so nothing wakes."""
        if self._clock() >= self._ends_at:
            self._ends_at, self.is_a_guess = NEVER, False
            self._store.end_evening()

    def before(self, effect: Effect) -> None:
        """Look at an effect that the loop is about to carry out."""
        if effect in (Request.KEEP_EVENING, Note.NEW_EVENING, Note.NEW_EVENING_UNDONE):
            self.is_a_guess = False
        if isinstance(effect, SaveCopy) and effect.last:  # The copy then has the ending too.
            self._store.end_evening()
        elif isinstance(effect, Begin | Save | TakeUp | Note):
            self._ends_at = self._clock() + EVENING_ENDS_AFTER
            if self._just_started:
                self._after_a_start(effect)

    def _after_a_start(self, effect: Effect) -> None:
        """The plug may have been out for a second or a week, and nothing can tell which.

        The evening ends only with play, so last night's standings can be read until then.
        """
        plays = isinstance(effect, Begin) or (
            isinstance(effect, Save) and not effect.game.abandoned
        )
        if plays:
            self.is_a_guess = self._store.end_evening(with_next_save=True) and not self._restored
        self._just_started = not plays and effect is not Note.NEW_EVENING_UNDONE
