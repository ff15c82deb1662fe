"""The OLED's controller: set it up, then send it only what has changed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Final, NamedTuple

from wahoo_pi.devices.panel_wires import FAULTS, Port
from wahoo_pi.screens import Light

DISPLAY_OFF: Final = 0xAE
DISPLAY_ON: Final = 0xAF
CONTRAST: Final = 0x81
PAGE_MODE: Final = (0x20, 0x02)
"""The SH1106's only addressing, and the others' cheapest for short runs. So with the wrong
controller in the config, the picture is two columns out but can still be read."""
PAGE, LOW_COLUMN, HIGH_COLUMN = 0xB0, 0x00, 0x10
DIM: Final = 0x08

WIDTH: Final = 128
PAGES: Final = 8

# A new run costs six bytes and two transfers, which take about as long as a gap of ten.
_CHANGES: Final = re.compile(rb"[^\0]+(?:\0{1,10}[^\0]+)*")
_DIGITS: Final = bytes.maketrans(b"01", b"\0\1")

Pages = tuple[bytes, ...]
"""A picture as the controller holds it: 8 pages of 128 bytes, each byte a column of 8 pixels."""


class Run(NamedTuple):
    page: int
    column: int
    data: bytes


def pack(picture: int, rotate: int) -> Pages:
    """From a picture whose pixel (x, y) is bit y * WIDTH + x. Pillow would slow the start."""
    # A byte for each pixel. Binary digits start with the last one, as a panel upside down does.
    dots = f"{picture:0{WIDTH * PAGES * 8}b}".encode().translate(_DIGITS)
    if not rotate:
        dots = dots[::-1]
    pages = [0] * PAGES
    for y in range(PAGES * 8):
        pages[y // 8] |= int.from_bytes(dots[y * WIDTH : (y + 1) * WIDTH]) << y % 8
    return tuple(page.to_bytes(WIDTH) for page in pages)


def runs(held: Pages | None, wanted: Pages) -> Iterator[Run]:
    """What to send to a controller that holds one picture, or who knows what, to get another."""
    for page, new in enumerate(wanted):
        if held is None:
            yield Run(page, 0, new)
        elif held[page] != new:
            difference = (int.from_bytes(held[page]) ^ int.from_bytes(new)).to_bytes(WIDTH)
            for change in _CHANGES.finditer(difference):
                yield Run(page, change.start(), new[change.start() : change.end()])


class Controller(NamedTuple):
    setup: bytes
    """Safe to send to a lit panel: it neither switches it off nor changes its contrast."""
    bright: int
    first_column: int


_SSD: Final = Controller(
    bytes.fromhex("D5 80 A8 3F D3 00 40 8D 14 20 00 A1 C8 DA 12 D9 F1 DB 40 A4 A6"),
    bright=0xCF,
    first_column=0,
)
# A test holds these to what luma's drivers send. Loading those would delay the first frame.
CONTROLLERS: Final = {
    "ssd1306": _SSD,
    "ssd1309": _SSD,
    "sh1106": Controller(
        bytes.fromhex("20 10 B0 C8 00 10 40 A1 A6 A8 3F A4 D3 00 D5 F0 D9 22 DA 12 DB 20 8D 14"),
        bright=0x7F,
        first_column=2,
    ),
}


class Oled:
    """One connection to the panel. Any call may raise one of FAULTS; then close it."""

    def __init__(self, port: Port) -> None:
        self._controller = CONTROLLERS[port.display.controller]
        self._rotate = port.display.rotate
        self._bus = port.open()
        self._held: Pages | None = None
        self._light: Light | None = None

    def show(self, picture: int, light: Light = Light.BRIGHT) -> None:
        if self._light is None or (light is Light.OFF and self._light is not Light.OFF):
            # On a new connection, this also ends any command that a fault cut short.
            self._bus.command(DISPLAY_OFF)
            self._light = Light.OFF
        if light is Light.OFF:
            self.invalidate()
            return
        afresh = self._held is None
        if afresh:
            self._bus.command(*self._controller.setup, *PAGE_MODE)
        self._send(pack(picture, self._rotate))
        if afresh or light is not self._light:
            level = DIM if light is Light.DIM else self._controller.bright
            self._bus.command(CONTRAST, level, DISPLAY_ON)
            self._light = light

    def invalidate(self) -> None:
        """Set the panel up again with the next picture: it may have lost power unnoticed."""
        self._held = None

    def close(self) -> None:
        with suppress(*FAULTS):
            self._bus.cleanup()

    def _send(self, wanted: Pages) -> None:
        last_page = None
        for page, column, data in runs(self._held, wanted):
            high, low = divmod(column + self._controller.first_column, 16)
            turn = () if page == last_page else (PAGE | page,)
            self._bus.command(*turn, LOW_COLUMN | low, HIGH_COLUMN | high)
            self._bus.data(data)
            last_page = page
        self._held = wanted
