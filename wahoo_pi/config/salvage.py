"""What a broken config seems to mean, so that the right panel is still found."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from wahoo_pi.config import config_file, keys
from wahoo_pi.config.settings import PROFILES, Settings
from wahoo_pi.config.syntax import read_toml
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.textfile import read_text
from wahoo_pi.words.values import match_spelling


def salvage(*paths: Path) -> Settings:
    """The language, panel and buttons that a broken config seems to mean, from its valid lines."""
    given: dict[str, dict[str, Any]] = {"": {}, "display": {}, "buttons": {}}
    for section, typed, value in chain.from_iterable(map(_readable_lines, paths)):
        readers = keys.SECTIONS.get(section, keys.TOP)
        if section in given and (key := match_spelling(typed, readers)):
            with suppress(WahooError):
                given[section][key] = readers[key](key, value)
    profile = PROFILES[given[""].get("profile", Settings().profile)]
    return profile._replace(
        **given[""],
        display=profile.display._replace(**given["display"]),
        buttons=profile.buttons._replace(**given["buttons"]),
    )


def _readable_lines(path: Path) -> Iterator[tuple[str, str, object]]:
    try:
        lines = read_text(path, config_file.MAX_BYTES, config_file.MAX_LINE).split("\n")
    except WahooError:
        return
    section = ""
    for line in lines:
        with suppress(WahooError):
            for typed, value in read_toml(line).items():
                if value == {}:
                    section = match_spelling(typed, keys.SECTIONS) or typed
                else:
                    yield section, typed, value
