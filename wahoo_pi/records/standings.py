"""The standings for tonight, this season and ever, and the timeline that divides them.

The timeline is the order in which games were played, so it needs no clock.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from wahoo_pi.records.roster import Roster
from wahoo_pi.records.summary import Summary
from wahoo_pi.rules.board import Seat


class Note(Enum):
    PLAYED = "played"
    TAKEN_UP = "taken_up"
    """The game is current again. It keeps its place in the order until it is played."""
    PUT_ASIDE = "put_aside"
    """No game is current."""
    NEW_EVENING = "new_evening"
    NEW_EVENING_UNDONE = "new_evening_undone"
    NEW_SEASON = "new_season"
    NEW_SEASON_UNDONE = "new_season_undone"


Timeline: TypeAlias = Sequence[tuple[Note, int]]
"""The oldest note comes first. Each has the number of the game that was current, or 0."""


class Order(NamedTuple):
    games: list[int]
    """These are the games' numbers, in the order in which they were last played."""
    evening: int | None
    """This many games came before this evening. It is None if no evening was ever begun."""
    season: int | None
    unnoted: int
    """The timeline lacks this many games, so they were not played tonight."""
    last_evening: int | None
    """This many games came before the evening before this one, if that was ever begun."""

    @property
    def before_tonight(self) -> int:
        return self.evening or self.unnoted


def order_of(numbers: Iterable[int], timeline: Timeline) -> Order:
    """Games that the timeline lacks, as those of format 1, come first."""
    last_played = dict.fromkeys(numbers, -1)
    evenings: list[int] = []
    seasons: list[int] = []
    for at, (note, number) in enumerate(timeline):
        match note:
            case Note.PLAYED if number in last_played:
                last_played[number] = at
            case Note.NEW_EVENING:
                evenings.append(at)
            case Note.NEW_SEASON:
                seasons.append(at)
            case Note.NEW_EVENING_UNDONE:
                del evenings[-1:]
            case Note.NEW_SEASON_UNDONE:
                del seasons[-1:]

    def games_before(starts: list[int]) -> int | None:
        return sum(at < starts[-1] for at in last_played.values()) if starts else None

    games = sorted(last_played, key=lambda number: (last_played[number], number))
    unnoted = sum(at < 0 for at in last_played.values())
    last_evening = games_before(evenings[:-1])
    return Order(games, games_before(evenings), games_before(seasons), unnoted, last_evening)


class Period(Enum):
    TONIGHT = "tonight"
    SEASON = "season"
    EVER = "ever"


class Player(NamedTuple):
    kind: str
    """This is "person", "bot" or "color"."""
    name: str
    number: int | None = None
    """This is the person's number on the roster."""


class Score(NamedTuple):
    games: int = 0
    finished: int = 0
    """Somebody won this many of the games."""
    wins: int = 0
    bumps: int = 0
    bumped: int = 0
    streak: int = 0
    """The player has won this many in a row, up to their last finished game."""
    best_streak: int = 0
    seconds: int = 0
    thirds: int = 0

    def then(self, game: "Score") -> "Score":
        """Return the score with one more game."""
        streak = self.streak + game.wins if game.wins == game.finished else 0
        return Score(
            self.games + 1,
            self.finished + game.finished,
            self.wins + game.wins,
            self.bumps + game.bumps,
            self.bumped + game.bumped,
            streak,
            max(streak, self.best_streak),
            self.seconds + game.seconds,
            self.thirds + game.thirds,
        )


class Standings:
    """The standings add up the games in their order, but for those in which nobody moved."""

    def __init__(
        self, summaries: Mapping[int, Summary | None], order: Order, roster: Roster
    ) -> None:
        """`summaries` goes by the games' numbers, and has None for a damaged game."""
        self.order = order
        self._find = lru_cache(maxsize=None)(roster.find)
        self._scores: dict[Period, dict[Player, Score]] = {period: {} for period in Period}
        last_evening = order.games[order.last_evening or order.unnoted : order.before_tonight]
        self.won_last_evening = sum(
            bool(summary.last.state.winners)
            for summary in map(summaries.get, last_evening)
            if summary and summary.begun
        )
        for nth, number in enumerate(order.games):
            if (summary := summaries.get(number)) and summary.begun:
                self._add(nth, summary)

    def ranked(self, period: Period) -> list[tuple[Player, Score]]:
        """Rank by wins, then by second and third places, then by fewest finished games."""

        def rank(row: tuple[Player, Score]) -> tuple[int, ...]:
            score = row[1]
            return -score.wins, -score.seconds, -score.thirds, not score.finished, score.finished

        return sorted(self._scores[period].items(), key=rank)

    def _add(self, nth: int, summary: Summary) -> None:
        seats_of = defaultdict(list)
        for seat in summary.seats:
            seats_of[self._holder(summary, seat)].append(seat)
        firsts = (self.order.before_tonight, self.order.season or 0, 0)
        periods = zip(self._scores.values(), firsts, strict=True)
        counting = [scores for scores, first in periods if nth >= first]
        for player, seats in seats_of.items():
            game = _score(summary, seats)
            for scores in counting:
                scores[player] = scores[player].then(game) if player in scores else game

    def _holder(self, summary: Summary, seat: Seat) -> Player:
        """Return whoever held the seat last."""
        name = summary.names[seat]
        if bot := summary.last.bots[seat]:
            return Player("bot", bot)
        if person := self._find(summary.people[seat], name):
            return Player("person", person.name, person.number)
        return Player("person", name) if name else Player("color", summary.setup.colors[seat])


def _score(summary: Summary, seats: list[Seat]) -> Score:
    """Score one game, however many seats the player had. The best of their places counts."""
    place, counts = summary.place(seats), summary.counts
    won, second, third = int(place == 1), int(place == 2), int(place == 3)
    bumps = sum(map(counts.bumps.__getitem__, seats))
    bumped = sum(map(counts.bumped.__getitem__, seats))
    finished = int(bool(summary.last.state.winners))
    return Score(1, finished, won, bumps, bumped, won, won, second, third)
