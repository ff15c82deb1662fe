"""Single devices on a workbench, in virtual time, and rigs that are ready to roll."""

from luma.core.interface import serial

from wahoo_pi.config.settings import Display, Settings
from wahoo_pi.devices.panel import Panel
from wahoo_pi.devices.workers import NEVER, Inline
from wahoo_pi.render.frames import draw
from wahoo_pi.screens import Card, Frame
from wahoo_pi.sim.wiring import Wiring, as_i2c_device
from wahoo_pi.ui.signals import Key

CONTROLLERS = ("ssd1306", "ssd1309", "sh1106")
DISPLAYS = [
    Display(controller, rotate=rotate, bus=bus)
    for controller in CONTROLLERS
    for rotate in (0, 180)
    for bus in ("i2c", "spi")
]


def display_id(display):
    return f"{display.controller}-{display.rotate}-{display.bus}"


class Bench(Wiring):
    """A clock, and room for one worker."""

    def __init__(self, **settings):
        self.settings = Settings(**settings)
        super().__init__(self.settings)
        self.now, self.worker = 0.0, None

    def clock(self):
        return self.now

    def make_worker(self, task):
        self.worker = Inline(task)
        return self.worker

    def wait(self, seconds):
        end = self.now + seconds
        while (due := self.worker.due if self.worker else NEVER) <= end:
            self.now = max(self.now, due)
            self.worker.wake()
        self.now = end

    def open_port(self):
        return self.port(self.settings.display, self.header.open())

    def lumas_interface(self):
        display = self.settings.display
        if display.bus == "spi":
            return self.open_port().open()
        with as_i2c_device(self.bus):  # luma writes differently to a bus that it is handed
            return serial.i2c(port=display.port, address=display.address)

    def panel(self):
        return Panel(self.open_port(), self.clock, self.make_worker)

    def shows(self, frame):
        return same(self.model.pixels(), draw(frame))


def card(words, **how):
    return Frame(Card("Title", (words,)), **how)


def same(picture, other):
    return picture.tobytes() == other.tobytes()


def bits_of(image):
    """An image as the renderer would hand it to the panel."""
    return int.from_bytes(image.tobytes("raw", "1;R"), "little")


def into_play(rig):
    """Through set-up and the opening, to the first turn."""
    while not rig.snapshot.game or rig.snapshot.game.state.roll_off:
        rig.press(Key.ROLL)
    return rig


def events(rig):
    return len(rig.store.current().log)
