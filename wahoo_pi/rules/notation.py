"""A position is written as one line of text, such as `h4,12,b,b/b,b,b,b/-/c,3,b,b 1`."""

import re
from dataclasses import replace

from wahoo_pi.rules.board import BASE, CENTER, Board, Place
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.house_rules import Rules
from wahoo_pi.rules.position import Marbles, Position, check_position, furthest_first

MAX_LENGTH = 400
EXAMPLE = "12,b,b,b/1,b,b,b/-/- 1"


def write_place(board: Board, place: Place) -> str:
    if place in board.home:
        return f"h{place - board.turn_off}"
    return {BASE: "b", CENTER: "c"}.get(place, str(place))


def read_place(board: Board, text: str) -> Place:
    word = text.strip().lower()
    if word in ("b", "c"):
        return BASE if word == "b" else CENTER
    if re.fullmatch(r"[0-9]{1,4}", word) and board.on_track(int(word)):
        return int(word)
    if re.fullmatch(r"h[0-9]", word) and board.turn_off + int(word[1]) in board.home:
        return board.turn_off + int(word[1])
    raise WahooError(
        f"{text.strip()[:20]!r} is not a place",
        f"write b, c, a count from 0 to {board.turn_off}, or h1 to h{board.marbles}",
    )


def write_marbles(board: Board, marbles: Marbles) -> str:
    return "/".join(
        ",".join(write_place(board, p) for p in furthest_first(places, board.diagonal)) or "-"
        for places in marbles
    )


def read_marbles(board: Board, text: str) -> Marbles:
    return tuple(
        tuple(sorted((read_place(board, word) for word in words), reverse=True))
        for words in _colors(text)
    )


def write_position(board: Board, position: Position) -> str:
    return f"{write_marbles(board, position.marbles)} {position.turn + 1}"


def read_position(board: Board, rules: Rules, text: str) -> tuple[Board, Position]:
    """Return the board that a position is on, and the checked position.

    Where every color lists fewer marbles it is a short game, and that board has a shorter home.
    """
    if len(text) > MAX_LENGTH:
        raise WahooError(f"a position has at most {MAX_LENGTH} characters, such as {EXAMPLE!r}")
    parts = text.rsplit(maxsplit=1)
    if len(parts) != 2 or not re.fullmatch(r"[0-9]{1,2}", parts[1]):
        raise WahooError(f"a position ends with a space and the seat to play, as in {EXAMPLE!r}")
    most = max(len(words) for words in _colors(parts[0]))
    if 0 < most < board.marbles:
        board = replace(board, marbles=most)
    position = Position(read_marbles(board, parts[0]), int(parts[1]) - 1)
    check_position(board, rules, position, board.seats if rules.play_on else 0)
    return board, position


def _colors(text: str) -> list[list[str]]:
    return [[] if color.strip() == "-" else color.split(",") for color in text.split("/")]
