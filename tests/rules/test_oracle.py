"""The referee against one that walks hole by hole."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings

from tests.support.games import new_setup
from tests.support.oracle import Oracle, OracleGame
from tests.support.positions import full, positions
from wahoo_pi.rules.board import BOARDS, Board
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES, NAMED_VALUES, PRESETS, SWITCHES, Rules
from wahoo_pi.rules.moves import referee_for
from wahoo_pi.rules.notation import read_position
from wahoo_pi.rules.turns import State, after_move

DEPTH = 3


def count(referee, state, depth):
    if depth == 0 or state.winners:
        return 1
    total = 0
    for face in FACES:
        moves = referee.moves(state.position, face)
        for move in moves + [None] * (not moves or referee.may_pass(state.position, moves)):
            total += count(referee, after_move(referee, state, face, move), depth - 1)
    return total


@pytest.mark.parametrize(
    ("board", "preset", "short", "leaves"),
    [
        ("standard", "classic", "b/b/b/b", 218),
        ("standard", "classic", "h2,52,13,0/44,1/h4,h3,h2,53/30", 2370),
        ("standard", "shortcut", "c,17,3/31,4/5/45", 3114),
        ("standard", "partners", "h4,h3,h2,54/12/24,53/0", 1472),
        ("compact", "common", "c,38,2,1/3,0/-/h1,45", 1167),
        ("narrow", "aggravation", "5,17/c,29/-/18", 5726),
        ("six", "partners", "h4,h3,h2,h1/2/80/81,13/1/b", 1011),
    ],
)
def test_move_tree_counts(board, preset, short, leaves):
    rules = PRESETS[preset]
    board, position = read_position(BOARDS[board], rules, full(short))
    oracle = Oracle(board, rules)
    assert oracle.count(oracle.table(position.marbles), position.turn, DEPTH) == leaves
    assert count(referee_for(board, rules), State(position), DEPTH) == leaves


@pytest.mark.slow
@settings(max_examples=250)
@given(positions())
def test_both_agree_on_any_board_and_rules(drawn):
    (board, rules, *_), position = drawn
    referee, oracle = referee_for(board, rules), Oracle(board, rules)
    table = oracle.table(position.marbles)
    for face in FACES:
        moves = referee.moves(position, face)
        walked = [
            (seat, oracle.spot(seat, origin), oracle.spot(seat, to), bumps)
            for seat, origin, to, bumps in moves
        ]
        assert len(set(walked)) == len(walked)
        expected = oracle.options(table, position.turn, face)
        assert (set(walked), referee.may_pass(position, moves)) == expected
        for move, same in zip(moves, walked, strict=True):
            after = oracle.table(referee.apply(position.marbles, move))
            assert in_order(after) == in_order(oracle.after(table, same))


def in_order(table):
    return [sorted(own, key=str) for own in table]


def any_mix(rng):
    """Return a set-up in which every rule is drawn at random, mostly on a small board."""
    seats, step = rng.randint(3, 6), rng.randint(6, 8)
    small = Board("custom", seats, step, rng.randint(1, 3), seats * step - rng.randint(1, 2))
    board = rng.choice([*BOARDS.values(), *[small] * 20])
    board = replace(board, marbles=rng.choice([1, 2, 2, 3, 4]))
    counts = {"enter_on": (1, 1, 2, 6), "center_exit_on": (1, 2, 6), "roll_again_on": range(6)}
    rules = Rules(
        **{key: tuple(sorted(rng.sample(FACES, rng.choice(n)))) for key, n in counts.items()},
        **{key: rng.random() < 0.5 for key in SWITCHES},
        **{key: rng.choice(values) for key, values in NAMED_VALUES.items()},
    )
    rules = replace(rules, partners=rules.partners and board.has_opposites)
    sides = board.seats // 2 if rules.partners else board.seats
    playing = rng.sample(range(sides), rng.randint(2, sides))
    playing += [board.opposite(seat) for seat in playing if rules.partners]
    return new_setup(board, rules, sorted(playing))


def play_beside_the_oracle(seed, most_rolls=20_000):
    rng = Random(seed)
    game = Game.start(setup := any_mix(rng))
    while game.state.roll_off:
        game = game.roll(rng.choice(FACES))
    oracle = OracleGame(setup.board, setup.rules, setup.playing, game.position.turn)

    def walked(move):
        seat, origin, to, bumps = move
        return seat, oracle.spot(seat, origin), oracle.spot(seat, to), bumps

    for rolls in range(most_rolls):
        assert in_order(oracle.table(game.position.marbles)) == in_order(oracle.spots)
        assert (list(map(set, game.sides_home)), game.state.over) == (oracle.places, oracle.over)
        if oracle.over:
            return rolls
        assert game.position.turn == oracle.seat
        face = rng.choice((*FACES, 6))  # Extra sixes make three in a row common.
        game = game.roll(face)
        if oracle.is_third_six(face):
            oracle.lose_turn()
            continue
        expected = oracle.options(oracle.spots, oracle.seat, face)
        moves, may_pass = game.moves, game.may_pass
        if game.state.roll:
            game = game.choose(rng.choice(moves + [None] * may_pass))
        move = game.last.event.move
        assert (set(map(walked, moves or filter(None, [move]))), may_pass) == expected
        oracle.play(face, move and walked(move))
    raise AssertionError(f"the game has not ended: {setup}")


@pytest.mark.slow
def test_both_agree_on_whole_games_under_any_mix_of_rules_and_each_game_ends():
    for seed in range(60):
        play_beside_the_oracle(seed)
