"""After a change that is meant, redraw the snapshots with: python -m tests.render.redraw"""

from typing import get_args

import pytest
from PIL import Image

from tests.render.redraw import SNAPSHOTS, snapshot
from tests.support.screens import FRAMES
from wahoo_pi.screens import Screen


@pytest.mark.parametrize("name", FRAMES)
def test_a_screen_looks_like_its_snapshot(name, tmp_path):
    drawn = snapshot(FRAMES[name])
    drawn.save(now := tmp_path / f"{name}.png")
    with Image.open(SNAPSHOTS / f"{name}.png") as kept:
        same = drawn.tobytes() == kept.tobytes()
    assert same, f"see {now}; if it is right, run: python -m tests.render.redraw"


def test_every_kind_of_screen_has_a_snapshot_and_none_is_left_over():
    assert {type(frame.screen) for frame in FRAMES.values()} == set(get_args(Screen))
    assert {path.stem for path in SNAPSHOTS.iterdir()} == set(FRAMES)
