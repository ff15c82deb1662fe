"""Fingers that keep their own time, on a box whose disk and bus may be slow."""

from collections import deque
from typing import NamedTuple

from wahoo_pi.screens import Frame

HOLD = 0.07
SECONDS_A_BYTE = {"400 kHz": 9 / 400_000, "100 kHz": 9 / 100_000}


class Arrival(NamedTuple):
    at: float
    frame: Frame


def taps(keys, *gaps):
    """Edges for `Hurried.play`. The gaps run from press to press, and the last one repeats."""
    edges, at = [], 0.0
    for nth, key in enumerate(keys):
        at += gaps[min(nth, len(gaps)) - 1] if nth else 0
        edges += [(at, key, True), (at + HOLD, key, False)]
    return edges


class Hurried:
    """Edges come at their own times, even while the service waits for the disk or the bus."""

    def __init__(self, rig, sync=0.0, byte=0.0):
        self.rig, self._edges = rig, deque()
        self.arrivals = [Arrival(rig.now - 1, rig.frame)]
        rig.bus.on_write = lambda length: self._stall(length * byte)
        for name in ("begin", "save", "remember"):
            _follow(
                rig.store,
                name,
                lambda *_, with_next_save=False: with_next_save or self._stall(sync),
            )
        _follow(rig.hardware.panel, "show", self._note)

    def play(self, edges, then=3.0):
        """Each edge is (seconds from now, key, whether it goes down)."""
        rig = self.rig
        self._edges.extend(sorted((rig.now + at, key, down) for at, key, down in edges))
        while self._edges:
            if (wait := self._edges[0][0] - rig.now) > 1e-9:
                rig.wait(min(wait, 0.01))  # in short steps, since a stall may send the edge
            else:
                _, key, down = self._edges.popleft()
                (rig.hold if down else rig.release)(key)
        rig.wait(then)
        return self

    def on_the_glass(self, at):
        return next(arrival for arrival in reversed(self.arrivals) if arrival.at <= at)

    @property
    def saw_a_drop(self):
        return any(arrival.frame.dropped for arrival in self.arrivals)

    def _note(self, frame, serial):
        self.arrivals.append(Arrival(self.rig.now, frame))

    def _stall(self, seconds):
        rig, end = self.rig, self.rig.now + seconds
        while self._edges and self._edges[0][0] < end:
            at, key, down = self._edges.popleft()
            rig.now = max(rig.now, at)
            (rig.wiring.hold if down else rig.wiring.release)(key)
        rig.now = end


def _follow(owner, name, after):
    method = getattr(owner, name)
    setattr(owner, name, lambda *args, **keys: (method(*args, **keys), after(*args, **keys))[0])
