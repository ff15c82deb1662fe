"""Models the OLED. It obeys the bytes on the bus, as the controllers' datasheets describe."""

import random
from typing import Final

from PIL import Image

WIDTH, HEIGHT, PAGES = 128, 64, 8

_SHARED: Final = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD_ARGUMENTS: Final = {**_SHARED, 0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
_SH_ARGUMENTS: Final = {**_SHARED, 0xAD: 1}
_HORIZONTAL, _PAGE_MODE = 0, 2
_PAGE_MODE_ONLY: Final = ("sh1106", "sh1107", "ch1115")
_NEED_THE_PUMP: Final = ("ssd1306", "ssd1315")


class PanelModel:
    def __init__(self, controller: str = "ssd1306", rotate: int = 0) -> None:
        """`rotate` is how the panel is mounted in its box."""
        self._controller, self._upside_down = controller, bool(rotate)
        self._pages_only = controller in _PAGE_MODE_ONLY
        self._on_its_side = controller == "sh1107"
        self._width, self._pages = (HEIGHT, 2 * PAGES) if self._on_its_side else (WIDTH, PAGES)
        self._margin = 2 if self._pages_only and not self._on_its_side else 0
        self._columns = self._width + 2 * self._margin
        self._arguments = _SH_ARGUMENTS if self._pages_only else _SSD_ARGUMENTS
        self._noise = random.Random(0)
        self.blinks = 0
        """This counts the times that a lit panel was switched off."""
        self.reset()

    def reset(self) -> None:
        """Leave the panel as a dip in its power does: off, in page mode, and full of noise."""
        self._memory = [bytearray(self._noise.randbytes(self._columns)) for _ in range(self._pages)]
        self._on = self._mirrored = self._flipped = False
        self._pumping = self._controller not in _NEED_THE_PUMP
        self.contrast = 0x7F
        self._mode = _PAGE_MODE
        self._page = self._column = 0
        self._column_window, self._page_window = (0, self._columns - 1), (0, PAGES - 1)
        self._unfinished: list[int] = []

    @property
    def lit(self) -> bool:
        return self._on and self._pumping

    @property
    def memory(self) -> bytes:
        """These are the 1,024 visible bytes of display memory, page by page."""
        return b"".join(page[self._margin : self._margin + self._width] for page in self._memory)

    def pixels(self) -> Image.Image:
        """Return what a person sees."""
        if not self.lit:
            return Image.new("1", (WIDTH, HEIGHT))
        memory, columns = self.memory, bytearray(WIDTH * PAGES)
        for page in range(self._pages):
            columns[page :: self._pages] = memory[page * self._width : (page + 1) * self._width]
        image = Image.frombytes("1", (8 * self._pages, self._width), bytes(columns), "raw", "1;R")
        image = image.transpose(Image.Transpose.TRANSPOSE)
        if self._on_its_side:
            image = image.transpose(Image.Transpose.ROTATE_270)
        # Modules are wired so that the picture is upright with both scans reversed.
        if self._mirrored == self._upside_down:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if self._flipped == self._upside_down:
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return image

    def command(self, codes: bytes) -> None:
        """A command that is cut short takes its arguments from whatever comes next."""
        for code in codes:
            self._unfinished.append(code)
            first, *arguments = self._unfinished
            if len(arguments) == self._arguments.get(first, 0):
                self._unfinished = []
                if arguments:
                    self._set(first, arguments)
                else:
                    self._obey(first)

    def data(self, data: bytes) -> None:
        while data:
            first, last = self._column_window
            if self._column > last:
                if self._pages_only:
                    return  # Its pointer stops at the end of the page.
                self._column = first
            fits, data = data[: last + 1 - self._column], data[last + 1 - self._column :]
            self._memory[self._page][self._column : self._column + len(fits)] = fits
            self._column += len(fits)
            if self._column > last and self._mode == _HORIZONTAL:
                top, bottom = self._page_window
                self._page, self._column = (self._page + 1 if self._page < bottom else top), first

    def _set(self, code: int, arguments: list[int]) -> None:
        first, last = arguments[0], arguments[-1]
        if code == 0x81:
            self.contrast = first
        elif code == 0x8D and self._controller in _NEED_THE_PUMP:
            self._pumping = bool(first & 0x04)
        elif code == 0x20:
            self._mode = first & 0x03
        elif code == 0x21:
            self._column = first & 0x7F
            self._column_window = (self._column, max(self._column, last & 0x7F))
        elif code == 0x22:
            self._page, self._page_window = first & 0x07, (first & 0x07, last & 0x07)

    def _obey(self, code: int) -> None:
        if code in (0xAE, 0xAF):
            self.blinks += self.lit and code == 0xAE
            self._on = code == 0xAF
        elif code in (0xA0, 0xA1):
            self._mirrored = code == 0xA1
        elif code in (0xC0, 0xC8):
            self._flipped = code == 0xC8
        elif self._mode == _PAGE_MODE:
            self._point(code)

    def _point(self, code: int) -> None:
        if code <= 0x0F:
            self._column = self._column & 0xF0 | code
        elif code <= 0x1F:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif 0xB0 <= code < 0xB0 + self._pages:
            self._page = code & 0x0F
