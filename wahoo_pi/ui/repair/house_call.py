"""House call: the table overrules the referee about the latest roll."""

from collections.abc import Sequence
from functools import partial

from wahoo_pi.rules.errors import Flaw
from wahoo_pi.rules.house_calls import CallKind, HouseCall, house_calls
from wahoo_pi.ui.lists import MenuPage, Option, opens, refuse
from wahoo_pi.ui.repair import changes
from wahoo_pi.ui.repair.board import place_label
from wahoo_pi.ui.state import UiState
from wahoo_pi.words.narration import player


def house_call(ui: UiState) -> UiState:
    calls = house_calls(ui.game)
    if not calls:
        return refuse(ui, ui.say("There is no roll to overrule."))
    return opens(partial(_which_call, calls))(ui)


def _which_call(calls: Sequence[HouseCall], ui: UiState) -> MenuPage:
    say, game = ui.say, ui.game
    assert game.latest_roll
    who = player(ui.words, game, game.latest_roll.position.turn)
    anyway, stay, again = ([call for call in calls if call.kind is kind] for kind in CallKind)
    roll_again = [Option(say("{who} rolls again", who=who), partial(_make, c)) for c in again]
    if game.state.roll and game.may_pass:
        # Pass already offers not to move, which leaves room for the moves on this page.
        return MenuPage(say("House call"), [*roll_again, *_which_move(anyway, ui).options])
    options = [
        *([Option(say("Move anyway..."), opens(partial(_which_move, anyway)))] if anyway else ()),
        *(Option(say("Do not move"), partial(_make, call)) for call in stay),
        *roll_again,
    ]
    return MenuPage(say("House call"), options)


def _which_move(calls: Sequence[HouseCall], ui: UiState) -> MenuPage:
    """List the moves. Impossible ones come last, so that they push no other to a second page."""
    options = [
        Option(place_label(ui.words, move.seat, move.to), partial(_make, call))
        for call in sorted(calls, key=lambda call: isinstance(call.result, Flaw))
        if (move := call.move)
    ]
    return MenuPage(ui.say("Move to where?"), options)


def _make(call: HouseCall, ui: UiState) -> UiState:
    if isinstance(call.result, Flaw):
        return changes.refuse_position(ui, call.result)
    return changes.change(ui, call.result)
