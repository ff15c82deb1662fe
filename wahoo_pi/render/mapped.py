"""Screens with the mini-map on the left and words on the right: the kiosk's turns, and spots."""

from typing import Final

from wahoo_pi.render import buttons, dice, keys, parts
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, WHOLE, Align, Box, Canvas
from wahoo_pi.render.minimap import SIZE, minimap
from wahoo_pi.render.sprites import Sprite
from wahoo_pi.render.text import LEADING, MODEST, SMALLEST, fit
from wahoo_pi.ui.screens import Choose, Map, Prompt, Result, Spot, Tumble

_SIDE: Final = BODY.starting(SIZE + 2)
_DIE: Final = Box(_SIDE.left, 0, _SIDE.left + 15, 15)


def tumble(canvas: Canvas, screen: Tumble, shown: Map) -> None:
    _head(canvas, shown, screen.who, dice.tumbling(screen.beat, _DIE.width))


def choose(canvas: Canvas, screen: Choose, shown: Map) -> None:
    _head(canvas, shown, screen.who, dice.die(screen.face, _DIE.width))
    canvas.write(screen.lines, _SIDE.rows(BODY_TOP, HEIGHT - keys.NARROW), LEADING)
    keys.narrow(canvas, screen, _SIDE.rows(HEIGHT - keys.NARROW, HEIGHT))


def result(canvas: Canvas, screen: Result, shown: Map) -> None:
    die = None if screen.face is None else dice.die(screen.face, _DIE.width)
    _head(canvas, shown, screen.who, die)
    bottom = _foot(canvas, screen.prompt, HEIGHT)
    if screen.alert:
        words = fit((screen.alert,), _SIDE.width - 2, 20, SMALLEST).sprite
        top = bottom - words.height - 2
        parts.banner(canvas, screen.alert, _SIDE.rows(top, bottom))
        bottom = top - 1
    canvas.write(screen.lines, _SIDE.rows(BODY_TOP, bottom), LEADING)


def spot(canvas: Canvas, screen: Spot) -> None:
    _head(canvas, screen.map, screen.who, None)
    bottom = HEIGHT
    for prompt in reversed(screen.prompts):
        bottom = _foot(canvas, prompt, bottom)
    canvas.write(screen.lines, _SIDE.rows(BODY_TOP, bottom))


def _head(canvas: Canvas, shown: Map, who: str, die: Sprite | None) -> None:
    canvas.put(minimap(shown), WHOLE, Align.LEFT)
    if die:
        canvas.put(die, _DIE)
    canvas.write((who,), canvas.header.starting(_DIE.right + 2 if die else _SIDE.left))


def _foot(canvas: Canvas, prompt: Prompt, bottom: int) -> int:
    """Draw a prompt that ends at `bottom`, and say where the room above it ends."""
    one_row = buttons.width_needed(canvas, prompt) <= _SIDE.width
    sprite = buttons.prompt(canvas, prompt, _SIDE.width, 11 if one_row else 22, MODEST)
    return canvas.put(sprite, _SIDE.rows(bottom - sprite.height, bottom), Align.LEFT).top - 1
