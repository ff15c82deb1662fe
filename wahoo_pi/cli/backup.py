"""`wahoo-pi backup`"""

from pathlib import Path

import click

from wahoo_pi.cli.flags import file_argument, state_dir_option
from wahoo_pi.cli.output import progress_bar
from wahoo_pi.cli.reports import games_and_people
from wahoo_pi.storage.backup import back_up_folder
from wahoo_pi.words.spelling import printable


@click.command("backup", short_help="Save all games, people and settings in one zip.")
@file_argument
@state_dir_option
def command(file: Path, state_dir: Path) -> None:
    """Save all games, people and settings in FILE, a new zip that `restore` reads.

    It is safe during play, and never overwrites a file. Pairings and passwords are left out.
    Copy FILE off the card: a backup that stays there is lost with it.
    """
    with progress_bar("Saving") as progress:
        tally = back_up_folder(state_dir, file, progress)
    click.echo(f"Saved {games_and_people(tally)} in {printable(str(file))}.")
