"""Draws a Spot: one marble on the map, and its place in words."""

from typing import Final

from wahoo_pi.render import widgets
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, Align, Canvas
from wahoo_pi.render.minimap import FULL, LEAST, REDUCED, minimap
from wahoo_pi.render.text_fitting import UP_TO_SMALL
from wahoo_pi.render.widgets import CAP_HEIGHT, SLIM_CAP
from wahoo_pi.screens import Spot

_RAISED_TOP: Final = 14  # into the second color of a two-color panel, rather than cut a word


def spot(canvas: Canvas, screen: Spot) -> None:
    """Draws the words, then the largest map that still fits: the words are the exact part."""
    if screen.prompts[1:]:  # two must share the room of one
        screen = screen._replace(prompts=tuple(each.briefly for each in screen.prompts))
    if canvas.large:
        canvas.first_that_fits(
            lambda: _in_big_words(canvas, screen),
            lambda: _in_a_column(canvas, _without_map(screen), 0, BODY_TOP),
            lambda: _in_big_words(canvas, screen._replace(prompts=screen.prompts[:1])),
            lambda: _as_a_list(canvas, screen),
        )
        return
    canvas.first_that_fits(
        lambda: _in_a_column(canvas, screen, FULL, BODY_TOP),
        lambda: _in_a_column(canvas, screen._replace(counter=""), FULL, BODY_TOP),
        lambda: _over_a_foot(canvas, screen),
        lambda: _in_a_column(canvas, screen, LEAST, _RAISED_TOP),
        lambda: _over_a_foot(canvas, screen._replace(prompts=screen.prompts[:1])),
        lambda: _in_a_column(canvas, _without_map(screen), 0, BODY_TOP),
        lambda: _in_a_column(canvas, screen, 0, BODY_TOP),
    )


def _without_map(screen: Spot) -> Spot:
    return screen._replace(lines=screen.in_words or screen.lines)


def _in_big_words(canvas: Canvas, screen: Spot) -> None:
    header = canvas.header
    if screen.counter:
        counter = canvas.write((screen.counter,), header, UP_TO_SMALL, Align.RIGHT)
        header = header.ending(counter.left - 3)
    widgets.name(canvas, screen.who, screen.marble, header)
    canvas.write(_without_map(screen).lines, BODY.rows(BODY_TOP, _place_foot(canvas, screen)))


def _as_a_list(canvas: Canvas, screen: Spot) -> None:
    """The first prompt's button goes beside the name, which leaves the whole body for words."""
    header = canvas.header
    for first in screen.prompts[:1]:
        button = widgets.cap(canvas, first.button, SLIM_CAP)
        header = header.ending(canvas.put(button, header, Align.RIGHT).left - 3)
    widgets.name(canvas, screen.who, screen.marble, header)
    canvas.write(_without_map(screen).lines, BODY)


def _in_a_column(canvas: Canvas, screen: Spot, map_size: int, top: int) -> None:
    side = BODY.starting(map_size + 2).rows(top, HEIGHT)
    header = canvas.header.starting(side.left)
    widgets.name(canvas, screen.who, screen.marble, header.rows(0, min(header.bottom, top - 1)))
    for prompt in reversed(screen.prompts):
        side = side.rows(top, widgets.slim_foot(canvas, prompt, side))
    canvas.write(screen.lines, side)
    if map_size:
        minimap(canvas, screen.map, map_size, screen.counter)


def _over_a_foot(canvas: Canvas, screen: Spot) -> None:
    widgets.name(canvas, screen.who, screen.marble, canvas.header.starting(REDUCED + 2))
    canvas.write(
        screen.lines, BODY.starting(REDUCED + 2).rows(BODY_TOP, _place_foot(canvas, screen))
    )
    minimap(canvas, screen.map, REDUCED, screen.counter)


def _place_foot(canvas: Canvas, screen: Spot) -> int:
    """Draws the prompts in one row, the panel wide. Says where the room above ends."""
    foot = BODY.rows(HEIGHT - CAP_HEIGHT, HEIGHT)
    for prompt, align in zip(screen.prompts, (Align.LEFT, Align.RIGHT), strict=False):
        sprite = widgets.prompt_sprite(canvas, prompt, foot, UP_TO_SMALL, SLIM_CAP)
        foot = foot.starting(canvas.put(sprite, foot, align).right + 4)
    return foot.top - 1
