"""Puts games into words for the commands."""

from collections.abc import Iterator
from itertools import islice

import click
from rich.cells import cell_len, set_cell_size

from wahoo_pi.records.export import board_terms, dice_terms, house_rules
from wahoo_pi.rules.board import BASE, Seat
from wahoo_pi.rules.events import Fixed, Played, RolledOff, Setup, Step, Thrown
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.notation import write_position
from wahoo_pi.ui.signals import Tally
from wahoo_pi.words.language import ENGLISH, say_in
from wahoo_pi.words.narration import finished_steps, is_robot, narrate
from wahoo_pi.words.spelling import printable
from wahoo_pi.words.vocabulary import Words


def player(setup: Setup, seat: Seat) -> str:
    """Return a name such as "RED" or "Ana (RED)", in full and safe to print."""
    return _named(setup.colors[seat], setup.names[seat])


def _named(color: str, name: str) -> str:
    return printable(f"{name} ({color.upper()})" if name else color.upper())


def standing(game: Game) -> str:
    """Say who has come home, and whose turn it is."""
    state = game.state
    homes = [" and ".join(_holder(game, seat) for seat in side) for side in game.sides_home]
    parts = [f"{homes[0]} won", *(f"then {side}" for side in homes[1:])] if homes else []
    if game.abandoned:
        parts.append("abandoned")
    elif state.roll_off:
        parts.append(f"{_holder(game, game.position.turn)} to roll for who starts")
    elif not state.over:
        to_play = _holder(game, game.position.turn)
        parts.append(f"{to_play} to play a {state.roll}" if state.roll else f"{to_play} to roll")
    return ", ".join(parts)


def board_in_words(setup: Setup) -> str:
    terms = board_terms(setup.board)
    return ", ".join([str(terms.pop("board")), *(f"{key}={value}" for key, value in terms.items())])


def rules_in_words(setup: Setup) -> str:
    if terms := dice_terms(setup):
        return ", ".join(["dice and turns", *(f"{key}={value}" for key, value in terms.items())])
    changes = house_rules(setup).items()
    return ", ".join(key if v == "true" else f"{key}={v}" for key, v in changes) or "classic"


def overview(game: Game) -> list[tuple[str, str]]:
    """Give each heading its facts: the set-up, then where each color's marbles are."""
    setup = game.setup._replace(names=game.names)
    if setup.dice:
        players = ", ".join(player(setup, seat) for seat in game.position.playing)
        return [("Rules", rules_in_words(setup)), ("Players", players)]
    facts = [("Board", board_in_words(setup)), ("Rules", rules_in_words(setup))]
    if setup.own_die:
        facts.append(("Die", "the family's own"))
    if not game.state.roll_off:
        facts.append(("Position", write_position(setup.board, game.position)))
    for seat in sorted({*setup.playing, *game.position.playing}):
        bot = f", {game.last.bots[seat]} bot" if game.last.bots[seat] else ""
        facts.append((player(setup, seat) + bot, _marbles(game, seat)))
    return facts


def show_overview(game: Game) -> None:
    facts = overview(game)
    width = max(cell_len(heading) for heading, _ in facts)
    for heading, fact in facts:
        click.echo(f"{set_cell_size(heading, width)}  {fact}")


def games_and_people(tally: Tally) -> str:
    games = "1 game" if tally.games == 1 else f"{tally.games:,} games"
    return f"{games} and {'1 person' if tally.people == 1 else f'{tally.people:,} people'}"


def history(game: Game, last: int | None = None) -> Iterator[str]:
    """Give a line for each step that still stands, oldest first. A face is written as [4]."""
    words = Words.of_game(say_in(ENGLISH), game)
    for step in reversed(list(islice(finished_steps(game), last))):
        yield printable(_step_line(words, game, step))


def _marbles(game: Game, seat: Seat) -> str:
    words = Words.of_game(say_in(ENGLISH), game)
    places = game.referee.ranked(game.position.marbles, seat)
    named = [words.place(seat, place) for place in places if place != BASE]
    if BASE in places:
        named.append(f"{places.count(BASE)} in base")
    return printable(", ".join(named)) or "has left"


def _holder(game: Game, seat: Seat) -> str:
    """Name whoever holds the seat now. A robot goes by its color alone."""
    return _named(game.setup.colors[seat], "" if is_robot(game, seat) else game.names[seat])


def _step_line(words: Words, game: Game, step: Step) -> str:
    text = narrate(words, game, step, with_origin=True)
    match step.event:
        case Played(face=face) | RolledOff(face=face):
            return f"[{face}] {text}"
        case Thrown(faces=faces):
            return " ".join([*(f"[{face}]" for face in faces), text])
        case Fixed():
            return f"{text}: {write_position(game.setup.board, step.after.position)}"
    return text
