"""Fits words into a space. They are made as large as fits, then wrapped, and only then cut."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Final, NamedTuple, TypeAlias

from wahoo_pi.render import fonts
from wahoo_pi.render.fonts import (
    BOLD,
    ELLIPSIS,
    HUGE,
    LARGE,
    MEDIUM,
    SMALL,
    TALL,
    TALL_BOLD,
    TIGHT,
    Font,
    Row,
    width_of,
)
from wahoo_pi.render.sprites import NOTHING, Sprite
from wahoo_pi.words.alphabets import tidy

Sizes: TypeAlias = tuple[tuple[Font, Font], ...]
"""Fonts for the first line and for the others, in the order to try them."""

UP_TO_SMALL: Final[Sizes] = ((SMALL, SMALL), (TIGHT, TIGHT))
UP_TO_MEDIUM: Final[Sizes] = ((MEDIUM, MEDIUM), *UP_TO_SMALL)
UP_TO_BOLD: Final[Sizes] = ((BOLD, BOLD), *UP_TO_MEDIUM)
UP_TO_LARGE: Final[Sizes] = ((LARGE, LARGE), *UP_TO_BOLD)

# These sizes are for a first line that matters more than the rest.
LARGE_FIRST_ROOMY: Final[Sizes] = (
    (LARGE, LARGE),
    (LARGE, BOLD),
    (LARGE, MEDIUM),
    (BOLD, MEDIUM),
    (MEDIUM, MEDIUM),
    (LARGE, SMALL),
    (BOLD, SMALL),
    (MEDIUM, SMALL),
)
LARGE_FIRST: Final[Sizes] = (*LARGE_FIRST_ROOMY, *UP_TO_SMALL)
HUGE_FIRST: Final[Sizes] = ((HUGE, BOLD), (TALL_BOLD, BOLD), (TALL, BOLD), *LARGE_FIRST)

_ROW_GAPS: Final = (4, 3, 2)  # These run from a baseline to the next row's capitals.
_WORD_GAP: Final = re.compile(r" (?![+-]\d)")  # A count stays with its landmark.
_FEWEST_LETTERS: Final = 4
_Wrapped: TypeAlias = list[tuple[Font, str]]


class Fitted(NamedTuple):
    sprite: Sprite
    cut: bool = False
    lacking: str = ""
    """Characters that have no glyph of their own."""


@lru_cache(maxsize=256)
def fit(
    lines: tuple[str, ...],
    width: int,
    height: int,
    sizes: Sizes = UP_TO_LARGE,
    centered: bool = False,
) -> Fitted:
    """Sets the lines as one sprite, never larger than the space. Each line starts a new row."""
    lines = tuple(filter(None, map(tidy, lines)))
    if not lines:
        return Fitted(NOTHING)
    lacking = "".join(sorted(c for c in set("".join(lines)) if not fonts.glyph(SMALL, c).exact))
    for first, others in sizes:
        styled = [(others if n else first, _WORD_GAP.split(line)) for n, line in enumerate(lines)]
        wrapped = [(font, text) for font, words in styled for text in wrap(font, words, width)]
        if sprite := _stacked(wrapped, width, height, centered):
            evened = [(font, text) for font, words in styled for text in _even(font, words, width)]
            sprite = _stacked(evened, width, height, centered) or sprite
            return Fitted(sprite, lacking=lacking)
    return Fitted(_cut_short(wrapped, width, height, centered), True, lacking)


def abbreviated(text: str, width: int, only_colors: bool = True) -> str:
    """Shortens the longest word with a point, as in "VERM.", if the text then fits one small row.

    A color is known by its capitals.
    """
    if len(text) > width or width_of(TIGHT, text) <= width:
        return text
    words = (word for word in re.findall(r"\w+\.?", text) if word.isupper() or not only_colors)
    longest = max(words, key=len, default="")
    # A color always has the same short form. A name keeps as many letters as fit.
    most = min(len(longest) - 2, _FEWEST_LETTERS if longest.isupper() else width)
    lengths = range(most, _FEWEST_LETTERS - 1, -1)
    forms = (text.replace(longest, f"{longest[:length]}.", 1) for length in lengths)
    return next((form for form in forms if width_of(TIGHT, form) <= width), text)


def wrap(font: Font, words: Iterable[str], width: int, glue: str = " ") -> list[str]:
    """Puts as many words on a row as fit. A word that is too wide gets a row to itself."""
    rows: list[str] = []
    for word in words:
        if rows and width_of(font, longer := rows[-1] + glue + word) <= width:
            rows[-1] = longer
        else:
            rows.append(word)
    return rows


def _even(font: Font, words: list[str], width: int) -> list[str]:
    """Evens out two rows: "2 before / RED start", not "2 before RED / start"."""
    rows = wrap(font, words, width)
    if len(rows) != 2:
        return rows
    splits = ([" ".join(words[:n]), " ".join(words[n:])] for n in range(1, len(words)))
    return min(splits, key=lambda split: max(width_of(font, text) for text in split))


def _stacked(wrapped: _Wrapped, width: int, height: int, centered: bool) -> Sprite | None:
    if sum(font.capital for font, _ in wrapped) > height:
        return None
    if any(width_of(font, text) > width for font, text in wrapped):
        return None
    rows = [fonts.row(font, text) for font, text in wrapped]
    if len(rows) == 1:
        return _leveled(rows[0], height)
    widest = max(row.sprite.width for row in rows)
    for gap in _ROW_GAPS:
        tops = _tops(rows, gap)
        if (total := tops[-1] + rows[-1].sprite.height) <= height:
            bits = 0
            for (sprite, _, _), top in zip(rows, tops, strict=True):
                bits |= sprite.at((widest - sprite.width) // 2 if centered else 0, top)
            return Sprite(bits, widest, total)
    return None


def _leveled(row: Row, height: int) -> Sprite | None:
    """Pads one row so that neither an accent nor a tail moves its baseline."""
    sprite = row.sprite
    if sprite.height > height:
        return None
    padding = min(abs(row.tail - row.rise), height - sprite.height)
    bits = sprite.at(0, padding if row.tail > row.rise else 0)
    return Sprite(bits, sprite.width, sprite.height + padding)


def _tops(rows: Sequence[Row], gap: int) -> list[int]:
    """Returns the top of each row. They are evenly spaced, unless a tail or accent needs more."""
    tops = [0]
    for upper, lower in pairwise(rows):
        tops.append(tops[-1] + upper.sprite.height + max(gap - upper.tail - lower.rise, 1))
    return tops


def _cut_short(wrapped: _Wrapped, width: int, height: int, centered: bool) -> Sprite:
    """Keeps as many rows as fit, with an ellipsis wherever something is left out."""
    kept = [
        (font, text if width_of(font, text) <= width else _trailing_off(font, text, width))
        for font, text in wrapped[: height // SMALL.capital + 1]
    ]
    while kept:
        if sprite := _stacked(kept, width, height, centered):
            return sprite
        _, rest = kept.pop()
        if kept:
            font, text = kept[-1]
            kept[-1] = font, _trailing_off(font, f"{text} {rest}", width)
    return _stacked([(SMALL, ELLIPSIS)], width, height, centered) or NOTHING


def _trailing_off(font: Font, text: str, width: int) -> str:
    ends = accumulate(fonts.glyph(font, character).width + font.scale for character in text)
    room = width - width_of(font, ELLIPSIS)
    return text[: sum(end <= room for end in ends)].rstrip() + ELLIPSIS
