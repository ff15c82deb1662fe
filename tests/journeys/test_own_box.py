"""From an empty box to the standings, with no config and no computer."""

import random
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.support.family import Family
from tests.support.spelling import Spell
from wahoo_pi.cli.commands import commands
from wahoo_pi.records.export import write_record
from wahoo_pi.rules.board import Board
from wahoo_pi.screens import Question

OURS = Board("custom", 4, 12, 3, 45, marbles=2, clockwise=False, arm_width=7)
COLORS = ("white", "black", "orange", "green")
NAMES = ("Vovó", "João", "Ana Luísa", "Bo")


def standings(family):
    family.menu("Standings", "Ever")
    return {line.label: line.value for line in family.screen.lines}


@pytest.mark.slow
def test_a_family_sets_up_its_own_board_and_people_and_keeps_score(sit, tmp_path):
    rng, family = random.Random(5), sit(state_dir=tmp_path)
    family.press("r").pick("Board", "Clockwise", "Count our holes...").press("r11r1rr2r")
    family.pick("Colors...", *(color.upper() for color in COLORS)).press("r")
    family.pick("Marbles each", "Marbles each").press("r")
    family.pick("WHITE", "Pick a name...").follow(Spell("Vovó"), "r")
    family.pick("BLACK", "Pick a name...", "New name...").follow(Spell("João"), "r")
    family.pick("ORANGE", "Pick a name...", "New name...").follow(Spell("Ana Luísa"), "r")
    family.pick("GREEN", "Nobody").press("rrr")
    assert (family.game.setup.board, family.game.setup.colors) == (OURS, COLORS)

    for _ in range(40):
        family.play_on(rng)
    family.menu("Players", "GREEN", "Pick a name...", "New name...").follow(Spell("Bo"), "rr")
    for _ in range(40):
        family.play_on(rng)
    put_aside = family.game
    assert (put_aside.names, put_aside.position.playing) == (NAMES, (0, 1, 2, 3))

    family.menu("New game").pick("Marbles each").press("rrrr").play_to_the_win(rng)
    assert family.game.setup.board == replace(OURS, marbles=1)
    wins = [family.game.names[family.game.state.winners[0]]]

    family.pull_the_plug().menu("Unfinished games").press("1")
    assert write_record(family.game) == write_record(put_aside)
    family.press("rm").play_to_the_win(rng)
    wins.append(NAMES[family.game.state.winners[0]])

    played = dict(zip(NAMES, (2, 2, 2, 1), strict=True))
    expected = {name: f"won {wins.count(name)} of {games}" for name, games in played.items()}
    assert standings(family) == expected
    family.menu("People...", "Bo", "Rename").follow(Spell("b"), "r").pull_the_plug()
    assert standings(family)["Bob"] == expected["Bo"]

    shown = CliRunner().invoke(commands, ["config", "--state-dir", str(tmp_path)]).output
    assert {" ".join(line.split()) for line in shown.splitlines()} >= {
        'colors = ["white", "black", "orange", "green"] # chosen on the device',
        'names = ["Vovó", "João", "Ana Luísa"] # chosen on the device',
        'direction = "counterclockwise" # chosen on the device',
        "turn_off = 45 # chosen on the device",
        "arm_width = 7 # chosen on the device",
        "# People: Vovó, João, Ana Luísa, Bob",
    }


def test_a_counted_board_can_be_picked_again_after_another_and_a_restart(tmp_path):
    family = Family(state_dir=tmp_path)
    with family.rig:
        family.press("r").pick("Board", "Count our holes...").press("2rrrr")
        while isinstance(family.screen, Question):
            family.press("r")
        counted = family.rig.snapshot.chosen.board
        family.pick("Shape").press("1r").pull_the_plug()
        assert (counted.seats, family.rig.snapshot.chosen.board.name) == (5, "standard")
        family.press("r").pick("Board", "Shape").press("11111r")
        assert family.rig.snapshot.chosen.board == counted
