"""Names beyond the Latin letters, as the panel draws them."""

import pytest

from tests.support.family import Family, settings_with
from tests.support.programs import need_fonts
from wahoo_pi.render.fonts import BOLD, HUGE, LARGE, SMALL, glyph
from wahoo_pi.words import alphabets
from wahoo_pi.words.names import short_names

RUSSIAN = ("Оля", "Зоя", "Лев", "Яна")


def first_turn(name):
    """Return the words and pixels of a game's first screen, on which `name` is to roll."""
    family = Family(settings_with({"names": (name,)}))
    family.press("rrrr")
    return family.words, family.rig.pixels().tobytes()


@pytest.mark.parametrize("names", [RUSSIAN, ("Σοφία", "Νίκος"), ("美咲", "李明", "ゆき", "민준")])
def test_each_name_is_drawn_as_itself(names):
    need_fonts()
    turns = [first_turn(name) for name in names]
    assert all(name in words for name, (words, _) in zip(names, turns, strict=True))
    assert len({pixels for _, pixels in turns}) == len(names)


@pytest.mark.parametrize("font", [SMALL, BOLD, LARGE, HUGE])
def test_no_two_borrowed_letters_look_alike(font):
    need_fonts()
    letters = "БГДЖЗИЛПФЦЧШЩЫЭЮЯбгджзилпфцчшщыэюяїΣΩλԱმ美咲ゆ민"
    assert all(glyph(font, letter).exact for letter in letters)
    assert len({glyph(font, letter).bits for letter in letters}) == len(letters)


@pytest.mark.parametrize("name", ["محمد", "שרה", "प्रिया", "มาลี", "🎲"])
def test_a_name_that_cannot_be_drawn_shows_its_color(name):
    assert first_turn(name) == first_turn("")


def test_a_sign_that_cannot_be_drawn_is_left_out_of_a_name():
    assert short_names(["Ana 🎲", "Bo"]) == ("Ana", "Bo")


def test_with_no_system_fonts_a_name_shows_its_color(monkeypatch, tmp_path):
    monkeypatch.setattr(alphabets, "FOLDER", tmp_path)
    alphabets.borrowed.cache_clear()
    try:
        assert first_turn("Оля") == first_turn("")
    finally:
        alphabets.borrowed.cache_clear()
