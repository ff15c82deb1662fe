"""Bytes on the I2C bus, addresses and commands included, for each display byte that changed."""

import sys

from benchmarks import report
from benchmarks.stock import stock_luma
from tests.support.player import keys_of_a_game
from wahoo_pi.config.settings import Display, Settings
from wahoo_pi.devices.panel_driver import Oled
from wahoo_pi.render.frames import draw, pixels
from wahoo_pi.sim.rig import Rig
from wahoo_pi.sim.wiring import Wiring

SECONDS_A_PRESS = 3


def play(settings: Settings):
    """Every frame of one game, and all the bytes that the service sent during it."""
    with Rig(settings, seed=1) as rig:
        frames, show = [rig.frame], rig.hardware.panel.show
        rig.hardware.panel.show = lambda frame, news: (frames.append(frame), show(frame, news))
        rig.bus.sent = 0
        for key in keys_of_a_game(rig, 1):
            rig.tap(key)
            rig.wait(SECONDS_A_PRESS)
        return frames, rig.bus.sent


def replay(settings: Settings, frames) -> tuple[int, int, int]:
    """Display bytes changed, then bus bytes for the frames alone: ours, and stock luma's."""
    wiring = Wiring(settings)
    oled = Oled(wiring.port(settings.display, wiring.header.open()))
    stock, stock_bus = stock_luma(settings)
    oled.show(pixels(frames[0]), frames[0].light)
    changed = wiring.bus.sent = stock_bus.sent = 0
    for frame in frames[1:]:
        before = wiring.model.memory
        oled.show(pixels(frame), frame.light)
        stock.display(draw(frame))
        assert wiring.model.memory == stock_bus.model.memory
        changed += sum(old != new for old, new in zip(before, wiring.model.memory, strict=True))
    return changed, wiring.bus.sent, stock_bus.sent


def main() -> int:
    report.heading("Bus bytes for each changed byte, over one game, against stock luma")
    for controller in ("ssd1306", "ssd1309", "sh1106"):
        settings = Settings(display=Display(controller))
        frames, in_all = play(settings)
        changed, ours, stock = replay(settings, frames)
        report.figure(f"{controller}, stock luma", stock / changed)
        report.figure(f"{controller}, {len(frames):,} frames", ours / changed, at_most=1.7)
        with_checks = f"{controller}, with health checks, {SECONDS_A_PRESS} s a press"
        report.figure(with_checks, in_all / changed, at_most=2)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
