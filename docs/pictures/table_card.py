"""`python -m docs.pictures.table_card` redraws the cards of how to play. Lengths are in mm."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from tests.support.tour import gallery_scene, visit
from wahoo_pi.drawing.svg import INK, Sheet
from wahoo_pi.render.frames import draw
from wahoo_pi.words.language import say_in

WIDTH, HEIGHT = 186, 250  # inside a printer's margins on both A4 and Letter
PIXEL, STEP_PITCH, WORDS_LEFT = 0.56, 41, 79
HEADING, WORDS = 6.4, 5
STEPS = ("A move", "Which marble?", "Which did you move?", "A bump")
"""The gallery's scenes, one beside each step."""
MENU_LINES = ("Undo", "Board", "Why?", "More...")
"""The menu's lines, in the order of their keys."""


class Text(NamedTuple):
    title: str
    begin: str
    steps: tuple
    """For each of STEPS, a heading and then its lines."""
    menu: str
    troubles: tuple
    """What each of MENU_LINES is for."""
    plug: str


TEXTS = {
    "en": Text(
        "How to play Wahoo",
        "Put all marbles in their bases. Press ROLL until the game begins.",
        (
            ("Your name is lit? Press ROLL.", "Move along the line, to the ring."),
            ("Numbers are lit? Choose.", "Press the one beside your marble."),
            ("Moved first? No harm.", "Press the number where it landed."),
            ("A burst? That is a bump.", "Put their marble back in its base."),
        ),
        "Press MENU, and then",
        (
            "Take a move back",
            "A marble is in another hole",
            "An argument about the last roll",
            "Sit out, lock, or a new game",
        ),
        "An hourglass? Wait, then press again.\n"
        "Pull the plug whenever you like: the game is saved.",
    ),
    "pt-BR": Text(
        "Como jogar Wahoo",
        "Com as peças nas bases, aperte ROLAR (ROLL) até o jogo começar.",
        (
            ("Seu nome acendeu? ROLAR.", "Ande pela linha, até o anel."),
            ("Números acesos? Escolha.", "Aperte o que está ao lado da peça."),
            ("Moveu antes? Tudo bem.", "Aperte o número de onde ela parou."),
            ("Um estouro? Você comeu!", "Devolva a outra peça à base."),
        ),
        "Aperte MENU, e depois",
        (
            "Voltar uma jogada",
            "Uma peça está em outra casa",
            "Discussão sobre a última jogada",
            "Sair um pouco, travar, jogo novo",
        ),
        "Ampulheta? Espere e aperte de novo.\n"
        "Pode tirar da tomada quando quiser: o jogo fica salvo.",
    ),
}


def path_of(language):
    return Path(__file__).with_name(f"table-card-{language}.svg")


def card(language):
    text, say = TEXTS[language], say_in(language)
    sheet = Sheet(text.title, WIDTH, HEIGHT, "mm")

    def write(left, top, words, size=WORDS, weight="normal"):
        sheet.text((left, top), words, size, "start", font_weight=weight)

    write(1, 6, text.title, 11, "bold")
    write(1, 17, text.begin)
    for n, (title, (heading, *lines)) in enumerate(zip(STEPS, text.steps, strict=True)):
        top = 25 + n * STEP_PITCH
        screen(sheet, 1, top, draw(visit(gallery_scene(title), language).seen[-1]))
        write(WORDS_LEFT, top + 13, heading, HEADING, "bold")
        for row, line in enumerate(lines):
            write(WORDS_LEFT, top + 23 + 7 * row, line)
    write(1, 194, text.menu, HEADING, "bold")
    for row, (line, trouble) in enumerate(zip(MENU_LINES, text.troubles, strict=True)):
        write(1, 203 + 7 * row, f"{row + 1}  {say(line)}", weight="bold")
        write(WORDS_LEFT, 203 + 7 * row, trouble)
    sheet.line((1, 231), (WIDTH - 1, 231), stroke_width=0.3)
    for row, line in enumerate(text.plug.splitlines()):
        write(1, 238 + 7 * row, line)
    return sheet.svg()


def screen(sheet, left, top, image):
    """The panel's pixels as one path, so that they print sharp."""
    runs = []
    for y in range(image.height):
        for lit, run in groupby(range(image.width), lambda x, y=y: image.getpixel((x, y))):
            if lit:
                first, *rest = run
                runs.append(f"M{first} {y}h{len(rest) + 1}v1H{first}z")
    sheet.box((left, top), image.width * PIXEL + 2, image.height * PIXEL + 2, rx=1.5, fill=INK)
    placed = f"translate({left + 1} {top + 1}) scale({PIXEL})"
    sheet.path("".join(runs), fill="white", transform=placed)


if __name__ == "__main__":
    for code in TEXTS:
        path_of(code).write_text(card(code), encoding="utf-8")
