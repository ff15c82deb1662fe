"""Finds an overlay in config.txt that takes one of the game's pins."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from wahoo_pi.config.pin_checks import I2S_PINS, used_pins, uses_i2s
from wahoo_pi.config.settings import Settings
from wahoo_pi.rules.errors import WahooError

PINS = {
    "gpio-fan": {"gpiopin": 12},
    "gpio-ir": {"gpio_pin": 18},
    "gpio-ir-tx": {"gpio_pin": 18},
    "gpio-key": {"gpio": 3},
    "gpio-poweroff": {"gpiopin": 26},
    "gpio-shutdown": {"gpio_pin": 3},
    "pps-gpio": {"gpiopin": 18},
    "pwm": {"pin": 18},
    "pwm-2chan": {"pin": 18, "pin2": 19},
    "pwm-ir-tx": {"gpio_pin": 18},
    "w1-gpio": {"gpiopin": 4},
    "w1-gpio-pullup": {"gpiopin": 4, "extpullup": 5},
}
"""Each common overlay that takes a pin has the parameter that moves it, and its default.
`wahoo-pi doctor` finds any other, once the kernel has loaded it."""


class Overlay(NamedTuple):
    name: str
    pins: dict[str, int]
    where: str
    filter: str


def check_overlays(boot: Path, settings: Settings) -> None:
    """Refuse an overlay on a used pin. One for only some models of Pi just gets a warning."""
    used = [*used_pins(settings), *(I2S_PINS if uses_i2s(settings) else ())]
    for overlay in _overlays(boot):
        for parameter, pin in overlay.pins.items():
            if pin in used and overlay.filter != "[none]":
                fault = WahooError(
                    f"the overlay {overlay.name} takes GPIO{pin}, which the game needs",
                    f"remove that line, or move it to a free pin with {parameter}=",
                    where=overlay.where,
                )
                if overlay.filter == "[all]":
                    raise fault
                print(f"Under {overlay.filter}, {fault}", file=sys.stderr)


def _overlays(boot: Path) -> list[Overlay]:
    overlays, in_force = [], "[all]"
    for where, line in _lines(boot, "config.txt"):
        key, _, value = line.partition("=")
        if line.startswith("["):
            in_force = line.lower()
        elif key == "dtoverlay":
            name = re.split("[,:]", value)[0]
            overlays.append(Overlay(name, dict(PINS.get(name, {})), where, in_force))
        # A dtparam belongs to the overlay before it.
        if key in ("dtoverlay", "dtparam") and overlays:
            for parameter, number in re.findall(r"(\w+)=([0-9]{1,3})\b", value):
                if parameter in overlays[-1].pins:
                    overlays[-1].pins[parameter] = int(number)
    return overlays


def _lines(boot: Path, name: str, within: tuple[str, ...] = ()) -> Iterator[tuple[str, str]]:
    """Yield each line with its place, and those of the files that it includes."""
    if name in within or not (boot / name).is_file():
        return
    for number, typed in enumerate((boot / name).read_text("latin-1").split("\n"), start=1):
        line = typed.partition("#")[0].strip()
        if included := re.fullmatch(r"include\s+/*(.+)", line):
            yield from _lines(boot, included[1], (*within, name))
        else:
            yield f"{name}: line {number}", line
