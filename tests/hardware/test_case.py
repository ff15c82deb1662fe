from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from manifold3d import Manifold, Mesh

from hardware.case.__main__ import main
from hardware.case.assembly import assembled, collisions
from hardware.case.base import base, from_pi
from hardware.case.shapes import circle, prism, rectangle, union
from hardware.case.sizes import PI_HOLES, Sizes
from hardware.case.stl import HEADER, TRIANGLE, printable, write_stl
from hardware.draw import ROOT

NAMES = ("fit-test.stl", "lid.stl", "base.stl")
BED, LAYER, LONGEST_BRIDGE = 180, 0.4, 5
SMALL = Sizes(
    panel_width=35.4,
    panel_height=33.5,
    holes_across=30.4,
    holes_down=28.5,
    window_width=31.5,
    window_height=16.7,
    window_rise=1.5,
    glass_height=2,
    glass_bottom=4.5,
    roll_hole=24.3,
    roll_depth=20,
    key_hole=7.2,
    speaker=28,
    lamp_hole=3.2,
)
LARGE = Sizes(roll_depth=70, key_hole=16.3, lamp_hole=5.2)
parts_of = cache(printable)


def read_stl(path):
    """The solid in a file, which must be closed: each edge is run once in each direction."""
    corners = np.frombuffer(path.read_bytes(), TRIANGLE, offset=len(HEADER) + 4)["corners"]
    points, numbers = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
    triangles = numbers.reshape(-1, 3)
    edges = [(t[n - 1], t[n]) for t in triangles.tolist() for n in range(3)]
    assert len(set(edges)) == len(edges)
    assert set(edges) == {(b, a) for a, b in edges}
    return Manifold(Mesh(points, triangles.astype(np.uint32)))


def unsupported(solid):
    """Heights at which a layer leans out by over 45 degrees, and is no short bridge."""
    heights = np.arange(0.01, solid.bounding_box()[5], LAYER)
    layers = [solid.slice(z) for z in heights]
    found = []
    for z, below, layer in zip(heights[1:], layers, layers[1:], strict=False):
        if (loose := layer - below.offset(LAYER * 1.01)).area() > 0.01:
            bridged = below.offset(LONGEST_BRIDGE / 2).offset(LAYER - LONGEST_BRIDGE / 2)
            if (loose - bridged).area() > 0.01:
                found.append(round(float(z), 1))
    return found


@pytest.mark.parametrize("name", NAMES)
def test_the_committed_file_is_the_solid_that_the_code_makes(name):
    """By shape, since another version of the library may choose other triangles."""
    committed, made = read_stl(ROOT / "hardware/case" / name), parts_of(Sizes())[name]
    differs = (committed - made).volume() + (made - committed).volume()
    assert differs < 1, "run: make case ARGS='--folder hardware/case'"


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("sizes", [Sizes(), SMALL, LARGE], ids=["default", "small", "large"])
def test_each_part_is_one_watertight_piece_that_prints_without_supports(sizes, name, tmp_path):
    write_stl(parts_of(sizes)[name], tmp_path / name)
    solid = read_stl(tmp_path / name)
    assert len(solid.decompose()) == 1
    assert solid.bounding_box()[:3] == pytest.approx((0, 0, 0), abs=0.01)
    assert max(solid.bounding_box()) < BED
    assert not unsupported(solid)


def test_the_check_for_supports_finds_a_ledge_and_a_wide_roof():
    post, top = prism(rectangle(10, 10), 0, 5), prism(rectangle(12, 10), 4, 5)
    assert unsupported(post + top)
    assert unsupported(post - prism(rectangle(8, 8), -1, 2))
    assert not unsupported(post - prism(rectangle(3, 8), -1, 2))


@pytest.mark.parametrize("sizes", [Sizes(), SMALL, LARGE], ids=["default", "small", "large"])
def test_nothing_collides(sizes):
    assert not collisions(assembled(sizes))


@pytest.mark.parametrize(
    ("change", "pair"),
    [
        ({"panel_height": 55}, ("the panel", "key 2")),
        ({"holes_across": 58, "holes_down": 30}, ("the lid", "the panel")),
        # These posts clear a centred glass 33 mm tall, but not the real one's wide lower border.
        ({"holes_across": 56, "holes_down": 38.8}, ("the lid", "the panel")),
        ({"glass_side": 4.5}, ("the lid", "the panel")),
        ({"holes_across": 80}, ("the lid", "the panel")),
    ],
)
def test_parts_that_do_not_fit_are_found(change, pair):
    assert pair in collisions(assembled(replace(Sizes(), **change)))


def test_a_size_that_is_passed_changes_the_files(tmp_path):
    main(["--folder", str(tmp_path), "--roll-hole", "24.3"])
    assert {path.name for path in tmp_path.iterdir()} == set(NAMES)
    assert read_stl(tmp_path / "lid.stl").volume() > parts_of(Sizes())["lid.stl"].volume() + 700


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--key-hole 0.5", "give 6 to 16.5 mm"),
        ("--speaker nan", "--speaker cannot be nan"),
        ("--panel-height 55", "the panel and key 1"),
    ],
)
def test_a_size_that_cannot_work_is_refused(arguments, words, tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--folder", str(tmp_path), *arguments.split()])
    assert words in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_a_screwdriver_reaches_each_of_the_pis_screws():
    shafts = union(prism(circle(6, hole), 2, 150) for hole in PI_HOLES)
    assert (from_pi(shafts) ^ base(Sizes())).volume() < 0.01
