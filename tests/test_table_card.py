"""The printed card of how to play says what the box does."""

import pytest

from docs.pictures import table_card
from tests.support.family import Family
from tests.support.games import game_at
from tests.support.tour import MIDDLE


@pytest.mark.parametrize("language", table_card.TEXTS)
def test_the_committed_card_is_what_the_code_draws(language):
    fresh = table_card.path_of(language).read_text("utf-8") == table_card.card(language)
    assert fresh, "run: python -m docs.pictures.table_card"


def test_the_card_has_the_menus_lines_with_their_keys():
    family = Family(game=game_at(MIDDLE), faces=(5,))
    with family.rig:
        lines = family.press("r3m").screen.lines
    assert tuple(line.label for line in lines) == table_card.MENU_LINES
