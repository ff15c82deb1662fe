"""`wahoo-pi moves`: ask the referee, as a person or as a program."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import click

from wahoo_pi.bots.advice import advise
from wahoo_pi.cli.flags import (
    board_and_rule_keys,
    board_and_rule_options,
    config_option,
    given_config,
    standard_input,
)
from wahoo_pi.records.fixed_json import MAX_LINE, Question, answer, ask, read_question
from wahoo_pi.rules.board import Board, Seat
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.moves import Move
from wahoo_pi.rules.notation import EXAMPLE, write_place
from wahoo_pi.words.language import ENGLISH, say_in
from wahoo_pi.words.marble_options import describe
from wahoo_pi.words.textfile import json_lines
from wahoo_pi.words.vocabulary import Words


def explanation(words: Words, question: Question) -> Iterator[str]:
    referee, position, roll = question
    if question.winners:
        won = " and ".join(_seat(words, seat) for seat in question.winners)
        how = "finished by" if referee.rules.play_on else "won by"
        yield f"No legal move: the game is over, {how} {won}."
        return
    moves = question.moves
    yield f"{_seat(words, position.turn)} rolls {roll}."
    yield from _marbles(words, question, position.turn)
    for partner in referee.seats_tried(position, roll)[1:]:
        yield f"That leaves the marbles of the partner, {_seat(words, partner)}."
        yield from _marbles(words, question, partner)
    if not moves:
        yield "No legal move."
    elif referee.may_pass(position, moves):
        yield "The player may pass."


def move_in_words(words: Words, move: Move) -> str:
    """Such as "12 -> 15 (BLUE start +1), bumps BLUE (seat 2)"."""
    origin, to = (write_place(words.board, place) for place in (move.origin, move.to))
    bump = "" if move.bumps is None else f", bumps {_seat(words, move.bumps)}"
    return f"{origin} -> {to} ({words.place(move.seat, move.to)}){bump}"


def _marbles(words: Words, question: Question, seat: Seat) -> Iterator[str]:
    referee, (marbles, turn), roll = question
    for marble in referee.options(marbles, seat, roll):
        keys, place = marble.keys, write_place(referee.board, marble.place)
        label = f"marble {keys[0]}" if len(keys) == 1 else f"marbles {keys[0]}-{keys[-1]}"
        for move, text, _ in describe(words, marble, seat, turn):
            what = move_in_words(words, move) if move else f"{place} stays: {text}"
            yield f"  {label:<12} {what}"


def _seat(words: Words, seat: Seat) -> str:
    return f"{words.color(seat)} (seat {seat + 1})"


class _TakesPositions(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """A position whose first seat is empty begins with "-", but is no flag."""
        return super().parse_args(ctx, [re.sub(r"^-(?=\s*/)", " -", arg) for arg in args])


@click.command("moves", cls=_TakesPositions)
@click.argument("arguments", nargs=-1, metavar="[POSITION ROLL]")
@board_and_rule_options
@click.option("--batch", is_flag=True, help="Answer each line of JSON on standard input.")
@click.option("--advise", is_flag=True, help="Add the strongest bot's choice, and its reason.")
@config_option
def command(
    arguments: tuple[str, ...],
    board: str | None,
    rule_texts: tuple[str, ...],
    batch: bool,
    advise: bool,
    config: Path | None,
) -> None:
    """List a roll's legal moves, and why other marbles stay.

    A POSITION lists each seat's marbles in the order of play (- for an empty seat), then the
    seat to play. A marble is at b (base), a count from its own start, c (center) or h1 to h4
    (home). The board is standard and the rules classic, unless a flag or --config says otherwise.

    \b
      wahoo-pi moves "12,b,b,b/1,b,b,b/-/- 1" 3
      wahoo-pi moves "0,b,b,b/-/h4,c,b,b/- 3" 6 --rule shortcut=true
      echo '{"position": "12,b,b,b/1,b,b,b/-/- 1", "roll": 3}' |
        wahoo-pi moves --batch

    With --batch, each line may have its own "board" and "rules", and gets one line back:
    {"moves": [...], "may_pass": false}, or {"error": "..."}.
    """
    file = given_config(config)
    chosen, rule_keys = board_and_rule_keys(file, board, rule_texts)
    colors = file.settings.table.colors
    if batch and arguments:
        raise WahooError(
            "--batch reads its questions from standard input", "leave out the position"
        )
    if batch:
        for line in json_lines(standard_input(), MAX_LINE):
            click.echo(json.dumps(_reply(line, chosen, rule_keys, colors, advise)))
    elif len(arguments) < 2:
        raise WahooError(f'give a position and a roll, as in: wahoo-pi moves "{EXAMPLE}" 3')
    else:
        # Without its quotes, a position arrives in pieces.
        _explain(ask(" ".join(arguments[:-1]), arguments[-1], chosen, rule_keys), colors, advise)


def _explain(question: Question, colors: Sequence[str], advise: bool) -> None:
    words = _words(question, colors)
    click.echo("\n".join(explanation(words, question)))
    if advise and question.moves:
        move, reason = _advice(words, question)
        choice = move_in_words(words, move) if move else "pass"
        click.echo(f"Advice: {choice}" if reason in choice else f"Advice: {choice}: {reason}")


def _reply(
    line: str, board: Board, rule_keys: Mapping[str, Any], colors: Sequence[str], advise: bool
) -> dict[str, Any]:
    try:
        question = read_question(line, board, rule_keys)
    except WahooError as error:
        return {"error": str(error)}
    reply = answer(question)
    if advise:
        move, reason = _advice(_words(question, colors), question)
        reply |= {"advice": question.moves.index(move) if move else None, "reason": reason}
    return reply


def _words(question: Question, colors: Sequence[str]) -> Words:
    return Words(say_in(ENGLISH), question.referee.board, question.referee.rules, colors)


def _advice(words: Words, question: Question) -> tuple[Move | None, str]:
    if question.winners:
        return None, "the game is over"
    return advise(words, question.referee, question.position, question.moves)
