"""Reads config files into the settings in force."""

from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Final, NamedTuple

from wahoo_pi.config.keys import Reader
from wahoo_pi.config.paths import BOOT_FILE_NAME, config_files
from wahoo_pi.config.pin_checks import check_pins
from wahoo_pi.config.settings import PROFILES, SECTIONS, TOP, Given, Settings
from wahoo_pi.config.syntax import read_toml
from wahoo_pi.config.wifi import speaks_of_wifi
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import RULE_KEYS
from wahoo_pi.words.colors import for_seats
from wahoo_pi.words.spelling import withholding
from wahoo_pi.words.textfile import read_text
from wahoo_pi.words.values import (
    BOARD_KEYS,
    dice_for,
    match_spelling,
    read_board,
    read_keys,
    read_rule_keys,
    read_rules,
)

MAX_BYTES: Final = 65_536
MAX_LINE: Final = 4_096
_MOST_LINES_TRIED: Final = 100

_KEYS: Final = {
    "": (*TOP, *SECTIONS, "board", "rules"),
    **{section: tuple(readers) for section, readers in SECTIONS.items()},
    "board": BOARD_KEYS,
    "rules": ("preset", *RULE_KEYS),
}
"""Each section has these keys. The one with no name is the top of the file."""


class Config(NamedTuple):
    settings: Settings
    given: Mapping[str, Mapping[str, Any]]
    """This is what the files themselves say, by section."""
    files: Mapping[Path, Mapping[str, Mapping[str, Any]]] = {}
    """This is what each file says. A later one overrides an earlier one."""


DEFAULTS: Final = Config(Settings(), {section: {} for section in _KEYS})


def load(path: Path | None) -> Settings:
    """Return the settings of a file. With None, the default files are read."""
    return read_config(path).settings


def read_config(path: Path | None) -> Config:
    return read_files(config_files(path))


def read_files(paths: Sequence[Path]) -> Config:
    """Read each file over the last. A clash between two of them is blamed on the later one.

    A mistyped password can stand anywhere. So the refusal of a file that may hold one repeats
    none of its text, and gives the line's number instead.
    """
    config = DEFAULTS
    for path in paths:
        text = read_text(path, MAX_BYTES, MAX_LINE)
        is_private = path.name == BOOT_FILE_NAME or speaks_of_wifi(text)
        with withholding(is_private):
            try:
                config = _overridden(config, path, text)
            except WahooError as error:
                line = _line_of(error, config, path, text) if is_private else ""
                raise error.at(line).at(path) from None
    return config


def _line_of(fault: WahooError, config: Config, path: Path, text: str) -> str:
    """Find the line that brings a fault, by reading ever more of the file, as TOML keeps none."""
    if fault.where.startswith("line "):
        return ""
    lines = text.split("\n")
    in_use = (number for number, line in enumerate(lines, 1) if line.partition("#")[0].strip())
    for number in islice(in_use, _MOST_LINES_TRIED):
        try:
            _overridden(config, path, "\n".join(lines[:number]))
        except WahooError as error:
            if error.args == fault.args:
                return f"line {number}"
    return ""


def _overridden(config: Config, path: Path, text: str) -> Config:
    said = _given(read_toml(text))
    given = {section: {**config.given[section], **keys} for section, keys in said.items()}
    settings = _settings(given) if any(said.values()) else config.settings
    check_pins(settings)
    return Config(settings, given, {**config.files, path: said})


def _given(document: Mapping[str, object]) -> dict[str, dict[str, Any]]:
    top = _section("", document)
    return {
        "": _values("", {key: top[key] for key in TOP if key in top}, TOP),
        **{
            name: _values(f"{name}.", _section(name, top.get(name, {})), readers)
            for name, readers in SECTIONS.items()
        },
        "board": _section("board", top.get("board", {})),
        "rules": read_rule_keys(_section("rules", top.get("rules", {}))),
    }


def _settings(given: Mapping[str, Mapping[str, Any]]) -> Settings:
    profile = PROFILES[given[""].get("profile", Settings().profile)]
    sections = {name: getattr(profile, name)._replace(**given[name]) for name in SECTIONS}
    table = sections["table"]
    dice = dice_for(given["table"].get("dice"), table.extra_roll, "table.")
    board = read_board({"name": given["table"].get("board", "standard"), **given["board"]})
    colors = for_seats(table.colors, max(board.seats, len(table.colors)))
    sections["table"] = table._replace(board=board, colors=colors, dice=dice.number)
    keys = frozenset((section, key) for section in given for key in given[section])
    rules = read_rules(given["rules"], board)
    return profile._replace(**given[""], **sections, rules=rules, given=Given(keys))


def _values(prefix: str, keys: Mapping[str, object], readers: dict[str, Reader]) -> dict[str, Any]:
    return {key: readers[key](prefix + key, value) for key, value in keys.items()}


def _section(name: str, table: object) -> dict[str, object]:
    """Return a section's keys, properly spelt. A key of another section is refused."""
    if isinstance(table, Mapping):
        for typed in table:
            if not match_spelling(typed, _KEYS[name]):
                _refuse_stray(typed, name)
    elif name == "board":
        _refuse_stray(name, "")
    return read_keys(f"[{name}]" if name else "the top of the file", table, _KEYS[name])


def _refuse_stray(typed: str, section: str) -> None:
    homes = {
        f"under [{home}]" if home else "to the top, before any section": key
        for home, keys in {**_KEYS, "": TOP}.items()
        if (key := match_spelling(typed, keys))
    }
    if key := next(iter(homes.values()), None):
        found = f"under [{section}]" if section else "before any section"
        raise WahooError(f"{key} does not belong {found}", f"move it {' or '.join(sorted(homes))}")
