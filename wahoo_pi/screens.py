"""What the panel can show, as values. All text is already in the table's language."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple, TypeAlias

from wahoo_pi.rules.board import Board, Place, Seat
from wahoo_pi.rules.moves import Move
from wahoo_pi.words.narration import Directions


class Mark(Enum):
    """What a key would do, drawn over its digit."""

    MOVE = "move"
    OUT = "out"
    BUMP = "bump"
    CENTER = "center"
    LEAVE = "leave"
    """The marble would leave the center."""
    HOME = "home"
    WAYS = "ways"


class Dot(NamedTuple):
    """A marble on the mini-map."""

    seat: Seat
    place: Place
    hollow: bool = False
    """A hollow dot is a marble of the map's second color, or a hole that one could go to."""
    key: int | None = None
    """This digit is drawn beside it. Marbles in one base share a label, such as 2-4."""
    pointed: bool = False
    """The words are about this marble, so an arrow points at it."""


class Trail(NamedTuple):
    """The way that a marble is to go on the mini-map, from the first place to the last."""

    seat: Seat
    places: tuple[Place, ...]
    bumps: bool = False


class Map(NamedTuple):
    board: Board
    dots: tuple[Dot, ...]
    bottom: Seat = 0
    """This seat's arm is drawn at the bottom."""
    trail: Trail | None = None
    no_wood: bool = False
    """The map is the only board, so the Large style shows it too."""
    moved: bool = False
    """The trail's marble is drawn at its end, since a ring there would pass for a rival."""


class Prompt(NamedTuple):
    """The foot of a screen: what to press next. Drawn as a button cap and a few words."""

    button: str
    """This is a label such as "ROLL", "MENU" or "1-4"; "" for words alone."""
    text: str
    brief: str = ""
    """This stands in for `text` where there is room for about one word, as on the lit foot."""
    note: str = ""
    """This small word goes with `brief` on the lit foot, such as "again"."""
    lit: bool = True
    """With False, the foot of a turn is plain words over the note, which spares the panel."""

    @property
    def briefly(self) -> "Prompt":
        return Prompt(self.button, self.brief or self.text)


class Tumble(NamedTuple):
    """The die in the air. It shows no face."""

    who: str
    beat: int
    map: Map | None = None
    over: "Result | None" = None
    """This result was up before. The first beat changes only its die, which is quick to send."""


class Candidate(NamedTuple):
    """A marble that can move, for a reader who has no map."""

    keys: tuple[int, ...]
    """Marbles in base are alike, and any of their keys will do."""
    place: str

    @property
    def label(self) -> str:
        return key_span(self.keys)


def key_span(keys: Sequence[int]) -> str:
    """Writes rising keys as "2", "2-4" or "1,3"."""
    in_a_row = keys[1:] and keys[-1] - keys[0] == len(keys) - 1
    return f"{keys[0]}-{keys[-1]}" if in_a_row else ",".join(map(str, keys))


class Choose(NamedTuple):
    """A question about a roll that waits: which marble, or which way."""

    face: int
    who: str
    lines: tuple[str, ...]
    """These hold the question, a hint, or why a key cannot move."""
    keys: tuple[Mark | None, ...]
    """Each marble or way has a mark, or None if it cannot move."""
    pointed: int | None = None
    """`lines` are about this key, which counts from 1."""
    map: Map | None = None
    candidates: tuple[Candidate, ...] = ()
    landings: bool = False
    """The candidates' places are where marbles land, and not where they are."""
    ways: tuple[Move, ...] = ()
    """This holds each key's move, where the keys stand for the ways of one marble."""
    lesson: tuple[str, ...] = ()
    """This rule is taught once. The panel draws it in place of `lines`."""

    @property
    def movable_keys(self) -> tuple[int, ...]:
        """Returns the keys that can move. Of those in base, only the first counts."""
        return tuple(candidate.keys[0] for candidate in self.candidates)

    @property
    def lit_keys(self) -> tuple[int, ...]:
        """Returns the keys to press: a hint's key alone, or else all that can move."""
        return (self.pointed,) if self.pointed in self.movable_keys else self.movable_keys


class Result(NamedTuple):
    """A roll and what to do on the board; under it, who presses what next."""

    face: int | None
    who: str
    directions: Directions | None
    """The panel draws a move in these few words, in place of `lines` and `alert`."""
    lines: tuple[str, ...]
    """These tell the move in full, or why nothing moves. If room is short, the last is kept."""
    prompt: Prompt
    alert: str = ""
    """This is something more to do on the board, such as a bump. It must catch the eye."""
    map: Map | None = None
    subject: str = ""
    """This says where the marble is that the map points at, for a reader who has no map."""
    when: str = ""
    """This says how long ago an earlier roll was made."""
    also: Prompt | None = None
    """This is a second button, such as the one that leads to the family's five and six."""
    lesson: tuple[str, ...] = ()
    """This rule is taught once. The panel draws it in place of the move's words."""


class MenuLine(NamedTuple):
    label: str
    value: str = ""

    @property
    def text(self) -> str:
        return f"{self.label}: {self.value}" if self.value else self.label


class Menu(NamedTuple):
    """Up to four lines, one for each key."""

    title: str
    lines: tuple[MenuLine, ...]
    roll: Prompt | None = None
    """This says what ROLL does here, in a word or a page count, or else how to leave."""
    alert: str = ""
    """This may still have to be done on the board. It is drawn in place of the title."""


class Card(NamedTuple):
    """A message. Each of `lines` starts a new row, and wraps."""

    title: str
    lines: tuple[str, ...]
    prompt: Prompt | None = None
    drift: int | None = None
    """With a count of steps, the title and the prompt wander over a dark panel, to spare it."""


class Spot(NamedTuple):
    """This shows a color's marbles on the mini-map, with words about one of them or all."""

    who: str
    lines: tuple[str, ...]
    map: Map
    counter: str
    """This counts the pages, as in "2/16"."""
    prompts: tuple[Prompt, ...]
    """There are one or two. A marble that is being walked has five: ROLL and a step a key."""
    in_words: tuple[str, ...] = ()
    """Where no map is drawn, these replace `lines` and say what the map would add."""


class Question(NamedTuple):
    """This is a question, perhaps beside a picture of the board."""

    title: str
    lines: tuple[str, ...]
    answers: tuple[Prompt, ...]
    """Two or three share a row. Four get a row each, under `lines` and with no title."""
    map: Map | None = None


class Winner(NamedTuple):
    who: tuple[str, ...]
    """This holds one name, or both of a team."""
    cheer: str
    prompt: Prompt
    offer: Prompt | None = None
    """This offers to play on for the next place, or in dice and turns to undo."""

    @property
    def prompts(self) -> tuple[Prompt, ...]:
        return (self.prompt, self.offer) if self.offer else (self.prompt,)


class Faces(NamedTuple):
    """Die faces over the keys, for entering a roll of the family's own die."""

    title: str
    faces: tuple[int, ...]
    prompt: Prompt


class Die(NamedTuple):
    """The die alone, as large as the panel allows. With no face, it is in the air."""

    face: int | None
    rolls: int
    """This counts the rolls, so that the same face twice can be told apart."""
    beat: int = 0
    others: tuple[int | None, ...] = ()
    """This holds the face of a second die, if there is one."""


class Throw(NamedTuple):
    """This shows dice and turns: the last roll, who made it, and who rolls next."""

    faces: tuple[int | None, ...]
    """A die in the air has None. Before the first roll there are no dice."""
    who: str
    """Before the first roll, this asks who starts."""
    line: str = ""
    """This is the total of two dice, or how to pick who starts."""
    prompt: Prompt | None = None
    keys: tuple[Prompt, ...] = ()
    """These say what keys 1-4 do."""
    beat: int = 0
    news: str = ""
    """This tells of an undo or a skip. The panel draws it in place of `line`, if it fits."""


class Tally(NamedTuple):
    title: str
    counts: tuple[int, ...]
    verdict: str


class Address(NamedTuple):
    """The web page's address, in words and as a QR code."""

    title: str
    url: str
    code: str = ""
    """This pairs a phone. It is for those who can see the panel, so the page never gets it."""

    @property
    def link(self) -> str:
        """A browser sends no fragment, so the code is in no request line."""
        return f"{self.url}/#pair={self.code}" if self.code else self.url


class WifiCode(NamedTuple):
    """The box's own Wi-Fi, in words and as a QR code that joins it."""

    title: str
    name: str
    password_label: str
    password: str
    """This is for those who can see the panel, so the page is never given it."""
    prompt: Prompt

    @property
    def link(self) -> str:
        """The box makes the name and the password from characters that need no escaping."""
        return f"WIFI:T:WPA;S:{self.name};P:{self.password};;"


class Pattern(NamedTuple):
    """A border and corner marks that reveal a wrong controller or rotation."""

    top: str
    lines: tuple[str, ...]


Screen: TypeAlias = (
    Tumble
    | Choose
    | Result
    | Menu
    | Card
    | Spot
    | Question
    | Winner
    | Faces
    | Die
    | Throw
    | Tally
    | Address
    | WifiCode
    | Pattern
)


class Light(Enum):
    BRIGHT = "bright"
    DIM = "dim"
    OFF = "off"


MAX_SHIFT = 2


class Frame(NamedTuple):
    """A screen, and how the device should present it."""

    screen: Screen
    light: Light = Light.BRIGHT
    shift: tuple[int, int] = (1, 1)
    """Against burn-in, the picture moves right and down by 0 to MAX_SHIFT pixels."""
    unsaved: bool = False
    """Saving is failing, and a small sign in a corner says so."""
    joystick: bool = False
    """Each key digit also needs its direction: left, up, down, right."""
    lamp: Seat | None = None
    dropped: bool = False
    """A press came too soon. An hourglass covers a corner until presses count again."""
    large: bool = False
    """The Large style draws big words in place of the map."""
