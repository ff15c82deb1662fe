"""Every row is one line: a checksum, a label, then JSON.

SQLite does not notice a changed byte inside a row, and the checksum does. The label lets a line
be found in the bytes of a file that SQLite can no longer open.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, Final
from zlib import crc32

SETTINGS: Final = b"settings"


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


def value_label(name: str) -> bytes:
    """The name is of ASCII letters, digits and underscores."""
    return b"value:" + name.encode()


def line_of(label: bytes, value: object) -> str:
    return json_line(label, json.dumps(value, separators=(",", ":")))


def json_line(label: bytes, text: str) -> str:
    body = f"{label.decode()} {text}\n"
    return f"{crc32(body.encode()):08x} {body}"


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
    """The label and the whole of each sound line among any other bytes."""
    # The lookahead lets a match start inside a torn line, which could swallow a sound one.
    pattern = rb"(?=([0-9a-f]{8} ((?:\d+|value):\w+|settings) [ -~]+\n))"
    for found in re.finditer(pattern, damaged_bytes):
        line, label = found.groups()
        if is_sound(label, line):
            yield label, line
