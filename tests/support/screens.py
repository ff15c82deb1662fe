"""A sample of each kind of screen, with the longest words that each must hold."""

from wahoo_pi.rules.board import BASE, BOARDS, CENTER, STANDARD
from wahoo_pi.rules.house_rules import CLASSIC
from wahoo_pi.screens import (
    Address,
    Candidate,
    Card,
    Choose,
    Die,
    Dot,
    Faces,
    Frame,
    Map,
    Mark,
    Menu,
    MenuLine,
    Pattern,
    Prompt,
    Question,
    Result,
    Spot,
    Tally,
    Throw,
    Trail,
    Tumble,
    WifiCode,
    Winner,
)
from wahoo_pi.ui.play import lessons
from wahoo_pi.words.language import say_in
from wahoo_pi.words.narration import Directions

FAR = "2 antes da saída do VERMELHO"
AGAIN = Prompt("ROLAR", "VERMELHO repete", "VERMELHO", "de novo")
HIGH = Prompt("ROLL", "a 5 or a 6", "5-6")
NEXT = Prompt("ROLL", "BLUE")
KEYS = (Mark.HOME, Mark.BUMP, None, Mark.OUT)
OTHER_KEYS = (Mark.MOVE, Mark.WAYS, Mark.CENTER, None)
RIVALS = (Dot(2, 9, hollow=True), Dot(2, 40, hollow=True), Dot(2, BASE, hollow=True))
RACE = Map(STANDARD, (Dot(0, 30, key=1), Dot(0, 11, key=2), *RIVALS), no_wood=True)
LANDED = RACE._replace(dots=(Dot(0, 30), Dot(0, 11), *RIVALS), trail=Trail(0, (30, 31, 32, 33, 34)))
OWN = Map(STANDARD, (Dot(0, 52), Dot(0, 17), Dot(0, 9), Dot(0, BASE)))
KEYED = OWN._replace(dots=(Dot(0, 52, key=1), Dot(0, 17, key=2), Dot(0, 9), Dot(0, BASE, key=4)))
CROWD = Map(BOARDS["six"], tuple(Dot(0, 35 - key, key=key) for key in (1, 2, 3, 4)))
MOVED = OWN._replace(trail=Trail(0, (17, 18, 19, 20)))
BUMPED = OWN._replace(trail=Trail(0, (17, 18, 19, 20, 21, 22, 23), bumps=True))
WAYS = Map(STANDARD, (Dot(0, 3), Dot(0, 6, True, key=1), Dot(0, CENTER, True, key=2)))
LANDINGS = OWN._replace(
    dots=(*OWN.dots, Dot(0, 55, True, key=1), Dot(0, 20, True, key=2), Dot(0, 0, True, key=4))
)
STEPPED = OWN._replace(trail=Trail(0, (17, 18)))
SLANTED = Map(BOARDS["six"], OWN.dots, trail=Trail(0, (17, 18, 19, 20, 21, 22), bumps=True))
TWO = (Candidate((1,), "RED start +6"), Candidate((2,), "center"))
GOAL = lessons.goal(say_in("en"), BOARDS["six"], CLASSIC, 0)
GOAL_LINES = tuple(GOAL.text.splitlines())
BRIEF = "saída VERMELHO -2"
THREE = (Candidate((1,), "RED start -4"), Candidate((2,), "BLUE start +3"), Candidate((4,), "base"))
FOUR = tuple(Candidate((key,), BRIEF) for key in (1, 2, 3, 4))
MOVE = Directions("move", "BLUE start +6", "", "BLUE start +3", "BLUE start +6")
BUMP = Directions("ande", FAR, "AMARELO volta", BRIEF, BRIEF)
HELP = BUMP._replace(action="mova o VERMELHO", unusual=True)
SPILLED = (Dot(0, 56), Dot(0, CENTER), Dot(0, 45, pointed=True), Dot(0, BASE))
WALK = (Prompt("ROLL", "next"), Prompt("1", "fix"))
MENU = Menu(
    "Menu",
    (MenuLine("Undo"), MenuLine("Board"), MenuLine("Unfinished games"), MenuLine("Last moves")),
    Prompt("ROLL", "1/4"),
)
FACES = Faces("YELLOW rolled?", (1, 2, 3, 4), Prompt("ROLL", "5 or 6"))

TURNS = {
    "tumble": Tumble("YELLOW", 1, OWN),
    "choose": Choose(6, "YELLOW", ("which marble?",), KEYS, None, KEYED, THREE),
    "choose-pass": Choose(
        3, "VERMELHO", ("mova o AMARELO", "passar: MENU, 4"), OTHER_KEYS, None, CROWD, FOUR[:3]
    ),
    "choose-pointed": Choose(
        4, "WWWWWWWWW", ("tente a 2", "come o VERMELHO"), KEYS, 2, MOVED, THREE
    ),
    "result": Result(3, "YELLOW", MOVE, ("move",), NEXT, map=MOVED),
    "result-bump": Result(6, "VERMELHO", BUMP, ("ande",), AGAIN, "AMARELO volta à base", BUMPED),
    "result-no-move": Result(5, "RED", None, ("no move", "can't jump own marble"), NEXT, map=OWN),
    "result-crowded": Result(6, "AZUL", HELP, ("ande",), AGAIN, "AMARELO volta à base", BUMPED),
    "result-no-die": Result(None, "João", None, ("your turn",), Prompt("ROLL", "João"), map=OWN),
    "result-own-die": Result(
        3, "RED", MOVE, (), Prompt("", "BLUE rolled?", "BLUE?", "1-4"), map=MOVED, also=HIGH
    ),
    "result-earlier": Result(3, "RED", MOVE, (), Prompt("ROLL", "older"), map=MOVED, when="2 ago"),
    "choose-way": Choose(
        3, "RED", ("which way?",), (Mark.MOVE, Mark.CENTER), None, WAYS, TWO, landings=True
    ),
    "choose-moved": Choose(
        3, "RED", ("which did you move?",), KEYS, None, LANDINGS, THREE, landings=True
    ),
    "result-lesson": Result(
        6, "RED", MOVE, ("move",), NEXT, map=BUMPED, lesson=("land on BLUE:", "it goes to base")
    ),
    "result-one-hole": Result(1, "RED", MOVE, ("move",), NEXT, map=STEPPED),
    "result-six-seats": Result(5, "Conceição", BUMP, ("ande",), AGAIN, "AMARELO volta", SLANTED),
}

SCREENS = TURNS | {
    "result-goal": Result(None, "RED", None, (), NEXT, map=GOAL.map, lesson=GOAL_LINES),
    "kiosk-choose": Choose(
        4, "RED", ("which one?",), (Mark.MOVE, Mark.BUMP), None, RACE, THREE[:2]
    ),
    "kiosk-result": Result(4, "RED robot", None, ("moves 4",), NEXT, map=LANDED),
    "menu": MENU,
    "menu-values": Menu(
        "Rules",
        (
            MenuLine("Jump own marble", "not in home"),
            MenuLine(FAR),
            MenuLine("Center", "yes"),
            MenuLine("Out on", "1, 6"),
        ),
        Prompt("ROLL", "1/4"),
    ),
    "menu-wrapped": Menu(
        "Por onde?",
        (MenuLine(FAR, "mata"), MenuLine("centro"), MenuLine("tenda 1"), MenuLine("tenda 2")),
    ),
    "menu-short": Menu("Quit game?", (MenuLine("No, play on"), MenuLine("Yes, quit"))),
    "card": Card("Power off", ("Safe to unplug",), Prompt("MENU", "back")),
    "card-full": Card(
        "Como jogar",
        ("Só sai da base com 1 ou 6. Caiu em cima de alguém? Ele volta à base.",),
        Prompt("ROLAR", "próxima"),
    ),
    "spot": Spot("YELLOW", ("YELLOW start +3",), Map(STANDARD, SPILLED), "2/16", WALK),
    "spot-reduced": Spot("VERMELHO", ("volta para", FAR), Map(STANDARD, SPILLED), "2/16", WALK),
    "spot-crowded": Spot(
        "VERMELHO",
        ("volta para", FAR),
        Map(STANDARD, SPILLED),
        "1/2",
        (Prompt("ROLAR", "WWWWWWWWW"), Prompt("2", "última escolha")),
    ),
    "spot-six": Spot("VERMELHO", (FAR,), Map(BOARDS["six"], SPILLED), "24/24", WALK),
    "winner": Winner(("YELLOW",), "wins!", Prompt("ROLL", "play again")),
    "winner-team": Winner(("VERMELHO", "Conceição"), "vencem!", Prompt("ROLAR", "revanche")),
    "faces": FACES,
    "die": Die(5, 12),
    "two-dice": Die(5, 12, others=(2,)),
    "dice-and-turns": Throw(
        (5, 2),
        "Ana",
        "total 7",
        Prompt("ROLL", "Ben next", "Ben"),
        (Prompt("1", "undo"), Prompt("2", "again"), Prompt("3", "skip"), Prompt("4", "won")),
    ),
    "question": Question(
        "Question 2", ("Can you jump your own marble?",), (Prompt("1", "yes"), Prompt("2", "no"))
    ),
    "die-in-the-air": Die(None, 12, 1),
    "tally": Tally("463 rolls", (71, 80, 77, 92, 69, 74), "looks fair"),
    "address": Address("Web page", "http://192.168.100.123:8080/"),
    "wifi_code": WifiCode(
        "Join Wi-Fi", "Wahoo-4821", "password:", "a7jk2r9tqv4e", Prompt("ROLL", "go on")
    ),
    "pattern": Pattern("TOP", ("ssd1306", "press each button")),
}

FRAMES = {name: Frame(screen) for name, screen in SCREENS.items()} | {
    **{f"large-{name}": Frame(screen, large=True) for name, screen in TURNS.items()},
    "joystick-choose": Frame(SCREENS["choose"], joystick=True),
    "joystick-menu": Frame(MENU, joystick=True),
    "joystick-faces": Frame(FACES, joystick=True),
    "unsaved": Frame(SCREENS["result-bump"], unsaved=True),
}


def lit(image):
    """The lit pixels of an image, as a set of (x, y)."""
    return {
        divmod(n, image.width)[::-1]
        for n, shade in enumerate(image.convert("L").tobytes())
        if shade
    }
