import re
import tomllib
from xml.etree import ElementTree

from hardware import draw, pins, wiring
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.words.values import read_board

SVG = "{http://www.w3.org/2000/svg}"
BOARDS_PAGE = draw.ROOT / "docs/family/boards.md"


def examples(page):
    return re.findall(r"```toml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_committed_files_are_what_the_code_draws():
    files = draw.files()
    stale = [path.name for path, text in files.items() if path.read_text("utf-8") != text]
    assert not stale, "run: python -m hardware.draw"
    assert set((draw.ROOT / "hardware").glob("*.svg")) <= set(files)


def test_each_part_is_on_the_header_pin_of_its_gpio():
    assert {wire.name: wire.pin for wire in pins.hand_wires()} == {
        "VCC": 1,
        "SDA": 3,
        "SCL": 5,
        "GND": 9,
        "ROLL": 29,
        "MENU": 31,
        "Buzzer": 32,
        "Key 1": 13,
        "Key 2": 11,
        "Key 3": 15,
        "Key 4": 16,
        "Lamp 1": 36,
        "Lamp 2": 37,
        "Lamp 3": 18,
        "Lamp 4": 22,
        "Amp VIN": 4,
        "Amp GND": 6,
        "Amp BCLK": 12,
        "Amp LRC": 35,
        "Amp DIN": 40,
    }
    assert [pins.HEADER[pin] for pin in (1, 9, pins.ground(1), pins.ground(2))] == [
        "3V3",
        *["GND"] * 3,
    ]


def test_the_diagram_draws_each_part_level_with_its_pin_and_on_its_side():
    texts = list(ElementTree.fromstring(wiring.draw()).iter(f"{SVG}text"))
    at = {t.text: (float(t.get("x")), float(t.get("y"))) for t in texts if t.get("fill") == "white"}
    at = {t.text: (float(t.get("x")), float(t.get("y"))) for t in texts} | at
    middle = (at["1"][0] + at["2"][0]) / 2
    for wire in pins.hand_wires():
        x, y = at[wire.name]
        side = [pin for pin in pins.HEADER if (at[str(pin)][0] < middle) == (x < middle)]
        assert min(side, key=lambda pin: abs(at[str(pin)][1] - y)) == wire.pin


def test_the_boards_page_gives_the_true_counts():
    page = BOARDS_PAGE.read_text(encoding="utf-8")
    for b in BOARDS.values():
        counts = (b.seats, b.step, b.first_corner, b.turn_off, b.track)
        assert f"| `{b.name}` | {' | '.join(map(str, counts))} |" in page
    assert read_board(tomllib.loads(examples(BOARDS_PAGE)[-1])["board"]).seats == 5
