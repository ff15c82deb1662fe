"""A menu: one line for each key."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Final

from wahoo_pi.render import buttons
from wahoo_pi.render.buttons import CAP_HEIGHT, KEYS, SLIM_CAP
from wahoo_pi.render.canvas import BODY, BODY_TOP, Align, Box, Canvas
from wahoo_pi.render.text import EVEN, SMALLEST, THIN, Sizes
from wahoo_pi.ui.screens import Line, Menu

_LARGE, _BOLD = EVEN[:1], EVEN[1:2]
_HEIGHTS: Final = {0: 0, 1: 21, 2: 21, 3: 14, 4: 11}
"""The rows that each line gets, by how many lines there are."""


def menu(canvas: Canvas, screen: Menu) -> None:
    header, lines = canvas.header, screen.lines
    if screen.roll:
        roll = buttons.prompt(canvas, screen.roll, header, SMALLEST)
        header = header.ending(canvas.put(roll, header, Align.RIGHT).left - 3)
    canvas.write((screen.title,), header)
    # One bold line among thin ones would look chosen, so it is all of them or none.
    weights = (_LARGE, _BOLD, THIN) if len(lines) < KEYS else (_BOLD, THIN)
    even = [_HEIGHTS[len(lines)]] * len(lines)
    canvas.first_that_fits(
        *(partial(_lines, canvas, lines, even, sizes) for sizes in weights),
        partial(_with_wrapping, canvas, lines),
    )


def _with_wrapping(canvas: Canvas, lines: Sequence[Line]) -> None:
    """Small type throughout, which frees a second row for the lines that need one."""
    heights = [SLIM_CAP] * len(lines)
    for n, line in enumerate(lines):
        trial = Canvas(canvas.joystick)
        _lines(trial, [line], [SLIM_CAP], SMALLEST)
        if trial.misfits and sum(heights) + SLIM_CAP <= BODY.height:
            heights[n] += SLIM_CAP
    spare = min((BODY.height - sum(heights)) // len(lines), 2)
    _lines(canvas, lines, [height + spare for height in heights], SMALLEST)


def _lines(canvas: Canvas, lines: Sequence[Line], heights: list[int], sizes: Sizes) -> None:
    cap_height = CAP_HEIGHT if min(heights, default=0) > CAP_HEIGHT else SLIM_CAP
    for key, (line, row) in enumerate(zip(lines, _rows(heights), strict=True), 1):
        cap = canvas.put(buttons.key_cap(canvas, key, cap_height), row, Align.LEFT)
        beside = row.starting(cap.right + 2)
        canvas.first_that_fits(*(partial(_line, canvas, line, beside, (size,)) for size in sizes))


def _rows(heights: list[int]) -> Iterable[Box]:
    """One under another, a pixel apart for as long as there are pixels to spare."""
    top, spare = BODY_TOP, BODY.height - sum(heights)
    for n, height in enumerate(heights):
        yield BODY.rows(top, top + height)
        top += height + (n < spare)


def _line(canvas: Canvas, line: Line, box: Box, sizes: Sizes) -> None:
    if line.value:
        room = box.starting(box.left + box.width // 4)
        box = box.ending(canvas.write((line.value,), room, sizes, Align.RIGHT).left - 4)
    canvas.write((line.label,), box, sizes)
