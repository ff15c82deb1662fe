"""Programs read this fixed JSON: a game's status, and the legal moves for a roll."""

import json
from collections.abc import Mapping
from typing import Any, Final, NamedTuple

from wahoo_pi.rules.board import Board
from wahoo_pi.rules.dice import DOUBLES, Dice
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Outcome, Played
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES, Rules
from wahoo_pi.rules.moves import Move, Referee, referee_for
from wahoo_pi.rules.notation import EXAMPLE, read_position, write_place, write_position
from wahoo_pi.rules.position import Position, final_winners
from wahoo_pi.words.values import (
    bad_value,
    overridden,
    read_board,
    read_rules,
    read_whole,
    write_board,
    write_rules,
)

MAX_LINE: Final = 1_000_000
"""A line may have this many characters, enough for `status --json` of a very long game."""
MAX_DEPTH: Final = 20

_TOO_DEEP: Final = f"the line nests deeper than the limit of {MAX_DEPTH}"
_SAMPLE: Final = json.dumps({"position": EXAMPLE, "roll": 3})


class Question(NamedTuple):
    referee: Referee
    position: Position
    roll: int

    @property
    def winners(self) -> tuple[int, ...]:
        return final_winners(self.referee.board, self.referee.rules, self.position)

    @property
    def moves(self) -> list[Move]:
        """Return the legal moves. A game that is over has none."""
        return [] if self.winners else self.referee.moves(self.position, self.roll)


def ask(position: object, roll: object, board: Board, rule_keys: object) -> Question:
    rules = read_rules(rule_keys, board)
    if not isinstance(position, str):
        raise bad_value("position", f'text such as "{EXAMPLE}"', position)
    board, read = read_position(board, rules, position)
    return Question(referee_for(board, rules), read, read_whole("roll", roll, FACES))


def read_question(line: str, board: Board, rule_keys: Mapping[str, Any]) -> Question:
    """Read one line of JSON. Its own board and rules override those given here."""
    given = _read_object(line)
    for key in ("position", "roll"):
        if key not in given:
            raise WahooError(f'"{key}" is missing', f"a question looks like {_SAMPLE}")
    if given.get("board") is not None:
        board = read_board(given["board"])
    if given.get("rules") is not None:
        rule_keys = overridden(rule_keys, given["rules"])
    return ask(given["position"], given["roll"], board, rule_keys)


def answer(question: Question) -> dict[str, Any]:
    referee, moves = question.referee, question.moves
    return {
        "moves": [write_move(referee.board, move) for move in moves],
        "may_pass": referee.may_pass(question.position, moves),
    }


def write_move(board: Board, move: Move) -> dict[str, Any]:
    return {
        "seat": move.seat + 1,
        "from": write_place(board, move.origin),
        "to": write_place(board, move.to),
        "bumps": None if move.bumps is None else move.bumps + 1,
    }


def _read_object(line: str) -> dict[str, object]:
    if len(line) > MAX_LINE:
        raise WahooError(f"the line is longer than the limit of {MAX_LINE:,} characters")
    if not line.strip():
        raise WahooError("the line is empty", f"a question looks like {_SAMPLE}")
    try:
        # Python refuses an integer of thousands of digits, even under a key that is ignored.
        value = json.loads(line, parse_int=lambda text: (int if len(text) < 16 else float)(text))
    except json.JSONDecodeError as error:
        raise WahooError(
            f"not JSON ({error.msg}: column {error.colno})", f"a question looks like {_SAMPLE}"
        ) from None
    except RecursionError:
        raise WahooError(_TOO_DEEP) from None
    if _nests_deeper(value, MAX_DEPTH):
        raise WahooError(_TOO_DEEP)
    if not isinstance(value, dict):
        raise bad_value("a question", f"an object such as {_SAMPLE}", value)
    # Keys may be in any letter case. Given both "Rules" and "rules", the lower-case one wins.
    return {key.strip().lower(): item for key, item in value.items()} | value


def _nests_deeper(value: object, most: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return most == 0 or any(_nests_deeper(item, most - 1) for item in items)


def status(game: Game | None, board: Board, rules: Rules) -> dict[str, Any]:
    """Return a game's status. `board` and `rules` stand in where there is no game."""
    if game:
        board, rules = game.setup.board, game.setup.rules
    under_way = game and not game.state.roll_off
    rolls = [played for _, played in game.finished_rolls()] if game else []
    told = {
        "position": write_position(board, game.position) if game and under_way else None,
        "board": write_board(board),
        "rules": write_rules(rules, board),
        "roll": game.state.roll if game else None,
        "winners": [seat + 1 for seat in game.state.winners] if game else [],
        "places": [[seat + 1 for seat in side] for side in game.state.places] if game else [],
        "history": [_roll(board, played) for played in reversed(rolls)],
    }
    return told | _dice_and_turns(game, game.setup.dice) if game and game.setup.dice else told


def _dice_and_turns(game: Game, dice: Dice) -> dict[str, Any]:
    rolls = [
        {"seat": each.seat + 1, "roll": sum(each.faces), "faces": list(each.faces), "move": None}
        for each in game.throws()
    ]
    return {
        "position": None,
        "history": rolls[::-1],
        "dice": dice.number,
        "extra_roll": DOUBLES if dice.extra_roll == DOUBLES else list(dice.extra_roll),
        "turn": None if game.state.over else game.position.turn + 1,
    }


def _roll(board: Board, played: Played) -> dict[str, Any]:
    move = write_move(board, played.move) if played.move else None
    roll = {"seat": played.seat + 1, "roll": played.face, "move": move}
    if move and played.outcome is Outcome.THIRD_SIX:  # A penalty is not a move that was made.
        return roll | {"move": None, "sent_back": move}
    return roll
