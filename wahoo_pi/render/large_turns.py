"""A turn in the Large style: big words and no map. The die and the name keep their places."""

from collections.abc import Callable
from functools import partial
from typing import Final, TypeAlias

from wahoo_pi.render import die_faces, widgets
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, WHOLE, WIDTH, Align, Box, Canvas
from wahoo_pi.render.fonts import TIGHT, tidy, width_of
from wahoo_pi.render.sprites import Sprite, beside
from wahoo_pi.render.text_fitting import LARGE_FIRST, UP_TO_BOLD, UP_TO_LARGE, UP_TO_SMALL
from wahoo_pi.render.widgets import CAP_HEIGHT, SLIM_CAP
from wahoo_pi.screens import Candidate, Choose, Prompt, Result, Tumble

_DIE: Final = 27
_UNDER_DIE: Final = _DIE + 2
_TALLEST_ROW: Final = 16
_ASIDE: Final = 46
_UNDER_ASIDE: Final = BODY_TOP + 2
_NOT_SMALL: Final = UP_TO_LARGE[: -len(UP_TO_SMALL)]
_DieOfSize: TypeAlias = Callable[[int], Sprite] | None


def turn(canvas: Canvas, screen: Tumble | Choose | Result) -> None:
    match screen:
        case Tumble(over=Result() as over, beat=0):
            _result(canvas, over, partial(die_faces.tumbling, 0))
        case Tumble():
            _roll(canvas, screen.who, partial(die_faces.tumbling, screen.beat), _DIE)
        case Choose():
            _choose(canvas, screen)
        case Result():
            _result(canvas, screen, partial(die_faces.die, screen.face) if screen.face else None)


def _choose(canvas: Canvas, screen: Choose) -> None:
    """A row for each marble that can move: its key, where it is, and what it would do."""
    die, count = partial(die_faces.die, screen.face), len(screen.candidates)

    def marbles(top: int) -> None:
        height = min((HEIGHT - top + 1) // max(count, 1), _TALLEST_ROW)
        for n, candidate in enumerate(reversed(screen.candidates)):
            bottom = HEIGHT - n * height
            _candidate(canvas, screen, candidate, WHOLE.rows(bottom - height + 1, bottom))

    def usual() -> None:
        canvas.write(screen.lines[:1], _roll(canvas, screen.who, die, _DIE))
        rest_and_marbles(screen.lines[1:], _UNDER_DIE)

    def crowded(rest: tuple[str, ...]) -> None:
        _small_roll(canvas, screen.who, die, screen.lines[:1])
        rest_and_marbles(rest, _UNDER_ASIDE + 1)

    def rest_and_marbles(rest: tuple[str, ...], top: int) -> None:
        least = HEIGHT + 1 - count * CAP_HEIGHT
        if least < top:
            canvas.misfits.append("clipped: no room for the marbles")
        elif rest:
            canvas.write(rest, WHOLE.rows(top, least - 1))
            marbles(least)
        else:
            marbles(top)

    # Four marbles leave room for the first line alone. On lower rows their keys could not be read.
    canvas.first_that_fits(usual, partial(crowded, screen.lines[1:]), partial(crowded, ()))


def _candidate(canvas: Canvas, screen: Choose, candidate: Candidate, row: Box) -> None:
    key = candidate.keys[0]
    cap = widgets.key_cap(canvas, key, min(row.height, CAP_HEIGHT))
    for other in candidate.keys[1:]:
        cap = beside(cap, widgets.key_cap(canvas, other, cap.height), 1)
    words = row.starting(canvas.put(cap, row, Align.LEFT).right + 3)
    mark = screen.keys[key - 1]

    def marked() -> None:
        assert mark
        left = canvas.put(widgets.mark(mark), row, Align.RIGHT).left
        canvas.write((candidate.place,), words.ending(left - 2))

    if mark and row.height >= widgets.mark(mark).height:
        canvas.first_that_fits(marked, lambda: canvas.write((candidate.place,), words))
    else:
        canvas.write((candidate.place,), words)


def _result(canvas: Canvas, screen: Result, die: _DieOfSize) -> None:
    """A move is two rows: after a dot where the marble is, and after an arrow where it lands."""
    who, alert = screen.who, screen.alert
    lines = (f"• {screen.subject}", *screen.lines) if screen.subject else screen.lines
    if directions := screen.directions:
        action = [directions.action] if directions.unusual else []
        lines, alert = (
            (*action, f"• {directions.origin}", f"→ {directions.landing}"),
            directions.alert,
        )

    def foot(height: int, prompt: Prompt = screen.prompt) -> int:
        """Draw the prompt and any alert over it, and say where the room above them ends."""
        row = WHOLE.rows(HEIGHT - height, HEIGHT)
        if screen.high_faces:
            hint = widgets.high_faces(canvas, screen.high_faces, in_a_row=True)
            row = row.ending(canvas.put(hint, row, Align.RIGHT).left - 2)
        if screen.when:
            row = row.ending(canvas.write((screen.when,), row, UP_TO_BOLD, Align.RIGHT).left - 2)
        sizes = UP_TO_SMALL if height == SLIM_CAP else LARGE_FIRST
        cap = min(height, CAP_HEIGHT)
        canvas.put(widgets.prompt_sprite(canvas, prompt, row, sizes, cap), row, Align.LEFT)
        if not alert:
            return row.top - 1
        banner = WHOLE.rows(row.top - 1 - CAP_HEIGHT, row.top - 1)
        widgets.banner(canvas, alert, banner)
        return banner.top - 1

    def usual(foot_height: int) -> None:
        first = _roll(canvas, who, die, _DIE)
        written = canvas.first_that_fits(
            lambda: canvas.write(lines[:1], first, _NOT_SMALL),
            lambda: canvas.write(tuple(line.removeprefix("• ") for line in lines[:1]), first),
        )
        top = max(_UNDER_DIE, written.bottom + 1)  # a tail must not touch the next row
        canvas.write(lines[1:], WHOLE.rows(top, foot(foot_height)))

    def crowded(foot_height: int) -> None:
        _roll(canvas, who, die, die_faces.SMALL)
        canvas.write(lines, BODY.rows(BODY_TOP, foot(foot_height)), LARGE_FIRST)

    def fullest(prompt: Prompt) -> None:
        _small_roll(canvas, who, die, lines[:1])
        canvas.write(lines[1:], BODY.rows(_UNDER_ASIDE + 1, foot(SLIM_CAP, prompt)))

    heights = (
        (CAP_HEIGHT, SLIM_CAP) if alert or lines[2:] else (_TALLEST_ROW - 2, CAP_HEIGHT, SLIM_CAP)
    )
    canvas.first_that_fits(
        *(partial(usual, height) for height in heights if die),
        *(partial(crowded, height) for height in heights),
        *(partial(fullest, prompt) for prompt in (screen.prompt, screen.prompt.briefly)),
    )


def _small_roll(canvas: Canvas, who: str, die: _DieOfSize, aside: tuple[str, ...]) -> None:
    """A small die, the name, and a few words beside the name."""
    header = canvas.header
    right = max(header.right - _ASIDE - 2, die_faces.SMALL + 3 + width_of(TIGHT, tidy(who)))
    right = min(right, header.right - _ASIDE // 2)
    _roll(canvas, who, die, die_faces.SMALL, right)
    canvas.write(aside, header.starting(right + 2).rows(0, _UNDER_ASIDE), UP_TO_SMALL)


def _roll(canvas: Canvas, who: str, die: _DieOfSize, size: int, right: int = WIDTH) -> Box:
    """Draw the die and whose it is, and give the room under the name."""
    left = canvas.put(die(size), Box(0, 0, size, size)).right + 3 if die else 0
    canvas.write((who,), canvas.header.starting(left).ending(min(right, canvas.header.right)))
    return BODY.starting(left).rows(BODY_TOP, _UNDER_DIE)
