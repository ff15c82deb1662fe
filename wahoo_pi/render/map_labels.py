"""Draws on the mini-map, and finds a clear place for a pointer, a key or a caption."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import atan2, cos, sin, tau
from typing import Final, NamedTuple, TypeAlias

from wahoo_pi.render.fonts import SMALL, row
from wahoo_pi.render.sprites import STRIDE, Sprite, block, grown, icon, inlaid

Pixel: TypeAlias = tuple[int, int]

MARBLE_REACH: Final = 2
"""A full-sized marble reaches this many pixels from its middle."""

# Each side of a marble has an arrow that points back at it, and an arrowhead for tight places.
_ARROWS: Final = {
    (0, -1): ("south", "down"),
    (-1, 0): ("east", "right"),
    (1, 0): ("west", "left"),
    (0, 1): ("north", "up"),
    (-1, -1): ("southeast", "small-southeast"),
    (1, -1): ("southwest", "small-southwest"),
    (-1, 1): ("northeast", "small-northeast"),
    (1, 1): ("northwest", "small-northwest"),
}
_FURTHER: Final = (4, 8, 12)
# A key's cap may stand in sixteen directions from its marble, and at five distances.
_SIDES: Final = [(x, y) for x in range(-2, 3) for y in range(-2, 3) if 2 in (abs(x), abs(y))]
_REACHES: Final = (5, 8, 12, 17, 23)


class _Option(NamedTuple):
    sprite: Sprite
    x: int
    y: int
    drawback: int = 0
    """This is a penalty for an unclear place. One unit counts as much as one covered hole."""


class MapDrawing:
    """A map being drawn. Holes give way to whatever goes over them; marbles and labels do not."""

    def __init__(self, size: int, holes: int) -> None:
        self._size = size
        self._holes = holes
        self._figures = 0
        self._trail = 0
        self._marbles: dict[Pixel, int] = {}
        self.crowded = False
        """This says whether some label found no clear place."""

    @property
    def sprite(self) -> Sprite:
        return Sprite(self._holes | self._figures, self._size, self._size)

    def add(self, sprite: Sprite, x: int, y: int) -> None:
        self._holes &= ~block(sprite.width, sprite.height).at(x, y)
        self._figures |= sprite.at(x, y)

    def marble(self, sprite: Sprite, middle: Pixel) -> None:
        """Draws a marble. A dark seam parts it from any other that it would touch."""
        x, y = middle[0] - sprite.width // 2, middle[1] - sprite.height // 2
        bits = self._marbles[middle] = sprite.at(x, y)
        self._figures &= ~grown(bits) | self._trail
        self._holes &= ~grown(bits)
        self.add(sprite, x, y)

    def trail(self, way: Sequence[Pixel]) -> None:
        """Draws a thick line, in which each hole that is passed stays dark and can be counted."""
        for start, end in pairwise(way):
            self._trail |= grown(_stroke(start, end))
        self._holes &= ~self._trail
        self._figures |= self._trail & ~sum({1 << y * STRIDE + x for x, y in way[1:]})

    def ring(self, sprite: Sprite, middle: Pixel) -> None:
        """Marks the hole where a marble lands. Its inside is dark, and its rays touch no marble."""
        x, y = middle
        reach = sprite.width // 2
        bits = sprite.at(x, y) >> reach * STRIDE + reach & block(self._size, self._size).bits
        inside = block(3, 3).at(x - 1, y - 1)
        for marble in self._marbles.values():
            bits &= ~grown(marble) | grown(inside)
        self._holes &= ~grown(bits | inside)
        self._figures = (self._figures | bits) & ~inside

    def arrow_beside(self, start: Pixel, end: Pixel) -> None:
        """Draws an arrow alongside a move of one hole, which is too short to have a trail."""
        angle = round(atan2(end[1] - start[1], end[0] - start[0]) / (tau / 8)) * tau / 8
        across, down = round(cos(angle)), round(sin(angle))
        arrow, _ = _ARROWS[-across, -down]
        middle = (start[0] + end[0] + across) // 2, (start[1] + end[1] + down) // 2
        sides = (down, -across), (-down, across)
        options = (_around(middle, icon(arrow), side, gap) for side in sides for gap in (1, 3, 6))
        if clear := list(filter(self._is_clear, map(self._kept_inside, options))):
            self.add(*min(clear, key=self._cost)[:3])

    def point_at(self, marble: Pixel) -> None:
        self._label(
            (_around(marble, icon(arrow), side) for side, (arrow, _) in _ARROWS.items()),
            (_around(marble, icon(head), side) for side, (_, head) in _ARROWS.items()),
            (
                _around(marble, icon(arrow), side, further)
                for side, (arrow, _) in _ARROWS.items()
                for further in _FURTHER
            ),
        )

    def tag(self, keyed: Sequence[tuple[Sequence[Pixel], str]]) -> None:
        """Gives each key a cap, tied by a thin line to its marble or to one of those in a base.

        A key that the others leave no room goes first in the next round. Later rounds set the caps
        further out, and the last let a tie graze a neighbor as it leaves its own marble.
        """
        order, before = list(keyed), (self._holes, self._figures)
        for grazes, nearest, _ in product(((False,), (False, True)), range(3), range(3)):
            self._holes, self._figures = before
            left_out = [
                each
                for each in order
                if not any(self._tag_one(*each, _REACHES[nearest:], graze) for graze in grazes)
            ]
            if not left_out:
                return
            order.sort(key=lambda each: each not in left_out)
        self.crowded = True

    def _tag_one(
        self, marbles: Sequence[Pixel], keys: str, reaches: Sequence[int], may_graze: bool
    ) -> bool:
        words = row(SMALL, keys).sprite
        cap = inlaid(block(max(words.width + 4, 9), words.height + 2, 1), words)
        for reach in reaches:
            tried = (
                self._tied(cap, marble, side, reach, may_graze)
                for marble in marbles
                for side in _SIDES
            )
            if best := min(filter(None, tried), default=None):
                _, x, y, tie = best
                area = block(cap.width, cap.height).at(x, y)
                self._holes &= ~grown(area | tie)
                self._figures |= cap.at(x, y) | tie & ~block(cap.width, cap.height, 1).at(x, y)
                return True
        return False

    def _tied(
        self, cap: Sprite, marble: Pixel, side: Pixel, reach: int, may_graze: bool
    ) -> tuple[int, int, int, int] | None:
        """Returns a cap's cost, place and tie, or None if it would touch another figure."""
        across, down = side
        x = marble[0] - cap.width // 2 + across * (reach + cap.width // 2) // 2
        y = marble[1] - cap.height // 2 + down * (reach + cap.height // 2) // 2
        x, y = max(min(x, self._size - cap.width), 0), max(min(y, self._size - cap.height), 0)
        halo = grown(block(cap.width, cap.height).at(x, y))
        if halo & self._figures:
            return None
        own = self._marbles[marble]
        body = own | grown(1 << marble[1] * STRIDE + marble[0])
        stroke = _stroke(marble, (x + cap.width // 2, y + cap.height // 2))
        tie = stroke & ~body
        apart = tie & ~grown(grown(body)) if may_graze else tie
        if (grown(apart) & ~self._trail | apart) & self._figures & ~own:
            return None
        near = (grown(grown(halo)) & self._figures & ~own).bit_count() // 2
        slant = 0 if 0 in side else 5 if abs(across) == abs(down) else 8
        return 3 * (halo & self._holes).bit_count() + near + slant, x, y, tie | stroke & own

    def caption(self, words: Sprite) -> None:
        right, bottom = self._size - words.width, self._size - words.height
        # On the right it could be read with the words beside the map.
        corners = ((0, 0, 0), (0, bottom, 4), (right, 0, 20), (right, bottom, 30))
        self._label(_Option(words, *corner) for corner in corners)

    def _label(self, *tiers: Iterable[_Option]) -> None:
        """Draws the best clear option of the first tier that has one."""
        for tier in tiers:
            if clear := [option for option in tier if self._is_clear(option)]:
                sprite, x, y, _ = min(clear, key=self._cost)
                self.add(sprite, x, y)
                return
        self.crowded = True

    def _kept_inside(self, option: _Option) -> _Option:
        sprite, x, y, _ = option
        x, y = min(x, self._size - sprite.width), min(y, self._size - sprite.height)
        return option._replace(x=max(x, 0), y=max(y, 0))

    def _is_clear(self, option: _Option) -> bool:
        sprite, x, y, _ = option
        inside = 0 <= x <= self._size - sprite.width and 0 <= y <= self._size - sprite.height
        return inside and not block(sprite.width, sprite.height).at(x, y) & self._figures

    def _cost(self, option: _Option) -> int:
        sprite, x, y, drawback = option
        halo = grown(sprite.at(x, y))
        near_figures = (grown(halo) & self._figures).bit_count() // 2
        return (halo & self._holes).bit_count() + near_figures + drawback


def _around(marble: Pixel, sprite: Sprite, side: Pixel, further: int = 0) -> _Option:
    diagonal = all(side)
    gap = MARBLE_REACH + (1 if diagonal else 2) + further
    x, y = (
        middle + (1 - gap - length, -(length // 2), gap)[way + 1]
        for middle, length, way in zip(marble, (sprite.width, sprite.height), side, strict=True)
    )
    return _Option(sprite, x, y, further + 2 * diagonal)


def _stroke(start: Pixel, end: Pixel) -> int:
    """Returns the bits of a line one pixel wide."""
    (x, y), (to_x, to_y) = start, end
    return _slope(to_x - x, to_y - y) << min(y, to_y) * STRIDE + min(x, to_x)


@lru_cache(maxsize=256)
def _slope(across: int, down: int) -> int:
    """Returns a line of that width and height, placed in the top left corner."""
    steps, x, y = max(abs(across), abs(down), 1), max(-across, 0), max(-down, 0)
    along = ((round(across * n / steps), round(down * n / steps)) for n in range(steps + 1))
    return sum({1 << (y + j) * STRIDE + x + i for i, j in along})
