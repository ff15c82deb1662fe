"""The wires to the panel: I2C through smbus2 or SPI through luma, and what each failure means."""

import errno
from typing import TYPE_CHECKING, Any, Final, Protocol

import smbus2
from luma.core import error as luma_error

from wahoo_pi.config.settings import Display

if TYPE_CHECKING:
    from wahoo_pi.devices.pins import Pins

FAULTS: Final = (luma_error.Error, OSError, ImportError)
"""luma wraps some bus errors and not others, and imports spidev only as it opens the bus."""
NO_BUS: Final = (FileNotFoundError, PermissionError, luma_error.DeviceNotFoundError)
"""From opening a bus whose node is missing or shut."""

RESET_PULSE: Final = 0.001


class Bus(Protocol):
    def command(self, *codes: int) -> None: ...

    def data(self, data: bytes) -> None: ...

    def cleanup(self) -> None: ...


class ControlLines:
    """An SPI panel's DC and reset pins, in the shape of RPi.GPIO, which luma would import."""

    OUT, LOW, HIGH = "out", False, True

    def __init__(self, display: Display, pins: "Pins") -> None:
        from gpiozero import OutputDevice  # the early frame does without it on I2C

        self._lines = {
            number: pins.claim(OutputDevice, number) for number in (display.dc, display.reset)
        }

    def setup(self, number: int, direction: str) -> None:
        """They are outputs already."""

    def output(self, number: int, level: bool) -> None:
        self._lines[number].value = level


class Port:
    """Where the panel is plugged in. It can be opened again and again."""

    def __init__(self, display: Display, pins: "Pins | None", spidev: Any = None) -> None:
        """Only SPI needs `pins`. `spidev` stands in for the kernel's SPI device."""
        self.display = display
        self._spidev = spidev
        self._lines = ControlLines(display, pins) if pins and display.bus == "spi" else None

    def open(self) -> Bus:
        """Raises one of FAULTS."""
        if self.display.bus == "i2c":
            return _I2c(self.display)
        from luma.core.interface import serial

        bus: Bus = serial.spi(
            spi=self._spidev,
            gpio=self._lines,
            gpio_DC=self.display.dc,
            gpio_RST=self.display.reset,
            reset_hold_time=RESET_PULSE,
            reset_release_time=RESET_PULSE,
        )
        return bus


class _I2c:
    """A test holds it to luma's I2C interface, whose module may load Pillow and multiprocessing."""

    def __init__(self, display: Display) -> None:
        self._address, self._bus = display.address, smbus2.SMBus(display.port)

    def command(self, *codes: int) -> None:
        self._bus.write_i2c_block_data(self._address, 0x00, list(codes))

    def data(self, data: bytes) -> None:
        self._bus.i2c_rdwr(smbus2.i2c_msg.write(self._address, b"\x40" + data))

    def cleanup(self) -> None:
        self._bus.close()


def explain(display: Display, fault: Exception) -> str:
    """The cause and the cure of one of FAULTS."""
    # Where luma wraps an error, the kernel's own is its context.
    cause = fault.__context__ if isinstance(fault, luma_error.Error) else fault
    number = getattr(cause, "errno", None)
    node = "/dev/spidev0.0" if display.bus == "spi" else f"/dev/i2c-{display.port}"
    if isinstance(fault, ImportError):
        return f"{fault.name} is not installed: sudo apt install python3-{fault.name}"
    if number == errno.ENOENT:
        return f"{node} is missing: sudo raspi-config nonint do_{display.bus} 0, then reboot"
    if number in (errno.EACCES, errno.EPERM):
        return f"no permission for {node}: sudo adduser $USER {display.bus}, then log in again"
    if display.bus == "i2c" and number in (errno.EREMOTEIO, errno.EIO, errno.ENXIO):
        return (
            f"nothing answers at 0x{display.address:02X} on {node}: "
            "check the panel's four wires, and `address` under [display]"
        )
    return f"{node} failed ({fault}): check the panel's wires, and keep them short"
