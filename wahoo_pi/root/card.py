"""Writes a backup to the card's boot partition. That is FAT, with no journal, so order matters."""

import errno
import os
import shutil
import stat
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Final

from wahoo_pi.storage.archive import MAX_ZIP_BYTES

COPY: Final = "wahoo-backup.zip"
OTHERS: Final = tuple(f"wahoo-other-{number}.zip" for number in range(1, 10))
"""A copy with games that the box lacks is kept under one of these names."""
DRAFT: Final = "wahoo.tmp"
SPARE_BYTES: Final = 1_000_000
"""This much room is left for the settings and the system's own files."""


def read_given(file: int | None) -> bytes:
    """Read and close the file that came with a request. A pipe or a device might never end."""
    if file is None:
        raise OSError(errno.EBADF, "no file came with the request")
    try:
        facts = os.fstat(file)
        if not stat.S_ISREG(facts.st_mode):
            raise OSError(errno.EBADF, "it is not a plain file")
        if facts.st_size > MAX_ZIP_BYTES:
            raise OSError(errno.EFBIG, "it is too large for a backup")
        return os.pread(file, facts.st_size, 0)
    finally:
        os.close(file)


def write(folder: Path, name: str, data: bytes) -> None:
    """Put a file in place. After a cut at any step, the name has the old bytes or the new.

    On FAT, syncing a folder writes its names and the table of clusters. Syncing a file writes its
    bytes, and then points its name at them. So the folder goes first, and no name ever points at
    free clusters or shares them with another. The worst that a cut leaves is unused clusters.
    """
    draft, path = folder / DRAFT, folder / name
    with ExitStack() as opened:
        names = os.open(folder, os.O_RDONLY)
        opened.callback(os.close, names)
        opened.callback(os.fsync, names)  # This frees the old file's clusters, once it is closed.
        _remove(draft, names)
        if shutil.disk_usage(folder).free < len(data) + SPARE_BYTES:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        opened.callback(_remove, draft, names)
        with suppress(FileNotFoundError):
            opened.enter_context(path.open("rb"))  # While it is open, its clusters stay its own.
        new = opened.enter_context(draft.open("xb"))
        new.write(data)
        new.flush()
        os.fsync(names)
        os.fsync(new.fileno())
        draft.replace(path)
        os.fsync(names)
        os.fsync(new.fileno())


def _remove(path: Path, names: int) -> None:
    """Remove a file's name from the disk before its clusters are freed."""
    with suppress(FileNotFoundError), path.open("rb"):
        path.unlink()
        os.fsync(names)
