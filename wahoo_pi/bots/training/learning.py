"""The expert learns by temporal differences from self-play, on presets and random tables."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from wahoo_pi.bots.match import dice
from wahoo_pi.bots.training.network import Network, Weights
from wahoo_pi.rules import turns
from wahoo_pi.rules.board import MAX_SEATS, MIN_SEATS, STANDARD, Board, Seat
from wahoo_pi.rules.house_rules import (
    FACE_SETS,
    FACES,
    NAMED_VALUES,
    PRESETS,
    SWITCHES,
    Faces,
    Rules,
)
from wahoo_pi.rules.moves import Referee
from wahoo_pi.rules.position import Position, all_in_base
from wahoo_pi.rules.turns import State

STEPS = (8, 9, 10, 11, 13, 15, 16, 18)
"""These leave the `compact`, `narrow` and `six` boards unseen, so that they can be tested on."""
HOUSE_RULES = 0.25
"""With this chance a rule is drawn at random, and not taken from the preset."""
FACE_COUNTS = (1, 1, 2, 3, 6)
"""A rule is given one of these numbers of faces, unless it is in OTHER_FACE_COUNTS."""
OTHER_FACE_COUNTS = {"roll_again_on": (0, 1, 2, 3)}
UNTRAINED = (
    "safe_start",
    "center_from",
    "walk_after_hop",
    "must_enter",
    "play_on",
    "exact_home",
    "start_out",
    "three_tries",
    "roll_again_on_bump",
)
"""The shipped weights never met these rules. Drawing them would change what the seed gives."""
TRAINED_PRESETS = [rules for name, rules in PRESETS.items() if name != "mensch"]


def any_table(rng: Random) -> tuple[Referee, list[Seat]]:
    """A table is a referee and the seats that play."""
    board, rules = _any_board(rng), _any_rules(rng)
    rules = replace(rules, partners=rules.partners and board.has_opposites)
    sides = board.seats // 2 if rules.partners else board.seats
    playing = rng.sample(range(sides), rng.choice([sides, rng.randint(2, sides)]))
    if rules.partners:
        playing += [board.opposite(seat) for seat in playing]
    return Referee(board, rules), sorted(playing)


def _any_board(rng: Random) -> Board:
    marbles = rng.choice([1, 2, 2, 3, 3, 4, 4, 4])
    if rng.random() < 0.4:
        return replace(STANDARD, marbles=marbles)
    seats, step = rng.randint(MIN_SEATS, MAX_SEATS), rng.choice(STEPS)
    first_corner = rng.randint(2, step // 2)
    turn_off = seats * step - rng.randint(1, 3)
    return Board("custom", seats, step, first_corner, turn_off, marbles)


def _any_rules(rng: Random) -> Rules:
    counts = {key: FACE_COUNTS for key in FACE_SETS if key not in OTHER_FACE_COUNTS}
    drawn: dict[str, Any] = {
        **{key: rng.random() < 0.6 for key in SWITCHES if key not in UNTRAINED},
        **{key: rng.choice(values) for key, values in NAMED_VALUES.items() if key not in UNTRAINED},
        **{key: _any_faces(rng, sizes) for key, sizes in (counts | OTHER_FACE_COUNTS).items()},
    }
    changes = {key: value for key, value in drawn.items() if rng.random() < HOUSE_RULES}
    return replace(rng.choice(TRAINED_PRESETS), **changes)


def _any_faces(rng: Random, counts: tuple[int, ...]) -> Faces:
    return tuple(sorted(rng.sample(FACES, rng.choice(counts))))


GAMES = 128
ROLLS = 32
"""A lesson is so many rolls of each game."""
TRACE = 0.7
"""This is the lambda of TD(lambda): how far a target trusts the outcome over the estimate."""
SLIPS = 0.1
"""This share of choices is random. People slip too, and it shows the learner more."""


class Room:
    """These games share one board and one set of rules. Each starts again once it is won."""

    def __init__(self, referee: Referee, playing: Sequence[Seat], rng: Random) -> None:
        self.network = Network(referee, playing)
        self.games_played = 0
        self._referee, self._playing, self._rng = referee, playing, rng
        self._faces = dice(rng)
        self._side = {seat: n % self.network.sides for n, seat in enumerate(playing)}
        self._states = [self._new_game() for _ in range(GAMES)]

    def lesson(self, weights: Weights) -> Weights:
        """Play on, and give the gradient that brings each estimate nearer to what followed it."""
        self.network.load(weights)
        positions, wins = [state.position for state in self._states], []
        for _ in range(ROLLS):
            wins.append(self._roll())
            positions += [state.position for state in self._states]
        batch = self.network.estimate(positions)
        chances = batch.chances.reshape(-1, ROLLS + 1, GAMES)
        targets = chances.copy()
        for roll in reversed(range(ROLLS)):
            targets[:, roll] = TRACE * targets[:, roll + 1] + (1 - TRACE) * chances[:, roll + 1]
            for game, side in wins[roll]:
                targets[:, roll, game] = np.arange(len(targets)) == side
        return self.network.gradient(batch, targets.reshape(batch.chances.shape))

    def _roll(self) -> list[tuple[int, int]]:
        """Play one roll of every game. Gives the games that it ended, and the sides that won."""
        states = self._states
        choices: list[State] = []
        open_games = []
        for game, state in enumerate(states):
            outcomes = self._outcomes(state, next(self._faces))
            if len(outcomes) == 1:
                states[game] = outcomes[0]
            else:
                open_games.append((game, len(choices), len(choices) + len(outcomes)))
                choices += outcomes
        if choices:
            chances = self.network.estimate([state.position for state in choices]).chances.tolist()
            for game, first, end in open_games:
                ours = chances[self._side[states[game].position.turn]]
                states[game] = choices[max(range(first, end), key=ours.__getitem__)]
        wins = [(game, self._side[s.winners[0]]) for game, s in enumerate(states) if s.winners]
        for game, _ in wins:
            states[game] = self._new_game()
        self.games_played += len(wins)
        return wins

    def _outcomes(self, state: State, face: int) -> list[State]:
        """Return the states that the player chooses among."""
        referee = self._referee
        if turns.is_third_six(referee, state.sixes, face):
            return [turns.after_third_six(referee, state)]
        moves = referee.moves(state.position, face)
        choices = [*moves, None] if not moves or referee.may_pass(state.position, moves) else moves
        if self._rng.random() < SLIPS:
            choices = [self._rng.choice(choices)]
        return [turns.after_move(referee, state, face, move) for move in choices]

    def _new_game(self) -> State:
        marbles = all_in_base(self._referee.board, self._playing)
        return State(Position(marbles, self._rng.choice(self._playing)))


SEED = "training"  # Benchmarks and matches are seeded with other values.
MADE_UP_ROOMS = 4
LEARNING_RATE = 0.004


class Adam:
    """Kingma and Ba's rule: each weight steps by its mean gradient over its usual gradient."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self._mean = {name: np.zeros_like(matrix) for name, matrix in weights.items()}
        self._square = {name: np.zeros_like(matrix) for name, matrix in weights.items()}
        self._steps = 0

    def step(self, gradient: Weights, rate: float) -> None:
        self._steps += 1
        for name, slope in gradient.items():
            mean, square = self._mean[name], self._square[name]
            mean += 0.1 * (slope - mean)
            square += 0.005 * (slope**2 - square)
            usual = np.sqrt(square / (1 - 0.995**self._steps)) + 1e-3
            self.weights[name] -= rate * mean / usual


def learn(lessons: int) -> Iterator[tuple[Weights, int]]:
    """After each lesson, yield the weights and how many games have been played to the end."""
    rng = Random(SEED)
    rooms = [Room(Referee(STANDARD, rules), range(4), rng) for rules in TRAINED_PRESETS]
    rooms += [Room(*any_table(rng), rng) for _ in range(MADE_UP_ROOMS)]
    adam = Adam(rooms[0].network.first_weights(np.random.default_rng(rng.getrandbits(64))))
    in_closed_rooms = 0
    for lesson in range(lessons):
        at = lesson % len(rooms)
        # Warm up, hold, then cool to nothing so that the last noise averages out.
        pace = min((lesson + 1) / 50, 1, 1.3 * (1 - lesson / lessons))
        adam.step(rooms[at].lesson(adam.weights), LEARNING_RATE * pace)
        if at >= len(TRAINED_PRESETS) and rooms[at].games_played >= GAMES:
            in_closed_rooms += rooms[at].games_played
            rooms[at] = Room(*any_table(rng), rng)
        yield adam.weights, in_closed_rooms + sum(room.games_played for room in rooms)


def as_text(weights: Weights) -> str:
    """Return JSON with a line for each row of each matrix."""

    def rows(matrix: np.ndarray) -> str:
        return ",\n".join(json.dumps([round(weight, 4) for weight in r]) for r in matrix.tolist())

    matrices = ",\n".join(f'"{name}": [\n{rows(matrix)}\n]' for name, matrix in weights.items())
    return f"{{\n{matrices}\n}}\n"
