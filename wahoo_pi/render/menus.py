"""A menu: one line for each key."""

from wahoo_pi.render import buttons, fonts
from wahoo_pi.render.canvas import BODY, BODY_TOP, Align, Canvas
from wahoo_pi.render.fonts import MEDIUM, SMALL
from wahoo_pi.render.text import MODEST, SMALLEST
from wahoo_pi.ui.screens import Menu


def menu(canvas: Canvas, screen: Menu) -> None:
    header = canvas.header
    if screen.roll:
        roll = buttons.prompt(canvas, screen.roll, 80, header.height, SMALLEST)
        header = header.ending(canvas.put(roll, header, Align.RIGHT).left - 3)
    canvas.write((screen.title,), header)
    for n, line in enumerate(screen.lines):
        top = BODY_TOP + n * 47 // 4
        box = BODY.rows(top, top + 11)
        box = box.starting(
            canvas.put(buttons.key_cap(canvas, n + 1, SMALL, 9), box, Align.LEFT).right + 2
        )
        sizes = (
            MODEST
            if fonts.width_of(MEDIUM, line.label + " " + line.value) <= box.width
            else SMALLEST
        )
        if line.value:
            box = box.ending(canvas.write((line.value,), box, sizes, Align.RIGHT).left - 3)
        canvas.write((line.label,), box, sizes)
