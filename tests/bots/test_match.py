"""Bots against each other: the games, the dice, the seats and the intervals."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.games import new_setup, setups
from wahoo_pi.bots.choosing import at_random, greedy
from wahoo_pi.bots.match import dice, games, play, seating, wilson
from wahoo_pi.rules.board import BOARDS, STANDARD
from wahoo_pi.rules.events import Outcome, Played
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC, FACES, PRESETS, Rules
from wahoo_pi.rules.moves import referee_for

QUICK = replace(STANDARD, marbles=1)

LATER_RULES = [
    {"start_out": True},
    {"three_tries": True},
    {"exact_home": False},
    {"roll_again_on_bump": True},
    {"shortcut": True, "center_from": "corner"},
]


class Witness:
    """Deals the dice and plays at random, noting all that happens."""

    def __init__(self, seed, most_rolls):
        self.rolled, self.asked, self.sixes = [], {}, {}
        self.faces = map(self._roll, islice(dice(Random(seed)), most_rolls))

    def _roll(self, face):
        self.rolled.append(face)
        return face

    def bot(self, referee, position, moves, rng, sixes):
        move = at_random(referee, position, moves, rng)
        self.asked[len(self.rolled)] = position, moves, move
        self.sixes[len(self.rolled)] = sixes
        return move


def match_and_refereed_game(setup, seed, most_rolls):
    """Plays a match game, and then its dice and choices at a table, comparing every move."""
    witness, referee = Witness(seed, most_rolls), referee_for(setup.board, setup.rules)
    try:
        end = play(referee, dict.fromkeys(setup.playing, witness.bot), witness.faces, Random(seed))
    except ValueError:
        end = None
    game, rolls = Game.start(setup), 0
    for number, face in enumerate(witness.rolled, start=1):
        rolls += not game.state.roll_off
        position, moves, move = witness.asked.get(number, (game.position, [], None))
        assert position == game.position
        assert witness.sixes.get(number, game.state.sixes) == game.state.sixes
        game = game.roll(face)
        if game.state.roll:
            assert moves == game.moves
            game = game.choose(move)
        elif isinstance(event := game.last.event, Played):
            assert moves == ([event.move] if event.outcome is Outcome.FORCED else [])
    assert end == ((game.state, rolls) if game.state.winners else None)
    return game


@pytest.mark.slow
@settings(max_examples=60)
@given(setups(), st.integers(0, 2**32))
def test_a_match_game_is_the_refereed_game_at_any_table(setup, seed):
    game = match_and_refereed_game(setup, seed, most_rolls=400)
    assert game.state.winners or sum(game.last.tally) == 400


@pytest.mark.parametrize("preset", PRESETS)
def test_a_match_game_ends_as_the_refereed_game_does(preset):
    assert match_and_refereed_game(new_setup(rules=PRESETS[preset]), 1, 10_000).state.winners


@pytest.mark.parametrize("penalty", ["lose_turn", "send_back"])
def test_a_third_six_counts_in_a_match_as_at_a_table(penalty):
    game = match_and_refereed_game(new_setup(rules=Rules(three_sixes=penalty)), 2, 10_000)
    assert Outcome.THIRD_SIX in {getattr(entry.event, "outcome", None) for entry in game.log}


@pytest.mark.parametrize("changes", LATER_RULES, ids=str)
def test_a_match_follows_each_later_rule_as_a_table_does(changes):
    assert match_and_refereed_game(new_setup(rules=Rules(**changes)), 3, 10_000).state.winners


def test_a_bot_is_asked_before_the_next_face_is_drawn():
    witness, referee = Witness(0, 10_000), referee_for(STANDARD, CLASSIC)
    play(referee, dict.fromkeys(range(4), witness.bot), witness.faces, Random(0))
    assert len(witness.asked) > 100
    for drawn, (position, moves, _) in witness.asked.items():
        assert moves == referee.moves(position, witness.rolled[drawn - 1])


def test_a_bot_cannot_reach_the_dice_through_its_generator():
    def meddler(referee, position, moves, rng, sixes):
        rng.seed(0)
        return greedy(referee, position, moves, rng)

    referee = referee_for(STANDARD, CLASSIC)
    fair, meddled = (list(islice(games(referee, [bot] * 4, 7), 8)) for bot in (greedy, meddler))
    assert meddled == fair


def test_the_dice_are_fair():
    class EveryByte(Random):
        def randbytes(self, n):
            return bytes(range(256))

    assert Counter(islice(dice(EveryByte()), 252 * 3)) == dict.fromkeys(FACES, 42 * 3)


@pytest.mark.parametrize(
    ("board", "seats"),
    [
        ("standard", [0, 2]),
        ("standard", [0, 1, 2]),
        ("standard", [0, 1, 2, 3]),
        ("six", [0, 3]),
        ("six", [0, 2, 4]),
        ("six", [0, 1, 3, 4]),
    ],
)
def test_players_are_spread_round_the_board(board, seats):
    assert seating(BOARDS[board], len(seats)) == seats


def test_everyone_moves_on_a_seat_and_the_win_goes_to_who_sat_there():
    sat, last_to_move = {}, []

    def player(number):
        def bot(referee, position, moves, rng, sixes):
            sat[number], last_to_move[:] = position.turn, [number]
            return greedy(referee, position, moves, rng)

        return bot

    results = games(referee_for(STANDARD, CLASSIC), [player(n) for n in range(4)], 0)
    for game, result in enumerate(islice(results, 6)):
        assert sat == {number: (number + game) % 4 for number in range(4)}
        assert list(result.winners) == last_to_move


@pytest.mark.parametrize(("board", "players"), [("standard", 4), ("six", 4), ("six", 6)])
def test_partners_stay_together_and_both_score(board, players):
    referee = referee_for(replace(BOARDS[board], marbles=1), PRESETS["partners"])
    results = islice(games(referee, [greedy] * players, 0), 24)
    teams = {(first, first + players // 2) for first in range(players // 2)}
    assert {tuple(sorted(result.winners)) for result in results} == teams


def test_a_seed_decides_the_games():
    def played(seed):
        return list(islice(games(referee_for(QUICK, CLASSIC), [at_random] * 4, seed), 10))

    assert played(0) == played(0) != played(1)


@pytest.mark.parametrize(
    ("wins", "played", "interval"),
    [(0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (50, 100, (0.4038, 0.5962))],
)
def test_wilson_interval(wins, played, interval):
    assert wilson(wins, played) == pytest.approx(interval, abs=1e-4)


def test_a_seed_gives_the_same_games_on_every_machine():
    played = list(islice(games(referee_for(STANDARD, CLASSIC), [greedy, at_random], seed=1), 20))
    assert sum(game.rolls for game in played) == 3737
    assert Counter(game.winners for game in played) == {(0,): 15, (1,): 5}
