import pytest

from tests.support.family import THROUGH_SETUP, menu
from tests.support.folders import keep, run_sql
from tests.support.games import random_game
from wahoo_pi.screens import Winner
from wahoo_pi.service.evening import EVENING_ENDS_AFTER

TWO = "12,b,b,b/-/b,b,b,b/- 1"
LAST_ONE = "h4,h3,h2,52/-/9,b,b,b/- 1"
NAMED = {"names": ("Ana", "", "Bo", "")}


@pytest.fixture
def winner(sit, tmp_path):
    return sit(LAST_ONE, (3,), setup=NAMED, state_dir=tmp_path).press("rr")


def wins(family, period):
    screen = family.menu("Standings", period).screen
    return [line.text for line in screen.lines] if "Nobody" not in family.words else []


def test_a_game_put_aside_is_taken_up_after_a_restart_and_is_then_the_current_one(sit, tmp_path):
    family = sit(TWO, setup=NAMED, state_dir=tmp_path)
    aside = family.game
    family.menu("New game").press(THROUGH_SETUP[1:]).pull_the_plug().menu("Unfinished games")
    assert family.game != aside
    assert (family.screen.title, family.screen.lines) == ("Left at 5%", ("Ana, Bo",))
    assert family.press("1").game == family.pull_the_plug().game == aside
    assert "No other game" in family.menu("Unfinished games").words


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("from_the_list", [False, True])
def test_ending_a_game_can_be_taken_back(sit, tmp_path, restart, from_the_list):
    family = sit(TWO, state_dir=tmp_path).menu("End this game", "Yes, end it")
    assert (family.pull_the_plug() if restart else family).game is None
    (family.menu("Unfinished games") if from_the_list else family.press("m")).press("1")
    assert family.position == family.pull_the_plug().position == TWO


def test_an_old_game_with_a_damaged_log_is_mended_while_nobody_presses(sit, tmp_path):
    games = [random_game(seed=seed, events=40) for seed in range(7)]
    run_sql(keep(tmp_path, *games), "UPDATE entries SET line = x'00' WHERE id = 1000000020")
    family = sit(state_dir=tmp_path)
    family.rig.wait(10)
    assert family.look().title == "Save damaged"
    assert family.press("r").menu("Unfinished games").press("rrrrr1").game == games[0]


def test_undo_in_rematches_with_no_move_returns_to_the_win(winner):
    won = winner.game
    winner.press("rr").menu("New game").press(THROUGH_SETUP[1:]).pull_the_plug().press("m1")
    assert isinstance(winner.screen, Winner)
    assert winner.game == winner.pull_the_plug().game == won


def test_the_die_alone_stays_on_after_a_restart_and_the_game_waits(sit, tmp_path):
    family = sit(TWO, state_dir=tmp_path).menu("New game", "Play", "Play").press("r")
    assert family.pull_the_plug().game is None
    assert family.menu("Unfinished games").press("1").position == TWO


def test_a_pulled_plug_does_not_end_the_evening_and_an_undone_win_does_not_count(winner):
    assert wins(winner.pull_the_plug(), "Tonight") == ["Ana: won 1 of 1", "Bo: won 0 of 1"]
    assert wins(winner.menu("Undo"), "Ever") == []


@pytest.mark.parametrize(
    "end",
    [
        lambda family: family.menu("Power off", "Yes, power off").pull_the_plug(),
        lambda family: (family.rig.wait(EVENING_ENDS_AFTER), family.press("m")),
        lambda family: family.menu("Standings", "Count afresh...", "New evening"),
    ],
)
def test_an_evening_ends_and_that_can_be_taken_back(winner, end):
    end(winner)
    assert (wins(winner, "Tonight"), len(wins(winner, "This season"))) == ([], 2)
    winner.menu("Standings", "Count afresh...", "Undo new evening")
    assert len(wins(winner, "Tonight")) == 2


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([], ["rr"]),
        (["r"], ["r"]),
        (["r", "rrrr"], [menu("New game"), THROUGH_SETUP[1:]]),
        (["r", "rrrr"], [menu("End this game", "Yes, end it"), THROUGH_SETUP]),
        (["r", "rrrr"], ["r", menu("New game"), THROUGH_SETUP[1:]]),
    ],
    ids=["a rematch", "a rematch not yet begun", "another game", "ended first", "the same game"],
)
def test_after_a_pulled_plug_play_begins_a_new_evening_which_can_be_taken_back(
    sit, tmp_path, before, after
):
    family = sit(LAST_ONE, (3, 5, 2, 3, 3, 3), setup=NAMED, state_dir=tmp_path)
    family.follow("rr", *before).pull_the_plug()
    assert len(wins(family, "Tonight")) == 2
    family.pull_the_plug().follow(*after)
    assert len(wins(family, "Tonight")) == 0
    family.menu("Standings", "Count afresh...", "Undo new evening")
    assert len(wins(family, "Tonight")) == 2


def test_a_new_season_deletes_nothing_and_can_be_taken_back(winner):
    ever = wins(winner, "Ever")
    winner.menu("Standings", "Count afresh...", "New season").pull_the_plug()
    assert (wins(winner, "This season"), wins(winner, "Ever")) == ([], ever)
    winner.menu("Standings", "Count afresh...", "Undo new season")
    assert wins(winner, "This season") == ever


def test_the_cards_follow_a_win_once_and_roll_skips_them(sit):
    family, titles = sit(game=random_game(seed=1)), []
    family.press("r")
    for _ in range(5):
        family.rig.wait(6)
        titles.append(getattr(family.look(), "title", "winner"))
    assert titles == ["Most bumps", "The comeback", "Luckiest die", "winner", "winner"]
    family.pull_the_plug().press("r").rig.wait(6)
    assert family.screen.title == "Most bumps"
    assert len(family.press("r").game.log) == 1
