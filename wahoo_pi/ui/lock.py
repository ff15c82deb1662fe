"""The lock, which keeps small hands from changing the game."""

from dataclasses import dataclass, replace
from typing import Final

from wahoo_pi.screens import Card, Prompt, Screen
from wahoo_pi.ui.as_words import button_name
from wahoo_pi.ui.lists import under_the_menu
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View

OPENING_KEYS: Final = tuple(map(Key, "314r2413"))
"""No key is followed by itself or by the next one, because a small hand drums and sweeps."""

FEWEST_KEYS: Final = 5
FORGIVEN_AFTER: Final = 60.0
"""After this many seconds with no wrong key, the fewest keys open the lock again."""


@dataclass(frozen=True)
class Locked(View):
    """The screen asks for one key after another.

    A wrong key starts again and adds a key, so a reader needs five and a masher soon needs eight.
    """

    then: View | None
    pressed: int = 0
    needed: int = FEWEST_KEYS
    wrong_at: float = 0.0

    is_silent = True

    def screen(self, ui: UiState) -> Screen:
        say, key = ui.say, OPENING_KEYS[self.pressed]
        button = {Key.ROLL: say("ROLL"), Key.MENU: say("MENU")}.get(key, key.value)
        more = self.needed - self.pressed - 1
        then = say("then {count} more", count=more) if more else say("the last one")
        prompt = Prompt(button, then if self.pressed else say("then a few more"))
        return Card(say("Locked"), (say("To open, press"), button_name(say, key)), prompt)

    def press(self, ui: UiState, key: Key) -> UiState:
        is_forgiven = not self.pressed and ui.now - self.wrong_at >= FORGIVEN_AFTER
        needed = FEWEST_KEYS if is_forgiven else self.needed
        if key is not OPENING_KEYS[self.pressed]:
            return ui.show(Locked(self.then, 0, min(needed + 1, len(OPENING_KEYS)), ui.now))
        if self.pressed + 1 < needed:
            return ui.show(replace(self, pressed=self.pressed + 1, needed=needed))
        return ui.preferring(ui.preferences._replace(locked=False)).show(self.then)


def lock(ui: UiState) -> UiState:
    """Lock the buttons. Opening the lock returns to the view that the menu covered."""
    return ui.preferring(ui.preferences._replace(locked=True)).show(Locked(under_the_menu(ui)))
