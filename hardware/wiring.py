"""Draws the wiring diagram. Each part lies level with its pin, so that no two wires cross."""

from typing import Final, NamedTuple

from hardware.pins import BUZZER_OHMS, HEADER, LAMP_OHMS, Part, Wire, ground, hand_wires
from wahoo_pi.drawing.layout import Point
from wahoo_pi.drawing.svg import INK, Sheet

_WIDTH, _HEIGHT = 1100, 1380
_MIDDLE, _TOP, _ROW = _WIDTH / 2, 290, 44
_RAIL: Final = 500  # Each ground wire is this far out from the middle.
_GRAY, _RED, _BOARD = "#747a86", "#d02a20", "#1f7a45"
_COLORS: Final = {
    "VCC": _RED,
    "SDA": "#1d63d1",
    "SCL": "#b8860b",
    "GND": INK,
    Part.BUTTON: "#12803f",
    Part.BUZZER: "#8038c0",
    Part.LAMP: "#d3620a",
    Part.AMPLIFIER: "#0b7285",
}


class Row(NamedTuple):
    """A row is level with one pin. It is measured outwards from the middle of the header."""

    pin: int

    def at(self, out: float, down: float = 0) -> Point:
        return _MIDDLE + (-out if self.pin % 2 else out), _TOP + (self.pin - 1) // 2 * _ROW + down

    @property
    def outwards(self) -> str:
        """This is the anchor for a text that runs away from the header."""
        return "end" if self.pin % 2 else "start"


def draw() -> str:
    sheet, wires = Sheet("wahoo-pi wiring: the hand-wired build", _WIDTH, _HEIGHT), hand_wires()
    _heading(sheet)
    _where_pin_one_is(sheet)
    sheet.box((_MIDDLE - 46, _TOP - 26), 92, 19 * _ROW + 52, rx=8, fill="#d9dce2")
    used = {
        wire.pin: _COLORS[wire.name if wire.part is Part.PANEL else wire.part] for wire in wires
    }
    _amplifier(sheet, [wire for wire in wires if wire.part is Part.AMPLIFIER])
    _panel(sheet, [wire for wire in wires if wire.part is Part.PANEL], used)
    grounded = [wire for wire in wires if wire.part not in (Part.PANEL, Part.AMPLIFIER)]
    for wire in grounded:
        _to_ground(sheet, wire, used[wire.pin])
    for pin in sorted({ground(wire.pin) for wire in grounded}):
        _ground_wire(sheet, pin, [wire.pin for wire in grounded if ground(wire.pin) == pin])
        used[pin] = INK
    for pin in HEADER:
        _pin(sheet, pin, used.get(pin))
    footing = "The buzzer, lamps and amplifier are optional. Any GND pin will do: all are joined."
    sheet.text((_MIDDLE, _HEIGHT - 40), footing, 17)
    return sheet.svg()


def _heading(sheet: Sheet) -> None:
    sheet.text((50, 48), "wahoo-pi wiring", 30, "start", font_weight="bold")
    notes = (
        ("Unplug the Pi before you touch a wire.", INK),
        ("Count the pins by the numbers on the header below.", INK),
        ("The config uses the GPIO numbers beside them.", INK),
        ("Follow the labels on your OLED: some swap VCC and GND.", _RED),
        ("Connect nothing to 5V but the amplifier's VIN.", _RED),
    )
    for n, (note, color) in enumerate(notes):
        sheet.text((50, 96 + 27 * n), note, 17, "start", fill=color)


def _where_pin_one_is(sheet: Sheet) -> None:
    """Draw a small Pi that lies the same way as the header below it."""
    x, y = 790, 40
    sheet.box((x + 44, y - 8), 28, 14, fill=INK)
    sheet.box((x, y), 116, 176, rx=8, fill=_BOARD)
    sheet.text((x + 58, y - 20), "SD card", 14)
    for n, words in enumerate(("Pi, chips", "facing you")):
        sheet.text((x + 46, y + 78 + 18 * n), words, 14, fill="white")
    sheet.box((x + 94, y + 14), 17, 124, fill=INK)
    for pin in HEADER:
        center = (x + (99 if pin % 2 else 106), y + 19 + (pin - 1) // 2 * 6)
        sheet.circle(center, 1.8, fill="#e8c45a")
    sheet.circle((x + 99, y + 19), 4, fill=_RED, stroke="white")
    sheet.text((x + 88, y + 19), "pin 1", 14, "end", fill="white", font_weight="bold")
    for n, words in enumerate(("Pin 1 is at the", "SD card's end,", "in the inner row.")):
        sheet.text((x + 128, y + 19 + 19 * n), words, 15, "start")


def _pin(sheet: Sheet, pin: int, color: str | None) -> None:
    row, weight = Row(pin), "bold" if color else "normal"
    x, y = center = row.at(22)
    sheet.box((x - 16, y - 16), 32, 32, rx=3 if pin == 1 else 16, fill=color or "white")
    sheet.text(center, str(pin), 16, fill="white" if color else _GRAY, font_weight=weight)
    label = row.at(56, -12 if color else 0)
    sheet.text(label, HEADER[pin], 14, row.outwards, fill=color or _GRAY, font_weight=weight)


def _panel(sheet: Sheet, wires: list[Wire], colors: dict[int, str]) -> None:
    first, last = Row(wires[0].pin), Row(wires[-1].pin)
    height = last.at(0)[1] - first.at(0)[1] + 40
    sheet.box(first.at(_RAIL, -22), 260, height, rx=6, fill="#24498f")
    sheet.box(first.at(_RAIL - 14, 40), 176, 92, fill="black")
    sheet.text(first.at(_RAIL - 102, 74), "OLED", 24, fill="#bfeaff", font_weight="bold")
    sheet.text(first.at(_RAIL - 102, 104), "128 x 64, I2C", 15, fill="#bfeaff")
    for wire in wires:
        row, edge = Row(wire.pin), _RAIL - 260
        sheet.line(row.at(22), row.at(edge), stroke=colors[wire.pin], stroke_width=4)
        sheet.circle(row.at(edge), 6, fill="#e8c45a", stroke=INK)
        sheet.text(row.at(edge + 14), wire.name, 17, row.outwards, fill="white", font_weight="bold")


def _amplifier(sheet: Sheet, wires: list[Wire]) -> None:
    """Draw the amplifier below the header. Its pins lie far apart, so each wire ends in a name."""
    color, left, top = _COLORS[Part.AMPLIFIER], _MIDDLE - 290, Row(40).at(0)[1] + 64
    sheet.box((left, top), 400, 96, rx=6, fill=color)
    sheet.text((left + 200, top + 72), "Amp: MAX98357A", 20, fill="white", font_weight="bold")
    for n, wire in enumerate(wires):
        row, pad = Row(wire.pin), left + 50 + 75 * n
        sheet.line(row.at(22), row.at(260), stroke=color, stroke_width=4)
        x, y = row.at(320)
        sheet.box((x - 62, y - 14), 124, 28, rx=14, fill=color)
        sheet.text((x, y), wire.name, 17, fill="white", font_weight="bold")
        sheet.circle((pad, top + 14), 6, fill="#e8c45a", stroke=INK)
        sheet.text((pad, top + 36), wire.name.split()[-1], 15, fill="white")
    for down, sign, ink in ((34, "+", _RED), (62, "−", INK)):
        sheet.line((left + 400, top + down), (left + 480, top + down), stroke=ink, stroke_width=4)
        sheet.text((left + 388, top + down), sign, 17, fill="white", font_weight="bold")
    cone = ((480, 26), (505, 26), (540, 2), (540, 94), (505, 70), (480, 70), (480, 26))
    sheet.line(*((left + x, top + y) for x, y in cone), fill=INK)
    sheet.text((left + 556, top + 48), "speaker, 4 or 8 Ω", 15, "start")


def _to_ground(sheet: Sheet, wire: Wire, color: str) -> None:
    """Draw a wire from the pin, through the part, and out to the ground wire."""
    row = Row(wire.pin)
    sheet.line(row.at(22), row.at(290), stroke=color, stroke_width=4)
    sheet.line(row.at(330), row.at(_RAIL), stroke_width=4)
    sheet.text(row.at(400, -14), wire.name, 18, row.outwards, fill=color, font_weight="bold")
    {Part.BUTTON: _button, Part.BUZZER: _buzzer, Part.LAMP: _lamp}[wire.part](sheet, row, color)


def _button(sheet: Sheet, row: Row, color: str) -> None:
    sheet.line(row.at(286, -11), row.at(334, -11), stroke_width=3)
    sheet.line(row.at(310, -11), row.at(310, -22), stroke_width=3)
    sheet.line(row.at(301, -22), row.at(319, -22), stroke=color, stroke_width=5)
    for out in (290, 330):
        sheet.circle(row.at(out), 4.5, fill="white", stroke=INK, stroke_width=2)


def _buzzer(sheet: Sheet, row: Row, color: str) -> None:
    _resistor(sheet, row, BUZZER_OHMS)
    sheet.circle(row.at(310), 20, fill=INK)
    sheet.circle(row.at(310), 4, fill="white")
    sheet.text(row.at(278, -13), "+", 18, fill=color, font_weight="bold")
    sheet.text(row.at(400, 14), "passive piezo", 13, row.outwards)


def _lamp(sheet: Sheet, row: Row, color: str) -> None:
    _resistor(sheet, row, LAMP_OHMS)
    sheet.line(row.at(290), row.at(306), stroke=color, stroke_width=4)
    arrow = (row.at(306, -13), row.at(306, 13), row.at(329), row.at(306, -13))
    sheet.line(*arrow, fill=color, stroke=color)
    sheet.line(row.at(330, -13), row.at(330, 13), stroke_width=3)
    sheet.text(row.at(272, -12), "long leg", 13)
    sheet.text(row.at(364, -12), "short leg", 13)


def _resistor(sheet: Sheet, row: Row, ohms: int) -> None:
    x, y = center = row.at(185)
    sheet.box((x - 32, y - 11), 64, 22, rx=4, fill="#f1dfb8", stroke=INK, stroke_width=1.5)
    sheet.text(center, f"{ohms} Ω", 15)


def _ground_wire(sheet: Sheet, pin: int, parts: list[int]) -> None:
    sheet.line(Row(pin).at(22), Row(pin).at(_RAIL), stroke_width=4)
    ends = sorted((pin, *parts))
    sheet.line(Row(ends[0]).at(_RAIL), Row(ends[-1]).at(_RAIL), stroke_width=4)
    for joint in ends:
        sheet.circle(Row(joint).at(_RAIL), 6, fill=INK)
