"""A board's shape is a few counts that anyone can take from the wood."""

from dataclasses import dataclass
from typing import Final, TypeAlias

from wahoo_pi.rules.errors import WahooError

Seat: TypeAlias = int
"""Seats are numbered in the order of play: from 0 here, and from 1 wherever people look."""

Place: TypeAlias = int
"""A place is BASE, CENTER, or a count from the marble's own start. Home follows the turn-off."""

BASE: Final[Place] = -1
CENTER: Final[Place] = -2
START: Final[Place] = 0

KEY_COUNT: Final = 4
"""This many numbered keys stand under the screen."""
MAX_MARBLES: Final = KEY_COUNT  # Each marble needs a key.
DEFAULT_MARBLES: Final = 4
"""A color has this many marbles where a board, a config or a record gives no number."""
MIN_SEATS, MAX_SEATS = 3, 6
MIN_STEP, MAX_STEP = 6, 30


@dataclass(frozen=True)
class Board:
    """A board is a ring of equal arms, one for each seat."""

    name: str
    seats: int
    step: int
    first_corner: Place
    turn_off: Place
    marbles: int = DEFAULT_MARBLES
    clockwise: bool = True
    arm_width: int | None = None
    """An arm's end is this many holes wide. Only the drawing uses it, and guesses if it is None."""

    def __post_init__(self) -> None:
        _require("seats", self.seats, MIN_SEATS, MAX_SEATS, "count the starts")
        _require("step", self.step, MIN_STEP, MAX_STEP, "count from one start to the next")
        _require("marbles", self.marbles, 1, MAX_MARBLES, "each marble needs a key")
        _require(
            "first_corner", self.first_corner, 1, self.step - 1, "it comes before the next start"
        )
        _require(
            "turn_off",
            self.turn_off,
            self.corners[-1] + 1,
            self.track - 1,
            "it comes after the last corner and before a second lap",
        )
        if self.arm_width is not None and self.arm_width not in self.arm_widths:
            widths = ", ".join(map(str, self.arm_widths))
            raise WahooError(
                f"board arm_width cannot be {self.arm_width} with these counts",
                f"use one of {widths}" if widths else "leave it out, as they allow no straight arm",
            )

    @property
    def track(self) -> int:
        """Return how many holes the shared loop has."""
        return self.seats * self.step

    @property
    def corners(self) -> range:
        return range(self.first_corner, self.track, self.step)

    @property
    def home(self) -> range:
        """Return the home places, with the deepest last."""
        return range(self.turn_off + 1, self.turn_off + 1 + self.marbles)

    @property
    def turn_off_offset(self) -> float:
        """Return how far the turn-off lies before the midpoint of the corners on either side."""
        return self.step / 2 - (self.turn_off - self.corners[-1])

    @property
    def arm_widths(self) -> list[int]:
        """Return each `arm_width` that gives an arm two equal sides and the turn-off on its end."""
        widths = range(3 + self.step % 2, self.step - 2, 2)
        return [width for width in widths if abs(self.turn_off_offset) <= (width - 3) / 2]

    @property
    def has_opposites(self) -> bool:
        """Return whether seats face each other, which partners and the diagonal both need."""
        return self.seats % 2 == 0

    @property
    def diagonal(self) -> Place:
        """Return the corner across from the first one, or the last corner if none is across."""
        return self.corners[self.seats // 2 if self.has_opposites else -1]

    def opposite(self, seat: Seat) -> Seat:
        return (seat + self.seats // 2) % self.seats

    def on_track(self, place: Place) -> bool:
        return START <= place <= self.turn_off

    def hole(self, seat: Seat, place: Place) -> int:
        """Return a track place as a count from the first seat's start, which all colors share."""
        return (seat * self.step + place) % self.track

    def place(self, seat: Seat, hole: int) -> Place | None:
        """Return what `seat` calls a hole, or None if that color turns off before it."""
        place = (hole - seat * self.step) % self.track
        return place if place <= self.turn_off else None

    def seen_by(self, other: Seat, seat: Seat, place: Place) -> Place | None:
        """Return what `other` calls a place of `seat`, or None if `other` never gets there."""
        if place == CENTER:
            return CENTER
        return self.place(other, self.hole(seat, place)) if self.on_track(place) else None


def _require(key: str, value: int, least: int, most: int, why: str) -> None:
    if not least <= value <= most:
        raise WahooError(f"board {key} must be from {least} to {most}, not {value}", why)


STANDARD: Final = Board("standard", seats=4, step=14, first_corner=5, turn_off=54)

BOARDS: Final = {
    board.name: board
    for board in (
        STANDARD,
        Board("compact", seats=4, step=12, first_corner=4, turn_off=46),
        Board("narrow", seats=4, step=12, first_corner=5, turn_off=47),
        Board("six", seats=6, step=14, first_corner=5, turn_off=82),
        Board("mensch", seats=4, step=10, first_corner=4, turn_off=39),
    )
}
