"""The settings that can be chosen on the device, and are remembered there."""

from dataclasses import replace
from typing import Annotated, Final, NamedTuple

from wahoo_pi.config.keys import DeviceSetting, declared
from wahoo_pi.config.settings import (
    DECLARED,
    NOBODY,
    PERSON,
    PanelStyle,
    PhoneMode,
    PlayMode,
    Settings,
    Speech,
    Speed,
)
from wahoo_pi.records.roster import EMPTY_ROSTER, Roster
from wahoo_pi.rules.board import MAX_SEATS, Board, Seat
from wahoo_pi.rules.dice import DOUBLES, Dice, ExtraRoll
from wahoo_pi.rules.events import Setup
from wahoo_pi.rules.house_rules import CLASSIC, Rules
from wahoo_pi.words.colors import for_seats
from wahoo_pi.words.language import N_


class Preferences(NamedTuple):
    """What has been chosen on the device, over what the config says.

    The first fields hold the config keys that `settings` declares with a DeviceSetting. A choice
    that has no config key is declared here instead. Both kinds are read, remembered and given a
    menu line from their declaration alone.
    """

    language: str
    mute: bool
    way: PlayMode
    style: PanelStyle
    dice: int
    extra_roll: ExtraRoll
    speech: Speech
    volume: int
    speed: Speed
    phones: PhoneMode | None
    board: Board
    """The board has fewer `marbles` in a short game."""
    rules: Rules
    players: tuple[str, ...]
    """Each seat of the board has PERSON, NOBODY or a bot's name."""
    colors: tuple[str, ...]
    """These are in the order of play. A board with more seats takes unused colors."""
    roster: Roster
    people: tuple[int | None, ...]
    """Each of MAX_SEATS has the number of the person who was picked for it, if any."""
    two_colors_each: Annotated[
        bool, DeviceSetting(N_("Two colors each"), {False: N_("no"), True: N_("yes")})
    ] = False
    """This counts only where `may_double` is true."""
    locked: Annotated[bool, DeviceSetting(N_("Lock"), {False: N_("no"), True: N_("yes")})] = False
    taught: frozenset[str] = frozenset()
    """This table has been shown the lessons with these names."""
    counted_board: Board | None = None
    """This board was last counted on the device. It stays on offer while another is in use."""

    @classmethod
    def of(cls, settings: Settings, roster: Roster = EMPTY_ROSTER) -> "Preferences":
        """Return what the config alone gives. Its names join the roster."""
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
        """Return the seats that would play. Robots sit out dice and turns."""
        seats = (seat for seat, player in enumerate(self.players) if player != NOBODY)
        return tuple(
            s for s in seats if self.way is not PlayMode.TURNS or self.players[s] == PERSON
        )

    @property
    def may_double(self) -> bool:
        """Say whether just two play, on a board where each could have two opposite colors."""
        has_marbles = self.way is not PlayMode.TURNS
        return has_marbles and len(self.playing) == 2 and self.board.has_opposites

    def seating(self, seat: Seat, player: str, person: int | None = None) -> "Preferences":
        return self._replace(
            players=(*self.players[:seat], player, *self.players[seat + 1 :]),
            people=(*self.people[:seat], person, *self.people[seat + 1 :]),
        )

    def on_board(self, board: Board) -> "Preferences":
        """Change the board, and make the players and rules fit it."""
        rules = replace(self.rules, partners=self.rules.partners and board.has_opposites)
        players = (*self.players, *[PERSON] * board.seats)[: board.seats]
        return self._replace(board=board, rules=rules, players=players)

    def setup(self) -> Setup:
        """Return the game that these choices would start."""
        if self.two_colors_each and self.may_double:
            return self._doubled().setup()
        seats = self.board.seats
        people = self.people[:seats] if any(self.people[:seats]) else ()
        setup = Setup(
            self.board,
            self.rules,
            playing=self.playing,
            colors=for_seats(self.colors, seats),
            names=tuple(map(self.roster.name_of, people)) or ("",) * seats,
            bots=tuple(None if player in (PERSON, NOBODY) else player for player in self.players),
            own_die=self.way is PlayMode.OWN_DIE,
            people=people,
        )
        if self.way is not PlayMode.TURNS:
            return setup
        # The config's doubles may meet one die that was chosen on the device.
        extra_roll = () if (self.dice, self.extra_roll) == (1, DOUBLES) else self.extra_roll
        return setup._replace(rules=CLASSIC, bots=(None,) * seats, dice=Dice(self.dice, extra_roll))

    def _doubled(self) -> "Preferences":
        """Make each of the two a team. If they sit opposite, the second moves one seat on."""
        board, (first, second) = self.board, self.playing
        moved = (second + 1) % board.seats if second == board.opposite(first) else second
        doubled = self._replace(rules=replace(self.rules, partners=True))
        for was, now in (first, first), (second, moved):
            for seat in now, board.opposite(now):
                doubled = doubled.seating(seat, self.players[was], self.people[was])
        return doubled


CONFIG_KEYS: Final = {
    key: (section, key)
    for section, keys in DECLARED.items()
    for key, kind in keys.items()
    if isinstance(kind, DeviceSetting)
}
"""This gives the section and key of each device setting that the config can give."""

DEVICE_SETTINGS: Final[dict[str, DeviceSetting]] = {
    **{key: DECLARED[section][key] for section, key in CONFIG_KEYS.values()},
    **declared(Preferences),
}
