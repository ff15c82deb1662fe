"""Damage in the write-ahead log, which SQLite passes over without a word.

It plays the log up to the first bad frame, and that would silently turn a game back. The layout
is at sqlite.org/fileformat2.html#walformat.
"""

import struct
from itertools import groupby
from pathlib import Path
from typing import Final

from wahoo_pi.storage.checksums import Damaged
from wahoo_pi.storage.database import PAGE_SIZE
from wahoo_pi.storage.folder import WAL, size

_HEADER: Final = struct.Struct(">I4xI4x8s8x")
"""The header gives the magic number, the page size and the salt."""
_FRAME: Final = struct.Struct(f">II8s8x{PAGE_SIZE}s")
"""A frame gives its page's number, a size if it ends a commit, the salt, and the page."""
_MAGIC: Final = (0x377F0682, 0x377F0683)
_PAGE_SIZES: Final = [2**n for n in range(9, 17)]


def has_frames(folder: Path) -> bool:
    """The header is synced before any frame, so a power cut cannot explain a bad one."""
    if size(folder / WAL) <= _HEADER.size:
        return False
    with (folder / WAL).open("rb") as wal:
        header = wal.read(_HEADER.size)
    if len(header) < _HEADER.size:  # A running service has just emptied it.
        return False
    magic, page_size, _ = _HEADER.unpack(header)
    if magic not in _MAGIC or page_size not in _PAGE_SIZES:
        raise Damaged(f"{WAL} has a broken header")
    return True


def check_ends_at(folder: Path, frames: int) -> None:
    """`frames` is how many SQLite accepted. A power cut tears only the last commit."""
    if not has_frames(folder):
        return
    with (folder / WAL).open("rb") as wal:
        _, _, salt = _HEADER.unpack(wal.read(_HEADER.size))
        wal.seek(frames * _FRAME.size, 1)
        rest = wal.read()
    # SQLite repeats a commit's last frame to fill the block, and the repeats are no commits.
    ignored = groupby(_FRAME.iter_unpack(rest[: len(rest) - len(rest) % _FRAME.size]))
    # Frames with another salt are left over from before, unless the salt is what was damaged.
    if sum(1 for (_, ends, its, _), _ in ignored if ends and (its == salt or not frames)) > 1:
        raise Damaged(f"{WAL} is broken after {frames} pages")
