"""Draws the parts that several screens share: key caps, prompts and headings."""

from functools import partial
from typing import Final

from wahoo_pi.render import fonts
from wahoo_pi.render.canvas import HEIGHT, WHOLE, Align, Box, Canvas
from wahoo_pi.render.fonts import BOLD, LARGE, SMALL, digits
from wahoo_pi.render.sprites import NOTHING, Sprite, beside, block, icon, inlaid
from wahoo_pi.render.text_fitting import (
    UP_TO_BOLD,
    UP_TO_LARGE,
    UP_TO_MEDIUM,
    UP_TO_SMALL,
    Sizes,
    abbreviated,
)
from wahoo_pi.screens import Mark, Prompt

CAP_HEIGHT: Final = 11
SLIM_CAP: Final = 9
_WIDEST_LABEL: Final = 44
_DIRECTIONS: Final = {"1": "left", "2": "up", "3": "down", "4": "right"}


def with_direction(canvas: Canvas, digit: Sprite, key: int, gap: int = 1) -> Sprite:
    """Returns a key's digit. On a joystick, the way to push it is added."""
    if not canvas.joystick:
        return digit
    size = "small-" if digit.height <= SMALL.capital else ""
    side = icon(size + "up").width  # Every direction takes the same room, so digits line up.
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
    """Returns the cap with its words beside it. They wrap if `box` is tall enough."""
    if not what.button:
        return canvas.typeset((what.text,), box.width, box.height, sizes)
    button = cap(canvas, what.button, cap_height)
    gap = 3 if cap_height >= CAP_HEIGHT else 2
    words = canvas.typeset((what.text,), box.width - button.width - gap, box.height, sizes)
    return beside(button, words, gap)


def foot(canvas: Canvas, what: Prompt, box: Box) -> None:
    canvas.put(prompt_sprite(canvas, what, box), box, Align.LEFT)


PLATE: Final = 14
"""The height of the lit plate at the foot of a turn."""
MARK_HEIGHT: Final = 9


def lit_foot(canvas: Canvas, prompt: Prompt, also: Prompt | None, box: Box) -> None:
    """Draws what to press next: a lit plate with one large word, and a tab for each button.

    The tabs stand on the plate if `box` is tall enough, and otherwise on either side of it.
    """
    if not prompt.lit:
        _unlit_foot(canvas, prompt, box)
        return
    plate = box.rows(box.bottom - PLATE, box.bottom)
    is_stacked = box.height > PLATE
    tabs = box.rows(box.top, plate.top) if is_stacked else plate
    first = f"{prompt.button} {prompt.note}"
    second = f"{also.button} {also.briefly.text}" if also else ""
    for text, align in (second, Align.RIGHT), (first.strip(), Align.LEFT):
        if text:
            drawn = canvas.put(_tab(canvas, text, tabs, is_stacked), tabs, align)
            is_right = align is Align.RIGHT
            tabs = tabs.ending(drawn.left - 1) if is_right else tabs.starting(drawn.right + 1)
    room = plate if is_stacked else tabs
    word = abbreviated(prompt.briefly.text, room.width - 4)
    large = canvas.typeset((word,), room.width - 4, PLATE - 2, UP_TO_LARGE)
    canvas.put(inlaid(block(room.width, PLATE, 1), large), room)


def _unlit_foot(canvas: Canvas, prompt: Prompt, box: Box) -> None:
    """Writes the prompt over its note. Both keep to the right, away from a choice's lit keys."""
    lower = box.rows(box.bottom - CAP_HEIGHT, box.bottom)
    row = box.rows(box.top, lower.top) if prompt.note else lower
    canvas.write((f"{prompt.button} {prompt.briefly.text}",), row, UP_TO_MEDIUM, Align.RIGHT)
    if prompt.note:
        canvas.write((prompt.note,), lower, UP_TO_MEDIUM, Align.RIGHT)


def _tab(canvas: Canvas, text: str, room: Box, is_stacked: bool) -> Sprite:
    if is_stacked and any(tail in text for tail in "gjpqy"):  # A tab has no room under its letters.
        text = text.upper()
    width = room.width - 4 if is_stacked else room.width // 2 - 4
    words = canvas.typeset((text,), width, SMALL.capital + 2, UP_TO_SMALL)
    if not is_stacked:
        return inlaid(block(words.width + 4, PLATE, 1), words)
    # The plate below is the tab's lower margin.
    tab = block(words.width + 4, room.height)
    top = 1 if words.height == SMALL.capital else 0  # An accent takes the upper margin.
    return tab._replace(bits=tab.bits & ~words.at(2, top) & ~1 & ~(1 << tab.width - 1))


def big_key(canvas: Canvas, key: int, cell: Box, lit: bool) -> Sprite:
    """Returns a key of a choice, as large as its cell allows."""
    digit = with_direction(canvas, digits(SMALL if canvas.joystick else LARGE, key), key)
    plate = block(cell.width - 2, cell.height, 1)
    return inlaid(plate if lit else plate._replace(bits=0), digit)


def mark(what: Mark) -> Sprite:
    """Returns a mark's icon. A plain move has none, so that the others stand out."""
    return NOTHING if what is Mark.MOVE else icon(what.value)._replace(height=MARK_HEIGHT)


def roller(canvas: Canvas, who: str, box: Box, is_done: bool, when: str = "") -> None:
    """Writes who rolled. Once they are done, the type is smaller than the next player's."""
    two_rows = box.rows(0, 2 * SLIM_CAP + 1)
    color = " ".join(filter(str.isupper, who.split())) or who  # A robot may lose its title.
    names = who, *(abbreviated(name, box.width, only_colors=False) for name in (who, color))
    canvas.first_that_fits(
        partial(canvas.write, (who, when), box, UP_TO_MEDIUM if is_done else UP_TO_LARGE),
        *(partial(canvas.write, (name, when), two_rows, UP_TO_SMALL) for name in names),
        partial(canvas.write, names[1:2], box, UP_TO_SMALL),  # A tall script takes both rows.
    )


def rows_of_words(canvas: Canvas, lines: tuple[str, ...], box: Box, sizes: Sizes) -> None:
    """Writes all the lines. If they do not fit, long colors are abbreviated."""
    short = tuple(abbreviated(line, box.width) for line in lines)
    canvas.first_that_fits(
        lambda: canvas.write(lines, box, sizes), lambda: canvas.write(short, box, sizes)
    )


def few_words(canvas: Canvas, lines: tuple[str, ...], box: Box, sizes: Sizes) -> None:
    """Writes as many of the lines as fit. The last matters most, and then the first."""
    wordings = dict.fromkeys((lines, lines[:1] + lines[1:][-1:], lines[-1:]))
    canvas.first_that_fits(*(partial(rows_of_words, canvas, each, box, sizes) for each in wordings))


DIVIDER_ROW: Final = 46
"""The row of the line that parts what happened from what to press."""


def divider(canvas: Canvas, box: Box, y: int) -> None:
    canvas.put(block(box.width, 1), box.rows(y, y + 1))


def divided_foot(canvas: Canvas, prompt: Prompt) -> None:
    divider(canvas, WHOLE, DIVIDER_ROW)
    foot(canvas, prompt, WHOLE.rows(DIVIDER_ROW + 2, HEIGHT))


def slim_foot(canvas: Canvas, prompt: Prompt, box: Box, height: int = SLIM_CAP) -> int:
    """Draws a prompt at the bottom of `box`, and returns the row where the room above it ends."""

    def draw(rows: int, sizes: Sizes) -> int:
        sprite = prompt_sprite(canvas, prompt, box.rows(0, rows), sizes, SLIM_CAP)
        return canvas.put(sprite, box.rows(box.bottom - sprite.height, box.bottom), Align.LEFT).top

    top = canvas.first_that_fits(
        lambda: draw(height, UP_TO_BOLD if height > SLIM_CAP else UP_TO_MEDIUM),
        lambda: draw(CAP_HEIGHT, UP_TO_SMALL),
        lambda: draw(2 * SLIM_CAP + 2, UP_TO_SMALL),
    )
    return top - 1


def banner(canvas: Canvas, text: str, box: Box) -> None:
    """Draws dark words on a lit band."""
    words = canvas.typeset((text,), box.width - 2, box.height - 2, UP_TO_BOLD, centered=True)
    canvas.put(inlaid(block(box.width, box.height), words), box)
