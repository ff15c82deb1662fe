"""A turn in the Map style: the board on the left; who, the die and what to do on the right.

The map, the name and the die keep their places through a turn, so they are not sent again.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Final, TypeAlias

from wahoo_pi.render import die_faces, widgets
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEADER_HEIGHT, HEIGHT, Align, Box, Canvas
from wahoo_pi.render.fonts import MEDIUM, TIGHT, width_of
from wahoo_pi.render.minimap import FULL, LEAST, REDUCED, minimap
from wahoo_pi.render.sprites import NOTHING, Sprite, above, beside, icon
from wahoo_pi.render.text_fitting import LARGE_FIRST, UP_TO_MEDIUM, UP_TO_SMALL, Sizes, fit
from wahoo_pi.render.widgets import SLIM_CAP
from wahoo_pi.screens import Choose, Map, Menu, Prompt, Result, Tumble

_DIE: Final = 19
_UNDER_DIE: Final = HEADER_HEIGHT + _DIE + 1
_FOOT: Final = HEIGHT - SLIM_CAP
_CORNER: Final = 18
"""How far a long name or prompt may reach into the map's corner, where that is empty."""

_DieOfSize: TypeAlias = Callable[[int], Sprite] | None
_Arrangement: TypeAlias = Callable[[Box], None]
_Caption: TypeAlias = tuple[Sprite, Sprite]
"""Stacked, and in a row."""


def turn(canvas: Canvas, screen: Tumble | Choose | Result, shown: Map) -> None:
    match screen:
        case Tumble():
            _tumble(canvas, screen, shown)
        case Choose():
            _choose(canvas, screen, shown)
        case Result():
            die = partial(die_faces.die, screen.face) if screen.face else None
            _result(canvas, screen, shown, die)


def which_way(canvas: Canvas, screen: Menu, shown: Map) -> None:
    """Each hole has its key on the map. The places are listed too, as far as they fit."""

    def arrange(texts: list[str], side: Box) -> None:
        title = canvas.header.starting(side.left)
        canvas.first_that_fits(
            lambda: canvas.write((screen.title,), title),
            lambda: canvas.write((screen.title,), title.rows(0, BODY_TOP + 3), UP_TO_SMALL),
        )
        bottom = _foot(canvas, screen.roll, side) if screen.roll else HEIGHT
        top = BODY_TOP + (0 if texts[2:] and screen.roll else 3)
        for key, text in enumerate(texts, 1):
            rows = (top + (bottom - top) * n // max(len(texts), 2) for n in (key - 1, key))
            line = side.rows(*rows)
            cap = canvas.put(widgets.key_cap(canvas, key, SLIM_CAP), line, Align.LEFT)
            words = line.starting(cap.right + 2)
            # Two rows of medium type would run into the next place.
            one_row = width_of(MEDIUM, text) <= words.width
            canvas.write((text,), words, UP_TO_MEDIUM if one_row else UP_TO_SMALL)

    wordings = (
        [line.text for line in screen.lines],
        [line.value or line.label for line in screen.lines],
        [line.value for line in screen.lines],
    )
    _beside_map(canvas, shown, *(partial(arrange, texts) for texts in wordings))


def _tumble(canvas: Canvas, screen: Tumble, shown: Map) -> None:
    die = partial(die_faces.tumbling, screen.beat)
    if screen.over and screen.over.map and screen.beat == 0:
        _result(canvas, screen.over, screen.over.map, die)
        return

    def arrange(side: Box) -> None:
        _roll(canvas, screen.who, die, side)

    _beside_map(canvas, shown, arrange)


def _choose(canvas: Canvas, screen: Choose, shown: Map) -> None:
    die = partial(die_faces.die, screen.face)

    def keys(side: Box, height: int) -> None:
        widgets.key_row(canvas, screen, side.rows(HEIGHT - height, HEIGHT))

    def usual(side: Box) -> None:
        _headline(canvas, screen.lines[:1], _roll(canvas, screen.who, die, side))
        if screen.lines[1:]:
            canvas.write(screen.lines[1:], side.rows(_UNDER_DIE, _FOOT - 1), UP_TO_MEDIUM)
            keys(side, widgets.PLAIN)
        else:
            heights = (widgets.SLIM_MARKED, widgets.PLAIN) if screen.notes else ()
            canvas.first_that_fits(
                *(partial(notes_and_keys, side, height) for height in heights),
                partial(keys, side, widgets.MARKED),
            )

    def notes_and_keys(side: Box, height: int) -> None:
        canvas.write(screen.notes, side.rows(_UNDER_DIE, HEIGHT - height), UP_TO_SMALL)
        keys(side, height)

    def crowded(side: Box) -> None:
        _small_roll(canvas, screen.who, die, side)
        canvas.write(screen.lines, side.rows(BODY_TOP, _FOOT - 1), LARGE_FIRST)
        keys(side, widgets.PLAIN)

    _beside_map(canvas, shown, usual, crowded)


def _result(canvas: Canvas, screen: Result, shown: Map, die: _DieOfSize) -> None:
    lines, alert = screen.lines, screen.alert
    places: Iterable[str] = [""]
    if directions := screen.directions:
        lines = (directions.action,) if directions.unusual or not directions.alert else ()
        alert = directions.alert
        if directions.place:
            places = dict.fromkeys((directions.place, directions.landing))

    def usual(place: str, side: Box) -> None:
        """The alert, or else the first line, beside the die; the rest under it."""
        beside_die = _roll(canvas, screen.who, die, side)
        top = _UNDER_DIE + bool(alert)
        if alert:
            widgets.banner(canvas, alert, beside_die.rows(BODY_TOP, _UNDER_DIE))
        else:
            _headline(canvas, lines[:1], beside_die)
        rest = side.rows(top, _foot(canvas, screen.prompt, side))
        _over_place(canvas, lines if alert else lines[1:], place, rest, UP_TO_MEDIUM)

    def crowded(place: str, side: Box) -> None:
        _small_roll(canvas, screen.who, die, side)
        bottom = _foot(canvas, screen.prompt, side)
        if alert:
            words = fit((alert,), side.width - 2, 2 * SLIM_CAP, UP_TO_SMALL).sprite
            widgets.banner(canvas, alert, side.rows(bottom - words.height - 2, bottom))
            bottom -= words.height + 3
        _over_place(canvas, lines, place, side.rows(BODY_TOP, bottom), LARGE_FIRST)

    layouts = (usual, crowded) if die else (crowded,)
    arrangements = (partial(each, at) for each in layouts for at in places)
    _beside_map(canvas, shown, *arrangements, caption=_caption(canvas, screen))


def _caption(canvas: Canvas, screen: Result) -> _Caption | None:
    if screen.high_faces:
        stacked, in_a_row = (
            widgets.high_faces(canvas, screen.high_faces, row) for row in (False, True)
        )
        return stacked, in_a_row
    if screen.undo:
        words = canvas.typeset((screen.undo.text,), FULL, SLIM_CAP, UP_TO_SMALL)
        button = widgets.cap(canvas, screen.undo.button, SLIM_CAP)
        return above(words, button, 1), beside(words, button, 1)
    if screen.when:
        when = widgets.cap(canvas, screen.when, SLIM_CAP)
        return when, when
    return None


def _headline(canvas: Canvas, lines: tuple[str, ...], beside_die: Box) -> None:
    canvas.write(lines, beside_die.rows(BODY_TOP, beside_die.bottom))


def _over_place(canvas: Canvas, lines: tuple[str, ...], place: str, box: Box, sizes: Sizes) -> None:
    """Lines, then the landing place after the map's ring, so it is not read as a count to move."""
    if not place:
        canvas.write(lines, box, sizes)
        return
    if lines:
        words = canvas.write(lines, box.rows(box.top, box.top + SLIM_CAP), UP_TO_SMALL)
        box = box.rows(min(words.bottom + 1, box.bottom), box.bottom)

    def after_ring() -> None:
        ring = canvas.put(icon("ring"), box, Align.LEFT)
        canvas.write((place,), box.starting(ring.right + 2), UP_TO_MEDIUM)

    def alone() -> None:
        canvas.write((place,), box, UP_TO_MEDIUM)

    if width_of(TIGHT, place) <= box.width:  # the ring gives way to a place that fills its one row
        canvas.first_that_fits(after_ring, alone)
    else:
        after_ring()


def _beside_map(
    canvas: Canvas, shown: Map, *arrangements: _Arrangement, caption: _Caption | None = None
) -> None:
    """The first arrangement of words that fits. Only if none does is the map made smaller.

    The caption goes in a free corner of the full map, and under a smaller one.
    """

    def arrange(size: int, words: _Arrangement) -> None:
        minimap(canvas, shown, size, caption[0] if caption and size == FULL else NOTHING)
        if caption and size < FULL:
            under = Box(0, size, size, HEIGHT)
            canvas.first_that_fits(
                *(partial(canvas.put, form, under, Align.LEFT) for form in caption)
            )
        elif caption and canvas.crowded_map:
            canvas.misfits.append("overlapping: the map has no free corner")
        words(BODY.starting(size + 1))

    canvas.first_that_fits(
        *(partial(arrange, size, each) for size in (FULL, REDUCED, LEAST) for each in arrangements)
    )


def _roll(canvas: Canvas, who: str, die: _DieOfSize, side: Box) -> Box:
    """Draw the name with the die under it, and give the room beside the die."""
    header = canvas.header.starting(side.left)
    in_corner = header.starting(side.left - _CORNER).rows(0, SLIM_CAP + 1)
    canvas.first_that_fits(
        lambda: canvas.write((who,), header),
        lambda: canvas.write((who,), in_corner, UP_TO_SMALL, Align.RIGHT),
    )
    row = side.rows(HEADER_HEIGHT, HEADER_HEIGHT + _DIE)
    return row.starting(canvas.put(die(_DIE), row, Align.LEFT).right + 2) if die else row


def _small_roll(canvas: Canvas, who: str, die: _DieOfSize, side: Box) -> None:
    """The die and the name on one row, which leaves the rest for words."""
    header = canvas.header.starting(side.left)
    if die:
        row = header.rows(0, die_faces.SMALL)
        header = header.starting(canvas.put(die(die_faces.SMALL), row, Align.LEFT).right + 2)
    canvas.first_that_fits(
        lambda: canvas.write((who,), header),
        lambda: canvas.write((who,), header.rows(0, BODY_TOP), UP_TO_SMALL),
    )


def _foot(canvas: Canvas, prompt: Prompt, side: Box) -> int:
    """Draw what to press next, and say where the room above it ends."""

    def draw(height: int, reach: int) -> int:
        row = side.starting(side.left - reach).rows(HEIGHT - height, HEIGHT)
        sizes, align = (UP_TO_SMALL, Align.RIGHT) if reach else (UP_TO_MEDIUM, Align.LEFT)
        canvas.put(widgets.prompt_sprite(canvas, prompt.briefly, row, sizes, SLIM_CAP), row, align)
        return row.top - 1

    heights = (SLIM_CAP, widgets.CAP_HEIGHT)  # the second is for accents over tails
    return canvas.first_that_fits(
        *(partial(draw, height, reach) for height in heights for reach in (0, _CORNER))
    )
