"""Names the marbles' colors, and gives each a hue to be drawn in."""

from collections.abc import Sequence
from functools import reduce
from typing import Final

from wahoo_pi.words.language import N_, Say
from wahoo_pi.words.spelling import fold

# Each color has a name and a hue. Seats that the family gave no color take these in order.
KNOWN: Final = {
    "red": (N_("RED"), "#d8342c"),
    "blue": (N_("BLUE"), "#2a66d9"),
    "green": (N_("GREEN"), "#23994a"),
    "yellow": (N_("YELLOW"), "#f2c81f"),
    "white": (N_("WHITE"), "#f4f1ea"),
    "black": (N_("BLACK"), "#26262b"),
    "orange": (N_("ORANGE"), "#f07f1d"),
    "purple": (N_("PURPLE"), "#8444c4"),
    "pink": (N_("PINK"), "#f285b8"),
    "brown": (N_("BROWN"), "#7a4a26"),
    "gray": (N_("GRAY"), "#8d9096"),
    "clear": (N_("CLEAR"), "#c5e6ec"),
}


def _by_word(words_of: dict[str, str]) -> dict[str, str]:
    """Turn a table of values and their words around, so that each word gives its value."""
    return {word: value for value, words in words_of.items() for word in words.split()}


KNOWN_BY_WORD: Final = _by_word(
    {
        "red": "red vermelho vermelha",
        "blue": "blue azul",
        "green": "green verde",
        "yellow": "yellow amarelo amarela",
        "white": "white branco branca",
        "black": "black preto preta",
        "orange": "orange laranja",
        "purple": "purple roxo roxa",
        "pink": "pink rosa",
        "brown": "brown marrom",
        "gray": "gray grey cinza",
        "clear": "clear transparente",
    }
)
_HUE_BY_WORD: Final = {word: KNOWN[color][1] for word, color in KNOWN_BY_WORD.items()} | _by_word(
    {
        "#14286e": "navy marinho",
        "#1fb5b0": "teal turquoise aqua cyan turquesa ciano",
        "#9bd62c": "lime limao",
        "#a678de": "violet lilac lavender violeta lilas",
        "#7a1428": "maroon burgundy wine vinho bordo",
        "#d4a017": "gold amber dourado dourada ouro",
        "#c3c7cc": "silver prata prateado prateada",
        "#e3d0a8": "beige tan cream ivory bege creme",
    }
)
_WHITE: Final = "#ffffff"
_BLACK: Final = "#000000"
_SHADES: Final = _by_word(
    {_WHITE: "light pale sky baby claro clara celeste bebe", _BLACK: "dark deep escuro escura"}
)


def color_name(say: Say, color: str) -> str:
    return say(KNOWN[color][0]) if color in KNOWN else color.upper()


def for_seats(colors: Sequence[str], seats: int) -> tuple[str, ...]:
    """Return a color for each seat. The family's own come first, then unused known ones."""
    return (*colors, *(color for color in KNOWN if color not in colors))[:seats]


def is_light(hue: str) -> bool:
    """Say whether a mark on this "#rrggbb" must be dark to be read."""
    red, green, blue = bytes.fromhex(hue.removeprefix("#"))
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140


def hues(colors: Sequence[str]) -> tuple[str, ...]:
    """Return a "#rrggbb" for each color that suits its name. No two colors get the same."""
    found = {color: KNOWN[color][1] for color in colors if color in KNOWN}
    spare = [hue for _, hue in reversed(KNOWN.values())]
    # A name with no color word gets a spare hue. It goes last, so that no other needs that hue.
    for color in sorted((each for each in colors if each not in found), key=lambda c: not _hue(c)):
        hue = _hue(color)
        near = [hue, _mix(hue, _WHITE), _mix(hue, _BLACK)] if hue else []
        found[color] = next(each for each in (*near, *spare) if each not in found.values())
    return tuple(found[color] for color in colors)


def _hue(color: str) -> str | None:
    """Mix a hue for a name such as "dark blue", or return None if it has no color word."""
    words = fold(color).split("_")
    named = [_HUE_BY_WORD[word] for word in words if word in _HUE_BY_WORD]
    shades = [_SHADES[word] for word in words if word in _SHADES]
    return reduce(_mix, (*reversed(named), *shades)) if named else None


def _mix(hue: str, other: str) -> str:
    """Move a hue nearly half of the way to another."""
    pairs = zip(bytes.fromhex(hue[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(0.55 * own + 0.45 * added) for own, added in pairs).hex()
