"""Models the lid, and the piece that tests its fit. Both print face down."""

from typing import Final

from manifold3d import Manifold

from hardware.case import sizes as at
from hardware.case.shapes import Point, circle, corners, lettering, loft, prism, rectangle, union
from hardware.case.sizes import CORNER, LENGTH, LID, WIDTH, Sizes

ENGRAVED: Final = 0.6
M2_PILOT: Final = 1.7
POST: Final = 4.6
_CHAMFER: Final = 1.2
_BEVEL: Final = 1.8  # At the face, the window is this much wider on each side.


def lid(sizes: Sizes) -> Manifold:
    ring = circle(sizes.speaker + 3, at.SPEAKER) - circle(sizes.speaker + 0.6, at.SPEAKER)
    plate = _plate(WIDTH, LENGTH, (0, LENGTH / 2), CORNER) + prism(ring, -3, 1)
    holes = [
        _hole(sizes.roll_hole, at.ROLL),
        *(_hole(sizes.key_hole, key) for key in (*at.KEYS, at.MENU)),
        *(_hole(sizes.lamp_hole, lamp) for lamp in at.LAMPS if sizes.lamp_hole),
        *map(_countersunk_hole, at.SCREWS),
        _grille(sizes),
        labels(sizes),
    ]
    return _with_panel_mount(plate, sizes, at.PANEL) - union(holes)


def fit_test(sizes: Sizes) -> Manifold:
    """Model the panel's mount and one hole of each size, on as small a plate as holds them."""
    height = max(sizes.holes_down + 2 * abs(sizes.window_rise), sizes.window_height) + 9
    height = max(height, sizes.roll_hole + 10)
    half = max(sizes.panel_width, sizes.window_width + 6) / 2
    left, right = half + sizes.key_hole + 10, half + sizes.roll_hole + 10
    plate = _plate(left + right, height, ((right - left) / 2, 0), 5)
    roll = _hole(sizes.roll_hole, ((half + right) / 2, 0))
    key = _hole(sizes.key_hole, (-(half + left) / 2, 0))
    return _with_panel_mount(plate, sizes, (0, 0)) - roll - key


def labels(sizes: Sizes) -> Manifold:
    """Return the lettering that is cut out of the face."""

    def under(button: Point, hole: float) -> Point:
        return button[0], button[1] - hole / 2 - 8.5

    words = [
        lettering("WAHOO", 1.0, (0, LENGTH - 10.5)),
        lettering("ROLL", 0.8, under(at.ROLL, sizes.roll_hole)),
        lettering("MENU", 0.6, under(at.MENU, sizes.key_hole)),
        *(lettering(str(n), 0.7, under(key, sizes.key_hole)) for n, key in enumerate(at.KEYS, 1)),
    ]
    return union(prism(word, LID - ENGRAVED, LID + 1) for word in words)


def panel_holes(sizes: Sizes, window: Point) -> list[Point]:
    return corners(sizes.holes_across, sizes.holes_down, (window[0], window[1] - sizes.window_rise))


def _plate(width: float, length: float, centre: Point, corner: float) -> Manifold:
    edge = rectangle(width, length, centre, corner)
    face = rectangle(width - 2 * _CHAMFER, length - 2 * _CHAMFER, centre, corner - _CHAMFER)
    return loft((edge, 0), (edge, LID - 1.25 * _CHAMFER), (face, LID))


def _with_panel_mount(plate: Manifold, sizes: Sizes, centre: Point) -> Manifold:
    """Add a window, and posts a little taller than the glass, so that no screw presses on it."""
    wide, tall = sizes.window_width, sizes.window_height
    window = rectangle(wide, tall, centre, 1)
    mouth = rectangle(wide + 2 * _BEVEL, tall + 2 * _BEVEL, centre, 1 + _BEVEL)
    opening = prism(window, -1, LID) + loft((window, 0.8), (mouth, LID + 0.01))
    holes, end = panel_holes(sizes, centre), -sizes.glass_height - 0.2
    posts = union(prism(circle(POST, hole), end, 0.5) for hole in holes)
    pilots = union(prism(circle(M2_PILOT, hole), end - 1, LID - 1) for hole in holes)
    return plate + posts - opening - pilots


def _hole(diameter: float, centre: Point) -> Manifold:
    return prism(circle(diameter, centre), -1, LID + 1)


def _countersunk_hole(centre: Point) -> Manifold:
    return _hole(3.4, centre) + loft((circle(3, centre), 1), (circle(6.4, centre), LID + 0.01))


def _grille(sizes: Sizes) -> Manifold:
    """Model the speaker's holes, which form a cross like a Wahoo board."""
    pitch, (x, y) = 4.4, at.SPEAKER
    reach = range(-(n := int((sizes.speaker / 2 - 3) / pitch)), n + 1)
    cross = [(i, j) for i in reach for j in reach if min(abs(i), abs(j)) <= 1]
    return union(_hole(2.8, (x + i * pitch, y + j * pitch)) for i, j in cross)
