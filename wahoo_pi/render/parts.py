"""Pieces that several screens share."""

from typing import Final

from wahoo_pi.render import buttons, fonts
from wahoo_pi.render.canvas import HEIGHT, WHOLE, Align, Box, Canvas
from wahoo_pi.render.fonts import MEDIUM
from wahoo_pi.render.sprites import Sprite, block, inlaid
from wahoo_pi.ui.screens import Prompt

RULE: Final = 46
"""The row of the line that parts what happened from what to press."""


def rule(canvas: Canvas, box: Box, y: int) -> None:
    canvas.put(block(box.width, 1), box.rows(y, y + 1))


def ruled_foot(canvas: Canvas, prompt: Prompt) -> None:
    rule(canvas, WHOLE, RULE)
    buttons.foot(canvas, prompt, WHOLE.rows(RULE + 2, HEIGHT))


def ball(number: int) -> Sprite:
    """A marble with its number on it."""
    digit = fonts.row(MEDIUM, str(number)).sprite
    bold = Sprite(digit.bits | digit.at(1, 0), digit.width + 1, digit.height)
    return inlaid(block(14, 13, 6), bold)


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
    words = canvas.typeset((text,), box.width - 2, box.height - 2, centered=True)
    canvas.put(inlaid(block(box.width, box.height), words), box)
