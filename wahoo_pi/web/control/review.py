"""Describes a saved game step by step, with the expert's chance to win and the turning points."""

import json
from collections.abc import Generator
from heapq import nlargest
from typing import Final, NamedTuple

from wahoo_pi.bots.expert import WEIGHTS, Judge
from wahoo_pi.records.roster import Roster
from wahoo_pi.rules.board import Seat
from wahoo_pi.rules.events import Played
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.turns import State
from wahoo_pi.web import scene
from wahoo_pi.web.history import line_with_board
from wahoo_pi.web.replies import as_json
from wahoo_pi.words.language import Say
from wahoo_pi.words.narration import finished_steps
from wahoo_pi.words.vocabulary import WholeWords, Words

TURNING_POINTS: Final = 5
LEAST_SWING: Final = 0.05


class Swing(NamedTuple):
    """This is what one roll did for the color that gained most by it."""

    step: int
    seat: Seat
    before: float
    after: float

    @property
    def gain(self) -> float:
        return self.after - self.before


def review(say: Say, roster: Roster, number: int, game: Game) -> Generator[None, None, bytes]:
    """Yields after each short piece of work, and returns the JSON."""
    setup = roster.named(game)
    words, steps = WholeWords.of(say, setup), []
    for step in finished_steps(game):
        steps.append(step)
        yield
    # A Judge fills in its tables as it goes, so the one on the game's thread cannot be shared.
    judge = Judge(game.referee, json.loads(WEIGHTS.read_bytes()))
    yield from judge.preparing(game.position)
    lines: list[bytes] = []
    swings, before = [], _chances(judge, game.log[0].state)
    for step in reversed(steps):
        chances = _chances(judge, step.after)
        if isinstance(step.event, Played):
            each = (Swing(len(lines), seat, before[seat], chances[seat]) for seat in chances)
            swings.append(max(each, key=lambda swing: swing.gain))
        by_seat = [chances.get(seat) for seat in range(setup.board.seats)]
        lines.append(as_json(line_with_board(words, game, step) | {"chances": by_seat}))
        before = chances
        yield
    table, points = scene.table(words, setup), _turning_points(words, swings)
    parts = number, as_json(table), as_json(points), b",".join(lines)
    return b'{"number":%d,"table":%b,"turningPoints":%b,"steps":[%b]}' % parts


def _chances(judge: Judge, state: State) -> dict[Seat, float]:
    return {seat: round(judge.chance(state, seat), 3) for seat in state.position.playing}


def _turning_points(words: Words, swings: list[Swing]) -> list[dict[str, object]]:
    largest = nlargest(TURNING_POINTS, swings, key=lambda swing: swing.gain)
    return [
        {
            "step": swing.step,
            "seat": swing.seat,
            "text": words.say(
                "{who}: from {before}% to {after}%",
                who=words.whole_name(swing.seat),
                before=round(100 * swing.before),
                after=round(100 * swing.after),
            ),
        }
        for swing in sorted(largest)
        if swing.gain >= LEAST_SWING
    ]
