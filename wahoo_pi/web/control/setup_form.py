"""The form that sets up a game: its choices, and reading it back as the box's preferences."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Final

from wahoo_pi.config.preferences import DEVICE_SETTINGS, Preferences
from wahoo_pi.config.settings import NOBODY, PERSON, PlayMode, Settings
from wahoo_pi.drawing.layout import layout
from wahoo_pi.rules.board import MAX_MARBLES, STANDARD, Board
from wahoo_pi.rules.dice import DOUBLES
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import FACE_SETS, PRESET_LABELS, PRESETS, RULE_LINES, Rules
from wahoo_pi.rules.position import own_rival
from wahoo_pi.ui.setup import choices
from wahoo_pi.ui.setup.people import by_name
from wahoo_pi.ui.setup.rule_pages import menu_order
from wahoo_pi.ui.signals import Denial, Denied, Snapshot
from wahoo_pi.web import scene
from wahoo_pi.web.control.people import MAX_NAME, added, as_shown, read_name, renamed
from wahoo_pi.words import colors
from wahoo_pi.words.language import Say, say_in
from wahoo_pi.words.values import CUSTOM, SHAPE_KEYS, dice_for, read_rule_keys, write_rules
from wahoo_pi.words.vocabulary import BOT_NAMES, WholeWords

_MARBLES: Final = range(1, MAX_MARBLES + 1)
_PLAYERS: Final = (PERSON, *BOT_NAMES, NOBODY)
_WAYS: Final = {way.value: way for way in PlayMode if way is not PlayMode.DIE_ONLY}


def form(settings: Settings, snapshot: Snapshot) -> dict[str, object]:
    say, chosen = say_in(snapshot.language), snapshot.chosen
    players = {PERSON: say("person"), NOBODY: say("nobody")}
    return {
        "chosen": _filled_in(chosen),
        "people": [as_shown(person) for person in by_name(chosen.roster.listed)],
        "maxName": MAX_NAME,
        "players": [{"value": p, "label": players.get(p) or say(BOT_NAMES[p])} for p in _PLAYERS],
        "colors": [_color(say, chosen, color) for color in choices.colors(settings, chosen)],
        "boards": [_board(say, chosen.on_board(b)) for b in choices.boards(settings, chosen)],
        "marbles": list(_MARBLES),
        "ways": _values(say, "way", _WAYS.values()),
        "dice": _values(say, "dice", DEVICE_SETTINGS["dice"].values()),
        "extraRolls": _values(
            say, "extra_roll", (*DEVICE_SETTINGS["extra_roll"].values(), (1, 6), chosen.extra_roll)
        ),
        "presets": [
            {"label": say(PRESET_LABELS[name]), "rules": write_rules(rules, STANDARD)}
            for name, rules in PRESETS.items()
        ],
        "rules": [_rule(say, key) for key in menu_order()],
    }


def read_form(fields: dict[str, Any], settings: Settings, snapshot: Snapshot) -> Preferences:
    """Read a form that was sent. The box itself judges whether the seats can play by its rules."""
    chosen = snapshot.chosen
    boards = {_board_id(board): board for board in choices.boards(settings, chosen)}
    match fields:
        case {
            "board": str(name),
            "marbles": int(marbles),
            "way": str(way),
            "seats": list(seats),
        } if (
            name in boards
            and marbles in _MARBLES
            and way in _WAYS
            and len(seats) == boards[name].seats
        ):
            chosen = chosen.on_board(replace(boards[name], marbles=int(marbles)))._replace(
                rules=_read_rules(say_in(snapshot.language), chosen.rules, fields.get("rules", {})),
                way=_WAYS[way],
                two_colors_each=False,
            )
            if chosen.way is PlayMode.TURNS:
                chosen = _read_dice(chosen, fields)
            chosen = _read_seats(chosen, seats, choices.colors(settings, chosen))
            _require_one_side_each(chosen)
            return chosen
    raise Denied(Denial.MALFORMED)


def _values(say: Say, name: str, values: Iterable[Any]) -> list[dict[str, object]]:
    setting = DEVICE_SETTINGS[name]
    return [
        {"value": setting.write(value), "label": setting.in_words(say, value)}
        for value in dict.fromkeys(values)
    ]


def _read_dice(chosen: Preferences, fields: dict[str, Any]) -> Preferences:
    try:
        number = DEVICE_SETTINGS["dice"].read("dice", fields.get("dice"))
        dice = dice_for(number, DEVICE_SETTINGS["extra_roll"].read("", fields.get("extraRoll")))
    except WahooError:
        raise Denied(Denial.MALFORMED) from None
    return chosen._replace(dice=dice.number, extra_roll=dice.extra_roll)


def _read_rules(say: Say, rules: Rules, fields: object) -> Rules:
    try:
        given = read_rule_keys(fields)
    except WahooError:
        raise Denied(Denial.MALFORMED) from None
    rules = PRESETS[given.pop("preset")] if "preset" in given else rules
    for key, value in given.items():
        try:
            rules = replace(rules, **{key: value})
        except WahooError:
            raise Denied(Denial.ENDLESS, rule=say(RULE_LINES[key].label)) from None
    return rules


def _read_seats(chosen: Preferences, seats: list[Any], known: tuple[str, ...]) -> Preferences:
    """Seats come in the order of play, each with the color that it has on the wood."""
    picked: list[str] = []
    for seat, fields in enumerate(seats):
        match fields:
            case {"player": str(player), "name": str(), "color": str(color)} if (
                player in _PLAYERS and color in known
            ):
                by_person = player == PERSON
                chosen = (
                    _seated(chosen, seat, fields) if by_person else chosen.seating(seat, player)
                )
                picked.append(color)
            case _:
                raise Denied(Denial.MALFORMED)
    if len(set(picked)) < len(picked):
        raise Denied(Denial.SAME_COLOR)
    unchanged = tuple(picked) == colors.for_seats(chosen.colors, len(picked))
    return chosen if unchanged else chosen._replace(colors=tuple(picked))


def _seated(chosen: Preferences, seat: int, fields: dict[str, Any]) -> Preferences:
    """Seat a person. `person` is whom the form showed, who may have been renamed since."""
    roster, name = chosen.roster, read_name(chosen.roster, fields["name"])
    if not name:
        return chosen.seating(seat, PERSON)
    match fields.get("person"):
        case {"number": int(number), "name": str(shown)} if person := roster.find(number):
            if name == shown:
                name = person.name
            elif fields.get("mends") is True or name.casefold() == shown.casefold():
                roster = renamed(roster, person, name)
    roster, person = added(roster, name)
    return chosen._replace(roster=roster).seating(seat, PERSON, person.number)


def _require_one_side_each(chosen: Preferences) -> None:
    person = own_rival(chosen.board, chosen.setup().rules, chosen.playing, chosen.people)
    if person is not None:
        raise Denied(Denial.OWN_RIVAL, name=chosen.roster.name_of(person))


def _filled_in(chosen: Preferences) -> dict[str, object]:
    setup, way = chosen.setup(), chosen.way if chosen.way in _WAYS.values() else PlayMode.REFEREE
    # Dice and turns has no house rules, but the family keeps theirs.
    rules = chosen.rules if setup.dice else setup.rules

    def seat(at: int) -> dict[str, object]:
        name = setup.names[at]
        person = chosen.roster.called(name) if name else None
        return {
            "player": (setup.bots[at] or PERSON) if at in setup.playing else NOBODY,
            "name": name,
            "person": person and as_shown(person),
            "color": setup.colors[at],
        }

    return {
        "board": _board_id(setup.board),
        "marbles": setup.board.marbles,
        "way": way.value,
        "dice": 2 if chosen.extra_roll == DOUBLES else chosen.dice,
        "extraRoll": DEVICE_SETTINGS["extra_roll"].write(chosen.extra_roll),
        "seats": [seat(at) for at in range(setup.board.seats)],
        "rules": write_rules(rules, setup.board),
    }


def _color(say: Say, chosen: Preferences, color: str) -> dict[str, object]:
    together = tuple(dict.fromkeys((*chosen.colors, color)))
    hue = colors.hues(together)[together.index(color)]
    label = colors.color_name(say, color)
    return {"value": color, "label": label, "hue": hue, "light": colors.is_light(hue)}


def _board_id(board: Board) -> str:
    """Boards that a family has counted share one name, so their counts tell them apart."""
    counts = (str(getattr(board, key)) for key in SHAPE_KEYS)
    return "-".join((board.name, *counts)) if _is_own(board) else board.name


def _is_own(board: Board) -> bool:
    return board.name == CUSTOM or board.arm_width is not None


def _board(say: Say, chosen: Preferences) -> dict[str, object]:
    board, setup = chosen.board, chosen.setup()
    holes, width = say("{count} holes", count=board.track), layout(board).arm_width
    parts = [
        say("our board") if _is_own(board) else "",
        say("{seats} seats, {holes}", seats=board.seats, holes=holes),
        say("arms {count} wide", count=width) if width else "",
    ]
    return {
        "value": _board_id(board),
        "label": ", ".join(filter(None, parts)),
        "seats": board.seats,
        "colors": setup.colors,
        "table": scene.table(WholeWords.of(say, setup), setup),
    }


def _rule(say: Say, key: str) -> dict[str, object]:
    values = choices.rule_values(say, key)
    return {
        "key": key,
        "label": say(RULE_LINES[key].label),
        "kind": "faces" if key in FACE_SETS else "one",
        "values": [{"value": value, "label": label} for value, label in values.items()],
    }
