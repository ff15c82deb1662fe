"""How the referee says no."""

from enum import Enum, auto


class WahooError(ValueError):
    """Bad input. The message names the cause and the cure, and is fit to show as it is."""


class Flaw(Enum):
    """What makes a position impossible."""

    SHAPE = auto()
    HOLE_TAKEN = auto()
    TOO_FEW_COLORS = auto()
    BROKEN_TEAM = auto()
    TWO_WINNERS = auto()


class ImpossiblePosition(WahooError):
    """A position that no game can be in. `flaw` lets a screen say so in its own language."""

    def __init__(self, flaw: Flaw, message: str) -> None:
        super().__init__(message)
        self.flaw = flaw
