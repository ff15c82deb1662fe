"""The marks over the keys of a choice, and the words that explain them."""

import pytest

from tests.support.family import Family
from tests.support.games import game_at
from tests.support.tour import gallery_scene, visit
from wahoo_pi.render.frames import draw
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.words.language import languages

KEYS_AND_MARKS = (66, 44, 128, 64)


def keys_and_marks(language):
    frame = visit(gallery_scene("Which marble?"), language).seen[-1]
    return draw(frame).crop(KEYS_AND_MARKS).tobytes()


@pytest.mark.parametrize("language", [code for code in languages() if code != "en"])
def test_a_choice_has_the_same_keys_and_marks_as_in_english(language):
    assert keys_and_marks(language) == keys_and_marks("en")


@pytest.mark.parametrize(
    ("position", "face", "notes"),
    [
        ("12,8/1,b/-/- 1", 3, ("1: bumps BLUE",)),
        ("12,3/1,b/-/- 1", 3, ("1: bumps BLUE", "2: center?")),
        ("c,10/b,b/-/- 1", 6, ("1: leave center",)),
        ("12,b/b,b/-/- 1", 6, ()),
    ],
)
def test_the_less_usual_marks_are_put_in_words_on_the_panel(position, face, notes):
    family = Family(game=game_at(position, rules=PRESETS["shortcut"]), faces=[face])
    with family.rig:
        frame = family.press("r").rig.frame
    assert frame.screen.notes == notes
    bare = frame._replace(screen=frame.screen._replace(notes=()))
    assert (draw(frame) != draw(bare)) == bool(notes)
