"""`wahoo-pi board`: the board in force, to check against the wood or to drill."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import click
from rich.console import Console

from wahoo_pi.cli.flags import board_and_rule_keys, config_option, state_dir_option
from wahoo_pi.config.config_file import Config, read_config
from wahoo_pi.config.remembered import in_force
from wahoo_pi.drawing import board_svg
from wahoo_pi.drawing.board_cells import LARGE, MEDIUM, Rows, colored, counted, empty, plain, shaped
from wahoo_pi.drawing.layout import layout
from wahoo_pi.rules.board import BOARDS, Board
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage.read_only import remembered
from wahoo_pi.words import colors
from wahoo_pi.words.values import board_keys


@click.command("board")
@click.option("--board", "name", metavar="NAME", help=f"One of {', '.join(BOARDS)}.")
@click.option(
    "--template",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    metavar="FILE.svg",
    help="Write a true-to-scale drilling template.",
)
@click.option(
    "--marble",
    type=float,
    metavar="MM",
    help=f"The template's marble diameter.  [default: {board_svg.USUAL_MARBLE:g}]",
)
@click.option(
    "--pitch",
    type=float,
    metavar="MM",
    help=f"From one hole to the next.  [default: the marble + {board_svg.FINGER_ROOM}]",
)
@config_option
@state_dir_option
def command(
    name: str | None,
    template: Path | None,
    marble: float | None,
    pitch: float | None,
    config: Path | None,
    state_dir: Path,
) -> None:
    """Draw the board in force with its counts, or write its drilling template."""
    configured = _with_device_choices(read_config(config), state_dir)
    board, _ = board_and_rule_keys(configured, name, ())
    hues = colors.hues(colors.for_seats(configured.settings.table.colors, board.seats))
    if template:
        marble = board_svg.USUAL_MARBLE if marble is None else marble
        _write(template, board_svg.template(board, hues, marble, pitch))
    elif marble is not None or pitch is not None:
        raise WahooError("--marble and --pitch size a template", "add --template FILE.svg")
    else:
        _show(board, hues)


def _with_device_choices(config: Config, state_dir: Path) -> Config:
    try:
        chosen, _ = in_force(config.settings, remembered(state_dir))
    except WahooError as error:
        click.echo(f"The device's own choices are left out: {error}", err=True)
        return config
    # A short game has fewer marbles, but the wood keeps its holes.
    board = replace(chosen.board, marbles=config.settings.table.board.marbles)
    table = config.settings.table._replace(board=board, colors=chosen.colors)
    return config._replace(settings=config.settings._replace(table=table))


def _write(path: Path, svg: str) -> None:
    if path.suffix.lower() != ".svg":
        raise WahooError("a template is an SVG file", f"give a name that ends in .svg, not {path}")
    try:
        path.write_text(svg, encoding="utf-8")
    except OSError as error:
        raise WahooError(
            f"cannot write {path}: {error.strerror}", "choose another place"
        ) from error
    click.echo(f"Wrote {path}. Print it at 100% and measure its scale bar before you drill.")


def _show(board: Board, hues: Sequence[str]) -> None:
    console = Console()
    rows, caption = _drawing(board, hues, console.width if console.is_terminal else None)
    if console.color_system and not console.no_color:
        console.print(colored(rows))
    else:
        click.echo("\n".join(map(plain, rows)).strip("\n"))
    click.echo(f"\n{caption}\n")
    counts = board_keys(board) | {
        "track": board.track,
        "corners": " ".join(map(str, board.corners)),
        "arm_width": layout(board).arm_width or "none, as it is drawn as a ring",
    }
    for key, value in counts.items():
        click.echo(f"{key:<14}{value}")


def _drawing(board: Board, hues: Sequence[str], width: int | None) -> tuple[Rows, str]:
    holes = layout(board)
    numbered = shaped(counted(holes, hues), LARGE)
    assert numbered, "no two holes are close enough to share a cell at this scale"
    small = shaped(empty(holes, hues), MEDIUM)
    if small and width and len(numbered[0]) > width:
        return small, f"To number the holes, widen the terminal to {len(numbered[0])} columns."
    return numbered, "Seat 1 counts from its start, 0. b is its base, h its home, c the center."
