"""Draws a turn in the Large style: big words and no map.

As beside the map, the die and its roller are at the top, and what is lit is what to press. A place
after a dot is where a marble is, and a place after an arrow is where it lands.
"""

from functools import partial
from typing import Final

from wahoo_pi.render import die_faces, widgets
from wahoo_pi.render.canvas import BODY_TOP, HEIGHT, WHOLE, Align, Box, Canvas
from wahoo_pi.render.sprites import Sprite, beside
from wahoo_pi.render.text_fitting import LARGE_FIRST, UP_TO_LARGE, UP_TO_MEDIUM, UP_TO_SMALL
from wahoo_pi.render.widgets import CAP_HEIGHT, PLATE
from wahoo_pi.screens import Candidate, Choose, Result, Tumble

_DIE: Final = 27
_UNDER_DIE: Final = _DIE + 2
_FOOT: Final = WHOLE.rows(HEIGHT - PLATE, HEIGHT)
_ASIDE: Final = Box(62, 0, WHOLE.right, 19)
"""The first words go here when the rows below need all the room."""
_TALLEST_ROW: Final = 16


def turn(canvas: Canvas, screen: Tumble | Choose | Result) -> None:
    match screen:
        case Tumble(over=Result() as over, beat=0):
            _result(canvas, over, in_the_air=True)
        case Tumble():
            _head(canvas, die_faces.tumbling(screen.beat, _DIE), screen.who)
        case Choose():
            _choose(canvas, screen)
        case Result():
            _result(canvas, screen)


def _head(canvas: Canvas, die: Sprite, who: str, is_done: bool = False) -> Box:
    """Draws the die and its roller, and returns the room under the name."""
    left = canvas.put(die, Box(0, 0, die.width, die.height)).right + 3
    widgets.roller(canvas, who, canvas.header.starting(left), is_done)
    return WHOLE.starting(left).rows(BODY_TOP, _UNDER_DIE)


def _small_head(
    canvas: Canvas, die: Sprite, who: str, aside: tuple[str, ...], is_done: bool = False
) -> int:
    """Draws a small die, its roller and a few words. Returns the first free row."""
    left = canvas.put(die, Box(0, 0, die.width, die.height)).right + 2
    header = canvas.header.starting(left)
    if not aside:
        widgets.roller(canvas, who, header, is_done)
        return BODY_TOP
    widgets.roller(canvas, who, header.ending(_ASIDE.left - 3), is_done)
    widgets.few_words(canvas, aside, _ASIDE.ending(header.right), UP_TO_SMALL)
    return _ASIDE.bottom


def _result(canvas: Canvas, screen: Result, in_the_air: bool = False) -> None:
    def die(size: int) -> Sprite:
        assert screen.face
        return die_faces.tumbling(0, size) if in_the_air else die_faces.die(screen.face, size)

    def under(top: int) -> Box:
        return WHOLE.rows(top, _FOOT.top - 1)

    def with_large_die() -> None:
        canvas.write(rows[:1], _head(canvas, die(_DIE), who, is_done=True))
        canvas.write(rows[1:], under(_UNDER_DIE + 1))

    def with_small_die(aside: int) -> None:
        top = _small_head(canvas, die(die_faces.SMALL), who, rows[:aside], is_done=True)
        widgets.rows_of_words(canvas, rows[aside:], under(top), LARGE_FIRST)

    rows, who = _rows(screen), ", ".join(filter(None, (screen.who, screen.when)))
    if screen.face is None:
        widgets.roller(canvas, who, canvas.header, is_done=True)
        widgets.few_words(canvas, rows, under(BODY_TOP), UP_TO_LARGE)
    else:
        usual = [with_large_die] if len(rows) < 3 else []
        canvas.first_that_fits(*usual, partial(with_small_die, 0), partial(with_small_die, 1))
    widgets.lit_foot(canvas, screen.prompt, screen.also, _FOOT)


def _rows(screen: Result) -> tuple[str, ...]:
    """Returns the words of a result. A lesson stands in for the alert, which it repeats."""
    lesson = " ".join(screen.lesson)
    if directions := screen.directions:
        action = directions.action if directions.unusual and not lesson else ""
        places = f"• {directions.origin}", f"→ {directions.landing}"
        return tuple(filter(None, (action, lesson or directions.alert, *places)))
    subject = screen.subject and f"• {screen.subject}"
    lines = (*screen.lines[:1], lesson) if lesson else screen.lines
    return tuple(filter(None, (subject, *lines, screen.alert)))


def _choose(canvas: Canvas, screen: Choose) -> None:
    """Draws a row for each key that can be pressed."""
    lines, count = screen.lesson or screen.lines, len(screen.candidates)
    least = HEIGHT + 1 - count * CAP_HEIGHT

    def candidates(top: int) -> None:
        height = min((HEIGHT - top + 1) // max(count, 1), _TALLEST_ROW)
        for n, candidate in enumerate(reversed(screen.candidates)):
            bottom = HEIGHT - n * height
            _candidate(canvas, screen, candidate, WHOLE.rows(bottom - height + 1, bottom))

    def with_large_die() -> None:
        canvas.write(lines[:1], _head(canvas, die_faces.die(screen.face, _DIE), screen.who))
        if lines[1:]:
            canvas.write(
                lines[1:], WHOLE.rows(_UNDER_DIE, max(least - 1, _UNDER_DIE)), UP_TO_MEDIUM
            )
        candidates(least if lines[1:] else _UNDER_DIE)

    def with_small_die() -> None:
        die = die_faces.die(screen.face, die_faces.SMALL)
        candidates(_small_head(canvas, die, screen.who, lines))

    canvas.first_that_fits(*[with_large_die] * (least >= _UNDER_DIE), with_small_die)


def _candidate(canvas: Canvas, screen: Choose, candidate: Candidate, row: Box) -> None:
    key, height = candidate.keys[0], min(row.height, CAP_HEIGHT)
    is_lit = key in screen.lit_keys
    cap = widgets.key_cap(canvas, key, height, is_lit)
    for other in candidate.keys[1:]:
        cap = beside(cap, widgets.key_cap(canvas, other, height, is_lit), 1)
    room = row.starting(canvas.put(cap, row, Align.LEFT).right + 3)
    words = (f"{'→' if screen.landings else '•'} {candidate.place}",)

    def marked() -> None:
        mark = screen.keys[key - 1]
        left = canvas.put(widgets.mark(mark), row, Align.RIGHT).left if mark else row.right
        canvas.write(words, room.ending(left - 2))

    canvas.first_that_fits(marked, lambda: widgets.few_words(canvas, words, room, UP_TO_LARGE))
