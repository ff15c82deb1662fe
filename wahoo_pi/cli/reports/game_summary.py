"""A game in plain sentences for a terminal: how it stands, and what happened in it."""

from collections.abc import Iterator
from itertools import islice

from wahoo_pi.parsing.spelling import printable
from wahoo_pi.records.export import board_terms, house_rules
from wahoo_pi.rules.board import BASE, Seat
from wahoo_pi.rules.events import Fixed, Played, RolledOff, Setup, Step
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.notation import write_position
from wahoo_pi.words.language import ENGLISH, say_in
from wahoo_pi.words.narration import finished_steps, is_robot, narrate
from wahoo_pi.words.vocabulary import Words


def player(setup: Setup, seat: Seat) -> str:
    """Such as "RED" or "Ana (RED)", in full and safe to print."""
    return _named(setup.colors[seat], setup.names[seat])


def _named(color: str, name: str) -> str:
    return printable(f"{name} ({color.upper()})" if name else color.upper())


def standing(game: Game) -> str:
    """Who has come home, and whose turn it is."""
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
    changes = house_rules(setup).items()
    return ", ".join(key if v == "true" else f"{key}={v}" for key, v in changes) or "classic"


def overview(game: Game) -> list[tuple[str, str]]:
    """Headings with their facts: the set-up, then where each color's marbles are."""
    setup = game.setup._replace(names=game.names)
    facts = [("Board", board_in_words(setup)), ("Rules", rules_in_words(setup))]
    if setup.own_die:
        facts.append(("Die", "the family's own"))
    if not game.state.roll_off:
        facts.append(("Position", write_position(setup.board, game.position)))
    for seat in sorted({*setup.playing, *game.position.playing}):
        bot = f", {game.last.bots[seat]} bot" if game.last.bots[seat] else ""
        facts.append((player(setup, seat) + bot, _marbles(game, seat)))
    return facts


def history(game: Game, last: int | None = None) -> Iterator[str]:
    """A line for each step that has not been undone, oldest first. A die face is written as [4]."""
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
    """Who holds the seat now. A robot goes by its color alone."""
    return _named(game.setup.colors[seat], "" if is_robot(game, seat) else game.names[seat])


def _step_line(words: Words, game: Game, step: Step) -> str:
    text = narrate(words, game, step, with_origin=True)
    match step.event:
        case Played(face=face) | RolledOff(face=face):
            return f"[{face}] {text}"
        case Fixed():
            return f"{text}: {write_position(game.setup.board, step.after.position)}"
    return text
