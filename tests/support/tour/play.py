"""Scenes of turns, explanations and lessons."""

from dataclasses import replace

from tests.support.family import Family, menu, pick, settings_with
from tests.support.games import game_at, new_setup, random_game
from tests.support.mending import mend
from tests.support.tour import (
    FOUR_IN_BASE,
    HELPING,
    LAST_ONE,
    MIDDLE,
    TEAMS,
    TWO,
    Scene,
)
from wahoo_pi.rules.board import BASE, BOARDS
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS, Rules
from wahoo_pi.ui.play.win import SECONDS_A_CARD
from wahoo_pi.words.colors import for_seats

BACK_TO_BASE = ["m211r1"]
ROBOT = {"bots": ("expert", None, None, None)}
SIX, ALL_NEARLY_HOME = BOARDS["six"], "82/82/82/82/82/82 1"
MUST_ENTER = Rules(must_enter=True)
CLOSED_SHORTCUTS = {
    says: Scene("a closed shortcut", f"{place},b/-/b,b/- 1", ["r", menu("Why?"), "r"], (3,), rules)
    for says, place, rules in (
        ("1st corner only", 17, Rules(shortcut=True, center_entry="first")),
        ("only from start or a corner", 3, Rules(shortcut=True, center_from="start_or_corner")),
        ("hops must use the whole roll", 33, Rules(corner_hopping=True, walk_after_hop=False)),
    )
}


def lesson(position, faces, keys="", rules=CLASSIC, **setup):
    """Asks to be taught, and then rolls each face. `keys` follow the last."""
    steps = [menu("How to play"), "r" + "r" * len(faces) + keys]
    return Scene("a lesson", position, steps, faces, rules, setup=setup)


ALONE = "{}/-/b/- 1".format
LESSONS = {
    "needs 1 or 6 to come out": lesson(ALONE("b"), (3,)),
    "on 1 or 6 bring one out": lesson(ALONE("b"), (1,)),
    "needs 2 or 4 to come out": lesson(ALONE("b"), (1,), rules=Rules(enter_on=(2, 4))),
    "on 1 or 6 one must go out": lesson(TWO, (1,), rules=MUST_ENTER),
    "none is out: you get 3 tries": lesson(ALONE("b"), (3, 3), rules=Rules(three_tries=True)),
    "the die says: go 3 holes": lesson(ALONE(9), (3,)),
    "a 6 gives another roll": lesson(ALONE(9), (6,)),
    "a third 6 would end your turn": lesson(ALONE(9), (6, 6), "", Rules(three_sixes="lose_turn")),
    "press the key of your marble": lesson(MIDDLE, (3,)),
    "land on BLUE: it goes to base": lesson(MIDDLE, (3,), "3"),
    "rivals you land on go to base": lesson("13/-/20/- 1", (1,)),
    "GREEN to base, so roll again": lesson(
        "27,b/-/2,0/- 1", (1,), "1r", Rules(roll_again_on_bump=True)
    )._replace(faces=(1, 2)),
    "lands 2 past BLUE start": lesson(ALONE(15), (1,)),
    "lands 4 before BLUE start": lesson(ALONE(9), (1,)),
    "only this one can go 1": lesson("13,12/-/b,b/- 1", (1,)),
    "go 1. Home is by exact roll": lesson(ALONE(49), (2, 2, 1, 2, 1)),
    "wrong marble? MENU, then 1": lesson("20,13/-/b,b/- 1", (1,), "2"),
    "home needs the exact count": lesson(ALONE(54), (5,)),
    "home needs no exact count": lesson("54,53/-/b,b/- 1", (6,), "1", Rules(exact_home=False)),
    "home is safe. Get all in to win": lesson("53,b/-/b,b/- 1", (2,)),
    "the center is a shortcut": lesson(ALONE(3), (3,), rules=PRESETS["shortcut"]),
    "leave center on 1 or 6": lesson(ALONE(3), (3,), "2", PRESETS["shortcut"]),
    "you may hop corner to corner": lesson(ALONE(5), (2,), rules=Rules(corner_hopping=True)),
    "partners help: move GREEN": lesson(HELPING, (3,), "1", TEAMS),
    "you move for the robot": lesson(ALONE(9), (3,), **ROBOT),
}
"""For each lesson, a scene that ends on it."""


def sixes(penalty):
    return replace(CLASSIC, three_sixes=penalty)


GALLERY = [
    Scene("The goal", None, ["rrrr"]),
    LESSONS["land on BLUE: it goes to base"]._replace(title="A lesson"),
    Scene("Who starts", None, ["r" * 8], (2, 5, 1, 3)),
    Scene("Which marble?", MIDDLE, ["r"], (3,)),
    Scene("Which did you move?", MIDDLE, ["rr"], (3,)),
    Scene("A refusal", MIDDLE, ["r4"], (3,)),
    Scene("A move", MIDDLE, ["r3"], (5,)),
    Scene("A bump", MIDDLE, ["r3"], (3,)),
    Scene("No move", FOUR_IN_BASE, ["r"], (4,)),
    Scene("Which way?", "3,b,b,b/-/b,b,b,b/- 1", ["r"], (3,), PRESETS["shortcut"]),
    Scene("Helping a partner", HELPING, ["r"], (3,), TEAMS),
    Scene("Why?", MIDDLE, ["r3", menu("Why?")], (3,)),
    Scene("A hint", MIDDLE, ["r", menu("Hint")], (3,)),
    Scene("Your own die", TWO, ["r"], setup={"own_die": True}),
    Scene("A die only", None, ["r", pick("Play", "Play"), "rr"], (5,)),
    Scene("The win", LAST_ONE, ["rr"], (3,)),
]

BYWAYS = [
    Scene("asked to play on", ALL_NEARLY_HOME, ["rr1" * 4, "rr"], (1,) * 5, board=SIX),
    Scene("playing on", ALL_NEARLY_HOME, ["r" * 6], (1,) * 5, Rules(play_on=True), SIX),
    Scene(
        "teams play on",
        "h1/h1/h1/82/82/82 1",
        ["rrr"],
        (1, 1),
        Rules(partners=True, play_on=True),
        SIX,
    ),
    Scene("a safe start", "12,3,b,b/0,b,b,b/-/- 1", ["r1"], (2,), Rules(safe_start=True)),
    Scene("no way past", "12,b,b,b/0,b,b,b/-/- 1", ["r"], (2,), Rules(safe_start=True)),
    Scene("clear the start", "12,0,b,b/-/b,b,b,b/- 1", ["r1"], (2,), MUST_ENTER),
    Scene("must come out", "12,b,b,b/-/b,b,b,b/- 1", ["r1"], (1,), MUST_ENTER),
    Scene("a tie", None, ["rrrrrrrr1"], (5, 5, 1, 3)),
    Scene("a tie of three", None, ["r" * 8], (5, 5, 5, 3)),
    Scene(
        "nothing yet",
        None,
        ["rrrrm1r", menu("Last moves"), "r", menu("Why?"), "r"],
    ),
    Scene("each refusal", "h4,53,51,b/-/b,b,b,b/- 1", ["r1m1r"], (5,)),
    Scene("own marble", "9,7,6,b/-/b,b,b,b/- 1", ["r3"], (2,), replace(CLASSIC, pass_own="never")),
    Scene("own marble there", "9,7,b,b/-/b,b,b,b/- 1", ["r2"], (2,)),
    Scene("partner there", "26,9,3,b/b,b,b,b/0,b,b,b/b,b,b,b 1", ["r1"], (2,), TEAMS),
    Scene("the center", "c,b,b,b/-/b,b,b,b/- 1", ["r"], (2,), PRESETS["shortcut"]),
    Scene(
        "two ways",
        "3,b,b,b/-/c,b,b,b/- 1",
        ["rr", menu("Hint"), "2"],
        (3,),
        PRESETS["shortcut"],
    ),
    Scene("passing", HELPING, ["r", menu("Hint"), "m4", menu("Why?")], (3,), TEAMS),
    Scene("helped", HELPING, ["r1", menu("Why?"), "r" * 7], (3,), TEAMS),
    Scene("a third six", "12,b,b,b/-/b,b,b,b/- 1", ["r1r1r2"], (6, 6, 6), sixes("send_back")),
    Scene("a turn lost", "12,b,b,b/-/b,b,b,b/- 1", ["r1r1r"], (6, 6, 6), sixes("lose_turn")),
    Scene("two marbles", "12,3/-/b,b/- 1", ["r414"], (2,)),
    Scene("why", MIDDLE, ["r3", menu("Why?"), "rrr"], (5,)),
    Scene("last moves", MIDDLE, ["r3r1", menu("Last moves"), "r"], (5, 2)),
    Scene("a way round", "3,b,b,b/-/b,b,b,b/- 1", ["r1r"], (3,), PRESETS["shortcut"]),
    Scene("many ways", "c,5/-/-/b,b/-/- 1", ["rr1r"], (1,), PRESETS["aggravation"], SIX),
    Scene("a robot's turn", MIDDLE, ["r"], (3,), setup=ROBOT),
    Scene("a team wins", "h4,h3,h2,52/b,b,b,b/h4,h3,h2,h1/b,b,b,b 1", ["rr"], (3,), TEAMS),
    Scene("own die", TWO, ["rrm3"], setup={"own_die": True}),
    Scene("no lessons", None, [menu("How to play"), "21"]),
    Scene("the goal of a team", HELPING, [menu("How to play")], rules=TEAMS),
    *LESSONS.values(),
    Scene("a second thought", MIDDLE, ["r32"], (3,)),
    Scene("past home", "h2,20,10,b/-/b,b,b,b/- 1", ["r1"], (3,)),
    Scene(
        "a robot takes over",
        MIDDLE,
        ["r", menu("Players", "RED", "Robot...", "fair robot", "Yes, a robot plays"), "rr"],
        (3,),
    ),
    Scene("no move after a fix", "9,3/-/b,b/- 1", ["r", *BACK_TO_BASE * 2, "r"], (2,)),
    Scene(
        "won by a fix",
        "h2,b/-/9,b/- 1",
        [lambda family: mend(family, 0, BASE, 55), "rr"],
    ),
    Scene(
        "no face rolls again",
        None,
        ["rrr", pick("House rules...")],
        rules=replace(CLASSIC, roll_again_on=()),
    ),
    Scene("hopping", "5,b,b,b/-/b,b,b,b/- 1", ["r2"], (2,), PRESETS["aggravation"]),
    Scene("leaving the center", "c,b,b,b/-/b,b,b,b/- 1", ["r1"], (1,), PRESETS["shortcut"]),
    Scene("why, out", FOUR_IN_BASE, ["r", menu("Why?")], (1,)),
    Scene("why, in", "3,b/-/b,b/- 1", ["r2", menu("Why?")], (3,), PRESETS["shortcut"]),
    *CLOSED_SHORTCUTS.values(),
    Scene("one starts out", None, ["rrrr", menu("Why?")], rules=Rules(start_out=True)),
    Scene("a try", "b/-/b/- 1", ["r", menu("Why?"), "rr"], (2,), Rules(three_tries=True)),
    Scene(
        "no more tries", "b/-/b/- 1", ["rrr", menu("Why?"), "r"], (2,) * 3, Rules(three_tries=True)
    ),
    Scene("no try", "h1,b/-/b,b/- 1", ["r", menu("Why?"), "rr"], (2,), Rules(three_tries=True)),
    Scene(
        "again for a bump",
        "26/-/0/- 1",
        ["r", menu("Why?"), "r"],
        (2,),
        Rules(roll_again_on_bump=True),
    ),
    Scene(
        "stopping short", "54,b/-/b,b/- 1", ["r", menu("Why?"), "rr"], (5,), Rules(exact_home=False)
    ),
    Scene(
        "only from a corner",
        "3/-/b/- 1",
        ["r", menu("Why?"), "r"],
        (3,),
        Rules(shortcut=True, center_from="corner"),
    ),
    Scene("moving up", "h1,b,b,b/-/b,b,b,b/- 1", ["r"], (2,)),
    Scene("a partner in the way", "b,b,b,b/b,b,b,b/40,38,9,b/b,b,b,b 1", ["r2"], (2,), TEAMS),
    Scene(
        "a partner not jumped",
        "b,b,b,b/b,b,b,b/40,39,9,b/b,b,b,b 1",
        ["r2"],
        (2,),
        replace(TEAMS, pass_own="never"),
    ),
    Scene("a choice with our die", TWO, ["1"], setup={"own_die": True}),
    Scene("coming out", FOUR_IN_BASE, ["r"], (1,)),
    Scene("too far", "h4,h3,h2,53/-/b,b,b,b/- 1", ["r"], (5,)),
]


def read_the_highlights(language, colors):
    game = random_game(new_setup(rules=TEAMS, colors=for_seats(colors, 4)), seed=2)
    family = Family(settings_with(language=language), game)
    with family.rig:
        family.press("r")
        for _ in range(3):
            family.rig.wait(SECONDS_A_CARD)
            family.look()


def ask_for_a_rematch_under_other_settings(language, colors):
    game = game_at(LAST_ONE, rules=PRESETS["shortcut"], own_die=True).roll(3)
    settings = settings_with({"board": SIX, "colors": colors}, language=language)
    for rules, changes in (CLASSIC, []), (TEAMS, [menu("New game"), "r14mm"]):
        family = Family(settings._replace(rules=rules), game)
        with family.rig:
            family.follow(*changes)
            for _ in range(10):
                if family.game.state.over:
                    family.press("r")


UNSCRIPTED = [ask_for_a_rematch_under_other_settings, read_the_highlights]
