"""The rules pages of set-up, in the words that a player knows."""

from dataclasses import replace
from functools import partial
from typing import Any, Final

from wahoo_pi.describe.language import later
from wahoo_pi.describe.words import either
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.options import FACE_SETS, FACES, NAMED_VALUES, PRESETS, Rules
from wahoo_pi.ui.lists import Offer, Option, following, opens, refuse, yes_or_no
from wahoo_pi.ui.table import Table

_PRESETS: Final = {
    "classic": later("classic"),
    "shortcut": later("shortcut"),
    "partners": later("teams"),
    "common": later("common"),
    "aggravation": later("Aggravation"),
}

_LABELS: Final = {
    "shortcut": later("Shortcut"),
    "partners": later("Teams"),
    "enter_on": later("Get out on"),
    "roll_again_on": later("Roll again on"),
    "roll_again_when_stuck": later("Again if stuck"),
    "pass_own": later("Jump own"),
    "center_entry": later("Into center"),
    "center_exit_on": later("Leave center"),
    "center_exit": later("Center exit"),
    "corner_hopping": later("Hop corners"),
    "land_on_partner": later("Bump partner"),
    "help_partner": later("Help partner"),
    "three_sixes": later("Three 6s"),
}

_VALUES: Final = {
    "pass_own": (later("yes"), later("not in home"), later("never")),
    "center_entry": (later("any corner"), later("1st corner")),
    "center_exit": (later("across"), later("last corner"), later("you pick")),
    "land_on_partner": (later("no"), later("yes")),
    "help_partner": (later("if stuck"), later("once home")),
    "three_sixes": (later("are fine"), later("lose turn"), later("send back")),
}
"""Words for each of NAMED_VALUES, in the same order."""

_VARIATIONS: Final = ("shortcut", "partners")


def variations(table: Table) -> Offer:
    say, preset = table.say, _preset(table.preferences.rules)
    options = [
        *(_option(table, key) for key in _VARIATIONS),
        Option(say("Style"), _next_preset, say(_PRESETS[preset]) if preset else say("our own")),
        Option(say("House rules..."), opens(_house_rules)),
    ]
    return Offer(say("Rules"), options)


def _house_rules(table: Table) -> Offer:
    options = [_option(table, key) for key in _LABELS if key not in _VARIATIONS]
    return Offer(table.say("House rules"), options)


def _option(table: Table, key: str) -> Option:
    say, value = table.say, getattr(table.preferences.rules, key)
    label = say(_LABELS[key])
    if key in FACE_SETS:
        shown = either(say, value) if len(value) < 3 else "".join(map(str, value))
        return Option(label, opens(partial(_faces, key)), shown)
    if key not in NAMED_VALUES:
        return Option(label, partial(_change, key, not value), yes_or_no(say, value))
    values = NAMED_VALUES[key]
    if key == "center_exit" and not table.preferences.board.has_opposites:
        value = "nearest_home" if value == "diagonal" else value
        step = following(values[1:], value)
    else:
        step = following(values, value)
    return Option(label, partial(_change, key, step), say(_VALUES[key][values.index(value)]))


def _faces(key: str, table: Table) -> Offer:
    say, faces = table.say, getattr(table.preferences.rules, key)
    options = [
        Option(
            say("a {face}", face=face),
            partial(_change, key, tuple(sorted({*faces} ^ {face}))),
            yes_or_no(say, face in faces),
        )
        for face in FACES
    ]
    return Offer(say(_LABELS[key]), options)


def _change(key: str, value: Any, table: Table) -> Table:
    say = table.say
    try:
        rules = replace(table.preferences.rules, **{key: value})
    except WahooError:
        return refuse(table, say("With that, the game could never end."))
    if rules.partners and not table.preferences.board.has_opposites:
        return refuse(table, say("Partners sit opposite. This board has no such seats."))
    return table.preferring(table.preferences._replace(rules=rules))


def _preset(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)


def _next_preset(table: Table) -> Table:
    """The config's rules stay in the round, so that one stray press cannot lose them."""
    preferences = table.preferences
    styles = [
        rules
        for rules in dict.fromkeys((*PRESETS.values(), table.settings.rules))
        if preferences.board.has_opposites or not rules.partners
    ]
    return table.preferring(preferences._replace(rules=following(styles, preferences.rules)))
