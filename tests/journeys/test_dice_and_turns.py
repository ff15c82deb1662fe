"""A family plays dice and turns by the buttons."""

import json
from io import BytesIO
from random import Random

import pytest

from tests.support.family import Family, settings_with
from tests.support.folders import command, games_in
from tests.support.games import new_setup
from tests.support.histories import offer, wins
from tests.support.lettering import reads
from tests.support.listening import hear, speaking
from wahoo_pi.config.settings import PanelStyle, PlayMode, Speech, TableSettings
from wahoo_pi.records.replay import Replay
from wahoo_pi.render.fonts import TALL_BOLD
from wahoo_pi.rules.dice import DOUBLES, Dice
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.screens import Choose, Result, Spot, Throw, Tumble
from wahoo_pi.sim.terminal_parts import TerminalBoard, plan
from wahoo_pi.storage.backup import write_backup

NAMES = ("Ana", "Ben", "Vovó")
TWO_DICE = Game.start(new_setup(playing=(0, 1, 2), names=(*NAMES, ""), dice=Dice(2, DOUBLES)))


def seated(faces=(), state_dir=None, **table):
    """Return three people who have chosen doubles on the box, and are about to roll."""
    family = Family(settings_with({"names": NAMES, **table}), faces=faces, state_dir=state_dir)
    family.press("r111").pick("Extra roll", "on doubles").press("r")
    return family.pick("YELLOW", "Nobody").press("r")


def shown(family):
    screen = family.screen
    return screen.who, screen.faces, screen.prompt.text


@pytest.mark.slow
def test_an_evening_of_two_dice_games_ends_with_the_right_standings(tmp_path):
    family = seated((5, 2, 3, 3, 6, 1), tmp_path)
    assert shown(family.press("r")) == ("Ana", (5, 2), "Ben next")
    assert shown(family.press("r")) == ("Ben", (3, 3), "Ben again")
    assert shown(family.press("r")) == ("Ben", (6, 1), "Vovó next")
    assert family.pull_the_plug().words.startswith("Coming back | Ana, Ben, Vovó")
    assert family.press("r").screen.who == "Vovó"
    assert family.press("4").pick("Ben").words.startswith("Ben | wins!")

    family.press("rrr4").pick("Ana")  # That was the wrong name.
    assert isinstance(family.press("1").screen, Throw)
    family.press("4").pick("Vovó")

    family.press("rrr4").pick("Ben").press("rr")  # Nobody finishes the fourth game.
    assert family.menu("Standings", "Tonight").words == (
        "Tonight | 1 Ben: won 2 of 3 | 2 Vovó: won 1 of 3 | 3 Ana: won 0 of 3"
    )
    expected = {"Ben": (2, 3), "Vovó": (1, 3), "Ana": (0, 3)}
    assert wins(tmp_path) == expected

    write_backup(family.rig.store, backup := BytesIO())
    other = Family(state_dir=tmp_path / "other")
    offer(other, backup).press("2").rig.wait(5)
    assert wins(tmp_path / "other") == expected
    assert games_in(tmp_path / "other") == games_in(tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("answer", "first"), [("2", "Ana: won 2 of 3"), ("1", "Ana: won 1 of 2")], ids=["yes", "no"]
)
def test_tonight_asks_once_before_it_leaves_out_the_wins_before_a_pulled_plug(
    tmp_path, answer, first
):
    family = seated(state_dir=tmp_path).press("r41" + "rr").pull_the_plug()
    family.press("r43" + "rr41").menu("Standings", "Tonight")
    assert reads(family.rig.frame, "Same evening?")
    assert family.press("m1" + answer).screen.lines[0].text == first
    assert family.press("m1").screen.lines[0].text == first
    assert family.pull_the_plug().menu("Standings", "Tonight").screen.lines[0].text == first


def test_tonight_does_not_ask_after_power_off(tmp_path):
    family = seated(state_dir=tmp_path).press("r41").menu("Power off", "Yes, power off")
    family.pull_the_plug().press("rr42").menu("Standings", "Tonight")
    assert family.screen.lines[0].text == "Ben: won 1 of 1"


def test_the_standings_have_no_bumps_or_places():
    frame = seated().press("r41").menu("Standings", "Ever").press("1").rig.frame
    assert reads(frame, "In a row") and not reads(frame, "Bumps") and not reads(frame, "2nd")


def test_a_skip_and_an_undo_are_told_until_the_next_roll():
    family = seated((5, 2, 4, 1)).press("r3")
    assert reads(family.rig.frame, "Ben skipped")
    assert reads(family.press("1").rig.frame, "Undone")
    assert reads(family.press("r").rig.frame, "total 5")


def test_a_name_with_a_tail_is_bold_too():
    family = seated(names=("Cy", "Bo", "Al"))
    assert reads(family.rig.frame, "Cy", [TALL_BOLD])
    assert reads(family.press("r41").rig.frame, "Cy", [TALL_BOLD])


def test_the_die_alone_offers_to_keep_turns():
    family = Family().press("r11").pick("Dice", "Turns and wins")
    assert reads(family.rig.frame, "up to 4")
    assert family.press("rr").game.setup.dice.number == 2


@pytest.mark.parametrize("style", PanelStyle)
def test_the_keys_step_back_give_another_roll_and_skip(style):
    family = seated((5, 2, 4, 1, *[6] * 6), style=style)
    assert shown(family.press("12")) == ("Who starts?", (), "Ana next")
    assert shown(family.press("3r")) == ("Ben", (5, 2), "Vovó next")
    assert shown(family.press("2")) == ("Ben", (5, 2), "Ben again")
    assert shown(family.press("r3")) == ("Ben", (4, 1), "Ana next")
    assert shown(family.press("11")) == ("Ben", (5, 2), "Ben again")
    assert shown(family.press("11")) == ("Who starts?", (), "Ben next")
    assert [family.press("r").screen.faces for _ in range(3)] == [(5, 2), (4, 1), (6, 6)]


def test_a_roll_is_saved_while_its_dice_are_still_in_the_air(tmp_path):
    family = seated((5, 2), tmp_path)
    family.rig.wait(2)
    family.rig.tap("r")
    family.rig.wait(0.1)
    assert family.look().faces == (None, None)
    assert not list(family.game.throws())
    assert shown(family.pull_the_plug().press("3")) == ("Ana", (5, 2), "Ben next")


def test_one_die_and_other_faces_are_remembered(tmp_path):
    family = Family(faces=(1, 6, 2), state_dir=tmp_path).press("r111")
    family.pick("Extra roll", "on doubles", "Dice", "Extra roll", "Other faces...").press("1mm")
    family.pull_the_plug().press("rrr")
    nexts = [family.press("r").screen.prompt.text for _ in range(3)]
    assert nexts == ["RED again", "RED again", "BLUE next"]


def test_six_can_play_and_a_robot_of_the_last_game_sits_out():
    family = Family().press("rr").pick("BLUE", "Robot...", "easy robot").press("m111")
    assert "BLUE: nobody" in family.pick("Players").press("r").words
    assert family.press("rr").game.position.playing == (0, 2, 3, 4, 5)
    assert family.press("4r1").game.state.winners == (5,)


def test_a_family_that_plays_in_teams_keeps_its_house_rules(tmp_path):
    family = Family(settings_with(rules=PRESETS["partners"]), state_dir=tmp_path).press("r111rr")
    family.menu("Players", "BLUE", "Sits out", "Yes, for now").press("41r").pull_the_plug()
    chosen = family.rig.snapshot.chosen
    assert family.game.position.playing == chosen.playing == (0, 2, 3)
    assert chosen.rules == PRESETS["partners"]


def test_somebody_sits_out_and_comes_back():
    family = seated((5, 2, 4, 1)).menu("Players", "BLUE", "Sits out", "Yes, for now")
    assert shown(family.press("r")) == ("Ana", (5, 2), "Vovó next")
    family.menu("Players", "BLUE", "Comes back").press("r").menu("Whose turn?", "Ben")
    assert shown(family.press("r")) == ("Ben", (4, 1), "Vovó next")


def test_the_commands_tell_the_game_without_marbles(tmp_path):
    seated((5, 2, 3, 3), tmp_path).press("rr34").pick("Ben")
    assert "dice and turns, dice=2, extra_roll=doubles" in command(tmp_path, "games").output
    text = command(tmp_path, "status").output
    assert "Ben (BLUE) won" in text and "[3] [3] Ben rolled 3 and 3" in text
    assert "base" not in text and "Position" not in text
    status = json.loads(command(tmp_path, "status", "--json").output)
    assert (status["position"], status["winners"], status["turn"]) == (None, [2], None)
    assert status["history"][0] == {"seat": 1, "roll": 7, "faces": [5, 2], "move": None}
    assert json.loads(command(tmp_path, "games", "--json").output)["games"][0]["rolls"] == 2
    stats = json.loads(command(tmp_path, "stats", "--json").output)
    assert stats["dice"]["electronic"] == [0, 1, 2, 0, 1, 0]
    record = command(tmp_path, "export").output
    assert record.endswith("blue rolls 3 and 3\nnext: green\nblue wins\nwinner: blue\n")
    assert Replay(record).play().log == games_in(tmp_path)[0].log


def test_by_ear_the_keys_are_told_on_menu_and_not_at_every_roll():
    table = TableSettings(way=PlayMode.TURNS)
    with speaking(TWO_DICE, Speech.BRIEF, (5, 2, 3, 3), table=table) as rig:
        assert hear(rig, "r") == "Ana rolled 5 and 2. Total 7. Ben plays next."
        assert hear(rig, "r") == "Ben rolled 3 and 3. Total 6. Ben rolls again."
        assert hear(rig, "3") == "Vovó plays next."
        assert hear(rig, "1") == "Undone. Ben rolls again."
        assert hear(rig, "m").startswith("Ben rolled 3 and 3. Total 6. Press ROLL: Ben again.")
        assert "Press 3: skip" in hear(rig, "m")
        assert hear(rig, "42").startswith("Ben wins!")


def test_the_terminal_draws_the_players_and_no_board():
    rig = Family(game=TWO_DICE).rig
    rows = plan(TerminalBoard(rig.snapshot), 120, 40).board
    assert len(rows) == TWO_DICE.setup.board.seats


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_press_leads_to_marbles(seed):
    rng, family = Random(seed), seated(tumble=0)
    for _ in range(400):
        family.press(rng.choice("rrr1234mm"))
        if "Demo" in family.words or family.words.startswith(("New game", "Lock the")):
            family.press("m")  # These lines lead out of dice and turns.
        assert not isinstance(family.screen, Result | Choose | Spot | Tumble), family.words
        assert "marble" not in family.words
