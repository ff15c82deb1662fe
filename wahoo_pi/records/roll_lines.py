"""This module reads a record's line for a roll: who rolled what, and how it was spent."""

import re
from collections.abc import Iterator, Sequence
from typing import Final

from wahoo_pi.records.export import color_word, move_words, write_result
from wahoo_pi.records.line_syntax import is_quoted, unquoted
from wahoo_pi.rules.board import Place, Seat
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Outcome, Played
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES
from wahoo_pi.rules.moves import Move
from wahoo_pi.rules.notation import read_place, write_place
from wahoo_pi.words.language import ENGLISH, say_in
from wahoo_pi.words.spelling import fold, hint, quoted_value
from wahoo_pi.words.values import read_whole
from wahoo_pi.words.vocabulary import Words

_NO_MOVE: Final = (["no", "move"], ["pass"])


def read_seat(game: Game, word: str) -> Seat:
    """Return the seat that a word names by its number, its color, or its present player."""
    setup = game.setup
    numbers = [] if is_quoted(word) else [str(seat + 1) for seat in range(setup.board.seats)]
    typed = fold(unquoted(word))
    for known in (numbers, setup.colors, game.names):
        seats = [seat for seat, name in enumerate(known) if name and fold(name) == typed]
        if len(seats) == 1:
            return seats[0]
    raise WahooError(f"{quoted_value(unquoted(word))} names no one seat", hint(typed, setup.colors))


def rolled(game: Game, who: str, verb: str, number: str, result: list[str]) -> Iterator[Game]:
    """Yield the game after each entry that the line adds: the roll, the choice, or both."""
    state, seat, face = game.state, read_seat(game, who), read_whole("a roll", number, FACES)
    _check_turn(game, seat)
    before = game
    if verb == "rolls":
        game = game.roll(face)
        if game.state.roll is None and result:
            _check_result(before, game, result)
        yield game
        if game.state.roll is None or not result:
            return
    elif face != state.roll:
        waiting = f"a {state.roll}" if state.roll else 'none, so write "rolls"'
        raise WahooError(f'"plays" spends a roll that waits, and there is {waiting}')
    move = None if result in _NO_MOVE else _legal(game, face, game.moves, result)
    if move is None and game.moves and not game.may_pass:
        raise WahooError("a player with a legal move must move", _choices(game, game.moves))
    yield game.choose(move)


def thrown(game: Game, who: str, words: list[str]) -> Game:
    """Return the game after a roll of dice and turns, such as "5 and 2" or "5+2"."""
    _check_turn(game, read_seat(game, who))
    numbers = (part for word in words for part in re.split("[+&]", word) if part not in ("", "and"))
    return game.throw(tuple(read_whole("a roll", number, FACES) for number in numbers))


def _check_turn(game: Game, seat: Seat) -> None:
    if seat != game.position.turn and not game.state.over:
        turn, claimed = color_word(game.setup, game.position.turn), color_word(game.setup, seat)
        cure = f'write "next: {claimed}" before this line' if game.setup.dice else ""
        raise WahooError(f"it is {turn}'s turn, not {claimed}'s", cure)


def _check_result(before: Game, after: Game, result: list[str]) -> None:
    """The roll left no choice, so the line must say what the rules did."""
    played = after.last.event
    if not isinstance(played, Played):
        raise WahooError("this roll only settles who starts, and moves no marble")
    moves = [played.move] if played.move else []
    due = write_result(before.setup, played)
    if (result[:2] == ["third", "six"]) != (played.outcome is Outcome.THIRD_SIX):
        raise WahooError(f"by this game's rule on three sixes, the roll gives: {due}")
    if played.outcome is Outcome.THIRD_SIX:
        if result[2:] and not _matching(before, moves, result[2:]):
            raise WahooError(f"the roll gives: {due}")
    elif result not in _NO_MOVE:
        _legal(before, played.face, moves, result)
    elif moves:
        raise WahooError("a player with a legal move must move", due)


def _legal(game: Game, face: int, moves: Sequence[Move], result: list[str]) -> Move:
    if move := _matching(game, moves, result):
        return move
    owner, origin, to, _ = _read_move(game, result)
    if owner is None:
        owner = moves[0].seat if moves else game.position.turn
    reason = _why_not(game, face, Move(owner, origin, to), moves)
    raise WahooError(f"{reason}; a {face} allows {_choices(game, moves)}")


def _matching(game: Game, moves: Sequence[Move], result: list[str]) -> Move | None:
    """Return the move that the words name. They may leave out the color and the bump."""
    owner, origin, to, bumps = _read_move(game, result)
    for move in moves:
        same_way = (move.origin, move.to) == (origin, to)
        if same_way and owner in (None, move.seat) and bumps in (None, move.bumps):
            return move
    return None


def _read_move(game: Game, words: list[str]) -> tuple[Seat | None, Place, Place, Seat | None]:
    setup, bumps = game.setup, None
    if words[-2:-1] == ["bumps"]:
        words, bumps = words[:-2], read_seat(game, words[-1])
    match [part for word in words for part in _undashed(word)]:
        case [*whose, origin, "to", to] if len(whose) < 2:
            owner = read_seat(game, whose[0]) if whose else None
            return owner, read_place(setup.board, origin), read_place(setup.board, to), bumps
    raise WahooError(
        f"{quoted_value(' '.join(map(unquoted, words)))} is not a move",
        'write one like "12 to 15" or "b to 0, bumps blue", or "no move" or "pass"',
    )


def _undashed(word: str) -> list[str]:
    """A dash stands for "to", as in 12-15."""
    return [word] if is_quoted(word) else re.sub("[-\u2013\u2014]", " to ", word).split()


def _why_not(game: Game, face: int, wish: Move, moves: Sequence[Move]) -> str:
    setup, marbles = game.setup, game.position.marbles
    color = color_word(setup, wish.seat)
    origin, to = (write_place(setup.board, place) for place in (wish.origin, wish.to))
    if wish.origin not in marbles[wish.seat]:
        return f"{color} has no marble at {origin}"
    if refusal := game.referee.refusal(marbles, wish.seat, wish.origin, face):
        rule = Words.of(say_in(ENGLISH), setup).refusal(refusal)
        return f"{color}'s marble at {origin} cannot move ({rule})"
    if all(move.seat != wish.seat for move in moves):
        return f"{color}'s marbles are not the ones to move"
    if any(move._replace(bumps=None) == wish for move in moves):
        return "that move does not bump that color"
    return f"{color}'s marble at {origin} does not land on {to}"


def _choices(game: Game, moves: Sequence[Move]) -> str:
    written = (move_words(game.setup, game.position.turn, move) for move in moves)
    return " or ".join(written) or "no move"
