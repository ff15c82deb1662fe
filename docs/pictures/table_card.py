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
STEPS = ("A move", "Which marble?", "A bump", "The menu")
"""The gallery's scenes, one beside each step."""
MENU_LINES = ("Show board", "Fix a marble", "Why?", "Lock")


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
            (
                "Your turn? Press ROLL.",
                "Follow the line with your marble.",
                "It lands at the ring. A color’s “start” is",
                "the hole where it comes out.",
                "The bottom line says who rolls next.",
            ),
            (
                "Numbers? Choose a marble.",
                "Press the number that is beside it.",
                "Press first, then move.",
                "Not sure? ROLL shows each move.",
            ),
            (
                "A burst? That is a bump.",
                "Put their marble back in its base,",
                "and yours in its hole.",
            ),
            (
                "A mistake? MENU, then 1.",
                "The screen shows what goes back where.",
                "In any list, ROLL turns the page",
                "and MENU goes back.",
            ),
        ),
        "Also under MENU",
        (
            "The board was knocked over",
            "A marble is in another hole",
            "An argument about the last roll",
            "A meal, or a toddler",
        ),
        "An hourglass? Wait until it goes, then press again.\n"
        "Pull the plug whenever you like: the game is saved.",
    ),
    "pt-BR": Text(
        "Como jogar Wahoo",
        "Com as peças nas bases, aperte ROLAR (ROLL) até o jogo começar.",
        (
            (
                "Sua vez? Aperte ROLAR.",
                "Ande com a peça pela linha, até o anel.",
                "“Saída VERDE -6” é 6 casas antes",
                "de onde o verde sai da base.",
                "Embaixo aparece quem joga depois.",
            ),
            (
                "Números? Escolha a peça.",
                "Aperte o número que está ao lado dela.",
                "Aperte primeiro, ande depois.",
                "Na dúvida, ROLAR mostra cada jogada.",
            ),
            (
                "Um estouro? Você comeu!",
                "Devolva a peça comida à base dela",
                "e ponha a sua naquela casa.",
            ),
            (
                "Errou? MENU, depois 1.",
                "A tela mostra o que volta para onde.",
                "Nas listas, ROLAR vira a página",
                "e MENU volta.",
            ),
        ),
        "Também no MENU",
        (
            "O tabuleiro virou",
            "Uma peça está em outra casa",
            "Discussão sobre a última jogada",
            "Hora de comer, ou criança por perto",
        ),
        "Apareceu uma ampulheta? Espere sumir e aperte de novo.\n"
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
        write(WORDS_LEFT, top + 3, heading, HEADING, "bold")
        for row, line in enumerate(lines):
            write(WORDS_LEFT, top + 12 + 7 * row, line)
    write(1, 194, text.menu, HEADING, "bold")
    for row, (line, trouble) in enumerate(zip(MENU_LINES, text.troubles, strict=True)):
        write(1, 203 + 7 * row, say(line), weight="bold")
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
