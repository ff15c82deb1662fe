"""Draws the faceplate of the recommended build, true to scale. Lengths are in millimetres."""

from typing import Final

from wahoo_pi.drawing.board_svg import drill_mark, scale_bar
from wahoo_pi.drawing.layout import Point
from wahoo_pi.drawing.svg import INK, Sheet

WIDTH, HEIGHT = 130, 140
WINDOW: Final = (57, 30)  # This is a 2.42" panel's lit area, with a millimetre to spare all round.
SMALL_WINDOWS: Final = {'1.3"': (31.5, 17), '0.96"': (24, 13)}
KEY, ROLL, LAMP, SOUND = 12, 30, 5, 3
KEY_PITCH, LAMP_PITCH = 22, 14

_LEFT, _TOP = 15, 36
_LAMP_ROW, _WINDOW_ROW, _KEY_ROW, _ROLL_ROW = 10, 42, 76, 110
_NOTE: Final = "#6a707c"


def draw(keys: int, lamps: int) -> str:
    title = "wahoo-pi faceplate, seen from the front"
    sheet = Sheet(title, WIDTH + 2 * _LEFT, _TOP + HEIGHT + 22, "mm")
    sheet.text((_LEFT, 9), title, 5, "start", font_weight="bold")
    sheet.text((_LEFT, 16), f"Plate {WIDTH} x {HEIGHT} mm. Ø is a hole's diameter.", 3.2, "start")
    scale_bar(sheet, (_LEFT, 26))
    sheet.box((_LEFT, _TOP), WIDTH, HEIGHT, rx=5, fill="none", stroke=INK, stroke_width=0.5)
    _windows(sheet)
    for n in range(lamps):
        _hole(sheet, _at(_spread(n, lamps, LAMP_PITCH), _LAMP_ROW), LAMP, f"lamp {n + 1}", 2.6)
    for n in range(keys):
        _key(sheet, n, keys)
    _hole(sheet, _at(0, _ROLL_ROW), ROLL, "ROLL", 6)
    _hole(sheet, _at(-45, _ROLL_ROW), KEY, "MENU", 4)
    _hole(sheet, _at(45, _ROLL_ROW), SOUND, "buzzer", 2.6)
    notes = (
        "Measure your parts first: buttons of one name differ by a millimetre or two.",
        "Mark the panel's screw holes from the module itself. Lamps and buzzer are optional.",
    )
    for n, note in enumerate(notes):
        sheet.text((_LEFT, _TOP + HEIGHT + 7 + 5 * n), note, 3.2, "start")
    return sheet.svg()


def _at(from_middle: float, down: float) -> Point:
    return _LEFT + WIDTH / 2 + from_middle, _TOP + down


def _spread(n: int, count: int, pitch: float) -> float:
    return (n - (count - 1) / 2) * pitch


def _windows(sheet: Sheet) -> None:
    for name, (wide, tall) in {'2.42"': WINDOW, **SMALL_WINDOWS}.items():
        x, y = _at(-wide / 2, _WINDOW_ROW - tall / 2)
        dashes = "1 1" if name in SMALL_WINDOWS else "none"
        sheet.box(
            (x, y), wide, tall, fill="none", stroke=INK, stroke_width=0.3, stroke_dasharray=dashes
        )
        label = y + 2.5 if tall < 15 else y - 2
        sheet.text((x + wide / 2, label), f"{name}: {wide} x {tall}", 2.6, fill=_NOTE)


def _key(sheet: Sheet, n: int, keys: int) -> None:
    """Draw a key, with a line to the part of the screen that labels it."""
    across = _spread(n, keys, KEY_PITCH)
    column = _at(_spread(n, keys, WINDOW[0] / keys), _WINDOW_ROW + WINDOW[1] / 2 + 1.5)
    sheet.line(column, _at(across, _KEY_ROW - KEY / 2 - 2), stroke=_NOTE, stroke_width=0.3)
    _hole(sheet, _at(across, _KEY_ROW), KEY, str(n + 1), 5)


def _hole(sheet: Sheet, center: Point, diameter: float, label: str, size: float) -> None:
    x, y = center
    drill_mark(sheet, center, diameter)
    below = y + diameter / 2 + 2 + size / 2
    sheet.text((x, below), label, size, font_weight="bold")
    sheet.text((x, below + size / 2 + 1.6), f"Ø {diameter}", 2.4, fill=_NOTE)
