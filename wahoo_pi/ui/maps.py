"""Decides what the mini-map shows."""

from collections.abc import Sequence

from wahoo_pi.rules.board import Place, Seat
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import Move
from wahoo_pi.rules.position import Marbles, Position, with_color
from wahoo_pi.screens import Dot, Map, Trail


def one_color(game: Game, position: Position, seat: Seat, pointed: Place) -> Map:
    """Shows a color's marbles from the seat to play, with an arrow at one of them."""
    places = position.marbles[seat]
    first = places.index(pointed) if pointed in places else None
    dots = tuple(Dot(seat, place, pointed=n == first) for n, place in enumerate(places))
    return Map(game.setup.board, dots, bottom=position.turn)


def numbered(game: Game, marbles: Marbles, seat: Seat, keys: Sequence[int] | None = None) -> Map:
    """Shows a color's marbles from its seat, with the given keys. None gives all of them."""
    ranked = enumerate(game.referee.ranked(marbles, seat), 1)
    dots = tuple(Dot(seat, at, key=n if keys is None or n in keys else None) for n, at in ranked)
    return Map(game.setup.board, dots, bottom=seat)


def moving(game: Game, before: Marbles, trail: Trail, bottom: Seat) -> Map:
    """Shows a color's marbles before a move, and the way that one of them goes."""
    dots = tuple(Dot(trail.seat, place) for place in before[trail.seat])
    return Map(game.setup.board, dots, bottom, trail)


def trail_of(game: Game, move: Move, face: int) -> Trail:
    return Trail(move.seat, tuple(game.referee.path(move, face)), move.bumps is not None)


def plain(game: Game, marbles: Marbles, seat: Seat) -> Map:
    """Shows a color's marbles, as that seat sees the board."""
    return Map(game.setup.board, tuple(Dot(seat, place) for place in marbles[seat]), bottom=seat)


def choice(game: Game, keys: Sequence[int]) -> Map:
    """Shows the marbles that a waiting roll could move, with these keys beside theirs."""
    shown = numbered(game, game.position.marbles, game.keyed_seat, keys)
    return shown._replace(bottom=game.position.turn)


def two_colors(game: Game, marbles: Marbles, trail: Trail | None = None) -> Map:
    """Shows a game of two that has no wood. The first color is solid, and the second hollow.

    While a roll of the first color waits, each of its marbles that can move has its key.
    A trail is the game's last move. Its marbles are those from before, but a bumped one is in base.
    """
    near, far = game.setup.playing
    if trail:
        marbles = with_color(game.position.marbles, trail.seat, marbles[trail.seat])
    keys = [key for marble in game.options if marble.moves for key in marble.keys]
    own = numbered(game, marbles, near, keys).dots
    rivals = (Dot(far, place, hollow=True) for place in marbles[far])
    return Map(game.setup.board, (*own, *rivals), near, trail, no_wood=True, moved=bool(trail))
