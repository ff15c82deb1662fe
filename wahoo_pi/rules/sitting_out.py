"""Sitting out: a color leaves the board, and later comes back to the holes that it had.

The log needs no event for it. Coming back is a join, and then a fix that sets out the marbles.
"""

from itertools import islice

from wahoo_pi.rules.board import BASE, Place, Seat
from wahoo_pi.rules.events import Fixed, Left, SeatTaken
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.position import occupant, with_color


def kept_places(game: Game, seat: Seat) -> tuple[Place, ...]:
    """Return where a color's marbles stood when it left. It is empty unless the color sits out."""
    if seat in game.position.playing:
        return ()
    leavings = (step for step in game.steps_back() if step.event == Left(seat))
    return next((step.before.position.marbles[seat] for step in leavings), ())


def set_out(game: Game, seat: Seat, kept: tuple[Place, ...]) -> Game:
    """Return a color that has just joined to its kept places. A taken hole means base."""
    if not kept:
        return game
    board, marbles = game.setup.board, game.position.marbles
    places = [place if occupant(board, marbles, seat, place) is None else BASE for place in kept]
    restored = with_color(marbles, seat, places)
    return game if restored == marbles else game.fix(restored)


def has_just_come_back(game: Game) -> bool:
    """Say whether the two newest steps are a color's join and the fix that set out its marbles."""
    steps = list(islice(game.steps_back(), 2))
    if len(steps) < 2:
        return False
    fix, join = steps
    if not (isinstance(fix.event, Fixed) and isinstance(join.event, SeatTaken)):
        return False
    without_it = with_color(fix.event.marbles, join.event.seat, ())
    return fix.event.turn is None and without_it == join.before.position.marbles
