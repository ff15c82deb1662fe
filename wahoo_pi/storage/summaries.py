"""The summaries in the database, and the standings that are counted from them.

A summary that is missing, damaged or behind its game is made again from the game's log.
"""

from contextlib import suppress
from typing import NamedTuple

from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Order, Standings, order_of
from wahoo_pi.records.summary import Counts, Summary, summarize
from wahoo_pi.storage import codec
from wahoo_pi.storage.checksums import Damaged, checked, line_of, summary_label, value_of
from wahoo_pi.storage.database import Database, noticing_damage


class AllGames(NamedTuple):
    summaries: dict[int, Summary | None]
    """The keys are the games' numbers. A damaged game has None."""
    order: Order
    roster: Roster
    started: dict[int, int]
    """This says when each sound game was started. Only the commands fill it in."""

    @classmethod
    def of(
        cls, database: Database, summaries: dict[int, Summary | None], roster: Roster
    ) -> "AllGames":
        return cls(summaries, order_of(summaries, list(database.notes().values())), roster, {})

    def standings(self) -> Standings:
        return Standings(self.summaries, self.order, self.roster)

    def unfinished(self) -> list[tuple[int, Summary]]:
        """List the games that can be taken up, ended ones too, with the last played first."""
        games = ((number, self.summaries[number]) for number in reversed(self.order.games))
        return [(n, each) for n, each in games if each and each.begun and not each.last.state.over]


def write_summary(database: Database, number: int, summary: Summary) -> None:
    label = summary_label(number)
    database.put(label, line_of(label, [codec.write_entry(summary.last), *summary[2:]]))


def stored_summary(database: Database, number: int, behind: bool = False) -> Summary | None:
    """Return the game's stored summary, if it covers the whole log, or with `behind` a part."""
    with suppress(Damaged), noticing_damage():
        line = checked(summary_label(number), database.summary_line(number))
        last, entries, begun, names, people, counts = value_of(line)
        if (length := database.length(number)) == entries or (behind and entries < length):
            setup, last = database.heading(number)[1], codec.read_entry(last)
            seated = tuple(names), tuple(people)
            return Summary(setup, last, entries, begun, *seated, Counts(*counts))
    return None


def summary_from_log(database: Database, number: int) -> Summary | None:
    """Read the whole game, which is slow. Return None if it is damaged."""
    with suppress(Damaged), noticing_damage():
        return summarize(database.game(number).game)
    return None
