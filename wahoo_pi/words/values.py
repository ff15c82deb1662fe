"""Values from a config, a flag or JSON, read leniently: "yes" is true and "3" is 3.

Boards and rules are read from such values, and written back to them.

Each reader is given the key that the value came under, to name it in a refusal.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Final

from wahoo_pi.rules.board import BOARDS, STANDARD, Board
from wahoo_pi.rules.dice import DOUBLES, Dice, ExtraRoll
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import (
    CLASSIC,
    FACE_SETS,
    FACES,
    NAMED_VALUES,
    PRESETS,
    RULE_KEYS,
    SWITCHES,
    Faces,
    Rules,
)
from wahoo_pi.rules.position import check_seats
from wahoo_pi.rules.routes import as_played
from wahoo_pi.words.spelling import fold, hint, quoted_value

_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "1", "sim"), True),
    **dict.fromkeys(("false", "no", "off", "0", "nao"), False),
}


def bad_value(key: str, wanted: str, value: object) -> WahooError:
    return WahooError(f"{key} must be {wanted}, not {quoted_value(value)}")


def read_switch(key: str, value: object) -> bool:
    if isinstance(value, int) and value in (0, 1):
        return bool(value)
    if isinstance(value, str) and fold(value) in _SWITCHES:
        return _SWITCHES[fold(value)]
    raise bad_value(key, "true or false", value)


def read_whole(key: str, value: object, allowed: Sequence[int], wanted: str = "") -> int:
    """Read one of `allowed`. A refusal gives `wanted`, or else their range."""
    number = _number(value)
    if number is None or number % 1 or int(number) not in allowed:
        raise bad_value(key, wanted or f"a whole number from {allowed[0]} to {allowed[-1]}", value)
    return int(number)


def read_seconds(key: str, value: object, least: float, most: float) -> float:
    number = _number(value)
    if number is None or not least <= number <= most:
        raise bad_value(key, f"a number of seconds from {least:g} to {most:g}", value)
    return float(number)


def read_choice(
    key: str, value: object, valid: Collection[str], aliases: Mapping[str, str] | None = None
) -> str:
    """Read one of `valid`, in its proper spelling. `aliases` are other names for them."""
    if not isinstance(value, str):
        raise bad_value(key, f"one of {', '.join(valid)}", value)
    names = {**(aliases or {}), **{name: name for name in valid}}
    if (name := match_spelling(value, names)) is not None:
        return names[name]
    raise WahooError(f"{key} cannot be {quoted_value(value)}", hint(value, valid))


def read_list(key: str, value: object, wanted: str, most: int) -> list[object]:
    """Read a list, text with commas between the items, or one number alone."""
    if isinstance(value, str):
        value = [item.strip() for item in re.split("[,;]", value)] if value.strip() else []
    elif isinstance(value, int) and not isinstance(value, bool):
        value = [value]
    if not isinstance(value, list | tuple):
        raise bad_value(key, wanted, value)
    if len(value) > most:
        raise WahooError(f"{key} takes at most {most} items, not {len(value)}")
    return list(value)


def read_keys(what: str, table: object, valid: Collection[str]) -> dict[str, object]:
    """Read a table, and spell its keys properly. An unknown or repeated key is refused."""
    if not isinstance(table, Mapping):
        raise bad_value(what, "a table of keys and values", table)
    keys: dict[str, object] = {}
    for typed, value in table.items():
        key = match_spelling(str(typed), valid)
        if key is None:
            raise WahooError(
                f"unknown key {quoted_value(typed)} in {what}", hint(str(typed), valid)
            )
        if key in keys and isinstance(value, Mapping):
            raise WahooError(f"[{key}] is given twice in {what}", "put all its keys under one")
        if key in keys:
            raise WahooError(f"{key} is given twice in {what}", "keep one")
        keys[key] = value
    return keys


def match_spelling(word: str, valid: Collection[str]) -> str | None:
    """Return the valid word that matches, ignoring case, accents, spaces and dashes."""
    if word in valid:
        return word
    typed = fold(word).replace("_", "")
    return next((name for name in valid if fold(name).replace("_", "") == typed), None)


def _number(value: object) -> float | None:
    if isinstance(value, str):
        text = value.strip().lower()
        if re.fullmatch(r"0x[0-9a-f]{1,8}", text):
            return int(text, 16)
        # A comma is a decimal mark only where it could not be marking thousands.
        if re.fullmatch(r"[0-9]{1,15}(\.[0-9]*|,[0-9]{1,2})?|\.[0-9]+|0,[0-9]+", text):
            return float(text.replace(",", "."))
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


CUSTOM: Final = "custom"
COUNTS: Final = ("seats", "step", "first_corner", "turn_off")
SHAPE_KEYS: Final = (*COUNTS, "arm_width")
BOARD_KEYS: Final = (*SHAPE_KEYS, "marbles", "direction")
CLOCKWISE, COUNTERCLOCKWISE = "clockwise", "counterclockwise"
_DIRECTIONS: Final = {
    "anticlockwise": COUNTERCLOCKWISE,
    "horario": CLOCKWISE,
    "anti_horario": COUNTERCLOCKWISE,
}


def read_rules(mapping: object, board: Board) -> Rules:
    """`preset` applies first and the other keys override it. The rules must fit the board."""
    given = read_rule_keys(mapping)
    rules = replace(PRESETS[given.pop("preset")] if "preset" in given else CLASSIC, **given)
    check_seats(board, rules, range(board.seats))
    if given.get("center_exit") == "diagonal" and not board.has_opposites:
        raise WahooError(
            f'center_exit cannot be "diagonal" on a board of {board.seats} seats, where no corner '
            "is opposite",
            'use "nearest_home" or "any"',
        )
    return as_played(rules, board)


def read_rule_keys(mapping: object) -> dict[str, Any]:
    """Return only the keys that are given, each with its proper spelling and value."""
    keys = read_keys("rules", mapping, ("preset", *RULE_KEYS))
    return {key: _read_rule(key, value) for key, value in keys.items()}


def overridden(rule_keys: Mapping[str, Any], later: object) -> dict[str, Any]:
    """Lay later rule keys over earlier ones. A later preset starts afresh."""
    given = read_rule_keys(later)
    return given if "preset" in given else {**rule_keys, **given}


def write_rules(rules: Rules, board: Board) -> dict[str, Any]:
    """Return every key with its value, defaults included."""
    played = as_played(rules, board)
    values = {key: getattr(played, key) for key in RULE_KEYS}
    return {key: list(value) if key in FACE_SETS else value for key, value in values.items()}


def read_board(value: object) -> Board:
    """Read a board's name, or a table: the four counts, or a `name`, and perhaps the other keys."""
    if not isinstance(value, Mapping):
        return BOARDS[read_choice("board", value, BOARDS)]
    given = read_keys("board", value, ("name", *BOARD_KEYS))
    name = read_choice("board", given.get("name", STANDARD.name), (*BOARDS, CUSTOM))
    numbers: dict[str, Any] = {
        key: read_count(key, given[key]) for key in (*SHAPE_KEYS, "marbles") if key in given
    }
    missing = [key for key in COUNTS if key not in given]
    if missing and (name == CUSTOM or len(missing) < len(COUNTS)):
        raise WahooError("a board of your own needs four counts", f"add {', '.join(missing)}")
    named = BOARDS.get(name, STANDARD)
    if not missing and any(numbers[key] != getattr(named, key) for key in COUNTS):
        name = CUSTOM
    clockwise = read_clockwise(given.get("direction", CLOCKWISE))
    return replace(named, name=name, clockwise=clockwise, **numbers)


def read_clockwise(value: object) -> bool:
    directions = (CLOCKWISE, COUNTERCLOCKWISE)
    return read_choice("board direction", value, directions, _DIRECTIONS) == CLOCKWISE


def read_count(key: str, value: object) -> int:
    """Read any whole number. `Board` checks its range, and says why."""
    return read_whole(f"board {key}", value, range(10**9), "a small whole number, as counted")


def write_board(board: Board) -> str | dict[str, Any]:
    """Return the name of an unchanged named board, or else every key."""
    return board.name if BOARDS.get(board.name) == board else board_keys(board)


def board_keys(board: Board) -> dict[str, Any]:
    """Return every key with its value, but `arm_width` only where it was given."""
    return {
        "name": board.name if board.name in BOARDS else CUSTOM,
        **{key: getattr(board, key) for key in (*SHAPE_KEYS, "marbles") if getattr(board, key)},
        "direction": CLOCKWISE if board.clockwise else COUNTERCLOCKWISE,
    }


def _read_rule(key: str, value: object) -> object:
    if key in SWITCHES:
        return read_switch(key, value)
    if key in FACE_SETS:
        return _read_faces(key, value)
    return read_choice(key, value, PRESETS if key == "preset" else NAMED_VALUES[key])


def read_extra_roll(key: str, value: object) -> ExtraRoll:
    word = fold(value) if isinstance(value, str) else None
    if word in (DOUBLES, "double"):
        return DOUBLES
    try:
        return () if word in ("nothing", "never") else _read_faces(key, value)
    except WahooError:
        wanted = '"doubles", "none", or die faces such as [6] or [1, 6]'
        raise bad_value(key, wanted, value) from None


def dice_for(number: int | None, extra_roll: ExtraRoll, prefix: str = "") -> Dice:
    """Return the dice. With no number given, doubles need two and anything else needs one.

    `prefix` goes before the key's name in a refusal.
    """
    if extra_roll != DOUBLES:
        return Dice(number or 1, extra_roll)
    if number == 1:
        raise WahooError(
            f'{prefix}extra_roll is "doubles", which one die cannot roll',
            "set dice to 2, or give faces such as [6]",
        )
    return Dice(2, extra_roll)


def _read_faces(key: str, value: object) -> Faces:
    wanted = "die faces from 1 to 6, such as [1, 6]"
    if isinstance(value, str):
        listed = value.strip().removeprefix("[").removesuffix("]").replace(",", " ").split()
        value = [] if [word.lower() for word in listed] == ["none"] else listed
    faces = read_list(key, value, wanted, len(FACES))
    return tuple(sorted({read_whole(key, face, FACES, wanted) for face in faces}))
