"""Checks of a boot: how soon it plays, the boot file, and what a power cut does to the Wi-Fi."""

import json
import time

from PIL import Image

from tests.support.bench import bits_of
from tests.system.appliance import Appliance
from tests.system.disk import FAULT_FILE, write_boot_file
from tests.system.machine import as_maker, expect, wait_for
from tests.system.panel import Panel
from wahoo_pi.config.settings import Web
from wahoo_pi.service import early_frame

PROFILE = "/etc/netplan/90-NM-home.yaml"
WIFI = "network: {wifis: {wlan0: {access-points: {Home: {}}}}}"


def _is_early_frame(pixels: Image.Image) -> bool:
    return bits_of(pixels) == early_frame.pixels()


def _await_multi_user(box: Appliance) -> float:
    show = "systemctl show --value --property ActiveEnterTimestampMonotonic multi-user.target"
    wait_for(lambda: box.machine.run(show) != "0", "multi-user.target")
    return int(box.machine.run(show)) / 1e6


def timed(box: Appliance) -> str:
    """The panel is watched from outside, on a clock that is set by the machine's own."""
    box.machine.unplug()
    box.machine.plug_in()
    box.panel = Panel()
    wait_for(lambda: _is_early_frame(box.panel.pixels()), "a sign of life")
    alive = time.monotonic()
    box.await_one_of([box.at_start(box.belief.game)])
    playable = time.monotonic()
    multi_user = _await_multi_user(box)
    box.await_settings()
    uptime = float(box.machine.run("read -r up _ </proc/uptime; echo $up"))
    start = time.monotonic() - uptime
    return (
        f"from the kernel's start: a sign of life at {alive - start:.1f} s, the first playable "
        f"frame at {playable - start:.1f} s, multi-user.target at {multi_user:.1f} s"
    )


def held_up(box: Appliance) -> str:
    box.machine.run("touch /etc/hold-boot && sync")
    box.replug()
    box.play(rolls=1)
    box.machine.run("! systemctl is-active sysinit.target && rm /etc/hold-boot && sync")
    _await_multi_user(box)
    return "it plays while a stand-in for cloud-init holds up sysinit.target"


def netplan(box: Appliance) -> str:
    """Only Raspberry Pi's NetworkManager rewrites this file, so the test empties it itself."""
    box.machine.run(f"mkdir -p /etc/netplan && echo '{WIFI}' >{PROFILE}")
    box.machine.run(f"systemctl restart NetworkManager && : >{PROFILE} && sync")
    box.replug()
    _await_multi_user(box)
    expect(box.machine.run(f"cat {PROFILE}") == WIFI, "the Wi-Fi profile to be back")
    return "a Wi-Fi profile that a power cut left empty is back at the next boot"


def boot_file(box: Appliance) -> str:
    """Each change is followed by a power-on and nothing else, as for a maker with no login."""
    box.machine.unplug()
    write_boot_file(box.machine.card, "[display]", "rotat = 180")
    box.machine.plug_in()
    box.panel = Panel()
    wait_for(lambda: not box.panel.is_dark(), "the fault on the panel")
    wait_for(lambda: "rotate" in box.machine.attempt(f"cat {FAULT_FILE}")[1], "the fault's file")
    expect(not box.recognize([box.belief]), "no game")

    before = box.settings
    box.settings = before._replace(language="pt-BR", web=Web(("127.0.0.1", 80)))
    box.machine.run("sync")
    box.replug(boot_file=('language = "pt-BR"', "[web]", 'listen = "127.0.0.1:80"'))
    served = json.loads(box.fetch("http://127.0.0.1:80/api/status"))
    expect(len(served["history"]) == box.rolls, f"the game on screen, not {served}")
    box.machine.run(f"! ls {FAULT_FILE}")
    box.machine.run(as_maker("wahoo-pi config") + " | grep '^language.*# boot file'")

    box.settings = before
    box.machine.run("sync")
    box.replug(boot_file=())
    return "the boot file's fault is shown and written; mended, it sets the language and port 80"
