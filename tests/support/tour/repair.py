"""Scenes of undo, Board, Last moves and Coming back."""

from tests.support.family import Family, menu, pick, settings_with
from tests.support.games import game_at
from tests.support.tour import HELPING, MIDDLE, TEAMS, TRIANGLE, TWO, Scene
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.rules.position import relocated
from wahoo_pi.words.colors import for_seats

GALLERY = [
    Scene("Undo", MIDDLE, ["r3m1"], (3,)),
    Scene("Board", MIDDLE, [menu("Board", "RED")]),
    Scene("Walking a marble", MIDDLE, [menu("Board", "RED"), "34"]),
]

BYWAYS = [
    Scene("far landmarks", "42,29,b,b/1,b,b,b/b,b,b,b/b,b,b,b 1", ["rrrr12m1"], (3,)),
    Scene("a bump undone", MIDDLE, ["r3m1rr"], (3,)),
    Scene("a forced roll undone", MIDDLE, ["r2r2rm1"], (2, 2, 2)),
    Scene("a forced move undone", TWO, ["rm1"], (2,)),
    Scene("every color", MIDDLE, ["m211m2mrrrr"]),
    Scene("walking", MIDDLE, ["m2121234mm", "m212rr", pick("near BLUE..."), "2r"]),
    Scene("long counts", "b,b,b,b/b,b,b,b/- 1", ["m2114443"], board=TRIANGLE),
    Scene("two winners", "h4,h3,h2,h1/-/h4,h3,h2,b/- 1", ["m224r", pick("near home..."), "rr"]),
    Scene("the turn", MIDDLE, ["m2r", pick("BLUE")]),
    Scene("a game taken over", None, ["r", pick("Start in mid-game..."), "rr", pick("BLUE")]),
    Scene("a fix undone", MIDDLE, ["m212r1m1"]),
    Scene(
        "a leaver comes back",
        MIDDLE,
        [
            menu("Players", "RED", "Sits out", "Yes, for now"),
            "rm1rr",
            menu("Players", "GREEN", "Sits out", "Yes, for now"),
            "rm1",
        ],
    ),
    Scene("a fix leaves no move", "52,51,b,b/-/b,b,b,b/- 1", ["r", "m211r1" * 2], (2,)),
    Scene(
        "six seats",
        "82,45,b,b/3,b,b,b/-/60,b,b,b/-/7,b,b,b 1",
        ["m21rrrrr"],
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
    Scene("another color's hole", MIDDLE, ["m213333r4r"]),
    Scene("the center", TWO, ["m211r2"], rules=PRESETS["shortcut"]),
    Scene("no roll to overrule", MIDDLE, [menu("House call")]),
    Scene("a call not to move", MIDDLE, ["r", menu("House call", "Do not move")], (3,)),
    Scene("a move anyway", TWO, ["r", menu("House call", "Move anyway...", "RED start")], (3,)),
    Scene("a call beside a pass", HELPING, ["r", menu("House call")], (3,), TEAMS),
    Scene("going back", TWO, ["rr", menu("Last moves"), "11r12"], (2, 3)),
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


def come_back(language, colors):
    game = game_at(MIDDLE, colors=for_seats(colors, 4))
    fixed = game.fix(relocated(game.position.marbles, 0, 17, 18))
    for saved in fixed, fixed.undo(), game.fix(game.position.marbles, turn=1):
        family = Family(settings_with(language=language), saved)
        with family.rig:
            family.pull_the_plug().press("3").pull_the_plug().press("2r")
    family = Family(settings_with(language=language), game.roll(3))
    with family.rig:
        family.pull_the_plug()


UNSCRIPTED = [undo_and_redo_what_moves_no_marble, come_back]
