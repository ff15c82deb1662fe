"""What a broken config seems to mean, so that the right panel is still found."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import Any

from wahoo_pi.config import config_file
from wahoo_pi.config.settings import PROFILES, SECTIONS, TOP, Settings
from wahoo_pi.config.syntax import read_toml
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.textfile import read_text
from wahoo_pi.words.values import match_spelling


def salvage(*paths: Path) -> Settings:
    """Return the language, panel, buttons and Wi-Fi that a broken config's valid lines give."""
    given: dict[str, dict[str, Any]] = {"": {}, "display": {}, "buttons": {}, "wifi": {}}
    for section, typed, value in chain.from_iterable(map(_readable_lines, paths)):
        readers = SECTIONS.get(section, TOP)
        if section in given and (key := match_spelling(typed, readers)):
            with suppress(WahooError):
                given[section][key] = readers[key](key, value)
    profile = PROFILES[given[""].get("profile", Settings().profile)]
    return profile._replace(
        **given[""],
        display=profile.display._replace(**given["display"]),
        buttons=profile.buttons._replace(**given["buttons"]),
        wifi=profile.wifi._replace(**given["wifi"]),
    )


def _readable_lines(path: Path) -> Iterator[tuple[str, str, object]]:
    try:
        lines = read_text(path, config_file.MAX_BYTES, config_file.MAX_LINE).split("\n")
    except WahooError:
        return
    section = ""
    for line in lines:
        with suppress(WahooError):
            # A name or password is read as text only under its heading.
            is_wifi = section == "wifi" and not line.lstrip().startswith("[")
            said = read_toml(f"[wifi]\n{line}")["wifi"] if is_wifi else read_toml(line)
            for typed, value in said.items():
                if value == {}:
                    section = match_spelling(typed, SECTIONS) or typed
                else:
                    yield section, typed, value
