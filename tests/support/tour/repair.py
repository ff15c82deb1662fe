"""Scenes of undo, Show board and Fix a marble."""

from tests.support.family import Family, menu, pick, settings_with
from tests.support.games import game_at
from tests.support.tour import HELPING, MIDDLE, TEAMS, TRIANGLE, TWO, Scene
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.words.colors import for_seats

GALLERY = [
    Scene("Undo", MIDDLE, ["r3m1"], (3,)),
    Scene("Show board", MIDDLE, [menu("Board")]),
    Scene("Fix a marble", MIDDLE, [menu("Fix a marble", "RED", "YELLOW start +3", "near BLUE")]),
]

BYWAYS = [
    Scene("far landmarks", "42,29,b,b/1,b,b,b/b,b,b,b/b,b,b,b 1", ["rrrr12m1"], (3,)),
    Scene("a bump undone", MIDDLE, ["r3m1rr"], (3,)),
    Scene("a forced roll undone", MIDDLE, ["r2r2rm1"], (2, 2, 2)),
    Scene("a forced move undone", TWO, ["rm1"], (2,)),
    Scene("the whole walk", MIDDLE, [menu("Board"), "1234r12r1r1r"]),
    Scene(
        "fixing",
        MIDDLE,
        [
            menu("Fix a marble", "RED", "YELLOW start +3", "home"),
            "m",
            pick("near BLUE", "1-4 before"),
            "m",
            pick("5-7 after"),
            "mrr",
            pick("1-4 after", "BLUE start +4"),
            "r",
        ],
    ),
    Scene(
        "a hole taken",
        MIDDLE,
        [menu("Fix a marble", "RED", "YELLOW start +3", "home", "home 4")],
    ),
    Scene(
        "long counts",
        "b,b,b,b/b,b,b,b/- 1",
        [menu("Fix a marble", "RED", "base", "near RED", "13-15 after")],
        board=TRIANGLE,
    ),
    Scene(
        "two winners",
        "h4,h3,h2,h1/-/h4,h3,h2,b/- 1",
        [menu("Fix a marble", "GREEN", "base", "home", "home 1"), "r"],
    ),
    Scene("the turn", MIDDLE, [menu("Fix a marble", "Whose turn", "BLUE")]),
    Scene(
        "a fix undone",
        MIDDLE,
        [menu("Fix a marble", "RED", "YELLOW start +3", "base"), "rm1"],
    ),
    Scene(
        "a leaver comes back",
        MIDDLE,
        [
            menu("Players", "RED", "leaves the game"),
            "rm1rr",
            menu("Players", "GREEN", "leaves the game"),
            "rm1",
        ],
    ),
    Scene("the whole board", TWO, [menu("Fix a marble", "Whole board", "base", "base", "RED")]),
    Scene(
        "a fix leaves no move",
        "52,51,b,b/-/b,b,b,b/- 1",
        [
            "r",
            menu("Fix a marble", "RED", "4 before RED start", "base"),
            "r",
            menu("Fix a marble", "RED", "5 before RED start", "base"),
            "r",
        ],
        (2,),
    ),
    Scene(
        "six seats",
        "82,45,b,b/3,b,b,b/-/60,b,b,b/-/7,b,b,b 1",
        [menu("Board"), "rrrrr"],
        board=BOARDS["six"],
    ),
    Scene("a redo", MIDDLE, ["r3m1r4r", "m1", menu("Redo")], (3,)),
    Scene("an own die's undo", TWO, ["3m1"], setup={"own_die": True}),
    Scene("a wiped bump", MIDDLE, ["r3rm"], (3, 2)),
    Scene(
        "a long undo",
        "h4,h3,53,b/b,b,b,b/b,b,b,b/b,b,b,b 1",
        ["r3" + "r" * 11 + "m12"],
        (1, *[5] * 11),
        setup={"bots": (None, "greedy", "greedy", "greedy")},
    ),
    Scene(
        "another color's hole",
        MIDDLE,
        [menu("Fix a marble", "RED", "BLUE start +3", "near BLUE", "5-7 after"), "23r"],
    ),
    Scene(
        "a hole entered twice",
        TWO,
        [menu("Fix a marble", "Whole board", "home", "home 1", "home", "home 1")],
    ),
    Scene("the center", TWO, [menu("Fix a marble", "RED", "base")], rules=PRESETS["shortcut"]),
    Scene("no roll to overrule", MIDDLE, [menu("House call")]),
    Scene("a call not to move", MIDDLE, ["r", menu("House call", "Do not move")], (3,)),
    Scene("a move anyway", TWO, ["r", menu("House call", "Move anyway...", "RED start")], (3,)),
    Scene("a call beside a pass", HELPING, ["r", menu("House call")], (3,), TEAMS),
    Scene("a fix of nothing", TWO, [menu("Fix a marble", "RED", "base", "base")]),
    Scene("undone to the start", TWO, ["m1m1"]),
    Scene("nothing to undo", None, ["rrrrm1r"]),
]


def undo_and_redo_what_moves_no_marble(language, colors):
    playing = {"colors": for_seats(colors, 4)}
    game, won = game_at(TWO, **playing), game_at("h1/9/9/- 1", **playing)
    for changed in (game.take_seat(0, "expert"), game.take_seat(1), won.play_on()):
        family = Family(settings_with(language=language), changed)
        with family.rig:
            family.press("m14")


UNSCRIPTED = [undo_and_redo_what_moves_no_marble]
