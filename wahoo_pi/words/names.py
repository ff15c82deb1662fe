"""This module shortens names and colors for the panel, so that they can still be told apart."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Final

from wahoo_pi.words.alphabets import drawable, is_latin

LONGEST_NAME: Final = 9
"""Longer colors and names are shortened, so that every sentence still fits the panel."""
_WIDE_LETTERS: Final = "MWmw"


def short_names(names: Sequence[str], room: int = LONGEST_NAME) -> tuple[str, ...]:
    """Keep each name whole if it fits, or else make it "Ana", "Ana S.", "Ana Silva" or initials.

    A name that the panel cannot draw becomes "".
    """
    return _told_apart(tuple(map(drawable, names)), room, _name_forms)


def listed_name(name: str, number: int | None) -> str:
    """Return a name for a list, where no color can stand in for one that cannot be drawn."""
    return drawable(name) or f"#{number}"


def short_colors(colors: Sequence[str]) -> tuple[str, ...]:
    """Keep as much of each color as fits, since "LIGHT" alone would be no color."""
    drawn = tuple(listed_name(color, seat) for seat, color in enumerate(colors, 1))
    return _told_apart(drawn, LONGEST_NAME, _cut_forms)


@lru_cache(maxsize=16)
def _told_apart(
    names: tuple[str, ...], room: int, forms_of: Callable[[str, int], Iterator[str]]
) -> tuple[str, ...]:
    """Give each name its first form that fits and could mean no other, or else a number."""
    forms = {name: [name, *forms_of(name, room)] for name in names if name.strip()}
    meanings = Counter(form for each in forms.values() for form in set(each))
    short = {}
    for number, (name, each) in enumerate(forms.items(), 1):
        clear = (f for f in each if _fits(f, room) and (f == name or meanings[f] == 1))
        short[name] = next(clear, None) or _cut(name, room, f" {number}")
    return tuple(short.get(name, "") for name in names)


def _name_forms(name: str, room: int) -> Iterator[str]:
    first, *others = name.split()
    # A word in lower case, such as "da", is not a surname.
    surnames = [word for word in reversed(others) if not word.islower()] or others
    yield first
    yield from (f"{first} {word[0]}." for word in surnames)
    yield from (f"{first} {word}" for word in surnames)
    yield _cut(first, room)
    yield from (_cut(first, room, f" {word[0]}.") for word in surnames)
    yield from (f"{first[0]}. {word}" for word in surnames)
    if others:
        yield "".join(f"{word[0]}." for word in (first, *others))


def _cut_forms(color: str, room: int) -> Iterator[str]:
    first, *others = color.split()
    yield _cut(color, room)
    yield from (_cut(first, room, f" {word[0]}.") for word in reversed(others))


def _cut(text: str, room: int, ending: str = "") -> str:
    """Keep as much of `text` as fits before `ending`, with a point where it was cut."""
    if _fits(text + ending, room):
        return text + ending
    cuts = (f"{text[:length].rstrip()}.{ending}" for length in range(room, 0, -1))
    return next(cut for cut in cuts if _fits(cut, room))


def _fits(text: str, room: int) -> bool:
    return int(sum(map(_width, text))) <= room


def _width(letter: str) -> float:
    """Return a letter's width, where most Latin letters have 1."""
    if letter in _WIDE_LETTERS:
        return 1.5
    if is_latin(letter):
        return 1
    return 2.4 if unicodedata.east_asian_width(letter) in "WF" else 1.2
