"""Events are what can happen in a game, and the log keeps them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, TypeAlias

from wahoo_pi.rules.board import Board, Seat
from wahoo_pi.rules.dice import Dice
from wahoo_pi.rules.house_rules import Faces, Rules
from wahoo_pi.rules.moves import Move
from wahoo_pi.rules.position import Marbles, Position
from wahoo_pi.rules.turns import State

Bots: TypeAlias = tuple[str | None, ...]
"""Each seat has the name of the bot that plays it, or None."""


class Setup(NamedTuple):
    """The set-up is agreed before the first roll, and stays with the game."""

    board: Board
    rules: Rules
    playing: tuple[Seat, ...]
    colors: tuple[str, ...]
    """Every seat has a color, even an empty one, because colors name the landmarks."""
    names: tuple[str, ...]
    """Every seat has a name, which is "" where the color is name enough."""
    bots: Bots
    own_die: bool = False
    """Faces are entered from the family's die, so an undone one does not come back."""
    people: tuple[int | None, ...] = ()
    """Each seat has its person's number on the roster. This is empty if nobody has one."""
    dice: Dice | None = None
    """Only a game of dice and turns has this. Its marbles stay in base, and it has no bots."""


class Outcome(Enum):
    """An outcome says how a roll was spent."""

    FORCED = "forced"
    CHOSEN = "chosen"
    PASSED = "passed"
    NO_MOVE = "no_move"
    THIRD_SIX = "third_six"


@dataclass(frozen=True)
class _Plain:
    """This event has no details."""


class Started(_Plain):
    pass


@dataclass(frozen=True)
class _BareRoll:
    seat: Seat
    face: int


class RolledOff(_BareRoll):
    """A seat rolled to settle who starts."""


class Rolled(_BareRoll):
    """A seat rolled, and the roll waits for a choice."""


@dataclass(frozen=True)
class Played:
    """A roll was finished. After a third six, `move` is the marble that was sent back, if any."""

    seat: Seat
    face: int
    move: Move | None
    outcome: Outcome


@dataclass(frozen=True)
class Thrown:
    """A seat rolled in a game of dice and turns."""

    seat: Seat
    faces: Faces


@dataclass(frozen=True)
class TurnGiven:
    """In dice and turns, the table says that this seat rolls next."""

    seat: Seat


@dataclass(frozen=True)
class WinnerNamed:
    """In dice and turns, the table says that this seat has won."""

    seat: Seat


@dataclass(frozen=True)
class Fixed:
    """The table says where the marbles are, and perhaps whose turn it is."""

    marbles: Marbles
    turn: Seat | None = None
    spends_roll: bool = False
    """This is true of a house call, which replaces the move and so uses up a waiting roll."""


@dataclass(frozen=True)
class Left:
    seat: Seat


@dataclass(frozen=True)
class Seated:
    """A seat changed hands, and undo passes over it. Only games saved in format 1 have this."""

    seat: Seat
    bot: str | None


@dataclass(frozen=True)
class SeatTaken:
    """A bot or a person takes a seat. In an empty one, that color joins with all in base."""

    seat: Seat
    bot: str | None = None
    name: str | None = None
    """None keeps the seat's person, as when a bot stands in for them or hands back."""
    person: int | None = field(default=None, compare=False)
    """This is the person's number on the roster, which means nothing outside this device."""


class PlayedOn(_Plain):
    """The table goes on after a win, to play for the next place."""


@dataclass(frozen=True)
class Undone:
    steps: int = 1


class Redone(_Plain):
    """The table brings back what the last undo took."""


class Abandoned(_Plain):
    pass


class Resumed(_Plain):
    """The table takes up a game that it had abandoned."""


Event: TypeAlias = (
    Started
    | RolledOff
    | Rolled
    | Played
    | Thrown
    | TurnGiven
    | WinnerNamed
    | Fixed
    | Left
    | Seated
    | SeatTaken
    | PlayedOn
    | Undone
    | Redone
    | Abandoned
    | Resumed
)


class Entry(NamedTuple):
    """An entry holds an event and all that it leads to, so that resume and undo need no replay."""

    event: Event
    state: State
    last_live: int
    """This is the index in the log of the last event of play that is not undone."""
    bots: Bots
    queued_faces: tuple[int, ...] = ()
    """Undone faces come back in this order. Never show them."""
    tally: tuple[int, ...] = (0,) * 6
    """The tally counts how often each face was rolled. A face that came back counts once."""
    newcomers: tuple[int, ...] = ()
    """These index each seat's last SeatTaken that named a person and is not undone."""


class Step(NamedTuple):
    """A step is an event of play, with the states on either side of it."""

    before: State
    event: Event
    after: State
    at: int
    """This is the event's index in the log."""
    bots: Bots

    @property
    def by_bot(self) -> bool:
        """Return whether the turn was a bot's."""
        return bool(self.bots[self.before.position.turn])

    @property
    def face_rolled(self) -> int | None:
        """Return the face that came up, if the die was rolled in this step."""
        if isinstance(self.event, RolledOff | Rolled | Played) and self.before.roll is None:
            return self.event.face
        return None

    @property
    def faces_rolled(self) -> Faces:
        """Return every face that came up in this step, in either kind of game."""
        if isinstance(self.event, Thrown):
            return self.event.faces
        return (self.face_rolled,) if self.face_rolled else ()

    @property
    def move(self) -> Move | None:
        return self.event.move if isinstance(self.event, Played) else None

    @property
    def rolls_again(self) -> bool:
        """Return whether this step finished a roll and left the turn with the same seat."""
        return isinstance(self.event, Played) and self.event.seat == self.after.position.turn

    @property
    def place_taken(self) -> int | None:
        """Return the place (from 1) that a side came home in, if play went straight on."""
        places = len(self.after.places)
        return places if places > len(self.before.places) and not self.after.over else None


class Roll(NamedTuple):
    """This is a roll after the opening, with the state that it was rolled in."""

    before: State
    face: int
    played: Played | None
    """This is None while the roll waits for a choice."""

    @property
    def position(self) -> Position:
        return self.before.position

    @property
    def move(self) -> Move | None:
        return self.played.move if self.played else None

    @property
    def third_six(self) -> bool:
        return self.played is not None and self.played.outcome is Outcome.THIRD_SIX


class Log:
    """A log holds a game's entries, oldest first. `saved` may decode each only when asked."""

    __slots__ = ("_added", "_saved")

    def __init__(self, saved: Sequence[Entry] = (), added: tuple[Entry, ...] = ()) -> None:
        self._saved = saved
        self._added = added

    def then(self, entry: Entry) -> "Log":
        return Log(self._saved, (*self._added, entry))

    def step(self, at: int) -> Step:
        entry = self[at]
        return Step(self[at - 1].state, entry.event, entry.state, at, entry.bots)

    def __len__(self) -> int:
        return len(self._saved) + len(self._added)

    def __getitem__(self, index: int) -> Entry:
        index = range(len(self))[index]
        saved = len(self._saved)
        return self._saved[index] if index < saved else self._added[index - saved]

    def __iter__(self) -> Iterator[Entry]:
        yield from self._saved
        yield from self._added

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and len(self) == len(other) and list(self) == list(other)
