"""The OLED in characters, pixel for pixel."""

from typing import NamedTuple

from PIL import Image


class Dots(NamedTuple):
    """A family of characters that can show every pattern of a small block of pixels."""

    pixels: tuple[tuple[int, int], ...]
    """Each bit's (x, y) in the block, lowest bit first."""
    characters: str

    @property
    def block(self) -> tuple[int, int]:
        right, bottom = max(self.pixels)
        return right + 1, bottom + 1


BRAILLE = Dots(
    ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)),
    # Some fonts draw the blank braille character as eight hollow dots.
    " " + "".join(chr(0x2800 + bits) for bits in range(1, 256)),
)
HALF_BLOCKS = Dots(((0, 0), (0, 1)), " ▀▄█")


def in_characters(image: Image.Image, dots: Dots) -> str:
    lit, (wide, tall) = image.convert("L").tobytes(), dots.block
    offsets = [(y * image.width + x, 1 << bit) for bit, (x, y) in enumerate(dots.pixels)]

    def character(corner: int) -> str:
        return dots.characters[sum(bit for offset, bit in offsets if lit[corner + offset])]

    return "\n".join(
        "".join(character(top * image.width + left) for left in range(0, image.width, wide))
        for top in range(0, image.height, tall)
    )
