"""The flags and the input that several commands share."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from io import BufferedIOBase, BytesIO
from pathlib import Path
from typing import Any, Final, TypeVar, cast

import click

from wahoo_pi.config.config_file import DEFAULTS, Config, read_config
from wahoo_pi.config.paths import default_state_dir
from wahoo_pi.config.syntax import read_toml
from wahoo_pi.rules.board import BOARDS, Board
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import PRESETS, Rules
from wahoo_pi.words.spelling import fold, quoted_value
from wahoo_pi.words.values import CUSTOM, overridden, read_board, read_rule_keys, read_rules

Command = TypeVar("Command", bound=Callable[..., Any])

STANDARD_INPUT: Final = "-"


def standard_input() -> BufferedIOBase:
    """Return standard input, or an empty stream if it was closed."""
    return cast(BufferedIOBase, sys.stdin.buffer) if sys.stdin else BytesIO()


def _path(_context: click.Context, _option: click.Parameter, typed: str | None) -> Path | None:
    """Leave the path unchecked, since the service must go on to show a bad config's fault."""
    # An unset shell variable gives an empty path, which Path would turn into ".".
    if typed == "":
        raise click.BadParameter("it is empty: give a path, or leave the flag out.")
    return None if typed is None else Path(typed)


def _state_dir(context: click.Context, option: click.Parameter, typed: str | None) -> Path:
    return _path(context, option, typed) or default_state_dir()


_state_dir_flag = partial(
    click.option, "--state-dir", metavar="DIR", help="The folder of the saved games."
)
state_dir_option = _state_dir_flag(callback=_state_dir)
optional_state_dir_option = _state_dir_flag(callback=_path)
"""This flag passes None in place of the default folder."""
config_option = click.option(
    "--config", callback=_path, metavar="FILE", help="The config file to read."
)
file_argument = click.argument("file", callback=_path)
game_option = click.option(
    "--game", "number", type=int, metavar="N", help="The Nth saved game, from 1."
)
json_option = click.option("--json", "as_json", is_flag=True, help="One JSON object, for programs.")


def board_and_rule_options(command: Command) -> Command:
    """Add the flags that pass `board: str | None` and `rule_texts: tuple[str, ...]`."""
    board = click.option("--board", metavar="NAME", help=f"One of {', '.join(BOARDS)}.")
    rule = click.option(
        "--rule",
        "rule_texts",
        metavar="KEY=VALUE",
        multiple=True,
        help=f"A house rule, such as shortcut=true or enter_on=1,6; or preset= one of "
        f"{', '.join(PRESETS)}. May be repeated.",
    )
    return board(rule(command))


def board_and_rules(
    config: Path | None, board: str | None, rule_texts: Sequence[str]
) -> tuple[Board, Rules]:
    """Return the board and rules. The flags override the config, if one is given."""
    chosen, rule_keys = board_and_rule_keys(given_config(config), board, rule_texts)
    return chosen, read_rules(rule_keys, chosen)


def given_config(path: Path | None) -> Config:
    """Read a config only if one is named, and else return the defaults."""
    return DEFAULTS if path is None else read_config(path)


def board_and_rule_keys(
    config: Config, board: str | None, rule_texts: Sequence[str]
) -> tuple[Board, dict[str, Any]]:
    """Return the board, and the rules as keys that a later request can still override."""
    chosen = config.settings.table.board
    if board is not None and not fold(board) == chosen.name == CUSTOM:
        chosen = read_board(board)
    flags: dict[str, Any] = {}
    for text in rule_texts:
        flags |= _read_rule_flag(text)
    return chosen, overridden(config.given["rules"], flags)


def _read_rule_flag(text: str) -> dict[str, Any]:
    key, equals, value = text.partition("=")
    if not equals or not value.strip():
        raise WahooError(f"--rule takes KEY=VALUE, such as shortcut=true, not {quoted_value(text)}")
    try:
        document = read_toml(f"value = {value}")
    except WahooError:  # The rule's own reader gives the better message.
        document = {}
    return read_rule_keys({key: document["value"] if len(document) == 1 else value})
