"""Draws the snapshots afresh: python -m tests.render.redraw

Look at every picture that changed before committing it.
"""

from pathlib import Path

from PIL import Image

from tests.support.screens import FRAMES
from wahoo_pi.render.frames import draw

SNAPSHOTS = Path(__file__).parent / "snapshots"
SCALE = 4


def snapshot(frame):
    image = draw(frame)
    return image.resize((image.width * SCALE, image.height * SCALE), Image.Resampling.NEAREST)


if __name__ == "__main__":
    for stale in SNAPSHOTS.glob("*.png"):
        stale.unlink()
    for name, frame in FRAMES.items():
        snapshot(frame).save(SNAPSHOTS / f"{name}.png", optimize=True)
