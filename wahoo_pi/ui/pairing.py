"""Pairs a phone that sends the code which the panel shows."""

from dataclasses import dataclass, replace
from hmac import compare_digest
from typing import Final

from wahoo_pi.screens import Address, Screen
from wahoo_pi.ui.lists import refuse, tell
from wahoo_pi.ui.signals import Denial, Denied, Deny, KeepPhone, Key, Pair
from wahoo_pi.ui.state import UiState, View

CODE_SECONDS: Final = 300.0
GUESSES: Final = 5


@dataclass(frozen=True)
class Pairing(View):
    """The code counts only while this is up, and no key leads back to the same code."""

    url: str
    code: str
    until: float
    guesses: int = GUESSES

    def screen(self, ui: UiState) -> Screen:
        return Address(ui.say("Scan to play"), self.url, self.code)

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.back_to_play()

    def deadline(self, ui: UiState) -> float:
        return self.until

    def tick(self, ui: UiState) -> UiState:
        say = ui.say
        return tell(ui.back_to_play(), say("Phones"), say("The code has run out."))


def try_code(ui: UiState, request: Pair) -> UiState:
    say, view = ui.say, ui.view
    if request.code is None:  # No screen changes, so only a new version tells the pages of it.
        return ui.do(KeepPhone(request.digest))._replace(version=ui.version + 1)
    if not isinstance(view, Pairing) or ui.now >= view.until:
        raise Denied(Denial.NO_CODE)
    over = ui.touched(ui.now).back_to_play()
    if compare_digest(ascii(request.code), ascii(view.code)):
        return tell(
            over.do(KeepPhone(request.digest)), say("Paired"), say("That phone can play now.")
        )
    if view.guesses > 1:
        return ui.show(replace(view, guesses=view.guesses - 1)).do(Deny(Denial.WRONG_CODE))
    return refuse(over, say("Too many wrong codes.")).do(Deny(Denial.NO_CODE))
