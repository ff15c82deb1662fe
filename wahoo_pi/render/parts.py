"""Pieces that several screens share."""

from typing import Final

from wahoo_pi.render import buttons, fonts
from wahoo_pi.render.buttons import CAP_HEIGHT, SLIM_CAP
from wahoo_pi.render.canvas import HEIGHT, WHOLE, Align, Box, Canvas
from wahoo_pi.render.fonts import BOLD
from wahoo_pi.render.sprites import Sprite, block, inlaid
from wahoo_pi.render.text import LEADING, MODEST, SMALLEST, THIN, Sizes, fit
from wahoo_pi.ui.screens import Prompt, Result

RULE: Final = 46
"""The row of the line that parts what happened from what to press."""


def rule(canvas: Canvas, box: Box, y: int) -> None:
    canvas.put(block(box.width, 1), box.rows(y, y + 1))


def ruled_foot(canvas: Canvas, prompt: Prompt) -> None:
    rule(canvas, WHOLE, RULE)
    buttons.foot(canvas, prompt, WHOLE.rows(RULE + 2, HEIGHT))


def slim_foot(canvas: Canvas, prompt: Prompt, box: Box, height: int = SLIM_CAP) -> int:
    """A prompt at the bottom of `box`, taller only if need be. Says where the room above ends."""

    def draw(rows: int, sizes: Sizes) -> int:
        sprite = buttons.prompt(canvas, prompt, box.rows(0, rows), sizes, SLIM_CAP)
        return canvas.put(sprite, box.rows(box.bottom - sprite.height, box.bottom), Align.LEFT).top

    top = canvas.first_that_fits(
        lambda: draw(height, MODEST if height > SLIM_CAP else THIN),
        lambda: draw(CAP_HEIGHT, SMALLEST),
        lambda: draw(2 * SLIM_CAP + 2, SMALLEST),
    )
    return top - 1


def ball(number: int) -> Sprite:
    """A marble with its number on it."""
    return inlaid(block(14, 13, 6), fonts.digits(BOLD, number))


def name(canvas: Canvas, who: str, marble: int | None, box: Box) -> None:
    """The name always starts in the same place, so that it need not be sent again."""
    if marble is None:
        canvas.write((who,), box)
        return
    number = ball(marble)
    written = canvas.write((who,), box.ending(box.right - number.width - 3))
    canvas.put(number, box.starting(written.right + 3), Align.LEFT)


def banner(canvas: Canvas, text: str, box: Box) -> None:
    """Dark words on a lit band."""
    words = canvas.typeset((text,), box.width - 2, box.height - 2, MODEST, centered=True)
    canvas.put(inlaid(block(box.width, box.height), words), box)


def outcome(canvas: Canvas, screen: Result, box: Box) -> None:
    """A result's words where room is short: the foot and the alert take only what they need."""

    def arrange(lines: tuple[str, ...], foot_height: int) -> None:
        bottom = slim_foot(canvas, screen.prompt, box, foot_height)
        if screen.alert:
            alert = fit((screen.alert,), box.width - 2, box.height // 2, SMALLEST).sprite
            banner(canvas, screen.alert, box.rows(bottom - alert.height - 2, bottom))
            bottom -= alert.height + 3
        canvas.write(lines, box.rows(box.top, bottom), LEADING)

    canvas.first_that_fits(
        lambda: arrange(screen.lines, CAP_HEIGHT),
        lambda: arrange(screen.lines, SLIM_CAP),
        lambda: arrange((", ".join(screen.lines),), SLIM_CAP),
    )
