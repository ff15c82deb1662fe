"""A family picks a known game, and plays under the rules about tries, bumps and the start."""

from dataclasses import replace

from wahoo_pi.rules.house_rules import PRESETS, Rules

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
