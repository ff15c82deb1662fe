"""The board in miniature: holes, marbles, key digits and a pointer."""

from functools import lru_cache
from typing import Final, NamedTuple, TypeAlias

from wahoo_pi.describe.layout import Layout, Point, layout
from wahoo_pi.render import fonts
from wahoo_pi.render.fonts import SMALL
from wahoo_pi.render.sprites import STRIDE, Sprite, block, disc, inlaid, outline
from wahoo_pi.rules.board import BASE, Board, Seat
from wahoo_pi.ui.screens import Dot, Map

SIZE: Final = 61
_MIDDLE: Final = SIZE // 2
_MARBLE: Final = 5
Pixel: TypeAlias = tuple[int, int]


class _Wood(NamedTuple):
    layout: Layout
    pitch: float
    holes: int

    def pixel(self, point: Point) -> Pixel:
        return _MIDDLE + round(point[0] * self.pitch), _MIDDLE + round(point[1] * self.pitch)


def minimap(shown: Map) -> Sprite:
    wood = _wood(shown.board, shown.bottom)
    bits = wood.holes
    for dot, (x, y) in _placed(wood, shown.dots):
        marble = outline(5, 5, 2) if dot.hollow else disc(5)
        bits = bits & ~disc(5).at(x - 2, y - 2) | marble.at(x - 2, y - 2)
    return Sprite(bits, SIZE, SIZE)


@lru_cache(maxsize=8)
def _wood(board: Board, bottom: Seat) -> _Wood:
    turned = layout(board).turned(bottom)
    wood = _Wood(turned, (_MIDDLE - _MARBLE // 2) / turned.radius, 0)
    return wood._replace(holes=sum({1 << y * STRIDE + x for x, y in map(wood.pixel, turned.holes)}))


def _placed(wood: _Wood, dots: tuple[Dot, ...]) -> list[tuple[Dot, Pixel]]:
    bases = [iter(base) for base in wood.layout.bases]
    return [
        (
            dot,
            wood.pixel(next(bases[dot.seat]) if dot.place == BASE else wood.layout.point(*dot[:2])),
        )
        for dot in dots
    ]
