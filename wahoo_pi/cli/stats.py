"""`wahoo-pi stats`: the standings, and whether the die looks fair."""

import json
from collections import Counter
from pathlib import Path
from typing import Final

import click

from wahoo_pi.cli.flags import json_option, state_dir_option
from wahoo_pi.cli.output import progress_bar, show_table
from wahoo_pi.records.standings import Period, Player, Score, Standings
from wahoo_pi.records.summary import Summary
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.storage.read_only import all_games
from wahoo_pi.words.die_fairness import explanation
from wahoo_pi.words.spelling import printable

_RESULTS: Final = ("won", "abandoned", "unfinished")
_HEADINGS: Final = ("Games", "Finished", "Wins", "Bumps", "Bumped", "Streak", "Best", "2nd", "3rd")


@click.command("stats", short_help="Count wins and bumps, and test the die.")
@json_option
@state_dir_option
def command(as_json: bool, state_dir: Path) -> None:
    """Add up wins, bumps and die faces over all saved games, and say if the die looks fair."""
    with progress_bar("Reading") as progress:
        saved = all_games(state_dir, progress)
    damaged = [number for number, summary in saved.summaries.items() if summary is None]
    for number in damaged:
        click.echo(f"Game {number} is damaged, and is not counted.", err=True)
    summaries = list(filter(None, saved.summaries.values()))
    results = Counter(summary.result for summary in summaries if summary.begun)
    electronic, own = _tally(summaries, own_die=False), _tally(summaries, own_die=True)
    standings = saved.standings()
    if as_json:
        told = {
            "games": {result: results[result] for result in _RESULTS},
            "damaged": damaged,
            **{period.value: _players(standings, period) for period in Period},
            "dice": {"electronic": electronic, "own": own},
        }
        click.echo(json.dumps(told))
    elif not summaries:
        click.echo(f"No games are saved in {printable(str(state_dir))}.")
    else:
        kinds = ", ".join(f"{count} {kind}" for kind, count in results.most_common())
        click.echo(f"Games: {results.total()} ({kinds})\n" if results else "Games: 0\n")
        _show_standings(standings)
        if any(electronic) or not any(own):
            _show_die("The electronic die", electronic)
        if any(own):
            _show_die("The family's own die", own)


def _tally(summaries: list[Summary], own_die: bool) -> list[int]:
    tallies = [summary.faces for summary in summaries if summary.setup.own_die == own_die]
    return [sum(tally[face - 1] for tally in tallies) for face in FACES]


def _players(standings: Standings, period: Period) -> list[dict[str, object]]:
    return [
        {"name": player.name, "kind": player.kind, "person": player.number, **score._asdict()}
        for player, score in standings.ranked(period)
    ]


def _show_standings(standings: Standings) -> None:
    """A period gets a table of its own once it leaves a game out."""
    _show_players(standings.ranked(Period.EVER))
    if standings.order.season:
        click.echo("\nThis season")
        _show_players(standings.ranked(Period.SEASON))
    if standings.order.before_tonight:
        click.echo("\nTonight")
        _show_players(standings.ranked(Period.TONIGHT))


def _show_players(ranked: list[tuple[Player, Score]]) -> None:
    if not ranked:
        click.echo("Nobody has played yet.")
        return
    show_table(("Player", *_HEADINGS), [(_name(player), *score) for player, score in ranked])


def _name(player: Player) -> str:
    name = player.name.upper() if player.kind == "color" else player.name
    return printable(f"{name} bot" if player.kind == "bot" else name)


def _show_die(title: str, tally: list[int]) -> None:
    click.echo(f"\n{title}")
    show_table(("Face", *map(str, FACES), "All"), [("Rolls", *tally, sum(tally))])
    click.echo(click.wrap_text(explanation(tally)))
