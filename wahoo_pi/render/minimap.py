"""The board in miniature: holes, marbles, key digits and a pointer."""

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
from wahoo_pi.rules.board import BASE, Board, Place, Seat
from wahoo_pi.screens import Dot, Map, Trail, key_span

# Sides that put the standard board's holes exactly four and three pixels apart.
FULL: Final = 61
REDUCED: Final = 47

LEAST: Final = 41
"""Beside this one, a button and the widest name still fit on a row."""

_APART: Final = 4
"""From one small marble to the next, with a dark pixel between them."""
_ONE_STEP: Final = 5.5
_NUDGES: Final = sorted(product(range(-_APART, _APART + 1), repeat=2), key=lambda by: hypot(*by))


class _HolePixels:
    """A board's holes as pixels of a map of one size."""

    def __init__(self, board: Board, bottom: Seat, size: int) -> None:
        self._layout = layout(board).turned(bottom)
        self._middle = size // 2
        self._pitch = (self._middle - MARBLE_REACH) / self._layout.radius
        self._bases = [self._spread(base) for base in self._layout.bases]
        self._track = _bits([*map(self._pixel, (*self._layout.track, MIDDLE))])
        self._own = [
            _bits([*map(self._pixel, home), *base])
            for home, base in zip(self._layout.homes, self._bases, strict=True)
        ]

    def holes(self, seats: set[Seat]) -> int:
        """The track, with the homes and bases of these colors. The others would be clutter."""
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
        """A trail's holes. It leaves a base by the last full hole, and enters by the next."""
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
        return self._middle + round(x * self._pitch), self._middle + round(y * self._pitch)

    def _spread(self, base: tuple[Point, ...]) -> list[Pixel]:
        """A base as a square that is wider than to scale, so that its marbles can be counted."""
        half = 3 if self._pitch >= 4 else 2
        least = half + MARBLE_REACH
        xs, ys = zip(*base, strict=True)
        x, y = (
            min(max(along, least), 2 * self._middle - least)
            for along in self._pixel((sum(xs) / len(base), sum(ys) / len(base)))
        )
        square = [(x + across, y + down) for down in (-half, half) for across in (-half, half)]
        return square[: len(base)]


_hole_pixels = lru_cache(maxsize=16)(_HolePixels)


def minimap(canvas: Canvas, shown: Map, size: int, caption: str | Sprite = "") -> None:
    """Draw the map at the left of the panel, with a short caption in its emptiest corner."""
    if isinstance(caption, str):
        caption = canvas.typeset((caption,), size, SMALL.capital, UP_TO_SMALL)
    # Without wood, only the map says which hole a marble is in, so none is nudged.
    drawing = _drawing(shown, size, caption, nudges=not shown.no_wood)
    if drawing.crowded:  # a nudged marble may be shut in at the edge of a small map
        drawing = _drawing(shown, size, caption, nudges=False)
    canvas.crowded_map = drawing.crowded
    canvas.overlay(drawing.sprite)


@lru_cache(maxsize=8)
def _drawing(shown: Map, size: int, caption: Sprite, nudges: bool) -> MapDrawing:
    holes = _hole_pixels(shown.board, shown.bottom, size)
    drawing = MapDrawing(size, holes.holes({dot.seat for dot in shown.dots}))
    pixels = holes.pixels(shown.dots)
    way = holes.way(shown.trail, shown.dots) if shown.trail else []
    if nudges:
        pixels = _parted(pixels, way, size)
    marbles = list(zip(shown.dots, pixels, strict=True))
    drawing.line(way)
    for n, (dot, pixel) in enumerate(marbles):
        others = pixels[:n] + pixels[n + 1 :] + ([] if pixel in way else way)
        if way[:1] == [pixel]:  # a small mover would be lost in its own trail
            others = [other for other in others if other not in way]
        nearest = min((dist(pixel, other) for other in others), default=inf)
        drawing.marble(_marble(dot, nearest), pixel)
    if shown.trail:
        drawing.ring(_landing(shown.trail, dist(way[0], way[-1])), way[-1])
    for dot, pixel in marbles:
        if dot.pointed:
            drawing.point_at(pixel)
    keyed: dict[tuple[Seat, Place], tuple[list[int], list[Pixel]]] = {}
    for dot, pixel in marbles:
        if dot.key is not None:
            keys, at = keyed.setdefault((dot.seat, dot.place), ([], []))
            keys.append(dot.key)
            at.append(pixel)
    drawing.tag([(at, key_span(keys)) for keys, at in keyed.values()])
    if caption.bits:
        drawing.caption(caption)
    return drawing


def _parted(pixels: list[Pixel], way: list[Pixel], size: int) -> list[Pixel]:
    """Marbles that would run into each other or a trail, nudged apart. Those on the trail stay."""
    ring = []
    if way and dist(way[0], way[-1]) >= _ONE_STEP:  # a marble against it would look like the mover
        ring = [(way[-1][0] + x, way[-1][1] + y) for x, y in ((-2, 0), (2, 0), (0, -2), (0, 2))]

    def outward_from(first: Pixel) -> list[Pixel]:
        moved, taken = list(pixels), way + ring
        for n in sorted(range(len(pixels)), key=lambda n: dist(first, pixels[n])):
            if pixels[n] not in way:
                moved[n] = _nearest_clear(pixels[n], taken, size)
                taken.append(moved[n])
        return moved

    def strain(moved: list[Pixel]) -> float:
        return sum(dist(*pair) ** 2 for pair in zip(pixels, moved, strict=True))

    if not pixels or outward_from(pixels[0]) == pixels:
        return pixels
    return min(map(outward_from, pixels), key=strain)


def _nearest_clear(pixel: Pixel, taken: list[Pixel], size: int) -> Pixel:
    for across, down in _NUDGES:
        x, y = pixel[0] + across, pixel[1] + down
        is_on_map = 0 < x < size - 1 and 0 < y < size - 1
        if is_on_map and all(abs(x - u) >= _APART or abs(y - v) >= _APART for u, v in taken):
            return x, y
    return pixel


def _landing(trail: Trail, length: float) -> Sprite:
    """The icon at a trail's end. After one step it is smaller, so as not to hide the marble."""
    if length < _ONE_STEP:
        return icon("small-burst" if trail.bumps else "hollow-round")
    return icon("burst" if trail.bumps else "ring")


def _marble(dot: Dot, nearest: float) -> Sprite:
    """A marble's icon. It is smaller beside a close neighbor, so that the two stay apart."""
    shape = "round" if nearest > (5.5 if dot.place == BASE else 7) else "square"
    return icon(f"{'hollow' if dot.hollow else 'solid'}-{shape}")


def _bits(pixels: list[Pixel]) -> int:
    return sum({1 << y * STRIDE + x for x, y in pixels})
