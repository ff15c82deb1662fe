"""Draws the panel and the board in characters, and arranges them in a terminal of any size."""

from math import ceil
from typing import Final, NamedTuple

from PIL import Image
from rich.cells import cell_len, set_cell_size

from wahoo_pi.drawing import board_cells
from wahoo_pi.drawing.board_cells import (
    LARGE,
    MEDIUM,
    SLIM,
    WOOD,
    Cell,
    Rows,
    Scale,
    shaped,
    unrolled,
)
from wahoo_pi.drawing.layout import layout
from wahoo_pi.rules.board import Seat
from wahoo_pi.ui.signals import Snapshot
from wahoo_pi.words import colors
from wahoo_pi.words.language import say_in
from wahoo_pi.words.vocabulary import Words


class Dots(NamedTuple):
    """These characters can show every pattern of a small block of pixels."""

    pixels: tuple[tuple[int, int], ...]
    """This gives each bit's (x, y) in the block, lowest bit first."""
    characters: str

    @property
    def block(self) -> tuple[int, int]:
        right, bottom = max(self.pixels)
        return right + 1, bottom + 1


BRAILLE = Dots(
    ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)),
    # Some fonts draw the blank braille character as eight hollow dots.
    " " + "".join(chr(0x2800 + bits) for bits in range(1, 256)),
)
HALF_BLOCKS = Dots(((0, 0), (0, 1)), " ▀▄█")


def in_characters(image: Image.Image, dots: Dots) -> str:
    lit, (wide, tall) = image.convert("L").tobytes(), dots.block
    offsets = [(y * image.width + x, 1 << bit) for bit, (x, y) in enumerate(dots.pixels)]

    def character(corner: int) -> str:
        return dots.characters[sum(bit for offset, bit in offsets if lit[corner + offset])]

    return "\n".join(
        "".join(character(top * image.width + left) for left in range(0, image.width, wide))
        for top in range(0, image.height, tall)
    )


TO_PLAY, WON = "►", "♛"
LABEL_WIDTH = 15


class TerminalBoard:
    """This draws the game on screen. During set-up it draws the chosen board, empty.

    Dice and turns has no board, so only its players are drawn.
    """

    def __init__(self, snapshot: Snapshot) -> None:
        self._game = game = snapshot.game
        chosen = snapshot.chosen
        setup = chosen.roster.named(game) if game else chosen.setup()
        self._layout = layout(setup.board)
        self._has_marbles = not setup.dice
        self._hues = colors.hues(setup.colors)
        self._words = Words.of(say_in(snapshot.language), setup)
        if game:
            self._holes = board_cells.in_play(self._layout, self._hues, game)
        else:
            self._holes = board_cells.empty(self._layout, self._hues)

    def shaped(self, scale: Scale) -> Rows | None:
        """Draw the board in its true shape above its players. Return None if it cannot fit.

        Slanting rows of holes can be counted along only at the large scale.
        """
        if not self._has_marbles:
            return self._labels()
        is_square = all((2 * length).is_integer() for hole in self._holes for length in hole)
        rows = shaped(self._holes, scale) if is_square or scale == LARGE else None
        if rows is None:
            return None
        width, labels = max(len(rows[0]), LABEL_WIDTH), self._labels()
        # This makes the rows equally long.
        abreast = ceil(len(labels) / ceil(len(labels) / (width // LABEL_WIDTH)))
        rows.append([])
        for first in range(0, len(labels), abreast):
            rows.append([cell for label in labels[first : first + abreast] for cell in label])
        return [_centered(row, width) for row in rows]

    def unrolled(self, width: int) -> Rows:
        """Draw one row for each player, spaced as widely as `width` allows."""
        if not self._has_marbles:
            return self._labels()
        rows = unrolled(self._layout, self._holes, self._labels(), MEDIUM)
        if len(rows[0]) <= width:
            return rows
        return unrolled(self._layout, self._holes, self._labels(), SLIM)

    def _labels(self) -> Rows:
        return [self._label(seat) for seat in range(len(self._hues))]

    def _label(self, seat: Seat) -> list[Cell]:
        hue = self._hues[seat]
        if self._game and seat not in self._game.position.playing:
            hue, mark = board_cells.thinned(hue), board_cells.HOLE
        else:
            mark = board_cells.MARKS[seat]
        return [
            Cell(self._sign(seat)),
            Cell("▐", hue, WOOD),
            board_cells.marble(hue, mark),
            Cell("▌", hue, WOOD),
            *_spelled(self._words.who(seat), LABEL_WIDTH - 4),
        ]

    def _sign(self, seat: Seat) -> str:
        if self._game is None:
            return " "
        state = self._game.state
        if seat in state.winners:
            return WON
        return TO_PLAY if seat == state.position.turn and not state.over else " "


def _spelled(name: str, width: int) -> list[Cell]:
    """Return a cell for each column. A wide letter is followed by an empty cell."""
    letters = set_cell_size("".join(c for c in name if c.isprintable() and cell_len(c)), width)
    return [cell for letter in letters for cell in (Cell(letter), Cell(""))[: cell_len(letter)]]


def _centered(row: list[Cell], width: int) -> list[Cell]:
    spare = width - len(row)
    return [Cell()] * (spare // 2) + row + [Cell()] * (spare - spare // 2)


_PANEL: Final = (128, 64)
_FRAME: Final = (4, 2)  # A border adds these columns and rows to the device, and to the board.
_GAP: Final = 1
_KEY_ROWS, _TALL_KEY, _WORD_ROWS = 2, 3, 2


class Plan(NamedTuple):
    dots: Dots | None
    """This is None if not even braille fits. The screen is then told in words alone."""
    board: Rows
    beside: bool = True
    """The board is to the right of the device, or else under it."""
    framed: bool = False
    flat: bool = False
    """Each key is one row tall, and the screen's words are not repeated under the keys."""

    @property
    def panel_size(self) -> tuple[int, int]:
        if self.dots is None:
            return 0, _WORD_ROWS
        wide, tall = self.dots.block
        return _PANEL[0] // wide, _PANEL[1] // tall

    @property
    def size(self) -> tuple[int, int]:
        panel_x, panel_y = self.panel_size
        border_x, border_y = _FRAME if self.framed else (0, 0)
        below_panel = _KEY_ROWS if self.flat else _KEY_ROWS * _TALL_KEY + _WORD_ROWS
        device_x, device_y = panel_x + border_x, panel_y + below_panel + border_y
        board_x, board_y = len(self.board[0]) + border_x, len(self.board) + border_y
        if self.beside:
            return device_x + _GAP + board_x, max(device_y, board_y)
        return max(device_x, board_x), device_y + board_y


def plan(drawing: TerminalBoard, width: int, height: int) -> Plan:
    """Choose an arrangement. A board in its true shape matters more than a larger panel."""
    large, medium, slim = (drawing.shaped(scale) or [] for scale in (LARGE, MEDIUM, SLIM))
    lanes = drawing.unrolled(width)
    best_first = (
        Plan(HALF_BLOCKS, large, framed=True),
        Plan(BRAILLE, large, framed=True),
        Plan(BRAILLE, medium, framed=True),
        Plan(BRAILLE, slim),
        Plan(HALF_BLOCKS, lanes, beside=False, framed=True),
        Plan(BRAILLE, lanes, beside=False, flat=True),
        Plan(None, lanes, beside=False, flat=True),
    )
    fitting = (p for p in best_first if p.board and p.size[0] <= width and p.size[1] <= height)
    return next(fitting, Plan(None, [], flat=True))
