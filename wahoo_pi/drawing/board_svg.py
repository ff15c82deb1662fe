"""Draws a board in SVG, with painted lanes or as a true-to-scale drilling template."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from wahoo_pi.drawing.layout import Layout, Point, layout
from wahoo_pi.drawing.svg import INK, Sheet, Value
from wahoo_pi.rules.board import START, Board
from wahoo_pi.rules.errors import WahooError

USUAL_MARBLE: Final = 16.0
MIN_MARBLE, MAX_MARBLE, MAX_PITCH = 6, 50, 100
FINGER_ROOM: Final = 6
SCALE_BAR: Final = 100

_MARGIN, _HEADING = 10, 36
_LEAST_WIDTH: Final = 190  # The heading needs this many millimetres.
_GRID: Final = 50
_FAINT: Final = "#c9ccd2"


class Placed(NamedTuple):
    """This says where a board lies on a sheet, and how large it is."""

    center: Point
    pitch: float

    def at(self, hole: Point) -> Point:
        return self.center[0] + hole[0] * self.pitch, self.center[1] + hole[1] * self.pitch


def paint(sheet: Sheet, holes: Layout, placed: Placed, hues: Sequence[str]) -> None:
    """Paint the line of the track, and each color's base, start and home."""
    loop = map(placed.at, (*holes.track, holes.track[0]))
    sheet.line(*loop, stroke=_FAINT, stroke_width=placed.pitch / 12)
    reach = placed.pitch * 0.44
    # White would not show on paper without an outline.
    style: dict[str, Value] = {"fill_opacity": 0.6, "stroke": _FAINT, "stroke_width": reach / 20}
    for seat, hue in enumerate(hues):
        lane = (holes.point(seat, holes.board.turn_off), holes.homes[seat][-1])
        sheet.line(*map(placed.at, lane), stroke=hue, stroke_width=placed.pitch / 12)
        for hole in (*holes.base(seat), holes.point(seat, START), *holes.homes[seat]):
            sheet.circle(placed.at(hole), reach, fill=hue, **style)


def template(
    board: Board, hues: Sequence[str], marble: float = USUAL_MARBLE, pitch: float | None = None
) -> str:
    """Return the template, in millimetres. `pitch` is the distance between holes."""
    pitch = marble + FINGER_ROOM if pitch is None else pitch
    _check_sizes(marble, pitch)
    holes, title = layout(board), f"Wahoo drilling template: {board.name} board"
    side, drill = round(2 * (holes.radius + 1) * pitch), round(marble * 0.75)
    width = max(side + 2 * _MARGIN, _LEAST_WIDTH)
    sheet = Sheet(title, width, _HEADING + side + _MARGIN, "mm")
    sheet.text((_MARGIN, 9), title, 5, "start", font_weight="bold")
    sizes = (
        f"Wood {side} x {side} mm. {len(holes.holes)} holes, {pitch:g} mm apart. "
        f"For {marble:g} mm marbles, drill {drill} mm wide and {round(marble / 3)} mm deep."
    )
    sheet.text((_MARGIN, 16), sizes, 3.2, "start")
    scale_bar(sheet, (_MARGIN, 26))
    _grid(sheet, side)
    placed = Placed((_MARGIN + side / 2, _HEADING + side / 2), pitch)
    paint(sheet, holes, placed, hues)
    for hole in holes.holes:
        drill_mark(sheet, placed.at(hole), drill)
    return sheet.svg()


def drill_mark(sheet: Sheet, center: Point, diameter: float) -> None:
    """Draw a hole's outline, with a cross for the awl."""
    (x, y), arm = center, min(2.5, diameter / 3)
    sheet.circle(center, diameter / 2, fill="white", stroke=INK, stroke_width=0.3)
    sheet.line((x - arm, y), (x + arm, y), stroke_width=0.2)
    sheet.line((x, y - arm), (x, y + arm), stroke_width=0.2)


def scale_bar(sheet: Sheet, left: Point) -> None:
    x, y = left
    sheet.line(left, (x + SCALE_BAR, y), stroke_width=0.4, id="scale-bar")
    for along in range(0, SCALE_BAR + 1, 10):
        sheet.line((x + along, y), (x + along, y - (1.5 if along % 50 else 3)), stroke_width=0.3)
    sheet.text((x, y + 3.5), f"Print at 100%. This bar must measure {SCALE_BAR} mm.", 3.2, "start")


def _grid(sheet: Sheet, side: float) -> None:
    """Draw the edge of the wood, and lines by which to join the pages of a tiled print."""
    for along in range(_GRID, int(side), _GRID):
        x, y = _MARGIN + along, _HEADING + along
        sheet.line((x, _HEADING), (x, _HEADING + side), stroke=_FAINT, stroke_width=0.15)
        sheet.line((_MARGIN, y), (_MARGIN + side, y), stroke=_FAINT, stroke_width=0.15)
    sheet.box((_MARGIN, _HEADING), side, side, fill="none", stroke=INK, stroke_width=0.5)


def _check_sizes(marble: float, pitch: float) -> None:
    if not MIN_MARBLE <= marble <= MAX_MARBLE:
        raise WahooError(
            f"a marble must be from {MIN_MARBLE} to {MAX_MARBLE} mm across, not {marble:g}",
            f"most are {USUAL_MARBLE:g}",
        )
    if not marble < pitch <= MAX_PITCH:
        raise WahooError(
            f"the pitch must be more than the marble's {marble:g} mm and at most {MAX_PITCH}, "
            f"not {pitch:g}",
            f"try {marble + FINGER_ROOM:g}",
        )
