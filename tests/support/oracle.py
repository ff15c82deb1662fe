"""A second, slow referee that walks each marble hole by hole. It shares no logic with the first.

A marble is at "base", at "center", at ("home", depth), or in a numbered hole of the shared
track. A table is a list of marbles for each seat.
"""

from wahoo_pi.rules.board import BASE, CENTER


class Oracle:
    def __init__(self, board, rules):
        self.board, self.rules = board, rules
        self.holes = board.seats * board.step

    def spot(self, seat, place):
        """One of the product's places, in this referee's terms."""
        if place in (BASE, CENTER):
            return "base" if place == BASE else "center"
        if place > self.board.turn_off:
            return ("home", place - self.board.turn_off)
        return (seat * self.board.step + place) % self.holes

    def table(self, marbles):
        return [[self.spot(seat, place) for place in own] for seat, own in enumerate(marbles)]

    def options(self, table, seat, face):
        """The set of (owner, from, to, bumped seat), and whether the player may pass."""
        moves = self._moves(table, seat, face)
        finished = all(isinstance(spot, tuple) for spot in table[seat])
        helps = self.rules.partners and (finished or self.rules.help_partner == "when_stuck")
        if not moves and helps:
            moves = self._moves(table, self._partner(seat), face)
            if not finished:
                return moves, bool(moves)
        return moves, {to for _, _, to, _ in moves} == {"center"}

    def after(self, table, move):
        owner, origin, to, bumped = move
        table = [list(own) for own in table]
        if bumped is not None:
            table[bumped][table[bumped].index(to)] = "base"
        table[owner][table[owner].index(origin)] = to
        return table

    def count(self, table, seat, depth):
        """How many ways the next `depth` rolls can go, without the three-sixes rule."""
        if depth == 0 or self._is_won(table):
            return 1
        total = 0
        for face in range(1, 7):
            moves, may_pass = self.options(table, seat, face)
            for move in [*moves, *[None] * (may_pass or not moves)]:
                again = face in self.rules.roll_again_on
                again = again and (move is not None or self.rules.roll_again_when_stuck)
                later = self.after(table, move) if move else table
                total += self.count(later, seat if again else self._next(table, seat), depth - 1)
        return total

    def _moves(self, table, seat, face):
        moves = set()
        for origin in table[seat]:
            found = self._moves_from(table, seat, origin, face)
            if not (found or self.rules.exact_home or origin in ("base", "center")):
                found = self._stopping_short(table, seat, origin, face)
            moves |= found
        if self.rules.must_enter and "base" in table[seat]:
            off_start = {move for move in moves if move[1] == seat * self.board.step}
            return off_start or {move for move in moves if move[1] == "base"} or moves
        return moves

    def _moves_from(self, table, seat, origin, face):
        moves = set()
        for *passed, to in self._paths(seat, origin, face):
            there = [s for s, own in enumerate(table) if to in own]
            if isinstance(to, tuple):
                there = [s for s in there if s == seat]
            if not (self._is_barred(table[seat], passed) or self._is_spared(seat, there, to)):
                moves.add((seat, origin, to, there[0] if there else None))
        return moves

    def _stopping_short(self, table, seat, origin, face):
        if not isinstance(self._walk(seat, origin, face)[-1], tuple):
            return set()
        smaller = [
            m for less in range(1, face) for m in self._moves_from(table, seat, origin, less)
        ]
        homeward = [move for move in smaller if isinstance(move[2], tuple)]
        return {max(homeward, key=lambda move: move[2])} if homeward else set()

    def _is_barred(self, own, passed):
        jumped = [spot for spot in passed if spot in own]
        if self.rules.pass_own == "track":
            return any(isinstance(spot, tuple) for spot in jumped)
        return self.rules.pass_own == "never" and bool(jumped)

    def _is_spared(self, seat, there, spot):
        if self.rules.safe_start and any(spot == other * self.board.step for other in there):
            return True
        spares = self.rules.partners and self.rules.land_on_partner == "never"
        return seat in there or (spares and self._partner(seat) in there)

    def _paths(self, seat, origin, face):
        """Each list of the spots that a marble touches, the one where it lands last."""
        rules, corners = self.rules, self._corners(seat)
        if origin == "base":
            return [[seat * self.board.step]] if face in rules.enter_on else []
        if origin == "center":
            exits = self._exits(corners) if face in rules.center_exit_on else []
            return [[corner] for corner in exits]
        plain = self._walk(seat, origin, face)
        paths = [plain]
        entries = corners[:1] if rules.center_entry == "first" else corners
        may_enter = {
            "anywhere": True,
            "start_or_corner": origin in (seat * self.board.step, *corners),
            "corner": origin in corners,
        }[rules.center_from]
        if rules.shortcut and may_enter and [origin, *plain][-2] in entries:
            paths.append([*plain[:-1], "center"])
        if rules.corner_hopping and origin in corners:
            hopped = []
            for corner in corners[corners.index(origin) + 1 :][:face]:
                hopped.append(corner)
                if rules.walk_after_hop or len(hopped) == face:
                    paths.append(hopped + self._walk(seat, corner, face - len(hopped)))
        deepest = [("home", depth) for depth in range(1, self.board.marbles + 1)]
        return [path for path in paths if not isinstance(path[-1], tuple) or path[-1] in deepest]

    def _walk(self, seat, spot, pips):
        touched = []
        for _ in range(pips):
            if isinstance(spot, tuple):
                spot = ("home", spot[1] + 1)
            elif spot == (seat * self.board.step + self.board.turn_off) % self.holes:
                spot = ("home", 1)
            else:
                spot = (spot + 1) % self.holes
            touched.append(spot)
        return touched

    def _corners(self, seat):
        seats, step, first = self.board.seats, self.board.step, self.board.first_corner
        return [(seat + arm) % seats * step + first for arm in range(seats)]

    def _exits(self, corners):
        if self.rules.center_exit == "any":
            return corners
        if self.rules.center_exit == "diagonal" and len(corners) % 2 == 0:
            return [(corners[0] + self.holes // 2) % self.holes]
        return corners[-1:]

    def _partner(self, seat):
        return (seat + self.board.seats // 2) % self.board.seats

    def _next(self, table, seat):
        later = [*range(seat + 1, len(table)), *range(seat + 1)]
        return next(other for other in later if table[other])

    def _is_won(self, table):
        home = [bool(own) and all(isinstance(spot, tuple) for spot in own) for own in table]
        partners = self.rules.partners
        return any(done and (not partners or home[self._partner(s)]) for s, done in enumerate(home))


class OracleGame(Oracle):
    """This referees a whole game from its first turn, by keeping the faces of each turn."""

    def __init__(self, board, rules, playing, first):
        super().__init__(board, rules)
        self.spots = [["base"] * board.marbles * (seat in playing) for seat in range(board.seats)]
        for seat in playing if rules.start_out else ():
            self.spots[seat][0] = seat * board.step
        self.seat, self.faces, self.tries_given = first, [], 0
        self.places, self.over = [], False

    def is_third_six(self, face):
        return self.rules.three_sixes != "none" and [*self.faces[-2:], face] == [6, 6, 6]

    def lose_turn(self):
        owner = self._partner(self.seat) if self._is_home(self.seat) else self.seat
        out = [spot for spot in self.spots[owner] if spot != "base" and not isinstance(spot, tuple)]
        if self.rules.three_sixes == "send_back" and out:
            front = max(out, key=lambda spot: self._holes_gone(owner, spot))
            self.spots = self.after(self.spots, (owner, front, "base", None))
        self._end_turn()

    def play(self, face, move):
        """Spend a face on one of its `options`, or on None."""
        rules, (could_have, _) = self.rules, self.options(self.spots, self.seat, face)
        self.faces.append(face)
        if move:
            self.spots = self.after(self.spots, move)
        side = {self.seat, self._partner(self.seat) if rules.partners else self.seat}
        if all(map(self._is_home, side)):
            self.places.append(side)
            sides = sum(map(bool, self.spots)) // len(side)
            self.over = not rules.play_on or len(self.places) == sides - 1
            return self._end_turn()
        by_face = face in rules.roll_again_on and (move or rules.roll_again_when_stuck)
        by_bump = rules.roll_again_on_bump and move and move[3] is not None
        if by_face or by_bump:
            return None
        if rules.three_tries and not could_have and self._is_shut_in() and self.tries_given < 2:
            self.tries_given += 1
            return None
        return self._end_turn()

    def _end_turn(self):
        self.seat, self.faces, self.tries_given = self._next(self.spots, self.seat), [], 0
        if not self.over and any(self.seat in side for side in self.places):
            self._end_turn()

    def _is_home(self, seat):
        return all(isinstance(spot, tuple) for spot in self.spots[seat])

    def _is_shut_in(self):
        own = self.spots[self.seat]
        waiting = own.count("base")
        deepest = [("home", depth + 1) for depth in range(waiting, self.board.marbles)]
        return waiting > 0 and all(spot in own for spot in deepest)

    def _holes_gone(self, seat, spot):
        if spot != "center":
            return (spot - seat * self.board.step) % self.holes
        corners = self._corners(seat)
        across = self.rules.center_exit != "nearest_home" and len(corners) % 2 == 0
        return self._holes_gone(seat, corners[len(corners) // 2 if across else -1]) - 0.5
