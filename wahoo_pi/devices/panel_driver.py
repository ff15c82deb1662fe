"""Drives the OLED through luma.oled, which knows how to set each controller up.

Two things are added to luma's device. It can be set up again without a blink, and the common
controllers are sent only the bytes that changed.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any, Final, NamedTuple

from luma.core.device import device, parallel_device
from luma.core.error import DeviceDisplayModeError
from luma.oled import device as drivers
from PIL import Image

from wahoo_pi.config.config_file import Config
from wahoo_pi.config.settings import Display
from wahoo_pi.devices.panel_wires import FAULTS, Bus, Port
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.spelling import quoted_value

WIDTH, HEIGHT, PAGES = 128, 64, 8
DIM: Final = 0x08
POWER_ON_CONTRAST: Final = 0x7F

PAGE_MODE: Final = 0x02
PAGE, LOW_COLUMN, HIGH_COLUMN = 0xB0, 0x00, 0x10
SSD1309_DRIVE: Final = (0xD5, 0xA0, 0xD9, 0xD3, 0xDB, 0x20)
"""These are u8g2's clock, precharge and deselect level. luma sends the SSD1306's to both."""

# A new run costs six bytes and two transfers, which take about as long as a gap of ten bytes.
_CHANGES: Final = re.compile(rb"[^\0]+(?:\0{1,10}[^\0]+)*")

Pages = tuple[bytes, ...]
"""A controller holds a picture as 8 pages of 128 bytes. Each byte is a column of 8 pixels."""


class Run(NamedTuple):
    page: int
    column: int
    data: bytes


def pack(image: Image.Image) -> Pages:
    columns = image.transpose(Image.Transpose.ROTATE_270).tobytes()
    return tuple(columns[PAGES - 1 - page :: PAGES] for page in range(PAGES))


def runs(held: Pages | None, wanted: Pages) -> Iterator[Run]:
    """Yield the bytes that turn the held picture into the wanted one. None means unknown."""
    for page, new in enumerate(wanted):
        if held is None:
            yield Run(page, 0, new)
        elif held[page] != new:
            difference = (int.from_bytes(held[page]) ^ int.from_bytes(new)).to_bytes(WIDTH)
            for change in _CHANGES.finditer(difference):
                yield Run(page, change.start(), new[change.start() : change.end()])


class _Steady(device):  # type: ignore[misc]
    """This device notes the set-up that luma's constructor gives, and sends it when asked.

    The constructor also switches the panel off and clears it, which would show as a blink.
    """

    def __init__(self, bus: Bus, width: int, height: int, rotate: int) -> None:
        self._noted: list[tuple[int, ...]] | None = []
        super().__init__(bus, width=width, height=height, rotate=rotate)
        (setup, *others), self._noted = self._noted, None
        self._setup = setup[1:] if setup[0] == self._const.DISPLAYOFF else setup
        levels = (codes[1] for codes in others if codes[0] == self._const.SETCONTRAST)
        self.bright = next(levels, POWER_ON_CONTRAST)
        self.persist = True

    def command(self, *codes: int) -> None:
        if self._noted is None:
            super().command(*codes)
        else:
            self._noted.append(codes)

    def clear(self) -> None:
        if self._noted is None:
            super().clear()

    def set_up(self) -> None:
        self.command(*self._setup)


class _ChangedRuns(_Steady):
    """This device sends only what changed.

    It uses page mode, which the SSD1306 and the SH1106 share. So with the wrong one of them in
    the config, the picture is two columns out but can still be read.
    """

    _held: Pages | None = None

    def set_up(self) -> None:
        drive = SSD1309_DRIVE if isinstance(self, drivers.ssd1309) else ()
        self.command(*self._setup, *drive, self._const.MEMORYMODE, PAGE_MODE)
        self._held = None

    def display(self, image: Image.Image) -> None:
        wanted, last_page = pack(self.preprocess(image)), None
        margin = 2 if isinstance(self, drivers.sh1106) else 0  # Its memory is 132 columns wide.
        for page, column, data in runs(self._held, wanted):
            high, low = divmod(margin + column, 16)
            turn = () if page == last_page else (PAGE | page,)
            self.command(*turn, LOW_COLUMN | low, HIGH_COLUMN | high)
            self.data(list(data))
            last_page = page
        self._held = wanted


class _NoExitHook(device):  # type: ignore[misc]
    """This base omits luma's exit hook, which would keep a device alive after every retry."""

    def __init__(self, const: Any, serial_interface: Bus) -> None:
        self._const, self._serial_interface = const, serial_interface


def controllers() -> list[str]:
    """Return the names of the installed luma's one-bit graphic devices."""
    others = (drivers.color_device, drivers.greyscale_device, parallel_device)
    return sorted(n for n in drivers.__all__ if not issubclass(getattr(drivers, n), others))


def checked(config: Config) -> Config:
    """Refuse a controller that the installed luma lacks, which the config's reader cannot know."""
    for file, said in config.files.items():
        if "controller" in said["display"]:
            name, choices = said["display"]["controller"], controllers()
            if name not in choices:
                cause = f"display.controller cannot be {quoted_value(name)}"
                raise WahooError(cause, f"use one of {', '.join(choices)}", where=str(file))
    return config


@cache
def _subclass(controller: str) -> type[_Steady]:
    stock = getattr(drivers, controller)
    ours = _ChangedRuns if issubclass(stock, drivers.ssd1306 | drivers.sh1106) else _Steady
    return type(controller, (ours, stock, _NoExitHook), {})


def _device(display: Display, bus: Bus) -> _Steady:
    kind, quarter_turns = _subclass(display.controller), display.rotate // 90
    try:
        return kind(bus, WIDTH, HEIGHT, quarter_turns)
    except DeviceDisplayModeError:  # luma takes an SH1107 as 64 x 128, lying on its side.
        return kind(bus, HEIGHT, WIDTH, quarter_turns + 1)


class Oled:
    """This is one connection to the panel. If a call raises one of FAULTS, close it."""

    def __init__(self, port: Port) -> None:
        self.device = _device(port.display, port.open())
        self._is_new = True
        self._picture: int | None = None
        self._contrast: int | None = None

    def show(self, picture: int, dim: bool = False) -> None:
        """Light the panel with a picture whose pixel (x, y) is bit y * WIDTH + x."""
        self._begin()
        afresh, contrast = self._picture is None, DIM if dim else self.device.bright
        if afresh:
            self.device.set_up()
        if afresh or contrast != self._contrast:
            self.device.contrast(contrast)
        if picture != self._picture:
            rows = picture.to_bytes(WIDTH * PAGES, "little")
            self.device.display(Image.frombytes("1", (WIDTH, HEIGHT), rows, "raw", "1;R"))
        if afresh:
            self.device.show()
        self._picture, self._contrast = picture, contrast

    def hide(self) -> None:
        self._begin()
        self.device.hide()
        self.invalidate()

    def invalidate(self) -> None:
        """Set the panel up again with the next picture, as it may have lost power unnoticed."""
        self._picture = None

    def close(self) -> None:
        with suppress(*FAULTS):
            self.device.cleanup()

    def _begin(self) -> None:
        # If a fault cut a command short, the panel takes this byte as the missing argument.
        if self._is_new:
            self.device.hide()
            self._is_new = False
