"""Scenes of dice and turns."""

from tests.support.family import menu, pick
from tests.support.tour import Scene

TURNS = "r111"
"""From the welcome, these keys choose dice and turns."""
DOUBLES = [TURNS, pick("Extra roll", "on doubles"), "rr"]

GALLERY = [Scene("Dice and turns", None, [*DOUBLES, "r"], (5, 2))]

BYWAYS = [
    Scene(
        "two dice, and each key", None, [*DOUBLES, "123rr32r1", menu("Redo")], (5, 2, 3, 3, 6, 1)
    ),
    Scene("one die, a win and a rematch", None, [TURNS, "rrrr42m2mmm3rmm142r"], (6, 2)),
    Scene("other faces and six seats", None, [TURNS, "43411m4mm24rrr4r2"]),
    Scene("who plays dice and turns", None, [TURNS, "r43r", menu("Players"), "112", "m42", "11r"]),
    Scene(
        "the menu of dice and turns",
        None,
        [*DOUBLES, "m41rmmrrrr", menu("Last rolls"), "rr", menu("How to play"), "rrrrrm23"],
    ),
    Scene(
        "dice and turns, put aside",
        None,
        [*DOUBLES, "r", menu("New game"), "rr", menu("Unfinished games"), "14m3"],
    ),
    Scene(
        "dice and turns, ended",
        None,
        [*DOUBLES, "r", menu("End this game", "Yes, end it"), menu("Unfinished games"), "1"],
    ),
    Scene("a skip and an undo", None, [*DOUBLES, "r31"], (5, 2)),
    Scene("the welcome to dice and turns", None, [TURNS, "m"]),
]
