"""Which letters the panel can draw, and the drawings of those beyond our own Latin fonts.

They come from two of Debian's packages of bitmap fonts, xfonts-base and xfonts-wqy. Pillow is
imported only to draw one, as the config is read before the early frame and before an install.
"""

import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Final, NamedTuple

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

FOLDER: Final = Path("/usr/share/fonts/X11/misc")

_EAST_ASIAN: Final = (("wenquanyi_9pt.pcf", 12), ("12x13ja.pcf.gz", 13))
_FILES: Final = {
    "small": (("6x10.pcf.gz", 10), ("6x13.pcf.gz", 13), *_EAST_ASIAN),
    "medium": (("6x13.pcf.gz", 13), ("6x10.pcf.gz", 10), *_EAST_ASIAN),
    "large": (("9x15B.pcf.gz", 15), ("9x15.pcf.gz", 15), ("6x13.pcf.gz", 13), *_EAST_ASIAN),
}
"""For each of our fonts, these are the files to try in turn, with their heights in pixels."""

_NO_CHARACTER: Final = "\U0010ffff"
_CELL, _BASELINE = 24, 16

_SAME_SIGN: Final = str.maketrans("‘’“”–—", "''\"\"--")
PLAIN_FORM: Final = dict(zip("ØøŁłĐđÐð", "OoLlDdDd", strict=True)) | {
    "ß": "ss",
    "Æ": "AE",
    "æ": "ae",
    "Œ": "OE",
    "œ": "oe",
    "Þ": "Th",
    "þ": "th",
}
"""Our fonts draw each of these Latin letters as plainer ones."""


class Drawing(NamedTuple):
    rows: tuple[str, ...]
    """In each row, "#" is lit and "." is dark."""
    ascent: int
    """This many rows are above the baseline."""


def tidy(text: str) -> str:
    """Leave one character for each letter, and one space between words."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_SAME_SIGN).split())


def is_latin(character: str) -> bool:
    return character in PLAIN_FORM or unicodedata.normalize("NFD", character)[0].isascii()


def drawable(name: str) -> str:
    """Return the name without the signs that cannot be drawn, or "" if a letter cannot be."""
    lost = {each for each in tidy(name) if not (is_latin(each) or borrowed("small", each))}
    if any(each.isalnum() for each in lost):
        return ""
    return tidy("".join(each for each in tidy(name) if each not in lost)) if lost else name


def may_be_drawn(character: str) -> bool:
    """Say whether the panel can draw a character, or may once the program is installed.

    The installer reads the config before the fonts and Pillow are there to be asked.
    """
    if is_latin(character) or borrowed("small", character):
        return True
    return _can_be_set(character) and len(_installed("small")) < len(_FILES["small"])


@lru_cache(maxsize=1024)
def borrowed(size: str, character: str) -> Drawing | None:
    """Return a letter from the system's fonts."""
    if not _can_be_set(character):
        return None
    for font in (_font(file, pixels) for file, pixels in _installed(size)):
        drawing = _drawn(font, character)
        if drawing and drawing != _drawn(font, _NO_CHARACTER):
            return drawing
    return None


def _can_be_set(character: str) -> bool:
    """The panel sets letters one by one from the left, in fonts that have 16-bit codes.

    That would misspell a script that runs from the right or joins its letters with marks.
    """
    return (
        character.isprintable()
        and ord(character) < 1 << 16
        and unicodedata.bidirectional(character) not in ("R", "AL", "AN", "NSM")
        and not unicodedata.name(character, "").startswith("THAI")
    )


def _installed(size: str) -> list[tuple[str, int]]:
    """Return the font files that can be read here, which is none without Pillow."""
    present = [(file, pixels) for file, pixels in _FILES[size] if (FOLDER / file).exists()]
    return present if find_spec("PIL") else []


@cache
def _font(file: str, pixels: int) -> "FreeTypeFont":
    from PIL import ImageFont

    return ImageFont.FreeTypeFont(str(FOLDER / file), pixels, layout_engine=ImageFont.Layout.BASIC)


def _drawn(font: "FreeTypeFont", character: str) -> Drawing | None:
    from PIL import Image, ImageDraw

    cell = Image.new("1", (_CELL, _CELL))
    ImageDraw.Draw(cell).text((1, _BASELINE), character, fill=1, font=font, anchor="ls")
    if not (ink := cell.getbbox()):
        return None
    left, top, right, bottom = ink
    rows = (
        "".join("#" if cell.getpixel((x, y)) else "." for x in range(left, right))
        for y in range(top, bottom)
    )
    return Drawing(tuple(rows), _BASELINE - top)
