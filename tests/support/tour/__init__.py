"""A walk through every screen of the device, by its buttons. Each flow has a file of scenes.

A file lists `GALLERY`, the scenes that the docs picture, and `BYWAYS`, the rest. It may list
`UNSCRIPTED` too: functions of a language and colors, for screens that presses alone do not reach.
"""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from tests.support.family import Family, settings_with
from tests.support.games import game_at
from wahoo_pi.config.settings import Kiosk, Outputs
from wahoo_pi.rules.board import STANDARD, Board
from wahoo_pi.rules.house_rules import CLASSIC, PRESETS, Rules
from wahoo_pi.ui.signals import Key
from wahoo_pi.words.colors import for_seats

FLOWS = ("setup", "play", "menu", "card", "games", "repair", "dice", "kiosk", "phone")

MIDDLE = "h4,45,17,b/6,1,b,b/b,b,b,b/50,22,b,b 1"
FOUR_IN_BASE = "b,b,b,b/b,b,b,b/b,b,b,b/b,b,b,b 1"
TWO = "12,b,b,b/-/b,b,b,b/- 1"
LAST_ONE = "h4,h3,h2,52/-/9,b,b,b/- 1"
TEAMS = PRESETS["partners"]
HELPING = "b,b,b,b/b,b,b,b/40,17,b,b/b,b,b,b 1"
TRIANGLE = Board("custom", 3, 30, 3, 80)


class Scene(NamedTuple):
    title: str
    position: str | None
    steps: Sequence
    """Strings of keys, `pick(...)` and `menu(...)`, with the labels of the English screens."""
    faces: tuple = ()
    rules: Rules = CLASSIC
    board: Board = STANDARD
    setup: dict | None = None
    kiosk: bool = False


_keys = {}


def flow(name):
    return import_module(f"{__name__}.{name}")


def gallery():
    return [scene for name in FLOWS for scene in flow(name).GALLERY]


def gallery_scene(title):
    return next(scene for scene in gallery() if scene.title == title)


def keys_of(scene):
    """The scene's presses. Found once, in English, they serve for any language and names."""
    if all(isinstance(step, str) for step in scene.steps):
        return [Key(key) for key in "".join(scene.steps)]
    if (known := repr(scene)) not in _keys:
        family = _sit(scene, "en", (), ())
        with family.rig:
            _keys[known] = family.follow(*scene.steps).pressed
    return _keys[known]


def visit(scene, language="en", colors=(), names=()):
    """The family, once it has played the scene."""
    keys = keys_of(scene)
    family = _sit(scene, language, colors, names)
    with family.rig:
        return family.press(keys)


def _sit(scene, language, colors, names):
    seats = scene.board.seats
    colors, names = for_seats(colors, seats), (*names, *[""] * seats)[:seats]
    settings = settings_with(
        {"board": scene.board, "colors": colors, "names": names},
        language=language,
        rules=scene.rules,
        outputs=Outputs(buzzer=12),
        kiosk=Kiosk(enabled=scene.kiosk),
    )
    setup = {"colors": colors, "names": names, **(scene.setup or {})}
    game = scene.position and game_at(scene.position, scene.board, scene.rules, **setup)
    return Family(settings, game, scene.faces)
