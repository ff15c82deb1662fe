"""Getting games out of a damaged database, which is only read."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Final

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Abandoned, Entry, Log, Setup
from wahoo_pi.rules.game import Game
from wahoo_pi.storage.codec import SavedEntries
from wahoo_pi.storage.connections import looking
from wahoo_pi.storage.database import PAGE_SIZE, Database, SavedGame
from wahoo_pi.storage.folder import DATABASE, WAL, size
from wahoo_pi.storage.lines import Damaged, entry_label, is_sound, lines_in

_CHUNK: Final = 64 * 1024


def rescue(folder: Path, into: Database) -> None:
    """Copy every sound line, then make each game whole again."""
    for wreck in _wreckage(folder):
        for label, line in lines_in(wreck):
            into.put(label, line.decode())
    into.drop_entries_without_a_game()
    for number in into.numbers():
        lines = into.entry_lines(number)
        gaps = (at for at, line in enumerate(lines) if not is_sound(entry_label(number, at), line))
        unbroken = next(gaps, len(lines))
        if not lines or unbroken < len(lines):
            started, setup = into.setup(number)
            game = _mended(setup, SavedEntries(lines), unbroken)
            into.write_game(SavedGame(number, started, game))


def _wreckage(folder: Path) -> Iterator[bytes]:
    """The files' bytes, then the rows that SQLite still finds: only it can join a long one."""
    for path in (folder / DATABASE, folder / WAL):
        if size(path):
            yield from _readable_parts(path)
    with suppress(Damaged, sqlite3.Error, OSError), looking(folder) as database:
        yield from (line for line in database.all_lines() if isinstance(line, bytes))


def _readable_parts(path: Path) -> Iterator[bytes]:
    """They overlap, so that no line is cut in two. A bad sector costs only its own part."""
    with path.open("rb", buffering=0) as file:
        for start in range(0, size(path), _CHUNK):
            with suppress(OSError):
                file.seek(start)
                yield file.read(_CHUNK + PAGE_SIZE)


def _mended(setup: Setup, entries: SavedEntries, unbroken: int) -> Game:
    """The game up to its first gap, then a fix to where it was last seen."""
    kept = [entries[at] for at in range(unbroken)]
    while kept and (kept[-1].state.roll or kept[-1].to_come or kept[-1].state.winners):
        kept.pop()  # each of these would bind what comes next
    game = Game(setup, Log(kept)) if kept else Game.start(setup)
    if entries:
        with suppress(WahooError):
            game = _brought_to(game, entries[len(entries) - 1])
    return game


def _brought_to(game: Game, last: Entry) -> Game:
    """By the game's own actions, so that its record still replays."""
    position = last.state.position
    for seat in game.position.playing:
        if seat not in position.playing:
            game = game.leave(seat)
        elif game.last.bots[seat] != last.bots[seat]:
            game = game.seat(seat, last.bots[seat])
    game = game.fix(position.marbles, None if last.state.roll_off else position.turn)
    if last.state.roll:
        game = game.roll(last.state.roll)
    return game.abandon() if isinstance(last.event, Abandoned) else game
