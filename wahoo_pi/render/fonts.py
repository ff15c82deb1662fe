"""Sets characters in the pixel fonts, one row at a time."""

import unicodedata
from functools import lru_cache
from typing import Final, NamedTuple

from wahoo_pi.render.sprites import STRIDE, Sprite, from_art, sheet, thickened, trimmed
from wahoo_pi.words.alphabets import PLAIN_FORM, borrowed


class Font:
    """A sheet of glyphs and its measures. It is no tuple, which would be slow to hash."""

    def __init__(
        self, sheet: str, capital: int, space: int, scale: int = 1, thickened: bool = False
    ) -> None:
        self.sheet = sheet
        self.capital = capital
        """A capital letter is this many pixels tall."""
        self.space = space
        """Two words stand this many pixels apart."""
        self.scale = scale
        """Each pixel of the sheet is drawn this large, and letters stand this far apart."""
        self.thickened = thickened


HUGE: Final = Font("large", capital=22, space=8, scale=2)
TALL_BOLD: Final = Font("medium", capital=18, space=8, scale=2, thickened=True)
TALL: Final = Font("medium", capital=18, space=8, scale=2)
LARGE: Final = Font("large", capital=11, space=4)
BOLD: Final = Font("medium", capital=9, space=4, thickened=True)
MEDIUM: Final = Font("medium", capital=9, space=4)
SMALL: Final = Font("small", capital=7, space=3)
TIGHT: Final = Font("small", capital=7, space=2)

ELLIPSIS: Final = "…"
_HEADROOM: Final = 8  # A glyph is built with these rows over it, enough for any accent.
_CEDILLA: Final = "\u0327"
_ACCENTS: Final = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "circumflex",
    "\u0303": "tilde",
    "\u0304": "macron",
    "\u0307": "dot",
    "\u0308": "diaeresis",
    "\u030a": "ring",
    "\u030c": "caron",
}


class Glyph(NamedTuple):
    bits: int
    """The top of a capital is at row _HEADROOM."""
    width: int
    exact: bool = True
    """It is False where a plainer letter or a placeholder stands in."""


class Row(NamedTuple):
    """A row of type, trimmed to its ink but never to less than a capital."""

    sprite: Sprite
    rise: int
    """Accents rise this many rows over the top of a capital."""
    font: Font

    @property
    def tail(self) -> int:
        """Returns how many rows lie under the baseline."""
        return self.sprite.height - self.rise - self.font.capital


@lru_cache(maxsize=1024)
def glyph(font: Font, character: str) -> Glyph:
    if character == " ":
        return Glyph(0, font.space - 2 * font.scale)
    if character in sheet(font.sheet):
        drawing = _drawing(font, character)
        return Glyph(drawing.at(0, _HEADROOM), drawing.width)
    parts = unicodedata.normalize("NFD", character)
    letter, marks = parts[0], parts[1:]
    if marks and letter.isascii() and letter.isalpha():
        return _accented(font, letter, marks)
    if character in PLAIN_FORM:
        return _joined(font, PLAIN_FORM[character])._replace(exact=False)
    if other := borrowed(font.sheet, character):
        drawing = from_art(other.rows, font.scale)
        # A Chinese character has no room between its strokes to thicken them.
        if font.thickened and drawing.width < font.capital:
            drawing = thickened(drawing)
        top = _HEADROOM + font.capital - other.ascent * font.scale
        return Glyph(drawing.at(0, top), drawing.width)
    placeholder = _drawing(font, "missing")
    return Glyph(placeholder.at(0, _HEADROOM), placeholder.width, exact=False)


def _drawing(font: Font, name: str) -> Sprite:
    drawing = from_art(trimmed(sheet(font.sheet)[name]), font.scale)
    return thickened(drawing) if font.thickened else drawing


def _accented(font: Font, letter: str, marks: str) -> Glyph:
    mark = marks[0]
    if mark == _CEDILLA:
        base, accent = glyph(font, letter), _drawing(font, "cedilla")
        y = _HEADROOM + font.capital
    elif mark in _ACCENTS:
        base = glyph(font, "ı" if letter == "i" else letter)
        accent = _drawing(font, _ACCENTS[mark])
        # Small capitals wear their accents low, so that any small row is at most 11 tall.
        gap = 0 if font.sheet == SMALL.sheet and _first_row(base.bits) == _HEADROOM else font.scale
        y = _first_row(base.bits) - gap - accent.height
    else:
        return glyph(font, letter)._replace(exact=False)
    width = max(base.width, accent.width)
    bits = base.bits << (width - base.width) // 2 | accent.at((width - accent.width + 1) // 2, y)
    return Glyph(bits, width, exact=len(marks) == 1)


def _joined(font: Font, text: str) -> Glyph:
    bits = x = 0
    for character in text:
        letter = glyph(font, character)
        bits |= letter.bits << x
        x += letter.width + font.scale
    return Glyph(bits, max(x - font.scale, 0))


def _first_row(bits: int) -> int:
    return ((bits & -bits).bit_length() - 1) // STRIDE


@lru_cache(maxsize=1024)
def width_of(font: Font, text: str) -> int:
    return sum(glyph(font, character).width + font.scale for character in text) - font.scale


@lru_cache(maxsize=256)
def row(font: Font, text: str) -> Row:
    """Sets one row of type. `text` must be no wider than the panel."""
    bits, width, _ = _joined(font, text)
    top = min(_first_row(bits), _HEADROOM) if bits else _HEADROOM
    bottom = max(-(-bits.bit_length() // STRIDE), _HEADROOM + font.capital)
    return Row(Sprite(bits >> top * STRIDE, width, bottom - top), _HEADROOM - top, font)


def digits(font: Font, number: int) -> Sprite:
    return row(font, str(number)).sprite
