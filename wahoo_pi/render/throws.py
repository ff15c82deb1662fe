"""Draws dice and turns: the dice and who rolled, the next player's lit name, and the keys.

Once there are dice to show, the Large style gives them the room of the keys' small words.
"""

from functools import partial, reduce
from typing import Final

from wahoo_pi.render import die_faces, widgets
from wahoo_pi.render.canvas import BODY_TOP, HEIGHT, WHOLE, Box, Canvas
from wahoo_pi.render.fonts import HUGE, SMALL, TALL, TALL_BOLD, TIGHT, Font
from wahoo_pi.render.sprites import Sprite, beside, block, inlaid
from wahoo_pi.render.text_fitting import UP_TO_LARGE, UP_TO_SMALL
from wahoo_pi.screens import Prompt, Throw

_DIE, _LARGE_DIE = 25, 33
_KEYS: Final = WHOLE.rows(HEIGHT - widgets.SLIM_CAP, HEIGHT)
_WIDEST_BUTTON: Final = 44
_NAME_SIZES: Final = ((HUGE, HUGE), (TALL_BOLD, TALL_BOLD), (TALL, TALL), *UP_TO_LARGE)
_ARROWS: Final = str.maketrans("1234", "←↑↓→")


def throw(canvas: Canvas, screen: Throw) -> None:
    is_large = canvas.large and bool(screen.faces)
    size, left = _LARGE_DIE if is_large else _DIE, 0
    for n, face in enumerate(screen.faces):
        die = die_faces.die(face, size) if face else die_faces.tumbling(screen.beat + n, size)
        left = canvas.put(die, Box(left, 0, left + size, size)).right + 2
    widgets.roller(canvas, screen.who, canvas.header.starting(left + 1), is_done=not is_large)
    under_name = WHOLE.starting(left + 1).rows(BODY_TOP, size)
    sizes = UP_TO_LARGE if is_large else UP_TO_SMALL
    lines = screen.news or screen.line, screen.line
    canvas.first_that_fits(*(partial(canvas.write, (each,), under_name, sizes) for each in lines))
    if screen.prompt:
        _plate(canvas, screen.prompt, WHOLE.rows(size + 1, HEIGHT if is_large else _KEYS.top - 1))
    if screen.keys and not is_large:
        spacings = (SMALL, " "), (TIGHT, " "), (TIGHT, "")
        canvas.first_that_fits(*(partial(_keys, canvas, screen.keys, *each) for each in spacings))


def _plate(canvas: Canvas, prompt: Prompt, box: Box) -> None:
    """Draws the button and the next player's name, dark on a lit plate."""
    height = box.height - 2
    button = canvas.typeset((prompt.button, prompt.note), _WIDEST_BUTTON, height, UP_TO_SMALL)
    room = box.width - button.width - 10
    name = canvas.typeset((prompt.brief,), room, height, _NAME_SIZES)
    words = beside(button, inlaid(Sprite(0, room, height), name), 4)
    canvas.put(inlaid(block(box.width, box.height, 2), words), box)


def _keys(canvas: Canvas, keys: tuple[Prompt, ...], font: Font, gap: str) -> None:
    """Draws what each key does, spread over the foot. It is unlit, as ROLL is what to press."""

    def label(key: Prompt) -> Sprite:
        button = key.button.translate(_ARROWS) if canvas.joystick else key.button
        text = f"{button}{gap}{key.briefly.text}"
        words = canvas.typeset((text,), _KEYS.width, _KEYS.height, ((font, font),))
        return words._replace(height=_KEYS.height)  # All the labels then share a baseline.

    labels = list(map(label, keys))
    spare = (_KEYS.width - sum(each.width for each in labels)) // (len(labels) - 1)
    canvas.put(reduce(partial(beside, gap=max(spare, 4)), labels), _KEYS)
