"""Players who keep their own wood from the panel's pixels, with no sight of the game.

They know the board, the colors and the table's words. Whatever they cannot tell for sure, and any
move other than the one that they meant, is a `Puzzled`.
"""

import re
from functools import cache
from itertools import pairwise, permutations, product
from math import dist
from typing import NamedTuple

from tests.support.glance import MARGIN, ROW, Glance, bit, box, inside, shapes, swollen, thick
from wahoo_pi.drawing.layout import layout
from wahoo_pi.rules.board import BASE, CENTER, START


class Puzzled(AssertionError):
    pass


def the_one(found, what):
    found = list(found)
    if len(found) != 1:
        raise Puzzled(f"{what}: {found}")
    return found[0]


def expect(seen, meant, what):
    if seen != meant:
        raise Puzzled(f"{what}: {seen}, not {meant}")


class Tongue(NamedTuple):
    colors: tuple[str, ...]
    places: str
    helping: str
    bump: str
    where: str
    moved: str
    stuck: str
    won: str


TONGUES = {
    "en": Tongue(
        ("RED", "BLUE", "GREEN", "YELLOW", "WHITE", "BLACK"),
        r"(?P<base>base)|(?P<center>center)|home (?P<depth>\d)"
        r"|(?:(?P<before>\d) before )?(?P<color>[A-Z]+) start(?: (?P<count>[+-]\d))?",
        r"move ([A-Z]+)\b(?! start)",
        r"([A-Z]+) to base",
        "which way",
        "which did you move",
        "no move|own marble|too far|needs|extra roll|is there",
        "Game won",
    ),
    "pt-BR": Tongue(
        ("VERMELHO", "AZUL", "VERDE", "AMARELO", "BRANCO", "PRETO"),
        r"(?P<base>base)|(?P<center>centro)|chegada (?P<depth>\d)"
        r"|(?:(?P<before>\d) antes da )?saída (?:do )?(?P<color>[A-Z]+)(?: (?P<count>[+-]\d))?",
        r"mova o ([A-Z]+)",
        r"([A-Z]+) volta",
        "para onde",
        "você moveu",
        "sem jogada|sai com|centro com|tem peça|pular a sua|passa da|repetir|está lá",
        "Vitória",
    ),
}


class Reader:
    """What both styles share: whose roll it is, the choice, the bump and the wood."""

    def __init__(self, look, press, board, playing, language, rng, forgets=0):
        """`forgets` is the share of choices that are made on the wood, with no key pressed."""
        self._forgets, self.forgotten = forgets, 0
        self._look, self._press, self._rng = look, press, rng
        self.board, self.tongue = board, TONGUES[language]
        self.wood = {seat: [BASE] * board.marbles for seat in playing}
        self.bumps = 0
        self.has_finished = False
        self._next = None

    def take_a_roll(self):
        self.press("r")
        self.roller = self._color_in(self.name.text)
        if self._next is not None:
            expect(self.roller, self._next, "the roller")
        meant = to = None
        if self.glance.caps and not self._asks_where:
            keys = self.keyed_marbles(self._mover())
            if self._forgets and self._rng.random() < self._forgets:
                meant, to = self._move_first(keys)
            else:
                meant = self._choose(keys)
        if self._asks_where:
            to = self._choose(self.keyed_ways(self._mover()))
        if meant is not None or to is not None or not re.search(self.tongue.stuck, self.text):
            seat = self._mover()
            origin, landing = self.move(seat)
            expect(origin, origin if meant is None else meant, "the marble that moves")
            expect(landing, landing if to is None else to, "the way that it goes")
            self._move_on_the_wood(seat, origin, landing)
        self._read_who_is_next()

    def press(self, key):
        self._press(key)
        self.glance = Glance(self._look())
        lines = self.wording()
        self.name = min((line for line in lines if line.y < MARGIN + 14), key=lambda line: line.x)
        head = [line for line in lines if self._is_in_the_name(line)]
        self.lines = [line for line in lines if line not in head]
        self.name = self.name._replace(text=" ".join(line.text for line in head))
        self.text = " ".join(line.text for line in self.lines)

    def wording(self):
        return self.glance.lines

    def _is_in_the_name(self, line):
        """A robot's name may take two rows."""
        return line.x == self.name.x and line.y < MARGIN + 16

    def _move_first(self, keys):
        """Counts a marble along by the die. The next player presses ROLL, and the box asks."""
        origin = self._rng.choice(sorted(keys))
        landing = START if origin == BASE else origin + self.glance.face
        self.press("r")
        expect(self.tongue.moved in self.text, True, f"the question in {self.text!r}")
        self.press(self.keyed_ways(self._seat)[landing])
        self.forgotten += 1
        return origin, landing

    def places_in(self, text, seat):
        return [self._place(found, seat) for found in re.finditer(self.tongue.places, text)]

    def _place(self, found, seat):
        if found["base"] or found["center"]:
            return BASE if found["base"] else CENTER
        if found["depth"]:
            return self.board.turn_off + int(found["depth"])
        count = int(found["count"] or 0) - int(found["before"] or 0)
        return self.board.place(seat, self.board.hole(self._color_in(found["color"]), count))

    @property
    def _asks_where(self):
        return self.tongue.where in f"{self.name.text} {self.text}"

    def _color_in(self, text):
        """A long color may be cut to its first four letters."""
        words = [word for word in text.split() if word[2:]]
        colors = enumerate(self.tongue.colors)
        return the_one((n for n, color in colors if any(map(color.startswith, words))), text)

    def _mover(self):
        helping = re.search(self.tongue.helping, self.text)
        partner = self._color_in(helping[1]) if helping else None
        self._seat = self.roller if partner is None else partner
        return self._seat

    def _choose(self, keys):
        place = self._rng.choice(sorted(keys))
        self.press(keys[place])
        return place

    def _move_on_the_wood(self, seat, origin, landing):
        if origin not in self.wood[seat]:
            raise Puzzled(f"no marble at {origin}")
        hit = [
            (other, place)
            for other, places in self.wood.items()
            for place in places
            if other != seat and self.board.seen_by(seat, other, place) == landing
        ]
        named = [self._color_in(color) for color in re.findall(self.tongue.bump, self.text)]
        expect(named, [other for other, _ in hit], "the color that is bumped")
        for color, old, new in [(seat, origin, landing), *((*each, BASE) for each in hit)]:
            self.wood[color].remove(old)
            self.wood[color].append(new)
        self.bumps += len(hit)

    def _read_who_is_next(self):
        foot = " ".join(line.text for line, _ in self.glance.plates)
        self.has_finished = self.tongue.won in foot
        if not self.has_finished:
            self._next = self._color_in(foot)


class WordReader(Reader):
    """Plays from the words of the Large style."""

    def keyed_marbles(self, seat):
        keys = self.keyed_ways(seat)
        expect(set(keys) - set(self.wood[seat]), set(), "keys with no marble")
        return keys

    def keyed_ways(self, seat):
        caps = {line.y: line for line, _ in self.glance.caps}.values()  # a base has several
        rows = dict.fromkeys(caps, "")
        for line in self.lines:
            cap = min(caps, key=lambda cap: abs(cap.y - line.y))
            if abs(cap.y - line.y) < 8:
                rows[cap] += f" {line.text}"
        return {the_one(self.places_in(row, seat), row): cap.text for cap, row in rows.items()}

    def move(self, seat):
        places = self.places_in(re.sub(self.tongue.bump, "", self.text), seat)
        expect(len(places), 2, f"places in {self.text!r}")
        return places


class MapReader(Reader):
    """Plays from the map. It reads the landing place in words only as a check."""

    def wording(self):
        """The words beside the map."""
        return [line for line in self.glance.lines if line.text[1:] and line.x >= MARGIN + 62]

    def keyed_marbles(self, seat):
        return self._map(seat).keyed_marbles(self.wood[seat])

    def keyed_ways(self, seat):
        return self._map(seat).keyed_holes()

    def move(self, seat):
        seen = self._map(seat)
        landing = seen.ring()
        # Only a partner's marble that bumps leaves the line no room for its place.
        if seat == self.roller or not re.search(self.tongue.bump, self.text):
            expect(self.places_in(self.text, seat)[-1:], [landing], f"the place in {self.text!r}")
        origins = {
            way[0]
            for marble in self.wood[seat]
            for way in _ways(self.board, marble, self.glance.face)
            if way[-1] == landing and seen.shows(way)
        }
        return the_one(origins, f"marbles with a path to {landing}"), landing

    def _map(self, seat):
        return SeenMap(self.glance, self.board, self.roller, seat)


def _ways(board, place, face):
    """Every walk of that many holes that the wood allows, whatever the house rules."""
    if place == BASE:
        return [(BASE, START)]
    if place == CENTER:
        return [(CENTER, corner) for corner in board.corners]
    ways = [(place,)]
    for _ in range(face):
        ways = [
            (*way, step) for way in ways if way[-1] != CENTER for step in _steps(board, way[-1])
        ]
    return ways


def _steps(board, place):
    steps = [place + 1] if place < board.home[-1] else []
    if place in board.corners:
        steps += [CENTER, *({place + board.step} & set(board.corners))]
    return steps


@cache
def _fits(board, bottom):
    """Each way that the wood could lie at the panel's left: the track's pixels, and the place."""
    fits = []
    for reach, right, down in product(range(16, 30), range(4), range(4)):
        wood = layout(board).turned(bottom).in_pixels(reach)
        x, y = MARGIN + reach + 2 + right, MARGIN + reach + 2 + down
        fits.append((sum({bit(x + u, y + v) for u, v in wood.track}), wood, reach, x, y))
    return fits


class SeenMap:
    """The wood as `bottom` sees it, laid over the map's dots. Places are those of `seat`."""

    def __init__(self, glance, board, bottom, seat):
        fits = _fits(board, bottom)
        _, wood, reach, x, y = max(fits, key=lambda fit: (fit[0] & glance.specks).bit_count())
        self._glance = glance
        points = {place: wood.point(seat, place) for place in (CENTER, *range(board.home.stop))}
        self._holes = {place: (x + round(u), y + round(v)) for place, (u, v) in points.items()}
        u, v = (sum(along) / board.marbles for along in zip(*wood.base(seat), strict=True))
        self._base = x + u, y + v
        self.right = x + reach + 3

    def keyed_marbles(self, marbles):
        """The key of each place that has one. The drawn marbles are paired off with the wood's."""
        tied = self._tied()
        solid = thick(self._glance.bits & ~sum(cap for cap, _ in tied.values()))
        drawn = list(shapes(solid & box(self.right, 64 + MARGIN)))
        expect(len(drawn), len(marbles), "marbles on the map")

        def strays(order):
            pairs = zip(drawn, order, strict=True)
            return [dist(shape.middle, self._holes.get(at, self._base)) for shape, at in pairs]

        order = min(permutations(marbles), key=lambda order: sum(n * n for n in strays(order)))
        for place, stray in zip(order, strays(order), strict=True):
            if stray > (12 if place == BASE else 4.5):
                raise Puzzled(f"no marble is drawn at {place}")
        keys = {}
        for key, (_, rest) in tied.items():
            touched = (at for shape, at in zip(drawn, order, strict=True) if shape.placed & rest)
            keys[the_one(touched, f"marbles tied to key {key}")] = key
        return keys

    def keyed_holes(self):
        keys = {}
        for key, (_, rest) in self._tied().items():
            shape = the_one(shapes(rest), f"ties of key {key}")
            hollow = the_one(shapes(inside(shape)), f"holes tied to key {key}")
            keys[self._nearest(hollow.middle)] = key
        return keys

    def ring(self):
        """The hole that is dark inside a lit edge."""
        dark, edge = box(3, 3) << ROW + 1, box(3, 5) << 1 | box(5, 3) << ROW
        rings = (
            place
            for place, (x, y) in self._holes.items()
            if self._glance.bits >> (y - 2) * ROW + x - 2 & edge == edge ^ dark
        )
        return the_one(rings, "rings")

    def shows(self, way):
        """Whether a thick line runs all along it, up to the ring. A base is too wide to tell."""
        pixels = [self._holes[place] for place in way if place != BASE]
        bits = self._glance.bits
        if len(pixels) == 2 and dist(*pixels) < 5.5:  # One step has an arrow, and no line.
            return bool(thick(bits) & swollen(swollen(swollen(bit(*pixels[0])))))
        bits |= bits << 1 & bits >> 1 & bits << ROW & bits >> ROW  # The holes in it are dark.
        line = swollen(thick(bits)) | swollen(swollen(bit(*pixels[-1])))
        return all(
            line & bit(x + (to_x - x) * n / 8, y + (to_y - y) * n / 8)
            for (x, y), (to_x, to_y) in pairwise(pixels)
            for n in range(8)
        )

    def _nearest(self, pixel):
        return min(self._holes, key=lambda place: dist(self._holes[place], pixel))

    def _tied(self):
        """For each key on the map, its cap and whatever else that touches."""
        tied = {}
        for digit, shape in self._glance.caps:
            if digit.x < self.right:
                plate = shape.placed | inside(shape)
                cap = swollen(swollen(swollen(thick(thick(thick(plate))))))
                cap = the_one(shapes(cap), f"caps that touch key {digit.text}")
                area = box(cap.width, cap.height) << cap.y * ROW + cap.x
                tied[digit.text] = area, shape.placed & ~area
        return tied
