"""Reads the keys with which a venue makes a kiosk its own: its line and its languages."""

import re
from typing import Final

from wahoo_pi.config.keys import LanguageSetting
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.alphabets import PLAIN_FORM, borrowed, is_latin, may_be_drawn, tidy
from wahoo_pi.words.spelling import quoted_value
from wahoo_pi.words.values import bad_value, read_list

ROWS: Final = 3
ROW_LETTERS: Final = 21
MOST_LANGUAGES: Final = 20

_LETTER_PIXELS: Final = 6
"""No letter of the panel's small font takes more room than this, except the "@"."""
_ROW_PIXELS: Final = ROW_LETTERS * _LETTER_PIXELS
_ROW_HEIGHT: Final = 10
_BREAK: Final = re.compile(r" (?![+-]\d)")
"""The panel starts a new row only at a space, and never before a signed number."""


def read_message(key: str, value: object) -> str:
    """Read a line that the demo's title card can show whole."""
    if not isinstance(value, str):
        raise bad_value(key, 'a line in quotes, such as "Welcome to the library"', value)
    line = tidy(value)
    for letter in line:
        if not letter.isprintable() or not may_be_drawn(letter):
            cause = f"the panel cannot draw {quoted_value(letter)}"
            raise WahooError(cause, "take it out, or write it in other letters", where=key)
    _check_room(key, line)
    return line


def read_languages(key: str, value: object) -> tuple[str, ...]:
    typed = read_list(key, value, 'a list of languages, such as ["en", "pt-BR"]', MOST_LANGUAGES)
    return tuple(dict.fromkeys(LanguageSetting("", {}).read(key, each) for each in typed))


def _check_room(key: str, line: str) -> None:
    drawings = [borrowed("small", letter) for letter in line if not is_latin(letter)]
    is_tall = any(drawing and len(drawing.rows) > _ROW_HEIGHT for drawing in drawings)
    most_rows = ROWS - 1 if is_tall else ROWS
    rows: list[str] = []
    for word in _BREAK.split(line):
        if rows and _pixels(f"{rows[-1]} {word}") <= _ROW_PIXELS:
            rows[-1] += f" {word}"
        else:
            rows.append(word)
    if len(rows) > most_rows or max(map(_pixels, rows)) > _ROW_PIXELS:
        letters = _ROW_PIXELS // max(map(_pixels, line)) if is_tall else ROW_LETTERS
        limit = f"{most_rows} rows of {letters} characters ({most_rows * letters} in all)"
        cause = f"{quoted_value(line)} is over the panel's limit of {limit}"
        raise WahooError(cause, "shorten it; a row can end only at a space", where=key)


def _pixels(text: str) -> int:
    """Return the most room that the text can take in the panel's small font."""
    width = text.count("@")
    for letter in text:
        drawing = None if is_latin(letter) else borrowed("small", letter)
        plain = _LETTER_PIXELS * len(PLAIN_FORM.get(letter, letter))
        width += max(plain, len(drawing.rows[0]) + 1) if drawing else plain
    return width
