"""People at the table: they press mock pins, and read only what reached the panel."""

from contextlib import contextmanager
from functools import lru_cache
from operator import methodcaller
from unittest.mock import patch

from tests.support import menus
from tests.support.player import next_key
from wahoo_pi.config.settings import Settings, TableSettings
from wahoo_pi.render.frames import draw, flaws
from wahoo_pi.rules.notation import write_position
from wahoo_pi.screens import Winner
from wahoo_pi.sim.rig import Rig
from wahoo_pi.ui import machine
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.ui.signals import Key, Tick
from wahoo_pi.words.language import say_in

THROUGH_SETUP = "rrrr"


def settings_with(table=None, **changes):
    return Settings(table=TableSettings(**(table or {})), **changes)


@contextmanager
def already_playing():
    """A start in here skips Coming back, as if the table had just played up to the saved game."""
    begin = machine.begin

    def begin_in_play(*details):
        ui = begin(*details).ui
        return machine.step(ui._replace(resumed=None, frame=None), Tick(), ui.now)

    with patch.object(machine, "begin", begin_in_play):
        yield


def pick(*labels):
    """A step for `Family.follow`."""
    return methodcaller("pick", *labels)


def menu(*labels):
    """A step for `Family.follow`."""
    return methodcaller("menu", *labels)


@lru_cache(maxsize=4096)
def _drawn(frame):
    """The frame's pixels and flaws. Cached, as most frames come up again and again."""
    return draw(frame).tobytes(), flaws(frame)


class Family:
    def __init__(self, settings=None, game=None, faces=(), seed=1, state_dir=None):
        self.rig = Rig(settings or Settings(), state_dir, seed, faces)
        self.pressed = []
        self.seen = []
        if game:
            self.rig.store.begin(game)
            with already_playing():
                self.rig.restart()
        self.look()

    def look(self):
        """The screen, once it is known to be on the glass whole."""
        frame = self.rig.frame
        pixels, found = _drawn(frame)
        assert self.rig.pixels().tobytes() == pixels, one_line(frame.screen)
        assert not found, (found, one_line(frame.screen))
        self.seen.append(frame)
        return frame.screen

    def press(self, keys):
        for key in keys:
            self.rig.press(key)
            self.pressed.append(Key(key))
            self.look()
        return self

    def pick(self, *labels):
        """Press the key beside each line in turn, paging as needed. Labels are in English."""
        for label in labels:
            self.pick_said(say_in(self.rig.snapshot.language)(label))
        return self

    def pick_said(self, label):
        return self.press(menus.keys_to_line(lambda: self.screen, label))

    def menu(self, label, *labels):
        """Pick the first line wherever it is under the main menu, and then the others in turn."""
        language = self.rig.snapshot.language
        self.press(menus.keys_to_main_menu(lambda: self.screen, language))
        said = say_in(language)(label)
        for line in menus.path_to(said, self.rig.settings, self.rig.snapshot.chosen, self.game):
            self.pick_said(line)
        return self.pick(*labels)

    def follow(self, *steps):
        """Each step is a string of keys, a `pick(...)` or a `menu(...)`."""
        for step in steps:
            if isinstance(step, str):
                self.press(step)
            else:
                step(self)
        return self

    def play_on(self, rng):
        return self.press([next_key(self.screen, self.game, rng)])

    def play_to_the_win(self, rng):
        for _ in range(5000):
            if isinstance(self.screen, Winner):
                return self
            self.play_on(rng)
        raise AssertionError("nobody won")

    def play_as_a_visitor(self, rng):
        """Seconds for one kiosk game, at two to roll and three to choose. Starts the next."""
        began = self.rig.now
        while not self.game.state.winners:
            if self.game.last.bots[self.game.position.turn]:
                self.rig.wait(0.25)
            else:
                self.rig.wait(2 if self.game.state.roll else 1)  # a press takes the other second
                self.play_on(rng)
        seconds = self.rig.now - began
        self.rig.wait(1)  # to read the last move, which may be the robot's
        assert isinstance(self.press("r").screen, Winner)
        assert not self.press("r").game.state.winners
        return seconds

    def pull_the_plug(self):
        self.rig.restart()
        self.look()
        return self

    @property
    def presses(self):
        return len(self.pressed)

    @property
    def screen(self):
        return self.rig.frame.screen

    @property
    def words(self):
        return one_line(self.screen)

    @property
    def game(self):
        return self.rig.snapshot.game

    @property
    def position(self):
        return write_position(self.game.setup.board, self.game.position)
