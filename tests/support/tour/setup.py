"""Scenes of set-up and of changing the players."""

from dataclasses import replace

from tests.support.family import Family, menu, pick, settings_with
from tests.support.tour import HELPING, LAST_ONE, MIDDLE, TEAMS, TRIANGLE, TWO, Scene
from wahoo_pi.records.roster import MAX_PEOPLE
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.house_rules import PRESETS, Rules


def nobody(*colors):
    return pick(*(label for color in colors for label in (color, "Nobody")))


EVERY_RULE_MATTERS = replace(PRESETS["aggravation"], partners=True)
OUR_BOARD = ["r", pick("Board")]
COUNTING = [*OUR_BOARD, pick("Count our holes...")]

GALLERY = [
    Scene("Welcome", None, []),
    Scene("Set-up: the game", None, ["r"]),
    Scene("Set-up: the board", None, [*OUR_BOARD, pick("Shape")]),
    Scene("Set-up: counting holes", None, [*COUNTING, "r"]),
    Scene(
        "Set-up: who plays", None, ["rr", nobody("BLUE"), pick("YELLOW", "Robot...", "fair robot")]
    ),
    Scene("Spelling a name", None, ["rr", pick("RED", "Pick a name..."), "111"]),
    Scene("Set-up: rules", None, ["rrr", pick("Shortcut")]),
    Scene("Find our rules", None, ["rrr", pick("Find our rules..."), "1"]),
    Scene("House rules", None, ["rrr", pick("House rules...")]),
]

BYWAYS = [
    Scene(
        "the other boards", None, [*OUR_BOARD, pick("Shape"), "11111", "111r", pick("Clockwise")]
    ),
    Scene("the config's board", None, [*OUR_BOARD, pick("Shape")], board=TRIANGLE),
    Scene("colors", None, [*OUR_BOARD, pick("Colors..."), "rrrr", "1r1rr11"]),
    Scene("every count", None, [*COUNTING, "222r", "r2r1r2r1r"]),
    Scene("marbles", None, ["r", pick(*["Marbles each"] * 4)]),
    Scene("ways to play", None, ["r", pick("Play", "Play", "Dice", "Dice", "Play")]),
    Scene("robots", None, ["rr", pick("RED", "Robot...", "easy robot", "RED", "Person, no name")]),
    Scene("every question", None, ["rrr", pick("Find our rules..."), "1111111211"]),
    Scene("out on a 6", None, ["rrr", pick("Find our rules..."), "2111"]),
    Scene("known games", None, ["rrr", pick("House rules...", "Known games..."), "4r"]),
    Scene(
        "every house rule",
        None,
        [
            "rrr",
            pick("House rules...", "Get out on", "a 2", "a 3", "a 4", "a 5", "a 6"),
            "rm",
            pick(
                "Again if stuck",
                *["Jump own"] * 4,
                *["Into center"] * 3,
                *["Center from"] * 3,
                *["Center exit"] * 3,
                "Hop corners",
                "Hop corners",
                "Bump partner",
                "Bump partner",
                "Help partner",
                "Help partner",
                *["Three 6s"] * 5,
            ),
            "rr",
        ],
        rules=EVERY_RULE_MATTERS,
    ),
    Scene(
        "no face to get out on", None, ["rrr", pick("House rules...", "Get out on", "a 1", "a 6")]
    ),
    Scene("never roll again", None, ["rrr", pick("House rules...", "Roll again on", "a 6"), "m"]),
    Scene("teams on three seats", None, ["rrr", pick("Teams")], board=TRIANGLE),
    Scene("one color", None, ["rr", nobody("RED", "BLUE", "GREEN"), "rr"]),
    Scene("a team of one", None, ["rr", nobody("RED"), "r", pick("Teams"), "r"]),
    Scene("two colors each", None, ["rr", nobody("GREEN", "YELLOW"), "r2r"]),
    Scene("a short game", None, ["r", pick("Marbles each", "Marbles each"), "rrr"]),
    Scene(
        "players",
        MIDDLE,
        [
            "r",
            menu("Players", "RED", "Robot...", "expert robot", "Yes, a robot plays"),
            "rr",
            menu("Players", "BLUE", "Sits out", "Yes, for now"),
            "r",
        ],
        (3,),
    ),
    Scene(
        "sitting out",
        MIDDLE,
        [
            menu("Players", "BLUE", "Sits out", "Yes, for now"),
            "r",
            menu("Players", "BLUE", "Comes back"),
            "rrr",
        ],
    ),
    Scene("a late arrival", TWO, [menu("Players", "BLUE", "Robot...", "expert robot")]),
    Scene(
        "too late for teams",
        "b,b,b,b/b,b,b,b/-/b,b,b,b/b,b,b,b/- 1",
        [menu("Players", "GREEN", "Person, no name")],
        rules=TEAMS,
        board=BOARDS["six"],
    ),
    Scene("two must stay", TWO, [menu("Players", "RED", "Sits out")]),
    Scene("teams must stay", HELPING, [menu("Players", "RED", "Sits out")], rules=TEAMS),
    Scene("a late leaver", LAST_ONE, ["r", menu("Players", "RED", "Sits out")], (3,)),
    Scene(
        "a leaver with a place",
        "54/54/9/9 1",
        ["r", menu("Players", "RED", "Sits out")],
        (1,),
        rules=Rules(play_on=True),
    ),
]


def the_roster(language, colors):
    """The lists depend on the names, so these scenes bring their own."""
    names = ("Wm " * 8).strip(), "Õ" * 24, "Maximiliano Wolfram", "Maximiliano Wowman"
    family = Family(settings_with({"colors": colors, "names": names}, language=language))
    with family.rig:
        family.press("rr11r")
        family.follow(menu("People..."), "1" + "44mm" + "431" * 24 + "4r")
        family.follow(menu("People..."), "1" + "13r")  # D, who is listed first
        family.press("21" + "m" + "431" * 24 + "rr")  # the name that was just added
        family.follow(menu("People..."), "32r")
        family.follow(menu("People...", "Bring back..."))


def a_full_roster(language, colors):
    names = tuple(map(str, range(MAX_PEOPLE)))
    family = Family(settings_with({"names": names}, language=language))
    with family.rig:
        family.follow(menu("People..."), "1" + "13r")


UNSCRIPTED = [the_roster, a_full_roster]
