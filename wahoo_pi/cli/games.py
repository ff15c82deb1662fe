"""`wahoo-pi games`: the list of saved games."""

import json
import time
from functools import cache
from pathlib import Path
from typing import Final

import click

from wahoo_pi.cli.flags import json_option, state_dir_option
from wahoo_pi.cli.output import progress_bar, show_table
from wahoo_pi.cli.reports import board_in_words, player, rules_in_words, standing
from wahoo_pi.records.summary import Summary
from wahoo_pi.rules.events import Setup
from wahoo_pi.storage.read_only import MEND, all_games
from wahoo_pi.storage.summaries import AllGames
from wahoo_pi.words.spelling import printable

_HEADINGS: Final = ("Game", "Started", "Players", "Board", "Rules", "Rolls", "Result")


@click.command("games", short_help="List the saved games.")
@json_option
@state_dir_option
def command(as_json: bool, state_dir: Path) -> None:
    """List the saved games, oldest first. `status` and `export` take a number with --game."""
    with progress_bar("Reading") as progress:
        saved = all_games(state_dir, progress, check_logs=True)
    listed = [number for number, each in saved.summaries.items() if each is None or each.begun]
    if None in saved.summaries.values():
        click.echo(f"A game is damaged: {MEND}.", err=True)
    if as_json:
        click.echo(json.dumps({"games": [_as_json(saved, number) for number in listed]}))
    elif listed:
        show_table(_HEADINGS, [_row(saved, number) for number in listed])
    elif saved.summaries:
        click.echo("Nobody has moved in a saved game yet.")
    else:
        click.echo(f"No games are saved in {printable(str(state_dir))}.")


def _summary(saved: AllGames, number: int) -> Summary | None:
    """Name the game's people as they are called now."""
    summary = saved.summaries[number]
    if summary is None:
        return None
    return summary._replace(names=tuple(map(saved.roster.name_of, summary.people, summary.names)))


@cache
def _terms(setup: Setup) -> tuple[str, str]:
    return board_in_words(setup), rules_in_words(setup)


def _row(saved: AllGames, number: int) -> tuple[str | int, ...]:
    summary = _summary(saved, number)
    if summary is None:
        return number, "", "", "", "", "", "damaged"
    game = summary.latest
    return (
        number,
        time.strftime("%Y-%m-%d", time.localtime(saved.started[number])),
        ", ".join(player(game.setup, seat) for seat in summary.seats),
        *_terms(summary.setup),
        summary.rolls,
        standing(game),
    )


def _as_json(saved: AllGames, number: int) -> dict[str, object]:
    summary = _summary(saved, number)
    if summary is None:
        return {"number": number, "result": "damaged"}
    board, rules = _terms(summary.setup)
    return {
        "number": number,
        "result": summary.result,
        "started": saved.started[number],
        "board": board,
        "rules": rules,
        "rolls": summary.rolls,
        "players": [
            {
                "seat": seat + 1,
                "color": summary.setup.colors[seat],
                "name": summary.names[seat] or None,
                "bot": summary.last.bots[seat],
                "place": summary.place([seat]),
                "bumps": summary.counts.bumps[seat],
                "bumped": summary.counts.bumped[seat],
            }
            for seat in summary.seats
        ],
    }
