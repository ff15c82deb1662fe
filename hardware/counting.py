"""Draws the manual's pictures of the named boards, and of how to count your own."""

from typing import Final

from wahoo_pi.drawing.board_svg import Placed, paint
from wahoo_pi.drawing.layout import Point, layout
from wahoo_pi.drawing.svg import INK, Sheet
from wahoo_pi.rules.board import BOARDS, CENTER, STANDARD, START, Board
from wahoo_pi.words import colors

_WOOD: Final = "#f6e7cc"
_PITCH: Final = 38
_LEFT, _RIGHT = 215, 845  # The notes stand in these two columns.


def default_hues(board: Board) -> tuple[str, ...]:
    return colors.hues(colors.for_seats((), board.seats))


def gallery() -> str:
    cell = 230
    sheet = Sheet("The named boards", cell * len(BOARDS), cell + 26)
    for n, board in enumerate(BOARDS.values()):
        center = (cell * (n + 0.5), cell / 2)
        _board(sheet, board, Placed(center, (cell - 16) / 2 / (layout(board).radius + 1)))
        sheet.text((center[0], cell + 8), board.name, 16, font_weight="bold")
    return sheet.svg()


def how_to_count() -> str:
    board, holes = STANDARD, layout(STANDARD)
    sheet, placed = Sheet("How to count a board", 1060, 650), Placed((530, 320), _PITCH)
    _board(sheet, board, placed)
    for place in range(board.turn_off + 1):
        sheet.text(placed.at(holes.point(0, place)), str(place), 13)
    sheet.text(placed.at(holes.point(0, CENTER)), "c", 13)
    notes = (
        (START, _LEFT, 0, "Count from here", "a color's start is 0"),
        (
            board.first_corner,
            _LEFT,
            0.5,
            f"first_corner = {board.first_corner}",
            "the first inner corner",
        ),
        (board.step, _LEFT, 0, f"step = {board.step}", "the next color's start"),
        (board.turn_off, _RIGHT, 0.6, f"turn_off = {board.turn_off}", "the last hole before home"),
        (board.home[-1], _RIGHT, 0.5, f"marbles = {board.marbles}", "the holes in one home"),
    )
    for place, column, lower, heading, detail in notes:
        hole = placed.at(holes.point(0, place))
        at = (column, hole[1] + lower * _PITCH)
        _point_out(sheet, hole, at)
        _note(sheet, at, heading, detail)
    _note(sheet, (_RIGHT, 60), f"seats = {board.seats}", "how many starts there are")
    return sheet.svg()


def _board(sheet: Sheet, board: Board, placed: Placed) -> None:
    holes = layout(board)
    edge = holes.radius + 1
    side = 2 * edge * placed.pitch
    sheet.box(placed.at((-edge, -edge)), side, side, rx=placed.pitch / 2, fill=_WOOD)
    paint(sheet, holes, placed, default_hues(board))
    for hole in holes.holes:
        radius = placed.pitch * 0.32
        sheet.circle(
            placed.at(hole), radius, fill="white", stroke="#8a6a42", stroke_width=radius / 9
        )


def _point_out(sheet: Sheet, hole: Point, note: Point) -> None:
    """Ring a hole, and lead a line to it between the rows, so that it crosses no other."""
    (x, y), ring = hole, _PITCH * 0.45
    side = 1 if note[0] > x else -1
    sheet.circle(hole, ring, fill="none", stroke=INK, stroke_width=3)
    path: tuple[Point, ...] = ((x + side * ring, y),)
    if note[1] != y:
        corner = ring * 0.707
        path = ((x + side * corner, y + corner), (x + side * _PITCH / 2, note[1]))
    sheet.line(*path, note, stroke_width=1.5)


def _note(sheet: Sheet, at: Point, heading: str, detail: str) -> None:
    x, anchor = (at[0] + 8, "start") if at[0] == _RIGHT else (at[0] - 8, "end")
    sheet.text((x, at[1]), heading, 18, anchor, font_weight="bold")
    sheet.text((x, at[1] + 21), detail, 14, anchor)
