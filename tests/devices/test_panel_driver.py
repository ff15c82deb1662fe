import random
from itertools import pairwise
from unittest.mock import Mock

import pytest
from luma.core.interface import serial
from luma.oled import device as drivers
from PIL import Image

from tests.support.bench import Bench, bits_of, card, same
from wahoo_pi.config.config_file import read_config
from wahoo_pi.config.settings import Display
from wahoo_pi.devices.panel_driver import DIM, Oled, checked, controllers
from wahoo_pi.devices.panel_wires import Port
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.screens import Light

pytestmark = pytest.mark.filterwarnings("ignore:Image.Image.getdata")
NOISE = Image.frombytes("1", (128, 64), random.Random(1).randbytes(1024))


def test_the_choices_are_the_installed_lumas_one_bit_devices():
    newer = {"ssd1305", "ssd1315", "sh1107", "ch1115"} & set(drivers.__all__)
    assert {"ssd1306", "ssd1309", "sh1106", *newer} <= set(controllers())
    assert not {"ssd1322", "ssd1351", "ws0010"} & set(controllers())


@pytest.mark.parametrize("name", ["ssd1351", "sh1160", "device", ""])
def test_a_bad_controller_names_the_file_the_key_and_the_choices(tmp_path, name):
    (file := tmp_path / "config.toml").write_text(f'display.controller = "{name}"')
    with pytest.raises(WahooError, match=rf'toml: display\.controller .*"{name}".*sh1106.*ssd1309'):
        checked(read_config(file))


@pytest.mark.parametrize("name", controllers())
def test_the_config_takes_each_controller_in_capitals_too(tmp_path, name):
    (file := tmp_path / "config.toml").write_text(f'display.controller = "{name.upper()}"')
    assert checked(read_config(file)).settings.display.controller == name


@pytest.mark.parametrize("rotate", [0, 180])
@pytest.mark.parametrize("bus", ["i2c", "spi"])
@pytest.mark.parametrize("name", controllers())
def test_each_controller_is_lumas_device_and_shows_the_picture(name, bus, rotate):
    bench = Bench(display=Display(name, rotate=rotate, bus=bus))
    oled = Oled(bench.open_port())
    oled.show(bits_of(NOISE))
    assert isinstance(oled.device, getattr(drivers, name))
    assert same(bench.model.pixels(), NOISE)


@pytest.mark.parametrize("bus", ["i2c", "spi"])
def test_the_bus_is_lumas_own_interface(bus):
    assert type(Bench(display=Display(bus=bus)).open_port().open()) is getattr(serial, bus)


def test_spi_runs_at_4_mhz_and_gives_a_reset_100_ms(monkeypatch):
    bench, waits = Bench(), []
    monkeypatch.setattr(serial, "sleep", waits.append)
    Port(Display("sh1106", bus="spi"), bench.header.open(), bench.bus).open()
    assert (bench.bus.max_speed_hz, waits) == (4_000_000, [0.1, 0.1])


@pytest.mark.parametrize("name", controllers())
def test_each_controller_gets_lumas_set_up(name):
    theirs, port = Mock(), Mock(display=Display(name))
    oled = Oled(port)
    oled.show(0)
    size = oled.device.size[:: -1 if oled.device.rotate % 2 else 1]
    getattr(drivers, name)(theirs, *size).persist = True
    setup = bytes(theirs.command.call_args_list[0].args)
    sent = b"".join(bytes(call.args) for call in port.open().command.call_args_list)
    assert sent.startswith(setup)


@pytest.mark.parametrize(
    ("name", "wanted"), [("ssd1306", (0x80, 0xF1, 0x40)), ("ssd1309", (0xA0, 0xD3, 0x20))]
)
def test_the_ssd1309_ends_up_with_its_own_clock_precharge_and_deselect_level(name, wanted):
    port = Mock(display=Display(name))
    Oled(port).show(0)
    setup = max((call.args for call in port.open().command.call_args_list), key=len)
    last_after = dict(pairwise(setup))
    assert (last_after[0xD5], last_after[0xD9], last_after[0xDB]) == wanted


@pytest.mark.parametrize("name", controllers())
def test_each_controller_recovers_from_a_reset_and_never_blinks(name):
    bench, frame = Bench(display=Display(name)), card("one", light=Light.DIM)
    bench.panel().show(frame)
    bench.wait(60)
    assert bench.model.blinks == 0
    bench.model.reset()
    bench.wait(30)
    assert bench.shows(frame)
    assert bench.model.contrast == DIM


def test_a_panel_goes_dark_even_if_a_fault_cut_its_last_command_short():
    bench = Bench()
    panel = bench.panel()
    panel.show(card("one"))
    bench.bus.fail(after=1)
    panel.show(card("one", light=Light.DIM))
    panel.show(card("one", light=Light.OFF))
    bench.bus.mend()
    bench.wait(1)
    assert not bench.model.lit
