"""The screens of *Phones*. A rig in virtual time has no page, so these use the machine alone."""

from tests.support import menus
from tests.support.family import settings_with
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Kiosk, PhoneMode, Web
from wahoo_pi.render.frames import flaws
from wahoo_pi.ui import machine
from wahoo_pi.ui.lock import OPENING_KEYS
from wahoo_pi.ui.pairing import CODE_SECONDS, GUESSES
from wahoo_pi.ui.signals import (
    Act,
    Deny,
    FromPhone,
    Key,
    NoNetwork,
    Pair,
    Press,
    Reach,
    Tick,
    WebAddress,
)

CODE = "480026"
FOUND = WebAddress(Reach(), "http://192.168.100.200:8080", "http://raspberrypi.local:8080", CODE)

GALLERY = BYWAYS = []


class Machine:
    """The UI alone, with `control` on. Each input comes two seconds after the last."""

    def __init__(self, game=None, locked=False, **settings):
        settings = settings_with(**{"web": Web(control=True), **settings})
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

    def pick(self, *labels):
        """Opens *Phones* from wherever it stands, and picks these lines."""
        say, look = self.ui.say, lambda: self.ui.frame.screen
        self.press(key.value for key in menus.keys_to_main_menu(look, say.language))
        for label in ("Phones", *labels):
            self.press(key.value for key in menus.keys_to_line(look, say(label)))
        return self

    def pairing(self):
        return self.pick("Home Wi-Fi").give(FOUND)

    def ask(self, request, after=2):
        """The denial, if there is one."""
        self.give(FromPhone(request), after)
        return next((effect.denial for effect in self.effects if isinstance(effect, Deny)), None)

    def act(self, action):
        return self.ask(Act(action, self.ui.version))


def pair_and_forget(language, _colors):
    box = Machine(language=language)
    box.pairing().ask(Pair(CODE, "digest"))
    box.pairing().give(Tick(), after=CODE_SECONDS)
    box.pairing()
    for _ in range(GUESSES):
        box.ask(Pair("wrong", "digest"))
    box.pick("Only watch").give(FOUND).press("r")
    box.pick("Forget phones", "Yes, forget them").pick("No phones")


def choose_a_network(language, _colors):
    box = Machine(language=language)
    widest = Reach(wifi_name="Wahoo-4444", password="x" * 12)
    box.pick("Box's own Wi-Fi").give(FOUND._replace(reach=widest)).press("r")
    for trouble in NoNetwork:
        box.pick("Home Wi-Fi").give(WebAddress(Reach(trouble=trouble), ""))
        if trouble is NoNetwork.NO_COUNTRY:
            box.press("1m2m3m4mr1m2m3m411rm")


def staff_find_the_page(language, _colors):
    box = Machine(language=language, kiosk=Kiosk(enabled=True), web=Web(phones=PhoneMode.HOME))
    box.press(key.value for key in (Key.MENU, *OPENING_KEYS, Key.THREE)).give(FOUND)


UNSCRIPTED = [pair_and_forget, choose_a_network, staff_find_the_page]
