"""`wahoo-pi match`: bots against each other."""

import json
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.progress import track

from wahoo_pi.bots.choosing import BOTS
from wahoo_pi.bots.match import games, wilson
from wahoo_pi.cli.flags import board_and_rule_options, board_and_rules, config_option
from wahoo_pi.cli.output import show_table
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.moves import Referee, referee_for
from wahoo_pi.words.values import read_choice

EXAMPLE = "expert,random,random,random"
MOST_GAMES = 1_000_000_000  # the progress bar needs a count that fits a 32-bit Pi


@click.command("match", short_help="Let bots play each other, and count the wins.")
@click.argument("lineup", nargs=-1, required=True, metavar="BOT,BOT,...")
@click.option(
    "--games",
    "count",
    type=click.IntRange(1, MOST_GAMES),
    required=True,
    metavar="N",
    help="How many to play.",
)
@click.option("--seed", type=int, metavar="N", help="The same seed gives the same games.")
@board_and_rule_options
@click.option("--json", "as_json", is_flag=True, help="Print the counts as JSON.")
@config_option
def command(
    lineup: tuple[str, ...],
    count: int,
    seed: int | None,
    board: str | None,
    rule_texts: tuple[str, ...],
    as_json: bool,
    config: Path | None,
) -> None:
    """Let bots play each other, and give each one's win rate with its 95% interval.

    A BOT is random, greedy or expert. Everyone moves on one seat after each game. Two bots sit
    opposite. With partners, the first of four bots plays with the third, and both score a win.
    The board is standard and the rules classic, unless a flag or --config says otherwise.

    \b
      wahoo-pi match expert,random,random,random --games 1000
      wahoo-pi match expert,greedy --games 500 --rule preset=common --json
    """
    referee = referee_for(*board_and_rules(config, board, rule_texts))
    # With a space after each comma, the list arrives in pieces.
    words = " ".join(lineup).replace(",", " ").split()
    names = [read_choice("a bot", word, BOTS) for word in words]
    _check_count(referee, len(names))
    results = games(referee, [BOTS[name] for name in names], seed)
    wins, rolls = [0] * len(names), 0
    for _ in _with_progress(range(count)):
        result = next(results)
        rolls += result.rolls
        for winner in result.winners:
            wins[winner] += 1
    if as_json:
        click.echo(json.dumps({"games": count, "rolls": rolls, "wins": wins}))
    else:
        _show(names, wins, count, rolls)


def _check_count(referee: Referee, bots: int) -> None:
    board = referee.board
    if not 2 <= bots <= board.seats:
        raise WahooError(
            f"the {board.name} board takes 2 to {board.seats} bots, not {bots}",
            f"list one for each player, as in {EXAMPLE}",
        )
    if referee.rules.partners and (bots < 4 or bots % 2):
        raise WahooError(
            f"partners play in two or more teams of two, which {bots} bots do not make",
            "list four, as in expert,greedy,expert,greedy",
        )


def _with_progress(numbers: range) -> Iterable[int]:
    """The bar goes to standard error, and only if a person is watching it."""
    if not (sys.stderr and sys.stderr.isatty()):
        return numbers
    return track(numbers, "Playing", console=Console(stderr=True), transient=True)


def _show(names: Sequence[str], wins: Sequence[int], count: int, rolls: int) -> None:
    rows = []
    for name, won in zip(names, wins, strict=True):
        low, high = wilson(won, count)
        rows.append((name, won, f"{won / count:8.1%}", f"{low:5.1%} to {high:5.1%}"))
    show_table(("Bot", "Wins", "Win rate", "95% interval"), rows)
    click.echo(f"\nGames: {count:,}. Rolls: {rolls:,}, or {rolls / count:,.0f} a game.")
