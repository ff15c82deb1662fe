"""The screens of a turn at a wooden board. The die and the name keep their places throughout."""

from typing import Final

from wahoo_pi.render import buttons, dice, keys, parts
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, WHOLE, Box, Canvas
from wahoo_pi.render.text import LEADING, fit
from wahoo_pi.ui.screens import Choose, Result, Tumble

_DIE: Final = Box(0, 0, 35, 35)
_BESIDE_DIE: Final = _DIE.right + 3
_UNDER_DIE: Final = _DIE.bottom + 1


def tumble(canvas: Canvas, screen: Tumble) -> None:
    canvas.put(dice.tumbling(screen.beat, _DIE.width), _DIE)
    parts.name(canvas, screen.who, None, canvas.header.starting(_BESIDE_DIE))
    parts.rule(canvas, WHOLE, parts.RULE)  # results have it too, so it need not be sent twice


def choose(canvas: Canvas, screen: Choose) -> None:
    canvas.put(dice.die(screen.face, _DIE.width), _DIE)
    parts.name(canvas, screen.who, None, canvas.header.starting(_BESIDE_DIE))
    words = BODY.starting(_BESIDE_DIE).rows(BODY_TOP, _UNDER_DIE - 1)
    if fit(screen.lines, words.width, words.height, LEADING).cut:
        words = words.rows(BODY_TOP, HEIGHT - keys.LOW - 1)
        keys.low(canvas, screen, WHOLE.rows(HEIGHT - keys.LOW, HEIGHT))
    else:
        keys.tall(canvas, screen, WHOLE.rows(_UNDER_DIE, HEIGHT))
    canvas.write(screen.lines, words, LEADING)


def result(canvas: Canvas, screen: Result) -> None:
    left = 0
    if screen.face is not None:
        canvas.put(dice.die(screen.face, _DIE.width), _DIE)
        left = _BESIDE_DIE
    parts.name(canvas, screen.who, screen.marble, canvas.header.starting(left))
    words = BODY.starting(left)
    if screen.alert:
        canvas.write(screen.lines, words.rows(BODY_TOP, _UNDER_DIE), LEADING)
        parts.banner(canvas, screen.alert, WHOLE.rows(_UNDER_DIE + 1, 50))
        buttons.foot(canvas, screen.prompt, WHOLE.rows(51, HEIGHT))
    else:
        canvas.write(screen.lines, words.rows(BODY_TOP, parts.RULE - 1), LEADING)
        parts.ruled_foot(canvas, screen.prompt)
