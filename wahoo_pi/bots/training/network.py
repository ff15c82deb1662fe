"""The expert's estimate for many positions at once, and its gradient, in numpy.

This is the arithmetic of wahoo_pi/bots/expert.py, and a test holds the two together.
The last axis of an array runs over positions wherever it can, which is what numpy is quick at.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np

from wahoo_pi.bots.facts import OWN, RELATIONS, Odds, marble_facts, pair_facts, relation
from wahoo_pi.rules.board import CENTER, Seat
from wahoo_pi.rules.moves import Referee
from wahoo_pi.rules.position import Position

Weights: TypeAlias = dict[str, np.ndarray]

HIDDEN = 32
SHAPE = 16


class Batch(NamedTuple):
    """This holds an estimate, and the steps on the way to it that the gradient needs."""

    chances: np.ndarray  # side, position
    turn: np.ndarray  # color, position: whether it rolls next
    places: np.ndarray  # color, marble, position
    shape: np.ndarray  # color, position, SHAPE
    exposure: np.ndarray  # color, position
    meetings: np.ndarray  # color, position
    own_pairs: np.ndarray  # color, marble, marble, position: indices into the table of pairs
    other_pairs: np.ndarray  # color, other color, marble, marble, position: likewise


class Network:
    """A network serves one board, rule set and seating. Call `load` when the weights change."""

    def __init__(self, referee: Referee, playing: Sequence[Seat]) -> None:
        board, odds = referee.board, Odds(referee.board, referee.rules).complete()
        seats, places = range(board.seats), odds.places
        self._board, self._colors = board, len(playing)
        self._playing = np.array(playing)
        self.sides = len(playing) // 2 if referee.rules.partners else len(playing)
        self._marble_facts = np.array([marble_facts(odds, p) for p in places], np.float32)
        facts = [[[pair_facts(odds, p, on, q) for q in places] for p in places] for on in seats]
        # One more place, of which nothing is true, stands for a marble that is not in play.
        self._absent, self._size = len(places), len(places) + 1
        padded = np.pad(np.array(facts, np.float32), [(0, 0), (0, 1), (0, 1), (0, 0)])
        kinds = [
            [
                [(relation(referee, t, s, o), (o - s) % board.seats) for t in seats]
                for o in playing
                if o != s
            ]
            for s in playing
        ]
        used = [(OWN, 0), *sorted({kind for color in kinds for row in color for kind in row})]
        self._relations = np.array([related for related, _ in used])
        self._pair_facts = padded[[seats_on for _, seats_on in used]].transpose(0, 3, 1, 2).copy()
        self._kind = np.array([[[used.index(k) for k in row] for row in color] for color in kinds])
        colors = range(len(playing))
        self._others = np.array([[other for other in colors if other != c] for c in colors])

    def first_weights(self, rng: np.random.Generator) -> Weights:
        per_pair = self._pair_facts.shape[1] * len(RELATIONS)
        sizes = {
            "hidden": (HIDDEN, self._marble_facts.shape[1], 0.3),
            "shape": (SHAPE, HIDDEN + 1, 0.1),
            "stake": (per_pair, HIDDEN + 1, 0.01),
            "force": (per_pair, HIDDEN + 1, 0.05),
            "color": (3, SHAPE, 0.02),
        }
        weights = {
            name: rng.normal(0, spread, size).astype(np.float32)
            for name, (*size, spread) in sizes.items()
        }
        weights["force"][:, -1] = 1  # A product of two small numbers learns slowly.
        return weights

    def load(self, weights: Weights) -> None:
        self._weights = weights
        hidden = np.maximum(self._marble_facts @ weights["hidden"].T, 0)
        self._hidden = np.pad(np.pad(hidden, [(0, 0), (0, 1)], constant_values=1), [(0, 1), (0, 0)])
        self._shape = self._hidden @ weights["shape"].T
        self._stake, self._force = (
            (weights[name] @ self._hidden.T)
            .reshape(-1, len(RELATIONS), self._size)
            .transpose(1, 0, 2)[self._relations]
            for name in ("stake", "force")
        )
        self._pairs = np.einsum(
            "rkab,rka,rkb->rab", self._pair_facts, self._stake, self._force
        ).ravel()

    def estimate(self, positions: Sequence[Position]) -> Batch:
        marbles, turns = zip(*positions, strict=True)
        flat = np.fromiter(chain.from_iterable(chain.from_iterable(marbles)), np.intp)
        own = flat.reshape(len(turns), self._colors, -1).transpose(1, 2, 0).copy()
        out_of_play = own > self._board.turn_off
        out_of_play[:, 1:] |= own[:, 1:] == own[:, :-1]
        own -= CENTER
        in_play = np.where(out_of_play, self._absent, own)
        turn = np.array(turns)
        rows = (self._kind[:, :, None, turn] * self._size + in_play[:, None]) * self._size
        other_pairs = rows[:, :, :, None] + in_play[self._others][:, :, None]
        own_pairs = own[:, :, None] * self._size + own[:, None]
        shape = np.maximum(self._shape.take(own, axis=0).sum(1), 0)
        strength, exposure, tempo = (shape @ self._weights["color"].T).transpose(2, 0, 1)
        meetings = self._pairs.take(other_pairs).sum((1, 2, 3))
        rolls_next = self._playing[:, None] == turn
        strength = strength + self._pairs.take(own_pairs).sum((1, 2))
        strength += (1 + exposure) * meetings + tempo * rolls_next
        sides = strength.reshape(-1, self.sides, len(turns)).sum(0, dtype=np.float64)
        odds = np.exp(sides - sides.max(0))
        chances = odds / odds.sum(0)
        return Batch(chances, rolls_next, own, shape, exposure, meetings, own_pairs, other_pairs)

    def gradient(self, batch: Batch, targets: np.ndarray) -> Weights:
        """Return the gradient of the summed cross-entropy between the targets and the chances."""
        weights = self._weights
        error = np.tile(batch.chances - targets, (self._colors // self.sides, 1)).astype(np.float32)
        heads = np.stack([error, error * batch.meetings, error * batch.turn], axis=-1)
        by_color = ((heads @ weights["color"]) * (batch.shape > 0)).reshape(-1, SHAPE)
        counts = np.eye(self._size, dtype=np.float32).take(batch.places, axis=0).sum(1)
        by_pair = self._spread(error, batch.own_pairs)
        by_pair += self._spread(error * (1 + batch.exposure), batch.other_pairs)
        by_fact = self._pair_facts * by_pair.astype(np.float32)[:, None]
        traits = {
            "shape": by_color.T @ counts.reshape(-1, self._size),
            "stake": self._by_relation(np.einsum("rkab,rkb->rka", by_fact, self._force)),
            "force": self._by_relation(np.einsum("rkab,rka->rkb", by_fact, self._stake)),
        }
        by_hidden = sum(weights[name].T @ trait for name, trait in traits.items())
        return {
            "hidden": (by_hidden * (self._hidden.T > 0))[:-1, :-1] @ self._marble_facts,
            "color": heads.reshape(-1, 3).T @ batch.shape.reshape(-1, SHAPE),
            **{name: trait @ self._hidden for name, trait in traits.items()},
        }

    def _spread(self, error: np.ndarray, pairs: np.ndarray) -> np.ndarray:
        """Add up each color's error for each entry that it read from the table of pairs."""
        each = np.broadcast_to(np.expand_dims(error, tuple(range(1, pairs.ndim - 1))), pairs.shape)
        totals = np.bincount(pairs.ravel(), each.ravel(), len(self._pairs))
        return totals.reshape(-1, self._size, self._size)

    def _by_relation(self, by_kind: np.ndarray) -> np.ndarray:
        which = np.eye(len(RELATIONS), dtype=np.float32)[self._relations]
        summed: np.ndarray = np.einsum("rka,rl->kla", by_kind, which)
        return summed.reshape(-1, self._size)
