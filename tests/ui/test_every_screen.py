"""Every screen fits, in every language, with the longest names.

`Family` checks each frame as it appears. test_phrase_coverage.py holds the tour complete.
"""

from pathlib import Path

import pytest

import wahoo_pi
from tests.support.family import menu
from tests.support.games import game_at
from tests.support.phrases import phrases_in
from tests.support.tour import FLOWS, MIDDLE, Scene, flow, keys_of, visit
from wahoo_pi.config.preferences import DEVICE_SETTINGS
from wahoo_pi.render.frames import flaws
from wahoo_pi.screens import Card, Frame, Menu, MenuLine, Tally
from wahoo_pi.ui.play import choices
from wahoo_pi.words.language import languages, say_in
from wahoo_pi.words.vocabulary import Words

PACKAGE = Path(wahoo_pi.__file__).parent
WIDEST = tuple(letter * 24 for letter in "wmqo")
FAMILIES = {
    "plain": ((), ()),
    "longest": (WIDEST, tuple(name.upper() for name in WIDEST)),
    "other scripts": ((), ("Щ" * 24, "藤" * 24, "محمد", "Ωμέγα" * 4)),
}

each_family = pytest.mark.parametrize("family", FAMILIES)
each_language = pytest.mark.parametrize("language", languages())


@pytest.mark.slow
@each_family
@each_language
def test_every_screen_of_the_tour_is_whole(language, family):
    colors, names = FAMILIES[family]
    tours = [flow(name) for name in FLOWS]
    scenes = [scene for tour in tours for scene in tour.GALLERY + tour.BYWAYS]
    for scene in scenes:
        visit(scene, language, colors, names)
    for tour in tours:
        for play in getattr(tour, "UNSCRIPTED", ()):
            play(language, colors)


@each_language
@pytest.mark.parametrize("name", DEVICE_SETTINGS)
def test_every_value_of_a_device_setting_fits_its_line(name, language):
    say, setting = say_in(language), DEVICE_SETTINGS[name]
    for value in setting.values():
        line = MenuLine(say(setting.label), setting.in_words(say, value))
        assert flaws(Frame(Menu(say("Menu"), (line,) * 4, None))) == []


@each_family
@each_language
def test_every_reason_for_a_hint_fits(language, family):
    say, game = say_in(language), game_at(MIDDLE, colors=FAMILIES[family][0]).roll(3)
    words = Words.of(say, game.setup)
    for reason in phrases_in(PACKAGE / "bots"):
        lines = (say("try {key}", key=2), say(reason, color=words.color(0)))
        assert flaws(Frame(choices.pointing(words, game, 2, lines))) == []


@each_language
def test_every_verdict_on_the_die_and_every_fault_title_fits(language):
    say = say_in(language)
    for verdict in phrases_in(PACKAGE / "words/die_fairness.py"):
        assert flaws(Frame(Tally(say("Die tally"), (1234,) * 6, say(verdict)))) == []
    for title in phrases_in(PACKAGE / "service"):
        assert flaws(Frame(Card(say(title), ()))) == []


@each_family
@each_language
def test_every_place_fits_in_a_move_an_undo_and_show_board(language, family):
    colors, names = FAMILIES[family]
    scene = Scene("a place", "0/-/b/- 1", [menu("Board", "RED"), "mmmrm1"], (1,))
    scene = scene._replace(steps=[key.value for key in keys_of(scene)])  # the same for any place
    for place in [*range(14), 54]:
        played = visit(scene._replace(position=f"{place}/-/b/- 1"), language, colors, names)
        assert played.game.position.marbles[0] == (place,)
