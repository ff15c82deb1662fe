import string
import unicodedata

import pytest

from wahoo_pi.render.fonts import (
    BOLD,
    HUGE,
    LARGE,
    MEDIUM,
    SMALL,
    TALL,
    TIGHT,
    glyph,
    row,
    width_of,
)
from wahoo_pi.render.sprites import sheet
from wahoo_pi.words.alphabets import tidy

PORTUGUESE = "áàâãçéêíóôõúü"
PROMISED = (
    string.ascii_letters
    + string.digits
    + string.punctuation
    + PORTUGUESE
    + PORTUGUESE.upper()
    + "ºª…←↑→↓"
)
every_font = pytest.mark.parametrize("font", [HUGE, TALL, LARGE, BOLD, MEDIUM, SMALL, TIGHT])


@every_font
def test_every_promised_character_has_a_glyph_of_its_own(font):
    assert [c for c in PROMISED if not (glyph(font, c).exact and glyph(font, c).bits)] == []


@every_font
def test_no_two_characters_look_alike_but_zero_and_o(font):
    characters = set(PROMISED + "🎲") - {"0"}
    assert len({glyph(font, c).bits for c in characters}) == len(characters)


@every_font
def test_capitals_and_digits_are_as_tall_as_the_font_says(font):
    for character in string.ascii_uppercase.replace("Q", "") + string.digits:
        assert row(font, character).sprite.height == font.capital, character


@every_font
def test_a_row_is_as_wide_as_it_was_measured(font):
    assert row(font, "Já, í").sprite.width == width_of(font, "Já, í")


def test_any_small_row_fits_a_line_of_a_menu():
    assert row(SMALL, "ÂÃÉÜçgjíå").sprite.height == 11


@pytest.mark.parametrize("name", ["large", "medium", "small", "icons"])
def test_each_drawing_is_a_rectangle_of_lit_and_dark(name):
    for title, rows in sheet(name).items():
        assert len({len(line) for line in rows}) == 1, title
        assert set("".join(rows)) <= {"#", "."}, title


@pytest.mark.parametrize("name", ["Núñez", "Zoë", "Åsa", "Šárka", "Māra", "Żaneta", "O’Neil"])
def test_most_latin_names_have_all_their_letters(name):
    assert all(glyph(LARGE, character).exact for character in tidy(name))


def test_an_accent_typed_after_its_letter_joins_it():
    assert tidy(unicodedata.normalize("NFD", "João")) == "João"


@pytest.mark.parametrize(("letter", "plain"), [("ø", "o"), ("ą", "a"), ("ß", "ss"), ("ễ", "ê")])
def test_a_rarer_letter_is_drawn_in_a_plainer_form(letter, plain):
    assert row(LARGE, letter) == row(LARGE, plain)
    assert not glyph(LARGE, letter).exact


@pytest.mark.parametrize("character", "محमไ🎲\x00\ud800", ids=ascii)
def test_anything_else_is_a_visible_placeholder(character):
    assert glyph(LARGE, character) == glyph(LARGE, "\U0010ffff")
    assert glyph(LARGE, character).bits
    assert not glyph(LARGE, character).exact
