"""Keeps the latest frame on the OLED, whatever the bus does, and knows when each arrived."""

import logging
from collections.abc import Callable
from typing import Final, NamedTuple

from wahoo_pi.devices.panel_driver import Oled
from wahoo_pi.devices.panel_wires import FAULTS, Port, explain
from wahoo_pi.devices.workers import NEVER, Clock, WorkerFactory
from wahoo_pi.render.frames import pixels
from wahoo_pi.screens import Frame, Light
from wahoo_pi.ui.signals import Shown

log = logging.getLogger(__name__)

REFRESH_EVERY: Final = 29.0
"""A panel that has reset still acknowledges every byte, so a lit one is set up again this often."""
FIRST_RETRY, LAST_RETRY = 0.05, 2.0
STALLED_AFTER: Final = 0.5
"""A frame that takes this many seconds has stalled. The slowest bus needs a fifth of that."""
FRAMES_NOTED: Final = 32


class _Request(NamedTuple):
    frame: Frame
    serial: int


class Panel:
    """`show` and `shown` return at once. The bus is touched only by the worker.

    The two threads share no lock: each field is written by one of them, and replaced whole.
    """

    def __init__(
        self,
        port: Port,
        clock: Clock,
        make_worker: WorkerFactory,
        on_shown: Callable[[], None] | None = None,
    ) -> None:
        self._port, self._clock, self._on_shown = port, clock, on_shown
        self._wanted: _Request | None = None
        self._shown: _Request | None = None
        self._arrivals: tuple[Shown, ...] = ()
        self._busy_since = NEVER
        self._oled: Oled | None = None
        self._refresh_at = NEVER
        self._retry_at, self._pause = -NEVER, FIRST_RETRY
        self._logged_fault = ""
        self._leave_lit = False
        self._worker = make_worker(self)

    @property
    def frame(self) -> Frame | None:
        """This is the latest frame handed over, which may not have reached the panel yet."""
        return self._wanted.frame if self._wanted else None

    @property
    def is_up_to_date(self) -> bool:
        """This is true once the latest frame handed over has reached the panel."""
        return self._shown is self._wanted

    def show(self, frame: Frame, serial: int = 0) -> None:
        self._wanted = _Request(frame, serial)
        self._worker.wake()

    def shown(self, at: float) -> tuple[Shown, ...]:
        """Return the latest frames that arrived by then. A fault or a stall forgets them all."""
        if at - self._busy_since > STALLED_AFTER:
            return ()
        return tuple(arrival for arrival in self._arrivals if arrival.at <= at)

    def leave_lit(self) -> None:
        """Keep the last frame on the panel after closing, dimmed: it may stay there for days."""
        self._leave_lit = True

    def close(self) -> None:
        self._worker.close()

    def work(self) -> float:
        request, now = self._wanted, self._clock()
        if request is None:
            return NEVER
        if now >= self._retry_at and (request is not self._shown or now >= self._refresh_at):
            self._attempt(request)
        return self._refresh_at if self._shown else self._retry_at

    def finish(self) -> None:
        if request := self._wanted:
            light = Light.DIM if self._leave_lit else Light.OFF
            self._attempt(request._replace(frame=request.frame._replace(light=light)))
        self._disconnect()

    def _attempt(self, request: _Request) -> None:
        picture = pixels(request.frame)
        self._busy_since = self._clock()
        try:
            self._send(picture, request.frame.light)
        except FAULTS as fault:
            self._failed(fault)
        else:
            self._arrived(request)
        finally:
            self._busy_since = NEVER

    def _send(self, picture: int, light: Light) -> None:
        now = self._clock()
        self._oled = self._oled or Oled(self._port)
        if now >= self._refresh_at:
            self._oled.invalidate()
        if light is Light.OFF:
            self._refresh_at = NEVER
            self._oled.hide()
            return
        if not now < self._refresh_at < NEVER:
            self._refresh_at = now + REFRESH_EVERY
        self._oled.show(picture, dim=light is Light.DIM)

    def _arrived(self, request: _Request) -> None:
        now = self._clock()
        earlier = () if now - self._busy_since > STALLED_AFTER else self._arrivals
        self._arrivals = (*earlier, Shown(request.serial, now))[-FRAMES_NOTED:]
        self._shown, self._pause = request, FIRST_RETRY
        if self._logged_fault:
            log.info("The panel answers again.")
            self._logged_fault = ""
        if self._on_shown:
            self._on_shown()

    def _failed(self, fault: Exception) -> None:
        self._arrivals, self._shown = (), None
        self._disconnect()
        self._retry_at = self._clock() + self._pause
        self._pause = min(2 * self._pause, LAST_RETRY)
        message = explain(self._port.display, fault)
        if message != self._logged_fault:
            log.warning("The game waits for the panel: %s.", message)
            self._logged_fault = message

    def _disconnect(self) -> None:
        if self._oled:
            self._oled.close()
            self._oled = None
