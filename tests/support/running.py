"""The real service in a child process, on gpiozero's mock pins and a fake I2C bus.

Run as a program, this file is that child. It takes orders on standard input, one a line, and
writes the state of the panel and the outputs after each frame and at exit.
"""

import atexit
import gc
import json
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import smbus2
from gpiozero import Device
from luma.oled.device import ssd1306

PATIENCE = 60


class Running:
    def __init__(self, folder, *flags, config="", environment=None, as_unit=False):
        """It is `wahoo-pi run` with these flags, or with `as_unit` what the unit starts."""
        run = ["run", "--config", "config.toml", "--state-dir", "state", *flags]
        (folder / "config.toml").write_text(config)
        self._child = subprocess.Popen(
            [sys.executable, __file__, *([] if as_unit else run)],
            cwd=folder,
            env={**os.environ, "GPIOZERO_PIN_FACTORY": "mock", **(environment or {})},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._timer = threading.Timer(PATIENCE, self._child.kill)
        self._timer.start()

    def order(self, line):
        print(line, file=self._child.stdin, flush=True)

    def report(self):
        line = self._child.stdout.readline()
        assert line, self._child.stderr.read()
        return json.loads(line)

    def press(self, number):
        self.order(f"press {number}")
        return self.report()

    def end(self, stop=None):
        """Its exit status, its last report and its log."""
        if stop:
            self._child.send_signal(stop)
        last = json.loads(self._child.stdout.readlines()[-1])
        return self._child.wait(), last, self._child.stderr.read()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._timer.cancel()
        self._child.kill()
        self._child.communicate()


def _obey(bus, report):
    def hang(length):
        report(hung=True)
        threading.Event().wait()

    for line in os.fdopen(os.dup(0)):
        what, *number = line.split()
        if what == "hang":
            bus.on_write = hang
        elif what == "luma":
            gc.unfreeze()
            live = [each for each in gc.get_objects() if issubclass(type(each), ssd1306)]
            report(devices=[type(each).__name__ for each in live])
        elif what == "signal":  # This thread catches it, so the loop's sleep is not interrupted.
            signal.pthread_kill(threading.get_ident(), signal.SIGTERM)
        else:
            Device.pin_factory.pin(*number).drive_low()
            Device.pin_factory.pin(*number).drive_high()


def _child():
    from wahoo_pi import cli
    from wahoo_pi.config import paths
    from wahoo_pi.devices import buttons, panel
    from wahoo_pi.render.frames import draw, pixels
    from wahoo_pi.service import start
    from wahoo_pi.sim.panel_model import PanelModel
    from wahoo_pi.sim.wiring import FakeBus
    from wahoo_pi.ui.as_words import one_line

    bus, outputs, frames = FakeBus(PanelModel()), {}, []
    smbus2.SMBus = bus.open
    buttons.CHATTER = 0  # these fingers are faster than any person's

    def report(**more):
        pins = Device.pin_factory.pins.values() if Device.pin_factory else ()
        outputs.update({pin.info.name: pin for pin in pins if pin.function == "output"})
        high = sorted(name for name, pin in outputs.items() if pin.state)
        os.write(1, json.dumps({"lit": bus.model.lit, "high": high, **more}).encode() + b"\n")

    def draw_and_keep(frame):
        frames.append(frame)
        return pixels(frame)

    def report_frame():
        drawn = bus.model.pixels().tobytes() == draw(frames[-1]).tobytes()
        report(words=one_line(frames[-1].screen), drawn=drawn)

    class ReportingPanel(panel.Panel):
        def __init__(self, port, clock, make_worker, on_shown=None):
            super().__init__(port, clock, make_worker, report_frame)

    panel.pixels, panel.Panel = draw_and_keep, ReportingPanel
    threading.Thread(target=_obey, args=(bus, report), daemon=True).start()
    atexit.register(lambda: report(imported=sorted(sys.modules)))
    paths.INSTALLED_CONFIG, paths.INSTALLED_STATE_DIR = Path("config.toml"), Path("state")
    (cli.main if sys.argv[1:] else start.main)()


if __name__ == "__main__":
    _child()
