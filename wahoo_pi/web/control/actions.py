"""Tells a phone what it may do now, and reads the request that it sends."""

import json
import math
from contextlib import suppress
from typing import Any, Final

from wahoo_pi.config.settings import Settings
from wahoo_pi.rules.board import BASE, CENTER, Place, Seat
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.moves import Move
from wahoo_pi.rules.position import with_color
from wahoo_pi.screens import Choose, Screen
from wahoo_pi.ui import phone, signals
from wahoo_pi.ui.signals import Command, Denial, Denied, Snapshot
from wahoo_pi.web import holes
from wahoo_pi.web.control.people import read_change
from wahoo_pi.web.control.setup_form import read_form
from wahoo_pi.words.language import N_, Say, say_in
from wahoo_pi.words.marble_options import describe
from wahoo_pi.words.narration import Announcement, capitalized, player
from wahoo_pi.words.vocabulary import Words


def read_object(body: bytes) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(fields := json.loads(body), dict):
            return fields
    raise Denied(Denial.MALFORMED)


def read_code(fields: dict[str, Any]) -> str:
    if not isinstance(code := fields.get("code"), str):
        raise Denied(Denial.MALFORMED)
    return "".join(code.split())


def read_seen(fields: dict[str, Any]) -> float:
    """Return the seconds for which the page had shown its state. It sends milliseconds."""
    match fields.get("seen"):
        case None:
            return math.inf
        case int(milliseconds) if 0 <= milliseconds < 2**53:
            return milliseconds / 1000
    raise Denied(Denial.MALFORMED)


def read_action(  # noqa: C901 - It has a case for each action.
    fields: dict[str, Any], settings: Settings, snapshot: Snapshot
) -> signals.PhoneAction:
    """Read a request. Holes are named as on the board that `snapshot` shows."""
    if any(isinstance(fields.get(key), bool) for key in ("face", "seat", "steps", "turn", "game")):
        raise Denied(Denial.MALFORMED)
    match fields:
        case {"do": "face", "face": int(face)}:
            return signals.EnterFace(face)
        case {"do": "move", "from": str(origin), "to": str(to)}:
            return signals.PlayMove(_read_move(_game(snapshot), origin, to))
        case {"do": "winner", "seat": int(seat)}:
            return signals.NameWinner(seat)
        case {"do": "undo", "steps": int(steps)}:
            return signals.Undo(steps)
        case {"do": "fix", "marbles": list(colors), "turn": int() | None as turn}:
            return _read_fix(_game(snapshot), colors, turn)
        case {"do": "take_up", "game": int(number)}:
            return signals.TakeUpGame(number)
        case {"do": "start"}:
            return signals.StartGame(read_form(fields, settings, snapshot))
        case {"do": "people"}:
            return signals.ChangePeople(read_change(fields, snapshot.chosen.roster))
        case {"do": str(name)}:
            with suppress(ValueError):
                return signals.Command(name)
    raise Denied(Denial.MALFORMED)


def places_by_hole(game: Game, seat: Seat) -> dict[str, Place]:
    """Return the place of every hole in which a marble of this color can stand."""
    board = game.setup.board
    places = (*[CENTER] * game.setup.rules.shortcut, *range(board.home.stop))
    in_base = dict.fromkeys(holes.base(board, seat), BASE)
    return in_base | {holes.hole(board, seat, place): place for place in places}


def _game(snapshot: Snapshot) -> Game:
    if snapshot.game is None:
        raise Denied(Denial.NOT_NOW)
    return snapshot.game


def _read_move(game: Game, origin: str, to: str) -> Move:
    places = places_by_hole(game, game.keyed_seat)
    for move in game.moves:
        if (move.origin, move.to) == (places.get(origin), places.get(to)):
            return move
    raise Denied(Denial.NOT_NOW)


def _read_fix(game: Game, colors: list[Any], turn: Seat | None) -> signals.Fix:
    marbles = game.position.marbles
    counts = [len(names) if isinstance(names, list) else None for names in colors]
    if counts != list(map(len, marbles)) or turn not in (None, *game.position.playing):
        raise Denied(Denial.MALFORMED)
    for seat, names in enumerate(colors):
        places = places_by_hole(game, seat)
        if not all(isinstance(name, str) and name in places for name in names):
            raise Denied(Denial.WRONG_HOLE)
        marbles = with_color(marbles, seat, map(places.__getitem__, names))
    return signals.Fix(marbles, turn)


_LABELS: Final = {
    Command.GO_ON: N_("go on"),
    Command.CANCEL: N_("Cancel"),
    Command.CLOSE_MENU: N_("Close the menu"),
    Command.ROLL: N_("Roll the die"),
    Command.PASS: N_("Pass"),
    Command.AGAIN: N_("Another roll"),
    Command.SKIP: N_("Skip a player"),
    Command.WHO_WON: N_("Who won?"),
    Command.PLAY_ON: N_("Play for the next place"),
    Command.REMATCH: N_("play again"),
    Command.REDO: N_("Redo"),
    Command.STOP_DEMO: N_("Stop the demo"),
}


def offer(snapshot: Snapshot, state: str) -> dict[str, object]:
    say, game = say_in(snapshot.language), snapshot.game
    buttons: list[dict[str, object]] = []
    moves, undos = [], []
    for action in snapshot.offers:
        match action:
            case Command.GAME_BEFORE:
                pass  # The page draws it as Undo.
            case Command():
                has_two = action is Command.ROLL and _dice(snapshot) > 1
                label = say("Roll the dice") if has_two else capitalized(say(_LABELS[action]))
                buttons.append({"id": action.value, "label": label, "action": {"do": action.value}})
            case signals.EnterFace(face):
                request = {"do": "face", "face": face}
                buttons.append({"id": f"face{face}", "label": str(face), "action": request})
            case signals.PlayMove(move) if game:
                moves.append(_move(snapshot.words_of(game), game, move, snapshot.screen))
            case signals.NameWinner(seat) if game:
                label = snapshot.words_of(game).who(seat)
                request = {"do": "winner", "seat": seat}
                buttons.append({"id": f"winner{seat}", "label": label, "action": request})
            case signals.Undo(steps):
                undos.append(steps)
    closed = phone.why_closed(snapshot)
    return {
        "state": state,
        "closed": say(closed.phrase) if closed else None,
        "buttons": buttons,
        "moves": moves,
        "stays": _stays(snapshot.words_of(game), game) if game and moves else [],
        "rolled": _rolled(say, snapshot) if moves else None,
        "mayStart": signals.StartGame in snapshot.offers,
        "noGame": game is None and not buttons and signals.StartGame in snapshot.offers,
        "undo": _undo(say, undos) if undos else _game_before(say, snapshot),
        "fix": _fix(game) if game and signals.Fix in snapshot.offers else None,
    }


def _rolled(say: Say, snapshot: Snapshot) -> str | None:
    """Say whose roll waits, if the box's own screen is about something else."""
    game = snapshot.game
    if isinstance(snapshot.screen, Choose) or game is None:
        return None
    who = player(snapshot.words_of(game), game, game.position.turn)
    return capitalized(Announcement(game.state.roll, who).heading(say))


def _stays(words: Words, game: Game) -> list[dict[str, object]]:
    """List the marbles that cannot move, each with its holes and the rule that stops it."""
    (marbles, turn), seat = game.position, game.keyed_seat
    own = holes.occupied(game.referee, marbles)[seat]
    return [
        {"keys": marble.keys, "holes": [own[key - 1] for key in marble.keys], "text": way.text}
        for marble in game.options
        for way in describe(words, marble, seat, turn)
        if way.move is None
    ]


def _dice(snapshot: Snapshot) -> int:
    """Return how many dice a roll throws. With no game, the box is a die only."""
    if game := snapshot.game:
        return game.setup.dice.number if game.setup.dice else 1
    return snapshot.chosen.dice


def _move(words: Words, game: Game, move: Move, screen: Screen) -> dict[str, object]:
    board, seat = game.setup.board, move.seat
    count = game.position.marbles[seat].count(BASE) if move.origin == BASE else 1
    origins = [holes.hole(board, seat, move.origin, slot) for slot in range(count)]
    to = holes.hole(board, seat, move.to)
    marble = next(marble for marble in game.options if move in marble.moves)
    ways = describe(words, marble, seat, game.position.turn)
    keys = marble.keys
    if isinstance(screen, Choose) and screen.ways:  # The box's keys stand for one marble's ways.
        keys = tuple(key for key, way in enumerate(screen.ways, 1) if way == move)
    return {
        "from": origins,
        "to": to,
        "keys": keys,
        "label": next(way.in_full for way in ways if way.move == move),
        "action": {"do": "move", "from": origins[0], "to": to},
    }


def _undo(say: Say, choices: list[int]) -> dict[str, object]:
    most, asks = choices[0], len(choices) > 1
    labels = [say("Yes, all {count}", count=most), say("Only the last")] if asks else [say("Undo")]
    return {
        "question": say("Undo {count} rolls?", count=most) if asks else None,
        "answers": [
            {"label": label, "action": {"do": "undo", "steps": steps}}
            for label, steps in zip(labels, choices, strict=True)
        ],
    }


def _game_before(say: Say, snapshot: Snapshot) -> dict[str, object] | None:
    if Command.GAME_BEFORE not in snapshot.offers:
        return None
    answer = {"label": say("Yes, go to it"), "action": {"do": Command.GAME_BEFORE.value}}
    return {"question": say("The game before?"), "answers": [answer]}


def _fix(game: Game) -> dict[str, object]:
    """`basis` changes whenever the game does, so that a fix in the making can follow it."""
    playing, seats = game.position.playing, range(game.setup.board.seats)
    allowed = [list(places_by_hole(game, seat)) if seat in playing else [] for seat in seats]
    return {"holes": allowed, "turns": playing, "basis": hash((len(game.log), game.position))}
