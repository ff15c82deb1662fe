"""A family picks a known game, and plays under the rules about tries, bumps and the start."""

from dataclasses import replace

import pytest

from tests.support.games import game_at
from wahoo_pi.rules.house_rules import PRESETS, Rules
from wahoo_pi.words.language import say_in
from wahoo_pi.words.spoken import SpokenWords, whose_turn

MENSCH = "Mensch ärgere Dich nicht"


def test_a_known_game_is_picked_by_name_and_keeps_the_teams(sit):
    family = sit().press("rrr").pick("Teams", "House rules...", "Known games...", MENSCH)
    assert family.words.startswith(f"Rules set | {MENSCH} | Its own board has 40 holes.")
    assert family.press("rmr").game.setup.rules == replace(PRESETS["mensch"], partners=True)
    assert family.position.startswith("0,b,b,b/0,b,b,b/0,b,b,b/0,b,b,b")


def test_the_questions_find_the_rules_of_a_table_that_gets_out_on_a_6(sit):
    family = sit().press("rrr").pick("Find our rules...").press("211111122")
    assert family.press("rr").game.setup.rules == replace(PRESETS["mensch"], three_tries=True)


def test_a_rule_that_would_never_let_the_game_end_is_named(sit):
    family = sit().press("rrr").pick("House rules...", "Get out on", "a 1", "a 6")
    assert "Get out on" in family.words
    assert "never end" in family.words


def test_tries_are_counted_across_a_power_cut(sit):
    family = sit("b,b/-/b,b/- 1", [2, 3, 4], Rules(three_tries=True))
    assert family.press("rr").position == "b,b/-/b,b/- 1"
    assert family.pull_the_plug().press("r").position == "b,b/-/b,b/- 3"


def test_the_panel_counts_the_tries(sit):
    family = sit("b,b/-/b,b/- 1", [2, 3, 4], Rules(three_tries=True))
    said = [family.press("r").screen.prompt.text for _ in range(3)]
    assert said == ["RED, try 2 of 3", "RED, try 3 of 3", "GREEN next"]


def test_the_panel_says_that_a_bump_earned_the_roll(sit):
    family = sit("26/-/0/- 1", [2], Rules(roll_again_on_bump=True)).press("r")
    assert "RED again, for the bump" in family.words


def test_the_first_screen_asks_for_a_marble_on_each_start(sit):
    family = sit(rules=Rules(start_out=True)).press("rrrr")
    assert "put 1 marble on each start" in family.words
    assert "begins with a marble on its start" in family.menu("Why?").words


@pytest.mark.parametrize(
    ("rules", "position", "faces", "reason"),
    [
        (Rules(three_tries=True), "b/-/b/- 1", [2], "so you try again"),
        (Rules(three_tries=True), "b/-/b/- 1", [2, 3, 4], "That was the third try"),
        (Rules(three_tries=True), "h1,b/-/b,b/- 1", [2], "or can go deeper"),
        (Rules(roll_again_on_bump=True), "26/-/0/- 1", [2], "A bump earns another roll"),
        (Rules(exact_home=False), "54,b/-/b,b/- 1", [5], "as deep as it can"),
        (Rules(shortcut=True, center_from="corner"), "3/-/b/- 1", [3], "only from a corner"),
    ],
)
def test_why_names_the_house_rule(sit, rules, position, faces, reason):
    family = sit(position, faces, rules).press("r" * len(faces)).menu("Why?")
    while family.screen.prompt.text != "done":
        family.press("r")
    assert reason in family.words


@pytest.mark.parametrize(
    ("rules", "position", "said"),
    [
        (Rules(three_tries=True), "b/-/b/- 1", "red, try 2 of 3"),
        (Rules(roll_again_on_bump=True), "26/-/0/- 1", "red rolls again, for the bump"),
    ],
)
def test_the_voice_says_why_a_player_rolls_again(rules, position, said):
    game = game_at(position, rules=rules).roll(2)
    words = SpokenWords.of(say_in("en"), game.setup)
    assert whose_turn(words, game, next(game.steps_back()), full=True) == said
