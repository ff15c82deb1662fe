"""Opens luma's I2C or SPI interface to the panel, and explains each failure."""

import errno
from typing import TYPE_CHECKING, Any, Final, Protocol

from luma.core import error as luma_error
from luma.core.interface import serial

from wahoo_pi.config.settings import Display

if TYPE_CHECKING:  # On I2C, the early frame does not wait for gpiozero.
    from wahoo_pi.devices.pins import Pins

FAULTS: Final = (luma_error.Error, OSError, ImportError)
"""luma wraps some bus errors and not others, and imports spidev only as it opens the bus."""
NO_BUS: Final = (PermissionError, luma_error.DeviceNotFoundError, luma_error.DevicePermissionError)
"""Opening a bus raises one of these if its node is missing or forbidden."""

SPI_HERTZ: Final = 4_000_000
"""luma defaults to twice this, but u8g2 drives the SH1106 and the SSD1309 no faster."""


class Bus(Protocol):
    def command(self, *codes: int) -> None: ...

    def data(self, data: list[int]) -> None: ...

    def cleanup(self) -> None: ...


class ControlLines:
    """These are an SPI panel's DC and reset pins. They stand in for RPi.GPIO in luma."""

    OUT, LOW, HIGH = "out", False, True

    def __init__(self, display: Display, pins: "Pins") -> None:
        self._lines = {number: pins.output(number) for number in (display.dc, display.reset)}

    def setup(self, number: int, direction: str) -> None:
        """Do nothing, as the pins are outputs already."""

    def output(self, number: int, level: bool) -> None:
        self._lines[number].value = level


class Port:
    """A port is where the panel is plugged in. It can be opened again and again."""

    reset_seconds = 0.1
    """An SPI panel is held in reset this long, and given as long to start, as in u8g2."""

    def __init__(self, display: Display, pins: "Pins | None", spidev: Any = None) -> None:
        """Only SPI needs `pins`. `spidev` stands in for the kernel's SPI device."""
        self.display = display
        self._spidev = spidev
        self._lines = ControlLines(display, pins) if pins and display.bus == "spi" else None

    def open(self) -> Bus:
        """Return luma's interface, or raise one of FAULTS."""
        bus: Bus
        if self.display.bus == "i2c":
            bus = serial.i2c(port=self.display.port, address=self.display.address)
            return bus
        bus = serial.spi(
            spi=self._spidev,
            gpio=self._lines,
            gpio_DC=self.display.dc,
            gpio_RST=self.display.reset,
            bus_speed_hz=SPI_HERTZ,
            reset_hold_time=self.reset_seconds,
            reset_release_time=self.reset_seconds,
        )
        return bus


def explain(display: Display, fault: Exception) -> str:
    """Return the cause and the cure of one of FAULTS."""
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
