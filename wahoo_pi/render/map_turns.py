"""Draws a turn in the Map style: the board on the left, and three things beside it.

The head has the die and who rolled it, the line says what happened, and the lit foot is what to
press next. None of them ever moves, so the eye knows where to look and few bytes are sent again.
"""

from functools import partial
from typing import Final

from wahoo_pi.render import die_faces, widgets
from wahoo_pi.render.canvas import HEIGHT, WIDTH, Align, Box, Canvas
from wahoo_pi.render.minimap import FULL, minimap
from wahoo_pi.render.sprites import Sprite, icon
from wahoo_pi.render.text_fitting import UP_TO_MEDIUM, UP_TO_SMALL
from wahoo_pi.rules.board import BASE, KEY_COUNT
from wahoo_pi.screens import Choose, Map, Result, Tumble
from wahoo_pi.words.narration import Directions

DIE: Final = 19
HEAD: Final = Box(FULL + 1, 0, WIDTH, DIE)
LINE: Final = HEAD.rows(DIE + 1, 39)
FOOT: Final = HEAD.rows(LINE.bottom + 1, HEIGHT)

_KEYS: Final = FOOT.rows(HEIGHT - widgets.PLATE, HEIGHT)
_MARKS: Final = FOOT.rows(_KEYS.top - 1 - widgets.MARK_HEIGHT, _KEYS.top - 1)
_DASH: Final = Sprite(0b11111, 5, 1)


def turn(canvas: Canvas, screen: Tumble | Choose | Result, shown: Map) -> None:
    match screen:
        case Tumble(over=Result(map=Map() as earlier) as over, beat=0):
            _result(canvas, over, earlier, die_faces.tumbling(0, DIE))
        case Tumble():
            minimap(canvas, shown, FULL)
            _head(canvas, die_faces.tumbling(screen.beat, DIE), screen.who)
        case Choose():
            _choose(canvas, screen, shown)
        case Result(face=int(face)):
            _result(canvas, screen, shown, die_faces.die(face, DIE))
        case Result():
            _before_a_roll(canvas, screen, shown)


def _head(canvas: Canvas, die: Sprite, who: str, is_done: bool = False, when: str = "") -> None:
    left = canvas.put(die, HEAD, Align.LEFT).right + 2
    widgets.roller(canvas, who, canvas.header.starting(left), is_done, when)


def _before_a_roll(canvas: Canvas, screen: Result, shown: Map) -> None:
    """Draws a turn that has no die yet. A lesson has the head for its first line."""
    minimap(canvas, shown, FULL)
    title, *lines = screen.lesson or (screen.who, *screen.lines)
    widgets.roller(canvas, title, canvas.header.starting(HEAD.left), is_done=True)
    write = widgets.rows_of_words if screen.lesson else widgets.few_words
    write(canvas, tuple(lines), LINE, UP_TO_MEDIUM)
    widgets.lit_foot(canvas, screen.prompt, screen.also, FOOT)


def _result(canvas: Canvas, screen: Result, shown: Map, die: Sprite) -> None:
    minimap(canvas, shown, FULL)
    _head(canvas, die, screen.who, is_done=True, when=screen.when)
    if screen.lesson:
        widgets.rows_of_words(canvas, screen.lesson, LINE, UP_TO_SMALL)
    elif screen.directions:
        _move(canvas, screen.directions, shown)
    else:
        _without_a_move(canvas, screen.lines)
    widgets.lit_foot(canvas, screen.prompt, screen.also, FOOT)


def _without_a_move(canvas: Canvas, lines: tuple[str, ...]) -> None:
    """Writes what happened and why. A long reason runs on, so that "no move" is not dropped."""
    wordings = (lines, (": ".join(lines),)) if len(lines) == 2 else ()
    canvas.first_that_fits(
        *(partial(widgets.rows_of_words, canvas, each, LINE, UP_TO_MEDIUM) for each in wordings),
        partial(widgets.few_words, canvas, lines, LINE, UP_TO_MEDIUM),
    )


def _move(canvas: Canvas, directions: Directions, shown: Map) -> None:
    """Writes where the marble lands, under anything about the move that the map does not tell."""
    comes_out = shown.trail is not None and shown.trail.places[0] == BASE
    action = directions.action if directions.unusual or (comes_out and not directions.alert) else ""
    news = tuple(filter(None, (action, directions.alert)))
    if not news:
        forms = directions.place, directions.landing
        canvas.first_that_fits(*(partial(_after_ring, canvas, form) for form in forms))
    elif news[1:]:
        widgets.few_words(canvas, news, LINE, UP_TO_SMALL)
    else:
        canvas.first_that_fits(
            # Without the arrow, "RED start" reads as an order to RED.
            partial(canvas.write, (*news, f"→ {directions.landing}"), LINE, UP_TO_SMALL),
            partial(widgets.rows_of_words, canvas, (*news, directions.landing), LINE, UP_TO_SMALL),
            partial(widgets.few_words, canvas, news, LINE, UP_TO_MEDIUM),
        )


def _after_ring(canvas: Canvas, place: str) -> None:
    """The map's ring comes first, so that the place is not read as a count of holes to move."""
    ring = canvas.put(icon("ring"), LINE, Align.LEFT)
    canvas.write((place,), LINE.starting(ring.right + 2), UP_TO_MEDIUM)


def _choose(canvas: Canvas, screen: Choose, shown: Map) -> None:
    minimap(canvas, shown, FULL)
    _head(canvas, die_faces.die(screen.face, DIE), screen.who)
    lines, lit = screen.lesson or screen.lines, screen.lit_keys

    def with_marks() -> None:
        widgets.rows_of_words(canvas, lines, LINE.rows(LINE.top, _MARKS.top - 1), UP_TO_MEDIUM)
        for key, mark in enumerate(screen.keys, 1):
            if mark and key in lit:
                canvas.put(widgets.mark(mark), _MARKS.column(key - 1, KEY_COUNT))

    def without_marks() -> None:
        widgets.few_words(canvas, lines, LINE.rows(LINE.top, _KEYS.top - 1), UP_TO_SMALL)

    canvas.first_that_fits(with_marks, without_marks)
    for key, mark in enumerate(screen.keys, 1):
        cell = _KEYS.column(key - 1, KEY_COUNT)
        if key in lit or key in screen.movable_keys:
            canvas.put(widgets.big_key(canvas, key, cell, lit=key in lit), cell)
        elif mark is None:
            canvas.put(_DASH, cell)
