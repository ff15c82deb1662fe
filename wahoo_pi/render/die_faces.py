"""Draws the die at any size, with a face or in the air."""

from functools import cache
from math import cos, sin, tau
from typing import Final

from wahoo_pi.render.sprites import Sprite, block, disc, inlaid, outline

SMALL: Final = 15
"""A die of this size fits in a header."""

# The pips stand on a grid of three by three, which is numbered row by row.
_PIPS: Final = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}
_POSES: Final = 4


@cache
def die(face: int, size: int) -> Sprite:
    """Returns a die that shows `face`. `size` is odd, so that the middle pip is centered."""
    width = size // 5 | 1
    pip = disc(width) if width > 3 else block(width, width)
    pitch = size * 2 // 7
    first = (size - pip.width) // 2 - pitch
    pips = sum(pip.at(first + n % 3 * pitch, first + n // 3 * pitch) for n in _PIPS[face])
    return inlaid(_blank(size), Sprite(pips, size, size))


def tumbling(beat: int, size: int) -> Sprite:
    """Returns a die in the air. Only a small square turns in it, so a beat changes few bytes."""
    return inlaid(_blank(size), _turning(beat % _POSES, size // 3))


def _blank(size: int) -> Sprite:
    """Returns a die with no pips. A small one is solid, as its pips would run into an outline."""
    return outline(size, size, size // 7) if size > SMALL else block(size, size, 1)


@cache
def _turning(pose: int, reach: int) -> Sprite:
    """Returns the outline of a square whose corners are `reach` from its middle."""
    angle = tau / 4 * pose / _POSES
    x, y = reach * cos(angle), reach * sin(angle)
    pen = block(2, 2) if reach > SMALL // 3 else block(1, 1)
    bits = 0
    for step in range(2 * reach):
        along = step / (2 * reach)
        u, v = round(x - (x + y) * along), round(y + (x - y) * along)
        for across, down in (u, v), (-v, u), (-u, -v), (v, -u):
            bits |= pen.at(reach + across, reach + down)
    return Sprite(bits, 2 * reach + pen.width, 2 * reach + pen.height)
