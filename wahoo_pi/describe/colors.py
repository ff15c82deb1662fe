"""Marble colors: the names that translate, and a hue for drawing each."""

from collections.abc import Sequence
from typing import Final

from wahoo_pi.describe.language import later

# The first six are the default seats.
KNOWN: Final = {
    "red": (later("RED"), "#d8342c"),
    "blue": (later("BLUE"), "#2a66d9"),
    "green": (later("GREEN"), "#23994a"),
    "yellow": (later("YELLOW"), "#f2c81f"),
    "white": (later("WHITE"), "#f4f1ea"),
    "black": (later("BLACK"), "#26262b"),
    "orange": (later("ORANGE"), "#f07f1d"),
    "purple": (later("PURPLE"), "#8444c4"),
    "pink": (later("PINK"), "#f285b8"),
    "brown": (later("BROWN"), "#7a4a26"),
    "gray": (later("GRAY"), "#8d9096"),
    "clear": (later("CLEAR"), "#c5e6ec"),
}


def for_seats(colors: Sequence[str], seats: int) -> tuple[str, ...]:
    """One color a seat: the family's own, then known ones that they have not used."""
    return (*colors, *(color for color in KNOWN if color not in colors))[:seats]


def hues(colors: Sequence[str]) -> tuple[str, ...]:
    """A different "#rrggbb" for each color. One that is not known borrows an unused hue."""
    spare = (hue for name, (_, hue) in reversed(KNOWN.items()) if name not in colors)
    return tuple(KNOWN[color][1] if color in KNOWN else next(spare) for color in colors)
