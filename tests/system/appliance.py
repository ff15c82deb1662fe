"""The finished box, as a family and its maker use it."""

import json
import random
import shlex
import time
from collections.abc import Sequence

from tests.support import menus
from tests.support.player import next_key
from tests.system.disk import write_boot_file
from tests.system.handset import Handset
from tests.system.host import CACHE
from tests.system.machine import Machine, as_maker, expect, pull, wait_for
from tests.system.onlooker import Belief
from tests.system.panel import Panel
from wahoo_pi.config.config_file import load
from wahoo_pi.config.settings import Settings
from wahoo_pi.devices.buttons import pin_numbers
from wahoo_pi.records.fixed_json import status
from wahoo_pi.rules.events import Played
from wahoo_pi.rules.game import Game
from wahoo_pi.ui.signals import Key

CONFIG = "/etc/wahoo-pi/config.toml"


class Appliance:
    belief: Belief
    """What the panel last showed."""
    phone: Handset
    own_wifi: tuple[str, str]
    """These are the name and the password that the phone read from the panel."""

    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.settings = Settings()
        self.presses = 0

    def plug_in(self, *games: Game | None) -> None:
        """It must come up in one of these games."""
        self.machine.plug_in()
        self.panel = Panel()
        self.await_start(*games)

    def await_start(self, *games: Game | None) -> None:
        self.await_one_of([self.at_start(game) for game in games])
        wait_for(lambda: self.unit("ActiveState") == "active", "the service to say it is ready")
        if games[1:]:  # A start may look the same before and after a press.
            saved = self._saved_status()
            fitting = [game for game in games if self._status_of(game) == saved]
            expect(fitting, f"the saved game {saved} to be one that was possible")
            self.belief = self.at_start(fitting[0])
        self.await_settings()
        self.await_one_of([self.belief])

    def at_start(self, game: Game | None) -> Belief:
        return Belief.at_start(self.settings, game, getattr(self, "belief", None))

    def await_settings(self) -> None:
        """Root's part of a start, which restarts the game if the sandbox has to change."""
        jobs = "systemctl list-jobs --no-legend 'wahoo-pi*.service'"
        wait_for(lambda: "wahoo-pi" not in self.machine.run(jobs), "the settings to be applied")
        self.machine.run("! systemctl is-failed wahoo-pi-settings")

    def replug(self, boot_file: Sequence[str] | None = None) -> None:
        self.machine.unplug()
        if boot_file is not None:
            write_boot_file(self.machine.card, *boot_file)
        self.plug_in(self.belief.game)

    def restart(self) -> None:
        self.machine.run("systemctl restart wahoo-pi")
        self.await_start(self.belief.game)

    def fetch(self, url: str) -> str:
        """A page that the machine serves to itself."""
        script = f"import urllib.request as r; print(r.urlopen('{url}').read().decode())"
        order = f'python3 -c "{script}"'
        wait_for(lambda: self.machine.attempt(order)[0] == 0, url)
        return self.machine.run(order)

    def await_one_of(self, beliefs: list[Belief]) -> None:
        wait_for(lambda: self.recognize(beliefs), f"a screen like {beliefs[0].screen}")

    def recognize(self, beliefs: list[Belief]) -> bool:
        pixels = self.panel.pixels()
        for belief in beliefs:
            if belief.fits(pixels):
                self.belief = belief
                return True
        return False

    def write_config(self, *lines: str) -> None:
        self.machine.run(f"printf '%s\\n' {shlex.join(lines)} > {CONFIG} && sync")

    def configure(self, *lines: str) -> None:
        copy = CACHE / "config.toml"
        copy.write_text("\n".join(lines))
        self.settings = load(copy)
        self.write_config(*lines)
        self.restart()

    def unit(self, name: str) -> str:
        return self.machine.run(f"systemctl show --value --property {name} wahoo-pi")

    def tap(self, key: Key, chatter: int = 0) -> str:
        """The order that presses a button, once the roll guard is over."""
        time.sleep(self.settings.table.roll_guard)
        self.presses += 1
        pin = pin_numbers(self.settings.buttons)[key]
        down, up = pull(pin, "down"), pull(pin, "up")
        steps = [*[down, up] * chatter, down, "sleep 0.2", *[up, down] * chatter, up]
        # A switch does not pause in mid-bounce while the service has the processor.
        return f"chrt --fifo 1 sh -c {shlex.quote('; '.join(steps))}"

    def press(self, key: Key, chatter: int = 0) -> None:
        beliefs = self.belief.after(key)
        self.machine.run(self.tap(key, chatter))
        self.await_one_of(beliefs)

    def next_key(self) -> Key:
        return next_key(self.belief.screen, self.belief.game, random.Random())

    def play(self, rolls: int) -> None:
        goal = self.rolls + rolls
        while self.rolls < goal:
            self.press(self.next_key())

    @property
    def rolls(self) -> int:
        steps = self.belief.game.steps_back() if self.belief.game else ()
        return sum(isinstance(step.event, Played) for step in steps)

    def pick(self, label: str) -> None:
        """Pages through the menu on the panel, and presses the key of that line."""
        for key in menus.keys_to_line(lambda: self.belief.screen, label):
            self.press(key)

    def menu(self, label: str) -> None:
        """Opens the main menu, and picks that line wherever it is under it."""
        self.press(Key.MENU)
        ui = self.belief.ui
        for line in menus.path_to(label, ui.settings, ui.preferences, ui.saved_game):
            self.pick(line)

    def expect_saved_as_shown(self) -> None:
        """`status`, with no flags and no sudo, tells the very game that the panel showed."""
        saved, shown = self._saved_status(), self._status_of(self.belief.game)
        expect(saved == shown, f"the saved game {saved} to be {shown}")

    def _saved_status(self) -> dict:
        return json.loads(self.machine.run(as_maker("wahoo-pi status --json")))

    def _status_of(self, game: Game | None) -> dict:
        return json.loads(json.dumps(status(game, self.settings.table.board, self.settings.rules)))
