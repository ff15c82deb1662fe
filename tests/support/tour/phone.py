"""The screens of pairing. A rig in virtual time has no page, so these use the machine alone."""

from tests.support.family import settings_with
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Web
from wahoo_pi.render.frames import flaws
from wahoo_pi.ui import machine
from wahoo_pi.ui.pairing import CODE_SECONDS, GUESSES
from wahoo_pi.ui.signals import Act, Deny, FromPhone, Key, Pair, Press, Tick, WebAddress

CODE = "480026"

GALLERY = BYWAYS = []


class Machine:
    """The UI alone, with `control` on. Each input comes two seconds after the last."""

    def __init__(self, game=None, locked=False, **settings):
        settings = settings_with(web=Web(control=True), **settings)
        self.ui = machine.begin(
            settings, Preferences.of(settings)._replace(locked=locked), game, 0
        ).ui
        self.effects = ()

    def give(self, event, after=2):
        self.ui, _, self.effects, _ = machine.step(self.ui, event, self.ui.now + after)
        assert flaws(self.ui.frame) == []
        return self

    def press(self, keys):
        for key in keys:
            self.give(Press(Key(key), self.ui.now + 2))
        return self

    def phone_view(self):
        return self.give(WebAddress("http://192.168.100.200:8080", CODE, 20))

    def ask(self, request, after=2):
        """The denial, if there is one."""
        self.give(FromPhone(request), after)
        return next((effect.denial for effect in self.effects if isinstance(effect, Deny)), None)

    def act(self, action):
        return self.ask(Act(action, self.ui.version))


def pair_and_forget(language, _colors):
    box = Machine(language=language)
    box.phone_view().press("1").ask(Pair(CODE, "digest"))
    box.phone_view().press("1").give(Tick(), after=CODE_SECONDS)
    box.phone_view().press("1")
    for _ in range(GUESSES):
        box.ask(Pair("wrong", "digest"))
    box.phone_view().press("2").phone_view().press("32")


UNSCRIPTED = [pair_and_forget]
