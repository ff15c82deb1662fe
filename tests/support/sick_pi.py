"""A healthy installed Pi for `doctor`, made of files and fakes, that a test then makes ill."""

import errno
import os
import sys

import smbus2
from gpiozero.pins.local import LocalPiFactory

from tests.support.fake_lgpio import FakeLgpio
from wahoo_pi.config.paths import INSTALLED_STATE_DIR
from wahoo_pi.devices import gpio_chip
from wahoo_pi.doctor.checkup import checkup
from wahoo_pi.doctor.computer import Computer
from wahoo_pi.doctor.findings import Verdict
from wahoo_pi.sim.panel_model import PanelModel
from wahoo_pi.sim.wiring import FakeBus

SPEED = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
STOPPED = {
    "LoadState": "loaded",
    "UnitFileState": "enabled",
    "ActiveState": "inactive",
    "MainPID": "0",
    "NRestarts": "0",
}


class Lgpio(FakeLgpio):
    def __init__(self, pi):
        super().__init__({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"})
        self._pi, self.holders, self.grounded = pi, {}, set()

    def gpiochip_open(self, chip):
        if not self._pi.may_write(f"/dev/gpiochip{chip}"):
            raise self.error("can not open gpiochip")
        return super().gpiochip_open(chip)

    def gpio_get_line_info(self, chip, pin):
        return [0, pin, int(pin in self.holders), f"GPIO{pin}", self.holders.get(pin, "")]

    def gpio_read(self, chip, pin):
        return 0 if pin in self.grounded else super().gpio_read(chip, pin)


class Bus(FakeBus):
    status = 0x06
    """None for a panel that cannot be read."""

    def read_byte_data(self, address, control):
        if self.status is None:
            raise OSError(errno.EREMOTEIO, os.strerror(errno.EREMOTEIO))
        return self.status


class Pi(Computer):
    """Root may write anything, and only root may give a file away, so those two are faked."""

    def __init__(self, root, monkeypatch):
        super().__init__(root)
        self.config, self.state_dir = root / "config.toml", INSTALLED_STATE_DIR
        self.service, self.shut = dict(STOPPED), set()
        self.write("run/wahoo-pi-root.socket", b"")
        self.groups = {
            "/dev/i2c-1": "i2c",
            "/dev/spidev0.0": "spi",
            str(self.state_dir): "wahoo-pi",
        }
        self.groups[str(self.state_dir / "games.db")] = "wahoo-pi"
        self.lgpio, self.bus = Lgpio(self), Bus(PanelModel())
        for name, data in {
            "config.toml": b"",
            "proc/cpuinfo": b"Revision\t: c03114\nModel\t\t: Raspberry Pi 4 Model B Rev 1.4\n",
            "proc/sys/kernel/osrelease": b"6.12.47+rpt-rpi-v8\n",
            "proc/mounts": b"/dev/mmcblk0p2 / ext4 rw,noatime 0 0\ntmpfs /run tmpfs rw 0 0\n",
            "dev/i2c-1": b"",
            SPEED: (400_000).to_bytes(4, "big"),
        }.items():
            self.write(name, data)
        self.path(self.state_dir).mkdir(parents=True)
        self.set_chips(self.lgpio.labels)

        monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
        monkeypatch.setenv("LOGNAME", "pi")
        monkeypatch.setenv("XDG_RUNTIME_DIR", str(root))
        monkeypatch.setitem(sys.modules, "lgpio", self.lgpio)
        monkeypatch.setattr(gpio_chip, "DEV", self.path("/dev"))
        monkeypatch.setattr(LocalPiFactory, "_get_revision", lambda _: 0xC03114)
        monkeypatch.setattr(smbus2, "SMBus", self.bus.open)

    def write(self, name, data):
        self.path(f"/{name}").parent.mkdir(parents=True, exist_ok=True)
        self.path(f"/{name}").write_bytes(data)

    def set_chips(self, labels):
        for node in self.path("/dev").glob("gpiochip*"):
            node.unlink()
        for number in labels:
            self.write(f"dev/gpiochip{number}", b"")
            self.groups[f"/dev/gpiochip{number}"] = "gpio"
        self.lgpio.labels = labels

    def start_service(self):
        self.service |= {"ActiveState": "active", "MainPID": "512"}
        self.lgpio.holders |= dict.fromkeys((5, 6, 27, 17, 22, 23), "lg")

    def may_write(self, name):
        return str(name) not in self.shut

    def writing_group(self, name):
        return self.groups[str(name)]

    def unit(self, name):
        return self.service

    def findings(self):
        return list(checkup(self, self.config, self.state_dir))

    def about(self, topic):
        (finding,) = (finding for finding in self.findings() if finding.topic == topic)
        return finding

    def failures(self):
        """Each as one line. Whatever the fault, its fix must be a command."""
        failed = [finding for finding in self.findings() if finding.verdict is Verdict.FAIL]
        programs = ("sudo", "wahoo-pi", "unset", "echo", "git", "journalctl")
        assert all(finding.command.split()[0] in programs for finding in failed), failed
        return [f"{finding.text} $ {finding.command}" for finding in failed]

    def failure(self):
        (only,) = self.failures()
        return only
