"""The surface that a screen is drawn on. It notes whatever does not fit."""

from collections.abc import Callable
from enum import Enum
from typing import Final, NamedTuple, TypeVar

from wahoo_pi.render.sprites import Sprite, block, grown
from wahoo_pi.render.text_fitting import UP_TO_LARGE, Sizes, fit
from wahoo_pi.screens import MAX_SHIFT

T = TypeVar("T")

PANEL_WIDTH, PANEL_HEIGHT = 128, 64
WIDTH: Final = PANEL_WIDTH - MAX_SHIFT
HEIGHT: Final = PANEL_HEIGHT - MAX_SHIFT

# Two-color panels change color at row 16. Under any shift, a header stays above it, a body below.
BODY_TOP: Final = 16
HEADER_HEIGHT: Final = BODY_TOP - MAX_SHIFT


class Box(NamedTuple):
    """This is a rectangle of pixels. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def starting(self, left: int) -> "Box":
        return Box(left, self.top, self.right, self.bottom)

    def ending(self, right: int) -> "Box":
        return Box(self.left, self.top, right, self.bottom)

    def rows(self, top: int, bottom: int) -> "Box":
        return Box(self.left, top, self.right, bottom)

    def column(self, index: int, count: int) -> "Box":
        """Returns one of `count` equal parts, side by side."""
        left, right = (self.left + self.width * n // count for n in (index, index + 1))
        return Box(left, self.top, right, self.bottom)


WHOLE: Final = Box(0, 0, WIDTH, HEIGHT)
BODY: Final = WHOLE.rows(BODY_TOP, HEIGHT)


class Align(Enum):
    """Each value says how many halves of the spare width go on the left."""

    LEFT = 0
    CENTER = 1
    RIGHT = 2


class Canvas:
    def __init__(self, joystick: bool = False, large: bool = False) -> None:
        self.large = large
        self.joystick = joystick
        self.header = WHOLE.rows(0, HEADER_HEIGHT)
        self.bits = 0
        self.misfits: list[str] = []
        self.missing_glyphs: list[str] = []
        self.crowded_map = False
        """A crowded map is no misfit, because arranging the words anew would not help."""
        self._taken = 0

    def first_that_fits(self, *arrangements: Callable[[], T]) -> T:
        """Tries each arrangement until one has room for everything. If none has, the last stays."""
        before = self.bits, self._taken, len(self.misfits), len(self.missing_glyphs)
        for arrange in arrangements:
            self.bits, self._taken, misfits, missing = before
            del self.misfits[misfits:], self.missing_glyphs[missing:]
            result = arrange()
            if len(self.misfits) == misfits:
                break
        return result

    def put(self, sprite: Sprite, box: Box, align: Align = Align.CENTER) -> Box:
        """Draws `sprite` halfway down `box`, and returns where it went."""
        if sprite.width > box.width or sprite.height > box.height or min(box) < 0:
            self.misfits.append(f"clipped: {sprite.width}x{sprite.height} does not fit {box}")
            return box
        x = box.left + (box.width - sprite.width) * align.value // 2
        y = box.top + (box.height - sprite.height) // 2
        area = block(sprite.width, sprite.height).at(x, y)
        if area & self._taken:
            self.misfits.append(f"overlapping: {sprite.width}x{sprite.height} at ({x}, {y})")
        self._taken |= area
        self.bits |= sprite.at(x, y)
        return Box(x, y, x + sprite.width, y + sprite.height)

    def overlay(self, sprite: Sprite) -> None:
        """Draws at the top left. Other things may still be put in the sprite's dark parts."""
        area = grown(sprite.bits)
        if sprite.bits & self._taken:
            self.misfits.append("overlapping: words run into the map")
        self._taken |= area & block(sprite.width, sprite.height).bits
        self.bits |= sprite.bits

    def typeset(
        self,
        lines: tuple[str, ...],
        width: int,
        height: int,
        sizes: Sizes = UP_TO_LARGE,
        centered: bool = False,
    ) -> Sprite:
        """Sets the text without drawing it, and notes what had to be cut."""
        fitted = fit(lines, width, height, sizes, centered)
        if fitted.cut:
            self.misfits.append(f"cut short: {' / '.join(lines)!r}")
        if fitted.lacking:
            self.missing_glyphs.append(f"no glyph for {fitted.lacking!r} in {' / '.join(lines)!r}")
        return fitted.sprite

    def write(
        self,
        lines: tuple[str, ...],
        box: Box,
        sizes: Sizes = UP_TO_LARGE,
        align: Align = Align.LEFT,
    ) -> Box:
        text = self.typeset(lines, box.width, box.height, sizes, align is Align.CENTER)
        return self.put(text, box, align)
