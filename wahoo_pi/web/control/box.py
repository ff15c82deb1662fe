"""What the page's thread may ask of the game's thread."""

from concurrent.futures import Future
from typing import NamedTuple, Protocol

from wahoo_pi.records.roster import Roster
from wahoo_pi.records.standings import Standings
from wahoo_pi.records.summary import Summary
from wahoo_pi.rules.game import Game
from wahoo_pi.ui.signals import Act, Pair


class SavedGames(NamedTuple):
    summaries: dict[int, Summary | None]
    """By number. None for a damaged game."""
    current: int | None
    unfinished: frozenset[int]
    """Those that can be taken up."""
    standings: Standings


class Box(Protocol):
    """No call waits. A Future may end in `Denied`."""

    digests: tuple[str, ...]
    """Of the paired phones' secrets."""
    link_code: str | None
    """The code in the simulator's link. A real box has none."""

    def ask(self, request: Act | Pair) -> Future[int]:
        """Gives the UI's version once the request is done and saved."""

    def saved_game(self, number: int) -> Future[Game]:
        """Read a saved game."""

    def update_standings(self, roster: Roster) -> Future[SavedGames | None]:
        """Count some more of the games. The answer is None until all are counted."""
