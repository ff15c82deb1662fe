"""Gets the expert ready while the table is idle, so its first choice or hint is as quick as any."""

from collections.abc import Iterator
from typing import Final

from wahoo_pi.bots.expert import judge_for
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import Referee

QUIET_SECONDS: Final = 0.5
"""How long after a frame the work waits, so that drawing has the processor to itself."""


class WarmUp:
    """The work comes in short steps, and the buttons are read between them."""

    def __init__(self) -> None:
        self._referee: Referee | None = None
        self._steps: Iterator[None] | None = None

    def is_needed(self, game: Game | None) -> bool:
        """Looks at the game, and says whether `step` has work to do for it."""
        if game and _may_be_asked(game) and game.referee is not self._referee:
            self._referee, self._steps = game.referee, _steps(game)
        return self._steps is not None

    def step(self) -> None:
        if self._steps and next(self._steps, "done") == "done":
            self._steps = None


def _may_be_asked(game: Game) -> bool:
    """The expert has a seat, or a choice waits and somebody may want a hint."""
    return "expert" in game.last.bots or bool(game.state.roll)


def _steps(game: Game) -> Iterator[None]:
    yield
    yield
    yield from judge_for(game.referee).preparing(game.position)
