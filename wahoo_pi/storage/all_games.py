"""Every game's summary, as the commands `games` and `stats` read them."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wahoo_pi.records.roster import Roster, read_roster
from wahoo_pi.records.standings import Order, Standings, order_of
from wahoo_pi.records.summary import Summary
from wahoo_pi.storage.checksums import Damaged
from wahoo_pi.storage.database import Database, noticing_damage
from wahoo_pi.storage.read_only import read
from wahoo_pi.storage.summaries import stored_summary, summary_in_steps


class AllGames(NamedTuple):
    summaries: dict[int, Summary | None]
    """By number, oldest first. None for a damaged game."""
    started: dict[int, int]
    order: Order
    roster: Roster

    def standings(self) -> Standings:
        return Standings.of(map(self.summaries.get, self.order.games), self.order, self.roster)


def all_games(
    state_dir: Path, waiting: Callable[[Sequence[int]], Iterable[int]] = iter
) -> AllGames:
    """The games whose logs must be read go through `waiting`, which may show a progress bar."""

    def query(database: Database) -> AllGames:
        summaries: dict[int, Summary | None] = dict.fromkeys(database.numbers())
        started, behind = {}, []
        for number in summaries:
            with suppress(Damaged), noticing_damage():
                started[number], setup = database.setup(number)
                summaries[number] = stored_summary(database, number, setup)
                if summaries[number] is None:
                    behind.append(number)
        for number in waiting(behind):
            summaries[number] = next(iter(deque(summary_in_steps(database, number), 1)), None)
        order = order_of(summaries, list(database.notes().values()))
        return AllGames(summaries, started, order, read_roster(database.remembered().get("roster")))

    return read(state_dir, query)
