"""Draws the board in miniature, with its marbles, their keys and the trail of a move."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import dist, hypot, inf
from typing import Final

from wahoo_pi.drawing.layout import MIDDLE, Point, layout, next_base_slot
from wahoo_pi.render.canvas import Canvas
from wahoo_pi.render.fonts import SMALL
from wahoo_pi.render.map_labels import MARBLE_REACH, MapDrawing, Pixel
from wahoo_pi.render.sprites import STRIDE, Sprite, icon
from wahoo_pi.render.text_fitting import UP_TO_SMALL
from wahoo_pi.rules.board import BASE, Board, Seat
from wahoo_pi.screens import Dot, Map, Trail, key_span

# At these sizes, the standard board's holes are exactly four and three pixels apart.
FULL: Final = 61
REDUCED: Final = 47

LEAST: Final = 41
"""The smallest map leaves room for a button and the widest name on one row."""

_APART: Final = 4
"""The least distance between two small marbles that leaves a dark pixel between them."""
_SPREADS: Final = (_APART, 5, 6, 7)
_ONE_STEP: Final = 5.5
_BASE_OUTWARD: Final = 1.2
_NUDGES: Final = sorted(product(range(-_APART, _APART + 1), repeat=2), key=lambda by: hypot(*by))


class _HolePixels:
    """A board's holes as pixels of a map of one size."""

    def __init__(self, board: Board, bottom: Seat, size: int) -> None:
        self._middle = size // 2
        reach = self._middle - MARBLE_REACH
        self._layout = layout(board).turned(bottom).in_pixels(reach)
        self._pitch = reach / layout(board).radius
        self._bases = [self._spread(base) for base in self._layout.bases]
        self._track = _bits([*map(self._pixel, (*self._layout.track, MIDDLE))])
        self._own = [
            _bits([*map(self._pixel, home), *base])
            for home, base in zip(self._layout.homes, self._bases, strict=True)
        ]

    def holes(self, seats: set[Seat]) -> int:
        """Returns the track, and the homes and bases of these colors. Others would be clutter."""
        bits = self._track
        for seat in seats:
            bits |= self._own[seat]
        return bits

    def pixels(self, dots: tuple[Dot, ...]) -> list[Pixel]:
        pixels = []
        for n, (seat, place, *_) in enumerate(dots):
            if place == BASE:
                slot = next_base_slot([dot.place for dot in dots[:n] if dot.seat == seat])
                pixels.append(self._bases[seat][slot])
            else:
                pixels.append(self._pixel(self._layout.point(seat, place)))
        return pixels

    def way(self, trail: Trail, dots: tuple[Dot, ...]) -> list[Pixel]:
        """Returns a trail's holes. In a base, that is the last full hole or the first empty one."""
        seat = trail.seat
        in_base = next_base_slot([dot.place for dot in dots if dot.seat == seat])
        base = self._bases[seat]
        slot = base[min(in_base, len(base) - 1) if trail.places[0] != BASE else in_base - 1]
        return [
            slot if place == BASE else self._pixel(self._layout.point(seat, place))
            for place in trail.places
        ]

    def _pixel(self, point: Point) -> Pixel:
        x, y = point
        return self._middle + round(x), self._middle + round(y)

    def _spread(self, base: tuple[Point, ...]) -> list[Pixel]:
        """Places a base wider than to scale, so that its marbles can be counted.

        It also stands further out, so that a move along the track does not run into it.
        """
        half = 3 if self._pitch >= 4 else 2
        least = half + MARBLE_REACH
        xs, ys = zip(*base, strict=True)
        outward = _BASE_OUTWARD if self._pitch >= 3 else 1
        middle = outward * sum(xs) / len(base), outward * sum(ys) / len(base)
        x, y = (min(max(along, least), 2 * self._middle - least) for along in self._pixel(middle))
        square = [(x + across, y + down) for down in (-half, half) for across in (-half, half)]
        return square[: len(base)]


_hole_pixels = lru_cache(maxsize=16)(_HolePixels)


def minimap(canvas: Canvas, shown: Map, size: int, caption: str | Sprite = "") -> None:
    """Draws the map at the left of the panel, with a short caption in its emptiest corner."""
    if isinstance(caption, str):
        caption = canvas.typeset((caption,), size, SMALL.capital, UP_TO_SMALL)
    # A marble in a crowd may be shut in, with no room for its key. The crowd is then spread wider.
    # Without wood only the map says which hole a marble is in, so it is first left where it is.
    for apart in (0, *_SPREADS) if shown.no_wood else _SPREADS:
        drawing = _drawing(shown, size, caption, apart)
        if not drawing.crowded:
            break
    canvas.crowded_map = drawing.crowded
    canvas.overlay(drawing.sprite)


@lru_cache(maxsize=8)
def _drawing(shown: Map, size: int, caption: Sprite, apart: int) -> MapDrawing:
    holes = _hole_pixels(shown.board, shown.bottom, size)
    drawing = MapDrawing(size, holes.holes({dot.seat for dot in shown.dots}))
    dots = _one_to_a_hole(shown.dots)
    pixels = holes.pixels(dots)
    way = holes.way(shown.trail, dots) if shown.trail else []
    mover = pixels.index(way[0]) if shown.moved else None
    pixels = [way[-1] if n == mover else pixel for n, pixel in enumerate(pixels)]
    is_one_step = len(way) == 2 and dist(*way) < _ONE_STEP
    if is_one_step and way[0] in pixels:
        at = pixels.index(way[0])
        pixels[at] = way[0] = _set_back(way[0], way[1], size)
    if apart:
        pixels = _parted(pixels, way, size, apart)
    marbles = list(zip(dots, pixels, strict=True))
    if not is_one_step:
        drawing.trail(way)
    for n, (dot, pixel) in enumerate(marbles):
        others = pixels[:n] + pixels[n + 1 :]
        if n != mover:
            drawing.marble(_marble(dot, _nearest(pixel, others, way, is_one_step)), pixel)
    if shown.trail:
        is_solid = mover is not None and not dots[mover].hollow
        _end_of_trail(drawing, shown.trail, way, is_one_step, is_solid)
    for dot, pixel in marbles:
        if dot.pointed:
            drawing.point_at(pixel)
    drawing.tag(list(_labels(shown.dots, marbles)))
    if caption.bits:
        drawing.caption(caption)
    return drawing


def _end_of_trail(
    drawing: MapDrawing, trail: Trail, way: list[Pixel], is_one_step: bool, is_solid: bool
) -> None:
    """Draws the ring where a move lands. It is filled once a solid marble has got there."""
    x, y = way[-1]
    drawing.ring(_landing(trail, is_one_step or dist(way[0], way[-1]) < _ONE_STEP), (x, y))
    if is_solid:
        drawing.add(icon("solid-square"), x - 1, y - 1)
    if is_one_step:
        drawing.arrow_beside(*way)


def _nearest(pixel: Pixel, others: list[Pixel], way: list[Pixel], is_one_step: bool) -> float:
    """Returns the distance from a marble to whatever it must be kept apart from."""
    if way[:1] == [pixel]:  # A small marble would be lost in its own trail.
        others = way[1:] if is_one_step else [other for other in others if other not in way]
    elif pixel not in way:
        others = others + way
    return min((dist(pixel, other) for other in others), default=inf)


def _set_back(start: Pixel, end: Pixel, size: int) -> Pixel:
    """Moves a marble away from its ring after one step, until a dark pixel parts them."""
    across, down = start[0] - end[0], start[1] - end[1]
    stretch = max((_APART + 1) / max(abs(across), abs(down), 1), 1)
    x, y = round(end[0] + across * stretch), round(end[1] + down * stretch)
    return max(1, min(x, size - 2)), max(1, min(y, size - 2))


def _one_to_a_hole(dots: tuple[Dot, ...]) -> tuple[Dot, ...]:
    """Leaves out a landing that an earlier dot shows already. A base has a hole for each marble."""
    holes = [(dot.seat, dot.place, dot.hollow) for dot in dots]
    return tuple(d for n, d in enumerate(dots) if d.place == BASE or holes[n] not in holes[:n])


def _labels(
    dots: tuple[Dot, ...], marbles: list[tuple[Dot, Pixel]]
) -> Iterator[tuple[list[Pixel], str]]:
    """Yields a label for each place that has keys, with the pixels that it may be tied to."""
    keyed = [dot for dot in dots if dot.key]
    for hole in dict.fromkeys(dot[:2] for dot in keyed):
        keys = [dot.key for dot in keyed if dot.key and dot[:2] == hole]
        yield [pixel for dot, pixel in marbles if dot[:2] == hole], key_span(keys)


def _parted(pixels: list[Pixel], way: list[Pixel], size: int, apart: int) -> list[Pixel]:
    """Nudges apart marbles that would run into each other or a trail. Those on the trail stay."""
    ring = []
    if way and dist(way[0], way[-1]) >= _ONE_STEP:  # A marble at the ring would seem to move.
        ring = [(way[-1][0] + x, way[-1][1] + y) for x, y in ((-2, 0), (2, 0), (0, -2), (0, 2))]

    def outward_from(first: Pixel) -> list[Pixel]:
        moved, taken = list(pixels), way + ring
        for n in sorted(range(len(pixels)), key=lambda n: dist(first, pixels[n])):
            if pixels[n] not in way:
                moved[n] = _nearest_clear(pixels[n], taken, size, apart)
                taken.append(moved[n])
        return moved

    def strain(moved: list[Pixel]) -> float:
        return sum(dist(*pair) ** 2 for pair in zip(pixels, moved, strict=True))

    if not pixels or outward_from(pixels[0]) == pixels:
        return pixels
    return min(map(outward_from, pixels), key=strain)


def _nearest_clear(pixel: Pixel, taken: list[Pixel], size: int, apart: int) -> Pixel:
    for across, down in _NUDGES:
        x, y = pixel[0] + across, pixel[1] + down
        is_on_map = 0 < x < size - 1 and 0 < y < size - 1
        if is_on_map and all(abs(x - u) >= apart or abs(y - v) >= apart for u, v in taken):
            return x, y
    return pixel


def _landing(trail: Trail, is_near: bool) -> Sprite:
    """Picks the icon for a trail's end. After one step it is small, or it would hide the marble."""
    if is_near:
        return icon("small-burst" if trail.bumps else "hollow-round")
    return icon("burst" if trail.bumps else "ring")


def _marble(dot: Dot, nearest: float) -> Sprite:
    """Picks a marble's icon. It is smaller beside a close neighbor, so that the two stay apart."""
    shape = "round" if nearest > (5.5 if dot.place == BASE else 7) else "square"
    return icon(f"{'hollow' if dot.hollow else 'solid'}-{shape}")


def _bits(pixels: list[Pixel]) -> int:
    return sum({1 << y * STRIDE + x for x, y in pixels})
