"""A paired phone: pairing it, what it may do now, and doing it as the buttons would."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from hmac import compare_digest
from typing import Final, assert_never

from wahoo_pi.config.settings import PlayMode
from wahoo_pi.rules.errors import Flaw, ImpossiblePosition
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.screens import Address, Die, Screen, Tumble
from wahoo_pi.ui import signals
from wahoo_pi.ui.games import Ended
from wahoo_pi.ui.lists import Action, MenuPage, Option, Slides, confirm, opens, refuse, tell
from wahoo_pi.ui.play import turn, win
from wahoo_pi.ui.play.choices import WhichWay
from wahoo_pi.ui.play.die_only import DieOnly
from wahoo_pi.ui.play.rolling import Rolling
from wahoo_pi.ui.repair import changes, undo
from wahoo_pi.ui.repair.fix_board import ShowingBoard
from wahoo_pi.ui.setup import new_game
from wahoo_pi.ui.signals import (
    Command,
    Denial,
    Denied,
    Deny,
    KeepPhone,
    Key,
    Pair,
    PhoneAction,
    Request,
    Snapshot,
    TakeUp,
)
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
        return Address(ui.say("Code"), self.url, self.code)

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.back_to_play()

    def deadline(self, ui: UiState) -> float:
        return self.until

    def tick(self, ui: UiState) -> UiState:
        say = ui.say
        return tell(ui.back_to_play(), say("Phone view"), say("The code has run out."))


def show_choices(ui: UiState, url: str, code: str, phones: int, address: View) -> UiState:
    def pair(ui: UiState) -> UiState:
        return ui.show(Pairing(url, code, ui.now + CODE_SECONDS))

    def build_page(ui: UiState) -> MenuPage:
        say = ui.say
        forget = confirm(say("Forget phones?"), say("Yes, forget them"), _forget)
        options = [
            Option(say("Pair a phone"), pair),
            Option(say("Only watch"), lambda ui: ui.show(address)),
            Option(say("Forget phones"), forget, str(phones)),
        ]
        return MenuPage(say("Phone view"), options)

    return opens(build_page)(ui)


def try_code(ui: UiState, request: Pair) -> UiState:
    say, view = ui.say, ui.view
    if request.code is None:
        return ui.do(KeepPhone(request.digest))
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


def _forget(ui: UiState) -> UiState:
    say = ui.say
    return tell(
        ui.do(Request.FORGET_PHONES).back_to_play(),
        say("Phone view"),
        say("No phone is paired now."),
    )


def why_closed(snapshot: Snapshot) -> Denial | None:
    """Why no phone is paired or obeyed now, if none is."""
    if snapshot.kiosk:
        return Denial.KIOSK
    return Denial.LOCKED if snapshot.locked else None


def require_open(snapshot: Snapshot) -> None:
    if denial := why_closed(snapshot):
        raise Denied(denial)


def require_allowed(snapshot: Snapshot, act: signals.Act) -> None:
    require_open(snapshot)
    if act.version != snapshot.version:
        raise Denied(Denial.STALE)
    match act.action:
        case signals.Fix():
            allowed = may_fix(snapshot)
        case signals.StartGame() | signals.TakeUpGame():
            allowed = _is_ready(snapshot)
        case action:
            allowed = action in offered(snapshot)
    if not allowed:
        raise Denied(Denial.NOT_NOW)


def may_fix(snapshot: Snapshot) -> bool:
    return snapshot.game is not None and _is_ready(snapshot)


def offered(snapshot: Snapshot) -> Iterator[PhoneAction]:
    """The actions that can be listed, the likeliest first."""
    if snapshot.may_go_on and not why_closed(snapshot):
        yield Command.GO_ON
    if not _is_ready(snapshot):
        return
    if snapshot.game:
        yield from _in_play(snapshot.game)
        yield from _taking_back(snapshot.game)
    elif snapshot.chosen and snapshot.chosen.way is PlayMode.DIE_ONLY:
        yield Command.ROLL


def _is_ready(snapshot: Snapshot) -> bool:
    screen = snapshot.screen
    tumbling = isinstance(screen, Tumble) or (isinstance(screen, Die) and screen.face is None)
    return not why_closed(snapshot) and not tumbling


def _in_play(game: Game) -> Iterator[PhoneAction]:
    if game.state.over:
        yield from [Command.PLAY_ON] * game.may_play_on
        yield Command.REMATCH
    elif not game.state.roll:
        yield from map(signals.EnterFace, FACES) if game.setup.own_die else [Command.ROLL]
    elif isinstance(turn.turn_view(game), turn.Choosing):
        yield from map(signals.PlayMove, game.moves)
        yield from [Command.PASS] * game.may_pass


def _taking_back(game: Game) -> Iterator[PhoneAction]:
    if game.redoable():
        yield Command.REDO
    if next(game.undoable(), None):
        steps = undo.steps_to_undo(game)
        yield signals.Undo(steps)
        if steps > undo.MOST_ROLLS_UNASKED:
            yield signals.Undo(1)


_NEVER_LEFT: Final = (
    Rolling,
    turn.Choosing,
    WhichWay,
    turn.EnteringFace,
    win.Won,
    DieOnly,
    Ended,
    new_game.Welcome,
)
"""The views that are play itself, so there is nothing to go on past."""

_FLAWS: Final = {
    Flaw.HOLE_TAKEN: Denial.HOLE_TAKEN,
    Flaw.TWO_WINNERS: Denial.TWO_WINNERS,
    Flaw.TOO_FEW_COLORS: Denial.TOO_FEW_COLORS,
    Flaw.BROKEN_TEAM: Denial.BROKEN_TEAM,
}


def obey(
    ui: UiState, view: View, snapshot: Snapshot, request: signals.Act | signals.Pair
) -> UiState:
    """A request that is denied changes no game, and only the phone is told."""
    try:
        if isinstance(request, signals.Pair):
            require_open(snapshot)
            return try_code(ui, request)
        require_allowed(snapshot, request)
        return _do(ui.touched(ui.now), view, request.action)
    except Denied as denied:
        return ui.do(Deny(denied.denial))
    except ImpossiblePosition as error:
        return ui.do(Deny(_FLAWS.get(error.flaw, Denial.NOT_NOW)))


def may_go_on(ui: UiState, view: View) -> bool:
    if ui.notices:
        return True
    return (
        ui.game.state.over if isinstance(view, turn.Waiting) else not isinstance(view, _NEVER_LEFT)
    )


def _do(ui: UiState, view: View, action: signals.PhoneAction) -> UiState:
    if ui.notices and action is not Command.GO_ON:  # it would hide what the phone did
        raise Denied(Denial.NOTICE_FIRST)
    match action:
        case Command.GO_ON:
            return _go_on(ui, view)
        case Command():
            return _COMMANDS[action](ui)
        case signals.EnterFace(face):
            return turn.land(ui, face)
        case signals.PlayMove(move):
            return turn.play(move, ui)
        case signals.Undo(steps):
            return changes.change(ui, ui.game.undo(steps))
        case signals.Fix(marbles, seat):
            return changes.change(ui, ui.game.fix(marbles, seat))
        case signals.StartGame(preferences):
            Game.start(preferences.setup())  # raises before anything is remembered
            return new_game.start(False, None, ui.preferring(preferences))
        case signals.TakeUpGame(number):
            return ui.do(TakeUp(number))
    assert_never(action)


def _go_on(ui: UiState, view: View) -> UiState:
    """Turns one page, by a key that does no more than that. A menu is closed."""
    if ui.notices:
        return ui._replace(notices=ui.notices[1:])
    if isinstance(view, changes.ShowingChanges):
        return view.press(ui, Key.ONE)
    if isinstance(view, Slides | ShowingBoard | turn.AutoResolve | turn.Waiting):
        return view.press(ui, Key.ROLL)
    return ui.back_to_play()


def _roll(ui: UiState) -> UiState:
    if ui.saved_game:
        return turn.roll(ui)
    die = ui.view if isinstance(ui.view, DieOnly) else DieOnly()
    return die.press(ui.show(die), Key.ROLL)


_COMMANDS: Final[dict[Command, Action]] = {
    Command.ROLL: _roll,
    Command.PASS: lambda ui: turn.play(None, ui),
    Command.PLAY_ON: lambda ui: win.Won().press(ui, Key.ONE),
    Command.REMATCH: win.rematch,
    Command.REDO: changes.redo,
}
