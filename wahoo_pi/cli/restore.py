"""`wahoo-pi restore`"""

import os
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from wahoo_pi.cli.flags import file_argument, state_dir_option
from wahoo_pi.cli.output import progress_bar
from wahoo_pi.cli.reports import games_and_people
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage import folder
from wahoo_pi.storage.restore import CheckedBackup, check_for_folder, restore
from wahoo_pi.storage.store import open_store
from wahoo_pi.ui.signals import Restoring


@click.command("restore", short_help="Add what a backup has and this box lacks.")
@file_argument
@state_dir_option
def command(file: Path, state_dir: Path) -> None:
    """Add the games and people of the backup FILE that this box lacks. Nothing is taken away.

    A box with no games also gets the settings and the game in play. Stop the service first:

    \b
    sudo systemctl stop wahoo-pi
    wahoo-pi restore wahoo.zip
    sudo systemctl start wahoo-pi
    """
    _require_stopped(state_dir)
    with progress_bar("Checking") as progress:
        checked = check_for_folder(state_dir, file, progress)
    with _shared_with_the_service(state_dir):
        _, added, brought_timeline = _restore(state_dir, checked)
    holds = games_and_people(checked.holds)
    if not added:
        click.echo(f"Nothing was missing: this box already has the backup's {holds}.")
        return
    click.echo(f"{games_and_people(added)} came back.")
    if added != checked.holds:
        click.echo(f"The rest of the backup's {holds} were here already.")
    if not brought_timeline:
        click.echo("This box had games, so it keeps its own settings, seasons and game in play.")


def _require_stopped(state_dir: Path) -> None:
    folder.check_is_no_file(state_dir)
    if not state_dir.is_dir():
        return
    if not os.access(state_dir, os.R_OK | os.W_OK | os.X_OK):
        raise WahooError(f"you may not write in {state_dir}", "run this with sudo")
    try:
        os.close(folder.lock(state_dir))
    except folder.InUse as error:
        cure = "stop it (`sudo systemctl stop wahoo-pi`), restore, and start it again"
        raise WahooError(error.cause, cure) from None


@contextmanager
def _shared_with_the_service(state_dir: Path) -> Iterator[None]:
    """The service is another user in the folder's group, and must be able to write each file."""
    before = os.umask(0o007)
    if not (state_dir.is_dir() and state_dir.stat().st_mode & stat.S_IWGRP):
        os.umask(before)
    try:
        yield
    finally:
        os.umask(before)


def _restore(state_dir: Path, checked: CheckedBackup) -> Restoring:
    """Restore the backup under a progress bar, and return the last step."""
    with closing(open_store(state_dir)) as store, progress_bar("Restoring") as progress:
        for done, step in enumerate(restore(store, checked)):
            progress(done, len(checked))
            last = step
    return last
