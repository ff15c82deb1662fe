"""What an eye makes of the panel's pixels: shapes, letters, key caps and the die.

It knows how each letter looks, and nothing about any screen's arrangement.
"""

import re
import string
from collections import defaultdict
from functools import cache, lru_cache
from typing import NamedTuple

from wahoo_pi.render.fonts import BOLD, LARGE, MEDIUM, SMALL, glyph

ROW = 256
"""Pixel (x, y) is bit y * ROW + x. The spare columns keep a shape from wrapping round."""
MARGIN = 16
"""Dark pixels over the panel and to its left, so that no coordinate is negative."""
ALPHABET = string.ascii_letters + "123456789+-áãçéêíóõú"


class Shape(NamedTuple):
    """Pixels that touch, moved to the origin, and the corner that they came from."""

    bits: int
    x: int
    y: int
    width: int
    height: int

    @property
    def placed(self):
        return self.bits << self.y * ROW + self.x

    @property
    def middle(self):
        return self.x + (self.width - 1) / 2, self.y + (self.height - 1) / 2


class Line(NamedTuple):
    y: float
    """Halfway up its capitals."""
    x: int
    text: str


def bit(x, y):
    return 1 << round(y) * ROW + round(x)


@cache
def box(width, height):
    return sum((1 << width) - 1 << y * ROW for y in range(height))


def swollen(bits):
    bits |= bits << 1 | bits >> 1
    return bits | bits << ROW | bits >> ROW


def thick(bits):
    """The pixels whose eight neighbors are all lit."""
    bits &= bits << 1 & bits >> 1
    return bits & bits << ROW & bits >> ROW


def shapes(bits):
    top = 0
    while bits:
        empty = ((bits & -bits).bit_length() - 1) // ROW
        bits, top = bits >> empty * ROW, top + empty
        found, before = bits & -bits, 0
        while found != before:
            found, before = swollen(found) & bits, found
        bits ^= found
        shape = _measured(found)
        yield shape._replace(y=top)


@lru_cache(maxsize=8192)
def _measured(bits):
    height, columns = (bits.bit_length() - 1) // ROW + 1, 0
    for y in range(height):
        columns |= bits >> y * ROW & box(ROW, 1)
    x = (columns & -columns).bit_length() - 1
    return Shape(bits >> x, x, 0, columns.bit_length() - x, height)


@lru_cache(maxsize=2048)
def _enclosed(bits, width, height):
    dark = box(width + 2, height + 2) & ~(bits << ROW + 1)
    outside, before = dark & ~(box(width, height) << ROW + 1), 0
    while outside != before:
        before = outside
        outside |= (outside << 1 | outside >> 1 | outside << ROW | outside >> ROW) & dark
    return (dark ^ outside) >> ROW + 1


def inside(shape):
    """The pixels that the shape closes in."""
    return _enclosed(shape.bits, shape.width, shape.height) << shape.y * ROW + shape.x


def _widened(packed):
    """From rows of 128 pixels, the leftmost first."""
    rows = (packed[n : n + 16].ljust(ROW // 8, b"\0") for n in range(0, len(packed), 16))
    return int.from_bytes(b"".join(rows), "little")


@cache
def _letters():
    """Every letter by its largest stroke, those with a dot or an accent last."""
    known = defaultdict(list)
    for font in (SMALL, MEDIUM, BOLD, LARGE):
        for letter in ALPHABET:
            drawn = glyph(font, letter)
            bits = _widened(drawn.bits.to_bytes(16 * 32, "little"))
            stroke = max(shapes(bits), key=lambda shape: shape.bits.bit_count())
            known[stroke.bits].append((font, letter, bits, drawn.width, stroke))
    return {key: sorted(same, key=lambda each: each[2].bit_count()) for key, same in known.items()}


def _lines(bits, strokes):
    """Runs of letters of one type on one baseline, in reading order."""
    letters = {}
    capital_top = next(shapes(_widened(glyph(SMALL, "H").bits.to_bytes(512, "little")))).y
    for shape in strokes:
        for font, letter, whole, width, stroke in _letters().get(shape.bits, ()):
            x, y = shape.x - stroke.x, shape.y - stroke.y
            if whole == stroke.placed or bits >> y * ROW + x & whole == whole:
                letters[x, y, font] = letter, width, shape
    runs, used = [], set()
    for start in sorted(letters, key=lambda at: at[0]):
        (x, y, font), text, run = start, "", set()
        while found := letters.pop((x, y, font), None):
            letter, width, shape = found
            gap = next(
                (n for n in range(1, font.space + 1) if (x + width + n, y, font) in letters), 1
            )
            text, x = text + letter + " " * (gap > 1), x + width + gap
            run.add(shape)
        if run:
            text = re.sub(r"(?<=[A-Z])l(?=[A-Z])", "I", re.sub(r"(?<![A-Z])I", "l", text))
            runs.append((run, Line(y + capital_top + (font.capital - 1) / 2, start[0], text)))
    lines = []
    for run, line in sorted(runs, key=lambda each: -len(each[0])):  # a stroke may fit two types
        if not run & used:
            used |= run
            lines.append(line)
    return sorted(lines)


@lru_cache(maxsize=1024)
def _dark_lines(bits):
    return _lines(bits, shapes(bits))


class Glance:
    def __init__(self, image):
        self.bits = _widened(image.tobytes("raw", "1;R")) << MARGIN * ROW + MARGIN
        bits = self.bits
        beside = bits << 1 | bits >> 1
        self.specks = bits & ~(beside | (beside | bits) << ROW | (beside | bits) >> ROW)
        self.shapes = list(shapes(bits ^ self.specks))
        self.lines = _lines(bits, self.shapes)
        self.face = None
        """The pips of the die, if one shows."""
        self.plates = []
        """Each line of dark letters, with the lit shape that it is on."""
        for shape in self.shapes:
            if shape.width >= 7 and shape.height >= 9 and shape.bits not in _letters():
                self._look_into(shape)

    def _look_into(self, shape):
        within = inside(shape)
        lines = _dark_lines(within & ~self.bits)
        self.plates += [(line, shape) for line in lines]
        if not lines and shape.width == shape.height >= 15 and _is_square(shape):
            self.face = len(list(shapes(within & self.bits or within)))

    @property
    def caps(self):
        """Each key's digit, with its lit shape."""
        return [(line, shape) for line, shape in self.plates if line.text in ("1", "2", "3", "4")]


def _is_square(shape):
    return (shape.placed | inside(shape)).bit_count() > 0.9 * shape.width * shape.height
