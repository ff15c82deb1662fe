import random
from dataclasses import replace
from functools import partial
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from tests.support.games import boards
from tests.support.glance import Glance
from tests.support.readers import SeenMap
from tests.support.screens import lit
from wahoo_pi.drawing.layout import layout
from wahoo_pi.render.canvas import Canvas
from wahoo_pi.render.frames import draw, flaws
from wahoo_pi.render.minimap import FULL, REDUCED, minimap
from wahoo_pi.rules.board import BASE, BOARDS, CENTER, STANDARD, START
from wahoo_pi.rules.house_rules import FACES, PRESETS
from wahoo_pi.rules.moves import referee_for
from wahoo_pi.screens import Dot, Frame, Map, Trail, Tumble

every_board = pytest.mark.parametrize("board", BOARDS.values(), ids=list(BOARDS))


def frame(board, *dots, bottom=0):
    return Frame(Tumble("", 0, Map(board, dots, bottom)), shift=(0, 0))


def pixels(board, *dots, bottom=0):
    return lit(draw(frame(board, *dots, bottom=bottom)).crop((0, 0, FULL + 1, 64)))


def places(board):
    return [BASE, CENTER, *range(board.home[-1] + 1)]


@every_board
def test_an_empty_map_has_a_pixel_for_each_hole_of_the_track_and_the_center(board):
    assert len(pixels(board)) == board.track + 1


@every_board
def test_every_place_looks_different_and_has_room_for_a_pointer(board):
    seen = set()
    for place in places(board):
        plain, pointed = (pixels(board, Dot(0, place, pointed=on)) for on in (False, True))
        assert len(pointed - plain) >= 30, place
        seen.add(frozenset(plain))
    assert len(seen) == len(places(board))


@every_board
def test_a_color_at_the_bottom_sees_what_the_first_color_does(board):
    for seat in range(board.seats):
        assert pixels(board, Dot(seat, 3), bottom=seat) == pixels(board, Dot(0, 3))


def test_a_start_is_at_the_bottom_left_of_its_arm():
    solid, hollow = (pixels(STANDARD, Dot(0, START, hollow=on)) for on in (False, True))
    assert solid - hollow == {(22 + x, 58 + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}


@every_board
def test_each_marble_in_base_adds_to_the_picture(board):
    pictures = {frozenset(pixels(board, *[Dot(0, BASE)] * n)) for n in range(1, board.marbles + 1)}
    assert len(pictures) == board.marbles


def test_a_key_digit_is_tied_to_its_marble():
    tag = pixels(STANDARD, Dot(0, START, key=1)) - pixels(STANDARD, Dot(0, START))
    assert 0 < min(max(abs(x - 22), abs(y - 58)) for x, y in tag) <= 4


@every_board
def test_every_key_finds_a_place_and_a_tie_that_touch_nothing_else(board):
    """Crowds are the hard case, so half the time the marbles are within five holes."""
    rng = random.Random(1)
    for n in range(400):
        first = rng.randrange(len(places(board)) - 4)
        mine = rng.sample(places(board)[first : first + 5] if n % 2 else places(board), 4)
        dots = [Dot(0, place, key=key) for key, place in enumerate(sorted(mine, reverse=True), 1)]
        assert flaws(frame(board, *dots)) == [], mine


@every_board
def test_labels_hide_no_marble_in_a_game_of_two(board):
    rng, far = random.Random(1), board.seats // 2
    for _ in range(150):
        mine, theirs = (rng.sample(places(board), board.marbles) for _ in range(2))
        dots = [Dot(0, place, key=key) for key, place in enumerate(mine, 1)]
        dots += [Dot(far, place, hollow=True) for place in theirs if place != CENTER]
        assert flaws(frame(board, *dots)) == []


@pytest.mark.slow
@every_board
def test_no_two_moves_look_alike_even_in_a_crowd(board):
    """The same marbles, with each move that any of them has under the freest rules."""
    rules, rng = replace(PRESETS["aggravation"], pass_own="anywhere"), random.Random(1)
    referee = referee_for(board, rules)
    for first in range(len(places(board)) - 5):
        own = tuple(sorted(rng.sample(places(board)[first : first + 6], 4), reverse=True))
        marbles = (own, *[()] * (board.seats - 1))
        dots = tuple(Dot(0, place) for place in own)
        for face in FACES:
            trails = [
                Trail(0, tuple(referee.path(move, face)), bumps)
                for move in referee.moves_of(marbles, 0, face)
                for bumps in (False, True)
            ]
            drawn = {draw(Frame(Tumble("", 0, Map(board, dots, 0, t)))).tobytes() for t in trails}
            assert len(drawn) == len(trails), (own, face)


def test_a_label_with_no_clear_place_is_a_flaw():
    crowd = (Dot(0, place, key=1, pointed=True) for place in range(STANDARD.turn_off))
    assert flaws(frame(STANDARD, *crowd)) == ["overlapping: a label has no clear place on the map"]


@settings(max_examples=150)
@given(boards(), st.data())
def test_a_board_of_any_shape_stays_inside_the_map(board, data):
    seats = st.integers(0, board.seats - 1)
    seat, bottom = data.draw(seats), data.draw(seats)
    spots = data.draw(st.lists(st.sampled_from(places(board)), min_size=1, max_size=board.marbles))
    dots = [Dot(seat, place, pointed=n == 0) for n, place in enumerate(spots)]
    assert all(x < FULL and y < FULL for x, y in pixels(board, *dots, bottom=bottom))
    assert flaws(frame(board, *dots, bottom=bottom)) == []


def crowds(board, rng):
    """Four marbles in a row from every hole, then seeded huddles, some with marbles in base."""
    last = board.home[-1]
    yield from ([*range(first, first + 4)] for first in range(last - 2))
    for _ in range(150):
        middle = rng.randrange(last + 1)
        near = sorted([CENTER, *range(last + 1)], key=partial(apart, board, middle))[:7]
        in_base = rng.choice([0, 0, 1, 2])
        yield rng.sample(near, 4 - in_base) + [BASE] * in_base


def apart(board, one, other):
    return dist(layout(board).point(0, one), layout(board).point(0, other))


def keyed_crowds(board, size):
    """Each crowd as one's own or a partner's: the seat, its marbles, their keys and the canvas."""
    rng = random.Random(1)
    for marbles in crowds(board, rng):
        seat = rng.choice([0, 0, board.opposite(0)])
        keys = {place: key for key, place in enumerate(marbles, 1)}
        dots = (Dot(seat, at, key=n if keys[at] == n else None) for n, at in enumerate(marbles, 1))
        canvas = Canvas()
        minimap(canvas, Map(board, tuple(dots)), size)
        yield seat, marbles, keys, canvas


@pytest.mark.slow
@every_board
def test_in_a_crowd_each_key_is_seen_to_belong_to_its_own_marble(board):
    for seat, marbles, keys, canvas in keyed_crowds(board, FULL):
        image = Image.frombytes("1", (128, 64), canvas.bits.to_bytes(1024, "little"), "raw", "1;R")
        seen = SeenMap(Glance(image), board, 0, seat).keyed_marbles(marbles)
        assert seen == {place: str(key) for place, key in keys.items()}


@pytest.mark.slow
@every_board
def test_in_a_crowd_each_key_has_a_place_on_the_smallest_map_that_has_keys(board):
    assert [
        marbles for _, marbles, _, canvas in keyed_crowds(board, REDUCED) if canvas.crowded_map
    ] == []


def test_a_marble_that_jumps_its_neighbor_still_shows_at_the_end_of_its_trail():
    def lit_with(*dots):
        shown = Map(STANDARD, dots, 0)._replace(trail=Trail(0, (0, 1, 2, 3, 4), False))
        return lit(draw(Frame(Tumble("", 0, shown), shift=(0, 0))))

    assert lit_with(Dot(0, 0)) <= lit_with(Dot(0, 0), Dot(0, 1))
