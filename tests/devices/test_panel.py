import atexit
import errno
import logging
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageDraw

from tests.support.bench import CONTROLLERS, DISPLAYS, Bench, bits_of, card, display_id, same
from wahoo_pi.config.settings import Display
from wahoo_pi.devices import panel as panel_module
from wahoo_pi.devices.panel import LAST_RETRY
from wahoo_pi.devices.panel_driver import DIM
from wahoo_pi.devices.panel_wires import FAULTS, Port, explain
from wahoo_pi.devices.workers import NEVER
from wahoo_pi.screens import Frame, Light

ERRORS = (errno.EREMOTEIO, errno.EIO, errno.ETIMEDOUT, errno.EAGAIN)
ONE, TWO = card("one"), card("two")


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture
def panel(bench):
    panel = bench.panel()
    panel.show(ONE)
    return panel


def boxes(frame):
    """Stands in for the renderer, so that frames can differ anywhere and by any amount."""
    image = Image.new("1", (128, 64))
    for x, y, width, height in frame.screen:
        ImageDraw.Draw(image).rectangle((x, y, x + width, y + height), outline=1)
    return image


BOX = st.tuples(st.integers(0, 127), st.integers(0, 63), st.integers(0, 127), st.integers(0, 63))
LIGHTS = st.sampled_from([Light.BRIGHT, Light.BRIGHT, Light.DIM, Light.OFF])
FRAMES = st.builds(Frame, st.lists(BOX, max_size=5).map(tuple), LIGHTS)
CUTS = st.integers(0, 40) | st.integers(0, 1200)
HAPPENINGS = st.one_of(
    st.tuples(st.just("show"), FRAMES),
    st.tuples(st.just("fail"), st.sampled_from(ERRORS), CUTS, FRAMES),
    st.tuples(st.just("wait"), st.sampled_from([0.01, 0.3, 3, 26])),
    st.tuples(st.sampled_from(["mend", "unplug", "reset"])),
)


@pytest.mark.parametrize("display", DISPLAYS, ids=display_id)
@settings(max_examples=25)
@given(first=FRAMES, happenings=st.lists(HAPPENINGS, max_size=15))
def test_the_panel_holds_the_picture_after_any_frames_and_faults(display, first, happenings):
    bench = Bench(display=display)

    def check():
        lit = panel.frame.light is not Light.OFF
        assert bench.model.lit == lit
        assert not lit or same(bench.model.pixels(), boxes(panel.frame))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(panel_module, "pixels", lambda frame: bits_of(boxes(frame)))
        panel, silently_reset, serial = bench.panel(), False, 0
        panel.show(first)
        for what, *how in happenings:
            if what == "fail":
                bench.bus.fail(*how[:2])
            if what in ("show", "fail"):
                serial += 1
                panel.show(how[-1], serial)
            else:
                getattr({"wait": bench, "reset": bench.model}.get(what, bench.bus), what)(*how)
            silently_reset |= what in ("reset", "unplug")
            if serial in dict(panel.shown(bench.now)) and not silently_reset:
                check()
        bench.bus.mend()
        bench.wait(30 if silently_reset else LAST_RETRY)
        check()


@pytest.mark.parametrize("controller", CONTROLLERS)
def test_a_fault_at_any_byte_of_the_set_up_is_recovered_from(controller):
    for after in range(45):
        bench = Bench(display=Display(controller))
        bench.bus.fail(errno.EIO, after)
        bench.panel().show(ONE)
        bench.bus.mend()
        bench.wait(1)
        assert bench.shows(ONE), after


@pytest.mark.parametrize("error", ERRORS, ids=errno.errorcode.get)
def test_an_error_in_mid_frame_brings_a_set_up_and_a_whole_frame(bench, panel, error):
    bench.bus.fail(error, after=8)
    panel.show(TWO)
    assert not panel.shown(bench.now)
    bench.model.reset()
    bench.bus.mend()
    bench.wait(0.1)
    assert bench.shows(TWO)
    assert panel.shown(bench.now)
    assert not panel.shown(0.01)


@pytest.mark.parametrize(
    ("bus", "error", "cure"),
    [
        ("i2c", errno.ENOENT, "/dev/i2c-1 is missing: sudo raspi-config nonint do_i2c 0"),
        ("i2c", errno.EACCES, "sudo adduser $USER i2c"),
        ("spi", errno.ENOENT, "/dev/spidev0.0 is missing: sudo raspi-config nonint do_spi 0"),
        ("spi", errno.EACCES, "sudo adduser $USER spi"),
    ],
)
def test_a_bus_that_appears_late_is_logged_once_with_its_cure(bus, error, cure, caplog):
    caplog.set_level(logging.INFO)
    bench = Bench(display=Display(bus=bus))
    bench.bus.open_error = error
    bench.panel().show(ONE)
    bench.wait(60)
    bench.bus.mend()
    bench.wait(LAST_RETRY)
    assert bench.shows(ONE)
    complaint, relief = caplog.messages
    assert cure in complaint
    assert "answers again" in relief


def test_a_panel_at_another_address_is_named(bench, caplog):
    bench.bus.address = 0x3D
    bench.panel().show(ONE)
    assert "nothing answers at 0x3C on /dev/i2c-1" in caplog.text


def test_spi_needs_spidev_and_says_so_but_never_rpi_gpio(bench, monkeypatch):
    monkeypatch.setitem(sys.modules, "spidev", None)
    monkeypatch.setitem(sys.modules, "RPi", None)
    display = Display("sh1106", bus="spi")
    with pytest.raises(FAULTS) as fault:
        Port(display, bench.header.open()).open()
    assert "sudo apt install python3-spidev" in explain(display, fault.value)
    assert [state.state for state in bench.header.pin(display.reset).states] == [0, 1]


def test_retries_back_off_and_leak_nothing(bench, panel, monkeypatch):
    hooks, tries = [], []
    monkeypatch.setattr(atexit, "register", hooks.append)
    bench.bus.unplug()
    bench.bus.on_write = tries.append
    panel.show(TWO)
    bench.wait(600)
    assert 600 / LAST_RETRY <= len(tries) <= 600 / LAST_RETRY + 10
    assert hooks == []
    assert bench.bus.handles == 0


@pytest.mark.parametrize("light", [Light.BRIGHT, Light.DIM])
@pytest.mark.parametrize("busy", [False, True])
def test_a_silent_reset_is_mended_within_30_seconds(bench, panel, light, busy):
    panel.show(ONE._replace(light=light))
    contrast = bench.model.contrast
    bench.model.reset()
    for second in range(29):
        bench.wait(1)
        if busy:
            panel.show(card(str(second), light=light))
    assert bench.shows(panel.frame)
    assert bench.model.contrast == contrast


@pytest.mark.parametrize("display", DISPLAYS, ids=display_id)
def test_the_health_check_cannot_be_seen_and_costs_no_press(display):
    bench = Bench(display=display)
    panel = bench.panel()
    panel.show(ONE._replace(light=Light.DIM))
    before, during = (bench.model.pixels().tobytes(), bench.model.contrast), set()
    bench.bus.on_write = lambda _: during.add(
        (bench.model.pixels().tobytes(), bench.model.contrast)
    )
    bench.wait(60)
    assert during == {before}
    assert bench.model.blinks == 0
    assert panel.shown(1)


def test_an_unchanged_picture_sends_nothing(bench, panel):
    sent = bench.bus.sent
    panel.show(ONE._replace(lamp=1))
    assert bench.bus.sent == sent


def test_it_dims_then_sleeps_off_the_bus_and_is_set_up_again_on_waking(bench, panel):
    bright = bench.model.contrast
    panel.show(ONE._replace(light=Light.DIM))
    assert 0 < bench.model.contrast < bright
    panel.show(ONE._replace(light=Light.OFF))
    assert not bench.model.lit
    assert bench.worker.due == NEVER
    bench.model.reset()
    panel.show(ONE)
    assert bench.shows(ONE)
    assert bench.model.contrast == bright


def test_nothing_counts_as_seen_before_the_first_frame(bench):
    assert not bench.panel().shown(0)


def test_a_frame_is_shown_only_from_when_its_last_byte_arrived(bench, panel):
    def slowly(length):
        assert panel.shown(bench.now) == ((0, 0),)
        bench.now += 0.001

    bench.bus.on_write = slowly
    panel.show(TWO, 1)
    assert panel.shown(bench.now - 0.0005) == ((0, 0),)
    assert panel.shown(bench.now) == ((0, 0), (1, bench.now))


def test_the_last_frame_is_still_shown_while_the_next_is_sent_unless_the_bus_stalls(bench, panel):
    seen = []

    def slowly(length):
        seen.append(bool(panel.shown(bench.now)))
        bench.now += 0.4

    bench.bus.on_write = slowly
    panel.show(card("something quite different"))
    assert seen[:3] == [True, True, False]
    assert not panel.shown(bench.now - 0.1)
    assert panel.shown(bench.now)


@pytest.mark.parametrize("lit", [False, True])
def test_closing_darkens_the_panel_unless_it_is_to_stay_lit(bench, panel, lit):
    if lit:
        panel.leave_lit()
    panel.close()
    assert bench.model.lit == bench.shows(ONE) == lit
    assert not lit or bench.model.contrast == DIM
    assert bench.bus.handles == 0
