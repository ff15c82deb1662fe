"""`wahoo-pi replay`: a record, checked against the rules."""

from pathlib import Path

import click

from wahoo_pi.cli.flags import STANDARD_INPUT, standard_input
from wahoo_pi.cli.reports import history, show_overview, standing
from wahoo_pi.records.line_syntax import MAX_BYTES, MAX_LINE, BadLine
from wahoo_pi.records.replay import Replay
from wahoo_pi.rules.game import Game
from wahoo_pi.words.textfile import read_stream, read_text


@click.command("replay", short_help="Check a record move by move, and show the game.")
@click.argument("file", type=click.Path(readable=False))
def command(file: str) -> None:
    """Check every line of a record against the rules, and show the game.

    FILE is a record as `export` writes it, or - for standard input. At the first illegal line
    it shows the game so far, names the line and the reason, and exits with status 2. Nothing is
    saved.
    """
    if file == STANDARD_INPUT:
        file = "standard input"
        text = read_stream(standard_input(), file, MAX_BYTES, MAX_LINE)
    else:
        text = read_text(Path(file), MAX_BYTES, MAX_LINE)
    try:
        replay = Replay(text)
        try:
            replay.play()
        finally:
            _show(replay.game)
    except BadLine as error:
        raise error.at(file) from None
    click.echo("\nEvery line of the record is legal.")


def _show(game: Game) -> None:
    if lines := "\n".join(history(game)):
        click.echo(f"{lines}\n")
    click.echo(f"Game: {standing(game)}\n")
    show_overview(game)
