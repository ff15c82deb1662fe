"""Opens the header's pins through the one library that was asked for. There is no fallback."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Any

from gpiozero import Device, GPIOZeroError, OutputDevice, PinUnknownPi
from gpiozero.pins.local import LocalPiFactory
from gpiozero.pins.mock import MockPin, MockPWMPin

from wahoo_pi.devices import gpio_chip
from wahoo_pi.rules.errors import WahooError


class Pins:
    """This holds a gpiozero pin factory, and keeps the devices on it alive until it closes."""

    def __init__(self, factory: Any, settles: bool) -> None:
        self.factory = factory
        self.settles = settles
        """This is true if the library debounces, by waiting until a level has stayed put."""
        self._devices: list[Any] = []

    def claim(self, kind: Any, number: int, **options: Any) -> Any:
        with self.explaining(number):
            self._devices.append(kind(number, pin_factory=self.factory, **options))
        return self._devices[-1]

    def output(self, number: int) -> Any:
        return self.claim(OutputDevice, number)

    @contextmanager
    def explaining(self, number: int) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Each library raises a kind of its own.
            raise WahooError(f"cannot use GPIO{number} ({error})", _cure(error)) from error

    def close(self) -> None:
        while self._devices:
            self._devices.pop().close()
        self.factory.close()


def _cure(error: Exception) -> str:
    if "busy" in str(error):
        return (
            "another program or an overlay in config.txt holds it. "
            "If it is the service: sudo systemctl stop wahoo-pi"
        )
    if "edge detection" in str(error):
        return (
            "the original RPi.GPIO does not work from kernel 6.6 on. Set library = "
            '"lgpio" under [buttons], or sudo apt install python3-rpi-lgpio'
        )
    if "/dev/mem" in str(error):
        return "sudo adduser $USER gpio, then log in again"
    return "choose another pin in the config, or run `wahoo-pi doctor`"


def library_in_force(configured: str) -> str:
    return os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() or configured


def open_pins(configured: str) -> Pins:
    """Open the config's library, unless GPIOZERO_PIN_FACTORY names another."""
    library = library_in_force(configured)
    try:
        if library == "lgpio":
            return Pins(_lgpio_factory(), settles=True)
        if library == "rpigpio":
            return _rpigpio_pins()
        return Pins(_named_factory(library), settles=library != "native")
    except PinUnknownPi:
        raise WahooError("the board has no revision code", "this needs a Raspberry Pi") from None


def open_for_service(configured: str, opened: ExitStack) -> Pins:
    """Open the pins until `opened` closes. A failure also points to the simulator."""
    try:
        return opened.enter_context(closing(open_pins(configured)))
    except WahooError as error:
        cure = f"{error.cure}. With no Pi, play in a terminal: `wahoo-pi sim`"
        raise WahooError(error.cause, cure) from None


def _lgpio_factory() -> Any:
    lgpio = gpio_chip.import_lgpio()
    number = gpio_chip.header_chip(lgpio)
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin  # It imports lgpio, which is optional.

    # gpiozero 2.0.1 ignores LGPIOFactory(chip=...), so its constructor's work is done here.
    factory = LGPIOFactory.__new__(LGPIOFactory)
    LocalPiFactory.__init__(factory)
    factory.pin_class, factory._chip = LGPIOPin, number
    factory.board_info  # noqa: B018 - raises off a Pi, before there is a handle to close
    factory._handle = lgpio.gpiochip_open(number)
    return factory


def _rpigpio_pins() -> Pins:
    try:
        with gpio_chip.scratch_folder():  # rpi-lgpio imports lgpio, which makes a pipe.
            from gpiozero.pins.rpigpio import RPiGPIOFactory
    except ImportError:
        raise WahooError(
            "the pin library RPi.GPIO is not installed", "sudo apt install python3-rpi-lgpio"
        ) from None
    except (RuntimeError, OSError) as error:
        raise WahooError(
            f"RPi.GPIO does not work here ({error})",
            "it needs a Raspberry Pi, and on a Pi 5, sudo apt install python3-rpi-lgpio",
        ) from None
    if lgpio := getattr(sys.modules["RPi.GPIO"], "lgpio", None):
        # Left to itself, rpi-lgpio guesses the chip's number from the model.
        os.environ["RPI_LGPIO_CHIP"] = str(gpio_chip.header_chip(lgpio))
    factory = RPiGPIOFactory()
    factory.board_info  # noqa: B018 - raises off a Pi
    # rpi-lgpio debounces as lgpio does. The original's lock-out would swallow releases.
    return Pins(factory, settles=lgpio is not None)


def _named_factory(library: str) -> Any:
    try:
        Device.ensure_pin_factory()
    except (GPIOZeroError, ImportError, OSError) as error:
        raise WahooError(
            f"GPIOZERO_PIN_FACTORY={library!r} does not work ({error})", "unset it to use lgpio"
        ) from None
    factory = Device.pin_factory
    if library == "mock" and not factory.pins and factory.pin_class is MockPin:
        factory.pin_class = MockPWMPin  # The plain kind cannot sound a buzzer.
    return factory
