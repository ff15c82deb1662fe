"""The UI's state machine: one input at a time goes in, and an Update comes out."""

from functools import partial
from typing import NamedTuple

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import PanelStyle, PlayMode, Settings
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Frame, Light, Screen
from wahoo_pi.ui import backups, card, demo, idle, phone, presses
from wahoo_pi.ui.coming_back import ComingBack
from wahoo_pi.ui.games import Ended, counted, taken_up
from wahoo_pi.ui.lists import Action, Listing
from wahoo_pi.ui.lock import Locked
from wahoo_pi.ui.menu import main_menu
from wahoo_pi.ui.notices import noticing
from wahoo_pi.ui.play import die_only, turn
from wahoo_pi.ui.play.rolling import Rolling
from wahoo_pi.ui.setup import new_game
from wahoo_pi.ui.setup.phones import Connecting, found_page
from wahoo_pi.ui.signals import (
    BackupOffered,
    CardNews,
    Command,
    Counted,
    Effect,
    Face,
    FromPhone,
    Input,
    Key,
    Press,
    Reloaded,
    Restoring,
    Saving,
    Snapshot,
    Sound,
    Stuck,
    TakenUp,
    Tick,
    Trouble,
    WebAddress,
)
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.vocabulary import Words


class Update(NamedTuple):
    ui: UiState
    frame: Frame | None
    """None leaves the panel as it is."""
    effects: tuple[Effect, ...]
    """These are carried out before the frame is shown. Only a setting may be saved after it."""
    deadline: float | None
    """The service sends a Tick at this time."""


def begin(settings: Settings, preferences: Preferences, game: Game | None, now: float) -> Update:
    finished = game is not None and (game.state.over or game.abandoned)
    if settings.kiosk.enabled or (finished and preferences.way is PlayMode.DIE_ONLY):
        game = None
    ui = UiState(settings, preferences, game, now, pressed_at=now)
    if game and game.abandoned:
        ui = ui._replace(saved_game=None).show(Ended())
    elif game:
        ui = ui._replace(resumed=game)
    if preferences.locked:
        ui = ui.show(Locked(ui.view))
    return _settle(ui)


def step(ui: UiState, input: Input, now: float) -> Update:
    ui = ui._replace(now=now)
    view = current_view(ui)
    match input:
        case Press():
            ui = _press(ui, view, input)
        case Face(face):
            ui = view.rolled(ui, face)
        case Tick():
            ui = _tick(ui, view)
        case FromPhone(request):
            ui = phone.obey(ui, snapshot(ui), _taps(ui, view), request)
        case WebAddress():
            ui = found_page(ui, input)
        case _ if isinstance(input, CardNews):
            ui = card.told(ui, input)
        case _:
            ui = _from_the_store(ui, input)
    if view.holds_on and not isinstance(input, Press | Tick | CardNews):
        ui = ui.show(view)
    return _settle(card.at_a_good_moment(ui))


def _from_the_store(ui: UiState, news: Input) -> UiState:
    match news:
        case Counted():
            return counted(ui, news)
        case TakenUp():
            return taken_up(ui, news)
        case BackupOffered(backup):
            return backups.offered(ui, backup)
        case Restoring():
            return backups.restoring(ui, news)
        case Reloaded():
            return backups.reloaded(ui, news)
    assert isinstance(news, Saving | Stuck | Trouble)
    return noticing(ui, news)


def snapshot(ui: UiState) -> Snapshot:
    assert ui.frame
    return Snapshot(
        current_view(ui).game_on_screen(ui),
        ui.frame.screen,
        ui.preferences,
        ui.settings.kiosk.enabled,
        ui.version,
        {offer: meaning.since for offer, meaning in ui.presses.offers.items()},
        partial(_screen_in, ui),
    )


def current_view(ui: UiState) -> View:
    if ui.view:
        return ui.view
    if ui.saved_game:
        is_untouched = ui.game is ui.resumed and not ui.game.state.over
        return ComingBack() if is_untouched else turn.turn_view(ui.game)
    return die_only.DieOnly() if ui.preferences.way is PlayMode.DIE_ONLY else new_game.Welcome()


def _screen_in(ui: UiState, wording: type[Words]) -> Screen:
    assert ui.frame
    view = current_view(ui)
    if ui.notices or _hides_tumble(ui, view):
        return ui.frame.screen
    return view.screen(ui._replace(wording=wording))


def _hides_tumble(ui: UiState, view: View) -> bool:
    return isinstance(view, Rolling) and not ui.settings.table.tumble


def _taps(ui: UiState, view: View) -> Offers:
    return phone.taps(ui, view, _offers_of(ui, view))


def _offers_of(ui: UiState, view: View) -> Offers:
    """Return the view's own offers. A menu also passes on those of the view that it covers."""
    under = view.covered(ui)
    if under is None:
        return view.offers(ui)

    def closing(action: Action, ui: UiState) -> UiState:
        return action(ui.show(under.view))

    passed_on = _offers_of(under, current_view(under))
    passed_on.pop(Command.GO_ON, None)  # Nobody can read a page that is covered.
    return {tap: partial(closing, action) for tap, action in passed_on.items()} | view.offers(ui)


def _press(ui: UiState, view: View, press: Press) -> UiState:
    guard = ui.settings.table.roll_guard
    verdict = ui.presses.judge(press, guard)
    ui = ui._replace(presses=ui.presses.after(press, verdict, guard, ui.now))
    if verdict is presses.Verdict.REPEAT:
        return ui
    if verdict is presses.Verdict.DROPPED:
        return ui._replace(pressed_at=press.at).do(Sound.DROPPED)
    ui = ui.touched(press.at)
    while isinstance(view, Rolling):  # Only MENU counts in a tumble, and it lands the die.
        ui = view.tick(ui)
        view = current_view(ui)
    if ui.notices:
        return ui.past_notice()
    if press.key is Key.MENU and view.has_menu:
        return ui.show(Listing(main_menu, back=ui.view))
    return view.press(ui, press.key)


def _meaning(ui: UiState, view: View, frame: Frame, key: Key) -> object:
    """Return a value that stands for what the key would do. See `presses.Meaning.what`."""
    if view.runs_itself or view.is_resting():
        return "interrupt"
    if frame.light is Light.OFF:
        return None
    rolling = isinstance(view, Rolling)
    has_menu = view.has_menu or (rolling and not ui.settings.kiosk.enabled)
    if key is Key.MENU and has_menu and not ui.notices:
        return "open the menu"
    return None if rolling else presses.meaning(key, view, frame.screen)


def _tick(ui: UiState, view: View) -> UiState:
    if _is_visited(ui, view) and idle.seconds(ui) >= idle.VISITOR_SECONDS:
        return ui.back_to_play()
    due = view.deadline(ui)
    return view.tick(ui) if due is not None and due <= ui.now else ui


def _is_visited(ui: UiState, view: View) -> bool:
    """Say whether the demo comes back by itself. Staff may have to wait longer for a network."""
    return ui.settings.kiosk.enabled and not (view.runs_itself or isinstance(view, Connecting))


def _settle(ui: UiState) -> Update:
    if ui.settings.kiosk.enabled and ui.view is None:
        ui = demo.begin(ui)
    view, before = current_view(ui), ui.frame
    frame = before if before and _hides_tumble(ui, view) else _frame(ui, view)
    ui = _offering(ui, view, frame.screen)
    serial = ui.serial + (frame != before)
    meanings = {key: _meaning(ui, view, frame, key) for key in Key}
    mute = ui.preferences.mute or view.is_silent
    return Update(
        ui._replace(
            frame=frame, serial=serial, presses=ui.presses.showing(meanings, serial), effects=()
        ),
        None if frame == before else frame,
        tuple(effect for effect in ui.effects if not (mute and isinstance(effect, Sound))),
        _deadline(ui, view),
    )


def _offering(ui: UiState, view: View, screen: Screen) -> UiState:
    """Note what a phone may do now. Any change to that makes a new version."""
    meanings = phone.meanings(ui, view, screen, _taps(ui, view))
    noted = ui.presses.offering(meanings, ui.version + 1)
    if noted.offers == ui.presses.offers:
        return ui
    return ui._replace(presses=noted, version=ui.version + 1)


def _frame(ui: UiState, view: View) -> Frame:
    game, light = view.game_on_screen(ui), idle.light(ui, view)
    return Frame(
        ui.notices[0] if ui.notices else view.screen(ui),
        light,
        idle.shift(ui, game),
        ui.unsaved,
        ui.settings.buttons.joystick,
        game.position.turn if game and light is not Light.OFF else None,
        dropped=ui.now < ui.presses.dropping_until,
        large=ui.preferences.style is PanelStyle.LARGE,
    )


def _deadline(ui: UiState, view: View) -> float | None:
    leaves = ui.pressed_at + idle.VISITOR_SECONDS if _is_visited(ui, view) else None
    rested = ui.presses.dropping_until if ui.now < ui.presses.dropping_until else None
    deadlines = (view.deadline(ui), idle.deadline(ui, view), leaves, rested)
    return min((deadline for deadline in deadlines if deadline is not None), default=None)
