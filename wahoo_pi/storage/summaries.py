"""Summaries in the database. One that is missing, changed or behind is made again from the log."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from wahoo_pi.records.summary import Counts, Summary, summarize
from wahoo_pi.rules.events import Setup
from wahoo_pi.storage import codec
from wahoo_pi.storage.checksums import Damaged, is_sound, line_of, summary_label, value_of
from wahoo_pi.storage.database import Database, noticing_damage

ENTRIES_A_STEP: Final = 25


def write_summary(database: Database, number: int, summary: Summary) -> None:
    label = summary_label(number)
    database.put(label, line_of(label, [codec.write_entry(summary.last), *summary[2:]]))


def stored_summary(
    database: Database, number: int, setup: Setup, behind: bool = False
) -> Summary | None:
    """None unless it covers the whole log, or with `behind` a part of it."""
    line = database.summary_line(number)
    if not isinstance(line, bytes) or not is_sound(summary_label(number), line):
        return None
    last, entries, begun, names, people, counts = value_of(line)
    missing = database.length(number) - entries
    if missing < 0 or (missing and not behind):
        return None
    last = codec.read_entry(last)
    return Summary(setup, last, entries, begun, tuple(names), tuple(people), Counts(*counts))


def summary_in_steps(database: Database, number: int) -> Iterator[Summary]:
    """The last is of the whole game. A stored one comes alone, and a damaged game gives none."""
    with suppress(Damaged), noticing_damage():
        summary = stored_summary(database, number, database.setup(number)[1], behind=True)
        if summary and summary.entries == database.length(number):
            yield summary
            return
        game = database.game(number).game
        summary = summary or summarize(game, most=1)
        yield summary
        while summary.entries < len(game.log):
            yield (summary := summarize(game, summary, ENTRIES_A_STEP))
