"""Models the closed case, with the space that each bought part takes up in it."""

from itertools import combinations
from typing import Final

from manifold3d import Manifold

from hardware.case import sizes as at
from hardware.case.base import base, from_lid, from_pi
from hardware.case.lid import POST, lid, panel_holes
from hardware.case.shapes import Point, circle, prism, rectangle, union
from hardware.case.sizes import FLOOR, LID, Sizes

_PLAY: Final = 0.05
_TOUCHING: Final = 0.01  # Parts that share fewer cubic millimetres than this only touch.
_JUMPER: Final = 26  # This height holds a pin, the jumper on it, and the bend of its wire.


def assembled(sizes: Sizes) -> dict[str, Manifold]:
    on_the_lid = {
        "the lid": lid(sizes),
        "the panel": _panel(sizes),
        "ROLL": _button(at.ROLL, sizes.roll_hole, sizes.roll_depth),
        "MENU": _button(at.MENU, sizes.key_hole, 25),
        "the speaker": prism(circle(sizes.speaker, at.SPEAKER), -22, -_PLAY),
    }
    for n, key in enumerate(at.KEYS, 1):
        on_the_lid[f"key {n}"] = _button(key, sizes.key_hole, 25)
    for n, lamp in enumerate(at.LAMPS if sizes.lamp_hole else (), 1):
        on_the_lid[f"lamp {n}"] = prism(circle(sizes.lamp_hole * 0.95, lamp), -20, LID + 2)
    plug = prism(rectangle(12, 30, (0, -16.5)), -1.2, 6.8)
    card = prism(rectangle(40, 11, (-20.1, at.PI_CARD)), at.PI[2], at.PI[2] + 1.5)
    return {
        "the base": base(sizes),
        **{name: from_lid(solid, sizes) for name, solid in on_the_lid.items()},
        "the Pi": from_pi(_pi()),
        "the power plug": from_pi(plug.translate((at.PI_POWER, 0, 0))),
        "the USB plug": from_pi(plug.translate((at.PI_USB, 0, 0))),
        "the card's way out": from_pi(card),
        "the amplifier": prism(rectangle(21, 21, at.AMPLIFIER), FLOOR + _PLAY, FLOOR + 3 + _JUMPER),
    }


def collisions(parts: dict[str, Manifold]) -> list[tuple[str, str]]:
    pairs = combinations(parts, 2)
    return [(a, b) for a, b in pairs if (parts[a] ^ parts[b]).volume() > _TOUCHING]


def _button(centre: Point, hole: float, depth: float) -> Manifold:
    barrel = prism(circle(hole - 0.3, centre), -depth, LID + 1)
    nut = prism(circle(hole + 5.7, centre), -6, -_PLAY)
    return barrel + nut + prism(circle(hole + 4.7, centre), LID + _PLAY, LID + 4)


def _panel(sizes: Sizes) -> Manifold:
    centre, front = (at.PANEL[0], at.PANEL[1] - sizes.window_rise), -sizes.glass_height - 0.25
    board = rectangle(sizes.panel_width, sizes.panel_height, centre)
    glass = rectangle(
        sizes.window_width + 2 * sizes.glass_side,
        sizes.window_height + sizes.glass_top + sizes.glass_bottom,
        (at.PANEL[0], at.PANEL[1] + (sizes.glass_top - sizes.glass_bottom) / 2),
    )
    # The panel's pins may be along any edge.
    solid = prism(board, front - 2 - _JUMPER, front) + prism(glass, front - 1, -0.2)
    # A post that missed the board would hold nothing, so it counts as a collision.
    missed = (circle(POST / 2, hole) - board for hole in panel_holes(sizes, at.PANEL))
    return solid + union(prism(outline, front, 0) for outline in missed)


def _pi() -> Manifold:
    length, width, thickness = at.PI
    board = prism(rectangle(length, width, (length / 2, width / 2), 3), _PLAY, thickness + 3.5)
    ports = prism(rectangle(52, 3, (length / 2, 0.2)), thickness, thickness + 3.5)
    header = prism(rectangle(51, 5.2, (length / 2, 26.5)), -2.5, thickness + _JUMPER)
    return board + ports + header
