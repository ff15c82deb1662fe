"""Every sector that the machine writes to its boot partition, so that a cut can fall after each."""

import struct
import subprocess
from collections.abc import Iterator
from pathlib import Path

from tests.system.host import CACHE, run

LOG = CACHE / "boot.writes"
SECTOR = 512
DISCARD = 4


def logged_drive(image: Path) -> str:
    """Begin a new log, and return QEMU's options for a drive that keeps it."""
    LOG.write_bytes(b"")
    return (
        f"driver=blklogwrites,file.driver=file,file.filename={image},"
        f"log.driver=file,log.filename={LOG},log-sector-size={SECTOR}"
    )


def sectors_written() -> list[tuple[int, bytes]]:
    """Return each sector's number and bytes, in order. The format is Linux's dm-log-writes."""
    log, at, written = LOG.read_bytes(), SECTOR, []
    while at + SECTOR <= len(log):
        first, count, flags = struct.unpack_from("<3Q", log, at)
        at += SECTOR
        for number in () if flags & DISCARD else range(first, first + count):
            written.append((number, log[at : at + SECTOR]))
            at += SECTOR
    return written


def after_each(image: Path, sectors: list[tuple[int, bytes]]) -> Iterator[Path]:
    """Write the sectors to an image. After each, yield it as it is and then as a Pi mends it."""
    mended = image.with_suffix(".mended")
    for number, data in sectors:
        with image.open("r+b") as file:
            file.seek(number * SECTOR)
            file.write(data)
        yield image
        copy_image(image, mended)
        done = subprocess.run(["fsck.fat", "-y", mended], capture_output=True, text=True)
        assert done.returncode in (0, 1), done.stdout + done.stderr
        yield mended


def copy_image(image: Path, to: Path) -> Path:
    run("cp", "--sparse=always", image, to)
    return to
