"""Keeps the summaries and the standings ready, in steps so short that no press waits for one."""

from collections.abc import Iterator
from itertools import islice
from typing import Final

from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Note, Standings, order_of
from wahoo_pi.records.summary import Summary, summarize
from wahoo_pi.storage.database import Database, SavedGame
from wahoo_pi.storage.summaries import (
    ENTRIES_A_STEP,
    stored_summary,
    summary_in_steps,
    write_summary,
)

_NOTES_A_STEP: Final = 100
_GAMES_ADDED_A_STEP: Final = 20


class Scorekeeper:
    """It only reads until `write` is called, which the store does inside a save."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._summaries: dict[int, Summary | None] = {}
        """None for a damaged game."""
        self._unsaved: dict[int, Summary] = {}
        self._timeline: dict[int, tuple[Note, int]] = {}
        self._games = 0
        self._roster = Roster()
        self._work: Iterator[bool] | None = None
        self._past: Standings | None = None
        """Of all games but the one last played, which alone changes without a new note."""
        self._standings: Standings | None = None
        """With that game too, as it stands."""
        self._unfinished: list[int] = []

    @property
    def percent(self) -> int:
        return 100 * len(self._summaries) // max(1, self._games, len(self._summaries))

    @property
    def summaries(self) -> dict[int, Summary | None]:
        return dict(self._summaries)

    def forget_standings(self) -> None:
        self._work = self._past = self._standings = None

    def step(self, current: SavedGame | None, roster: Roster) -> bool:
        """Does a little of what is left. False once all is ready."""
        if current and self._advance(current, ENTRIES_A_STEP):
            return True
        if roster != self._roster:
            self._roster = roster
            self.forget_standings()
        self._work = self._work or self._count()
        if next(self._work, False):
            return True
        self.standings()
        return False

    def standings(self) -> Standings:
        assert self._past
        if self._standings is None:
            self._standings, games = self._past.copy(), self._past.order.games
            if games:
                self._standings.add(len(games) - 1, self._summaries[games[-1]])
        return self._standings

    def unfinished(self) -> list[tuple[int, Summary]]:
        """Ended games too. The one last played comes first."""
        assert self._past
        numbers = reversed([*self._unfinished, *self._past.order.games[-1:]])
        return [(n, each) for n in numbers if (each := self._summaries[n]) and _may_go_on(each)]

    def finish(self, saved: SavedGame) -> None:
        """Completes the summary of a game that is being left. It goes into the next `write`."""
        self._advance(saved)
        summary = self._summaries.pop(saved.number)
        assert summary
        self._unsaved.pop(saved.number, None)
        self._unsaved[saved.number] = summary
        self.forget_standings()

    def write(self, most: int | None) -> None:
        """The newest first. A summary that a failed commit loses is made again."""
        for number in list(islice(reversed(self._unsaved), most)):
            write_summary(self._database, number, self._unsaved.pop(number))

    def _advance(self, saved: SavedGame, most: int | None = None) -> bool:
        number, _, game = saved
        summary = self._summaries.get(number)
        summary = summary or stored_summary(self._database, number, game.setup, behind=True)
        behind = summary is None or summary.entries < len(game.log)
        self._summaries[number] = summarize(game, summary, most) if behind else summary
        if behind:
            self._standings = None
        return behind

    def _count(self) -> Iterator[bool]:
        database = self._database
        while notes := database.notes(next(reversed(self._timeline), 0), _NOTES_A_STEP):
            self._timeline |= notes
            yield True
        order = order_of(database.numbers(), list(self._timeline.values()))
        self._games = len(order.games)
        for number in reversed(order.games):
            if number not in self._summaries:
                yield from self._load(number)
        past, unfinished = Standings(order, self._roster), []
        for nth, number in enumerate(order.games[:-1]):
            past.add(nth, summary := self._summaries[number])
            if summary and _may_go_on(summary):
                unfinished.append(number)
            if nth % _GAMES_ADDED_A_STEP == 0:
                yield True
        self._past, self._unfinished = past, unfinished

    def _load(self, number: int) -> Iterator[bool]:
        summary, steps = None, 0
        for summary in summary_in_steps(self._database, number):  # noqa: B007
            steps += 1
            yield True
        self._summaries[number] = summary
        if summary and steps > 1:
            self._unsaved[number] = summary


def _may_go_on(summary: Summary) -> bool:
    return summary.begun and not summary.last.state.over
