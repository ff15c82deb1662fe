"""Wires up a simulated box from mock pins, and a fake bus with a model of the panel on it."""

import errno
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Final, Self

import smbus2

from wahoo_pi.config.settings import Display, Settings
from wahoo_pi.devices.buttons import pin_numbers
from wahoo_pi.devices.mock_pins import MockHeader
from wahoo_pi.devices.panel_wires import Bus, Port
from wahoo_pi.devices.pins import Pins
from wahoo_pi.sim.panel_model import PanelModel
from wahoo_pi.ui.signals import Key

DATA: Final = 0x40


class FakeBus:
    """This stands in for `smbus2.SMBus` and `spidev.SpiDev`, and fails when it is told to."""

    def __init__(self, model: PanelModel, address: int = 0x3C) -> None:
        self.model, self.address = model, address
        self.sent = 0
        """This counts the bytes on the wire, with I2C's address and control bytes."""
        self.handles = 0
        self.open_error: int | None = None
        """Opening the bus fails with this errno, such as ENOENT or EACCES."""
        self.on_write: Callable[[int], None] | None = None
        """This is called with each write's length before it lands. It may be slow, or hang."""
        self.is_data: Callable[[], bool] = lambda: False
        """This reads an SPI panel's DC pin."""
        self._error, self._bytes_left = 0, 0

    def fail(self, error: int = errno.EREMOTEIO, after: int = 0) -> None:
        """Let `after` more bytes reach the panel, and then fail every write until `mend`."""
        self._error, self._bytes_left = error, after

    def mend(self) -> None:
        self._error, self.open_error = 0, None

    def unplug(self) -> None:
        """Fail every write, and take the panel's power away too."""
        self.fail()
        self.model.reset()

    def open(self, port: int, chip_select: int = 0) -> Self:
        if self.open_error:
            raise OSError(self.open_error, os.strerror(self.open_error))
        self.handles += 1
        return self

    def close(self) -> None:
        self.handles -= 1

    def write_i2c_block_data(self, address: int, control: int, data: Sequence[int]) -> None:
        if address != self.address:
            raise OSError(errno.EREMOTEIO, os.strerror(errno.EREMOTEIO))
        self._write(control == DATA, bytes(data), framing=2)

    def i2c_rdwr(self, message: Any) -> None:
        payload = bytes(message)
        self.write_i2c_block_data(message.addr, payload[0], payload[1:])

    def writebytes(self, data: Sequence[int]) -> None:
        self._write(self.is_data(), bytes(data), framing=0)

    def _write(self, is_data: bool, data: bytes, framing: int) -> None:
        if self.on_write:
            self.on_write(framing + len(data))
        arrives = data[: self._bytes_left] if self._error else data
        self._bytes_left = max(0, self._bytes_left - len(data))
        self.sent += framing + len(arrives)
        (self.model.data if is_data else self.model.command)(arrives)
        if len(arrives) < len(data):
            raise OSError(self._error, os.strerror(self._error))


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
    reset_seconds = 0.0  # The model is ready at once.

    def __init__(self, display: Display, pins: Pins, bus: FakeBus) -> None:
        super().__init__(display, pins, spidev=bus)
        self._bus = bus

    def open(self) -> Bus:
        with as_i2c_device(self._bus):
            return super().open()


@contextmanager
def as_i2c_device(bus: FakeBus) -> Iterator[None]:
    """Give this bus to whoever opens an I2C bus inside the block."""
    with _swapping:
        real, smbus2.SMBus = smbus2.SMBus, bus.open
        try:
            yield
        finally:
            smbus2.SMBus = real
