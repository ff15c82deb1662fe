"""What to press. A button is always dark type on a lit cap."""

from typing import Final

from wahoo_pi.render import fonts
from wahoo_pi.render.canvas import Align, Box, Canvas
from wahoo_pi.render.fonts import MEDIUM, SMALL, Font
from wahoo_pi.render.sheets import icon
from wahoo_pi.render.sprites import Sprite, above, beside, block, inlaid
from wahoo_pi.render.text import EVEN, SMALLEST, Sizes
from wahoo_pi.ui.screens import Prompt

KEYS: Final = 4
CAP_HEIGHT: Final = 11
_WIDEST_LABEL: Final = 44
_DIRECTIONS: Final = {"1": "left", "2": "up", "3": "down", "4": "right"}
_ARROW: Final = 7  # every direction takes the same room, so that digits line up


def with_direction(canvas: Canvas, digit: Sprite, key: int, gap: int = 1) -> Sprite:
    """A key's digit, and on a joystick the way to push it."""
    if not canvas.joystick:
        return digit
    arrow = inlaid(Sprite(0, _ARROW, _ARROW), icon(_DIRECTIONS[str(key)]))
    return beside(digit, arrow, gap)


def key_cap(canvas: Canvas, key: int, font: Font, height: int) -> Sprite:
    digit = fonts.row(font, str(key)).sprite
    widest = fonts.width_of(font, "4")
    label = with_direction(canvas, inlaid(Sprite(0, widest, digit.height), digit), key)
    return inlaid(block(label.width + 4, height, 1), label)


def cap(canvas: Canvas, button: str) -> Sprite:
    if button in _DIRECTIONS:
        return key_cap(canvas, int(button), MEDIUM, CAP_HEIGHT)
    if canvas.joystick and button == "1-4":
        button = "←↑↓→"
    label = canvas.typeset((button,), _WIDEST_LABEL, CAP_HEIGHT, SMALLEST)
    return inlaid(block(label.width + 6, CAP_HEIGHT, 2), label)


def prompt(canvas: Canvas, what: Prompt, width: int, height: int, sizes: Sizes = EVEN) -> Sprite:
    """The cap with its words beside it, or under it where the space is narrow and tall."""
    if not what.button:
        return canvas.typeset((what.text,), width, height, sizes)
    button = cap(canvas, what.button)
    if not what.text:
        return button
    if height > CAP_HEIGHT + SMALL.capital:
        words = canvas.typeset((what.text,), width, height - CAP_HEIGHT - 1, sizes, centered=True)
        return above(button, words, 1)
    return beside(button, canvas.typeset((what.text,), width - button.width - 3, height, sizes), 3)


def foot(canvas: Canvas, what: Prompt, box: Box, sizes: Sizes = EVEN) -> None:
    canvas.put(prompt(canvas, what, box.width, box.height, sizes), box, Align.LEFT)


def width_needed(canvas: Canvas, what: Prompt) -> int:
    """The least width that shows the whole prompt on one row."""
    words = fonts.width_of(SMALL, fonts.tidy(what.text))
    return words + (cap(Canvas(canvas.joystick), what.button).width + 3 if what.button else 0)
