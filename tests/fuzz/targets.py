"""What each parser must do with any bytes: give a result that holds up, or a clear error."""

import json
import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from wahoo_pi.cli.moves import explanation
from wahoo_pi.config.config_file import load
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.remembered import in_force, to_store
from wahoo_pi.config.settings import Settings, Web
from wahoo_pi.records import line_syntax
from wahoo_pi.records.export import write_record
from wahoo_pi.records.fixed_json import MAX_LINE, Question, answer, ask, read_question
from wahoo_pi.records.replay import Replay
from wahoo_pi.rules.board import STANDARD
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Setup
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import FACES, Rules
from wahoo_pi.rules.notation import read_position, write_position
from wahoo_pi.sim.script import read_keys
from wahoo_pi.ui import machine
from wahoo_pi.ui.signals import Act, Deny, FromPhone, PhoneAction, Remember
from wahoo_pi.web.control.actions import read_action, read_object
from wahoo_pi.words.colors import for_seats
from wahoo_pi.words.language import ENGLISH, say_in
from wahoo_pi.words.spelling import printable
from wahoo_pi.words.textfile import json_lines, read_text
from wahoo_pi.words.vocabulary import Words

LONGEST_MESSAGE = 600

CONFIG = """\
language = "pt-BR"
profile = "waveshare"
[display]
address = 0x3D
rotate = 180
[buttons]
keys = [5, 6, 19, 26]
library = "rpigpio"
[outputs]
buzzer = 12
lamps = [27, 17]
[table]
colors = ["vermelho", "Lilás"]
names = ["João", ""]
tumble = 0.2
[board]
seats = 5
step = 12
first_corner = 4
turn_off = 58
direction = "counterclockwise"
[rules]
preset = "common"
enter_on = [1, 2]
[kiosk]
enabled = true
[web]
listen = "[::1]:8080"
"""


class Target(NamedTuple):
    read: Callable[[Path], object]
    """May raise WahooError."""
    verify: Callable[..., None]
    """Given what was read. May raise nothing at all."""
    sample: str

    def check(self, data: bytes, folder: Path) -> bool:
        """Whether `data` was accepted. Any exception is a fault."""
        path = folder / "input"
        path.write_bytes(data)
        try:
            result = self.read(path)
        except WahooError as error:
            message = str(error).removeprefix(str(path))
            assert 0 < len(message) < LONGEST_MESSAGE, message
            assert printable(message) == message, ascii(message)
            return False
        self.verify(result)
        return True


def _verify_settings(settings) -> None:
    preferences, stored = in_force(settings, {})
    assert preferences == Preferences.of(settings)
    assert set(stored) <= {"roster"}  # the config's names join the roster
    table = settings.table
    assert len(set(table.colors)) == len(table.colors) >= table.board.seats


def _read_position(path: Path) -> Question:
    text = path.read_text("utf-8", errors="replace")
    return ask(text, FACES[len(text) % 6], STANDARD, {"preset": "aggravation", "partners": True})


def _read_question(path: Path) -> Question:
    with path.open("rb") as stream:
        lines = list(json_lines(stream, MAX_LINE))
    return read_question(lines[-1] if lines else "", STANDARD, {})


def _verify_question(question: Question) -> None:
    board, rules = question.referee.board, question.referee.rules
    written = write_position(board, question.position)
    assert read_position(board, rules, written) == (board, question.position)
    assert len(answer(question)["moves"]) == len(question.moves)
    assert list(explanation(Words(say_in(ENGLISH), board, rules), question))


def _read_record(path: Path) -> Game:
    return Replay(read_text(path, line_syntax.MAX_BYTES, line_syntax.MAX_LINE)).play()


def _verify_game(game: Game) -> None:
    assert Replay(write_record(game)).play() == game


def _read_keys(path: Path) -> str:
    with path.open("rb") as stream:
        return "".join(key.value for key in read_keys(stream, str(path)))


def _verify_keys(keys: str) -> None:
    assert set(keys) <= set("r1234m")


def _choosing():
    """The box while RED has a choice."""
    settings = Settings(web=Web(control=True))
    chosen = Preferences.of(settings)
    marbles = read_position(STANDARD, Rules(), "12,3,b,b/1,b,b,b/b,b,b,b/b,b,b,b 1")[1].marbles
    return machine.begin(settings, chosen, Game.start(chosen.setup()).fix(marbles, 0).roll(6), 0).ui


def _read_actions(path: Path) -> list[PhoneAction]:
    """One request a line, so that the sample can hold each kind."""
    ui, bodies = _choosing(), path.read_bytes().split(b"\n")
    return [read_action(read_object(body), ui.settings, machine.snapshot(ui)) for body in bodies]


def _verify_actions(actions: list[PhoneAction]) -> None:
    """The box denies each and changes nothing, or does it and can save the result."""
    before = _choosing()
    for action in actions:
        ui, frame, effects, _ = machine.step(before, FromPhone(Act(action, before.version)), 0)
        if any(isinstance(effect, Deny) for effect in effects):
            assert (ui.game, ui.preferences, frame) == (before.game, before.preferences, None)
        assert Replay(write_record(ui.game).encode().decode()).play().state == ui.game.state
        if any(isinstance(effect, Remember) for effect in effects):
            stored = to_store(ui.settings, ui.preferences)
            assert in_force(ui.settings, stored)[0].setup() == ui.game.setup


def _sample_record() -> str:
    """A short game with every kind of line in it."""
    rules = Rules(shortcut=True, three_sixes="send_back")
    names, bots = ("Ana", "", "", ""), (None, "greedy", None, None)
    game = Game.start(Setup(STANDARD, rules, (0, 1, 2), for_seats(["Lilás"], 4), names, bots))
    game = game.roll(6).roll(2).roll(1)
    game = game.fix(read_position(STANDARD, rules, "c,3,b,b/h2,50,0,b/9,b,b,b/- 1")[1].marbles)
    rng = random.Random(1)
    for face in (6, 6, 6, 3, 2, 1, 5):
        game = game.roll(face)
        if game.state.roll:
            game = game.choose(rng.choice(game.moves))
    game = game.undo(2).redo().seat_for_good(0, "expert").take_seat(3, None, "Bia").leave(2)
    game = game.fix(((58, 57, 56, 55), *game.position.marbles[1:]), 1, spends_roll=True)
    return write_record(game.play_on().take_seat(1).abandon().resume())


_QUESTION = {
    "position": "h2,c/b,4/-/-/33,b/- 5",
    "roll": 6,
    "board": {"name": "six", "marbles": 2},
    "rules": {"preset": "common", "enter_on": [1, 6], "corner_hopping": True},
}

_SEATS = {"person": "red", "expert": "pink", "nobody": "blue", "random": "gray"}
_ACTIONS = [
    {"do": "move", "from": "b0.1", "to": "t0"},
    {"do": "undo", "steps": 1},
    {"do": "face", "face": 3},
    {"do": "take_up", "game": 2},
    {"do": "redo"},
    {"do": "fix", "turn": 1, "marbles": [[f"h{n}.1", f"t{n}", *[f"b{n}.1"] * 2] for n in range(4)]},
    {
        "do": "start",
        "board": "compact",
        "marbles": 2,
        "way": "referee",
        "dice": 2,
        "extraRoll": "doubles",
        "seats": [{"player": p, "name": "Zoë", "color": color} for p, color in _SEATS.items()],
        "rules": {"shortcut": True, "enter_on": [1, 6], "pass_own": "never"},
    },
]

TARGETS = {
    "config": Target(load, _verify_settings, CONFIG),
    "position": Target(_read_position, _verify_question, "h4,19,b,b/b,b,b,0/c,3,b,b/54,h1,b,b 1"),
    "batch": Target(_read_question, _verify_question, json.dumps(_QUESTION)),
    "record": Target(_read_record, _verify_game, _sample_record()),
    "action": Target(_read_actions, _verify_actions, "\n".join(map(json.dumps, _ACTIONS))),
    "keys": Target(_read_keys, _verify_keys, "r r R\r\n1 2 3 4\tm\n"),
}
