"""Draws the commands' tables and progress bars."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Final

import click
from rich import box
from rich.cells import cell_len, set_cell_size
from rich.console import Console
from rich.table import Table

_WORTH_A_BAR: Final = 10
_MOST_WRAPPED: Final = 50
"""A longer table keeps each row to one line, as Rich takes over a millisecond to wrap a row."""


def show_table(headings: Sequence[str], rows: Iterable[Sequence[str | int]]) -> None:
    """Counts go to the right. Nothing in a cell is taken for markup, and nothing is cut off."""
    rows = list(rows)
    if len(rows) > _MOST_WRAPPED:
        _show_unwrapped(headings, rows)
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for column, heading in enumerate(headings):
        counts = any(isinstance(row[column], int) for row in rows)
        table.add_column(heading, justify="right" if counts else "left", overflow="fold")
    for row in rows:
        table.add_row(*map(str, row))
    _console().print(table)


def _show_unwrapped(headings: Sequence[str], rows: list[Sequence[str | int]]) -> None:
    columns = []
    for heading, *cells in zip(headings, *rows, strict=True):
        counts = any(isinstance(cell, int) for cell in cells)
        texts = [heading, *map(str, cells)]
        width = max(map(cell_len, texts))
        columns.append([t.rjust(width) if counts else set_cell_size(t, width) for t in texts])
    head, *lines = map("  ".join, zip(*columns, strict=True))
    click.echo("\n".join([head, "─" * cell_len(head), *lines]))


def _console() -> Console:
    """A pipe has no width, so there each row keeps to one line."""
    width = None if sys.stdout and sys.stdout.isatty() else 10_000
    return Console(markup=False, emoji=False, highlight=False, width=width)


@contextmanager
def progress_bar(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Yield a function that takes the games done and their total, and draws a bar for many."""
    with ExitStack() as stack:
        bar = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if total >= _WORTH_A_BAR:
                label = f"{doing} {total:,} games"
                bar = bar or stack.enter_context(
                    click.progressbar(length=total, label=label, file=sys.stderr)
                )
                bar.update(done - bar.pos)

        yield show
