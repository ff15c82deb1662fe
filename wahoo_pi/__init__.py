"""A die, referee and companion for a wooden Wahoo board.

The names here are the whole public API. Every module below this one is private.
"""

from collections.abc import Mapping
from typing import Any

from wahoo_pi.rules.errors import WahooError

__all__ = ["WahooError", "__version__", "legal_moves"]
__version__ = "0.2.0"


def legal_moves(
    position: str,
    roll: int,
    *,
    board: str | Mapping[str, Any] = "standard",
    rules: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """What a roll allows, in the shape of a `wahoo-pi moves --batch` answer.

    Raises WahooError, saying why, for an impossible position, roll, board or rule.

    >>> legal_moves("12,b,b,b/1,b,b,b/-/- 1", 3)
    {'moves': [{'seat': 1, 'from': '12', 'to': '15', 'bumps': 2}], 'may_pass': False}
    """
    # Imported here, since every command passes through this module as it starts.
    from wahoo_pi.records.fixed_json import answer, ask
    from wahoo_pi.words.values import read_board

    return answer(ask(position, roll, read_board(board), {} if rules is None else rules))
