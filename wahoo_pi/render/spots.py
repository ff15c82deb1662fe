"""Draws a Spot: one marble on the map, and its place in words."""

from typing import Final

from wahoo_pi.render import widgets
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, Align, Canvas
from wahoo_pi.render.fonts import SMALL
from wahoo_pi.render.minimap import FULL, LEAST, REDUCED, minimap
from wahoo_pi.render.sprites import above
from wahoo_pi.render.text_fitting import UP_TO_BOLD, UP_TO_MEDIUM, UP_TO_SMALL
from wahoo_pi.render.widgets import CAP_HEIGHT, SLIM_CAP
from wahoo_pi.rules.board import KEY_COUNT
from wahoo_pi.screens import Spot

_RAISED_TOP: Final = 14  # Words may cross a two-color panel's seam, rather than be cut.
_STEP_KEYS: Final = SMALL.capital + 1 + SLIM_CAP


def spot(canvas: Canvas, screen: Spot) -> None:
    """Draw the words, then the largest map that still fits: the words are the exact part."""
    if len(screen.prompts) > KEY_COUNT:
        _walk(canvas, screen)
        return
    if screen.prompts[1:]:  # Two prompts must share the room of one.
        screen = screen._replace(prompts=tuple(each.briefly for each in screen.prompts))
    if canvas.large:
        canvas.first_that_fits(
            lambda: _in_big_words(canvas, screen),
            lambda: _in_a_column(canvas, _without_map(screen), 0, BODY_TOP),
            lambda: _in_big_words(canvas, screen._replace(prompts=screen.prompts[:1])),
            lambda: _as_a_list(canvas, screen),
        )
        return
    # On six seats, the smallest map may have no room for a key.
    smallest = REDUCED if any(dot.key for dot in screen.map.dots) else LEAST
    canvas.first_that_fits(
        lambda: _in_a_column(canvas, screen, FULL, BODY_TOP),
        lambda: _over_a_foot(canvas, screen),
        lambda: _in_a_column(canvas, screen, smallest, _RAISED_TOP),
        lambda: _over_a_foot(canvas, screen._replace(prompts=screen.prompts[:1])),
        lambda: _in_a_column(canvas, _without_map(screen), 0, BODY_TOP),
        lambda: _in_a_column(canvas, screen, 0, BODY_TOP),
    )


def _walk(canvas: Canvas, screen: Spot) -> None:
    """Draw a marble that is being walked: its place, what ROLL does, and a step over each key."""
    roll, *steps = screen.prompts

    def arrange(left: int) -> None:
        side = BODY.starting(left)
        keys = side.rows(HEIGHT - _STEP_KEYS, HEIGHT)
        for n, step in enumerate(steps):
            cell = keys.column(n, len(steps))
            holes = canvas.typeset((step.brief,), cell.width, SMALL.capital, UP_TO_SMALL)
            canvas.put(above(holes, widgets.cap(canvas, step.button, SLIM_CAP), 1), cell)
        header = canvas.header.starting(left)
        if left:
            row = side.rows(keys.top - SLIM_CAP - 1, keys.top - 1)
            canvas.put(widgets.prompt_sprite(canvas, roll, row, UP_TO_SMALL, SLIM_CAP), row)
            # A line parts the marble's color from the color that names its place.
            canvas.write((screen.who,), header.rows(0, _RAISED_TOP - 3), UP_TO_BOLD, Align.CENTER)
            widgets.divider(canvas, header, _RAISED_TOP - 3)
            canvas.write(
                screen.lines, side.rows(_RAISED_TOP - 1, row.top - 1), UP_TO_MEDIUM, Align.CENTER
            )
            minimap(canvas, screen.map, FULL)
        else:
            cap = widgets.prompt_sprite(canvas, roll, header, UP_TO_SMALL, SLIM_CAP)
            header = header.ending(canvas.put(cap, header, Align.RIGHT).left - 3)
            canvas.write((screen.who,), header)
            canvas.write(screen.lines, side.rows(BODY_TOP, keys.top - 1), align=Align.CENTER)

    if canvas.large:
        arrange(0)
    else:
        canvas.first_that_fits(lambda: arrange(FULL + 2), lambda: arrange(0))


def _without_map(screen: Spot) -> Spot:
    return screen._replace(lines=screen.in_words or screen.lines)


def _in_big_words(canvas: Canvas, screen: Spot) -> None:
    header = canvas.header
    if screen.counter:
        counter = canvas.write((screen.counter,), header, UP_TO_SMALL, Align.RIGHT)
        header = header.ending(counter.left - 3)
    canvas.write((screen.who,), header)
    canvas.write(_without_map(screen).lines, BODY.rows(BODY_TOP, _place_foot(canvas, screen)))


def _as_a_list(canvas: Canvas, screen: Spot) -> None:
    """The first prompt's button goes beside the name, which leaves the whole body for words."""
    header = canvas.header
    for first in screen.prompts[:1]:
        button = widgets.cap(canvas, first.button, SLIM_CAP)
        header = header.ending(canvas.put(button, header, Align.RIGHT).left - 3)
    canvas.write((screen.who,), header)
    canvas.write(_without_map(screen).lines, BODY)


def _in_a_column(canvas: Canvas, screen: Spot, map_size: int, top: int) -> None:
    side = BODY.starting(map_size + 2).rows(top, HEIGHT)
    header = canvas.header.starting(side.left)
    canvas.write((screen.who,), header.rows(0, min(header.bottom, top - 1)))
    for prompt in reversed(screen.prompts):
        side = side.rows(top, widgets.slim_foot(canvas, prompt, side))
    canvas.write(screen.lines, side)
    if map_size:
        minimap(canvas, screen.map, map_size, screen.counter)


def _over_a_foot(canvas: Canvas, screen: Spot) -> None:
    canvas.write((screen.who,), canvas.header.starting(REDUCED + 2))
    canvas.write(
        screen.lines, BODY.starting(REDUCED + 2).rows(BODY_TOP, _place_foot(canvas, screen))
    )
    minimap(canvas, screen.map, REDUCED, screen.counter)


def _place_foot(canvas: Canvas, screen: Spot) -> int:
    """Draw the prompts in one row across the panel. Return where the room above them ends."""
    foot = BODY.rows(HEIGHT - CAP_HEIGHT, HEIGHT)
    for prompt, align in zip(screen.prompts, (Align.LEFT, Align.RIGHT), strict=False):
        sprite = widgets.prompt_sprite(canvas, prompt, foot, UP_TO_SMALL, SLIM_CAP)
        foot = foot.starting(canvas.put(sprite, foot, align).right + 4)
    return foot.top - 1
