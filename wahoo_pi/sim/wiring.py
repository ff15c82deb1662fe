"""The hardware of a simulated box: a header of mock pins, wired to a model of the panel."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import smbus2

from wahoo_pi.config.settings import Display, Settings
from wahoo_pi.devices.buttons import pin_numbers
from wahoo_pi.devices.mock_pins import MockHeader
from wahoo_pi.devices.panel_wires import Bus, Port
from wahoo_pi.devices.pins import Pins
from wahoo_pi.screens.signals import Key
from wahoo_pi.sim.fake_bus import FakeBus
from wahoo_pi.sim.panel_model import PanelModel

_swapping = threading.Lock()


class Wiring:
    def __init__(self, settings: Settings) -> None:
        display = settings.display
        self.header = MockHeader()
        self.model = PanelModel(display.controller, display.rotate)
        self.bus = FakeBus(self.model, display.address)
        self.bus.is_data = lambda: bool(self.header.pin(display.dc).state)
        self._numbers = pin_numbers(settings.buttons)

    def port(self, display: Display, pins: Pins) -> Port:
        return _FakePort(display, pins, self.bus)

    def hold(self, key: Key | str) -> None:
        self.header.hold(self._numbers[Key(key)])

    def release(self, key: Key | str) -> None:
        self.header.release(self._numbers[Key(key)])


class _FakePort(Port):
    def __init__(self, display: Display, pins: Pins, bus: FakeBus) -> None:
        super().__init__(display, pins, spidev=bus)
        self._bus = bus

    def open(self) -> Bus:
        with as_i2c_device(self._bus):
            return super().open()


@contextmanager
def as_i2c_device(bus: FakeBus) -> Iterator[None]:
    """Meanwhile, whoever opens an I2C bus gets this one."""
    with _swapping:
        real, smbus2.SMBus = smbus2.SMBus, bus.open
        try:
            yield
        finally:
            smbus2.SMBus = real
