"""Every row is one line: a checksum, a label, then JSON.

SQLite does not notice a changed byte inside a row, and the checksum does. The label says which row
a line belongs in, so it can be put back from the journal or from the bytes of a damaged file.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, Final
from zlib import crc32

SETTINGS: Final = b"settings"
"""This label and `value_label` belong to formats 1 and 2."""


class Damaged(Exception):
    """The saved games are not as they were written."""


def setup_label(game: int) -> bytes:
    return b"%d:setup" % game


def entry_label(game: int, at: int) -> bytes:
    return b"%d:%d" % (game, at)


def summary_label(game: int) -> bytes:
    return b"%d:summary" % game


def note_label(at: int) -> bytes:
    return b"%d:note" % at


def kept_label(name: str) -> bytes:
    """The name must consist of ASCII letters, digits and underscores."""
    return b"kept:" + name.encode()


def value_label(name: str) -> bytes:
    return b"value:" + name.encode()


def line_of(label: bytes, value: object) -> bytes:
    body = b"%b %b\n" % (label, json.dumps(value, separators=(",", ":")).encode())
    return b"%08x %b" % (crc32(body), body)


def is_sound(label: bytes, line: object) -> bool:
    return isinstance(line, bytes) and line.startswith(b"%08x %b " % (crc32(line[9:]), label))


def checked(label: bytes, line: bytes) -> bytes:
    if not is_sound(label, line):
        raise Damaged(f"line {label.decode()} is missing or changed")
    return line


def json_of(line: bytes) -> str:
    return line.split(b" ", 2)[2].decode()


def value_of(line: bytes) -> Any:
    return json.loads(json_of(line))


def lines_in(damaged_bytes: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Yield the label and the whole of each sound line among any other bytes."""
    # The lookahead lets a match start inside a torn line, which could swallow a sound one.
    pattern = rb"(?=([0-9a-f]{8} ((?:\d+|kept|value):\w+|settings) [ -~]+\n))"
    for found in re.finditer(pattern, damaged_bytes):
        line, label = found.groups()
        if is_sound(label, line):
            yield label, line
