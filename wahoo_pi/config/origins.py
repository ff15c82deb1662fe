"""Lists every setting in force, and says where its value came from."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from wahoo_pi.config.config_file import Config
from wahoo_pi.config.paths import BOOT_FILE_NAME
from wahoo_pi.config.preferences import CONFIG_KEYS, DEVICE_SETTINGS, Preferences
from wahoo_pi.config.remembered import GIVEN_BY, in_force
from wahoo_pi.config.settings import SECTIONS, TOP, Settings
from wahoo_pi.words.colors import for_seats
from wahoo_pi.words.values import (
    BOARD_KEYS,
    COUNTS,
    board_keys,
    write_rules,
)

DEFAULT, FILE, BOOT_FILE, DEVICE = "default", "config file", "boot file", "chosen on the device"


class Setting(NamedTuple):
    section: str
    key: str
    value: Any
    """This is what the config would say, or None for a key that is off until it is set."""
    origin: str


def settings_in_force(config: Config, stored: object) -> Iterator[Setting]:
    """Yield every key of the config, with the device's remembered choices applied."""
    preferences, chosen = in_force(config.settings, stored)
    preset = config.given["rules"].get("preset", "classic")
    defaults = _values(Settings(), Preferences.of(Settings()), "classic")
    overruled = {key for choice in chosen for key in GIVEN_BY.get(choice, ())}
    if tuple(_names(config.settings, preferences)) != config.settings.table.names:
        overruled.add(("table", "names"))  # A rename changes this too.
    for section, values in _values(config.settings, preferences, preset).items():
        for key, value in values.items():
            if (section, key) in overruled and key not in ("preset", "listen"):
                origin = DEVICE
            elif key in config.given[section]:
                origin = _file_of(config, section, key)
            else:
                origin = _implied_by(config, section, key, value != defaults[section][key])
            yield Setting(section, key, value, origin)


def _file_of(config: Config, section: str, *keys: str) -> str:
    for path, said in config.files.items():
        if path.name == BOOT_FILE_NAME and said[section].keys() & keys:
            return BOOT_FILE
    return FILE


def _implied_by(config: Config, section: str, key: str, unusual: bool) -> str:
    """Say whether an omitted key comes from a preset, a board, a profile or the default."""
    given = config.given
    if section == "rules" and "preset" in given["rules"]:
        return f"preset {given['rules']['preset']}"
    if section == "board" and key in COUNTS and "board" in given["table"]:
        return f"board {config.settings.table.board.name}"
    if unusual and (section, key) == ("table", "board"):
        return _file_of(config, "board", *given["board"])
    if unusual and section in ("display", "buttons"):
        return f"profile {config.settings.profile}"
    return DEFAULT


def _names(settings: Settings, preferences: Preferences) -> list[str]:
    """Return each seat's name, leaving off nameless seats beyond the config's list."""
    names = [preferences.roster.name_of(number) for number in preferences.people]
    while len(names) > len(settings.table.names) and not names[-1]:
        names.pop()
    return names


def _values(settings: Settings, preferences: Preferences, preset: str) -> dict[str, dict[str, Any]]:
    board, colors = board_keys(preferences.board), preferences.colors
    values = {
        "": {key: getattr(settings, key) for key in TOP},
        **{section: getattr(settings, section)._asdict() for section in SECTIONS},
        "board": {key: board.get(key) for key in BOARD_KEYS},
        "rules": {"preset": preset, **write_rules(preferences.rules, preferences.board)},
    }
    for name, (section, key) in CONFIG_KEYS.items():
        values[section][key] = DEVICE_SETTINGS[name].write(getattr(preferences, name))
    values["table"] |= {
        "board": board["name"],
        "colors": for_seats(colors, max(preferences.board.seats, len(colors))),
        "names": _names(settings, preferences),
    }
    if settings.web.listen:
        host, port = settings.web.listen
        values["web"]["listen"] = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    return values
