"""Describes a game's steps for the page: the recent ones, or all with the race chart."""

import asyncio
from typing import Final

from wahoo_pi.rules.events import Left, Played, RolledOff, Step, Thrown, TurnGiven, WinnerNamed
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import Referee
from wahoo_pi.rules.position import Marbles
from wahoo_pi.rules.routes import progress
from wahoo_pi.ui.signals import Snapshot
from wahoo_pi.web import holes
from wahoo_pi.web.replies import as_json
from wahoo_pi.words.narration import finished_steps, narrate
from wahoo_pi.words.vocabulary import Words

_STEPS_BETWEEN_YIELDS: Final = 10


def history_line(words: Words, game: Game, step: Step) -> dict[str, object]:
    """Return a step's sentence, with its seat, face and path where it has them."""
    event, before = step.event, step.before.position.marbles
    line: dict[str, object] = {"text": narrate(words, game, step)}
    if isinstance(event, Played | RolledOff | Left | Thrown | TurnGiven | WinnerNamed):
        line["seat"] = event.seat
    if isinstance(event, Played | RolledOff):
        line["face"] = event.face
    if isinstance(event, Played):
        move = event.move
        line["path"] = holes.path(game.referee, before, move, event.face) if move else []
    return line


def line_with_board(words: Words, game: Game, step: Step) -> dict[str, object]:
    """Return a step's line, with the board and the race after it."""
    referee, marbles = game.referee, step.after.position.marbles
    after = {"marbles": holes.occupied(referee, marbles), "race": race(referee, marbles)}
    return history_line(words, game, step) | after


async def whole_game(snapshot: Snapshot | None) -> bytes:
    """Return each line of the history with the board after it, oldest first, as JSON."""
    if snapshot is None or (game := snapshot.game) is None:
        return as_json([])
    words, steps = snapshot.words_of(game), []
    for step in finished_steps(game):
        steps.append(as_json(line_with_board(words, game, step)))
        if len(steps) % _STEPS_BETWEEN_YIELDS == 0:
            await asyncio.sleep(0)  # This lets the game's thread run, in case a press is waiting.
    return b"[%b]" % b",".join(reversed(steps))


def race(referee: Referee, marbles: Marbles) -> list[float | None]:
    """Return how far each color has come, from 0 in base to 100 at home. An empty seat has None."""
    board, rules = referee.board, referee.rules
    totals = (
        sum(progress(board, rules, place) + 1 for place in places)  # Base counts as -1.
        for places in (board.home, *marbles)
    )
    whole = next(totals)
    return [
        round(100 * total / whole, 1) if places else None
        for total, places in zip(totals, marbles, strict=True)
    ]
