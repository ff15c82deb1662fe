import pytest
from luma.oled.device import ssd1306
from PIL import Image

from tests.support.bench import Bench, into_play, same
from wahoo_pi.config.settings import Display, Settings
from wahoo_pi.render.frames import draw
from wahoo_pi.sim.panel_model import PanelModel
from wahoo_pi.sim.rig import Rig
from wahoo_pi.ui.signals import Key

WAKE = bytes([0x8D, 0x14, 0xA1, 0xC8, 0xAF])


def screens(seed):
    with Rig(Settings(), seed=seed) as rig:
        return [(rig.press(key), rig.frame.screen)[1] for key in "r" * 12 + "r1" * 10]


def test_the_seed_decides_the_game():
    assert screens(1) == screens(1) != screens(2)


@pytest.mark.parametrize("on_disk", [False, True])
def test_loaded_faces_come_first_and_the_game_outlasts_a_restart(tmp_path, on_disk):
    with into_play(Rig(Settings(), tmp_path if on_disk else None, faces=[1, 2, 6, 3, 4])) as rig:
        assert rig.snapshot.game.position.turn == 2
        rig.press(Key.ROLL)
        assert rig.frame.screen.face == 4
        before = rig.snapshot.game
        rig.restart()
        assert rig.snapshot.game == before
        assert same(rig.pixels(), draw(rig.frame))


def test_a_new_panel_is_dark_until_its_charge_pump_is_on_and_then_shows_noise():
    model = PanelModel("ssd1306")
    model.command(b"\xaf")
    assert model.pixels().getbbox() is None
    model.command(WAKE)
    assert 3000 < model.pixels().histogram()[0] < 5000


@pytest.mark.parametrize(("controller", "x"), [("ssd1306", 0x25), ("sh1106", 0x23)])
def test_a_byte_is_a_column_of_eight_pixels_with_the_low_bit_on_top(controller, x):
    model = PanelModel(controller)
    model.command(WAKE + bytes([0xB3, 0x05, 0x12]))
    model.data(b"\x03")
    assert [bool(model.pixels().getpixel((x, y))) for y in range(24, 32)] == [1, 1] + [0] * 6


def test_in_horizontal_mode_the_pointer_wraps_inside_its_window():
    model = PanelModel()
    model.command(bytes([0x20, 0, 0x21, 10, 11, 0x22, 1, 2]))
    model.data(b"abcde")
    assert (model.memory[138:140], model.memory[266:268]) == (b"eb", b"cd")


def test_a_command_that_is_cut_short_swallows_the_next_byte():
    model = PanelModel()
    model.command(b"\x81")
    model.command(b"\xaf")
    assert model.contrast == 0xAF


@pytest.mark.filterwarnings("ignore:Image.Image.getdata")
def test_lumas_ssd1306_driver_on_an_sh1106_leaves_noise_below_the_first_page():
    bench = Bench(display=Display("sh1106"))
    driver = ssd1306(bench.lumas_interface())
    driver.persist = True
    driver.display(Image.new("1", (128, 64), 1))
    assert bench.model.lit
    assert len(set(bench.model.memory[128:])) > 200
