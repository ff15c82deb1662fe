"""The marks over the keys of a choice."""

import pytest

from tests.support.tour import gallery_scene, visit
from wahoo_pi.render.frames import draw
from wahoo_pi.words.language import languages

KEYS_AND_MARKS = (62, 39, 128, 64)


def keys_and_marks(language):
    frame = visit(gallery_scene("Which marble?"), language).seen[-1]
    return draw(frame).crop(KEYS_AND_MARKS).tobytes()


@pytest.mark.parametrize("language", [code for code in languages() if code != "en"])
def test_a_choice_has_the_same_keys_and_marks_as_in_english(language):
    assert keys_and_marks(language) == keys_and_marks("en")
