"""The settings that can be chosen on the device, and are remembered there."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import Enum
from typing import Annotated, Any, Final, NamedTuple, get_args, get_origin, get_type_hints

from wahoo_pi.config.settings import NOBODY, PERSON, PanelStyle, PlayMode, Settings, Speech, Speed
from wahoo_pi.records.roster import EMPTY_ROSTER, Roster
from wahoo_pi.rules.board import MAX_SEATS, Board, Seat
from wahoo_pi.rules.events import Setup
from wahoo_pi.rules.house_rules import Rules
from wahoo_pi.words.colors import for_seats
from wahoo_pi.words.language import N_, Say, language_name, languages
from wahoo_pi.words.spelling import fold
from wahoo_pi.words.values import match_spelling, read_choice, read_switch, read_whole

_LANGUAGE_NAMES: Final = {"english": "en", "ingles": "en", "portuguese": "pt", "portugues": "pt"}


class DeviceSetting:
    """A setting with a few values: booleans, whole numbers, names, or the members of an Enum.

    `words` has each value's phrase, in the order in which the menu steps through them.
    `config` is the section and key that give it in the config, if any does.
    A setting of another kind is a subclass.
    """

    def __init__(
        self, label: str, words: Mapping[Any, str], config: tuple[str, str] | None = None
    ) -> None:
        self.label, self.words, self.config = label, words, config

    def values(self) -> Sequence[Any]:
        return list(self.words)

    def in_words(self, say: Say, value: Any) -> str:
        return say(self.words[value])

    def write(self, value: Any) -> Any:
        """The value as JSON and the config hold it."""
        return value.value if isinstance(value, Enum) else value

    def read(self, key: str, value: object) -> Any:
        values = {self.write(each): each for each in self.values()}
        if all(isinstance(each, bool) for each in values):
            return read_switch(key, value)
        if all(isinstance(each, int) for each in values):
            wanted = f"one of {', '.join(map(str, values))}"
            return values[read_whole(key, value, list(values), wanted)]
        return values[read_choice(key, value, values)]


class LanguageSetting(DeviceSetting):
    """Its values are the catalogs that are installed, each named in its own language."""

    def values(self) -> Sequence[str]:
        return languages()

    def in_words(self, say: Say, value: str) -> str:
        return language_name(value)

    def read(self, key: str, value: object) -> str:
        """A code or a name. With no region or another one, it gets that language's catalog."""
        if isinstance(value, str) and not match_spelling(value, languages()):
            typed = re.split("[_.]", fold(value))[0]
            for code in languages():
                if code.split("-")[0] == _LANGUAGE_NAMES.get(typed, typed):
                    return code
        return read_choice(key, value, languages())


class Preferences(NamedTuple):
    """The settings that can also be chosen on the device, and are remembered there.

    A field with a DeviceSetting is read, remembered, listed by `wahoo-pi config` and given a menu
    line from that alone. Its default is that of its config key, or the field's own if it has none.
    """

    language: Annotated[str, LanguageSetting(N_("Language"), {}, config=("", "language"))]
    mute: Annotated[
        bool,
        DeviceSetting(N_("Sound"), {False: N_("yes"), True: N_("no")}, config=("outputs", "mute")),
    ]
    way: Annotated[
        PlayMode,
        DeviceSetting(
            N_("Play"),
            {
                PlayMode.REFEREE: N_("referee"),
                PlayMode.OWN_DIE: N_("our own die"),
                PlayMode.DIE_ONLY: N_("die only"),
            },
            config=("table", "way"),
        ),
    ]
    style: Annotated[
        PanelStyle,
        DeviceSetting(
            N_("Screen"),
            {PanelStyle.MAP: N_("Map"), PanelStyle.LARGE: N_("Large")},
            config=("table", "style"),
        ),
    ]
    dice: Annotated[
        int, DeviceSetting(N_("Dice"), {1: N_("one"), 2: N_("two")}, config=("table", "dice"))
    ]
    """How many are rolled where the box is only a die."""
    speech: Annotated[
        Speech,
        DeviceSetting(
            N_("Speech"),
            {Speech.OFF: N_("off"), Speech.BRIEF: N_("brief"), Speech.FULL: N_("full")},
            config=("voice", "speech"),
        ),
    ]
    volume: Annotated[
        int,
        DeviceSetting(N_("Volume"), {n: str(n) for n in range(1, 6)}, config=("voice", "volume")),
    ]
    speed: Annotated[
        Speed,
        DeviceSetting(
            N_("Speed"),
            {Speed.SLOW: N_("slow"), Speed.NORMAL: N_("normal"), Speed.FAST: N_("fast")},
            config=("voice", "speed"),
        ),
    ]
    board: Board
    """With `marbles` lowered for a short game."""
    rules: Rules
    players: tuple[str, ...]
    """For each seat of the board: PERSON, NOBODY or a bot's name."""
    colors: tuple[str, ...]
    """In the order of play. A board with more seats takes unused colors for the rest."""
    roster: Roster
    people: tuple[int | None, ...]
    """For each of MAX_SEATS, the number of the person who was picked for it, if any."""
    two_colors_each: Annotated[
        bool, DeviceSetting(N_("Two colors each"), {False: N_("no"), True: N_("yes")})
    ] = False
    """Counts only where `may_double`."""
    locked: Annotated[bool, DeviceSetting(N_("Lock"), {False: N_("no"), True: N_("yes")})] = False
    counted_board: Board | None = None
    """The board last counted on the device. It can be picked again after another was."""

    @classmethod
    def of(cls, settings: Settings, roster: Roster = EMPTY_ROSTER) -> "Preferences":
        """What the config alone gives. Its names join the roster."""
        configured = {
            name: getattr(settings.section(section), key)
            for name, (section, key) in CONFIG_KEYS.items()
        }
        table = settings.table
        roster = roster.joined_by(table.names)
        named = [roster.find(None, name) for name in (*table.names, *[""] * MAX_SEATS)[:MAX_SEATS]]
        return cls(
            board=table.board,
            rules=settings.rules,
            players=(PERSON,) * table.board.seats,
            colors=table.colors,
            roster=roster,
            people=tuple(each.number if each and not each.removed else None for each in named),
            **configured,
        )

    @property
    def playing(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player != NOBODY)

    @property
    def may_double(self) -> bool:
        """Whether just two play, on a board where each could have two opposite colors."""
        return len(self.playing) == 2 and self.board.has_opposites

    def seating(self, seat: Seat, player: str, person: int | None = None) -> "Preferences":
        return self._replace(
            players=(*self.players[:seat], player, *self.players[seat + 1 :]),
            people=(*self.people[:seat], person, *self.people[seat + 1 :]),
        )

    def on_board(self, board: Board) -> "Preferences":
        """With another board, and the players and rules made to fit it."""
        rules = replace(self.rules, partners=self.rules.partners and board.has_opposites)
        players = (*self.players, *[PERSON] * board.seats)[: board.seats]
        return self._replace(board=board, rules=rules, players=players)

    def setup(self) -> Setup:
        """The game that these choices would start."""
        if self.two_colors_each and self.may_double:
            return self._doubled().setup()
        seats = self.board.seats
        people = self.people[:seats] if any(self.people[:seats]) else ()
        return Setup(
            self.board,
            self.rules,
            playing=self.playing,
            colors=for_seats(self.colors, seats),
            names=tuple(map(self.roster.name_of, people)) or ("",) * seats,
            bots=tuple(None if player in (PERSON, NOBODY) else player for player in self.players),
            own_die=self.way is PlayMode.OWN_DIE,
            people=people,
        )

    def _doubled(self) -> "Preferences":
        """Each of the two is a team. If they sit opposite, the second moves one seat on."""
        board, (first, second) = self.board, self.playing
        moved = (second + 1) % board.seats if second == board.opposite(first) else second
        doubled = self._replace(rules=replace(self.rules, partners=True))
        for was, now in (first, first), (second, moved):
            for seat in now, board.opposite(now):
                doubled = doubled.seating(seat, self.players[was], self.people[was])
        return doubled


DEVICE_SETTINGS: Final[dict[str, DeviceSetting]] = {
    name: get_args(hint)[1]
    for name, hint in get_type_hints(Preferences, include_extras=True).items()
    if get_origin(hint) is Annotated
}


CONFIG_KEYS: Final = {name: each.config for name, each in DEVICE_SETTINGS.items() if each.config}
"""The section and key of each device setting that the config can give."""
