"""`wahoo-pi export`: a saved game as a text record."""

from pathlib import Path

import click

from wahoo_pi.cli.flags import game_option, state_dir_option
from wahoo_pi.records.export import write_record
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage.read_only import roster, saved_game


@click.command("export", short_help="Write a saved game as a text record.")
@game_option
@state_dir_option
def command(number: int | None, state_dir: Path) -> None:
    """Write the game last played, or the Nth, as a text record that `replay` reads.

    \b
    wahoo-pi export --game 3 > sunday.txt
    """
    saved = saved_game(state_dir, number)
    if saved is None:
        raise WahooError(f"no games are saved in {state_dir}", "play one, or check --state-dir")
    # It is written as bytes, so that a record is UTF-8 whatever the terminal's language.
    click.echo(write_record(roster(state_dir).renamed(saved.game)).encode(), nl=False)
