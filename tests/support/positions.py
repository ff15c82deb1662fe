"""Positions for tests: written short, or drawn at random."""

import random

from hypothesis import strategies as st

from tests.support.games import setups
from wahoo_pi.rules.board import BASE, CENTER
from wahoo_pi.rules.position import Position, all_in_base, occupant, relocated, winners


def full(short):
    """Fills in 12/1 to 12,b,b,b/1,b,b,b/-/- 1: the rest in base, and seat 1 to play."""
    marbles, _, turn = short.partition(" ")
    colors = [
        color if color == "-" else ",".join([*color.split(","), *"bbb"][:4])
        for color in marbles.split("/")
    ]
    return f"{'/'.join(colors + ['-'] * (4 - len(colors)))} {turn or 1}"


@st.composite
def positions(draw):
    """A set-up and an unfinished position in it, crowded round the places where rules bite."""
    setup, rng = draw(setups()), random.Random(draw(st.integers(0, 2**32)))
    return setup, scattered(setup, rng)


def scattered(setup, rng):
    board, rules = setup.board, setup.rules
    landmarks = [0, *board.corners, *board.home]
    areas = [
        range(board.home.stop),
        [max(0, mark - back) for mark in landmarks for back in (0, 0, 1, 2)],
        [BASE, *[CENTER] * rules.shortcut],
        board.home,
    ]
    marbles = all_in_base(board, setup.playing)
    for seat in rng.sample(setup.playing * board.marbles, len(setup.playing) * board.marbles):
        place = rng.choice(rng.choice(areas))
        moved = relocated(marbles, seat, BASE, place)
        if occupant(board, marbles, seat, place) is None and not winners(board, rules, moved):
            marbles = moved
    return Position(marbles, rng.choice(setup.playing))
