"""The screens of a turn at a wooden board. The die and the name keep their places throughout."""

from collections.abc import Callable
from typing import Final

from wahoo_pi.render import buttons, dice, keys, parts
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, WHOLE, WIDTH, Box, Canvas
from wahoo_pi.render.text import CLEAR, LEADING, Sizes
from wahoo_pi.ui.screens import Choose, Result, Tumble

_DIE: Final = Box(0, 0, 35, 35)
_BESIDE_DIE: Final = _DIE.right + 3
_ALERT: Final = WHOLE.rows(_DIE.bottom + 2, 50)


def tumble(canvas: Canvas, screen: Tumble) -> None:
    canvas.put(dice.tumbling(screen.beat, _DIE.width), _DIE)
    parts.name(canvas, screen.who, None, canvas.header.starting(_BESIDE_DIE))
    parts.rule(canvas, WHOLE, parts.RULE)  # results have it too, so it need not be sent twice


def choose(canvas: Canvas, screen: Choose) -> None:
    canvas.put(dice.die(screen.face, _DIE.width), _DIE)
    parts.name(canvas, screen.who, None, canvas.header.starting(_BESIDE_DIE))

    def arrange(key_row: Callable[[Canvas, Choose, Box], None], height: int, sizes: Sizes) -> None:
        canvas.write(screen.lines, Box(_BESIDE_DIE, BODY_TOP, WIDTH, HEIGHT - height - 1), sizes)
        key_row(canvas, screen, WHOLE.rows(HEIGHT - height, HEIGHT))

    canvas.first_that_fits(
        lambda: arrange(keys.tall, keys.TALL, CLEAR), lambda: arrange(keys.low, keys.LOW, LEADING)
    )


def result(canvas: Canvas, screen: Result) -> None:
    canvas.first_that_fits(lambda: _roomy(canvas, screen), lambda: _crowded(canvas, screen))


def _roomy(canvas: Canvas, screen: Result) -> None:
    words = BODY.starting(_roll(canvas, screen, _DIE.width))
    if screen.alert:
        canvas.write(screen.lines, words.rows(BODY_TOP, _ALERT.top - 1), LEADING)
        parts.banner(canvas, screen.alert, _ALERT)
        buttons.foot(canvas, screen.prompt, WHOLE.rows(_ALERT.bottom + 1, HEIGHT))
    else:
        canvas.write(screen.lines, words.rows(BODY_TOP, parts.RULE - 1), LEADING)
        parts.ruled_foot(canvas, screen.prompt)


def _crowded(canvas: Canvas, screen: Result) -> None:
    """A small die leaves the words the panel's whole width."""
    _roll(canvas, screen, dice.SMALL)
    parts.outcome(canvas, screen, BODY)


def _roll(canvas: Canvas, screen: Result, die_size: int) -> int:
    """Draw the die and whose it is, and say where the room beside the die starts."""
    left = 0
    if screen.face is not None:
        left = canvas.put(dice.die(screen.face, die_size), Box(0, 0, die_size, die_size)).right + 3
    parts.name(canvas, screen.who, screen.marble, canvas.header.starting(left))
    return left
