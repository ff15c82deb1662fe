"""Starts the real service, or a bare script, as a child process on mock pins and a fake bus."""

import itertools
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

from tests.support.player import keys_of_a_game
from wahoo_pi.config.config_file import load
from wahoo_pi.config.paths import BOOT_FILE_NAME
from wahoo_pi.sim.panel_model import PanelModel
from wahoo_pi.sim.rig import Rig

CHECKOUT = Path(__file__).resolve().parents[1]
PATIENCE = 60
DATA = 0x40

# The child prints each write with its time. The parent decodes them, so the child pays little.
BUS = """
import os, time, smbus2

class Bus:
    def __init__(self, port):
        pass
    def write_i2c_block_data(self, address, control, data):
        os.write(1, f"{time.monotonic()} {bytes([control, *data]).hex()}\\n".encode())
    def i2c_rdwr(self, message):
        control, *data = bytes(message)
        self.write_i2c_block_data(message.addr, control, data)
    def close(self):
        pass

smbus2.SMBus = Bus
"""

BARE = """
import signal
from gpiozero import Button
from luma.core.interface.serial import i2c
from luma.core.render import canvas
from luma.oled.device import ssd1306

buttons = [Button(pin, bounce_time=0.01) for pin in (5, 6, 27, 17, 22, 23)]
with canvas(ssd1306(i2c())) as draw:
    draw.rectangle((10, 10, 50, 50), outline="white")
signal.pause()
"""

# This is what the unit starts, with the installed paths moved into the working folder.
SERVICE = """
from pathlib import Path
from wahoo_pi.config import paths
paths.INSTALLED_CONFIG, paths.INSTALLED_STATE_DIR = Path("config.toml"), Path("state")
paths.BOOT_FOLDERS = [Path(".")]
from wahoo_pi.service.start import main
main()
"""


class Start(NamedTuple):
    """The times are in milliseconds, and the resident memory is in MiB."""

    sign_of_life: float
    playable: float
    memory: float


def install(home: Path, language: str = "en") -> None:
    """Writes the installer's config and boot file, with a language and four names."""
    config = (CHECKOUT / "firmware/config.toml").read_text(encoding="utf-8")
    config = config.replace('#language = "en"', f'language = "{language}"')
    config = config.replace(
        '#names = ["Ana", "Bo", "Cy", "Di"]', 'names = ["Vovó", "João", "Ana", "Zé"]'
    )
    home.mkdir(exist_ok=True)
    shutil.copy(CHECKOUT / "firmware" / BOOT_FILE_NAME, home)
    (home / "config.toml").write_text(config, encoding="utf-8")


def rig_at(home: Path) -> Rig:
    return Rig(load(home / "config.toml"), home / "state", seed=1)


def play_half_a_game(home: Path) -> None:
    with rig_at(home) as rig:
        for key in itertools.islice(keys_of_a_game(rig, 1), 350):
            rig.press(key)


def first_picture(home: Path) -> bytes:
    """Returns the pixels of the first playable frame of a box that starts from this folder."""
    with rig_at(home) as rig:
        return rig.pixels().tobytes()


def time_a_start(program: str, home: Path, picture: bytes | None = None) -> Start:
    """Runs the program as systemd would, until the panel shows the picture, or any if None."""
    environment = {
        "GPIOZERO_PIN_FACTORY": "mock",
        "NOTIFY_SOCKET": str(home / "nobody listens"),
        "PATH": os.environ["PATH"],
        "PYTHONPATH": str(CHECKOUT),
    }
    command, panel, sign_of_life = [sys.executable, "-c", BUS + program], PanelModel(), None
    began = time.monotonic()
    with subprocess.Popen(
        command, cwd=home, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as child:
        give_up = threading.Timer(PATIENCE, child.kill)
        give_up.start()
        try:
            for line in child.stdout:
                at, written = line.decode().split()
                control, *data = bytes.fromhex(written)
                (panel.data if control == DATA else panel.command)(bytes(data))
                shown, taken = panel.pixels().tobytes(), 1000 * (float(at) - began)
                if any(shown):
                    sign_of_life = sign_of_life or taken
                    if picture in (None, shown):
                        return Start(sign_of_life, taken, _resident_mib(child.pid))
        finally:
            give_up.cancel()
            child.kill()
        raise AssertionError(f"the picture never came: {child.stderr.read().decode()}")


def _resident_mib(pid: int) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20
