"""The board in miniature: holes, marbles, key digits and a pointer."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from wahoo_pi.describe.layout import MIDDLE, Layout, Point, layout
from wahoo_pi.render import fonts
from wahoo_pi.render.canvas import Box, Canvas
from wahoo_pi.render.fonts import SMALL
from wahoo_pi.render.sheets import icon
from wahoo_pi.render.sprites import STRIDE, Sprite, block, inlaid, outline
from wahoo_pi.render.text import SMALLEST
from wahoo_pi.rules.board import BASE, Board, Seat
from wahoo_pi.ui.screens import Dot, Map

FULL: Final = 61
REDUCED: Final = 47
"""Sides that put the standard board's holes exactly four and three pixels apart."""

_REACH: Final = 2  # from the middle of a marble to its edge
_ROOMY_PITCH: Final = 3  # with holes any closer, full-sized marbles would hide each other
_POINTERS: Final = {
    (0, -1): "south",
    (-1, 0): "east",
    (1, 0): "west",
    (0, 1): "north",
    (-1, -1): "southeast",
    (1, -1): "southwest",
    (-1, 1): "northeast",
    (1, 1): "northwest",
}
"""For each side of a marble, the arrow that points back at it."""

Pixel: TypeAlias = tuple[int, int]


class _Option(NamedTuple):
    """One place where a label could go."""

    sprite: Sprite
    x: int
    y: int
    drawback: int = 0


class _Wood(NamedTuple):
    layout: Layout
    middle: int
    pitch: float

    def pixel(self, point: Point) -> Pixel:
        return self.middle + round(point[0] * self.pitch), self.middle + round(
            point[1] * self.pitch
        )


class _Drawing:
    """Holes give way to whatever is drawn over them. Marbles and labels never do."""

    def __init__(self, size: int, holes: int) -> None:
        self.size = size
        self.holes = holes
        self.figures = 0
        self.crowded = False
        self._taken = 0

    def add(self, sprite: Sprite, x: int, y: int) -> None:
        area = block(sprite.width, sprite.height).at(x, y)
        self.holes &= ~area
        self.figures |= sprite.at(x, y)
        self._taken |= area

    def label(self, options: Iterable[_Option]) -> None:
        """Take the option that hides least."""
        inside = (
            option
            for option in options
            if 0 <= option.x <= self.size - option.sprite.width
            and 0 <= option.y <= self.size - option.sprite.height
        )
        sprite, x, y, _ = min(inside, key=self._cost)
        self.crowded |= bool(sprite.at(x, y) & self._taken)
        self.add(sprite, x, y)

    def _cost(self, option: _Option) -> tuple[int, int]:
        sprite, x, y, drawback = option
        halo = _grown(bits := sprite.at(x, y))
        touched = (halo & self.holes).bit_count() + (_grown(halo) & self._taken).bit_count() // 2
        return (bits & self._taken).bit_count(), 2 * touched + drawback


def minimap(canvas: Canvas, shown: Map, size: int, caption: str = "") -> None:
    """Draw the map at the left of the panel, with a short caption in its emptiest corner."""
    words = canvas.typeset((caption,), size, SMALL.capital, SMALLEST)
    sprite, crowded = _picture(shown, size, words)
    if crowded:
        canvas.misfits.append("overlapping: a label hides a marble on the map")
    canvas.put(sprite, Box(0, 0, size, size))


@lru_cache(maxsize=8)
def _picture(shown: Map, size: int, caption: Sprite) -> tuple[Sprite, bool]:
    wood = _wood(shown.board, shown.bottom, size)
    seats = frozenset(dot.seat for dot in shown.dots)
    drawing = _Drawing(size, _holes(shown.board, shown.bottom, size, seats))
    marbles = list(_marbles(wood, shown.dots))
    for dot, (x, y) in marbles:
        marble = _marble(dot.hollow, wood.pitch)
        drawing.add(marble, x - marble.width // 2, y - marble.height // 2)
    for dot, at in marbles:
        if dot.pointed:
            drawing.label(_around(at, icon(name), side) for side, name in _POINTERS.items())
    for dot, at in marbles:
        if dot.key is not None:
            drawing.label(_tag_options(dot.key, at))
    if caption.bits:
        right, bottom = size - caption.width, size - caption.height
        drawing.label(_Option(caption, x, y) for y in (0, bottom) for x in (0, right))
    return Sprite(drawing.holes | drawing.figures, size, size), drawing.crowded


@lru_cache(maxsize=8)
def _wood(board: Board, bottom: Seat, size: int) -> _Wood:
    turned = layout(board).turned(bottom)
    return _Wood(turned, size // 2, (size // 2 - _REACH) / turned.radius)


@lru_cache(maxsize=16)
def _holes(board: Board, bottom: Seat, size: int, seats: frozenset[Seat]) -> int:
    """The track, with the homes and bases of the colors shown. The others would be clutter."""
    wood = _wood(board, bottom, size)
    own = (hole for seat in seats for hole in wood.layout.homes[seat] + wood.layout.base(seat))
    return sum(
        {1 << y * STRIDE + x for x, y in map(wood.pixel, (*wood.layout.track, *own, MIDDLE))}
    )


def _marbles(wood: _Wood, dots: tuple[Dot, ...]) -> Iterator[tuple[Dot, Pixel]]:
    bases = [iter(base) for base in wood.layout.bases]
    for dot in dots:
        point = (
            next(bases[dot.seat]) if dot.place == BASE else wood.layout.point(dot.seat, dot.place)
        )
        yield dot, wood.pixel(point)


def _marble(hollow: bool, pitch: float) -> Sprite:
    if pitch >= _ROOMY_PITCH:
        return icon("hollow" if hollow else "solid")
    return outline(3, 3) if hollow else block(3, 3)


def _around(at: Pixel, sprite: Sprite, side: Pixel) -> _Option:
    """Just clear of the marble at `at`. A label on a diagonal is less plainly that marble's."""
    diagonal = all(side)
    gap = _REACH + (1 if diagonal else 2)
    x, y = (
        middle + (1 - gap - length, -(length // 2), gap)[way + 1]
        for middle, length, way in zip(at, (sprite.width, sprite.height), side, strict=True)
    )
    return _Option(sprite, x, y, 3 if diagonal else 0)


def _tag_options(key: int, at: Pixel) -> Iterator[_Option]:
    tag = inlaid(block(7, 9, 1), fonts.digits(SMALL, key))
    for side in _POINTERS:
        yield (option := _around(at, tag, side))
        if not all(side):
            for slide in -3, 3:
                yield _Option(tag, option.x + slide * side[1], option.y + slide * side[0], 4)


def _grown(bits: int) -> int:
    bits |= bits << 1 | bits >> 1
    return bits | bits << STRIDE | bits >> STRIDE
