"""This module writes a game as a record that a person could have typed. replay.py reads it."""

from collections.abc import Iterator, Sequence
from typing import Final

from wahoo_pi.records.line_syntax import TITLE, VERSION, quoted
from wahoo_pi.rules.board import DEFAULT_MARBLES, Board, Seat
from wahoo_pi.rules.dice import DOUBLES
from wahoo_pi.rules.events import (
    Abandoned,
    Entry,
    Event,
    Fixed,
    Left,
    Outcome,
    Played,
    PlayedOn,
    Redone,
    Resumed,
    Rolled,
    RolledOff,
    Seated,
    SeatTaken,
    Setup,
    Thrown,
    TurnGiven,
    Undone,
    WinnerNamed,
)
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import CLASSIC
from wahoo_pi.rules.moves import Move
from wahoo_pi.rules.notation import write_marbles, write_place
from wahoo_pi.words.colors import KNOWN
from wahoo_pi.words.values import CLOCKWISE, COUNTS, CUSTOM, board_keys, write_rules

_PLAIN_LINES: Final[dict[type[Event], str]] = {
    PlayedOn: "play on",
    Redone: "redo",
    Abandoned: "abandon",
    Resumed: "resume",
}


def write_record(game: Game) -> str:
    """Return the whole game, with all that was undone."""
    return "".join(f"{line}\n" for line in _lines(game, list(game.log)))


def record_lines(game: Game) -> Iterator[str]:
    """Yield a record that players may see, as it gives away no roll to come.

    While undone faces wait to come back, it leaves out all the play that was undone.
    """
    entries = list(game.log)
    if game.last.queued_faces:
        live = {0, *(step.at for step in game.steps_back())}
        entries = [e for at, e in enumerate(entries) if at in live or isinstance(e.event, Seated)]
        entries += [game.last] if game.abandoned else []
    return _lines(game, entries)


def _lines(game: Game, entries: Sequence[Entry]) -> Iterator[str]:
    setup = game.setup
    die = {"die": "own" if setup.own_die else "electronic"}
    terms = board_terms(setup.board) | house_rules(setup) | (dice_terms(setup) or die)
    yield from [
        f"{TITLE} {VERSION}",
        *(f"{key}: {value}" for key, value in terms.items()),
        *(_seat(setup, seat) for seat in range(setup.board.seats)),
        "",
    ]
    yield from _play(setup, entries)
    if winners := game.state.winners:
        yield f"winner: {', '.join(color_word(setup, seat) for seat in winners)}"
    if _played_for_places(game):
        yield f"places: {write_places(game)}"


def write_places(game: Game) -> str:
    """Return the places in words, such as "red and green, blue and yellow"."""
    return ", ".join(
        " and ".join(color_word(game.setup, seat) for seat in side) for side in game.state.places
    )


def _played_for_places(game: Game) -> bool:
    """Return whether the places say more than the winner does."""
    state = game.state
    return len(state.places) > (1 if state.racing else 2)


def board_terms(board: Board) -> dict[str, object]:
    """Return the board's name, and whatever the name does not say."""
    keys = board_keys(board)
    name = keys.pop("name")
    understood = {"marbles": DEFAULT_MARBLES, "direction": CLOCKWISE}
    if name != CUSTOM:
        understood |= {key: keys[key] for key in COUNTS}
    return {"board": name} | {k: value for k, value in keys.items() if value != understood.get(k)}


def house_rules(setup: Setup) -> dict[str, str]:
    """Return the rules that are not classic, as `--rule` takes them."""
    classic = write_rules(CLASSIC, setup.board)
    return {
        key: (",".join(map(str, value)) or "none")
        if isinstance(value, list)
        else str(value).lower()
        for key, value in write_rules(setup.rules, setup.board).items()
        if value != classic[key]
    }


def dice_terms(setup: Setup) -> dict[str, str]:
    """Return the rules of a game of dice and turns, or nothing for any other game."""
    if not setup.dice:
        return {}
    number, extra = setup.dice
    written = DOUBLES if extra == DOUBLES else ",".join(map(str, extra))
    return {"dice": str(number), "extra_roll": written or "none"}


def _seat(setup: Setup, seat: Seat) -> str:
    parts = [color_word(setup, seat)]
    if setup.names[seat]:
        parts.append(f"name {quoted(setup.names[seat])}")
    if setup.bots[seat]:
        parts.append(f"bot {setup.bots[seat]}")
    if seat not in setup.playing:
        parts.append("empty")
    return f"seat {seat + 1}: {', '.join(parts)}"


def _play(setup: Setup, log: Sequence[Entry]) -> Iterator[str]:
    """Yield the lines of play. A roll and the choice that follows it at once share a line."""
    for at in range(1, len(log)):
        before, event = log[at - 1], log[at].event
        if (
            isinstance(event, Rolled)
            and at + 1 < len(log)
            and isinstance(log[at + 1].event, Played)
        ):
            continue
        yield _line(setup, before, event)


def _line(setup: Setup, before: Entry, event: Event) -> str:  # noqa: C901 - a case an event
    match event:
        case RolledOff(seat, face) | Rolled(seat, face):
            return f"{color_word(setup, seat)} rolls {face}"
        case Played(seat, face):
            waited = before.state.roll is not None and not isinstance(before.event, Rolled)
            verb = "plays" if waited else "rolls"
            return f"{color_word(setup, seat)} {verb} {face}: {write_result(setup, event)}"
        case Thrown(seat, faces):
            return f"{color_word(setup, seat)} rolls {' and '.join(map(str, faces))}"
        case TurnGiven(seat):
            return f"next: {color_word(setup, seat)}"
        case WinnerNamed(seat):
            return f"{color_word(setup, seat)} wins"
        case Fixed(marbles, turn, spends_roll):
            whose_turn = "" if turn is None else f" {turn + 1}"
            verb = "call" if spends_roll else "fix"
            return f"{verb} {write_marbles(setup.board, marbles)}{whose_turn}"
        case Left(seat):
            return f"{color_word(setup, seat)} leaves"
        case Seated(seat, bot):
            return f"{color_word(setup, seat)} is {_player(bot)}"
        case SeatTaken(seat, bot, name):
            verb = "becomes" if seat in before.state.position.playing else "joins as"
            named = "" if name is None else f", name {quoted(name)}"
            return f"{color_word(setup, seat)} {verb} {_player(bot)}{named}"
        case Undone(steps):
            return "undo" if steps == 1 else f"undo {steps}"
    return _PLAIN_LINES[type(event)]


def _player(bot: str | None) -> str:
    return f"bot {bot}" if bot else "person"


def write_result(setup: Setup, played: Played) -> str:
    move = move_words(setup, played.seat, played.move) if played.move else ""
    if played.outcome is Outcome.THIRD_SIX:
        return f"third six, {move}" if move else "third six"
    return move or ("pass" if played.outcome is Outcome.PASSED else "no move")


def move_words(setup: Setup, roller: Seat, move: Move) -> str:
    """Return words such as "12 to 15, bumps blue". A partner's marble has its color in front."""
    owner = "" if move.seat == roller else f"{color_word(setup, move.seat)} "
    bump = "" if move.bumps is None else f", bumps {color_word(setup, move.bumps)}"
    origin, to = (write_place(setup.board, place) for place in (move.origin, move.to))
    return f"{owner}{origin} to {to}{bump}"


def color_word(setup: Setup, seat: Seat) -> str:
    color = setup.colors[seat]
    return color if color in KNOWN else quoted(color)
