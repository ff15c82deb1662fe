"""A lamp for each seat, to show whose turn it is."""

from gpiozero import OutputDevice

from wahoo_pi.devices.pins import Pins
from wahoo_pi.rules.board import Seat


class Lamps:
    def __init__(self, numbers: tuple[int, ...], pins: Pins) -> None:
        self._lamps = [pins.claim(OutputDevice, number) for number in numbers]

    def light(self, lit: Seat | None) -> None:
        for seat, lamp in enumerate(self._lamps):
            lamp.value = seat == lit

    def close(self) -> None:
        self.light(None)
