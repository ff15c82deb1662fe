"""This module reads a record's set-up lines: the board, the rules, the die and the seats."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from wahoo_pi.records.line_syntax import RecordLine, is_quoted, on_line, unquoted
from wahoo_pi.rules.board import MAX_SEATS, Seat
from wahoo_pi.rules.dice import DICE_COUNTS, Dice, ExtraRoll
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Setup
from wahoo_pi.rules.house_rules import RULE_KEYS
from wahoo_pi.rules.position import check_seats
from wahoo_pi.words.colors import KNOWN, for_seats
from wahoo_pi.words.spelling import fold, quoted_value
from wahoo_pi.words.values import (
    BOARD_KEYS,
    CUSTOM,
    SHAPE_KEYS,
    dice_for,
    match_spelling,
    read_board,
    read_choice,
    read_count,
    read_extra_roll,
    read_rule_keys,
    read_rules,
    read_whole,
)
from wahoo_pi.words.vocabulary import BOT_NAMES

KEYS: Final = ("board", *BOARD_KEYS, "preset", *RULE_KEYS, "die", "dice", "extra_roll", "seat")

_LONGEST_KEY: Final = 4  # A key that is typed with spaces has at most this many words.
_SEAT_EXAMPLE: Final = 'seat 1: red, name "Ana", bot expert'


class _SeatLine(NamedTuple):
    color: str
    name: str = ""
    bot: str | None = None
    empty: bool = False


def setup_term(line: RecordLine) -> tuple[str, Sequence[str]] | None:
    """Return the key of a set-up line and the words after it, or None for any other line."""
    for length in range(_LONGEST_KEY, 0, -1):
        if key := match_spelling("_".join(line.typed[:length]), KEYS):
            return key, line.typed[length:]
    return None


def read_bot(word: str) -> str:
    return read_choice("bot", unquoted(word), BOT_NAMES)


class SetupLines:
    """This gathers set-up lines. Each is checked as it comes, and `setup` checks them together."""

    def __init__(self) -> None:
        self._board: dict[str, object] = {}
        self._rules: dict[str, object] = {}
        self._own_die = False
        self._dice: int | None = None
        self._extra_roll: ExtraRoll = ()
        self._seat_lines: dict[Seat, _SeatLine] = {}
        self._lines: dict[str, int] = {}

    def add(self, number: int, key: str, words: Sequence[str]) -> None:
        value = " ".join(map(unquoted, words))
        if key == "seat":
            key = f"seat {self._add_seat(words) + 1}"
        elif not value:
            raise WahooError(f"{key} needs a value")
        elif key == "die":
            self._own_die = read_choice(key, value, ("electronic", "own")) == "own"
        elif key == "dice":
            self._dice = read_whole(key, value, DICE_COUNTS, "1 or 2")
        elif key == "extra_roll":
            self._extra_roll = read_extra_roll(key, value)
        elif key in SHAPE_KEYS:
            self._board[key] = read_count(key, value)
        elif key == "board" or key in BOARD_KEYS:
            self._add_board_key("name" if key == "board" else key, value)
        else:
            self._rules |= read_rule_keys({key: value})
        if key in self._lines:
            raise WahooError(f"{key} was already given on line {self._lines[key]}", "keep one")
        self._lines[key] = number

    def setup(self) -> Setup:
        """Return the set-up. If no seat is listed, all play; otherwise the unlisted are empty."""
        with on_line(self._last_of("board", *BOARD_KEYS)):
            board = read_board(self._board)
        with on_line(self._last_of("preset", *RULE_KEYS)):
            rules = read_rules(self._rules, board)
        for seat in self._seat_lines:
            with on_line(self._last_of(f"seat {seat + 1}")):
                read_whole("seat", seat + 1, range(1, board.seats + 1))
        seat_lines = self._all_seats(board.seats)
        playing = tuple(seat for seat, seat_line in enumerate(seat_lines) if not seat_line.empty)
        with on_line(self._last_of(*self._lines)):
            check_seats(board, rules, playing)
        colors, names, bots, _ = zip(*seat_lines, strict=True)
        return Setup(board, rules, playing, colors, names, bots, self._own_die, dice=self._turns())

    def _turns(self) -> Dice | None:
        """Return the rules of dice and turns, if a line has given one of them."""
        if self._lines.keys().isdisjoint(("dice", "extra_roll")):
            return None
        with on_line(self._last_of("dice", "extra_roll")):
            if self._rules or self._own_die or any(each.bot for each in self._seat_lines.values()):
                raise WahooError(
                    "a game of dice and turns has no house rules, bots or own die", "take them out"
                )
            return dice_for(self._dice, self._extra_roll)

    def _add_board_key(self, key: str, value: str) -> None:
        if fold(value) != CUSTOM or key != "name":  # A custom board waits for its counts.
            read_board({key: value})
        self._board[key] = value

    def _add_seat(self, words: Sequence[str]) -> Seat:
        if len(words) < 2:
            raise WahooError(f"a seat needs its number and color, as in: {_SEAT_EXAMPLE}")
        seat = read_whole("seat", words[0], range(1, MAX_SEATS + 1)) - 1
        seat_line = _read_seat_line(*words[1:])
        if any(
            fold(c.color) == fold(seat_line.color) for s, c in self._seat_lines.items() if s != seat
        ):
            raise WahooError(
                f"two seats are {quoted_value(seat_line.color)}", "each needs its own color"
            )
        self._seat_lines[seat] = seat_line
        return seat

    def _all_seats(self, seats: int) -> list[_SeatLine]:
        taken = [fold(seat_line.color) for seat_line in self._seat_lines.values()]
        spare = iter(for_seats(taken, seats)[len(taken) :])
        return [
            self._seat_lines.get(seat) or _SeatLine(next(spare), empty=bool(self._seat_lines))
            for seat in range(seats)
        ]

    def _last_of(self, *keys: str) -> int:
        return max((self._lines[key] for key in keys if key in self._lines), default=1)


def _read_seat_line(color: str, *details: str) -> _SeatLine:
    if not fold(unquoted(color)):
        raise WahooError(f"a seat needs a color, as in: {_SEAT_EXAMPLE}")
    known = not is_quoted(color) and fold(color) in KNOWN
    seat_line = _SeatLine(fold(color) if known else unquoted(color))
    words = iter(details)
    for word in words:
        match word.lower():
            case "empty":
                seat_line = seat_line._replace(empty=True)
            case "name" if name := next(words, ""):
                seat_line = seat_line._replace(name=unquoted(name))
            case "bot" if bot := next(words, ""):
                seat_line = seat_line._replace(bot=read_bot(bot))
            case _:
                raise WahooError(
                    f"{quoted_value(unquoted(word))} is out of place",
                    f"put a color or name of several words in quotes, as in: {_SEAT_EXAMPLE}",
                )
    return seat_line
