"""This module splits a record into lines and words, however it was spaced or punctuated."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final, NamedTuple

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.spelling import quoted_value

TITLE: Final = "wahoo-pi record"
VERSION: Final = 3
"""Records are written in this version. Each version only adds lines, so one reader serves all."""

MAX_BYTES: Final = 4_000_000
MAX_LINES: Final = 20_000
"""Blank lines and comments do not count. The longest kind of game has about 1,000 lines."""
MAX_LINE: Final = 1_000

_QUOTE: Final = '"'
# Word processors curl quotes and turn dashes into arrows.
_WORD: Final = re.compile(
    r"""(?P<quoted>"(?:[^"\\]|\\.)*")|“(?P<curled>[^”]*)”|(?P<comment>\#.*)"""
    r"""|(?P<arrow>[-–]*>|→)|(?P<bare>(?:(?![-–]>)[^\s:,;="“\#>→])+)|(?P<unclosed>["“])"""
)


class BadLine(WahooError):
    """A record has a fault, and `where` names its line."""


class RecordLine(NamedTuple):
    number: int
    text: str
    """The text leaves out the line's comment."""
    typed: tuple[str, ...]
    """These are the words. A quoted one keeps its opening quote, so that it is never a keyword."""

    @property
    def words(self) -> list[str]:
        return [word if is_quoted(word) else word.lower() for word in self.typed]


def quoted(text: str) -> str:
    """Return a JSON string. Letters stay, and all that could steer a terminal is escaped."""
    written = json.dumps(text, ensure_ascii=False)
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in written)


def is_quoted(word: str) -> bool:
    return word.startswith(_QUOTE)


def unquoted(word: str) -> str:
    return word.removeprefix(_QUOTE)


@contextmanager
def on_line(number: int) -> Iterator[None]:
    try:
        yield
    except WahooError as error:
        raise BadLine(error.cause, error.cure, where=error.where).at(f"line {number}") from None


def lines_of(text: str, limited: bool = True) -> Iterator[RecordLine]:
    """Return the lines after the title, less blanks and comments. Each is split when reached."""
    kept = [
        (number, stripped)
        for number, line in enumerate(text.split("\n"), start=1)
        if (stripped := line.strip()) and not stripped.startswith("#")
    ]
    if limited and len(kept) > MAX_LINES:
        with on_line(kept[MAX_LINES][0]):
            raise WahooError(f"a record has at most {MAX_LINES:,} lines")
    lines = (line for number, each in kept if (line := _split(number, each, limited)).typed)
    title = next(lines, RecordLine(1, "", ()))
    with on_line(title.number):
        _check_title(title)
    return lines


def _check_title(title: RecordLine) -> None:
    found = re.fullmatch(r"wahoo[- _]?pi record (?:v|version )?([0-9]{1,6})", " ".join(title.words))
    if not found or int(found[1]) < 1:
        first = f'a record begins with "{TITLE} {VERSION}"'
        if not title.text:
            raise WahooError("it is empty", first)
        raise WahooError(f"{first}, not {quoted_value(title.text)}")
    if int(found[1]) > VERSION:
        raise WahooError(
            f"this record is version {found[1]}, and wahoo-pi reads up to {VERSION}", "upgrade it"
        )


def _split(number: int, text: str, limited: bool) -> RecordLine:
    if limited and len(text) > MAX_LINE:
        raise BadLine(f"longer than the limit of {MAX_LINE:,} characters", where=f"line {number}")
    text, words = unicodedata.normalize("NFC", text), []
    for found in _WORD.finditer(text):
        match found.lastgroup:
            case "comment":
                text = text[: found.start()].strip()
            case "unclosed":
                raise BadLine("a quote is opened and not closed", where=f"line {number}")
            case "quoted":
                words.append(_QUOTE + _unescaped(number, found[0]))
            case "curled":
                words.append(_QUOTE + found["curled"])
            case kind:
                words.append("to" if kind == "arrow" else found[0])
    return RecordLine(number, text, tuple(words))


def _unescaped(number: int, text: str) -> str:
    try:
        return str(json.loads(text, strict=False))
    except json.JSONDecodeError:
        raise BadLine(
            "between quotes, write \\\\ for a backslash", where=f"line {number}"
        ) from None
