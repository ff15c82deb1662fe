"""The pin library, the chip, permissions and busy pins."""

import sys
from types import ModuleType
from unittest.mock import MagicMock

import pytest

from wahoo_pi.doctor.findings import Verdict


def test_a_healthy_build_passes_every_check(pi):
    assert [(finding.topic, finding.verdict.value) for finding in pi.findings()] == [
        ("computer", "ok"),
        ("config", "ok"),
        ("GPIO chip", "ok"),
        ("permissions", "ok"),
        ("pin library", "ok"),
        ("buttons", "ok"),
        ("bus", "ok"),
        ("bus speed", "ok"),
        ("permissions", "ok"),
        ("panel", "ok"),
        ("controller", "ok"),
        ("service", "note"),
        ("saved games", "ok"),
        ("phones", "ok"),
    ]
    assert set(pi.lgpio.modes) == {5, 6, 27, 17, 22, 23} and not pi.lgpio.open_chips


def test_no_lgpio(pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert pi.failure().endswith("not installed $ sudo apt install python3-lgpio")


def test_the_empty_lgpio(pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", ModuleType("lgpio"))
    assert "pip uninstall -y lgpio && sudo apt install python3-lgpio" in pi.failure()


def test_lgpio_that_cannot_make_its_pipe(pi, monkeypatch):
    pi.write("site/lgpio.py", b"open('.lgd-nfy-3')")
    monkeypatch.delitem(sys.modules, "lgpio")
    monkeypatch.syspath_prepend(pi.path("/site"))
    monkeypatch.setenv("LG_WD", "/read-only")
    assert "/read-only" in pi.failure() and "$ unset LG_WD" in pi.failure()


@pytest.mark.parametrize("header", [0, 4, 15])
def test_the_header_is_found_by_its_label(pi, header):
    pi.set_chips({10: "gpio-brcmstb@107d508500", 11: "decoy", header: "pinctrl-rp1"})
    assert pi.about("GPIO chip").text == f"the header is /dev/gpiochip{header}"


def test_no_chip_is_the_header(pi):
    pi.set_chips({0: "decoy"})
    assert "decoy" in pi.failure() and "full-upgrade" in pi.failure()


def test_a_maker_outside_the_group(pi):
    pi.shut = {"/dev/gpiochip0", "/dev/gpiochip1"}
    assert pi.failure().endswith("$ sudo adduser pi gpio && sudo reboot")


def test_a_chip_that_root_can_use_but_the_service_cannot(pi):
    pi.groups["/dev/gpiochip0"] = None
    assert 'KERNEL=="gpiochip0", GROUP="gpio", MODE="0660"' in pi.failure()


def test_the_running_service_is_no_fault_and_is_not_disturbed(pi):
    pi.start_service()
    assert not pi.failures()
    assert "sudo systemctl stop wahoo-pi" in pi.about("pins").command
    assert not pi.lgpio.modes


def test_a_service_that_still_waits_after_its_config_was_mended(pi):
    pi.start_service()
    pi.lgpio.holders.clear()
    assert pi.failure().endswith("$ sudo systemctl restart wahoo-pi")


def test_another_program_on_the_pins(pi):
    pi.lgpio.holders = {17: "lg", 5: "lg", 4: "lg"}
    assert pi.failure().startswith("another program holds GPIO5, GPIO17 $ sudo fuser")


@pytest.mark.parametrize(
    ("config", "pin", "holder"),
    [
        ("", 3, "shutdown"),
        ("[buttons]\nroll = 8", 8, "spi0 CS0"),
        ("[outputs]\nbuzzer = 4", 4, "onewire@4"),
        ("[outputs]\nlamps = [12]", 12, "gpio-fan"),
    ],
)
def test_an_overlay_on_a_pin_is_named_even_while_the_service_runs(pi, config, pin, holder):
    pi.config.write_text(config)
    pi.start_service()
    pi.lgpio.holders[pin] = holder
    assert f'"{holder}" holds GPIO{pin} $ sudo nano /boot/firmware/config.txt' in pi.failure()


def test_each_button_that_is_held_down_is_named(pi):
    pi.lgpio.grounded = {5, 22}
    roll, three = pi.failures()
    assert roll.startswith("ROLL") and "GPIO5" in roll
    assert three.startswith("key 3") and "GPIO22" in three


def test_the_original_rpi_gpio_on_a_new_kernel(pi, monkeypatch):
    gpio = MagicMock(lgpio=None)
    gpio.gpio_function.return_value = gpio.IN
    gpio.add_event_detect.side_effect = RuntimeError("Failed to add edge detection")
    for name, module in {"lgpio": None, "RPi": MagicMock(GPIO=gpio), "RPi.GPIO": gpio}.items():
        monkeypatch.setitem(sys.modules, name, module)
    pi.config.write_text('[buttons]\nlibrary = "rpigpio"')
    assert "edge detection" in pi.failure() and 'set library = "lgpio"' in pi.failure()


def test_no_rpi_gpio(pi, monkeypatch):
    monkeypatch.setitem(sys.modules, "RPi", None)
    pi.config.write_text('[buttons]\nlibrary = "rpigpio"')
    assert "RPi.GPIO is not installed" in pi.failure()


def test_a_pin_factory_in_the_environment_is_pointed_out(pi, monkeypatch):
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpoi")
    notes = [finding for finding in pi.findings() if finding.verdict is Verdict.NOTE]
    assert "lgpoi" in notes[0].text
    assert "$ unset GPIOZERO_PIN_FACTORY" in pi.failure()
