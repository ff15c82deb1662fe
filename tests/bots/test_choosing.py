"""What each bot picks."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from math import inf
from random import Random

import pytest
from hypothesis import given, settings

from tests.support.games import game_at, new_setup
from tests.support.positions import full, positions, scattered
from wahoo_pi.bots.choosing import BOTS, choose
from wahoo_pi.bots.expert import judge_for
from wahoo_pi.bots.facts import Odds, pair_facts
from wahoo_pi.bots.match import games, wilson
from wahoo_pi.rules.board import BASE, BOARDS, CENTER, STANDARD
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC, FACES, PRESETS, Rules
from wahoo_pi.rules.moves import referee_for
from wahoo_pi.rules.position import with_color
from wahoo_pi.ui.play.rolling import with_bot_choice

COMMON = PRESETS["common"]


def pick(bot, position, face, rules=CLASSIC, rng=None):
    """The bot's move as (from, to), or None."""
    game = game_at(full(position), rules=rules).roll(face)
    assert game.state.roll, "the roll leaves no choice"
    move = choose(bot, game.referee, game.position, game.moves, rng or Random(0))
    return move and (move.origin, move.to)


@pytest.mark.slow
@settings(max_examples=100)
@given(positions())
def test_bots_choose_only_a_legal_move_or_a_legal_pass(drawn):
    (board, rules, *_), position = drawn
    referee, rng = referee_for(board, rules), Random(0)
    for face in FACES:
        moves = referee.moves(position, face)
        legal = [*moves, None] if not moves or referee.may_pass(position, moves) else moves
        for bot in BOTS:
            offered = list(moves)
            assert choose(bot, referee, position, offered, rng) in legal
            assert offered == moves


@pytest.mark.parametrize("bot", BOTS)
def test_at_a_table_the_undone_faces_to_come_do_not_sway_a_bot(bot):
    game = game_at(full("30,20,9,2/21,12/10/41"), bots=(bot,) * 4).roll(2)
    futures = [game.last._replace(queued_faces=(face,) * 8) for face in FACES]
    chosen = {with_bot_choice(Game(game.setup, game.log.then(f))).last.event for f in futures}
    assert len(chosen) == 1


@pytest.mark.parametrize("bot", ["greedy", "expert"])
def test_a_bot_that_draws_no_lots_does_not_read_back_through_the_game(bot, monkeypatch):
    game = game_at(full("30,20,9,2/21,12/10/41"), bots=(bot,) * 4).roll(2)
    monkeypatch.delattr(Game, "steps_back")
    assert with_bot_choice(game).last.event.move in game.moves


@pytest.mark.parametrize(
    ("position", "choices"),
    [
        ("30,20,9/b/b/b", {(30, 32), (20, 22), (9, 11)}),
        ("b/b/20,9/b", {(20, 22), (9, 11), None}),
    ],
)
def test_random_takes_each_choice_equally_often(position, choices):
    rng = Random(1)
    picked = Counter(pick("random", position, 2, PRESETS["partners"], rng) for _ in range(600))
    assert set(picked) == choices
    assert all(160 < count < 240 for count in picked.values())


@pytest.mark.parametrize(
    ("position", "face", "rules", "move"),
    [
        pytest.param("54,14/1", 1, CLASSIC, (14, 15), id="a bump before home"),
        pytest.param("54,14/b", 1, CLASSIC, (54, 55), id="home before coming out"),
        pytest.param("30/b", 1, CLASSIC, (BASE, 0), id="coming out before going on"),
        pytest.param("30,9/b", 2, CLASSIC, (30, 32), id="the furthest marble"),
        pytest.param("3/b", 3, COMMON, (3, CENTER), id="into the center from the first corner"),
        pytest.param("45/b", 3, PRESETS["shortcut"], (45, 48), id="never back to the center"),
        pytest.param(
            "30,9/b/4/b", 2, Rules(partners=True, land_on_partner="bump"), (9, 11), id="no partner"
        ),
    ],
)
def test_greedy_keeps_its_order_of_wishes(position, face, rules, move):
    assert pick("greedy", position, face, rules) == move


@pytest.mark.parametrize(
    ("position", "face", "rules", "move"),
    [
        pytest.param("30,2/49", 5, CLASSIC, (2, 7), id="bumps a marble that is nearly home"),
        pytest.param("52,9/36", 4, CLASSIC, (52, 56), id="takes a hunted marble home"),
        pytest.param("45/b", 3, PRESETS["shortcut"], (45, 48), id="does not go back"),
        pytest.param("h4,h3,h2,3/b", 3, COMMON, (3, CENTER), id="takes the shortcut"),
    ],
)
def test_the_expert_finds_the_plain_best_move(position, face, rules, move):
    assert pick("expert", position, face, rules) == move


def test_the_expert_is_sure_of_a_finished_game():
    game = game_at(full("h4,h3,h2,h1/7"))
    assert [judge_for(game.referee).log_odds(game.state, seat) for seat in (0, 1)] == [inf, -inf]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "opponent", "least"),
    [(STANDARD, "random", 0.6), (replace(BOARDS["compact"], marbles=3), "greedy", 0.25)],
)
def test_the_shipped_weights_play_well(board, opponent, least):
    """Enough games to catch weights that no longer fit the facts. The benchmark gives the rates."""
    bots = [BOTS["expert"], *[BOTS[opponent]] * 3]
    results = list(islice(games(referee_for(board, COMMON), bots, seed=1), 160))
    assert wilson(sum(0 in result.winners for result in results), len(results))[0] > least


def test_playing_on_the_expert_chooses_as_if_the_winner_had_left():
    rng, referee = Random(0), referee_for(STANDARD, Rules(play_on=True))
    for _ in range(30):
        left = scattered(new_setup(playing=(0, 1, 2)), rng)
        home = left._replace(marbles=with_color(left.marbles, 3, STANDARD.home))
        moves = referee.moves(left, rng.choice(FACES))
        assert choose("expert", referee, home, moves, rng) == choose(
            "expert", referee, left, moves, rng
        )


def test_before_a_third_six_the_expert_takes_the_threatened_marble_home():
    referee = referee_for(STANDARD, Rules(three_sixes="send_back"))
    position = game_at(full("52,3/b")).position
    moves = referee.moves(position, 6)
    first, second = (choose("expert", referee, position, moves, Random(0), n) for n in (0, 1))
    assert first.to not in STANDARD.home
    assert second.to in STANDARD.home


def test_the_expert_sees_no_threat_to_a_safe_start():
    threats = [
        pair_facts(Odds(STANDARD, Rules(safe_start=safe)).complete(), 0, 3, 12)[0]
        for safe in (False, True)
    ]
    assert threats == [1 / 6, 0]
