"""Copies a config with the installer's options written in, and prints what it needs of the system.

It runs before the program is installed, so it may import only the standard library, the checkout,
and charset_normalizer, polib and tomlkit, which install.sh gets from apt first.
"""

import argparse
import shutil
import sys
from pathlib import Path
from typing import Any

import tomlkit
from needs import config_files, needs
from overlays import check_overlays

from wahoo_pi.config.config_file import MAX_BYTES, MAX_LINE, read_files
from wahoo_pi.config.paths import BOOT_FILE_NAME
from wahoo_pi.config.pin_checks import I2S_CARD
from wahoo_pi.config.settings import TOP, Settings
from wahoo_pi.config.syntax import valid_toml
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.textfile import read_text
from wahoo_pi.words.values import match_spelling


def with_setting(text: str, section: str, key: str, value: object) -> str:
    """Return the config with one key set, under its own spelling and with its comments kept."""
    document = tomlkit.parse(valid_toml(text))
    table: Any = document
    if section:
        table = document.setdefault(match_spelling(section, document) or section, tomlkit.table())
    table[match_spelling(key, table) or key] = value
    return tomlkit.dumps(document)


def _changes(options: argparse.Namespace, settings: Settings) -> list[tuple[str, str, Any]]:
    changes: list[tuple[str, str, Any]] = []
    profile = TOP["profile"]("--profile", options.profile or settings.profile)
    if profile != settings.profile:
        changes.append(("", "profile", profile))
    if options.kiosk and not settings.kiosk.enabled:
        changes.append(("kiosk", "enabled", True))
    if options.web and not settings.web.listen:
        changes.append(("web", "listen", "0.0.0.0:8080"))
    if (options.voice or options.amplifier) and not settings.voice.enabled:
        changes.append(("voice", "enabled", True))
    if options.amplifier and I2S_CARD not in settings.voice.device:
        changes.append(("voice", "device", f"plughw:CARD={I2S_CARD}"))
    return changes


def configure(options: argparse.Namespace) -> None:
    source, target, boot = options.source, options.target, options.boot
    before = read_files(config_files(source, boot))
    on_boot = before.files.get(boot / BOOT_FILE_NAME, {})
    shutil.copyfile(source, target)
    for section, key, value in _changes(options, before.settings):
        if key in on_boot.get(section, ()):
            cause = f"{boot / BOOT_FILE_NAME} sets {key}, and would override this option"
            raise WahooError(cause, f"write {key} = {tomlkit.item(value).as_string()} there")
        text = read_text(target, MAX_BYTES, MAX_LINE)
        target.write_text(with_setting(text, section, key, value), encoding="utf-8")
    try:
        settings = read_files(config_files(target, boot)).settings
    except WahooError as error:
        # The error's place is left out, since it is a line of the copy.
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
