"""A whole game from entries with gaps between them.

It is played again through the rules, with a fix across each gap, so its record still replays.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import chain
from typing import Final

from wahoo_pi.rules import events
from wahoo_pi.rules.board import BASE
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Entry, Event, Log, Setup
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.position import side_is_home, with_color
from wahoo_pi.rules.turns import State

_PLAIN_ACTIONS: Final[dict[type[Event], Callable[[Game], Game]]] = {
    events.Abandoned: Game.abandon,
    events.Resumed: Game.resume,
    events.Redone: Game.redo,
    events.PlayedOn: Game.play_on,
}


def rebuilt(setup: Setup, entries: Iterable[Entry]) -> Game:
    game = Game.start(setup)
    for entry in entries:
        with suppress(WahooError):
            game = _follows(game, entry) or _fixed_to(game, entry)
    return game


def _follows(game: Game, entry: Entry) -> Game | None:
    """Return the game after this entry, unless a gap precedes it. A fix loses sixes and tries."""
    with suppress(WahooError):
        after = _after(game, entry.event)
        state = after.state._replace(sixes=entry.state.sixes, tries=entry.state.tries)
        if (after.last.event, state, after.last.bots) == (entry.event, entry.state, entry.bots):
            return after
    return None


def _after(game: Game, event: Event) -> Game:  # noqa: C901 - It has a case for each event.
    match event:
        case events.Played(move=move) if game.state.roll:
            return game.choose(move)
        case events.RolledOff() | events.Rolled() | events.Played():
            return game.roll(event.face)
        case events.Thrown(_, faces):
            return game.throw(faces)
        case events.TurnGiven(seat):
            return game.give_turn(seat)
        case events.WinnerNamed(seat):
            return game.name_winner(seat)
        case events.Fixed(marbles, turn, spends_roll):
            return game.fix(marbles, turn, spends_roll)
        case events.Left(seat):
            return game.leave(seat)
        case events.Seated(seat, bot):
            return game.seat_for_good(seat, bot)
        case events.SeatTaken(seat, bot, name, person):
            return game.take_seat(seat, bot, name, person)
        case events.Undone(steps):
            return game.undo(steps)
    plain = _PLAIN_ACTIONS.get(type(event))
    return plain(game) if plain else game


def _fixed_to(game: Game, entry: Entry) -> Game:
    position = entry.state.position
    game = _free_to_reach(game, entry)
    for seat in position.playing:
        if seat not in game.position.playing or game.last.bots[seat] != entry.bots[seat]:
            game = game.take_seat(seat, entry.bots[seat])
    if isinstance(taken := entry.event, events.SeatTaken) and taken.name is not None:
        game = game.take_seat(taken.seat, taken.bot, taken.name, taken.person)
    for seat in game.position.playing:
        if seat not in position.playing:
            game = game.leave(seat)
    if game.setup.dice:
        game = _with_turn(game, entry)
    elif not entry.state.roll_off:
        game = _with_places(game, entry.state)
    if entry.state.roll:
        game = game.roll(entry.state.roll)
    return game.abandon() if isinstance(entry.event, events.Abandoned) else game


def _with_turn(game: Game, goal: Entry) -> Game:
    """Cross a gap in a game of dice and turns, which needs no fix."""
    if isinstance(goal.event, events.Thrown):
        return game.give_turn(goal.event.seat).throw(goal.event.faces)
    game = game.give_turn(goal.state.position.turn)
    return game.name_winner(*goal.state.winners) if goal.state.over else game


def _with_places(game: Game, goal: State) -> Game:
    """A fix gives one place at a time, so the sides come home in turn."""
    board, marbles = game.setup.board, goal.position.marbles
    home = [side for side in goal.places if side_is_home(board, marbles, side)]
    for nth in range(len(game.state.places), len(home) - goal.over):
        so_far = marbles
        for seat in chain(*home[nth + 1 :]):
            so_far = with_color(so_far, seat, (BASE,) * board.marbles)
        game = game.fix(so_far)
        game = game.play_on() if game.may_play_on else game
    return game.fix(*goal.position)


def _free_to_reach(game: Game, goal: Entry) -> Game:
    """Without the last entries, if they hold what a fix cannot change."""
    log = list(game.log)
    while _binds(log[-1], goal):
        log.pop()
    return Game(game.setup, Log(log))


def _binds(entry: Entry, goal: Entry) -> bool:
    state, places = entry.state, entry.state.places
    # Nobody can leave once the race is down to two, so colors must change before any place.
    other_colors = state.position.playing != goal.state.position.playing
    wrong_places = places and (other_colors or places != goal.state.places[: len(places)])
    ended = state.over or isinstance(entry.event, events.Abandoned)
    return bool(state.roll or ended or entry.queued_faces or wrong_places)
