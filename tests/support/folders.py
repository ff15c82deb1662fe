"""State folders, and the things that go wrong with them."""

import json
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager

from click.testing import CliRunner

from wahoo_pi.cli.commands import commands
from wahoo_pi.storage.read_only import read
from wahoo_pi.storage.store import open_store


def opened(folder):
    return closing(open_store(folder))


def keep(folder, *games, settings=None):
    """A folder with these games in it, after a clean stop."""
    with opened(folder) as store:
        for game in games:
            store.begin(game)
        if settings:
            store.remember(settings)
    return folder


def left_alone(store):
    """Let the store do all that it does while nobody presses."""
    while store.needs_upkeep:
        store.do_upkeep()
    return store


def command(folder, *arguments):
    arguments = [*map(str, arguments), "--state-dir", str(folder)]
    return CliRunner().invoke(commands, arguments, catch_exceptions=False)


def told(folder, name):
    """Return what a command says of the folder with --json."""
    result = command(folder, name, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def games_in(folder):
    return read(folder, lambda database: [database.game(n).game for n in database.numbers()])


def contents(folder):
    return {str(p.relative_to(folder)): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def unplugged(folder, to):
    """A copy of a running service's folder, as a pulled plug would leave it."""
    return shutil.copytree(folder, to)


def run_sql(folder, script):
    with closing(sqlite3.connect(folder / "games.db")) as database:
        database.executescript(script)


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


@contextmanager
def disk_with_room(size=0):
    """The kernel refuses this process any write past `size` bytes into a file, even as root."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
