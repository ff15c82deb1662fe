"""Plays a file or a pipe of keys, and tells each screen in one line."""

from collections.abc import Iterable, Iterator
from io import BufferedIOBase
from typing import Final

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.sim.rig import Rig
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.ui.signals import Key
from wahoo_pi.words.spelling import printable
from wahoo_pi.words.textfile import as_text

_KEYS: Final = {key.value: key for key in Key}
_BYTE_ORDER_MARK: Final = "\ufeff"  # Joining two files leaves one of these in the middle.


def play(rig: Rig, keys: Iterable[Key]) -> Iterator[str]:
    """Yield the first screen's words, and then those of the screen after each key."""
    yield printable(one_line(rig.snapshot.screen))
    for key in keys:
        rig.press(key)
        yield printable(one_line(rig.snapshot.screen))


def read_keys(stream: BufferedIOBase, name: str) -> Iterator[Key]:
    """Yield each key as it arrives, so that a program can read a screen before it answers."""
    line, column, previous = 1, 0, ""
    for letter in _letters(stream, name):
        column += letter != _BYTE_ORDER_MARK
        if letter in "\r\n":
            line, column = line + (previous + letter != "\r\n"), 0
        elif letter.lower() in _KEYS:
            yield _KEYS[letter.lower()]
        elif not (letter.isspace() or letter == _BYTE_ORDER_MARK):
            raise WahooError(
                f"{letter!r} is not a key",
                "use r, 1, 2, 3, 4 or m (the presses before it stay)",
                where=f"{name}, line {line}, column {column}",
            )
        previous = letter


def _letters(stream: BufferedIOBase, name: str) -> Iterator[str]:
    try:
        with as_text(stream) as text:
            yield from iter(lambda: text.read(1), "")
    except OSError as error:
        raise WahooError(f"cannot read {name}: {error.strerror}") from error
