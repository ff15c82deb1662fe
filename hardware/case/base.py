"""Models the base, whose sloping rim tilts the lid. It prints as it stands."""

from math import cos, radians, sin
from typing import Final

from manifold3d import CrossSection, Manifold

from hardware.case import sizes as at
from hardware.case.lid import M2_PILOT
from hardware.case.shapes import Point, circle, loft, prism, rectangle, union
from hardware.case.sizes import CORNER, FLOOR, LENGTH, PI_POSTS, TILT, WALL, WIDTH, Sizes

_COS, _SIN = cos(radians(TILT)), sin(radians(TILT))
DEPTH: Final = LENGTH * _COS
_M3_PILOT: Final = 2.5
_TALL: Final = 200  # This is taller than any base.


def front_height(sizes: Sizes) -> float:
    """Return the lowest front that fits ROLL and keeps the panel's jumpers off the Pi's."""
    lowest = (at.ROLL[1] - sizes.roll_hole / 2) * _SIN - sizes.roll_depth * _COS
    return max(FLOOR + 1 - lowest, 30)


def from_lid(solid: Manifold, sizes: Sizes) -> Manifold:
    """Moves something that is placed by the lid's x, y and z into the closed case."""
    return solid.rotate((TILT, 0, 0)).translate((0, 0, front_height(sizes)))


def from_pi(solid: Manifold) -> Manifold:
    """Move something from the Pi's axes into the case. The Pi's ports face the back."""
    corner = (WIDTH / 2 - WALL - 1.6, DEPTH - WALL - 1.6, FLOOR + PI_POSTS)
    return solid.rotate((0, 0, 180)).translate(corner)


def base(sizes: Sizes) -> Manifold:
    outline = rectangle(WIDTH, LENGTH, (0, LENGTH / 2), CORNER).scale((1, _COS))
    outside = loft((outline.offset(-1), 0), (outline, 1.25), (outline, _TALL))
    shell = outside - prism(outline.offset(-WALL), FLOOR, _TALL + 1)
    bosses = union(_boss(screw, sizes) for screw in at.SCREWS) ^ outside
    fence = rectangle(24.4, 24.4, at.AMPLIFIER) - rectangle(22, 22, at.AMPLIFIER)
    posts = union(prism(circle(6, hole), -PI_POSTS - 1, 0) for hole in at.PI_HOLES)
    solid = shell + bosses + prism(fence, 1, FLOOR + 3) + from_pi(posts)

    above_the_rim = prism(rectangle(3 * WIDTH, 4 * LENGTH), 0, _TALL)
    pilots = union(prism(circle(_M3_PILOT, screw), -10, 1) for screw in at.SCREWS)
    return solid - from_lid(above_the_rim + pilots, sizes) - from_pi(_cuts_for_the_pi())


def _boss(screw: Point, sizes: Sizes) -> Manifold:
    """Model the boss for a lid screw. It grows out of the wall at a slope that needs no support."""
    x, y = screw
    body = from_lid(prism(circle(9, screw), -11, 1), sizes)
    wall = (x, 0 if y < LENGTH / 2 else DEPTH)
    lowest = body.bounding_box()[2]
    return Manifold.batch_hull([body, prism(circle(4, wall), lowest - 16, body.bounding_box()[5])])


def _cuts_for_the_pi() -> Manifold:
    pilots = union(prism(circle(M2_PILOT, hole), -PI_POSTS - 1, 1) for hole in at.PI_HOLES)
    # The two plugs share one opening, as they are too close for a wall between them.
    plugs = _opening(at.PI_POWER - at.PI_USB + 14, -2, 6.5)
    plugs = plugs.translate(((at.PI_POWER + at.PI_USB) / 2, 0, 0))
    card = _opening(16, -3, 6).rotate((0, 0, -90)).translate((0, at.PI_CARD, 0))
    vents = (_opening(2.4, 26, 44).translate((x, 0, 0)) for x in range(36, 97, 6))
    return union([pilots, plugs, card, *vents])


def _opening(width: float, sill: float, eaves: float) -> Manifold:
    """Cut through the wall beside the Pi's ports. The top is pointed, so it needs no support."""
    half = width / 2
    outline = [(-half, sill), (half, sill), (half, eaves), (0, eaves + 1.1 * half), (-half, eaves)]
    return prism(CrossSection.hull_points(outline), 1, 8).rotate((90, 0, 0))
