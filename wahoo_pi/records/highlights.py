"""What was remarkable about a won game. docs/family/saved-games.md states each measure."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from typing import Final, NamedTuple

from wahoo_pi.records.summary import holes_gone
from wahoo_pi.rules.board import Seat
from wahoo_pi.rules.events import RolledOff
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.position import Position, sides

FEWEST_BUMPS: Final = 2
FEWEST_HOLES_BEHIND: Final = 10
FEWEST_ROLLS: Final = 10


class Highlights(NamedTuple):
    """A player goes by the first of their seats. A tie for the top gives None."""

    most_bumps: tuple[Seat, int] | None
    comeback: int | None
    """The most holes by which the winners ever trailed the leader."""
    luckiest: tuple[Seat, int, int] | None
    """The player with the largest share of sixes, their sixes and their rolls."""


def highlights(game: Game) -> Highlights:
    holders = [(not game.last.bots[seat] and name) or seat for seat, name in enumerate(game.names)]
    bumps, sixes, rolls = Counter[Seat](), Counter[Seat](), Counter[Seat]()
    behind = 0
    for step in game.steps_back():
        player = holders.index(holders[step.before.position.turn])
        if (face := step.face_rolled) and not isinstance(step.event, RolledOff):
            rolls[player] += 1
            sixes[player] += face == 6
        if step.move and step.move.bumps is not None:
            bumps[player] += 1
        if not step.after.winners:
            behind = max(behind, _winners_behind(game, step.after.position))
    bumper = _sole_top({seat: n for seat, n in bumps.items() if n >= FEWEST_BUMPS})
    lucky = _sole_top({s: Fraction(sixes[s], n) for s, n in rolls.items() if n >= FEWEST_ROLLS})
    return Highlights(
        None if bumper is None else (bumper, bumps[bumper]),
        behind if behind >= FEWEST_HOLES_BEHIND else None,
        None if lucky is None else (lucky, sixes[lucky], rolls[lucky]),
    )


def _winners_behind(game: Game, position: Position) -> int:
    setup = game.setup
    gone = {
        side: sum(holes_gone(setup, position.marbles[seat]) for seat in side)
        for side in sides(setup.board, setup.rules, position.playing)
    }
    leader = max(gone.values())
    return leader - gone.get(game.state.winners, leader)


def _sole_top(figures: Mapping[Seat, int | Fraction]) -> Seat | None:
    most = max(figures.values(), default=0)
    top = [seat for seat, figure in figures.items() if figure == most]
    return top[0] if most and len(top) == 1 else None
