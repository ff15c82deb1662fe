"""The parts that several screens share: key caps, prompts and headings."""

from typing import Final

from wahoo_pi.render import die_faces, fonts
from wahoo_pi.render.canvas import HEIGHT, WHOLE, Align, Box, Canvas
from wahoo_pi.render.fonts import BOLD, SMALL, digits
from wahoo_pi.render.sprites import Sprite, above, beside, block, icon, inlaid
from wahoo_pi.render.text_fitting import UP_TO_BOLD, UP_TO_LARGE, UP_TO_MEDIUM, UP_TO_SMALL, Sizes
from wahoo_pi.rules.board import KEY_COUNT
from wahoo_pi.screens import Choose, Mark, Prompt

CAP_HEIGHT: Final = 11
SLIM_CAP: Final = 9
_WIDEST_LABEL: Final = 44
_DIRECTIONS: Final = {"1": "left", "2": "up", "3": "down", "4": "right"}


def with_direction(canvas: Canvas, digit: Sprite, key: int, gap: int = 1) -> Sprite:
    """A key's digit, and on a joystick the way to push it."""
    if not canvas.joystick:
        return digit
    size = "small-" if digit.height <= SMALL.capital else ""
    side = icon(size + "up").width  # every direction takes the same room, so that digits line up
    return beside(digit, inlaid(Sprite(0, side, side), icon(size + _DIRECTIONS[str(key)])), gap)


def key_cap(canvas: Canvas, key: int, height: int, lit: bool = True) -> Sprite:
    font = BOLD if height >= CAP_HEIGHT else SMALL
    digit = inlaid(Sprite(0, fonts.width_of(font, "4"), font.capital), digits(font, key))
    label = with_direction(canvas, digit, key)
    plate = block(label.width + (2 if canvas.joystick and font is SMALL else 4), height, 1)
    return inlaid(plate if lit else plate._replace(bits=0), label)


def cap(canvas: Canvas, button: str, height: int) -> Sprite:
    if button in _DIRECTIONS:
        return key_cap(canvas, int(button), height)
    if canvas.joystick and button == "1-4":
        button = "←↑↓→"
    label = canvas.typeset((button,), _WIDEST_LABEL, height, UP_TO_SMALL)
    roomy = height >= CAP_HEIGHT
    return inlaid(block(label.width + (6 if roomy else 4), height, 2 if roomy else 1), label)


def prompt_sprite(
    canvas: Canvas,
    what: Prompt,
    box: Box,
    sizes: Sizes = UP_TO_LARGE,
    cap_height: int = CAP_HEIGHT,
) -> Sprite:
    """The cap, with its words beside it. They wrap if `box` is tall enough."""
    if not what.button:
        return canvas.typeset((what.text,), box.width, box.height, sizes)
    button = cap(canvas, what.button, cap_height)
    gap = 3 if cap_height >= CAP_HEIGHT else 2
    words = canvas.typeset((what.text,), box.width - button.width - gap, box.height, sizes)
    return beside(button, words, gap)


def foot(canvas: Canvas, what: Prompt, box: Box) -> None:
    canvas.put(prompt_sprite(canvas, what, box), box, Align.LEFT)


_MARK_HEIGHT: Final = 9
_DASH: Final = block(5, 1)

MARKED: Final = _MARK_HEIGHT + 1 + CAP_HEIGHT
SLIM_MARKED: Final = _MARK_HEIGHT + 1 + SLIM_CAP
PLAIN: Final = SLIM_CAP
"""The height of a row with its marks, the same with slim keys, and with no marks."""


def key_row(canvas: Canvas, screen: Choose, box: Box) -> None:
    """A cap for each key that can move. Where one key is pointed at, that one alone.

    Marbles in base all do the same, so only the key that the map shows for them is drawn.
    """
    spare = {key for candidate in screen.candidates for key in candidate.keys[1:]}
    is_marked = box.height >= SLIM_MARKED
    height = CAP_HEIGHT if box.height >= MARKED and not canvas.joystick else SLIM_CAP
    for key, what in enumerate(screen.keys, 1):
        cell = box.column(key - 1, KEY_COUNT)
        if key in spare and key != screen.pointed:
            continue
        if what is None:
            canvas.put(_DASH, cell.rows(cell.bottom - height, cell.bottom))
            continue
        cap = key_cap(canvas, key, height, lit=screen.pointed in (None, key))
        shown = above(mark(what), cap, 1) if is_marked else cap
        canvas.put(shown, cell.rows(cell.bottom - shown.height, cell.bottom))


def mark(what: Mark) -> Sprite:
    """A mark's icon, padded to one height so that the keys under it stand level."""
    return icon(what.value)._replace(height=_MARK_HEIGHT)


DIVIDER_ROW: Final = 46
"""The row of the line that parts what happened from what to press."""


def divider(canvas: Canvas, box: Box, y: int) -> None:
    canvas.put(block(box.width, 1), box.rows(y, y + 1))


def divided_foot(canvas: Canvas, prompt: Prompt) -> None:
    divider(canvas, WHOLE, DIVIDER_ROW)
    foot(canvas, prompt, WHOLE.rows(DIVIDER_ROW + 2, HEIGHT))


def slim_foot(canvas: Canvas, prompt: Prompt, box: Box, height: int = SLIM_CAP) -> int:
    """A prompt at the bottom of `box`, taller only if need be. Says where the room above ends."""

    def draw(rows: int, sizes: Sizes) -> int:
        sprite = prompt_sprite(canvas, prompt, box.rows(0, rows), sizes, SLIM_CAP)
        return canvas.put(sprite, box.rows(box.bottom - sprite.height, box.bottom), Align.LEFT).top

    top = canvas.first_that_fits(
        lambda: draw(height, UP_TO_BOLD if height > SLIM_CAP else UP_TO_MEDIUM),
        lambda: draw(CAP_HEIGHT, UP_TO_SMALL),
        lambda: draw(2 * SLIM_CAP + 2, UP_TO_SMALL),
    )
    return top - 1


def ball(number: int) -> Sprite:
    """A marble with its number on it."""
    return inlaid(block(14, 13, 6), fonts.digits(BOLD, number))


def name(canvas: Canvas, who: str, marble: int | None, box: Box) -> None:
    """Draws a name and its marble's number. The name never moves, so it is not sent again."""
    if marble is None:
        canvas.write((who,), box)
        return
    number = ball(marble)
    written = canvas.write((who,), box.ending(box.right - number.width - 3))
    canvas.put(number, box.starting(written.right + 3), Align.LEFT)


def high_faces(canvas: Canvas, prompt: Prompt, in_a_row: bool = False) -> Sprite:
    """A five and a six, with the button that leads to them."""
    dice = beside(die_faces.die(5, die_faces.TINY), die_faces.die(6, die_faces.TINY), 1)
    button = cap(canvas, prompt.button, SLIM_CAP)
    return beside(dice, button, 1) if in_a_row else above(dice, button, 1)


def banner(canvas: Canvas, text: str, box: Box) -> None:
    """Dark words on a lit band."""
    words = canvas.typeset((text,), box.width - 2, box.height - 2, UP_TO_BOLD, centered=True)
    canvas.put(inlaid(block(box.width, box.height), words), box)
