"""Works out where a board's holes lie, for everything that draws one.

The unit is one hole's pitch, the center is (0, 0), y runs downwards and seat 0 is at the bottom.
No two holes are closer than one pitch.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from math import asin, cos, dist, pi, sin, tan, tau
from typing import Final, NamedTuple, TypeAlias

from wahoo_pi.rules.board import BASE, CENTER, Board, Place, Seat

Point: TypeAlias = tuple[float, float]

MIDDLE: Final[Point] = (0.0, 0.0)
_DIGITS: Final = 9  # Rounding this finely leaves the square boards on whole numbers.
# These are measured out from a corner, along its two sides.
_BASE_SPOTS: Final = ((2, 2), (3, 2), (2, 3), (3, 3))


class Layout(NamedTuple):
    board: Board
    track: tuple[Point, ...]
    """These are the holes of the shared loop, indexed by `Board.hole`."""
    homes: tuple[tuple[Point, ...], ...]
    """These are each seat's home holes, with the deepest last."""
    bases: tuple[tuple[Point, ...], ...]
    arm_width: int | None = None
    """This counts the holes across the end of an arm, as drawn. A ring has no arms."""

    def point(self, seat: Seat, place: Place) -> Point:
        """Locate a place on the track, in home or in the center. For a base, use `base`."""
        if place == CENTER:
            return MIDDLE
        if self.board.on_track(place):
            return self.track[self.board.hole(seat, place)]
        return self.homes[seat][self.board.home.index(place)]

    def base(self, seat: Seat) -> tuple[Point, ...]:
        return self.bases[seat]

    @property
    def holes(self) -> tuple[Point, ...]:
        """These are all the holes of the board."""
        return (*self.track, *(hole for row in self.homes + self.bases for hole in row), MIDDLE)

    @property
    def radius(self) -> float:
        """This is half the side of the square around every hole. It is 7 on the standard board."""
        return max(max(abs(x), abs(y)) for x, y in self.holes)

    def turned(self, seat: Seat) -> "Layout":
        """Return the board as `seat` sees it, with their own arm at the bottom."""
        holes = seat * self.board.step
        return Layout(
            self.board,
            self.track[-holes:] + self.track[:-holes],
            self.homes[-seat:] + self.homes[:-seat],
            self.bases[-seat:] + self.bases[:-seat],
            self.arm_width,
        )

    def in_pixels(self, reach: int) -> "Layout":
        """Returns the board in whole pixels, with no hole further than `reach` from the center.

        Rounding each hole would bunch those of a slanted arm, and they could not be counted.
        So on six arms each step is rounded, if the track then still fits.
        """
        pitch = reach / self.radius

        def scaled(points: Sequence[Point]) -> tuple[Point, ...]:
            return tuple((round(x * pitch), round(y * pitch)) for x, y in points)

        def walked(first: Point, points: Sequence[Point]) -> list[Point]:
            steps = scaled([(x - u, y - v) for (u, v), (x, y) in pairwise(points)])
            return list(accumulate(steps, lambda a, b: (a[0] + b[0], a[1] + b[1]), initial=first))

        homes, bases = tuple(map(scaled, self.homes)), tuple(map(scaled, self.bases))
        plain = self._replace(track=scaled(self.track), homes=homes, bases=bases)
        if self.board.seats != 6 or self.arm_width is None or pitch < 3:
            return plain
        loop = walked(MIDDLE, self.track)
        (x, y), (u, v) = loop[0], loop[len(loop) // 2]  # These two face each other.
        loop = walked(((x - u) // 2, (y - v) // 2), self.track)
        if max(abs(along) for point in loop for along in point) > reach + 1:
            return plain
        turn_offs = (self.board.hole(seat, self.board.turn_off) for seat in range(6))
        homes = tuple(
            tuple(walked(loop[hole], (self.track[hole], *home))[1:])
            for hole, home in zip(turn_offs, self.homes, strict=True)
        )
        track = tuple((max(-reach, min(x, reach)), max(-reach, min(y, reach))) for x, y in loop)
        return plain._replace(track=track, homes=homes)


def next_base_slot(placed: Sequence[Place]) -> int:
    """Return the base hole for a color's next marble after `placed`. A base fills from hole 0."""
    return placed.count(BASE)


@lru_cache(maxsize=8)
def layout(board: Board) -> Layout:
    """Lay the board out as a star of straight arms, or as a ring if its counts allow no star."""
    stars = (_star(board, width) for width in _arm_widths(board))
    return next((star for star in stars if _has_room(star)), None) or _ring(board)


def _arm_widths(board: Board) -> list[int]:
    """Return the widths that an arm could have, with the likeliest first.

    A start usually lies at the tip of an arm. But where that would make the arm 7 wide, it is
    taken for the usual arm of 5, with the start one hole in from the tip.
    """
    start_at_tip = board.step - 2 * board.first_corner + 1
    likeliest = board.arm_width or (5 if start_at_tip == 7 else start_at_tip)
    return sorted(board.arm_widths, key=lambda width: abs(width - likeliest))


def _star(board: Board, arm_width: int) -> Layout:
    width = arm_width - 1  # This is in pitches, not holes.
    side = (board.step - width) // 2
    edge = width / 2
    root = edge / tan(pi / board.seats)
    end = root + side
    arm = [
        *((edge, root + n) for n in range(side)),
        *((edge - n, end) for n in range(width)),
        *((-edge, end - n) for n in range(side)),
    ]
    home = [(board.turn_off_offset, end - 1 - n) for n in range(board.marbles)]
    next_x, next_y = _rotated((0, 1), tau / board.seats)
    base = [(out * next_x - edge, root + down + out * next_y) for down, out in _BASE_SPOTS]
    return _for_every_seat(board, arm, home, base[: board.marbles])._replace(arm_width=arm_width)


def _ring(board: Board) -> Layout:
    radius = max(0.5 / sin(pi / board.track), board.marbles + 1)
    turn_off = board.turn_off - board.corners[-1]
    start = board.step - board.first_corner
    each = tau / board.track
    arm = [_rotated((0, radius), (n - turn_off) * each) for n in range(board.step)]
    home = [(0.0, radius - 1 - n) for n in range(board.marbles)]
    outside = radius + 1.5
    beside = 2 * asin(0.5 / outside)
    base = [
        _rotated((0, outside), (start - turn_off) * each + n * beside) for n in range(board.marbles)
    ]
    return _for_every_seat(board, arm, home, base)


def _for_every_seat(board: Board, arm: list[Point], home: list[Point], base: list[Point]) -> Layout:
    """Repeat the bottom seat's holes round the board. `arm` begins at that seat's last corner."""
    mirror = 1 if board.clockwise else -1

    def copies(points: list[Point]) -> Iterator[tuple[Point, ...]]:
        for seat in range(board.seats):
            turned = (_rotated(point, seat * tau / board.seats) for point in points)
            yield tuple((_tidy(mirror * x), _tidy(y)) for x, y in turned)

    loop = tuple(point for copy in copies(arm) for point in copy)
    start = board.step - board.first_corner
    return Layout(board, loop[start:] + loop[:start], tuple(copies(home)), tuple(copies(base)))


def _has_room(star: Layout) -> bool:
    """Say whether each home stops short of the center and clear of the others."""
    home = star.homes[0]
    others = (MIDDLE, *(hole for row in star.homes[1:] for hole in row))
    return home[-1][1] >= 1 and all(dist(mine, other) > 0.999 for mine in home for other in others)


def _rotated(point: Point, angle: float) -> Point:
    """Turn a point about the center, clockwise on the page."""
    x, y = point
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)


def _tidy(length: float) -> float:
    return round(length, _DIGITS) + 0.0  # Adding zero turns -0.0 into 0.0.
