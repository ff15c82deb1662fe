"""The baseline for the bus: luma's own driver, which sends every frame whole."""

from luma.oled import device as drivers

from wahoo_pi.config.settings import Settings
from wahoo_pi.sim.wiring import Wiring


def stock_luma(settings: Settings):
    """The driver, and the fake bus that it writes to."""
    wiring = Wiring(settings)
    serial = wiring.port(settings.display, wiring.header.open()).open()
    driver = getattr(drivers, settings.display.controller)(serial)
    driver.persist = True
    return driver, wiring.bus
