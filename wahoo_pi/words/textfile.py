"""Bytes to text: a file as any editor saves it, or a stream as it arrives."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from wahoo_pi.rules.errors import WahooError

# Offered every encoding, charset_normalizer takes a short Portuguese file for Chinese.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def read_text(path: Path, max_bytes: int, max_line: int) -> str:
    """Return the file's text, with no byte-order mark and a plain newline after each line."""
    try:
        with path.open("rb") as file:
            return read_stream(file, str(path), max_bytes, max_line)
    except OSError as error:
        raise WahooError(f"cannot read it: {error.strerror}", where=str(path)) from None


def read_stream(stream: io.BufferedIOBase, name: str, max_bytes: int, max_line: int) -> str:
    data = stream.read(max_bytes + 1)
    if len(data) > max_bytes:
        cause = f"larger than the limit of {max_bytes:,} bytes"
        raise WahooError(cause, "is it the right file?", where=name)
    text = _decoded(data, name).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    for number, line in enumerate(text.split("\n"), start=1):
        if len(line) > max_line:
            cause = f"longer than the limit of {max_line:,} characters"
            raise WahooError(cause, where=f"line {number}").at(name)
    return text


def _decoded(data: bytes, name: str) -> str:
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):
            return data.decode()
    # The config is read before the early frame, which this import would delay.
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    if best is None or "\0" in str(best):
        raise WahooError("not a text file", "save it as plain text, in UTF-8", where=name)
    if best.encoding == "cp1252" and not data.decode(errors="ignore").isascii():
        cause = "it is partly UTF-8 and partly not, which would garble its accents"
        raise WahooError(cause, "check them in an editor, and save it as UTF-8", where=name)
    return str(best)


@contextmanager
def as_text(stream: io.BufferedIOBase) -> Iterator[TextIO]:
    """Read a stream of UTF-8, UTF-16 or UTF-32 as it arrives, and leave it open."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)
    encoding = json.detect_encoding(buffered.peek(4)[:4])  # `peek` waits for only one byte.
    text = io.TextIOWrapper(buffered, encoding, errors="replace", newline="\n")
    try:
        yield text
    finally:
        if not text.closed:
            text.detach()


def json_lines(stream: io.BufferedIOBase, max_line: int) -> Iterator[str]:
    """Yield each line once it is whole. A long one is cut to just over the limit."""
    with as_text(stream) as text:
        while line := text.readline(max_line + len("\r\n")):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(max_line)
            yield line.removesuffix("\n").removesuffix("\r").replace("\ufeff", " ")
