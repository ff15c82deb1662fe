"""The baseline for the bus: luma's own driver, which sends every frame whole."""

from luma.oled import device as drivers

from tests.support.bench import Bench
from wahoo_pi.config.settings import Settings


def stock_luma(settings: Settings):
    """The driver, and the fake bus that it writes to."""
    bench = Bench(display=settings.display)
    driver = getattr(drivers, settings.display.controller)(bench.lumas_interface())
    driver.persist = True
    return driver, bench.bus
