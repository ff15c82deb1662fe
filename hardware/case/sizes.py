"""Lists what a maker measures, and where each thing sits in the case."""

from dataclasses import dataclass, field, fields
from typing import Any, Final

from wahoo_pi.rules.errors import WahooError


def _size(default: float, least: float, most: float, what: str) -> Any:
    return field(default=default, metadata={"least": least, "most": most, "what": what})


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


@dataclass(frozen=True)
class Sizes:
    panel_width: float = _size(72, 20, 90, "the panel's circuit board, from side to side")
    panel_height: float = _size(43, 20, 60, "the same, from top to bottom")
    holes_across: float = _size(67.8, 15, 85, "between its screw holes' centres, side to side")
    holes_down: float = _size(38.8, 15, 55, "the same, from top to bottom")
    glass_height: float = _size(3, 2, 8, "how far the glass, or its frame, stands above the board")
    window_width: float = _size(57, 20, 70, "the lit area's width, plus 2")
    window_height: float = _size(29.5, 10, 36, "its height, plus 2")
    window_rise: float = _size(0, -8, 8, "how far its centre is above the holes' centre")
    glass_side: float = _size(1.75, 0, 10, "the glass or frame beyond each side of the window")
    glass_top: float = _size(1.05, 0, 12, "the same, past its top")
    glass_bottom: float = _size(6.45, 0, 12, "the same, past its bottom")
    roll_hole: float = _size(30.3, 12, 34, "ROLL's barrel, plus 0.3")
    roll_depth: float = _size(36, 15, 70, "how far ROLL reaches under the lid, with its wires")
    key_hole: float = _size(12.3, 6, 16.5, "the barrel of a key or MENU, plus 0.3")
    speaker: float = _size(40, 20, 42, "a round speaker's diameter")
    lamp_hole: float = _size(0, 0, 10, "a lamp, plus 0.2; 0 makes no holes")

    def __post_init__(self) -> None:
        for each in fields(self):
            least, most = each.metadata["least"], each.metadata["most"]
            if not least <= (value := getattr(self, each.name)) <= most:
                raise WahooError(
                    f"{flag(each.name)} cannot be {value:g}", f"give {least} to {most} mm"
                )


# On the lid, x runs from its middle, y from its front edge, and z from its underside.
WIDTH: Final = 140
LENGTH: Final = 144
CORNER: Final = 11
LID: Final = 3
TILT: Final = 20
"""The lid slopes by this many degrees."""
ROLL: Final = (0, 35)
MENU: Final = (-43, 35)
SPEAKER: Final = (43, 35)
KEYS: Final = tuple((x, 73) for x in (-33, -11, 11, 33))
PANEL: Final = (0, 106)
LAMPS: Final = ((-54, 114), (-54, 98), (54, 114), (54, 98))
SCREWS: Final = tuple((x, y) for x in (-52, 52) for y in (7.5, LENGTH - 7.5))
"""The screws avoid the corners, where one would hang over a screw of the Pi."""

WALL: Final = 2.4
FLOOR: Final = 2.4

# On a Pi Zero, x runs from the card's end, and y from the ports' edge.
PI: Final = (65, 30, 1.4)
PI_HOLES: Final = tuple((x, y) for x in (3.5, 61.5) for y in (3.5, 26.5))
PI_USB: Final = 41.4
PI_POWER: Final = 54
PI_CARD: Final = 16.7
PI_POSTS: Final = 4
"""The Pi's posts are this tall."""

AMPLIFIER: Final = (-42, 117)
"""The amplifier lies here on the floor."""
