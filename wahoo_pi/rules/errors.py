"""Bad input raises these errors."""

from enum import Enum, auto
from typing import Self


class WahooError(ValueError):
    """The input is bad. The text reads "where: cause: cure", and is fit to show as it is."""

    def __init__(self, cause: object = "", cure: object = "", *, where: str = "") -> None:
        self.cause, self.cure = str(cause), str(cure)
        self.places: tuple[str, ...] = (where,) if where else ()
        super().__init__(self._text())

    @property
    def where(self) -> str:
        return ": ".join(self.places)

    def at(self, where: object) -> Self:
        """Return a copy that also names the file, line or key in which the fault lies."""
        return self._with_places(str(where), *self.places)

    def without(self, where: object) -> Self:
        """Return a copy that leaves a place unnamed, for a reader who knows it already."""
        return self._with_places(*(place for place in self.places if place != str(where)))

    def _with_places(self, *places: str) -> Self:
        error = type(self).__new__(type(self))  # A subclass may take other arguments.
        vars(error).update(vars(self), places=tuple(filter(None, places)))
        error.args = (error._text(),)
        return error

    def _text(self) -> str:
        return ": ".join(filter(None, (self.where, self.cause, self.cure)))


class Flaw(Enum):
    """A flaw is what makes a position impossible."""

    SHAPE = auto()
    HOLE_TAKEN = auto()
    TOO_FEW_COLORS = auto()
    BROKEN_TEAM = auto()
    TWO_WINNERS = auto()


class ImpossiblePosition(WahooError):
    """No game can be in this position. `flaw` lets a screen say why in its own language."""

    def __init__(self, cause: str, cure: str = "", *, flaw: Flaw = Flaw.SHAPE) -> None:
        super().__init__(cause, cure)
        self.flaw = flaw


class WhyStay(Enum):
    """These are the reasons why a color may have to stay in its game."""

    GAME_OVER = auto()
    IN_A_TEAM = auto()
    ALREADY_HOME = auto()
    TOO_FEW_COLORS = auto()


class CannotLeave(WahooError):
    """A color must stay in its game. `why` lets a screen say why in its own language."""

    def __init__(self, cause: str, *, why: WhyStay) -> None:
        super().__init__(cause)
        self.why = why
