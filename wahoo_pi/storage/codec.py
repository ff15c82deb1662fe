"""A game's set-up and entries as JSON values. A change here needs a new database.VERSION."""

import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from functools import lru_cache
from typing import Any, Final

from wahoo_pi.rules import events
from wahoo_pi.rules.board import Board
from wahoo_pi.rules.dice import Dice
from wahoo_pi.rules.events import Entry, Event, Outcome, Played, Setup
from wahoo_pi.rules.house_rules import Rules
from wahoo_pi.rules.moves import Move
from wahoo_pi.rules.position import Position
from wahoo_pi.rules.turns import RollOff, State
from wahoo_pi.storage.checksums import value_of

_EVENTS: Final[dict[str, type[Event]]] = {
    "started": events.Started,
    "rolled_off": events.RolledOff,
    "rolled": events.Rolled,
    "played": events.Played,
    "thrown": events.Thrown,
    "turn_given": events.TurnGiven,
    "winner_named": events.WinnerNamed,
    "fixed": events.Fixed,
    "left": events.Left,
    "seated": events.Seated,
    "seat_taken": events.SeatTaken,
    "played_on": events.PlayedOn,
    "undone": events.Undone,
    "redone": events.Redone,
    "resumed": events.Resumed,
    "abandoned": events.Abandoned,
}
_NAMES: Final = {kind: name for name, kind in _EVENTS.items()}


def write_setup(setup: Setup) -> dict[str, Any]:
    return setup._asdict() | {"board": asdict(setup.board), "rules": asdict(setup.rules)}


@lru_cache(maxsize=64)
def read_setup(text: str) -> Setup:
    """From JSON. Cached, as the same people often play again."""
    value = json.loads(text)
    parts = {key: _frozen(part) for key, part in value.items()}
    parts["board"], parts["rules"] = _board_and_rules(json.dumps([value["board"], value["rules"]]))
    if parts.get("dice"):
        parts["dice"] = Dice(*parts["dice"])
    return Setup(**parts)


@lru_cache(maxsize=32)
def _board_and_rules(text: str) -> tuple[Board, Rules]:
    """Cached, as a table plays most of its games the same way."""
    board, rules = json.loads(text)
    return Board(**board), Rules(**{key: _frozen(rule) for key, rule in rules.items()})


def write_entry(entry: Entry) -> list[Any]:
    event = entry.event
    details = [getattr(event, field.name) for field in fields(event)]
    plain = [detail.value if isinstance(detail, Outcome) else detail for detail in details]
    return [[_NAMES[type(event)], *plain], *entry[1:]]


def read_entry(value: list[Any]) -> Entry:
    event, state, last_live, bots, queued_faces, tally, *newcomers = value
    return Entry(
        _read_event(*event),
        _read_state(*state),
        last_live,
        tuple(bots),
        tuple(queued_faces),
        tuple(tally),
        *map(tuple, newcomers),  # format 1 has none
    )


def _read_state(
    position: Any,
    sixes: int,
    over: Any,
    roll: int | None,
    roll_off: Any,
    places: Any = None,
    tries: int = 0,
) -> State:
    marbles, turn = position
    opening = roll_off and RollOff(*_frozen(roll_off))
    state = State(Position(tuple(map(tuple, marbles)), turn), sixes, bool(over), roll, opening)
    if places is None and over:  # format 1 lists the winners there, and has no places
        others = [seat for seat in state.position.playing if seat not in over]
        places = [over, others] if len(others) == len(over) else [over]
    return state._replace(places=_frozen(places or []), tries=tries)


def _read_event(name: str, *details: Any) -> Event:
    if _EVENTS[name] is Played:
        seat, face, move, outcome = details
        return Played(seat, face, move and Move(*move), Outcome(outcome))
    return _EVENTS[name](*map(_frozen, details))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class SavedEntries(Sequence[Entry]):
    """Checked lines, each decoded when it is first asked for.

    They are all in memory, so a game needs neither the disk nor the thread that read it.
    """

    def __init__(self, lines: Sequence[bytes]) -> None:
        self._lines = lines
        self._decoded: dict[int, Entry] = {}

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, at: int) -> Entry:  # type: ignore[override]  # a log is never sliced
        if at not in self._decoded:
            self._decoded[at] = read_entry(value_of(self._lines[at]))
        return self._decoded[at]
