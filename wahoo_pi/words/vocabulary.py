"""Names one game's colors, players, places and rules in the table's words."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from wahoo_pi.rules.board import BASE, CENTER, Board, Place, Seat
from wahoo_pi.rules.events import Setup
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import Faces, Rules
from wahoo_pi.rules.moves import Move, Refusal
from wahoo_pi.words import colors
from wahoo_pi.words.language import N_, Say
from wahoo_pi.words.names import short_colors, short_names

BOT_NAMES: Final = {
    "random": N_("easy robot"),
    "greedy": N_("fair robot"),
    "expert": N_("expert robot"),
}

_REFUSALS: Final = {
    Refusal.NEEDS_ENTRY_FACE: N_("needs {faces}"),
    Refusal.NEEDS_EXIT_FACE: N_("center needs {faces}"),
    Refusal.OWN_MARBLE_THERE: N_("own marble there"),
    Refusal.PARTNER_THERE: N_("partner is there"),
    Refusal.CANNOT_JUMP_OWN: N_("can't jump own marble"),
    Refusal.TOO_FAR: N_("too far for home"),
    Refusal.ALREADY_HOME: N_("already home"),
    Refusal.SAFE_ON_START: N_("that one's safe on start"),
    Refusal.MUST_CLEAR_START: N_("clear the start first"),
    Refusal.MUST_COME_OUT: N_("one must come out"),
}


class PlaceForm(NamedTuple):
    """Has a whole phrase for each kind of place, as some languages join "to" and "the"."""

    base: str
    center: str
    home: str
    before: str
    start: str


BARE: Final = PlaceForm(
    N_("base"),
    N_("center"),
    N_("home {depth}"),
    N_("{count} before {color} start"),
    N_("{color} start"),
)
FROM: Final = PlaceForm(
    N_("from base"),
    N_("from center"),
    N_("from home {depth}"),
    N_("from {count} before {color} start"),
    N_("from {color} start"),
)
TO: Final = PlaceForm(
    N_("to base"),
    N_("to center"),
    N_("to home {depth}"),
    N_("to {count} before {color} start"),
    N_("to {color} start"),
)


class Landmark(NamedTuple):
    """A hole of the track, counted from a color's start."""

    seat: Seat
    offset: int
    """The hole is this many past the start, or before it if the count is negative."""


def landmark(board: Board, hole: int) -> Landmark:
    """Finds the nearest start. A tie goes to the one behind, as counting on is easier."""
    seat, along = divmod(hole, board.step)
    if along <= board.step // 2:
        return Landmark(seat, along)
    return Landmark((seat + 1) % board.seats, along - board.step)


def either(say: Say, faces: Faces) -> str:
    """Writes faces as "1 or 6"."""
    if len(faces) < 2:
        return str(faces[0]) if faces else say("none")
    return say("{some} or {last}", some=",".join(map(str, faces[:-1])), last=faces[-1])


class Words:
    writes_signs = True
    """A place may be written with a plus or a minus."""

    def __init__(
        self,
        say: Say,
        board: Board,
        rules: Rules,
        seat_colors: Sequence[str] = (),
        names: Sequence[str] = (),
    ) -> None:
        self.say = say
        self.board = board
        self.rules = rules
        self._whole_colors = [
            colors.color_name(say, color) for color in colors.for_seats(seat_colors, board.seats)
        ]
        self._colors = short_colors(self._whole_colors)
        self._whole_names = (*names, *[""] * board.seats)
        self._names = short_names(self._whole_names)

    @classmethod
    def of(cls, say: Say, setup: Setup) -> "Words":
        return cls(say, setup.board, setup.rules, setup.colors, setup.names)

    @classmethod
    def of_game(cls, say: Say, game: Game) -> "Words":
        """Uses the names of the people who sit at the game now."""
        return cls.of(say, game.setup._replace(names=game.names))

    def color(self, seat: Seat) -> str:
        return self._colors[seat]

    def who(self, seat: Seat) -> str:
        """Returns the player's name, or their color where they gave none."""
        return self._names[seat] or self.color(seat)

    def whole_name(self, seat: Seat) -> str:
        """Returns the name unshortened, for the page and the voice."""
        return self._whole_names[seat] or self.color(seat)

    def place(self, seat: Seat, place: Place, form: PlaceForm = BARE) -> str:
        """Names a place, such as "BLUE start +3", "2 before RED start" or "home 2"."""
        say = self.say
        if place in (BASE, CENTER):
            return say(form.base if place == BASE else form.center)
        if place in self.board.home:
            return say(form.home, depth=place - self.board.turn_off)
        return self.landmark(landmark(self.board, self.board.hole(seat, place)), form)

    def landmark(self, mark: Landmark, form: PlaceForm = BARE) -> str:
        color = self.color(mark.seat)
        if mark.offset < 0:
            return self.say(form.before, count=-mark.offset, color=color)
        start = self.say(form.start, color=color)
        return f"{start} +{mark.offset}" if mark.offset else start

    def bump(self, move: Move) -> str:
        """Says who goes back to base, or returns "" if nobody does."""
        if move.sent_back is None:
            return ""
        return self.say("{color} back to base", color=self.color(move.sent_back))

    def refusal(self, refusal: Refusal) -> str:
        leaving_center = refusal is Refusal.NEEDS_EXIT_FACE
        faces = self.rules.center_exit_on if leaving_center else self.rules.enter_on
        return self.say(_REFUSALS[refusal], faces=either(self.say, faces))


class WholeWords(Words):
    """Shortens no name or color, for wherever there is more room than on the panel."""

    def color(self, seat: Seat) -> str:
        return self._whole_colors[seat]

    def who(self, seat: Seat) -> str:
        return self.whole_name(seat)


def destination(words: Words, move: Move) -> str:
    if move.origin == BASE:
        return words.say("out to start")
    if move.to == CENTER:
        return words.say("into the center")
    return words.place(move.seat, move.to, TO)
