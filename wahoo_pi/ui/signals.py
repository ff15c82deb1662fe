"""These are the UI's inputs, such as a phone's requests, and its effects for the service."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from types import MappingProxyType
from typing import NamedTuple, Protocol, TypeAlias

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import PhoneMode
from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Note, Standings
from wahoo_pi.records.summary import Summary
from wahoo_pi.rules.board import Seat
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import Move
from wahoo_pi.rules.position import Marbles
from wahoo_pi.screens import Screen
from wahoo_pi.words.language import N_, say_in
from wahoo_pi.words.vocabulary import WholeWords, Words


class Command(Enum):
    """These actions need no details. Each value is the action's name in a request."""

    GO_ON = "go_on"
    CANCEL = "cancel"
    CLOSE_MENU = "close_menu"
    ROLL = "roll"
    PASS = "pass"
    AGAIN = "again"
    SKIP = "skip"
    WHO_WON = "who_won"
    PLAY_ON = "play_on"
    REMATCH = "rematch"
    REDO = "redo"
    GAME_BEFORE = "game_before"
    STOP_DEMO = "stop_demo"


@dataclass(frozen=True)
class EnterFace:
    face: int


@dataclass(frozen=True)
class PlayMove:
    move: Move


@dataclass(frozen=True)
class NameWinner:
    seat: Seat


@dataclass(frozen=True)
class Undo:
    steps: int


@dataclass(frozen=True)
class Fix:
    marbles: Marbles
    turn: Seat | None


@dataclass(frozen=True)
class StartGame:
    preferences: Preferences


@dataclass(frozen=True)
class TakeUpGame:
    number: int


@dataclass(frozen=True)
class ChangePeople:
    roster: Roster


Tap: TypeAlias = Command | EnterFace | PlayMove | NameWinner | Undo
"""A tap is an action that one button of the page stands for, so all taps can be listed."""
Form: TypeAlias = Fix | StartGame | TakeUpGame | ChangePeople
"""A form is an action whose details the phone fills in. It is offered by its class."""
PhoneAction: TypeAlias = Tap | Form
Offer: TypeAlias = Tap | type[Form]


@dataclass(frozen=True)
class Act:
    action: PhoneAction
    version: int
    """This is the version of the snapshot that the action answers."""
    phone: str = ""
    """This tells one phone from another."""
    seen_for: float = math.inf
    """The page had shown that snapshot for this many seconds when the finger came down."""

    @property
    def offer(self) -> Offer:
        return type(self.action) if isinstance(self.action, Form) else self.action


@dataclass(frozen=True)
class Pair:
    code: str | None
    """It is None for the simulator's link, which has been checked already."""
    digest: str
    """This is the hash of the secret that the phone is given if the code is right."""


class Denial(Enum):
    """Each reason for refusing a phone has a code for programs and a phrase for people."""

    UNPAIRED = "unpaired", N_("This phone is not paired. Open Phones on the box.")
    FOREIGN = "foreign", N_("Open this page at the address that the box shows.")
    KIOSK = "closed", N_("A kiosk takes no orders from a phone.")
    LOCKED = "closed", N_("The box is locked.")
    NO_CODE = "wrong_code", N_("The box shows no code now. Ask for one under Phones.")
    WRONG_CODE = "wrong_code", N_("That is not the code on the box.")
    STALE = "stale", N_("Somebody was quicker, so nothing was changed. Look again.")
    TOO_SOON = "stale", N_("The page had just changed, so nothing was done. Look again.")
    REPEAT = "repeat", N_("A double tap counts once.")
    FAILED = "busy", N_("The box could not do that. Look at the board, and use its buttons.")
    NOT_NOW = "refused", N_("That cannot be done now.")
    WRONG_HOLE = "refused", N_("A marble is in a hole that its color never reaches.")
    HOLE_TAKEN = "refused", N_("Two marbles cannot share a hole.")
    TWO_WINNERS = "refused", N_("Only one side can be all home.")
    TOO_FEW_COLORS = "refused", N_("A game needs two colors.")
    BROKEN_TEAM = "refused", N_("Teams need two pairs, with partners sitting opposite.")
    ENDLESS = "refused", N_("The game could never end. Change this rule: {rule}.")
    SAME_COLOR = "refused", N_("Each seat needs its own color.")
    BAD_NAME = "refused", N_("A name is too long, or has a sign that cannot be shown.")
    NO_NAME = "refused", N_("Type a name first.")
    NAME_TAKEN = "name_taken", N_("Somebody else is called {name}.")
    OWN_RIVAL = "refused", N_("{name} has two rival colors. Give one to somebody else.")
    ROSTER_FULL = "refused", N_("The box has no room for another name.")
    MALFORMED = "malformed", N_("The box did not understand. Load the page again.")
    TOO_LARGE = "too_large", N_("That is more than the box takes at once.")
    BACKUP_TOO_LARGE = "too_large", N_("A backup is at most {megabytes} MB. Is it the right file?")
    BAD_BACKUP = "refused", N_("That file is not a Wahoo backup, or it is damaged. Choose another.")
    NEWER_BACKUP = "refused", N_("That backup is from a newer version. Upgrade this box first.")
    TOO_FAST = "too_fast", N_("Too many taps. Wait a moment.")
    MISSING = "missing", N_("That game cannot be found.")
    UNREADABLE = "busy", N_("The saved games cannot be read now.")
    BUSY = "busy", N_("The box is busy. Look at the board before you try again.")

    def __init__(self, code: str, phrase: str) -> None:
        self.code, self.phrase = code, phrase


class Denied(WahooError):
    def __init__(self, denial: Denial, **details: object) -> None:
        """The details fill the blanks of the denial's phrase."""
        super().__init__(denial.phrase)
        self.denial, self.details = denial, details


class Key(Enum):
    """These are the six buttons. Their values are the letters that `sim --keys` reads."""

    ROLL = "r"
    ONE = "1"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    MENU = "m"

    @property
    def digit(self) -> int | None:
        return int(self.value) if self.value.isdigit() else None


class Shown(NamedTuple):
    """A frame's last pixel reached the panel."""

    serial: int
    at: float


class Press(NamedTuple):
    key: Key
    at: float
    """The button went down at this time, which may be well before it is handled."""
    released_at: float = -math.inf
    """The same button last came up at this time."""
    shown: tuple[Shown, ...] | None = None
    """The player had lately been shown these frames. If this is None, the loop asks the panel,
    and a machine with no loop assumes that the newest frame was seen."""


class Tick(NamedTuple):
    """The deadline has come."""


class Face(NamedTuple):
    """This answers Request.ROLL_DIE."""

    face: int


class Saving(NamedTuple):
    """Saving has begun to fail, or has caught up."""

    works: bool


class Stuck(NamedTuple):
    """A button has been down for too long."""

    key: Key


class NoNetwork(StrEnum):
    """These are the reasons why phones cannot reach the box."""

    NOT_SET = auto()
    NOT_FOUND = auto()
    WRONG_PASSWORD = auto()
    NO_ADDRESS = auto()
    NO_COUNTRY = auto()
    NO_RADIO = auto()
    FAILED = auto()
    NO_PAGE = auto()


class Reach(NamedTuple):
    """This says how phones reach the box. Only the box's own Wi-Fi has its name and password."""

    address: str = ""
    host_name: str = ""
    wifi_name: str = ""
    password: str = ""
    trouble: NoNetwork | None = None


class WebAddress(NamedTuple):
    """This answers Connect."""

    reach: Reach
    url: str
    by_name: str = ""
    """This address holds the box's name, and so outlasts a change of its number."""
    code: str = ""
    """This is a new code to pair with, where phones may act."""


class FromPhone(NamedTuple):
    request: "Act | Pair"


class Counted(NamedTuple):
    """This answers Request.COUNT_GAMES. Until all games are counted, it has only `percent`."""

    percent: int | None
    """This is None if the saved games cannot be read."""
    standings: "Standings | None" = None
    unfinished: "tuple[tuple[int, Summary], ...]" = ()
    """Each game comes with its number. The game in play is left out."""
    evening_is_a_guess: bool = False
    """A pulled plug began this evening, which may really be the one before."""


class TakenUp(NamedTuple):
    """This answers TakeUp. The game is None if there is no such game."""

    game: Game | None


class Tally(NamedTuple):
    """This says how much a backup holds or adds. Games in which nobody moved are not counted."""

    games: int
    people: int

    def __bool__(self) -> bool:
        return bool(self.games or self.people)


class Backup(Protocol):
    """This backup has been checked."""

    adds: Tally


class BackupOffered(NamedTuple):
    """Somebody at the box must say whether to restore it."""

    backup: Backup


class Restoring(NamedTuple):
    """A restore has taken a step. Only the last step has `added`."""

    percent: int | None
    """None means that the restore has failed."""
    added: Tally | None = None
    brought_timeline: bool = False


class CardFault(Enum):
    """These are the reasons why no copy went to the card, or none came from it."""

    FULL = auto()
    READ_ONLY = auto()
    FAILED = auto()
    NO_GAMES = auto()
    NO_CARD = auto()
    NO_COPY = auto()
    NOTHING_NEW = auto()
    UNCHECKED = auto()
    DAMAGED = auto()
    NEWER = auto()


class Copying(NamedTuple):
    percent: int


class Copied(NamedTuple):
    """This answers SaveCopy."""

    last: bool
    name: str = ""
    tally: Tally = Tally(0, 0)
    kept_as: str = ""
    """The copy before held what the box lacks, and now has this name."""
    fault: CardFault | None = None


class ReadingCard(NamedTuple):
    digest: str
    percent: int | None
    """None means that this file has been read."""


class CopyFound(NamedTuple):
    """A file on the card has games to add, or else there is a fault to tell."""

    asked: bool
    digest: str = ""
    name: str = ""
    backup: Backup | None = None
    fault: CardFault | None = None


CardNews: TypeAlias = Copying | Copied | ReadingCard | CopyFound


class Reloaded(NamedTuple):
    """A restore, or a disk that works again, has changed what the store holds."""

    preferences: Preferences
    game: Game | None


class Trouble(Enum):
    """This says what was wrong with the saved games."""

    DAMAGED = "damaged"
    NEWER = "newer"


Input: TypeAlias = (
    Press
    | Tick
    | Face
    | Saving
    | Stuck
    | WebAddress
    | Counted
    | TakenUp
    | BackupOffered
    | Restoring
    | Reloaded
    | CardNews
    | Trouble
    | FromPhone
)


class Job(NamedTuple):
    """Another thread puts this short work in the inbox, for the loop's thread to do."""

    run: Callable[[], None]


class Begin(NamedTuple):
    """Save this as a new game, which becomes the current one."""

    game: Game


class Save(NamedTuple):
    """Save the current game, which has new entries."""

    game: Game


class TakeUp(NamedTuple):
    """Make a saved game the current one."""

    number: int | None = None
    """None is the game just ended, or else the game before this one."""


class Restore(NamedTuple):
    backup: Backup


class SaveCopy(NamedTuple):
    """Put a backup on the card's boot partition."""

    last: bool
    """The box is about to power off."""


class LookOnCard(NamedTuple):
    asked: bool
    """Somebody chose this in the menu, so files that were passed over count too."""


class PassOver(NamedTuple):
    """Go on to the card's next file. No later start brings up the one with this digest."""

    digest: str


CardEffect: TypeAlias = SaveCopy | LookOnCard | PassOver


class Remember(NamedTuple):
    preferences: Preferences


class Connect(NamedTuple):
    """Bring up the phones' network. None is whichever the config gives."""

    chosen: PhoneMode | None
    country: str = ""


class Deny(NamedTuple):
    """Tell the phone why its request was not done."""

    denial: "Denial"


class KeepPhone(NamedTuple):
    """Obey the phone whose secret has this digest, from now on."""

    digest: str


class Sound(Enum):
    ROLL = "roll"
    REFUSAL = "refusal"
    DROPPED = "dropped"
    BUMP = "bump"
    WIN = "win"


class Request(Enum):
    ROLL_DIE = "roll_die"
    COUNT_GAMES = "count_games"
    KEEP_EVENING = "keep_evening"
    FORGET_PHONES = "forget_phones"
    POWER_OFF = "power_off"


Effect: TypeAlias = (
    Begin
    | Save
    | TakeUp
    | Note
    | Restore
    | CardEffect
    | Remember
    | Connect
    | Deny
    | KeepPhone
    | Sound
    | Request
)


class Snapshot(NamedTuple):
    """This tells the web page and the terminal's board what is on screen now."""

    game: Game | None
    """This is the game on screen. It never holds a roll whose face is not yet shown."""
    screen: Screen
    chosen: Preferences
    kiosk: bool = False
    version: int = 0
    """This goes up whenever what a phone may do changes."""
    offers: Mapping[Offer, int] = MappingProxyType({})
    """A phone may do these now, likeliest first. Each maps to the version that first offered it."""
    screen_in: Callable[[type[Words]], Screen] | None = None
    """This makes the screen again in other words. It is pure, so any thread may call it."""

    @property
    def language(self) -> str:
        return self.chosen.language

    @property
    def locked(self) -> bool:
        return self.chosen.locked

    def words_of(self, game: Game) -> Words:
        """Return the page's words for a game, with the whole names that its people have now."""
        return WholeWords.of(say_in(self.language), self.chosen.roster.named(game))
