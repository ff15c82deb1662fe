"""Checks of what goes wrong, and of what the maker does about it."""

import errno
import json
import re

from tests.system.appliance import Appliance
from tests.system.machine import as_maker, expect, wait_for
from tests.system.playing import OUTPUTS
from wahoo_pi.ui.signals import Key

BUS_FAULT = "/sys/module/panel_bus/parameters/fault"
STATUS_URL = "http://127.0.0.1:8080/api/status"


def _doctor(box: Appliance, wanted_status: int, *phrases: str) -> None:
    status, report = box.machine.attempt(as_maker("wahoo-pi doctor"))
    says_so = all(phrase in report for phrase in phrases)
    expect(status == wanted_status and says_so, f"status {wanted_status} and {phrases}:\n{report}")


def _log(box: Appliance) -> str:
    return box.machine.run("journalctl --boot --unit wahoo-pi --output cat")


def pins_are_held(box: Appliance) -> str:
    _doctor(box, 0, "/dev/gpiochip1", "the running service holds them", "answers at 0x3C")
    status, said = box.machine.attempt(as_maker("wahoo-pi run --state-dir games"))
    expect(status == 2 and "systemctl stop wahoo-pi" in said, f"a cure for busy pins, not {said}")
    box.play(rolls=1)
    return "neither `doctor` nor a second `run` disturbs the game"


def sigterm(box: Appliance) -> str:
    outputs = box.settings.outputs
    lines = (f"/run/header/sim_gpio{pin}/value" for pin in (outputs.buzzer, *outputs.lamps))
    levels = f"cat {' '.join(lines)}"
    expect("1" in box.machine.run(levels), "a lamp to show whose turn it is")
    box.machine.run("systemctl stop wahoo-pi")
    expect((box.unit("Result"), box.unit("ExecMainStatus")) == ("success", "0"), "exit status 0")
    expect(box.panel.is_dark(), "a dark panel")
    expect("1" not in box.machine.run(levels), "low outputs")

    box.expect_saved_as_shown()
    _doctor(box, 0, "none is held down", "stopped")
    box.machine.run("systemctl start wahoo-pi")
    box.await_start(box.belief.game)
    box.play(rolls=1)
    box.expect_saved_as_shown()
    return "SIGTERM leaves all dark, and the maker's commands leave the games writable"


def run_by_hand(box: Appliance) -> str:
    box.machine.run("systemctl stop wahoo-pi")
    by_hand = as_maker("sh -c 'echo $$ >/tmp/pid; exec wahoo-pi run'")
    box.machine.run(f"{by_hand} >/dev/null 2>&1 &")
    box.await_one_of([box.at_start(box.belief.game)])
    box.play(rolls=1)
    # Killed, so that it leaves its side files, which are the maker's.
    box.machine.run("kill -KILL $(cat /tmp/pid) && systemctl start wahoo-pi")
    box.await_start(box.belief.game)
    box.play(rolls=1)
    box.expect_saved_as_shown()
    return "the maker's own `run` plays the service's game, and hands it back"


def games_of_roots(box: Appliance) -> str:
    games = "/var/lib/wahoo-pi/games.db"
    box.machine.run(f"systemctl stop wahoo-pi && chown root: {games} && chmod 644 {games}")
    report = box.machine.attempt(as_maker("wahoo-pi doctor"))[1]
    cure = re.search(r"FAIL +saved games.*\n +\$ (.*)", report)
    expect(cure, f"a cure for games that are root's:\n{report}")
    box.machine.run(f"{cure[1].replace('sudo ', '')} && systemctl start wahoo-pi")
    box.await_start(box.belief.game)
    box.play(rolls=1)
    box.expect_saved_as_shown()
    return "`doctor` finds games that were put back as root's, and its command mends them"


def bus_fault(box: Appliance) -> str:
    box.machine.run(f"echo {errno.EREMOTEIO} > {BUS_FAULT}")
    beliefs = box.belief.after(Key.MENU)
    box.machine.run(box.tap(Key.MENU))
    wait_for(lambda: "waits for the panel" in _log(box), "the fault to be logged")
    box.machine.run(box.tap(Key.ONE))  # would undo a move, if unseen presses counted
    _doctor(box, 1, "nothing answers at 0x3C")
    box.machine.run(f"echo 0 > {BUS_FAULT}")
    box.await_one_of(beliefs)
    box.press(Key.MENU)
    box.expect_saved_as_shown()
    expect(box.unit("NRestarts") == "0", "no restart")
    return "the game waits for a panel that does not answer, and `doctor` names it"


def watchdog(box: Appliance) -> str:
    box.machine.run("systemctl kill --signal STOP wahoo-pi")
    wait_for(lambda: box.unit("NRestarts") == "1", "the watchdog to bite")
    expect("Watchdog timeout" in _log(box), "the watchdog to be the cause")
    box.await_start(box.belief.game)
    box.play(rolls=1)
    return "a frozen service is restarted into the same game"


def broken_config(box: Appliance) -> str:
    box.write_config("[display]", "rotat = 180")
    box.machine.run("systemctl restart wahoo-pi")
    box.await_settings()
    wait_for(lambda: not box.panel.is_dark(), "the fault on the panel")
    expect(not box.recognize([box.belief]), "no game")
    _doctor(box, 1, "rotate", "sudo nano /etc/wahoo-pi/config.toml")
    expect((box.unit("ActiveState"), box.unit("NRestarts")) == ("active", "0"), "it to wait")
    box.configure(*OUTPUTS)
    return "a broken config is shown, and the service waits"


def web_page(box: Appliance) -> str:
    box.configure("[web]", 'listen = "0.0.0.0:8080"')
    _doctor(box, 0, "uses port 8080")
    box.play(rolls=1)
    served = json.loads(box.fetch(STATUS_URL))
    expect(len(served["history"]) == box.rolls, f"the game on screen, not {served}")
    return "the page is served when the config asks for it"


def kiosk(box: Appliance) -> str:
    box.write_config("[kiosk]", "enabled = true")
    box.machine.run("systemctl restart wahoo-pi")
    box.await_settings()
    files = "find /var/lib/wahoo-pi -type f | sort | xargs sha256sum"
    before, pictures = box.machine.run(files), set()
    wait_for(lambda: pictures.add(box.panel.pixels().tobytes()) or len(pictures) > 20, "a demo")
    box.machine.run(box.tap(Key.ROLL))
    expect(box.machine.run(files) == before, "the family's games to be left alone")
    box.configure(*OUTPUTS)
    return "the kiosk plays by itself and writes nothing"
