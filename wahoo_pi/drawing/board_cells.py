"""Draws a board in character cells, in its true shape or unrolled into rows."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple, TypeAlias

from rich.style import Style
from rich.text import Text

from wahoo_pi.drawing.layout import MIDDLE, Layout, Point, next_base_slot
from wahoo_pi.rules.board import BASE, START
from wahoo_pi.rules.game import Game
from wahoo_pi.words.colors import is_light

WOOD: Final = "#dcb683"
BURNT: Final = "#5b3a1e"


class Cell(NamedTuple):
    text: str = " "
    ink: str = BURNT
    paint: str = WOOD


Rows: TypeAlias = list[list[Cell]]
Holes: TypeAlias = Mapping[Point, Cell]
"""This maps each hole to what it shows. Given room, its color spreads into a round patch."""


class Scale(NamedTuple):
    """A scale counts the cells from one hole to the next. A cell is twice as tall as it is wide."""

    columns: int
    rows: int


LARGE, MEDIUM, SLIM = Scale(4, 2), Scale(2, 1), Scale(1, 1)

# A patch lists (column, row, the part of that cell that it covers). Neighbors share the halves.
_PATCHES: Final = {
    LARGE: (
        *((-2, 0, "▐"), (-1, 0, "█"), (1, 0, "█"), (2, 0, "▌")),
        *((column, row, half) for column in (-1, 0, 1) for row, half in ((-1, "▄"), (1, "▀"))),
    ),
    MEDIUM: ((-1, 0, "▐"), (1, 0, "▌")),
    SLIM: (),
}
_OTHER_HALF: Final = {"▐": "▌", "▌": "▐", "▄": "▀", "▀": "▄"}


def shaped(holes: Holes, scale: Scale) -> Rows | None:
    """Draw the board as it lies on the table. Return None if two holes would share a cell."""
    columns = _snapped([x for x, _ in holes], scale.columns, margin=scale.columns // 2)
    rows = _snapped([y for _, y in holes], scale.rows, margin=scale.rows // 2)
    placed = dict(zip(zip(columns, rows, strict=True), holes.values(), strict=True))
    if len(placed) < len(holes):
        return None
    return _painted(placed, max(columns) + min(columns) + 1, max(rows) + min(rows) + 1, scale)


def unrolled(layout: Layout, holes: Holes, labels: Sequence[Sequence[Cell]], scale: Scale) -> Rows:
    """Draw a row for each seat: its label, its base, the track to the next start, and its home.

    The center ends the first row.
    """
    step, indent = layout.board.step, max(map(len, labels)) + 1
    placed = {}
    for seat in range(layout.board.seats):
        track = layout.track[seat * step : (seat + 1) * step]
        center = () if seat else (None, MIDDLE)
        lane = (*layout.base(seat), None, *track, None, *layout.homes[seat], *center)
        for n, point in enumerate(lane):
            if point:
                placed[indent + n * scale.columns, seat] = holes[point]
    rows = _painted(placed, max(placed)[0] + 2, len(labels), scale)
    for row, label in zip(rows, labels, strict=True):
        row[: len(label)] = label
    return rows


def plain(row: Sequence[Cell]) -> str:
    """Return a row as plain text without the painted patches, for output that has no color."""
    return "".join(" " if cell.text in _OTHER_HALF else cell.text for cell in row).rstrip()


def _snapped(lengths: list[float], cells_a_pitch: int, margin: int) -> list[int]:
    """Turn lengths into cell numbers, stretched so that both edges fall on a cell symmetrically."""
    least, span = min(lengths), max(lengths) - min(lengths)
    cells = round(span * cells_a_pitch)
    return [margin + round((length - least) / span * cells) for length in lengths]


def _painted(placed: Mapping[tuple[int, int], Cell], width: int, height: int, scale: Scale) -> Rows:
    rows = [[Cell()] * width for _ in range(height)]
    for (column, row), hole in placed.items():
        for right, down, part in _PATCHES[scale]:
            cells = rows[row + down]
            cells[column + right] = _covered(cells[column + right], part, hole.paint)
    for (column, row), hole in placed.items():
        first = column - len(hole.text) // 2
        rows[row][first : first + len(hole.text)] = [hole._replace(text=c) for c in hole.text]
    return rows


def _covered(under: Cell, part: str, paint: str) -> Cell:
    if part not in _OTHER_HALF:
        return Cell(paint=paint)
    return Cell(part, paint, under.ink if under.text == _OTHER_HALF[part] else under.paint)


def colored(rows: Rows) -> Text:
    lines = (
        Text.assemble(*((c.text, Style(color=c.ink, bgcolor=c.paint, bold=True)) for c in row))
        for row in rows
    )
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


MARKS: Final = "★◆▲●✚■"
"""Each seat has a mark, as on the web page, so that marbles can be told apart without color."""

HOLE, RING = "•", "○"
_LIGHT, _DARK = "#ffffff", "#16120e"
_PATH, _PRIMER = "#c99c64", "#e2d6c0"
_PAINT_STRENGTH: Final = 0.42


def empty(layout: Layout, hues: Sequence[str]) -> dict[Point, Cell]:
    """Return the empty board. Starts and the center stand out, as places are named by them."""
    holes = dict.fromkeys(layout.track, Cell(HOLE, paint=_PATH))
    holes[MIDDLE] = Cell(RING, paint=_PATH)
    for seat, hue in enumerate(hues):
        paint = thinned(hue)
        holes |= dict.fromkeys(layout.base(seat) + layout.homes[seat], Cell(HOLE, paint=paint))
        holes[layout.point(seat, START)] = Cell(RING, paint=paint)
    return holes


def in_play(layout: Layout, hues: Sequence[str], game: Game) -> dict[Point, Cell]:
    """Return the board with its marbles. One that a key would move shows that key."""
    holes = empty(layout, hues)
    keyed = None if game.state.over or game.state.roll_off else game.keyed_seat
    for seat in game.position.playing:
        places = game.referee.ranked(game.position.marbles, seat)
        for key, place in enumerate(places, start=1):
            slot = next_base_slot(places[: key - 1])
            point = layout.base(seat)[slot] if place == BASE else layout.point(seat, place)
            del holes[point]  # This moves it to the end, so it is painted over its neighbors.
            holes[point] = marble(hues[seat], str(key) if seat == keyed else MARKS[seat])
    return holes


def counted(layout: Layout, hues: Sequence[str]) -> dict[Point, Cell]:
    """Number the holes of the first seat's route, as positions write them."""
    board, holes = layout.board, empty(layout, hues)
    labels = {MIDDLE: "c"} | dict.fromkeys(layout.base(0), "b")
    labels |= {layout.point(0, place): str(place) for place in range(board.turn_off + 1)}
    labels |= {point: f"h{depth}" for depth, point in enumerate(layout.homes[0], start=1)}
    return holes | {point: Cell(text, _DARK, holes[point].paint) for point, text in labels.items()}


def marble(hue: str, text: str) -> Cell:
    return Cell(text, _DARK if is_light(hue) else _LIGHT, hue)


def thinned(hue: str) -> str:
    """Blend a hue with the wood, so that a marble of that hue shows against it."""
    mixed = (
        round(under + (paint - under) * _PAINT_STRENGTH)
        for under, paint in zip(_channels(_PRIMER), _channels(hue), strict=True)
    )
    return "#" + bytes(mixed).hex()


def _channels(hue: str) -> bytes:
    return bytes.fromhex(hue.removeprefix("#"))
