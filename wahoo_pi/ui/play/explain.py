"""Explains the last roll, for Why? in the menu and for a key that is pressed between rolls."""

from collections.abc import Iterator
from typing import Final

from wahoo_pi.rules.board import BASE, Place, Seat
from wahoo_pi.rules.events import Outcome, Played, Roll
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.position import is_shut_in
from wahoo_pi.rules.routes import closing_rule, short_routes
from wahoo_pi.rules.turns import Again, why_again
from wahoo_pi.screens import Card, Prompt, Result
from wahoo_pi.ui import maps
from wahoo_pi.ui.lists import refuse, show_pages, tell
from wahoo_pi.ui.play import results
from wahoo_pi.ui.state import UiState
from wahoo_pi.words.language import N_
from wahoo_pi.words.narration import brief_place, why_not

_CLOSED: Final = {
    "center_entry": (N_("no center"), N_("1st corner only")),
    "start_or_corner": (N_("no center"), N_("only from start or a corner")),
    "corner": (N_("no center"), N_("only from a corner")),
    "walk_after_hop": (N_("no hop"), N_("hops must use the whole roll")),
}
"""These say what a rule closes. They go by the rule's key, or by the value of `center_from`."""


def why(ui: UiState) -> UiState:
    """Explains the last roll, marble by marble. Those in one base share a page."""
    game = ui.game
    roll = _last_roll(game)
    if roll is None and game.setup.rules.start_out:
        return tell(
            ui, ui.say("One starts out"), ui.say("Each color begins with a marble on its start.")
        )
    if roll is None:
        return refuse(ui, ui.say("Nobody has played yet."))
    marbles = [
        (seat, place)
        for seat in game.referee.seats_tried(roll.position, roll.face)
        for place in dict.fromkeys(game.referee.ranked(roll.position.marbles, seat))
    ]
    pages = [page for seat, place in marbles for page in _pages(ui, roll, seat, place)]
    return show_pages(ui, [*pages, *_house_rule_cards(ui, roll)])


def _pages(ui: UiState, roll: Roll, seat: Seat, place: Place) -> Iterator[Result]:
    """Yields what the roll meant for a marble, then any house rule that closed it a shortcut."""
    page, setup = _about(ui, roll, seat, place, Prompt("", "")), ui.game.setup
    yield page
    if key := closing_rule(setup.board, setup.rules, place, roll.face):
        shown = maps.one_color(ui.game, roll.position, seat, place)
        lines = tuple(
            map(ui.say, _CLOSED[setup.rules.center_from if key == "center_from" else key])
        )
        yield page._replace(lines=lines, map=shown)


def _house_rule_cards(ui: UiState, roll: Roll) -> Iterator[Card]:
    """Yields a card for each house rule that stopped the move short, or decided the next roll."""
    say, game, move = ui.say, ui.game, roll.move
    board, rules, (marbles, seat) = game.setup.board, game.setup.rules, roll.position
    if roll.played is None or roll.third_six:
        return
    short = short_routes(board, rules, move.origin, roll.face) if move else []
    if move and any(route.to == move.to for route in short):
        yield Card(say("Home"), (say("No exact count: it goes as deep as it can."),))
    again = why_again(game.referee, roll.position, roll.before.tries, roll.face, move)
    if again is Again.BUMP:
        yield Card(say("Again on bump"), (say("A bump earns another roll."),))
    elif again is Again.TRY:
        yield Card(say("Three tries"), (say("No marble is out, so you try again."),))
    elif rules.three_tries and not again and roll.played.outcome is Outcome.NO_MOVE:
        if is_shut_in(board, marbles[seat]):
            yield Card(say("Three tries"), (say("That was the third try."),))
        elif BASE in marbles[seat]:
            yield Card(say("Three tries"), (say("Not while a marble is out, or can go deeper."),))


def about_marble(ui: UiState, latest: Result, key: int) -> Result:
    """Changes the result on screen to tell what one marble could have done with that roll."""
    say, game = ui.say, ui.game
    step = results.fresh_roll(game)
    if step is None or not isinstance(step.event, Played):
        return latest._replace(lines=(say("press ROLL first"),))
    roll = Roll(step.before, step.event.face, step.event)
    seat = roll.move.seat if roll.move else roll.position.turn
    ranked = game.referee.ranked(roll.position.marbles, seat)
    if key > len(ranked):
        return latest._replace(directions=None, lines=(say("no marble {key}", key=key),), alert="")
    place = ranked[key - 1]
    if roll.move and roll.move.origin == place:
        return latest
    # Somebody who presses the key of a marble that could have gone is changing their mind.
    reason = _why_not(ui, roll, seat, place) or say("wrong key? MENU, 1")
    screen = _about(ui, roll, seat, place, latest.prompt)
    return screen._replace(lines=(say("stays put"), reason))


def _about(ui: UiState, roll: Roll, seat: Seat, place: Place, prompt: Prompt) -> Result:
    """Points at one marble on the map, and says what the roll meant for it."""
    say, words, game = ui.say, ui.words, ui.game
    marbles, turn = roll.position
    shown = maps.one_color(game, roll.position, seat, place)
    if reason := _why_not(ui, roll, seat, place):
        lines: tuple[str, ...] = (say("can't move"), reason)
    elif roll.move and (roll.move.seat, roll.move.origin) == (seat, place):
        lines = (say("moved to"), brief_place(words, seat, roll.move.to))
        shown = maps.moving(game, marbles, maps.trail_of(game, roll.move, roll.face), turn)
    else:
        lines = (say("could move"),)
    subject = brief_place(words, seat, place)
    return Result(roll.face, words.color(seat), None, lines, prompt, map=shown, subject=subject)


def _why_not(ui: UiState, roll: Roll, seat: Seat, place: Place) -> str | None:
    if roll.third_six:
        is_sent_back = roll.move and (roll.move.seat, roll.move.origin) == (seat, place)
        return None if is_sent_back else ui.say("a third 6 is not played")
    refusal = ui.game.referee.refusal(roll.position.marbles, seat, place, roll.face)
    return why_not(ui.words, refusal, seat, roll.position.turn) if refusal else None


def _last_roll(game: Game) -> Roll | None:
    if game.state.roll:
        return game.latest_roll
    rolls = (Roll(step.before, played.face, played) for step, played in game.finished_rolls())
    return next(rolls, None)
