"""Every key of the config but the board's and the rules', and how its value is read."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from typing import Any, Final, TypeAlias

from wahoo_pi.config.pin_checks import HEADER
from wahoo_pi.config.preferences import CONFIG_KEYS, DEVICE_SETTINGS
from wahoo_pi.config.settings import PROFILES, Settings
from wahoo_pi.rules.board import BOARDS, KEY_COUNT, MAX_SEATS
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.colors import KNOWN
from wahoo_pi.words.spelling import fold, printable, quoted_value
from wahoo_pi.words.values import (
    CUSTOM,
    bad_value,
    read_choice,
    read_list,
    read_seconds,
    read_switch,
    read_whole,
)

Reader: TypeAlias = Callable[[str, object], Any]

MAX_NAME: Final = 200
DAY: Final = 86_400

_COLOR_NAMES: Final = {
    name: color
    for color, names in {
        "red": "vermelho vermelha",
        "blue": "azul",
        "green": "verde",
        "yellow": "amarelo amarela",
        "white": "branco branca",
        "black": "preto preta",
        "orange": "laranja",
        "purple": "roxo roxa",
        "pink": "rosa",
        "brown": "marrom",
        "gray": "grey cinza",
        "clear": "transparente",
    }.items()
    for name in names.split()
}


def _read_address(key: str, value: object) -> int:
    if isinstance(value, str) and re.fullmatch("[0-7][a-f]", value.strip().lower()):
        value = f"0x{value.strip()}"  # as i2cdetect prints it
    wanted = "an I2C address such as 0x3C (for a panel marked 0x78) or 0x3D (marked 0x7A)"
    return read_whole(key, value, range(0x08, 0x78), wanted)


def _read_pin(key: str, value: object) -> int:
    number = re.sub(r"(?i)^\s*(gpio|bcm)", "", value) if isinstance(value, str) else value
    return read_whole(
        key, number, HEADER, "a BCM pin number up to 27 (not its place on the header)"
    )


def _read_pins(key: str, value: object, most: int) -> tuple[int, ...]:
    return tuple(_read_pin(key, pin) for pin in read_list(key, value, "a list of pins", most))


def _read_key_pins(key: str, value: object) -> tuple[int, ...]:
    pins = _read_pins(key, value, KEY_COUNT)
    if len(pins) < KEY_COUNT:
        raise WahooError(f"{key} needs 4 pins, one for each of keys 1 to 4, not {len(pins)}")
    return pins


def _read_names(key: str, value: object) -> tuple[str, ...]:
    names = []
    for typed in read_list(key, value, "a list of names in quotes", MAX_SEATS):
        if not isinstance(typed, str):
            raise bad_value(key, "a list of names in quotes", typed)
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
    for typed in _read_names(key, value):
        word = fold(typed)
        color = word if word in KNOWN else _COLOR_NAMES.get(word, typed)
        if not word:
            raise WahooError(f"{key} has an empty color", "name it, as it also names a landmark")
        if fold(color) in map(fold, colors):
            raise WahooError(
                f"{key} has {quoted_value(color)} twice", "each seat needs its own color"
            )
        colors.append(color)
    return tuple(colors)


def _read_listen(key: str, value: object) -> tuple[str, int]:
    address = r"(?:http://)?(?:\[([0-9a-f:.]+)\]|([a-z0-9][a-z0-9._-]{0,252})):([0-9]{1,5})/?"
    found = re.fullmatch(address, value.strip().lower()) if isinstance(value, str) else None
    if not found or int(found[3]) > 65_535:
        wanted = '"127.0.0.1:8080" for this machine, "0.0.0.0:8080" for the network, or the like'
        raise bad_value(key, wanted, value)
    return found[1] or found[2], int(found[3])


def _read_sound_device(key: str, value: object) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"\w[\w:=,. -]{0,99}", value.strip(), re.A):
        wanted = 'a name that `aplay -L` lists, such as "default" or "plughw:CARD=MAX98357A"'
        raise bad_value(key, wanted, value)
    return value.strip()


_READERS: Final[dict[str, dict[str, Reader]]] = {
    "": {"profile": partial(read_choice, valid=PROFILES)},
    "display": {
        "controller": partial(read_choice, valid=("ssd1306", "ssd1309", "sh1106")),
        "address": _read_address,
        "rotate": partial(read_whole, allowed=(0, 180), wanted="0 or 180"),
        "bus": partial(read_choice, valid=("i2c", "spi")),
        "port": partial(read_whole, allowed=range(256)),
        "dc": _read_pin,
        "reset": _read_pin,
    },
    "buttons": {
        "roll": _read_pin,
        "menu": _read_pin,
        "keys": _read_key_pins,
        "joystick": read_switch,
        "library": partial(
            read_choice,
            valid=("lgpio", "rpigpio"),
            aliases={"RPi.GPIO": "rpigpio", "rpi-lgpio": "rpigpio"},
        ),
    },
    "outputs": {
        "buzzer": _read_pin,
        "lamps": partial(_read_pins, most=MAX_SEATS),
    },
    "table": {
        "board": partial(read_choice, valid=(*BOARDS, CUSTOM)),
        "colors": read_colors,
        "names": _read_names,
        "roll_guard": partial(read_seconds, least=0, most=60),
        "tumble": partial(read_seconds, least=0, most=10),
        "dim_after": partial(read_seconds, least=1, most=DAY),
        "sleep_after": partial(read_seconds, least=1, most=DAY),
    },
    "kiosk": {"enabled": read_switch, "pace": partial(read_seconds, least=0.01, most=60)},
    "web": {"listen": _read_listen, "control": read_switch},
    "voice": {
        "enabled": read_switch,
        "device": _read_sound_device,
        "engine": partial(
            read_choice, valid=("best", "espeak-ng", "rhvoice"), aliases={"espeak": "espeak-ng"}
        ),
    },
}


def _readers(section: str) -> dict[str, Reader]:
    """A section's readers, with those of its device settings, in the order of its fields."""
    readers = _READERS[section] | {
        key: DEVICE_SETTINGS[name].read for name, (at, key) in CONFIG_KEYS.items() if at == section
    }
    return {key: readers[key] for key in Settings().section(section)._fields if key in readers}


TOP: Final = _readers("")
SECTIONS: Final = {section: _readers(section) for section in _READERS if section}
