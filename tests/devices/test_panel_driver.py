from unittest.mock import Mock

import pytest
import smbus2
from luma.core.interface import serial
from luma.oled import device as drivers

from wahoo_pi.config.settings import Display
from wahoo_pi.devices.panel_driver import CONTRAST, CONTROLLERS, DISPLAY_OFF
from wahoo_pi.devices.panel_wires import Port


@pytest.mark.parametrize("name", ["ssd1306", "ssd1309", "sh1106"])
def test_each_controller_is_set_up_as_lumas_driver_does_it(name):
    bus = Mock()
    getattr(drivers, name)(bus).persist = True
    setup, contrast = (call.args for call in bus.command.call_args_list[:2])
    assert setup == (DISPLAY_OFF, *CONTROLLERS[name].setup)
    assert contrast == (CONTRAST, CONTROLLERS[name].bright)


@pytest.mark.parametrize("length", [1, 32, 33, 128])
def test_the_i2c_bus_gets_the_calls_that_lumas_interface_makes(monkeypatch, length):
    def calls(open_bus):
        device, messages = Mock(), []
        device().i2c_rdwr = lambda message: messages.append((message.addr, bytes(message)))
        monkeypatch.setattr(smbus2, "SMBus", device)
        bus = open_bus()
        bus.command(CONTRAST, 7)
        bus.data(bytes(range(length)))
        bus.cleanup()
        return device.mock_calls, messages

    ours = calls(Port(Display(port=3, address=0x3D), None).open)
    assert ours == calls(lambda: serial.i2c(port=3, address=0x3D))
    assert ours[1] == [(0x3D, b"\x40" + bytes(range(length)))]
