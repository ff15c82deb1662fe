"""The manual's recipes for boxed games set what those games need."""

import re
from pathlib import Path

import pytest

from wahoo_pi.config.config_file import load
from wahoo_pi.rules.board import Board
from wahoo_pi.rules.house_rules import Rules

PAGE = Path(__file__).parents[2] / "docs/family/rules.md"


@pytest.mark.parametrize(
    ("game", "board", "rules"),
    [
        (
            "Mensch ärgere Dich nicht",
            Board("mensch", seats=4, step=10, first_corner=4, turn_off=39),
            Rules(enter_on=(6,), roll_again_when_stuck=True, must_enter=True, start_out=True),
        ),
        (
            "Trouble",
            Board("custom", seats=4, step=7, first_corner=3, turn_off=27),
            Rules(enter_on=(6,)),
        ),
    ],
)
def test_a_recipe_sets_its_board_and_rules(tmp_path, game, board, rules):
    recipe = re.search(f"### {game}\n.*?```toml\n(.*?)```", PAGE.read_text("utf-8"), re.S)[1]
    (tmp_path / "config.toml").write_text(recipe, "utf-8")
    settings = load(tmp_path / "config.toml")
    assert (settings.table.board, settings.rules) == (board, rules)
