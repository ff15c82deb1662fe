"""The form that sets up a game: its choices, and reading it back as the box's preferences."""

from dataclasses import replace
from typing import Any, Final
from unicodedata import category, normalize

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import NOBODY, PERSON, PlayMode, Settings
from wahoo_pi.rules.board import BOARDS, MAX_MARBLES, STANDARD, Board
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import FACE_SETS, FACES, NAMED_VALUES, PRESETS, RULE_LINES, Rules
from wahoo_pi.ui.lists import yes_or_no
from wahoo_pi.ui.setup.rule_pages import menu_order
from wahoo_pi.ui.signals import Denial, Denied, Snapshot
from wahoo_pi.web import scene
from wahoo_pi.words import colors
from wahoo_pi.words.language import N_, Say, say_in
from wahoo_pi.words.values import read_rule_keys, write_rules
from wahoo_pi.words.vocabulary import BOT_NAMES, WholeWords

MAX_NAME: Final = 40
"""For a new name. A longer one from the config can still be picked."""
_MARBLES: Final = range(1, MAX_MARBLES + 1)
_PLAYERS: Final = (PERSON, *BOT_NAMES, NOBODY)
_PRESET_LABELS: Final = {
    "classic": N_("Classic"),
    "shortcut": RULE_LINES["shortcut"].label,
    "partners": RULE_LINES["partners"].label,
    "common": N_("Common"),
    # Translators: the boxed game of that name.
    "aggravation": N_("Aggravation"),
}
"""The device lists no presets. One that is a single rule has the device's word for that rule."""


def form(settings: Settings, snapshot: Snapshot) -> dict[str, object]:
    say, chosen = say_in(snapshot.language), snapshot.chosen or Preferences.of(settings)
    players = {PERSON: say("person"), NOBODY: say("nobody")}
    return {
        "chosen": _filled_in(chosen),
        "people": sorted((person.name for person in chosen.roster.listed), key=str.casefold),
        "maxName": MAX_NAME,
        "players": [{"value": p, "label": players.get(p) or say(BOT_NAMES[p])} for p in _PLAYERS],
        "colors": [_color(say, color, hue) for color, hue in _colors(chosen).items()],
        "boards": [_board(say, chosen.on_board(b)) for b in _boards(settings, chosen).values()],
        "marbles": list(_MARBLES),
        "presets": [
            {"label": say(_PRESET_LABELS[name]), "rules": write_rules(rules, STANDARD)}
            for name, rules in PRESETS.items()
        ],
        "rules": [_rule(say, key) for key in menu_order()],
    }


def read_form(fields: dict[str, Any], settings: Settings, snapshot: Snapshot) -> Preferences:
    """Whether the seats can play by these rules is left to the box."""
    chosen = snapshot.chosen or Preferences.of(settings)
    boards = _boards(settings, chosen)
    match fields:
        case {
            "board": str(name),
            "marbles": int(marbles),
            "ownDie": bool(own_die),
            "seats": list(seats),
        } if name in boards and marbles in _MARBLES and len(seats) == boards[name].seats:
            chosen = chosen.on_board(replace(boards[name], marbles=int(marbles)))._replace(
                rules=_read_rules(chosen.rules, fields.get("rules", {})),
                way=PlayMode.OWN_DIE if own_die else PlayMode.REFEREE,
                two_colors_each=False,
            )
            return _read_seats(chosen, seats)
    raise Denied(Denial.MALFORMED)


def _read_rules(rules: Rules, fields: object) -> Rules:
    try:
        given = read_rule_keys(fields)
    except WahooError:
        raise Denied(Denial.MALFORMED) from None
    try:
        return replace(PRESETS[given.pop("preset")] if "preset" in given else rules, **given)
    except WahooError:
        raise Denied(Denial.ENDLESS) from None


def _read_seats(chosen: Preferences, seats: list[Any]) -> Preferences:
    picked: list[str] = []
    for seat, fields in enumerate(seats):
        match fields:
            case {"player": str(player), "name": str(name), "color": str(color)} if (
                player in _PLAYERS and color in _colors(chosen)
            ):
                chosen = _seated(chosen, seat, player, name if player == PERSON else "")
                picked.append(color)
            case _:
                raise Denied(Denial.MALFORMED)
    if len(set(picked)) < len(picked):
        raise Denied(Denial.SAME_COLOR)
    unchanged = tuple(picked) == colors.for_seats(chosen.colors, len(picked))
    return chosen if unchanged else chosen._replace(colors=tuple(picked))


def _seated(chosen: Preferences, seat: int, player: str, typed: str) -> Preferences:
    name = normalize("NFC", " ".join(typed.split()))
    if not name:
        return chosen.seating(seat, player)
    unfit = len(name) > MAX_NAME or any(category(letter) in ("Cc", "Cs") for letter in name)
    if unfit and not chosen.roster.called(name):
        raise Denied(Denial.BAD_NAME)
    try:
        roster = chosen.roster.add(name)
    except WahooError:
        raise Denied(Denial.ROSTER_FULL) from None
    person = roster.called(name)
    assert person
    return chosen._replace(roster=roster).seating(seat, player, person.number)


def _boards(settings: Settings, chosen: Preferences) -> dict[str, Board]:
    """By name, with the family's own among them, and in the family's direction of play."""
    boards, own = (*BOARDS.values(), settings.table.board, chosen.board), chosen.board
    return {b.name: replace(b, marbles=own.marbles, clockwise=own.clockwise) for b in boards}


def _colors(chosen: Preferences) -> dict[str, str]:
    """Each color's hue: the known ones, and those that the config names."""
    own = dict(zip(chosen.colors, colors.hues(chosen.colors), strict=True))
    return {color: hue for color, (_, hue) in colors.KNOWN.items()} | own


def _filled_in(chosen: Preferences) -> dict[str, object]:
    setup = chosen.setup()
    players = (
        (bot or PERSON) if seat in setup.playing else NOBODY for seat, bot in enumerate(setup.bots)
    )
    return {
        "board": setup.board.name,
        "marbles": setup.board.marbles,
        "ownDie": setup.own_die,
        "seats": [
            {"player": player, "name": name, "color": color}
            for player, name, color in zip(players, setup.names, setup.colors, strict=True)
        ],
        "rules": write_rules(setup.rules, setup.board),
    }


def _color(say: Say, color: str, hue: str) -> dict[str, object]:
    label = colors.color_name(say, color)
    return {"value": color, "label": label, "hue": hue, "light": colors.is_light(hue)}


def _board(say: Say, chosen: Preferences) -> dict[str, object]:
    board, setup = chosen.board, chosen.setup()
    holes = say("{count} holes", count=board.track)
    return {
        "value": board.name,
        "label": say("{seats} seats, {holes}", seats=board.seats, holes=holes),
        "seats": board.seats,
        "colors": setup.colors,
        "table": scene.table(WholeWords.of(say, setup), setup),
    }


def _rule(say: Say, key: str) -> dict[str, object]:
    line = RULE_LINES[key]
    values: list[tuple[object, str]] = [(on, yes_or_no(say, on)) for on in (False, True)]
    if key in FACE_SETS:
        values = [(face, str(face)) for face in FACES]
    elif key in NAMED_VALUES:
        values = [(name, say(line.words[name])) for name in NAMED_VALUES[key]]
    return {
        "key": key,
        "label": say(line.label),
        "kind": "faces" if key in FACE_SETS else "one",
        "values": [{"value": value, "label": label} for value, label in values],
    }
