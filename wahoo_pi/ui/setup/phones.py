"""*Phones*: choosing a network, and what leads from there to the pairing code."""

from dataclasses import dataclass
from functools import partial
from string import ascii_uppercase
from typing import Final

from wahoo_pi.config.settings import PhoneMode
from wahoo_pi.config.wifi import COUNTRIES
from wahoo_pi.screens import Address, Card, Prompt, Screen, WifiCode
from wahoo_pi.ui.lists import Confirming, Listing, MenuPage, Option, Slides, confirm, opens, tell
from wahoo_pi.ui.pairing import CODE_SECONDS, Pairing
from wahoo_pi.ui.signals import Connect, Key, NoNetwork, Request, WebAddress
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.language import N_

_TROUBLES: Final = {
    NoNetwork.NOT_SET: (
        N_("No network"),
        N_("Name yours in the card's settings file, or use the box's own Wi-Fi."),
    ),
    NoNetwork.NOT_FOUND: (
        N_("No network"),
        N_("The home Wi-Fi was not found. Is its name right? Is it 2.4 GHz?"),
    ),
    NoNetwork.WRONG_PASSWORD: (
        N_("Wrong password"),
        N_("Correct the Wi-Fi password in the card's settings file."),
    ),
    NoNetwork.NO_ADDRESS: (N_("No network"), N_("The router gave no address. Restart the router.")),
    NoNetwork.NO_RADIO: (N_("No network"), N_("This box has no Wi-Fi that it can use.")),
    NoNetwork.FAILED: (N_("No network"), N_("The Wi-Fi did not start. Try again.")),
    NoNetwork.NO_PAGE: (N_("Sorry"), N_("The phones' page did not start. The log says why.")),
}
_NAMED_COUNTRIES: Final = {
    "US": N_("United States"),
    "CA": N_("Canada"),
    "BR": N_("Brazil"),
    "PT": N_("Portugal"),
    "GB": N_("United Kingdom"),
    "AU": N_("Australia"),
    "DE": N_("Germany"),
}
"""Any other country is picked by its two letters."""


@dataclass(frozen=True)
class Connecting(View):
    """The box waits for its network. MENU leaves, and the network still comes up."""

    back: View | None
    watching: bool

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        waiting = say("This can take a minute.")
        return Card(say("Connecting..."), (waiting,), Prompt(say("MENU"), say("back")))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.show(self.back) if key is Key.MENU else ui


@dataclass(frozen=True)
class Joining(View):
    """This QR code puts a phone on the box's own Wi-Fi, and the next one opens the page."""

    found: WebAddress
    watching: bool

    def screen(self, ui: UiState) -> Screen:
        say, reach = ui.say, self.found.reach
        onward = ui.on_roll(say("go on"))
        return WifiCode(
            say("Join Wi-Fi"), reach.wifi_name, say("password:"), reach.password, onward
        )

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.back_to_play() if key is Key.MENU else _show_page(ui, self.found, self.watching)


def phones_menu(ui: UiState) -> MenuPage:
    say, mode = ui.say, ui.settings.web.mode(ui.preferences.phones)

    def choice(label: str, which: PhoneMode) -> Option:
        return Option(label, partial(_choose, which), say("now") if which is mode else "")

    forget = confirm(say("Forget phones?"), say("Yes, forget them"), _forget)
    options = [
        choice(say("Home Wi-Fi"), PhoneMode.HOME),
        choice(say("Box's own Wi-Fi"), PhoneMode.OWN),
        choice(say("No phones"), PhoneMode.OFF),
        *watch_option(ui, say("Only watch")),
        Option(say("Forget phones"), forget),
    ]
    return MenuPage(say("Phones"), options)


def watch_option(ui: UiState, label: str) -> list[Option]:
    """Return a line that shows how to join and watch, or none while phones are off."""
    is_off = ui.settings.web.mode(ui.preferences.phones) is PhoneMode.OFF
    return [] if is_off else [Option(label, partial(_connect, True))]


def found_page(ui: UiState, found: WebAddress) -> UiState:
    """Go on from *Connecting*, unless somebody has left it."""
    view, trouble = ui.view, found.reach.trouble
    if not isinstance(view, Connecting):
        return ui
    ui = ui.touched(ui.now)
    if trouble is NoNetwork.NO_COUNTRY:
        return ui.show(Listing(partial(_countries, view), view.back))
    if trouble:
        return tell(ui.show(view.back), *map(ui.say, _TROUBLES[trouble])).refusing()
    if found.reach.wifi_name:
        return ui.show(Joining(found, view.watching))
    return _show_page(ui, found, view.watching)


def _choose(mode: PhoneMode, ui: UiState) -> UiState:
    say, ui = ui.say, ui.preferring(ui.preferences._replace(phones=mode))
    if mode is PhoneMode.OFF:
        return tell(ui.back_to_play(), say("Phones"), say("No phone can reach the box now."))
    return _connect(False, ui)


def _connect(watching: bool, ui: UiState) -> UiState:
    return ui.show(Connecting(ui.view, watching)).do(Connect(ui.preferences.phones))


def _show_page(ui: UiState, found: WebAddress, watching: bool) -> UiState:
    if found.code and not watching:
        return ui.show(Pairing(found.url, found.code, ui.now + CODE_SECONDS))
    by_name = [Address(ui.say("By name"), found.by_name)] if found.by_name else []
    return ui.show(Slides((Address(ui.say("Watch"), found.url), *by_name)))


def _countries(waiting: Connecting, ui: UiState) -> MenuPage:
    """Ask where the box is, since the law there says which channels its radio may use."""
    say = ui.say

    def option(code: str) -> Option:
        name = say(_NAMED_COUNTRIES[code]) if code in _NAMED_COUNTRIES else code
        request = Connect(ui.preferences.phones, code)

        def yes(ui: UiState) -> UiState:
            return ui.show(waiting).do(request)

        lines = (say("Is the box in this country?"),)
        asking = partial(Confirming, f"{name}?", lines, yes, yes_key=Key.ROLL)
        return Option(name, lambda ui: ui.show(asking(back=ui.view)))

    def starting_with(letter: str, ui: UiState) -> MenuPage:
        return MenuPage(title, [option(code) for code in COUNTRIES if code[0] == letter])

    def letters(ui: UiState) -> MenuPage:
        firsts = [each for each in ascii_uppercase if any(code[0] == each for code in COUNTRIES)]
        lines = [Option(f"{each}...", opens(partial(starting_with, each))) for each in firsts]
        return MenuPage(say("Country code"), lines)

    title = say("Which country?")
    another = Option(say("Another..."), opens(letters))
    return MenuPage(title, [*map(option, _NAMED_COUNTRIES), another])


def _forget(ui: UiState) -> UiState:
    say, forgotten = ui.say, ui.do(Request.FORGET_PHONES).back_to_play()
    return tell(forgotten, say("Phones"), say("No phone is paired now."))
