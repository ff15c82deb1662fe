"""With no wood, the map alone tells a visitor whose marble is where."""

import random

import pytest

from tests.support.family import Family, settings_with
from tests.support.screens import lit
from wahoo_pi.config.settings import Kiosk
from wahoo_pi.render.frames import draw
from wahoo_pi.rules.board import BASE
from wahoo_pi.screens import Dot, Frame, Map, Tumble
from wahoo_pi.ui.kiosk import BOARD, VISITOR


def middle_of(seat, place):
    """Return the pixel of a hole, which is what a hollow marble lacks there."""
    maps = (Map(BOARD, (Dot(seat, place, hollow),)) for hollow in (False, True))
    solid, hollow = (lit(draw(Frame(Tumble("", 0, each), shift=(0, 0)))) for each in maps)
    return sorted(solid - hollow)[4]


def moves_shown(seed):
    """Yield each move of a visitor's game, with the pixels that show it."""
    family, rng = Family(settings_with(kiosk=Kiosk(enabled=True)), seed=seed), random.Random(seed)
    family.press("rr")
    while not family.game.state.over:
        if family.look().map.trail:
            move = next(family.game.steps_back()).move
            yield move, family.screen.map.trail, lit(draw(family.rig.frame._replace(shift=(0, 0))))
        if family.game.bot_to_play:
            family.rig.wait(1)
        else:
            family.play_on(rng)


@pytest.mark.slow
def test_a_moved_marble_keeps_its_look_and_a_bumped_one_is_in_its_base():
    for move, trail, pixels in (each for seed in range(20) for each in moves_shown(seed)):
        assert (middle_of(move.seat, trail.places[-1]) in pixels) == (move.seat == VISITOR)
        if move.bumps == VISITOR:
            x, y = middle_of(VISITOR, BASE)
            assert {(x - 1, y), (x, y), (x + 1, y)} <= pixels
            return
    pytest.fail("the visitor was never bumped")
