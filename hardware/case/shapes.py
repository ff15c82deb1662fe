"""Makes simple outlines and solids."""

from collections.abc import Iterable
from typing import Final

from manifold3d import CrossSection, Manifold, OpType

from wahoo_pi.render.fonts import LARGE, row
from wahoo_pi.render.sprites import STRIDE

Point = tuple[float, float]
_OVERLAP: Final = 0.04  # Two pixels that met only at a corner would have no solid between them.


def union(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def circle(diameter: float, at: Point = (0, 0)) -> CrossSection:
    sides = 64 if diameter > 10 else 32 if diameter > 4 else 12
    return CrossSection.circle(diameter / 2, sides).translate(at)


def rectangle(width: float, height: float, at: Point = (0, 0), corner: float = 0) -> CrossSection:
    """Return a rectangle that is centred on `at`."""
    if not corner:
        return CrossSection.square((width, height), center=True).translate(at)
    centres = corners(width - 2 * corner, height - 2 * corner, at)
    return CrossSection.batch_hull([circle(2 * corner, centre) for centre in centres])


def corners(width: float, height: float, at: Point) -> list[Point]:
    return [(at[0] + x * width / 2, at[1] + y * height / 2) for x in (-1, 1) for y in (-1, 1)]


def prism(outline: CrossSection, bottom: float, top: float) -> Manifold:
    return outline.extrude(top - bottom).translate((0, 0, bottom))


def loft(*levels: tuple[CrossSection, float]) -> Manifold:
    """Return the convex solid through these outlines, each at its height."""
    return Manifold.hull_points(
        [(x, y, z) for outline, z in levels for ring in outline.to_polygons() for x, y in ring]
    )


def pixels(lit: Iterable[Point], size: float) -> CrossSection:
    """Return squares at these columns and rows, with the rows going down."""
    side = size + _OVERLAP
    squares = [rectangle(side, side, (x * size, -y * size)) for x, y in lit]
    return CrossSection.batch_boolean(squares, OpType.Add).simplify(_OVERLAP / 10)


def lettering(text: str, pixel: float, at: Point) -> CrossSection:
    """Write text in the panel's own large font, centred on `at`."""
    bits, width, height = row(LARGE, text).sprite
    lit = [
        (x - (width - 1) / 2, y - (height - 1) / 2)
        for y in range(height)
        for x in range(width)
        if bits >> y * STRIDE + x & 1
    ]
    return pixels(lit, pixel).translate(at)
