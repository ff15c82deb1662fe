"""Screens about the die itself."""

from typing import Final

from wahoo_pi.render import buttons, dice, fonts
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, WHOLE, Align, Canvas
from wahoo_pi.render.fonts import MEDIUM
from wahoo_pi.render.sprites import above, block
from wahoo_pi.render.text import MODEST, SMALLEST
from wahoo_pi.ui.screens import Die, Faces, Tally

_WHOLE_DIE: Final = 61
_TALLEST_BAR: Final = 10


def faces(canvas: Canvas, screen: Faces) -> None:
    canvas.write((screen.title,), canvas.header)
    foot = BODY.rows(HEIGHT - buttons.CAP_HEIGHT, HEIGHT)
    row = BODY.rows(BODY_TOP, foot.top - 1)
    for key, face in enumerate(screen.faces, 1):
        digit = buttons.with_direction(canvas, fonts.row(MEDIUM, str(key)).sprite, key)
        canvas.put(above(dice.die(face, 23), digit, 1), row.column(key - 1, buttons.KEYS))
    buttons.foot(canvas, screen.prompt, foot)


def die(canvas: Canvas, screen: Die) -> None:
    if screen.face is None:
        shown = canvas.put(dice.tumbling(screen.beat, _WHOLE_DIE), WHOLE)
    else:
        shown = canvas.put(dice.die(screen.face, _WHOLE_DIE), WHOLE)
    if screen.rolls:
        corner = WHOLE.starting(shown.right + 2).rows(HEIGHT - MEDIUM.capital, HEIGHT)
        canvas.write((f"#{screen.rolls}",), corner, MODEST, Align.RIGHT)


def tally(canvas: Canvas, screen: Tally) -> None:
    canvas.write((screen.title,), canvas.header)
    most = max(*screen.counts, 1)
    for n, count in enumerate(screen.counts):
        column = BODY.column(n, len(screen.counts))
        bar = block(11, -(-count * _TALLEST_BAR // most))
        canvas.put(bar, column.rows(26 - bar.height, 26))
        canvas.put(dice.die(n + 1, 15), column.rows(27, 42))
        canvas.write(
            (str(count),), column.rows(43, 50).ending(column.right - 1), SMALLEST, Align.CENTER
        )
    canvas.write((screen.verdict,), BODY.rows(51, HEIGHT), align=Align.CENTER)
