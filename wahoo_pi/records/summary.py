"""A summary has what lists and standings need of one game, so they never read its log."""

from collections.abc import Iterable
from typing import NamedTuple

from wahoo_pi.rules.board import BASE, Place, Seat
from wahoo_pi.rules.events import (
    Abandoned,
    Entry,
    Log,
    Played,
    SeatTaken,
    Setup,
    Step,
    Thrown,
    WinnerNamed,
)
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.rules.position import starting_marbles
from wahoo_pi.rules.routes import progress


class Counts(NamedTuple):
    """These are sums over the steps that are not undone. All but `faces` go by seat."""

    takings: list[int]
    """The seat was taken this often after the start."""
    bumps: list[int]
    bumped: list[int]
    faces: list[int]


class Summary(NamedTuple):
    setup: Setup
    last: Entry
    entries: int
    """The summary covers this many entries of the log."""
    begun: bool
    """Play has begun, as `is_begun` says, even if that was undone."""
    names: tuple[str, ...]
    people: tuple[int | None, ...]
    counts: Counts

    @property
    def latest(self) -> Game:
        """Return the game as it stands, with the people who sit at it now and no history."""
        setup = self.setup._replace(names=self.names, people=self.people)
        return Game(setup, Log((self.last._replace(last_live=0, newcomers=()),)))

    @property
    def seats(self) -> list[Seat]:
        """Return the seats that took part, those that came late or left too."""
        takings = enumerate(self.counts.takings)
        return [seat for seat, taken in takings if taken or seat in self.setup.playing]

    @property
    def result(self) -> str:
        if self.last.state.winners:
            return "won"
        return "abandoned" if isinstance(self.last.event, Abandoned) else "unfinished"

    @property
    def rolls(self) -> int:
        return rolls_made(self.setup, self.last)

    @property
    def faces(self) -> list[int]:
        """An undone face of the family's die may never have been rolled, so it does not count."""
        return self.counts.faces if self.setup.own_die else list(self.last.tally)

    def place(self, seats: list[Seat]) -> int | None:
        """Return the best place of these seats, from 1."""
        places = enumerate(self.last.state.places, 1)
        return next((nth for nth, side in places if not set(side).isdisjoint(seats)), None)


def summarize(game: Game, earlier: Summary | None = None) -> Summary:
    """Summarise a game, going on from an earlier summary of it if there is one.

    The cost is that of the new entries and of the steps that they undo or redo.
    """
    setup, log = game
    since = earlier.entries if earlier else 0
    entries = len(log)
    last, seats = log[entries - 1], setup.board.seats
    zeros = ([0] * seats, [0] * seats, [0] * seats, [0] * len(FACES))
    counts = Counts(*map(list, earlier.counts if earlier else zeros))
    # Walk both chains of live steps back to where they meet.
    old, new = earlier.last.last_live if earlier else 0, last.last_live
    while old != new:
        at = max(old, new)
        _count(counts, log.step(at), 1 if at == new else -1)
        before = log[at - 1].last_live
        old, new = (old, before) if at == new else (before, new)
    begun = bool(earlier and earlier.begun) or is_begun(game, range(since, entries))
    return Summary(setup, last, entries, begun, game.names, game.people, counts)


def rolls_made(setup: Setup, last: Entry) -> int:
    """Count the rolls up to this entry. Two dice that are thrown together are one roll."""
    return sum(last.tally) // (setup.dice.number if setup.dice else 1)


def is_begun(game: Game, entries: range | None = None) -> bool:
    """Return whether a marble has left where it began, in these entries or else in any.

    A game of dice and turns has begun once somebody has rolled or won.
    """
    among = range(len(game.log)) if entries is None else entries
    if game.setup.dice:
        return any(isinstance(game.log[at].event, Thrown | WinnerNamed) for at in among)
    colors = (color for at in among for color in game.log[at].state.position.marbles)
    at_first = starting_marbles(game.setup.board, game.setup.rules, [0])[0]
    return any(set(color) - {BASE} and color != at_first for color in colors)


def holes_gone(setup: Setup, places: Iterable[Place]) -> int:
    """Add up how far these marbles have gone. Coming out is one hole."""
    return sum(int(progress(setup.board, setup.rules, p)) - BASE for p in places if p != BASE)


def share_done(setup: Setup, places: Iterable[Place]) -> float:
    """Return how much of their way home these marbles have gone, from 0 to 1."""
    return holes_gone(setup, places) / holes_gone(setup, setup.board.home)


def _count(counts: Counts, step: Step, sign: int) -> None:
    if face := step.face_rolled:
        counts.faces[face - 1] += sign
    match step.event:
        case Played(seat, _, move) if move and move.bumps is not None:
            counts.bumps[seat] += sign
            counts.bumped[move.bumps] += sign
        case SeatTaken(seat):
            counts.takings[seat] += sign
