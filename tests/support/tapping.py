"""The UI in virtual time, answered as the loop would, with the JSON of the page around it."""

import copy
import math
from random import Random

from tests.support import menus
from tests.support.family import settings_with
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.ui import machine
from wahoo_pi.ui.signals import (
    Act,
    Begin,
    Denied,
    Deny,
    Face,
    FromPhone,
    Key,
    Press,
    Request,
    Save,
    Shown,
    TakenUp,
    TakeUp,
    Tick,
)
from wahoo_pi.web.control import actions

PAUSE = 2.0


class Box:
    """`put_aside` is the game that any TakeUp finds."""

    def __init__(self, game=None, put_aside=None, seed=1, **settings):
        settings = settings_with(**settings)
        self.put_aside, self._die = put_aside, Random(seed)
        self.saved, self.shown, self.snapshots = [], (), []
        """The games that were saved, the frames that were shown, and each snapshot's time."""
        self._take(machine.begin(settings, Preferences.of(settings), game, 0.0))

    @property
    def now(self):
        return self.ui.now

    @property
    def snapshot(self):
        return machine.snapshot(self.ui)

    @property
    def offer(self):
        return actions.offer(self.snapshot, "")

    def copy(self):
        other = copy.copy(self)
        other.saved, other.snapshots, other._die = [], [], Random(1)
        return other

    def past_coming_back(self):
        if not self.ui.game.state.over:
            assert self.send({"do": "go_on"}) is None
        return self.wait(PAUSE)

    def wait(self, seconds):
        end = self.now + seconds
        while self._deadline is not None and self._deadline <= end:
            self._take(machine.step(self.ui, Tick(), max(self._deadline, self.now)))
        self.ui = self.ui._replace(now=end)
        return self

    def give(self, event):
        """Return the denial, if the event was a phone's and was denied."""
        return self._take(machine.step(self.ui, event, self.now))

    def push(self, key):
        """Press a button at this very moment."""
        self.give(Press(Key(key), self.now, shown=self.shown))
        return self

    def press(self, keys):
        for key in keys:
            self.wait(PAUSE).push(key).wait(self.ui.settings.table.tumble + 0.01)
        return self

    def menu(self, label, *labels):
        def look():
            return self.snapshot.screen

        self.press(menus.keys_to_main_menu(look, "en"))
        path = menus.path_to(label, self.ui.settings, self.ui.preferences, self.ui.saved_game)
        for line in (*path, *labels):
            self.press(menus.keys_to_line(look, line))
        return self

    def send(self, request, version=None, phone="", seen_for=math.inf):
        """Send a request as the page writes it, and return the denial, if there is one."""
        try:
            action = actions.read_action(request, self.ui.settings, self.snapshot)
        except Denied as denied:
            return denied.denial
        version = self.ui.version if version is None else version
        return self.give(FromPhone(Act(action, version, phone, seen_for)))

    def _take(self, update):
        self.ui, frame, effects, self._deadline = update
        self.snapshots.append((self.now, self.snapshot))
        if frame:
            self.shown = (*self.shown[-8:], Shown(self.ui.serial, self.now))
        self.saved += [effect.game for effect in effects if isinstance(effect, Save | Begin)]
        for effect in effects:
            if effect is Request.ROLL_DIE:
                self.give(Face(self._die.randint(1, 6)))
            elif isinstance(effect, TakeUp):
                self.give(TakenUp(self.put_aside))
        return next((effect.denial for effect in effects if isinstance(effect, Deny)), None)


def buttons_of(offer):
    """Return the requests of an offer's buttons, in the order in which the page draws them."""
    answers = offer["undo"]["answers"] if offer["undo"] else []
    return [each["action"] for each in (*offer["moves"], *offer["buttons"], *answers)]
