"""Gives the simulator gpiozero's mock pins, so that it can press buttons and read outputs."""

from gpiozero.pins.mock import MockFactory, MockPWMPin

from wahoo_pi.devices.pins import Pins


class MockHeader:
    """This header outlasts the program on it, so a button can be held through a restart."""

    def __init__(self) -> None:
        held: set[str] = set()

        class Pin(MockPWMPin):  # type: ignore[misc]
            def drive_high(self) -> None:
                if self.info.name not in held:  # A pull-up cannot lift a closed switch.
                    super().drive_high()

            def _change_state(self, value: float) -> bool:
                del self.states[:-1]  # The mock would otherwise keep every edge for ever.
                return bool(super()._change_state(value))

        self._held = held
        self.factory = MockFactory(pin_class=Pin)
        self._pins: dict[int, MockPWMPin] = {}

    def open(self, settles: bool = True) -> Pins:
        """Closing these pins releases the devices on them, and leaves the header as it is."""
        self.factory.close = lambda: None
        return Pins(self.factory, settles)

    def pin(self, number: int) -> MockPWMPin:
        if number not in self._pins:
            self._pins[number] = self.factory.pin(number)
        return self._pins[number]

    def hold(self, number: int) -> None:
        self._held.add(f"GPIO{number}")
        self.pin(number).drive_low()

    def release(self, number: int) -> None:
        self._held.discard(f"GPIO{number}")
        self.pin(number).drive_high()
