"""Words as people type them: in any case, with or without accents, and sometimes misspelt."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import SequenceMatcher
from functools import lru_cache

LONGEST_SHOWN = 40
ALIKE = 0.6
"""A word must be at least this like another to be taken for a slip."""

# These are joiners, direction marks (not overrides), Mongolian and wide spaces, and a flag's tags.
_INVISIBLE_WRITING = "[\u200c-\u200f\u061c\u180e\u202f\u3000\U000e0020-\U000e007f]"
_EMOJI = "[\U0001f300-\U0001faff]"  # Python calls an emoji unprintable if it is newer.
_WITHHELD = ContextVar("withheld", default=False)


@lru_cache(maxsize=1024)  # Reading records folds the same few words again and again.
def fold(word: str) -> str:
    """Make all spellings of one word equal: " Roll-Guard" becomes "roll_guard"."""
    letters = unicodedata.normalize("NFKD", word).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\s_\u2010-\u2015-]+", "_", bare.strip())


def nearest(word: str, valid: Iterable[str]) -> str:
    """Return the valid word that is most like `word`, however far off that is."""
    return max(valid, key=lambda other: likeness(word, other))


def likeness(word: str, other: str) -> float:
    """Return how alike two words are, from 0 to 1."""
    return SequenceMatcher(None, fold(word[:LONGEST_SHOWN]), fold(other)).ratio()


def hint(word: str, valid: Collection[str]) -> str:
    """Suggest the valid word that was probably meant, or else list all of them."""
    meant = nearest(word, valid)
    if likeness(word, meant) >= ALIKE:
        return f"did you mean {_in_quotes(meant)}?"
    return f"use one of {', '.join(printable(name[:LONGEST_SHOWN]) for name in valid)}"


def printable(text: str) -> str:
    """Write as an escape whatever in `text` could steer a terminal."""
    if text.isprintable():
        return text
    pairs = zip(f" {text}", text, strict=False)
    return "".join(c if _is_writing(before, c) else ascii(c)[1:-1] for before, c in pairs)


def _is_writing(before: str, letter: str) -> bool:
    """Invisible letters count only where a script or an emoji can need them: not after ASCII."""
    needed = not before.isascii() and re.match(_INVISIBLE_WRITING, letter)
    return letter.isprintable() or bool(needed or re.match(_EMOJI, letter))


@contextmanager
def withholding(withheld: bool) -> Iterator[None]:
    """Keep what was typed out of the messages made meanwhile, as any of it may be a secret."""
    token = _WITHHELD.set(withheld)
    try:
        yield
    finally:
        _WITHHELD.reset(token)


def is_withholding() -> bool:
    return _WITHHELD.get()


def quoted_value(value: object) -> str:
    """Make any value from outside short and safe to put in a message."""
    match value:
        case _ if is_withholding():
            return '"..."'
        case str():
            return _in_quotes(value)
        case None:
            return "null"
        case bool():
            return str(value).lower()
        case int() if abs(value) > 10**15:
            return "a huge number"
        case list() | tuple():
            return "a list"
        case dict():
            return "a table"
    return printable(str(value)[:LONGEST_SHOWN])


def _in_quotes(text: str) -> str:
    return f'"{printable(text[:LONGEST_SHOWN])}{"..." * (len(text) > LONGEST_SHOWN)}"'
