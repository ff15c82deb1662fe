"""What each marble can do with a roll, in the same words for the panel, the page and `moves`."""

from typing import NamedTuple

from wahoo_pi.rules.board import Seat
from wahoo_pi.rules.moves import MarbleOptions, Move
from wahoo_pi.words.narration import why_not
from wahoo_pi.words.vocabulary import Words, destination


class Described(NamedTuple):
    move: Move | None
    """None means that the marble must stay."""
    text: str
    """Where the move ends, or the rule that stops the marble."""
    bump: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.text}; {self.bump}" if self.bump else self.text


def describe(words: Words, marble: MarbleOptions, seat: Seat, turn: Seat) -> list[Described]:
    """Describe each way of one of `seat`'s marbles on the turn of `turn`, or why it has none."""
    if marble.refusal:
        return [Described(None, why_not(words, marble.refusal, seat, turn))]
    return [Described(move, destination(words, move), words.bump(move)) for move in marble.moves]
