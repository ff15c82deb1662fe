"""The panel at the far end of the machine's I2C bus."""

from PIL import Image

from tests.system.machine import PANEL_BYTES
from wahoo_pi.sim.panel_model import PanelModel
from wahoo_pi.sim.wiring import DATA


class Panel:
    """One for each time that the machine is plugged in, since the panel loses its power too."""

    def __init__(self) -> None:
        self._model = PanelModel()
        self._taken = 0

    def pixels(self) -> Image.Image:
        """What a person sees now. guest/panel_bus.c describes the stream."""
        stream = PANEL_BYTES.read_bytes()
        while len(stream) > (start := self._taken + 2):
            end = start + int.from_bytes(stream[self._taken : start], "big")
            if end > len(stream):
                break
            control, payload = stream[start], stream[start + 1 : end]
            (self._model.data if control == DATA else self._model.command)(payload)
            self._taken = end
        return self._model.pixels()

    def is_dark(self) -> bool:
        return self.pixels().getbbox() is None
