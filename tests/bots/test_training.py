"""The training script, and that it trains what the expert runs."""

import json
import subprocess
import sys
from math import exp
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from hypothesis import given, settings

from tests.support.games import new_setup
from tests.support.positions import positions, scattered
from wahoo_pi.bots.expert import WEIGHTS, Judge
from wahoo_pi.bots.training.__main__ import main
from wahoo_pi.bots.training.learning import any_table
from wahoo_pi.rules.board import BOARDS, STANDARD
from wahoo_pi.rules.house_rules import PRESETS
from wahoo_pi.rules.moves import Referee
from wahoo_pi.rules.position import check_seats
from wahoo_pi.rules.turns import State

np = pytest.importorskip("numpy")

from wahoo_pi.bots.training.network import Network  # noqa: E402

SHIPPED = json.loads(WEIGHTS.read_bytes())


def shipped_arrays():
    return {name: np.array(rows) for name, rows in SHIPPED.items()}


@pytest.mark.slow
@settings(max_examples=15)
@given(positions().filter(lambda drawn: drawn[0].board.track <= 84))
def test_the_network_gives_the_chances_that_the_expert_does(drawn):
    setup, position = drawn
    referee, rng = Referee(setup.board, setup.rules), Random(0)
    many = [position, *(scattered(setup, rng) for _ in range(10))]
    network, judge = Network(referee, setup.playing), Judge(referee, SHIPPED)
    network.load(shipped_arrays())
    expected = [
        [1 / (1 + exp(-judge.log_odds(State(each), seat))) for each in many]
        for seat in setup.playing[: network.sides]
    ]
    np.testing.assert_allclose(network.estimate(many).chances, expected, rtol=1e-3)


@pytest.mark.parametrize(
    ("preset", "playing"), [("aggravation", (0, 1, 3)), ("partners", (0, 1, 2, 3))]
)
def test_the_gradient_is_the_slope_of_the_loss(preset, playing):
    setup, rng = new_setup(rules=PRESETS[preset], playing=playing), Random(0)
    network, noise = Network(Referee(STANDARD, setup.rules), playing), np.random.default_rng(0)
    many = [scattered(setup, rng) for _ in range(30)]
    targets = noise.dirichlet([1] * network.sides, len(many)).T
    weights = shipped_arrays()

    def loss(changed):
        network.load(weights | changed)
        return -(targets * np.log(network.estimate(many).chances)).sum()

    network.load(weights)
    gradient = network.gradient(network.estimate(many), targets)
    assert gradient.keys() == weights.keys()
    for name, matrix in weights.items():
        for _ in range(3):
            nudge = noise.normal(0, 1e-8, matrix.shape)
            slope = (loss({name: matrix + nudge}) - loss({name: matrix - nudge})) / 2
            assert (gradient[name] * nudge).sum() == pytest.approx(slope, rel=1e-3)


@pytest.mark.slow
def test_training_twice_writes_the_same_weights_in_the_shipped_shape(tmp_path):
    """Nine lessons visit every room. Each run is a new process, with its own order of hashes."""
    files = [tmp_path / "first.json", tmp_path / "second.json"]
    for file in files:
        command = [sys.executable, "-m", "wahoo_pi.bots.training", file, "--lessons", "9"]
        subprocess.run(command, cwd=Path(__file__).parents[2], check=True, capture_output=True)
    assert files[0].read_text() == files[1].read_text()
    trained = json.loads(files[0].read_text())
    assert {n: np.shape(m) for n, m in trained.items()} == {
        n: np.shape(m) for n, m in SHIPPED.items()
    }


def test_a_missing_folder_is_refused_before_any_training(tmp_path):
    result = CliRunner().invoke(main, [str(tmp_path / "absent" / "weights.json")])
    assert result.exit_code == 2
    assert "absent is not a folder" in result.output


def test_made_up_tables_can_be_played_and_leave_the_other_boards_unseen():
    rng, unseen = (
        Random(0),
        {(BOARDS[b].seats, BOARDS[b].step) for b in ("compact", "narrow", "six")},
    )
    for _ in range(300):
        referee, playing = any_table(rng)
        check_seats(referee.board, referee.rules, playing)
        assert (referee.board.seats, referee.board.step) not in unseen
