import os
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Device, PinUnknownPi
from gpiozero.pins import local

from tests.support.bench import Bench
from tests.support.fake_lgpio import FakeLgpio
from wahoo_pi.config import settings
from wahoo_pi.devices import gpio_chip
from wahoo_pi.devices.buttons import Buttons
from wahoo_pi.devices.outputs import Buzzer
from wahoo_pi.devices.pins import open_pins
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.ui.signals import Key, Sound

pytestmark = pytest.mark.filterwarnings("error::gpiozero.PinFactoryFallback")

LIBRARIES = ("lgpio", "RPi", "RPi.GPIO", "gpiozero.pins.lgpio", "gpiozero.pins.rpigpio")

ORIGINAL_RPI_GPIO = """
import sys
from unittest.mock import MagicMock
gpio = sys.modules[__name__] = MagicMock(IN=1, OUT=0, lgpio=sys.modules.get("lgpio"))
gpio.gpio_function.return_value = 1
gpio.add_event_detect.side_effect = RuntimeError("Failed to add edge detection")
"""


@pytest.fixture(autouse=True)
def a_pi(tmp_path, monkeypatch):
    """A Pi 3 with no chips and no pin library yet."""
    for folder in ("dev", "run", "lib/RPi"):
        (tmp_path / folder).mkdir(parents=True)
    for name in ("GPIOZERO_PIN_FACTORY", "LG_WD", "RPI_LGPIO_CHIP"):
        monkeypatch.setenv(name, "")
        monkeypatch.delenv(name)
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path / "run"))
    monkeypatch.setattr(gpio_chip, "DEV", tmp_path / "dev")
    monkeypatch.setattr(local, "get_pi_revision", lambda: 0xA02082)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.syspath_prepend(tmp_path / "lib")
    yield
    for name in LIBRARIES:
        sys.modules.pop(name, None)


def fit_lgpio(labels=None):
    lgpio = sys.modules["lgpio"] = FakeLgpio({0: "pinctrl-bcm2835"} if labels is None else labels)
    for number in lgpio.labels:
        (gpio_chip.DEV / f"gpiochip{number}").touch()
    return lgpio


def fit_rpi_gpio(tmp_path, source):
    (tmp_path / "lib/RPi/__init__.py").touch()
    (tmp_path / "lib/RPi/GPIO.py").write_text(source)


def open_buttons(pins):
    return Buttons(settings.ButtonSettings(), pins, clock=lambda: 0, wake=lambda: None)


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, 0),
        ({0: "raspberrypi-exp-gpio", 1: "pinctrl-bcm2711"}, 1),
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 4: "ftdi-cbus"}, 0),
        ({11: None, 12: "gpio-brcmstb@107d517c00", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_chip_is_found_by_its_label(labels, header):
    lgpio = fit_lgpio(labels)
    with closing(open_pins("lgpio")) as pins:
        assert lgpio.open_chips == [header] == [pins.factory.chip]
    assert lgpio.open_chips == []


@pytest.mark.parametrize(
    ("labels", "cure"),
    [
        ({}, "no GPIO chip .* needs a Raspberry Pi"),
        ({0: None}, r"no permission for .*gpiochip0: sudo adduser \$USER gpio"),
        ({0: "INT34C5:00"}, r"found INT34C5:00\): this needs a Pi"),
    ],
)
def test_each_way_of_having_no_chip_names_its_cure(labels, cure):
    fit_lgpio(labels)
    with pytest.raises(WahooError, match=cure):
        open_pins("lgpio")


def test_a_board_that_is_no_pi_is_refused_with_no_chip_left_open(monkeypatch):
    def unknown():
        raise PinUnknownPi

    lgpio = fit_lgpio()
    monkeypatch.setattr(local, "get_pi_revision", unknown)
    with pytest.raises(WahooError, match="needs a Raspberry Pi"):
        open_pins("lgpio")
    assert lgpio.open_chips == []


def test_without_lgpio_there_is_no_fallback_to_a_library_that_is_there(tmp_path):
    sys.modules["lgpio"] = None
    fit_rpi_gpio(tmp_path, ORIGINAL_RPI_GPIO)
    with pytest.raises(WahooError, match="sudo apt install python3-lgpio"):
        open_pins("lgpio")
    assert "RPi" not in sys.modules


def test_the_empty_release_of_lgpio_is_named(tmp_path):
    (tmp_path / "lib/lgpio.py").touch()
    with pytest.raises(WahooError, match="empty release: pip uninstall lgpio"):
        open_pins("lgpio")


def test_lgpio_makes_its_pipe_in_the_runtime_folder_and_leaves_nothing(tmp_path):
    (tmp_path / "lib/lgpio.py").write_text(
        "import os\nos.mkfifo('.lgd-nfy0')\nfolder = gpiochip_open = os.getcwd()"
    )
    before = Path.cwd()
    assert Path(gpio_chip.import_lgpio().folder).parent == tmp_path / "run"
    assert Path.cwd() == before
    assert list((tmp_path / "run").iterdir()) == []


def test_a_folder_where_lgpio_cannot_make_its_pipe_is_named(tmp_path, monkeypatch):
    (tmp_path / "lib/lgpio.py").write_text("open('.lgd-nfy-3')")
    monkeypatch.setenv("LG_WD", "/read-only")
    with pytest.raises(WahooError, match=r"pipe in /read-only .*set LG_WD"):
        open_pins("lgpio")


def test_a_busy_pin_says_how_to_stop_the_service():
    fit_lgpio().busy.add(17)
    message = "GPIO17 .*sudo systemctl stop wahoo-pi"
    with closing(open_pins("lgpio")) as pins, pytest.raises(WahooError, match=message):
        open_buttons(pins)


@pytest.mark.parametrize(("seconds", "presses"), [(0.001, []), (0.02, [Key.ROLL])])
def test_lgpios_debounce_stops_noise_and_lets_a_short_tap_through(seconds, presses):
    lgpio = fit_lgpio()
    with closing(open_pins("lgpio")) as pins:
        buttons = open_buttons(pins)
        lgpio.pulse(5, seconds)
        assert [press.key for press in buttons.take()] == presses


def test_the_buzzer_is_left_low_although_lgpio_stops_a_wave_high():
    lgpio, bench = fit_lgpio(), Bench()
    with closing(open_pins("lgpio")) as pins:
        Buzzer(12, pins, bench.clock, bench.make_worker).play(Sound.REFUSAL)
        bench.wait(0.1)
        assert (lgpio.tones[12], lgpio.levels[12]) == (330, 1)
        bench.wait(1)
        assert (lgpio.tones[12], lgpio.levels[12]) == (0, 0)


def test_lgpios_wave_runs_from_before_a_tune_to_its_end_so_that_no_note_is_slept_through():
    lgpio, bench = fit_lgpio(), Bench()
    with closing(open_pins("lgpio")) as pins:
        Buzzer(12, pins, bench.clock, bench.make_worker).play(Sound.ROLL)
        bench.wait(0.02)
        assert (lgpio.tones[12], lgpio.levels[12]) == (1568, 0)
        for _ in range(32):
            bench.wait(0.005)
            assert lgpio.tones[12]
        bench.wait(0.01)
        assert (lgpio.tones[12], lgpio.levels[12]) == (0, 0)


@pytest.mark.parametrize("alive", [True, False])
def test_the_death_of_lgpios_thread_is_noticed(alive):
    fit_lgpio()._notify_thread = SimpleNamespace(is_alive=lambda: alive)
    assert gpio_chip.edge_thread_lives() == alive


def test_the_original_rpi_gpio_on_a_new_kernel_names_its_cure(tmp_path):
    fit_rpi_gpio(tmp_path, ORIGINAL_RPI_GPIO)
    message = r"kernel 6\.6.*python3-rpi-lgpio"
    with closing(open_pins("rpigpio")) as pins, pytest.raises(WahooError, match=message):
        open_buttons(pins)
    assert not pins.settles


def test_rpi_lgpio_is_told_the_headers_chip_and_debounces(tmp_path):
    fit_lgpio({0: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"})
    fit_rpi_gpio(tmp_path, ORIGINAL_RPI_GPIO)
    with closing(open_pins("rpigpio")) as pins:
        assert os.environ["RPI_LGPIO_CHIP"] == "15"
        assert pins.settles


@pytest.mark.parametrize("source", ["raise ImportError", "raise RuntimeError('not a Pi')"])
def test_rpi_gpio_that_does_not_load_names_its_cure(tmp_path, source):
    fit_lgpio()
    fit_rpi_gpio(tmp_path, source)
    with pytest.raises(WahooError, match="sudo apt install python3-rpi-lgpio"):
        open_pins("rpigpio")


def test_the_environment_outranks_the_config_and_its_mock_can_sound_a_buzzer(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "Mock")
    bench = Bench()
    with closing(open_pins("lgpio")) as pins:
        Buzzer(12, pins, bench.clock, bench.make_worker).play(Sound.REFUSAL)
        assert Device.pin_factory.pin(12).frequency == 330


def test_lgpio_named_in_the_environment_still_finds_its_chip_by_label(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    fit_lgpio({15: "pinctrl-rp1"})
    with closing(open_pins("rpigpio")) as pins:
        assert pins.factory.chip == 15


def test_an_unknown_factory_is_refused(monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "abacus")
    with pytest.raises(WahooError, match="GPIOZERO_PIN_FACTORY='abacus' does not work"):
        open_pins("lgpio")
