"""The first game teaches: the goal first, then each rule once, at no cost in presses."""

from collections import Counter
from random import Random

import pytest

from tests.support.family import Family, settings_with
from tests.support.glance import MARGIN, Glance
from tests.support.tour import TWO, Scene, play, visit
from wahoo_pi.render.frames import draw, flaws
from wahoo_pi.rules.board import BASE, STANDARD
from wahoo_pi.rules.house_rules import Rules
from wahoo_pi.words.language import languages

TWO_MARBLES = "r33rrr"


def lessons_seen(family):
    screens = [frame.screen for frame in family.seen]
    new = (now for before, now in zip([None, *screens], screens, strict=False) if now != before)
    return [" ".join(screen.lesson) for screen in new if getattr(screen, "lesson", ())]


def test_four_rolls_start_a_game_on_a_picture_of_the_goal(sit):
    family = sit().press("rrrr")
    assert "Go around. First with all home wins | ROLL: RED next" in family.words
    assert family.screen.map.trail.places == (BASE, *range(STANDARD.home.stop))
    assert draw(family.rig.frame._replace(large=True)) == draw(family.rig.frame)
    assert family.press("r").game.state.roll_off.faces


@pytest.mark.parametrize("text", play.LESSONS)
def test_a_rule_is_taught_when_it_matters_and_fits_in_each_style_and_language(text):
    assert " ".join(visit(play.LESSONS[text]).screen.lesson) == text
    for language in languages():
        frame = visit(play.LESSONS[text], language, ("yellow", "red", "orange")).seen[-1]
        for large in False, True:
            shown = frame._replace(large=large)
            assert flaws(shown) == []
            for n in range(2):  # Both rows are drawn.
                rows = tuple(row + "!" * (n == at) for at, row in enumerate(frame.screen.lesson))
                assert draw(shown._replace(screen=frame.screen._replace(lesson=rows))) != draw(
                    shown
                )


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_a_short_game_shows_how_to_come_out_bump_and_win_once_and_costs_no_press(seed):
    taught, plain = (Family(settings_with({"tumble": 0}), seed=seed) for _ in range(2))
    with taught.rig, plain.rig:
        before = plain.menu("How to play").press("1").presses
        for family in taught, plain:
            family.press(TWO_MARBLES).play_to_the_win(Random(seed))
    assert taught.pressed == plain.pressed[before:]
    assert lessons_seen(plain)[1:] == []
    assert set(Counter(lessons_seen(taught)).values()) == {1}
    frames = (frame for frame in taught.seen if getattr(frame.screen, "lesson", ()))
    lines = (line for frame in frames for line in Glance(draw(frame)).lines)
    read = " ".join(line.text for line in lines if line.x >= MARGIN + 62)
    for words in "home wins", "1 or 6", "land", "all in to win":
        assert words in read


def test_what_was_taught_survives_a_pulled_plug_and_can_be_asked_for_again(sit, tmp_path):
    family = sit("b/-/b/- 1", [3] * 4, state_dir=tmp_path).menu("How to play").press("r")
    assert family.press("r").screen.lesson
    assert not family.press("r").screen.lesson
    assert not family.pull_the_plug().press("r").screen.lesson
    assert family.rig.snapshot.chosen.taught == {"goal", "out"}
    assert family.menu("How to play").press("r").screen.lesson


def test_a_game_that_was_under_way_is_not_taught_unasked(sit):
    assert lessons_seen(sit(TWO, [3, 3, 6]).press("rrr1")) == []


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("partners", [False, True])
def test_the_goal_is_drawn_whole(sit, language, partners):
    settings = settings_with(language=language, rules=Rules(partners=partners))
    frame = sit(settings=settings).press("rrrr").rig.frame
    assert flaws(frame._replace(unsaved=True)) == []
    assert len(frame.screen.lesson) == 3


def beside_the_map(family):
    lines = Glance(draw(family.seen[-1])).lines
    return " ".join(line.text for line in lines if line.x >= MARGIN + 62)


def test_a_six_that_brings_a_marble_out_says_so_before_it_tells_of_another_roll(sit):
    family = sit("b/-/b/- 1", [3, 6, 2, 6]).menu("How to play").press("r")
    assert "to come out" in beside_the_map(family.press("r"))
    assert "bring one out" in beside_the_map(family.press("r"))
    assert "come out RED start" in beside_the_map(family.press("rr"))
    action, landing = Glance(draw(family.rig.frame)).lines[-2:]
    assert landing.x > action.x + 4  # An arrow stands before the landing.


def test_the_rule_for_bumping_adds_no_ring_that_could_be_taken_for_the_landing():
    frame = visit(play.LESSONS["rivals you land on go to base"]).seen[-1]
    plain = visit(play.LESSONS["rivals you land on go to base"]._replace(steps=["r"])).seen[-1]
    the_map = (0, 0, 61, 64)
    assert draw(frame).crop(the_map) == draw(plain).crop(the_map)


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "no move own marble there"), ("pt-BR", "sem jogada tem peça sua ali")],
)
def test_a_long_reason_does_not_push_out_that_there_is_no_move(language, words):
    family = visit(Scene("blocked", "h2,53/-/b,b/- 1", ["r"], (3,)), language)
    assert words in beside_the_map(family)


@pytest.mark.parametrize(("language", "order"), [("en", "each start"), ("pt-BR", "cada saída")])
def test_the_goal_does_not_hide_that_a_marble_begins_on_its_start(language, order):
    family = visit(Scene("one starts out", None, ["rrrr"], rules=Rules(start_out=True)), language)
    frame = family.seen[-1]
    assert order in beside_the_map(family)
    assert [dot.place for dot in frame.screen.map.dots if not dot.hollow] == [0, BASE, BASE, BASE]
    assert flaws(frame) == flaws(frame._replace(large=True)) == []
