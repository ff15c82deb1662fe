"""Who played a roll: the panel, the page, speech and the terminal give one answer."""

import pytest

from tests.support.games import game_at
from tests.support.watching import snapshot_of
from wahoo_pi.cli.reports import history, standing
from wahoo_pi.config.settings import Settings
from wahoo_pi.ui.play.results import latest
from wahoo_pi.web.scene import describe
from wahoo_pi.words.language import say_in
from wahoo_pi.words.narration import finished_steps, narrate
from wahoo_pi.words.vocabulary import Words

ANAS_TURN = game_at("12,b,b,b/1,b,b,b/-/- 1", names=("Ana", "", "", ""))


@pytest.mark.parametrize(
    ("game", "who"),
    [
        (ANAS_TURN.roll(3), "Ana"),
        (ANAS_TURN.roll(3).seat_for_good(0, "expert"), "Ana"),
        (ANAS_TURN.seat_for_good(0, "expert").roll(3), "RED"),
        (ANAS_TURN.seat_for_good(0, "expert").roll(3).seat_for_good(0, None), "RED"),
    ],
)
def test_a_roll_belongs_to_whoever_held_the_seat_then(game, who):
    panel = latest(Words.of(say_in("en"), game.setup), game)
    scene = describe(Settings(), snapshot_of(game, panel))["scene"]
    roller = "RED robot" if who == "RED" else who
    assert panel.who == roller
    assert scene["history"][0]["text"] == f"{who} moved to BLUE start +1; BLUE back to base"
    assert scene["notice"]["speech"].startswith(
        f"{roller} rolled a 3. Move. From 2 before BLUE start to BLUE start +1."
    )
    assert list(history(game, last=1)) == [
        f"[3] {who} moved to BLUE start +1 from 2 before BLUE start; BLUE back to base"
    ]


def test_a_robot_to_play_goes_by_its_color():
    assert standing(ANAS_TURN) == "Ana (RED) to roll"
    assert standing(ANAS_TURN.seat_for_good(0, "expert")) == "RED to roll"


def test_a_step_is_told_in_the_tables_language():
    game = game_at("b,b,b,b/b,b,b,b/-/- 1").roll(1)
    sentence = narrate(Words.of(say_in("pt-BR"), game.setup), game, next(finished_steps(game)))
    assert sentence.startswith("VERMELHO ")
    assert "marble" not in sentence
