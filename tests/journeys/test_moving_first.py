"""The question after a marble was moved and its key forgotten."""

from wahoo_pi.render.frames import draw

RIVALS = "/b,b,b,b" * 3 + " 1"
INNER_CORNER = (21, 37, 26, 42)
"""These pixels are around the fifth hole past the start."""
MARBLE = 21
"""A full-sized marble lights this many pixels."""


def lit(family, area):
    return draw(family.rig.frame).convert("L").crop(area).histogram()[255]


def test_no_marble_is_left_beside_the_key_of_another(sit):
    """The marble behind lands two holes short of the corner, so key 3 stands by the corner."""
    family = sit("25,5,0,b" + RIVALS, [3]).press("r")
    assert lit(family, INNER_CORNER) >= MARBLE
    assert lit(family.press("r"), INNER_CORNER) < MARBLE / 3
    assert {dot.key: dot.place for dot in family.screen.map.dots if dot.key} == {1: 28, 2: 8, 3: 3}
    assert lit(family.press("r"), INNER_CORNER) >= MARBLE


def test_a_marble_that_cannot_move_stays_on_the_map(sit):
    family = sit("h4,25,5,b" + RIVALS, [3]).press("rr")
    assert len([dot for dot in family.screen.map.dots if not dot.hollow]) == 2
