"""Restoring a backup on the box, wherever the file came from, and following what that changes."""

from dataclasses import dataclass, replace
from functools import partial

from wahoo_pi.config.settings import PlayMode
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Card, Screen
from wahoo_pi.ui.lists import Confirming, refuse, tell, under_the_menu
from wahoo_pi.ui.power import PoweringOff
from wahoo_pi.ui.signals import (
    Backup,
    Denial,
    Deny,
    Key,
    PassOver,
    Reloaded,
    Restore,
    Restoring,
    Tally,
)
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.language import Say


@dataclass(frozen=True, kw_only=True)
class Writing(View):
    """This shows the progress of work on the disk that no press or phone may interrupt."""

    title: str
    back: View | None
    percent: int = 0

    runs_itself = True
    may_be_left = False

    def screen(self, ui: UiState) -> Screen:
        return Card(self.title, (f"{self.percent}%", ui.say("Do not unplug.")))

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui

    def offers(self, ui: UiState) -> Offers:
        return {}


@dataclass(frozen=True)
class BeingRestored(Writing):
    game_before: Game | None


def offered(ui: UiState, backup: Backup) -> UiState:
    """Ask before restoring. Where nobody could answer now, tell the phone why."""
    say, view = ui.say, ui.view
    if ui.is_closed:
        return ui.do(Deny(Denial.KIOSK if ui.settings.kiosk.enabled else Denial.LOCKED))
    if isinstance(view, Writing | PoweringOff) or (view and view.holds_on):
        return ui.do(Deny(Denial.BUSY))
    ui = ui.touched(ui.now).show(view.back if isinstance(view, Confirming) else view)
    if not backup.adds:
        return tell(ui, say("Nothing new"), say("The box already has all that is in this backup."))
    return ui.show(question(ui, backup))


def question(ui: UiState, backup: Backup) -> Confirming:
    say = ui.say
    lines = (in_words(say, backup.adds), say("Nothing is deleted."))
    return Confirming(say("Add backup?"), lines, partial(_restore, backup), ui.view)


def restoring(ui: UiState, progress: Restoring) -> UiState:
    say, view = ui.say, ui.view
    if not isinstance(view, BeingRestored):
        return ui
    if progress.percent is not None and progress.added is None:
        return ui.show(replace(view, percent=progress.percent))
    ui = _showing_new_game(ui.touched(ui.now).show(view.back), view.game_before)
    ui = ui.do(PassOver(""))  # The card may hold another backup.
    if progress.added is None:
        return refuse(ui, say("Not all came back. Check the SD card and try again."))
    return tell(ui, say("Restored"), in_words(say, progress.added))


def reloaded(ui: UiState, news: Reloaded) -> UiState:
    """Replace the people, the settings and the game with those that the store now holds."""
    before, game, preferences = ui, news.game, news.preferences
    if game and game.state.over and preferences.way is PlayMode.DIE_ONLY:
        game = None
    elif (
        game and (old := ui.saved_game) and (len(old.log), old.state) == (len(game.log), game.state)
    ):
        game = old
    preferences = preferences._replace(locked=ui.preferences.locked)
    ui = ui._replace(preferences=preferences, saved_game=game)
    if isinstance(ui.view, BeingRestored) or preferences.locked:
        return ui
    if preferences.roster != before.preferences.roster:  # An open list may hold their old numbers.
        ui = ui.show(under_the_menu(ui))
    return _showing_new_game(ui, before.saved_game)


def _restore(backup: Backup, ui: UiState) -> UiState:
    view = BeingRestored(ui.saved_game, title=ui.say("Restoring"), back=under_the_menu(ui))
    return ui.show(view).do(Restore(backup))


def _showing_new_game(ui: UiState, before: Game | None) -> UiState:
    """If the game on the table is now another one, open it as a start would."""
    game = ui.saved_game
    return ui if game is before else ui._replace(resumed=game).back_to_play()


def in_words(say: Say, tally: Tally) -> str:
    if not tally.people:  # "People: 0" would seem to say that the players were lost.
        return say("Games: {games}", games=tally.games)
    return say("Games: {games}, people: {people}", games=tally.games, people=tally.people)
