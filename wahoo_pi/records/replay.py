"""This module plays a record through the rules, line by line."""

import re
from collections.abc import Callable, Iterable
from itertools import chain, product
from typing import Final

from wahoo_pi.records.export import color_word, write_places
from wahoo_pi.records.line_syntax import RecordLine, lines_of, on_line, unquoted
from wahoo_pi.records.roll_lines import read_seat, rolled, thrown
from wahoo_pi.records.setup_lines import KEYS, SetupLines, read_bot, setup_term
from wahoo_pi.rules.board import Seat
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Log, Setup, Undone
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.notation import EXAMPLE, read_marbles
from wahoo_pi.rules.position import sides
from wahoo_pi.words.colors import KNOWN
from wahoo_pi.words.spelling import ALIKE, likeness, quoted_value
from wahoo_pi.words.values import read_whole

MAX_UNDONE: Final = 2_000
"""At most this many undone rolls may wait to come back, because every entry lists them."""
MAX_UNDO_STEPS: Final = 50_000
"""A record's undos may take back this many steps in all, because each step is walked through."""
BOX_UNDO_STEPS, BOX_WAITING = 500_000, 5_000_000
"""A box's own record may undo this many steps, and list this many waiting rolls over all entries.

No table comes near either. They keep a forged backup from taking all the time and memory there is.
"""

_FORMS: Final = {
    "rolls": "red rolls 3: 12 to 15",
    "plays": "red plays 3: 12 to 15",
    "leaves": "red leaves",
    "is": "red is bot expert",
    "becomes": 'red becomes person, name "Ana"',
    "joins": "red joins as bot expert",
    "next": "next: blue",
    "wins": "red wins",
    "undo": "undo 2",
    "redo": "redo",
    "call": f"call {EXAMPLE}",
    "play": "play on",
    "resume": "resume",
    "places": "places: red, blue, green",
    "fix": f"fix {EXAMPLE}",
    "abandon": "abandon",
    "winner": "winner: red",
}
_PLAIN_ACTIONS: Final = {
    "play on": Game.play_on,
    "redo": Game.redo,
    "abandon": Game.abandon,
    "resume": Game.resume,
}
_SAID_OF_A_SEAT: Final = ("rolls", "plays", "leaves", "is", "becomes", "joins", "wins")


class Replay:
    """A replay's `game` holds the legal part of the record, even after `play` has raised.

    A record that a box wrote is not `limited`, because a box lets a game grow to any length.
    """

    def __init__(self, text: str, limited: bool = True) -> None:
        self._limited = limited
        self._lines = lines_of(text, limited)
        self._setup = self._read_setup()
        self._entries = list(Game.start(self._setup).log)

    @property
    def game(self) -> Game:
        # A log that grew by `then` would be copied for every line, which takes quadratic time.
        return Game(self._setup, Log(self._entries))

    def play(self, give_way: Callable[[], None] = lambda: None) -> Game:
        """Return the whole game. Raise BadLine at the first line that the rules do not allow.

        `give_way` is called before each line, so that a thread in the background can wait there.
        """
        undo_steps = waiting = 0
        for line in self._lines:
            give_way()
            with on_line(line.number):
                added = [after.last for after in _played(self.game, line)]
                undo_steps += sum(e.event.steps for e in added if isinstance(e.event, Undone))
                waiting += sum(len(entry.queued_faces) for entry in added)
                if not self._limited and (undo_steps > BOX_UNDO_STEPS or waiting > BOX_WAITING):
                    raise WahooError("its undos are past the limit for any game")
                if self._limited and added:
                    _check_undos(undo_steps, len(added[-1].queued_faces))
                self._entries += added
        return self.game

    def _read_setup(self) -> Setup:
        setup_lines = SetupLines()
        for line in self._lines:
            if _is_play(line):
                self._lines = chain([line], self._lines)
                break
            with on_line(line.number):
                term = setup_term(line)
                if term is None:
                    raise _not_understood(line)
                setup_lines.add(line.number, *term)
        return setup_lines.setup()


def _check_undos(steps: int, waiting: int) -> None:
    if waiting > MAX_UNDONE:
        raise WahooError(f"at most {MAX_UNDONE:,} undone rolls may wait to come back")
    if steps > MAX_UNDO_STEPS:
        raise WahooError(
            f"a record's undos may take back at most {MAX_UNDO_STEPS:,} steps in all",
            "delete each undo that a redo follows, and that redo",
        )


def _is_play(line: RecordLine) -> bool:
    if line.words[:2] == ["play", "on"]:
        return not line.words[2:]  # With a value after it, "play on" sets the rule.
    return any(word in (*_FORMS, "winners") for word in _words_of_play(line)[:2])


def _words_of_play(line: RecordLine) -> list[str]:
    """Return a line's words without the "seat" of "seat 1 rolls 3"."""
    match line.words:
        case ["seat", who, verb, *rest] if verb in _SAID_OF_A_SEAT:
            return [who, verb, *rest]
    return line.words


def _played(game: Game, line: RecordLine) -> Iterable[Game]:  # noqa: C901 - a case a line
    """Return the game after each entry that the line adds."""
    match _words_of_play(line):
        case [who, "rolls", *faces] if game.setup.dice:
            return [thrown(game, who, faces)]
        case ["next", who]:
            return [game.give_turn(read_seat(game, who))]
        case [who, "wins"]:
            return [game.name_winner(read_seat(game, who))]
        case [who, "rolls" | "plays" as verb, face, *result]:
            return rolled(game, who, verb, face, result)
        case [who, "leaves" | "is" | "becomes" | "joins" as verb, *player]:
            return [_reseated(game, read_seat(game, who), verb, player, line)]
        case ["undo", *steps] if len(steps) < 2:
            return [_undone(game, steps[0] if steps else "1")]
        case ["fix" | "call" as verb, _, *_]:
            return [_fixed(game, line.text[len(verb) :], spends_roll=verb == "call")]
        case ["winner" | "winners", *who] if 0 < len(who) <= 3:  # The most is "red and green".
            _check_winners(game, who)
            return []
        case ["places", *who] if who:
            _check_places(game, who)
            return []
        case words if action := _PLAIN_ACTIONS.get(" ".join(words)):
            return [action(game)]
    raise _not_understood(line)


def _reseated(game: Game, seat: Seat, verb: str, player: list[str], line: RecordLine) -> Game:
    match verb, *player:
        case ["leaves"]:
            return game.leave(seat)
        case ["is", "bot", bot]:
            return game.seat_for_good(seat, read_bot(bot))
        case ["is", "person"]:
            return game.seat_for_good(seat, None)
        case ["joins", *_] | ["becomes", _, *_]:
            return _seat_taken(game, seat, verb, player, line)
    raise _not_understood(line)


def _seat_taken(game: Game, seat: Seat, verb: str, player: list[str], line: RecordLine) -> Game:
    color, plays = color_word(game.setup, seat), seat in game.position.playing
    if plays and verb == "joins":
        raise WahooError(f"{color} is playing already", 'write "becomes" for a change of player')
    if not plays and verb == "becomes":
        raise WahooError(f"{color} is not playing", 'write "joins" for a late arrival')
    name = None
    if player[-2:-1] == ["name"]:
        name, player = unquoted(line.typed[-1]), player[:-2]
    match player[1:] if player[:1] == ["as"] else player:
        case [] | ["person"]:
            return game.take_seat(seat, None, name)
        case ["bot", bot]:
            return game.take_seat(seat, read_bot(bot), name)
    raise _not_understood(line)


def _undone(game: Game, steps: str) -> Game:
    return game.undo(read_whole("undo", steps, range(1, max(MAX_UNDONE, len(game.log)) + 1)))


def _fixed(game: Game, text: str, spends_roll: bool) -> Game:
    """Return the game after a fix to a position, whose seat to play may be left out."""
    position = text.lstrip().lstrip(":=")
    marbles, turn = position, None
    match position.rsplit(maxsplit=1):
        case [places, seat] if re.fullmatch("[0-9]{1,2}", seat) and places[-1] not in ",/":
            marbles, turn = places, int(seat) - 1
    return game.fix(read_marbles(game.setup.board, marbles), turn, spends_roll)


def _check_winners(game: Game, who: list[str]) -> None:
    winners = game.state.winners
    if {read_seat(game, word) for word in who if word != "and"} != set(winners):
        names = " and ".join(color_word(game.setup, seat) for seat in winners)
        raise WahooError(f"{names} won this game" if winners else "nobody has won yet")


def _check_places(game: Game, who: list[str]) -> None:
    seats = [read_seat(game, word) for word in who if word != "and"]
    places = game.state.places
    if not places:
        raise WahooError("nobody has won yet")
    claimed = sides(game.setup.board, game.setup.rules, seats)
    if tuple(claimed) != places or len(seats) != sum(map(len, places)):
        raise WahooError(f"the places are {write_places(game)}")


def _not_understood(line: RecordLine) -> WahooError:
    if term := setup_term(line):
        return WahooError(f"{term[0]} belongs in the set-up", "move it above the first roll")
    pairs = product(line.words[:2], (*_FORMS, *KEYS))
    alike, meant = max(
        (0 if word in KNOWN else likeness(word, known), known) for word, known in pairs
    )
    unread = f"cannot read {quoted_value(line.text)}"
    if alike < ALIKE:
        return WahooError(unread, f'write a line like "board: six" or "{_FORMS["rolls"]}"')
    if meant not in _FORMS:
        return WahooError(unread, f'did you mean "{meant}"?')
    if alike < 1:
        return WahooError(unread, f'did you mean "{meant}", as in "{_FORMS[meant]}"?')
    return WahooError(unread, f'write it like "{_FORMS[meant]}"')
