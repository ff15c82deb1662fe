"""Shows a sign of life while the game loads, so that nobody pulls the plug on a dark box.

It is drawn without the fonts, and on I2C without gpiozero, so as not to wait for them.
"""

import time
from contextlib import closing, suppress
from typing import Final

from wahoo_pi.devices.panel_driver import Oled
from wahoo_pi.devices.panel_wires import FAULTS, NO_BUS, Port
from wahoo_pi.devices.workers import Stop
from wahoo_pi.render.sprites import from_art

WAIT_FOR_BUS: Final = 10.0
"""udev gets this many seconds to make the bus's node and give it its group."""
RETRY_EVERY: Final = 0.05

PICTURE: Final = (
    "................................",
    "................................",
    "................................",
    "....#######.....................",
    "...#########....................",
    "...##.###.##....................",
    "...#########....................",
    "...####.####....................",
    "...#########....................",
    "...##.###.##....................",
    "...#########....##...##...##....",
    "....#######.....##...##...##....",
    "................................",
    "................................",
    "................................",
    "................................",
)
"""The picture is a die and three dots, which suits any language. Each mark is 4 by 4 pixels."""


def pixels() -> int:
    return from_art(PICTURE, scale=4).bits


def show(port: Port, stop: Stop, wait: float = WAIT_FOR_BUS) -> None:
    """Show the picture. A fault is not reported, since the game meets the same one next."""
    with suppress(*FAULTS), closing(_open(port, stop, wait)) as oled:
        oled.show(pixels())


def _open(port: Port, stop: Stop, wait: float) -> Oled:
    until = time.monotonic() + wait
    while time.monotonic() < until and not stop.asked:
        with suppress(*NO_BUS):
            return Oled(port)
        stop.wakeup.wait_until(time.monotonic() + RETRY_EVERY)
    return Oled(port)
