"""Between the config and a choice made on the device, the one changed last wins.

A Pi has no clock to trust. So each choice is stored with what the config said at the time:
its value, and the keys that gave it, if any. If the value differs now, or another key gives it,
the config was changed later.

    {"rules.shortcut": {"chosen": true, "config": false, "given": ["preset"]}}

The roster is not such a choice. It is stored whole, and the config's names join it.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Final

from wahoo_pi.config.keys import read_colors
from wahoo_pi.config.preferences import CONFIG_KEYS, DEVICE_SETTINGS, Preferences
from wahoo_pi.config.settings import NOBODY, PERSON, PlayMode, Settings
from wahoo_pi.records.roster import Roster, read_roster, write_roster
from wahoo_pi.rules.board import DEFAULT_MARBLES, MAX_MARBLES, MAX_SEATS, Board
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import CLASSIC, RULE_KEYS, Rules
from wahoo_pi.rules.position import check_seats
from wahoo_pi.words.values import (
    SHAPE_KEYS,
    board_keys,
    read_board,
    read_choice,
    read_clockwise,
    read_list,
    read_rules,
    read_whole,
    write_board,
    write_rules,
)
from wahoo_pi.words.vocabulary import BOT_NAMES

GIVEN_BY: Final = {
    **{name: {key} for name, key in CONFIG_KEYS.items()},
    "board": {("table", "board"), *(("board", key) for key in SHAPE_KEYS)},
    "phones": {("web", "phones"), ("web", "listen")},
    "direction": {("board", "direction")},
    "marbles": {("board", "marbles")},
    "colors": {("table", "colors")},
    "people": {("table", "names")},
    **{f"rules.{key}": {("rules", key), ("rules", "preset")} for key in RULE_KEYS},
}
"""These keys of the config set the same thing as each choice."""


def to_store(settings: Settings, preferences: Preferences) -> dict[str, Any]:
    """Return the choices that differ from the config, as JSON values."""
    config = _written(Preferences.of(settings, preferences.roster))
    stored: dict[str, Any] = {}
    if preferences.roster.people:
        stored["roster"] = write_roster(preferences.roster)
    for key, chosen in _written(preferences).items():
        if chosen != config[key]:
            stored[key] = {"chosen": chosen, "config": config[key]}
            if given := _given(settings, key):
                stored[key]["given"] = given
    return stored


def in_force(settings: Settings, stored: object) -> tuple[Preferences, dict[str, Any]]:
    """Return the preferences to play by, and the part of `stored` that still counts.

    A choice is dropped if the config has changed since, if it cannot be read, or if it cannot
    be played with those before it.
    """
    entries = stored if isinstance(stored, Mapping) else {}
    preferences = Preferences.of(settings, read_roster(entries.get("roster")))
    values = _written(preferences)
    later = {}
    for key, config in values.items():
        entry = _shapes_only(entries.get(key)) if key == "board" else entries.get(key)
        if isinstance(entry, Mapping) and _is_later(entry, config, _given(settings, key)):
            later[key] = entry["chosen"]
    # The choices are tried together first, as a five-seat board fits only its own rules.
    try:
        preferences = _read(values | later, preferences.roster)
    except WahooError:
        for key, chosen in later.items():
            with suppress(WahooError):
                preferences = _read(values | {key: chosen}, preferences.roster)
                values[key] = chosen
    return preferences, to_store(settings, preferences)


def _shapes_only(entry: Any) -> object:
    """Return the board's entry without the direction, which earlier releases stored in it."""
    with suppress(WahooError, KeyError, TypeError):
        return {**entry, **{key: _shape(read_board(entry[key])) for key in ("chosen", "config")}}
    return None


def _shape(board: Board) -> str | dict[str, Any]:
    return write_board(replace(board, marbles=DEFAULT_MARBLES, clockwise=True))


def _is_later(entry: Mapping[str, Any], config: object, given: list[str]) -> bool:
    """Say whether the choice is newer than the config. Adding a key changes the config too."""
    before = entry.get("given")
    newly_given = any(not isinstance(before, list) or key not in before for key in given)
    return "chosen" in entry and entry.get("config") == config and not newly_given


def _given(settings: Settings, choice: str) -> list[str]:
    return sorted(key for _, key in settings.given.keys.intersection(GIVEN_BY.get(choice, ())))


def _written(preferences: Preferences) -> dict[str, Any]:
    """Return each choice as JSON. The board comes first, since rules and players must fit it."""
    board, players = preferences.board, preferences.players
    return {
        **{name: each.write(getattr(preferences, name)) for name, each in DEVICE_SETTINGS.items()},
        "board": _shape(board),
        "taught": sorted(preferences.taught),
        "counted_board": preferences.counted_board and _shape(preferences.counted_board),
        "direction": board_keys(board)["direction"],
        "marbles": board.marbles,
        **{f"rules.{key}": value for key, value in write_rules(preferences.rules, board).items()},
        "players": None if set(players) == {PERSON} else list(players),
        "colors": list(preferences.colors),
        "people": list(preferences.people),
    }


def _read(values: Mapping[str, object], roster: Roster) -> Preferences:
    marbles = read_whole("marbles", values["marbles"], range(1, MAX_MARBLES + 1))
    clockwise = read_clockwise(values["direction"])
    board = replace(read_board(values["board"]), marbles=marbles, clockwise=clockwise)
    rules = read_rules({key: values[f"rules.{key}"] for key in RULE_KEYS}, board)
    others = {name: each.read(name, values[name]) for name, each in DEVICE_SETTINGS.items()}
    seating_rules = CLASSIC if others["way"] is PlayMode.TURNS else rules  # It has no teams.
    players = _read_players(values["players"], board, seating_rules)
    return Preferences(
        board=board,
        taught=frozenset(map(str, read_list("taught", values["taught"], "a list", 100))),
        counted_board=read_board(counted) if (counted := values["counted_board"]) else None,
        rules=rules,
        players=players,
        colors=read_colors("colors", values["colors"]),
        roster=roster,
        people=_read_people(values["people"], roster),
        **others,
    )


def _read_people(value: object, roster: Roster) -> tuple[int | None, ...]:
    """A seat whose person is not listed has no name."""
    picked = [*read_list("people", value, "a list", MAX_SEATS), *[None] * MAX_SEATS][:MAX_SEATS]
    return tuple(next((p.number for p in roster.listed if p.number == n), None) for n in picked)


def _read_players(value: object, board: Board, rules: Rules) -> tuple[str, ...]:
    """None is a person in every seat, however many there are."""
    if value is None:
        return (PERSON,) * board.seats
    players = tuple(
        read_choice("players", player, (PERSON, NOBODY, *BOT_NAMES))
        for player in read_list("players", value, "a list", MAX_SEATS)
    )
    if len(players) != board.seats:
        raise WahooError("the players are those of another board")
    check_seats(board, rules, [seat for seat, player in enumerate(players) if player != NOBODY])
    return players
