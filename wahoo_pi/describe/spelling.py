"""Words as people type them: in any case, with or without accents, and sometimes misspelt."""

import re
import unicodedata
from collections.abc import Iterable

LONGEST_SHOWN = 40


def fold(word: str) -> str:
    """The form in which two spellings of one word are equal: " Roll-Guard" is "roll_guard"."""
    letters = unicodedata.normalize("NFKD", word).casefold()
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"[\s_\u2010-\u2015-]+", "_", bare.strip())


def nearest(word: str, valid: Iterable[str]) -> str:
    """The valid word that is most like `word`, however far off that is."""
    from difflib import SequenceMatcher

    typed = fold(word[:LONGEST_SHOWN])
    return max(valid, key=lambda other: SequenceMatcher(None, typed, fold(other)).ratio())


def printable(text: str) -> str:
    """`text` with whatever could steer a terminal written as an escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def shown(value: object) -> str:
    """Any value from outside, short and safe to put in a message."""
    match value:
        case str():
            return f'"{printable(value[:LONGEST_SHOWN])}{"..." * (len(value) > LONGEST_SHOWN)}"'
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
