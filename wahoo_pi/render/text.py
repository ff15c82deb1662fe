"""Fitting words into a space: as large as they go, wrapped, and only as a last resort cut."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Final, NamedTuple, TypeAlias

from wahoo_pi.render import fonts
from wahoo_pi.render.fonts import ELLIPSIS, HUGE, LARGE, MEDIUM, SMALL, TALL, Font, Row, width_of
from wahoo_pi.render.sprites import NOTHING, Sprite

Sizes: TypeAlias = tuple[tuple[Font, Font], ...]
"""Fonts for the first line and for the others, in the order to try them."""

EVEN: Final[Sizes] = ((LARGE, LARGE), (MEDIUM, MEDIUM), (SMALL, SMALL))
MODEST: Final[Sizes] = EVEN[1:]
SMALLEST: Final[Sizes] = EVEN[2:]
GRAND: Final[Sizes] = ((HUGE, HUGE), (TALL, TALL), *EVEN)
LEADING: Final[Sizes] = (
    (LARGE, LARGE),
    (LARGE, MEDIUM),
    (MEDIUM, MEDIUM),
    (LARGE, SMALL),
    (MEDIUM, SMALL),
    (SMALL, SMALL),
)
"""For a first line that matters more than the rest."""

_ROW_GAPS: Final = (4, 3, 2)  # from a baseline to the next row's capitals, roomiest first
_Wrapped: TypeAlias = list[tuple[Font, str]]


class Fitted(NamedTuple):
    sprite: Sprite
    font: Font
    """The smallest one used."""
    cut: bool = False
    lacking: str = ""
    """Characters that have no glyph of their own."""


@lru_cache(maxsize=256)
def fit(
    lines: tuple[str, ...], width: int, height: int, sizes: Sizes = EVEN, centered: bool = False
) -> Fitted:
    """The lines as one sprite, never larger than the space. Each line starts a new row."""
    lines = tuple(filter(None, map(fonts.tidy, lines)))
    if not lines:
        return Fitted(NOTHING, sizes[0][0])
    lacking = "".join(sorted(c for c in set("".join(lines)) if not fonts.glyph(SMALL, c).exact))
    for first, others in sizes:
        wrapped = [
            (font, text)
            for n, line in enumerate(lines)
            for font in [others if n else first]
            for text in wrap(font, line.split(" "), width)
        ]
        if sprite := _stacked(wrapped, width, height, centered):
            return Fitted(sprite, wrapped[-1][0], lacking=lacking)
    return Fitted(_cut_short(wrapped, width, height, centered), others, True, lacking)


def wrap(font: Font, words: Iterable[str], width: int, glue: str = " ") -> list[str]:
    """As many words to a row as fit. A word that is too wide gets a row to itself."""
    rows: list[str] = []
    for word in words:
        if rows and width_of(font, longer := rows[-1] + glue + word) <= width:
            rows[-1] = longer
        else:
            rows.append(word)
    return rows


def _stacked(wrapped: _Wrapped, width: int, height: int, centered: bool) -> Sprite | None:
    if sum(font.capital for font, _ in wrapped) > height:
        return None
    if any(width_of(font, text) > width for font, text in wrapped):
        return None
    rows = [fonts.row(font, text) for font, text in wrapped]
    widest = max(row.sprite.width for row in rows)
    for gap in _ROW_GAPS:
        tops = _tops(rows, gap)
        if (total := tops[-1] + rows[-1].sprite.height) <= height:
            bits = 0
            for (sprite, _, _), top in zip(rows, tops, strict=True):
                bits |= sprite.at((widest - sprite.width) // 2 if centered else 0, top)
            return Sprite(bits, widest, total)
    return None


def _tops(rows: Sequence[Row], gap: int) -> list[int]:
    """Evenly spaced, except where a tail or an accent needs more to stay clear."""
    tops = [0]
    for upper, lower in pairwise(rows):
        tops.append(tops[-1] + upper.sprite.height + max(gap - upper.tail - lower.rise, 1))
    return tops


def _cut_short(wrapped: _Wrapped, width: int, height: int, centered: bool) -> Sprite:
    """As many rows as fit, with an ellipsis wherever something is left out."""
    kept = [
        (font, text if width_of(font, text) <= width else _trailing_off(font, text, width))
        for font, text in wrapped[: height // SMALL.capital + 1]
    ]
    while kept:
        if sprite := _stacked(kept, width, height, centered):
            return sprite
        kept.pop()
        if kept:
            font, text = kept[-1]
            kept[-1] = font, _trailing_off(font, text.removesuffix(ELLIPSIS), width)
    return _stacked([(SMALL, ELLIPSIS)], width, height, centered) or NOTHING


def _trailing_off(font: Font, text: str, width: int) -> str:
    text = text[: width // 2]  # no letter takes less than two pixels
    while text and width_of(font, text + ELLIPSIS) > width:
        text = text[:-1]
    return text.rstrip() + ELLIPSIS
