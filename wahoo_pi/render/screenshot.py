"""The panel as it looks, for screenshots and the docs."""

from typing import Final

from PIL import Image

from wahoo_pi.render.frames import pixels
from wahoo_pi.render.toolkit.canvas import PANEL_HEIGHT, PANEL_WIDTH
from wahoo_pi.screens.kinds import Frame

_GLASS: Final = (6, 8, 12)
_LIT: Final = (214, 238, 255)
_SEAM: Final = (150, 178, 204)
_SEAMS_FROM: Final = 4  # at a smaller scale, seams would only dim the picture


def draw(frame: Frame) -> Image.Image:
    """The frame in mode "1", 128 x 64."""
    packed = pixels(frame).to_bytes(PANEL_WIDTH * PANEL_HEIGHT // 8, "little")
    return Image.frombytes("1", (PANEL_WIDTH, PANEL_HEIGHT), packed, "raw", "1;R")


def enlarged(image: Image.Image, scale: int = 4) -> Image.Image:
    """An RGB picture `scale` times the size: pale pixels on dark glass, with fine seams between."""
    size = width, height = image.width * scale, image.height * scale
    glow = Image.new("RGB", size, _LIT)
    if scale >= _SEAMS_FROM:
        for x in range(scale - 1, width, scale):
            glow.paste(_SEAM, (x, 0, x + 1, height))
        for y in range(scale - 1, height, scale):
            glow.paste(_SEAM, (0, y, width, y + 1))
    lit = image.convert("1").resize(size, Image.Resampling.NEAREST)
    return Image.composite(glow, Image.new("RGB", size, _GLASS), lit)
