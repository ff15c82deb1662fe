"""What set-up lets a family choose. The box's pages and a phone's form both list these."""

from dataclasses import replace
from typing import Any

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings
from wahoo_pi.rules.board import BOARDS, Board
from wahoo_pi.rules.house_rules import FACE_SETS, FACES, NAMED_VALUES, RULE_LINES
from wahoo_pi.ui.lists import yes_or_no
from wahoo_pi.words.colors import KNOWN
from wahoo_pi.words.language import Say


def boards(settings: Settings, chosen: Preferences) -> tuple[Board, ...]:
    """Return the named boards and the family's own, all with today's marbles and direction."""
    now = chosen.board
    known = (*BOARDS.values(), settings.table.board, chosen.counted_board or now, now)
    alike = (replace(board, marbles=now.marbles, clockwise=now.clockwise) for board in known)
    return tuple(dict.fromkeys(alike))


def colors(settings: Settings, chosen: Preferences) -> tuple[str, ...]:
    """Return the config's colors, then the known ones, then any others that are in use."""
    return tuple(dict.fromkeys((*settings.table.colors, *KNOWN, *chosen.colors)))


def rule_values(say: Say, key: str) -> dict[Any, str]:
    """Return each value of a rule with its label. For a set of faces, these are its members."""
    if key in FACE_SETS:
        return {face: str(face) for face in FACES}
    if key in NAMED_VALUES:
        return {name: say(RULE_LINES[key].words[name]) for name in NAMED_VALUES[key]}
    return {on: yes_or_no(say, on) for on in (False, True)}
