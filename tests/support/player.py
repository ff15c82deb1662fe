"""The one player that reads a screen and answers it. Tests, soaks, benchmarks and pictures use it.

Nothing else outside the product needs to know how a turn screen is answered.
"""

from collections.abc import Iterator
from random import Random

from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Choose, Faces, Mark, Menu, Screen, Winner
from wahoo_pi.ui.signals import Key


def next_key(screen: Screen, game: Game | None, rng: Random) -> Key:
    """A press that takes play forward: any legal move, and the defaults at set-up."""
    if isinstance(screen, Choose):
        # Every key in base is the same move, so it gets one chance like any other.
        keys = {mark if mark is Mark.OUT else n: n for n, mark in enumerate(screen.keys, 1) if mark}
        return Key(str(rng.choice(list(keys.values())))) if keys else Key.ROLL
    if isinstance(screen, Menu) and game:
        return Key(str(rng.randint(1, len(screen.lines))))
    if isinstance(screen, Faces):  # the family's own die
        return Key(rng.choice("r12"))
    return Key.ROLL


def keys_of_a_game(rig, seed: int) -> Iterator[Key]:
    """Keys up to the win. Each answers the screen that is showing when it is asked for."""
    rng = Random(seed)
    while not isinstance(rig.frame.screen, Winner):
        yield next_key(rig.frame.screen, rig.snapshot.game, rng)


def careless_keys(rig, rng: Random) -> Iterator[Key]:
    """Keys without end: mostly play, with undos, and now and then a key at random."""
    while True:
        screen, game, whim = rig.frame.screen, rig.snapshot.game, rng.random()
        if whim < 0.03:
            yield from (Key.MENU, Key.ONE)
        elif whim < 0.06:
            yield Key(rng.choice("1234"))
        elif game and isinstance(screen, Menu):  # it may be any menu, so it must be left at times
            yield Key(rng.choice("rm1"))
        else:
            yield next_key(screen, game, rng)


def asks_for_a_move(screen: Screen) -> bool:
    return isinstance(screen, Choose)


def offers_a_bump(screen: Screen) -> bool:
    return isinstance(screen, Choose) and Mark.BUMP in screen.keys
