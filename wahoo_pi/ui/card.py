"""The copy of the games on the card: saving it, powering off after it, and offering one found."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Final

from wahoo_pi.screens import Card, Screen
from wahoo_pi.ui import backups, idle
from wahoo_pi.ui.lists import Listing, tell, under_the_menu
from wahoo_pi.ui.power import goodbye
from wahoo_pi.ui.signals import (
    CardFault,
    CardNews,
    Copied,
    CopyFound,
    Copying,
    Key,
    LookOnCard,
    PassOver,
    ReadingCard,
    SaveCopy,
)
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.language import N_

STALL_SECONDS: Final = 60.0
"""A copy that makes no progress for this long is given up, so *Power off* always ends."""
LAST_WORDS_SECONDS: Final = 10.0
_QUIET_SECONDS: Final = 2.0
_LONGEST_NAME: Final = 20

_FAULTS: Final = {
    CardFault.FULL: (N_("No copy saved"), N_("The card is full. Free some room with a computer.")),
    CardFault.READ_ONLY: (N_("No copy saved"), N_("The card is read-only. It may be worn out.")),
    CardFault.FAILED: (N_("No copy saved"), N_("Check the SD card and try again.")),
    CardFault.NO_GAMES: (N_("No copy saved"), N_("There are no games to copy yet.")),
    CardFault.NO_CARD: (N_("No card"), N_("Only an installed box keeps a copy on its card.")),
    CardFault.NO_COPY: (N_("No copy found"), N_("Put the backup on the card with a computer.")),
    CardFault.NOTHING_NEW: (N_("Nothing new"), N_("The box has every game that is on the card.")),
    CardFault.UNCHECKED: (N_("Copy not read"), N_("Check the SD card and try again.")),
    CardFault.DAMAGED: (N_("Bad file"), N_("Damaged, or no backup. Copy it again, or delete it.")),
    CardFault.NEWER: (N_("Please update"), N_("It is from a newer version.")),
}
_NO_NEWS_AT_POWER_OFF: Final = (None, CardFault.NO_GAMES, CardFault.NO_CARD)


@dataclass(frozen=True)
class BeingCopied(backups.Writing):
    last: bool
    """The box powers off afterwards."""
    heard_at: float

    holds_on = True

    def deadline(self, ui: UiState) -> float:
        return self.heard_at + STALL_SECONDS

    def tick(self, ui: UiState) -> UiState:
        return _copied(ui, self, Copied(self.last, fault=CardFault.FAILED))


@dataclass(frozen=True)
class LastWords(View):
    """This says what became of the copy. The box then powers off, with a press or without."""

    card: Card
    until: float
    copy_is_saved: bool

    holds_on = True
    may_be_left = False

    def screen(self, ui: UiState) -> Screen:
        return self.card

    def press(self, ui: UiState, key: Key) -> UiState:
        return self.tick(ui)

    def offers(self, ui: UiState) -> Offers:
        return {}

    def deadline(self, ui: UiState) -> float:
        return self.until

    def tick(self, ui: UiState) -> UiState:
        return goodbye(ui, self.copy_is_saved)


@dataclass(frozen=True)
class BeingRead(View):
    """A long history takes minutes to check on a Pi Zero, and nobody has to wait for that."""

    back: View | None
    asked: bool
    percent: int = 0

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        return Card(say("Reading a copy"), (f"{self.percent}%",), ui.on_roll(say("play meanwhile")))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.show(self.back if key is Key.MENU else under_the_menu(ui.show(self.back)))


def save_copy(ui: UiState, last: bool = False) -> UiState:
    view = BeingCopied(last, ui.now, title=ui.say("Saving a copy"), back=under_the_menu(ui))
    return ui.show(view).do(SaveCopy(last))


power_off: Final = partial(save_copy, last=True)


def look(ui: UiState) -> UiState:
    return ui._replace(found=None).show(BeingRead(ui.view, asked=True)).do(LookOnCard(asked=True))


def told(ui: UiState, news: CardNews) -> UiState:
    view = ui.view
    match news:
        case Copying(percent) if isinstance(view, BeingCopied):
            return ui.show(replace(view, percent=percent, heard_at=ui.now))
        case Copied() if isinstance(view, BeingCopied) and view.last == news.last:
            return _copied(ui, view, news)
        case ReadingCard():
            return _reading(ui, news)
        case CopyFound() if isinstance(view, BeingRead):
            return _speak_of(ui.show(view.back), news)
        case CopyFound() if news.digest or not news.asked:
            return ui._replace(found=news)
    return ui


def at_a_good_moment(ui: UiState) -> UiState:
    """Bring up a file that was found, unless that would break into a turn or another screen."""
    if not ui.found:
        return ui
    is_paused = ui.view is None and idle.seconds(ui) >= idle.SHIFT_SECONDS
    is_welcome = isinstance(ui.view, Listing) and (ui.found.asked or ui.saved_game is None)
    if is_paused or is_welcome or _is_before_play(ui):
        return _speak_of(ui._replace(found=None), ui.found)
    return ui


def is_in_use(ui: UiState, now: float) -> bool:
    """Say whether somebody is pressing, other than to watch a copy being read."""
    return now - ui.pressed_at < _QUIET_SECONDS and not isinstance(ui.view, BeingRead)


def _is_before_play(ui: UiState) -> bool:
    return ui.view is None and (ui.saved_game is None or ui.saved_game is ui.resumed)


def _reading(ui: UiState, news: ReadingCard) -> UiState:
    """Show the progress before play begins, and not again for that file once it is put away."""
    view = ui.view
    if isinstance(view, BeingRead):
        if news.percent is not None:
            return ui.touched(ui.now).show(replace(view, percent=news.percent))
        return ui if view.asked else ui.show(view.back)
    if news.percent is not None and news.digest != ui.copy_in_reading and _is_before_play(ui):
        return ui._replace(copy_in_reading=news.digest).show(BeingRead(None, False, news.percent))
    return ui


def _speak_of(ui: UiState, found: CopyFound) -> UiState:
    ui = ui.touched(ui.now)
    if found.backup:
        asking = backups.question(ui, found.backup)
        return ui.show(replace(asking, no=partial(_decline, found.digest)))
    assert found.fault
    title, text = map(ui.say, _FAULTS[found.fault])
    name = [_shortened(found.name)] if found.name else []
    return tell(ui, title, *name, text).do(PassOver(found.digest))


def _decline(digest: str, ui: UiState) -> UiState:
    say, ui = ui.say, ui.do(PassOver(digest))
    return tell(ui, say("Not added"), say("For later: MENU, Games, Add from card."))


def _shortened(name: str) -> str:
    """Keep the end of a long name, which is where copies of one file differ."""
    plain = "".join(letter if " " <= letter <= "~" else "?" for letter in name)
    return plain if len(plain) <= _LONGEST_NAME else f"...{plain[3 - _LONGEST_NAME :]}"


def _copied(ui: UiState, view: BeingCopied, news: Copied) -> UiState:
    say, ui = ui.say, ui.touched(ui.now).show(view.back)
    cards = []
    if news.fault:
        title, text = map(say, _FAULTS[news.fault])
        cards.append((title, text))
    elif ui.unsaved:
        cards.append((say("Not saving"), say("The copy lacks the latest play.")))
    if news.kept_as:
        cards.append((say("Old file kept"), say("It is now {name}", name=news.kept_as)))
    if view.last:
        is_saved = not (news.fault or ui.unsaved)
        if news.fault in _NO_NEWS_AT_POWER_OFF and not news.kept_as:
            return goodbye(ui, is_saved)
        card = Card(cards[-1][0], cards[-1][1:], ui.on_roll(say("Power off")))
        return ui._replace(notices=()).show(LastWords(card, ui.now + LAST_WORDS_SECONDS, is_saved))
    for title, text in reversed(cards):
        ui = tell(ui, title, text)
    if news.fault:
        return ui.refusing()
    return tell(ui, say("Copy saved"), news.name, backups.in_words(say, news.tally))
