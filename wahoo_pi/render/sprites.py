"""Small 1-bit pictures, each held in one integer, and those that are drawn in art/.

Pixel (x, y) is bit y * STRIDE + x. So a move is a shift and an overlay is an OR, with no loop over
pixels, and no pixel depends on the version of an imaging library.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import isqrt
from pathlib import Path
from typing import Final, NamedTuple

STRIDE: Final = 128
_AS_BINARY: Final = str.maketrans("#.", "10")


class Sprite(NamedTuple):
    bits: int
    width: int
    height: int

    def at(self, x: int, y: int) -> int:
        """Returns the bits, moved right and down."""
        return self.bits << (y * STRIDE + x)


NOTHING: Final = Sprite(0, 0, 0)


def from_art(rows: Sequence[str], scale: int = 1) -> Sprite:
    """Reads rows in which "#" is lit and "." is dark."""
    if scale > 1:
        rows = ["".join(pixel * scale for pixel in row) for row in rows for _ in range(scale)]
    bits = sum(int(row[::-1].translate(_AS_BINARY), 2) << y * STRIDE for y, row in enumerate(rows))
    return Sprite(bits, len(rows[0]), len(rows))


@lru_cache(maxsize=512)
def block(width: int, height: int, radius: int = 0) -> Sprite:
    """Returns a solid rectangle, with round corners if given a radius."""
    bits = 0
    for y in range(height):
        rise = max(radius - min(y, height - 1 - y), 0)
        inset = radius - isqrt(radius * radius + max(radius - 1, 0) - rise * rise)
        bits |= ((1 << width - 2 * inset) - 1) << y * STRIDE + inset
    return Sprite(bits, width, height)


def disc(diameter: int) -> Sprite:
    """Returns a solid circle. The diameter is odd, so that it has a middle pixel."""
    return block(diameter, diameter, diameter // 2)


def outline(width: int, height: int, radius: int = 0) -> Sprite:
    return inlaid(block(width, height, radius), block(width - 2, height - 2, max(radius - 1, 0)))


def thickened(sprite: Sprite) -> Sprite:
    """Makes every stroke one pixel wider, except where that would close a gap."""
    bits = sprite.bits
    return Sprite(bits | bits << 1 & ~(bits >> 1), sprite.width + 1, sprite.height)


def grown(bits: int) -> int:
    """Returns the pixels, and all that touch them."""
    bits |= bits << 1 | bits >> 1
    return bits | bits << STRIDE | bits >> STRIDE


def inlaid(plate: Sprite, figure: Sprite) -> Sprite:
    """Centers `figure` on `plate`. It is dark where the plate is lit, and lit elsewhere."""
    bits = figure.at((plate.width - figure.width) // 2, (plate.height - figure.height) // 2)
    return Sprite(plate.bits ^ bits, plate.width, plate.height)


def beside(left: Sprite, right: Sprite, gap: int) -> Sprite:
    """Joins two sprites side by side, with their middles level."""
    height = max(left.height, right.height)
    bits = left.at(0, (height - left.height) // 2)
    bits |= right.at(left.width + gap, (height - right.height) // 2)
    return Sprite(bits, left.width + gap + right.width, height)


def above(upper: Sprite, lower: Sprite, gap: int) -> Sprite:
    """Centers one sprite over the other."""
    width = max(upper.width, lower.width)
    bits = upper.at((width - upper.width) // 2, 0)
    bits |= lower.at((width - lower.width) // 2, upper.height + gap)
    return Sprite(bits, width, upper.height + gap + lower.height)


@cache
def sheet(name: str) -> dict[str, tuple[str, ...]]:
    """Reads each drawing's rows, by the name that stands over it."""
    text = (Path(__file__).parent / "art" / f"{name}.txt").read_text(encoding="utf-8")
    _about, *blocks = text.split("\n\n")
    drawings: dict[str, tuple[str, ...]] = {}
    for block in blocks:
        names, *rows = (line.split() for line in block.splitlines())
        drawings.update(zip(names, zip(*rows, strict=True), strict=True))
    return drawings


def trimmed(rows: tuple[str, ...]) -> tuple[str, ...]:
    """Removes the dark rows that pad a short drawing to the height of its block."""
    last = max(y for y, row in enumerate(rows) if "#" in row)
    return rows[: last + 1]


@cache
def icon(name: str) -> Sprite:
    return from_art(trimmed(sheet("icons")[name]))
