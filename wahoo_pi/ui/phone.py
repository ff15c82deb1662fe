"""A paired phone as one more input. The view on screen says what it may do, and does it.

This module adds what the main menu would offer: undo, redo, a fix, another game, and the people.
"""

from collections.abc import Iterator, Mapping
from typing import Final, assert_never

from wahoo_pi.rules.errors import Flaw, ImpossiblePosition
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Screen
from wahoo_pi.ui import signals
from wahoo_pi.ui.lists import under_the_menu
from wahoo_pi.ui.pairing import try_code
from wahoo_pi.ui.presses import Verdict
from wahoo_pi.ui.repair import changes, undo
from wahoo_pi.ui.setup import new_game, people
from wahoo_pi.ui.signals import Act, Command, Denial, Denied, Deny, Offer, Pair, Snapshot, TakeUp
from wahoo_pi.ui.state import Offers, UiState, View

_FLAWS: Final = {
    Flaw.HOLE_TAKEN: Denial.HOLE_TAKEN,
    Flaw.TWO_WINNERS: Denial.TWO_WINNERS,
    Flaw.TOO_FEW_COLORS: Denial.TOO_FEW_COLORS,
    Flaw.BROKEN_TEAM: Denial.BROKEN_TEAM,
}
_DENIALS: Final = {Verdict.REPEAT: Denial.REPEAT, Verdict.DROPPED: Denial.TOO_SOON}


def why_closed(snapshot: Snapshot) -> Denial | None:
    """Return the reason why no phone is paired or obeyed now, if there is one."""
    if snapshot.kiosk:
        return Denial.KIOSK
    return Denial.LOCKED if snapshot.locked else None


def require_open(snapshot: Snapshot) -> None:
    if denial := why_closed(snapshot):
        raise Denied(denial)


def require_offered(snapshot: Snapshot, act: Act) -> None:
    """Refuse an action unless it is on offer, and means what it did in the version it answers."""
    require_open(snapshot)
    since = snapshot.offers.get(act.offer)
    if since is None and act.version == snapshot.version:
        raise Denied(Denial.NOT_NOW)
    if since is None or not since <= act.version <= snapshot.version:
        raise Denied(Denial.STALE)


def taps(ui: UiState, view: View, of_view: Offers) -> Offers:
    """Return all that a phone may tap, given what the view offers."""
    if ui.is_closed:
        return {}
    if ui.notices:  # A notice would hide whatever else the phone did.
        return {Command.GO_ON: UiState.past_notice}
    return of_view | undo.offers(ui) if ui.saved_game and _may_leave(ui, view) else of_view


def meanings(ui: UiState, view: View, screen: Screen, offered: Offers) -> Mapping[Offer, object]:
    """Give each offer a value that changes whenever it may come to do something else."""
    game = view.game_on_screen(ui)
    played = game and (len(game.log), game.setup, game.position)
    special: dict[Offer, object] = {
        Command.GO_ON: (played, screen),
        Command.CANCEL: screen,
        Command.CLOSE_MENU: None,
        Command.STOP_DEMO: None,
        signals.StartGame: (played, ui.preferences),
        signals.ChangePeople: ui.preferences.roster,
    }
    return {offer: special.get(offer, played) for offer in (*offered, *_forms(ui, view))}


def obey(ui: UiState, snapshot: Snapshot, offered: Offers, request: Act | Pair) -> UiState:
    """Do what a phone asks. A request that is denied changes no game, and only it is told."""
    try:
        require_open(snapshot)
        if isinstance(request, Pair):
            return try_code(ui, request)
        verdict = ui.presses.judge_tap(request, ui.settings.table.roll_guard, ui.now)
        ui = ui._replace(presses=ui.presses.after_tap(request, verdict, ui.now))
        if verdict in _DENIALS:
            raise Denied(_DENIALS[verdict])
        require_offered(snapshot, request)
        action, awake = request.action, ui.touched(ui.now)
        return _fill(awake, action) if isinstance(action, signals.Form) else offered[action](awake)
    except Denied as denied:
        return ui.do(Deny(denied.denial))
    except ImpossiblePosition as error:
        return ui.do(Deny(_FLAWS.get(error.flaw, Denial.NOT_NOW)))


def _may_leave(ui: UiState, view: View) -> bool:
    if ui.is_closed or ui.notices or view.runs_itself or not view.may_be_left:
        return False
    return view.game_on_screen(ui) is ui.saved_game


def _forms(ui: UiState, view: View) -> Iterator[type[signals.Form]]:
    if _may_leave(ui, view):
        yield signals.StartGame
        yield signals.TakeUpGame
        if ui.saved_game and not ui.game.setup.dice:
            yield signals.Fix
    if view.may_be_left and not ui.is_closed:
        yield signals.ChangePeople


def _fill(ui: UiState, form: signals.Form) -> UiState:
    match form:
        case signals.Fix(marbles, seat):
            fixed = ui.game.fix(marbles, seat)
            return ui if fixed.state == ui.game.state else changes.change(ui, fixed)
        case signals.StartGame(preferences):
            Game.start(preferences.setup())  # This raises before anything is remembered.
            return new_game.start(False, None, ui.preferring(preferences))
        case signals.TakeUpGame(number):
            return ui.do(TakeUp(number))
        case signals.ChangePeople(roster):
            # An open menu may list people who are now merged or removed.
            return people.keeping(ui, roster).show(under_the_menu(ui))
    assert_never(form)
