"""Draws the screens that are not a turn: cards, menus, questions and the die."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Final

from wahoo_pi.render import die_faces, fonts, widgets
from wahoo_pi.render.canvas import (
    BODY,
    BODY_TOP,
    HEIGHT,
    PANEL_HEIGHT,
    PANEL_WIDTH,
    WHOLE,
    Align,
    Box,
    Canvas,
)
from wahoo_pi.render.fonts import BOLD, SMALL
from wahoo_pi.render.minimap import FULL, REDUCED, minimap
from wahoo_pi.render.sprites import above, beside, block, icon, outline
from wahoo_pi.render.text_fitting import (
    HUGE_FIRST,
    UP_TO_BOLD,
    UP_TO_LARGE,
    UP_TO_MEDIUM,
    UP_TO_SMALL,
    Sizes,
)
from wahoo_pi.render.widgets import CAP_HEIGHT, SLIM_CAP
from wahoo_pi.rules.board import KEY_COUNT
from wahoo_pi.screens import (
    Card,
    Die,
    Faces,
    Menu,
    MenuLine,
    Pattern,
    Prompt,
    Question,
    Tally,
    Winner,
)

_STARS: Final = 7
_LARGER: Final = UP_TO_LARGE[: -len(UP_TO_SMALL)]  # The divider goes before the type shrinks.


def card(canvas: Canvas, screen: Card) -> None:
    if screen.prompt and screen.drift is not None:
        _drifting(canvas, screen.title, screen.prompt, screen.drift)
        return
    canvas.write((screen.title,), canvas.header)
    prompt = screen.prompt
    if prompt is None:
        canvas.write(screen.lines, BODY)
        return

    def with_divider() -> None:
        canvas.write(screen.lines, BODY.rows(BODY_TOP, widgets.DIVIDER_ROW - 1), _LARGER)
        widgets.divided_foot(canvas, prompt)

    def without_divider(foot_height: int) -> None:
        canvas.write(
            screen.lines, BODY.rows(BODY_TOP, widgets.slim_foot(canvas, prompt, BODY, foot_height))
        )

    canvas.first_that_fits(
        with_divider, lambda: without_divider(CAP_HEIGHT), lambda: without_divider(SLIM_CAP)
    )


def _drifting(canvas: Canvas, title: str, prompt: Prompt, step: int) -> None:
    """Draws a small sign. Its uneven steps spread it over the whole panel."""
    name = canvas.typeset((title,), WHOLE.width, BODY_TOP)
    sign = above(name, widgets.prompt_sprite(canvas, prompt, WHOLE, UP_TO_SMALL, SLIM_CAP), 3)
    left = round((WHOLE.width - sign.width) * (step * 0.7549 % 1))
    top = round((WHOLE.height - sign.height) * (step * 0.5698 % 1))
    canvas.put(sign, Box(left, top, left + sign.width, top + sign.height))


def winner(canvas: Canvas, screen: Winner) -> None:
    if screen.offer:
        widgets.foot(canvas, screen.offer, canvas.header)
    else:
        for n in range(_STARS):
            canvas.put(icon("star"), canvas.header.column(n, _STARS))
    foot = BODY.rows(HEIGHT - 12, HEIGHT)
    lines = (" + ".join(screen.who), screen.cheer)
    canvas.write(lines, BODY.rows(BODY_TOP, foot.top - 1), HUGE_FIRST, Align.CENTER)
    widgets.foot(canvas, screen.prompt, foot)


_CORNER: Final = block(4, 4)
_INSIDE: Final = Box(8, 2, PANEL_WIDTH - 8, PANEL_HEIGHT - 2)
INNER_HEADER: Final = _INSIDE.rows(_INSIDE.top, BODY_TOP)


def pattern(canvas: Canvas, screen: Pattern) -> None:
    """Draws the test pattern. It alone uses the panel's true edge, so it is never shifted."""
    canvas.bits |= outline(PANEL_WIDTH, PANEL_HEIGHT).bits
    for x in 2, PANEL_WIDTH - 2 - _CORNER.width:
        for y in 2, PANEL_HEIGHT - 2 - _CORNER.height:
            canvas.put(_CORNER, Box(x, y, x + _CORNER.width, y + _CORNER.height))
    header = canvas.header
    arrow = icon("north")
    top = canvas.typeset((screen.top,), header.width - arrow.width - 3, header.height)
    canvas.put(beside(arrow, top, 3), header)
    canvas.write(screen.lines, _INSIDE.rows(BODY_TOP + 1, _INSIDE.bottom), align=Align.CENTER)


_LARGE, _BOLD = UP_TO_LARGE[:1], UP_TO_LARGE[1:2]
_HEIGHTS: Final = {0: 0, 1: 21, 2: 21, 3: 14, 4: 11}
"""The rows that each line gets, by how many lines there are."""
_SMALL_HEIGHTS: Final = (9, 11, 16, 18, 20)


def menu(canvas: Canvas, screen: Menu) -> None:
    lines = screen.lines
    # A long title leaves the prompt its button alone, and an alert leaves it nothing.
    shorter = screen.roll._replace(text="") if screen.roll and not screen.alert else None
    canvas.first_that_fits(
        partial(_header, canvas, screen), partial(_header, canvas, screen._replace(roll=shorter))
    )
    # One bold line among thin ones would look chosen, so it is all of them or none.
    weights = (_LARGE, _BOLD, UP_TO_MEDIUM) if len(lines) < KEY_COUNT else (_BOLD, UP_TO_MEDIUM)
    even = [_HEIGHTS[len(lines)]] * len(lines)
    cap = CAP_HEIGHT if len(lines) < KEY_COUNT else SLIM_CAP

    def with_wrapping() -> None:
        heights = [_least_height(canvas, line) for line in lines]
        _lines(
            canvas, lines, heights if sum(heights) <= BODY.height else even, UP_TO_SMALL, SLIM_CAP
        )

    canvas.first_that_fits(
        *(partial(_lines, canvas, lines, even, sizes, cap) for sizes in weights), with_wrapping
    )


def _header(canvas: Canvas, screen: Menu) -> None:
    header = canvas.header
    if screen.roll:
        roll = widgets.prompt_sprite(canvas, screen.roll, header, UP_TO_SMALL)
        header = header.ending(canvas.put(roll, header, Align.RIGHT).left - 3)
    if screen.alert:
        widgets.banner(canvas, screen.alert, header)
    else:
        canvas.write((screen.title,), header)


def _least_height(canvas: Canvas, line: MenuLine) -> int:
    """Returns the height that a line needs in small type, on one row or else on two."""
    trial = Canvas(canvas.joystick)

    def within(height: int) -> int:
        _lines(trial, [line], [height], UP_TO_SMALL, SLIM_CAP)
        return height

    return trial.first_that_fits(*(partial(within, height) for height in _SMALL_HEIGHTS))


def _lines(
    canvas: Canvas, lines: Sequence[MenuLine], heights: list[int], sizes: Sizes, cap_height: int
) -> None:
    for key, (line, row) in enumerate(zip(lines, _rows(heights), strict=True), 1):
        cap = canvas.put(widgets.key_cap(canvas, key, cap_height), row, Align.LEFT)
        beside = row.starting(cap.right)
        canvas.first_that_fits(*(partial(_line, canvas, line, beside, (size,)) for size in sizes))


def _rows(heights: list[int]) -> Iterator[Box]:
    """Stacks boxes of these heights, with a pixel between them while there is room."""
    top, spare = BODY_TOP, BODY.height - sum(heights)
    for n, height in enumerate(heights):
        yield BODY.rows(top, top + height)
        top += height + (n < spare)


def _line(canvas: Canvas, line: MenuLine, box: Box, sizes: Sizes) -> None:
    box = box.starting(box.left + sizes[0][0].space - 1)
    if line.value:
        room = box.starting(box.left + box.width // 4)
        box = box.ending(canvas.write((line.value,), room, sizes, Align.RIGHT).left - 3)
    canvas.write((line.label,), box, sizes)


def question(canvas: Canvas, screen: Question) -> None:
    if len(screen.answers) >= KEY_COUNT:
        _answers_in_rows(canvas, screen)
    elif screen.map and len(screen.answers) > 2:  # Beside the largest map they crowd the words.
        minimap(canvas, screen.map, _over_a_foot(canvas, screen, REDUCED, UP_TO_SMALL))
    elif screen.map:
        size = canvas.first_that_fits(
            lambda: _beside_the_map(canvas, screen),
            lambda: _over_a_foot(canvas, screen, REDUCED, UP_TO_SMALL),
        )
        minimap(canvas, screen.map, size)
    else:
        canvas.first_that_fits(
            lambda: _over_a_foot(canvas, screen, 0, UP_TO_BOLD),
            lambda: _over_a_foot(canvas, screen, 0, UP_TO_SMALL),
        )


def _answers_in_rows(canvas: Canvas, screen: Question) -> None:
    """Gives each answer a row, and the first the tallest. Lines that fit replace the title."""
    first, *others = screen.answers

    def arrange(lines: tuple[str, ...], top: int, first_height: int, height: int) -> None:
        sizes = UP_TO_MEDIUM if top == BODY_TOP else UP_TO_SMALL
        canvas.write(lines, canvas.header.rows(0, top - 2), UP_TO_BOLD)
        row = WHOLE.rows(top, top + first_height)
        canvas.put(widgets.prompt_sprite(canvas, first, row, UP_TO_BOLD), row, Align.LEFT)
        for n, answer in enumerate(others, -len(others)):
            row = WHOLE.rows(HEIGHT + n * height, HEIGHT + (n + 1) * height)
            sprite = widgets.prompt_sprite(canvas, answer, row, sizes, SLIM_CAP)
            canvas.put(sprite, row, Align.LEFT)

    canvas.first_that_fits(
        lambda: arrange(screen.lines, BODY_TOP, 13, 11),
        lambda: arrange(screen.lines, 21, 11, 10),
        lambda: arrange((screen.title,), BODY_TOP, 13, 11),
    )


def _beside_the_map(canvas: Canvas, screen: Question) -> int:
    """Leaves room for the largest map. The last answer has a row to itself."""
    side = BODY.starting(FULL + 3)
    last, others = HEIGHT - SLIM_CAP, HEIGHT - 2 * SLIM_CAP - 1
    canvas.write((screen.title,), canvas.header.starting(side.left))
    canvas.write(screen.lines, side.rows(BODY_TOP, others - 1), UP_TO_SMALL)
    _answers(canvas, screen.answers[:-1], side.rows(others, last - 1), UP_TO_SMALL)
    _answers(canvas, screen.answers[-1:], side.rows(last, HEIGHT), UP_TO_SMALL)
    return FULL


def _over_a_foot(canvas: Canvas, screen: Question, map_size: int, sizes: Sizes) -> int:
    left, foot = map_size and map_size + 3, BODY.rows(HEIGHT - CAP_HEIGHT, HEIGHT)
    canvas.write((screen.title,), canvas.header.starting(left))
    canvas.write(screen.lines, BODY.starting(left).rows(BODY_TOP, foot.top - 1))
    _answers(canvas, screen.answers, foot, sizes)
    return map_size


def _answers(canvas: Canvas, answers: Sequence[Prompt], row: Box, sizes: Sizes) -> None:
    cap = row.height if sizes is UP_TO_BOLD else SLIM_CAP
    for answer in answers:
        sprite = widgets.prompt_sprite(canvas, answer, row, sizes, cap)
        row = row.starting(min(canvas.put(sprite, row, Align.LEFT).right + 4, row.right))


_WHOLE_DIE: Final = 61
_ONE_OF_TWO: Final = 45
_TALLEST_BAR: Final = 10


def faces(canvas: Canvas, screen: Faces) -> None:
    canvas.write((screen.title,), canvas.header)
    foot = BODY.rows(HEIGHT - widgets.CAP_HEIGHT, HEIGHT)
    row = BODY.rows(BODY_TOP, foot.top - 1)
    for key, face in enumerate(screen.faces, 1):
        digit = widgets.with_direction(canvas, fonts.digits(BOLD, key), key)
        canvas.put(above(die_faces.die(face, 23), digit, 1), row.column(key - 1, KEY_COUNT))
    widgets.foot(canvas, screen.prompt, foot)


def die(canvas: Canvas, screen: Die) -> None:
    """Draws one die with the count of rolls beside it, or two with the count over them."""
    shown = (screen.face, *screen.others)
    size, row = (_ONE_OF_TWO, BODY) if screen.others else (_WHOLE_DIE, WHOLE)
    for n, face in enumerate(shown):
        sprite = die_faces.die(face, size) if face else die_faces.tumbling(screen.beat + n, size)
        right = canvas.put(sprite, row.column(n, len(shown))).right
    if screen.rolls:
        corner = WHOLE.starting(right + 2).rows(HEIGHT - BOLD.capital, HEIGHT)
        box = canvas.header if screen.others else corner
        canvas.write((f"#{_brief(screen.rolls)}",), box, UP_TO_BOLD, Align.RIGHT)


def tally(canvas: Canvas, screen: Tally) -> None:
    canvas.write((screen.title,), canvas.header)
    most = max(*screen.counts, 1)
    for face, count in enumerate(screen.counts, 1):
        column = BODY.column(face - 1, len(screen.counts))
        bar = block(7, -(-count * _TALLEST_BAR // most))
        foot = BODY_TOP + _TALLEST_BAR
        canvas.put(bar, column.rows(foot - bar.height, foot))
        figure = canvas.typeset((_brief(count),), column.width - 1, SMALL.capital, UP_TO_SMALL)
        canvas.put(
            above(figure, die_faces.die(face, die_faces.SMALL), 1), column.rows(foot + 1, foot + 24)
        )
    canvas.write((screen.verdict,), BODY.rows(HEIGHT - 11, HEIGHT), align=Align.CENTER)


def _brief(count: int) -> str:
    """Writes a count in at most four characters, as no more fit."""
    return str(count) if count < 10_000 else f"{count // 1000}k"
