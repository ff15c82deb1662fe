"""The screens of a turn with no wood: the mini-map on the left, and words on the right."""

from collections.abc import Callable
from functools import partial

from wahoo_pi.render import dice, keys, parts
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, Box, Canvas
from wahoo_pi.render.minimap import FULL, LEAST, REDUCED, minimap
from wahoo_pi.render.sprites import Sprite
from wahoo_pi.render.text import LEADING
from wahoo_pi.ui.screens import Choose, Map, Result, Tumble


def tumble(canvas: Canvas, screen: Tumble, shown: Map) -> None:
    die = dice.tumbling(screen.beat, dice.SMALL)
    _beside_map(canvas, shown, lambda side: _head(canvas, screen.who, die, side))


def choose(canvas: Canvas, screen: Choose, shown: Map) -> None:
    def words(side: Box) -> None:
        _head(canvas, screen.who, dice.die(screen.face, dice.SMALL), side)
        key_row = side.rows(HEIGHT - keys.NARROW, HEIGHT)
        canvas.write(screen.lines, side.rows(BODY_TOP, key_row.top), LEADING)
        keys.narrow(canvas, screen, key_row)

    _beside_map(canvas, shown, words)


def result(canvas: Canvas, screen: Result, shown: Map) -> None:
    def words(side: Box) -> None:
        die = None if screen.face is None else dice.die(screen.face, dice.SMALL)
        _head(canvas, screen.who, die, side)
        parts.outcome(canvas, screen, side)

    _beside_map(canvas, shown, words)


def _beside_map(canvas: Canvas, shown: Map, words: Callable[[Box], None]) -> None:
    """The map gives up some of its size only to words that would otherwise be cut."""

    def arrange(map_size: int) -> int:
        words(BODY.starting(map_size + 2))
        return map_size

    size = canvas.first_that_fits(*(partial(arrange, size) for size in (FULL, REDUCED, LEAST)))
    minimap(canvas, shown, size)


def _head(canvas: Canvas, who: str, die: Sprite | None, side: Box) -> None:
    left = side.left
    if die:
        left = canvas.put(die, Box(left, 0, left + die.width, die.height)).right + 2
    canvas.write((who,), canvas.header.starting(left))
