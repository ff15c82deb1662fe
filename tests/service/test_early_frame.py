import errno
import subprocess
import sys

import pytest

from tests.support.bench import DISPLAYS, Bench, display_id
from wahoo_pi.devices.workers import Stop
from wahoo_pi.service import early_frame


def picture(bench):
    pixels = bench.model.pixels()
    return tuple(
        "".join("#" if pixels.getpixel((x, y)) else "." for x in range(0, 128, 4))
        for y in range(0, 64, 4)
    )


@pytest.mark.parametrize("display", DISPLAYS, ids=display_id)
def test_it_stays_lit_the_right_way_up_on_every_panel(display):
    bench = Bench(display=display)
    early_frame.show(bench.open_port(), Stop())
    assert picture(bench) == early_frame.PICTURE
    assert bench.bus.handles == 0


@pytest.mark.parametrize("error", [errno.ENOENT, errno.EACCES])
def test_it_shows_as_soon_as_udev_has_made_the_bus(error, monkeypatch):
    bench, stop = Bench(), Stop()
    bench.bus.open_error = error
    monkeypatch.setattr(stop.wakeup, "wait_until", lambda _: bench.bus.mend())
    early_frame.show(bench.open_port(), stop)
    assert picture(bench) == early_frame.PICTURE


def test_a_missing_bus_or_panel_does_not_stop_the_start():
    bench = Bench()
    bench.bus.fail()
    early_frame.show(bench.open_port(), Stop())
    bench.bus.open_error = errno.ENOENT
    early_frame.show(bench.open_port(), Stop(), wait=0)
    assert not bench.model.lit and bench.bus.handles == 0


def test_it_does_without_the_slow_imports():
    script = "import sys, wahoo_pi.service.start; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"gpiozero", "sqlite3", "wahoo_pi.ui"} & set(imported)
