"""A venue's line and languages."""

from random import Random

import pytest

from wahoo_pi.config.config_file import load
from wahoo_pi.config.kiosk import read_message
from wahoo_pi.render.frames import flaws
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.screens import Card, Frame, Prompt
from wahoo_pi.words import alphabets
from wahoo_pi.words.alphabets import drawable


@pytest.fixture
def read(tmp_path):
    def read(line):
        (tmp_path / "config.toml").write_text(f"[kiosk]\n{line}\n")
        return load(tmp_path / "config.toml").kiosk

    return read


def test_both_are_read_as_people_write_them(read):
    assert read('message = " Welcome  to Ana’s café "').message == "Welcome to Ana's café"
    assert read('message = ""').message == ""
    assert read('languages = ["Português", "en", "pt_BR"]').languages == ("pt-BR", "en")
    assert read('languages = "en"').languages == ("en",)
    assert read("languages = []").languages == ()


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (f'message = "{"word " * 14}"', r"kiosk\.message.*3 rows of 21 characters.*shorten"),
        (f'message = "{"w" * 22}"', r"kiosk\.message.*3 rows of 21 characters.*at a space"),
        ('message = "Play 🎲"', r"kiosk\.message.*cannot draw.*🎲.*take it out"),
        ('message = "שלום"', r"kiosk\.message.*cannot draw"),
        (r'message = "a\u001b[2J"', r"kiosk\.message.*cannot draw"),
        ("message = 7", r"kiosk\.message must be a line in quotes"),
        ('languages = ["fr"]', r"kiosk\.languages cannot be.*en.*pt-BR"),
        ("languages = true", r"kiosk\.languages must be a list of languages"),
        ("languages = [1]", r"kiosk\.languages must be one of en, pt-BR"),
    ],
)
def test_a_bad_value_names_the_key_and_the_cure(read, line, told):
    with pytest.raises(WahooError, match=told):
        read(line)


def test_before_the_fonts_are_installed_only_what_they_cannot_have_is_refused(
    read, monkeypatch, tmp_path, request
):
    monkeypatch.setattr(alphabets, "FOLDER", tmp_path)
    alphabets.borrowed.cache_clear()
    request.addfinalizer(alphabets.borrowed.cache_clear)
    assert read('message = "Добро пожаловать"').message == "Добро пожаловать"
    for line in "Play 🎲", "שלום":
        with pytest.raises(WahooError, match="cannot draw"):
            read(f'message = "{line}"')


@pytest.mark.parametrize("letters", ["WM@mw", "ÃÇgjÉy", "Wi+1-2.", "ЖЩЙруд", "图书馆", "图Ãg"])
def test_whatever_line_is_accepted_is_drawn_whole(letters):
    if not drawable(letters):
        pytest.skip("xfonts-base and xfonts-wqy are not installed")
    rng, accepted = Random(0), 0
    for _ in range(150):
        words = ("".join(rng.choices(letters, k=rng.randint(1, 22))) for _ in range(6))
        try:
            line = read_message("message", " ".join(list(words)[: rng.randint(1, 6)]))
        except WahooError:
            continue
        accepted += 1
        assert not flaws(Frame(Card("WAHOO", (line,), Prompt("ROLAR", "e jogue")))), line
    assert accepted >= 10
