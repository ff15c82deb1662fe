import random

import pytest
from luma.oled import device as drivers
from PIL import Image

from tests.support.bench import DISPLAYS, Bench, bits_of, display_id, same
from wahoo_pi.config.settings import Display
from wahoo_pi.devices.panel_driver import Oled, Run, pack, runs

NOISE = Image.frombytes("1", (128, 64), random.Random(1).randbytes(1024))
BLANK = Image.new("1", (128, 64))


def dots(*points):
    image = BLANK.copy()
    for point in points:
        image.putpixel(point, 1)
    return pack(image)


def test_only_changed_runs_are_sent():
    assert list(runs(dots(), dots())) == []
    assert list(runs(dots(), dots((0, 0), (100, 0), (127, 63)))) == [
        Run(0, 0, b"\x01"),
        Run(0, 100, b"\x01"),
        Run(7, 127, b"\x80"),
    ]


def test_a_short_gap_is_sent_through():
    assert list(runs(dots(), dots((5, 9), (8, 10)))) == [Run(1, 5, b"\x02\0\0\x04")]


@pytest.mark.filterwarnings("ignore:Image.Image.getdata")
@pytest.mark.parametrize("display", DISPLAYS, ids=display_id)
def test_the_panel_ends_up_just_as_lumas_own_driver_leaves_it(display):
    ours, theirs = Bench(display=display), Bench(display=display)
    Oled(ours.open_port()).show(bits_of(NOISE))
    stock = getattr(drivers, display.controller)(
        theirs.lumas_interface(), rotate=display.rotate // 90
    )
    stock.persist = True
    stock.display(NOISE)
    assert ours.model.memory == theirs.model.memory
    assert ours.model.contrast == theirs.model.contrast
    assert same(ours.model.pixels(), NOISE)
    assert same(theirs.model.pixels(), NOISE)


@pytest.mark.parametrize(("told", "fitted"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_the_wrong_controller_moves_the_picture_two_columns(told, fitted):
    bench = Bench(display=Display(fitted))
    Oled(bench.port(Display(told), bench.header.open())).show(bits_of(NOISE))
    shift = 2 if told == "sh1106" else -2
    seen = bench.model.pixels().crop((4 + shift, 0, 124 + shift, 64))
    assert same(seen, NOISE.crop((4, 0, 124, 64)))
