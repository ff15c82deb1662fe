"""Copies a config with the installer's options written in, and prints what it needs of the system.

It runs before the program is installed, so it may import only the standard library, the checkout
and charset_normalizer, which install.sh gets from apt first.
"""

import argparse
import re
import shutil
import sys
from pathlib import Path

from needs import config_files, needs
from overlays import check_overlays

from wahoo_pi.config.config_file import MAX_BYTES, MAX_LINE, read_files
from wahoo_pi.config.keys import TOP
from wahoo_pi.config.paths import BOOT_FILE_NAME
from wahoo_pi.config.pin_checks import I2S_CARD
from wahoo_pi.config.settings import Settings
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.spelling import fold
from wahoo_pi.words.textfile import read_text

HEADER = re.compile(r"""\s*\[\s*["']?([\w -]+)["']?\s*\]""")
SETTING = re.compile(r"""\s*(#?)\s*["']?([\w-]+)["']?\s*=""")


def with_setting(text: str, section: str, key: str, value: str) -> str:
    """The text with one line changed or added, and every comment as it was."""
    lines, setting = text.splitlines(), f"{key} = {value}"
    rows = _rows_of(section, lines)
    if rows is None:
        lines = _with_setting_at_top(lines, section, key, value) or [
            *lines,
            "",
            f"[{section}]",
            setting,
        ]
    elif (row := _row_of(key, rows, lines)) is None:
        lines.insert(rows.start, setting)
    else:
        lines[row] = setting
    return "\n".join(lines) + "\n"


def _with_setting_at_top(lines: list[str], section: str, key: str, value: str) -> list[str] | None:
    """For a section that has no header: `kiosk.pace = 2`, or `kiosk = { pace = 2 }`."""
    for row in _rows_of("", lines) or ():
        if inline := re.match(rf"(?i)(\s*{section})\s*=\s*\{{([^}}]*)\}}(.*)", lines[row]):
            pairs = [pair.strip() for pair in inline[2].split(",") if pair.strip()]
            kept = [pair for pair in pairs if fold(pair.partition("=")[0].strip()) != key]
            table = ", ".join([*kept, f"{key} = {value}"])
            return [*lines[:row], f"{inline[1]} = {{ {table} }}{inline[3]}", *lines[row + 1 :]]
        if dotted := re.match(rf"(?i)\s*({section})\s*\.", lines[row]):
            same = re.compile(rf"(?i)\s*{section}\s*\.\s*{key}\s*=")
            rest = [line for line in lines[row:] if not same.match(line)]
            return [*lines[:row], f"{dotted[1]}.{key} = {value}", *rest]
    return None


def _rows_of(section: str, lines: list[str]) -> range | None:
    """The rows under a section's header. The one with no name is the top of the file."""
    headers = [(row, fold(m[1])) for row, line in enumerate(lines) if (m := HEADER.match(line))]
    ends = [*(row for row, _ in headers), len(lines)]
    for (row, name), end in zip([(-1, ""), *headers], ends, strict=True):
        if name == section:
            return range(row + 1, end)
    return None


def _row_of(key: str, rows: range, lines: list[str]) -> int | None:
    """Where the key is set, or else where it is commented out."""
    found = [(m[1], row) for row in rows if (m := SETTING.match(lines[row])) and fold(m[2]) == key]
    return min(found)[1] if found else None


def _changes(options: argparse.Namespace, settings: Settings) -> list[tuple[str, str, str]]:
    changes = []
    profile = TOP["profile"]("--profile", options.profile or settings.profile)
    if profile != settings.profile:
        changes.append(("", "profile", f'"{profile}"'))
    if options.kiosk and not settings.kiosk.enabled:
        changes.append(("kiosk", "enabled", "true"))
    if options.web and not settings.web.listen:
        changes.append(("web", "listen", '"0.0.0.0:8080"'))
    if (options.voice or options.amplifier) and not settings.voice.enabled:
        changes.append(("voice", "enabled", "true"))
    if options.amplifier and I2S_CARD not in settings.voice.device:
        changes.append(("voice", "device", f'"plughw:CARD={I2S_CARD}"'))
    return changes


def configure(options: argparse.Namespace) -> None:
    source, target, boot = options.source, options.target, options.boot
    before = read_files(config_files(source, boot))
    on_boot = before.files.get(boot / BOOT_FILE_NAME, {})
    shutil.copyfile(source, target)
    for section, key, value in _changes(options, before.settings):
        if key in on_boot.get(section, ()):
            cause = f"{boot / BOOT_FILE_NAME} sets {key}, and would override this option"
            raise WahooError(cause, f"write {key} = {value} there")
        text = read_text(target, MAX_BYTES, MAX_LINE)
        target.write_text(with_setting(text, section, key, value), encoding="utf-8")
    try:
        settings = read_files(config_files(target, boot)).settings
    except WahooError as error:
        # Without its place, which is a line of the copy.
        cause = f"these options do not fit {source}, so edit it first"
        raise WahooError(cause, WahooError(error.cause, error.cure)) from None
    check_overlays(boot, settings)
    print(*needs(settings), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("boot", type=Path)
    parser.add_argument("--profile")
    parser.add_argument("--kiosk", action="store_true")
    parser.add_argument("--web", action="store_true")
    parser.add_argument("--voice", action="store_true")
    parser.add_argument("--amplifier", action="store_true")
    try:
        configure(parser.parse_args())
    except WahooError as error:
        print(f"install.sh: {error}", file=sys.stderr)
        sys.exit(2)
