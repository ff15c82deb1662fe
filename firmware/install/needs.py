"""Prints what the config needs of the system, one a line: needs.py CONFIG BOOT_FOLDER FAULT_FILE.

A fault is written to FAULT_FILE. The panel's bus is then still printed, so that it can show there.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from overlays import check_overlays

from wahoo_pi.config.config_file import read_files
from wahoo_pi.config.paths import BOOT_FILE_NAME
from wahoo_pi.config.pin_checks import uses_i2s
from wahoo_pi.config.salvage import salvage
from wahoo_pi.config.settings import Settings
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.spelling import printable

ADVICE = "Mend it, and start the Pi again. This file then goes away by itself."


def config_files(config: Path, boot: Path) -> list[Path]:
    return [file for file in (config, boot / BOOT_FILE_NAME) if file.exists()]


def needs(settings: Settings) -> Iterator[str]:
    """Yield the buses that the boot settings must switch on, and "voice" for its drop-in."""
    if settings.display.bus == "spi":
        yield "spi"
    if uses_i2s(settings):
        yield "i2s"
    if settings.voice.enabled:
        yield "voice"


def main(config: Path, boot: Path, fault_file: Path) -> None:
    files = config_files(config, boot)
    settings = None
    try:
        settings = read_files(files).settings
        check_overlays(boot, settings)
    except WahooError as fault:
        # An old Notepad needs the byte-order mark and these line ends.
        text = f"{printable(str(fault))}\n\n{ADVICE}\n"
        fault_file.write_text(text, encoding="utf-8-sig", newline="\r\n")
    print(*needs(settings or salvage(*files)), sep="\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
