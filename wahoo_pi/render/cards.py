"""Screens that are mostly words."""

from wahoo_pi.render import buttons, parts
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, WHOLE, Align, Canvas
from wahoo_pi.render.text import GRAND, fit
from wahoo_pi.ui.screens import Card, Winner


def card(canvas: Canvas, screen: Card) -> None:
    canvas.write((screen.title,), canvas.header)
    if screen.prompt is None:
        canvas.write(screen.lines, BODY)
        return
    words = BODY.rows(BODY_TOP, parts.RULE - 1)
    if fit(screen.lines, words.width, words.height).cut:
        # Without the rule, and with a lower foot, there is room for one more row.
        words = BODY.rows(BODY_TOP, HEIGHT - buttons.CAP_HEIGHT)
        buttons.foot(canvas, screen.prompt, BODY.rows(words.bottom, HEIGHT))
    else:
        parts.ruled_foot(canvas, screen.prompt)
    canvas.write(screen.lines, words)


def winner(canvas: Canvas, screen: Winner) -> None:
    parts.banner(canvas, screen.cheer, canvas.header)
    canvas.write(screen.who, WHOLE.rows(BODY_TOP, parts.RULE - 1), GRAND, Align.CENTER)
    parts.ruled_foot(canvas, screen.prompt)
