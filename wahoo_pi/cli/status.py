"""`wahoo-pi status`: where a saved game stands."""

import json
from pathlib import Path
from typing import Final

import click

from wahoo_pi.cli.flags import config_option, game_option, json_option, state_dir_option
from wahoo_pi.cli.reports import history, show_overview, standing
from wahoo_pi.config.config_file import load
from wahoo_pi.config.remembered import in_force
from wahoo_pi.config.settings import Settings
from wahoo_pi.records.fixed_json import status
from wahoo_pi.rules.game import Game
from wahoo_pi.storage.read_only import current_game, remembered, roster, saved_game
from wahoo_pi.words.spelling import printable

LAST_MOVES: Final = 5


@click.command("status", short_help="Show the current game, or a saved one.")
@game_option
@json_option
@config_option
@state_dir_option
def command(number: int | None, as_json: bool, config: Path | None, state_dir: Path) -> None:
    """Show where the marbles are, whose turn it is and the last moves.

    It only reads, so it is safe while the service runs.
    """
    saved = current_game(state_dir) if number is None else saved_game(state_dir, number)
    # A saved game has no use for the config, but a bad one that was named is never passed over.
    named = load(config) if config else None
    if as_json:
        click.echo(json.dumps(_status(saved.game if saved else None, named, state_dir)))
    elif saved:
        _show(saved.number, roster(state_dir).renamed(saved.game))
    else:
        click.echo(f"No game is under way in {printable(str(state_dir))}.")


def _status(game: Game | None, config: Settings | None, state_dir: Path) -> dict[str, object]:
    if game:
        return status(game, game.setup.board, game.setup.rules)
    next_game, _ = in_force(config or load(None), remembered(state_dir))
    return status(None, next_game.board, next_game.rules)


def _show(number: int, game: Game) -> None:
    click.echo(f"Game {number}: {standing(game)}\n")
    show_overview(game)
    if last_moves := list(history(game, LAST_MOVES)):
        click.echo("\n  ".join(["\nLast moves", *last_moves]))
