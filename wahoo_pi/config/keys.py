"""The kinds of key that the config has, and how each kind's value is read."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from enum import Enum
from functools import partial
from typing import Annotated, Any, Final, TypeAlias, get_args, get_origin, get_type_hints

from wahoo_pi.rules.board import KEY_COUNT, MAX_SEATS
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.colors import KNOWN_BY_WORD
from wahoo_pi.words.language import Say, language_name, languages
from wahoo_pi.words.spelling import fold, printable, quoted_value
from wahoo_pi.words.values import (
    bad_value,
    match_spelling,
    read_choice,
    read_extra_roll,
    read_list,
    read_seconds,
    read_switch,
    read_whole,
)

Reader: TypeAlias = Callable[[str, object], Any]
"""A reader takes a key's name and what was typed for it, and returns the value or refuses."""

MAX_NAME: Final = 200
HEADER: Final = range(28)
"""The BCM numbers of the 40-pin header."""

_LANGUAGE_NAMES: Final = {"english": "en", "ingles": "en", "portuguese": "pt", "portugues": "pt"}
_CURLY_GAP: Final = re.compile(r"[“”„‘’]\s*[,;]\s*[“”„‘’]")


class DeviceSetting:
    """A setting that has a line in the device's menu, and so only a few values.

    They are booleans, whole numbers, names, or the members of an Enum. `words` has each value's
    phrase, in the order in which the menu steps through them.
    """

    def __init__(self, label: str, words: Mapping[Any, str]) -> None:
        self.label, self.words = label, words

    def values(self) -> Sequence[Any]:
        return list(self.words)

    def in_words(self, say: Say, value: Any) -> str:
        return say(self.words[value])

    def write(self, value: Any) -> Any:
        """Return the value as JSON and the config hold it."""
        return value.value if isinstance(value, Enum) else value

    def read(self, key: str, value: object) -> Any:
        values = {self.write(each): each for each in self.values()}
        if all(isinstance(each, bool) for each in values):
            return read_switch(key, value)
        if all(isinstance(each, int) for each in values):
            wanted = f"one of {', '.join(map(str, values))}"
            return values[read_whole(key, value, list(values), wanted)]
        return values[read_choice(key, value, values)]


class LanguageSetting(DeviceSetting):
    """The language, whose values are the installed catalogs."""

    def values(self) -> Sequence[str]:
        return languages()

    def in_words(self, say: Say, value: str) -> str:
        return language_name(value)

    def read(self, key: str, value: object) -> str:
        """Read a code or a name. Any region of a language gets that language's catalog."""
        if isinstance(value, str) and not match_spelling(value, languages()):
            typed = re.split("[_.]", fold(value))[0]
            for code in languages():
                if code.split("-")[0] == _LANGUAGE_NAMES.get(typed, typed):
                    return code
        return read_choice(key, value, languages())


class OptionalSetting(DeviceSetting):
    """A setting that is None until the config or somebody at the device chooses."""

    def read(self, key: str, value: object) -> Any:
        if value is None:
            return None
        return super().read(key, "off" if value is False else value)


class ExtraRollSetting(DeviceSetting):
    """What earns another roll. It may be any faces, so `words` has only the usual values."""

    def in_words(self, say: Say, value: Any) -> str:
        if value in self.words:
            return say(self.words[value])
        return ",".join(map(str, value))

    def write(self, value: Any) -> Any:
        return list(value) if isinstance(value, tuple) else value

    def read(self, key: str, value: object) -> Any:
        return read_extra_roll(key, value)


def declared(section: type) -> dict[str, Any]:
    """Return the reader or DeviceSetting of each field that is annotated with one."""
    hints = get_type_hints(section, include_extras=True)
    return {key: get_args(hint)[1] for key, hint in hints.items() if get_origin(hint) is Annotated}


def one_of(*valid: str, aliases: Mapping[str, str] | None = None) -> Reader:
    return partial(read_choice, valid=valid, aliases=aliases)


def seconds(least: float, most: float) -> Reader:
    return partial(read_seconds, least=least, most=most)


def read_controller(key: str, value: object) -> str:
    """Read the name of a luma.oled device. `panel_driver.checked` asks luma whether it exists."""
    if not isinstance(value, str):
        raise bad_value(key, 'a name such as "ssd1306"', value)
    return fold(value).replace("_", "")


def read_address(key: str, value: object) -> int:
    if isinstance(value, str) and re.fullmatch("[0-7][a-f]", value.strip().lower()):
        value = f"0x{value.strip()}"  # This is how i2cdetect prints it.
    wanted = "an I2C address such as 0x3C (for a panel marked 0x78) or 0x3D (marked 0x7A)"
    return read_whole(key, value, range(0x08, 0x78), wanted)


def read_pin(key: str, value: object) -> int:
    number = re.sub(r"(?i)^\s*(gpio|bcm)", "", value) if isinstance(value, str) else value
    return read_whole(
        key, number, HEADER, "a BCM pin number up to 27 (not its place on the header)"
    )


def read_pins(key: str, value: object, most: int) -> tuple[int, ...]:
    return tuple(read_pin(key, pin) for pin in read_list(key, value, "a list of pins", most))


def read_key_pins(key: str, value: object) -> tuple[int, ...]:
    pins = read_pins(key, value, KEY_COUNT)
    if len(pins) < KEY_COUNT:
        raise WahooError(f"{key} needs 4 pins, one for each of keys 1 to 4, not {len(pins)}")
    return pins


def read_names(key: str, value: object) -> tuple[str, ...]:
    wanted = "a list of names in quotes"
    parts: list[str] = []
    for item in read_list(key, value, wanted, MAX_SEATS):
        if not isinstance(item, str):
            raise bad_value(key, wanted, item)
        # TOML takes "Bo”, “Vovó" for one name, because a curly quote does not end a string.
        parts += _CURLY_GAP.split(item)
    names = []
    for typed in map(str, read_list(key, parts, wanted, MAX_SEATS)):
        name = unicodedata.normalize("NFC", " ".join(typed.split()))
        if len(printable(name)) > MAX_NAME:
            raise WahooError(
                f"{quoted_value(name)} is over the limit of {MAX_NAME} characters", where=key
            )
        if any(unicodedata.category(letter) == "Cc" for letter in name):
            raise WahooError(
                f"{quoted_value(name)} has a control character", "take it out", where=key
            )
        names.append(name)
    return tuple(names)


def read_colors(key: str, value: object) -> tuple[str, ...]:
    colors: list[str] = []
    for typed in read_names(key, value):
        word = fold(typed)
        color = KNOWN_BY_WORD.get(word, typed)
        if not word:
            raise WahooError(f"{key} has an empty color", "name it, as it also names a landmark")
        if fold(color) in map(fold, colors):
            raise WahooError(
                f"{key} has {quoted_value(color)} twice", "each seat needs its own color"
            )
        colors.append(color)
    return tuple(colors)


def read_listen(key: str, value: object) -> tuple[str, int]:
    address = r"(?:http://)?(?:\[([0-9a-f:.]+)\]|([a-z0-9][a-z0-9._-]{0,252})):([0-9]{1,5})/?"
    found = re.fullmatch(address, value.strip().lower()) if isinstance(value, str) else None
    if not found or int(found[3]) > 65_535:
        wanted = '"127.0.0.1:8080" for this machine, "0.0.0.0:8080" for the network, or the like'
        raise bad_value(key, wanted, value)
    return found[1] or found[2], int(found[3])


def read_sound_device(key: str, value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"\w[\w:=,. -]{0,99}", value.strip(), re.A):
        wanted = '"auto", or a name that `aplay -L` lists, such as "plughw:CARD=MAX98357A"'
        raise bad_value(key, wanted, value)
    return value.strip()
