"""Puts each change into words once, and pushes it to every viewer as a server-sent event."""

import asyncio
import logging
from collections.abc import Callable
from typing import Final

from aiohttp import web

from wahoo_pi.ui.signals import Snapshot
from wahoo_pi.web.replies import as_json, reply
from wahoo_pi.web.shared_state import Limits, SharedState

log = logging.getLogger(__name__)

DEBOUNCE_SECONDS: Final = 0.04
"""The page waits this long after a change, so that the panel is drawn first."""
MAX_DEBOUNCES: Final = 5
"""Further changes may restart that wait this many times."""

_HEARTBEAT: Final = b"event: heartbeat\ndata:\n\n"
_FULL: Final = b"event: full\ndata:\n\n"

Describe = Callable[[Snapshot | None], dict[str, object]]
"""It gives the data of each named event."""


class Feed:
    def __init__(self, shared: SharedState, describe: Describe, limits: Limits) -> None:
        self._shared = shared
        self._describe = describe
        self._limits = limits
        self._viewers: dict[asyncio.Transport, asyncio.Event] = {}
        self._described: Snapshot | None = None
        self._events: tuple[bytes, ...] = ()
        self._changed = asyncio.Event()

    def watching(self, transport: asyncio.Transport) -> bool:
        return transport in self._viewers and not transport.is_closing()

    async def run(self) -> None:
        while True:
            await self._wait_for_change()
            await self._debounce()
            if any(map(self.watching, self._viewers)):
                self._refresh()

    async def stream(self, request: web.BaseRequest) -> web.StreamResponse:
        """Answers one viewer for as long as it keeps up."""
        transport = request.transport
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        response.force_close()
        if transport is None or request.method == "HEAD":
            return reply(b"", response.content_type)  # aiohttp 3.8 gives a stream's HEAD a body.
        self._refresh()
        if sum(map(self.watching, self._viewers)) >= self._limits.viewers:
            # A browser lets a page read nothing of a refusal, so this one is sent as an event.
            return reply(b"".join((*self._events, _FULL)), response.content_type)
        changed = self._viewers[transport] = asyncio.Event()
        self._changed.set()
        try:
            transport.set_write_buffer_limits(high=0)
            await response.prepare(request)
            await self._send_changes(request, response, changed)
        except (OSError, TimeoutError):
            transport.abort()
        finally:
            del self._viewers[transport]
        return response

    async def _send_changes(
        self, request: web.BaseRequest, response: web.StreamResponse, changed: asyncio.Event
    ) -> None:
        """Nothing is queued: a viewer that was held up goes straight to the newest events."""
        loop = asyncio.get_running_loop()
        sent: tuple[bytes, ...] = ()
        while True:
            changed.clear()
            fresh = b"".join(event for event in self._events if event not in sent)
            sent = self._events
            async with asyncio.timeout(self._limits.stall_seconds):
                await response.write(fresh or _HEARTBEAT)
                await request.writer.drain()
            heartbeat = loop.call_later(self._limits.heartbeat_seconds, changed.set)
            await changed.wait()
            heartbeat.cancel()

    async def _wait_for_change(self) -> None:
        """Returns after a change. With nobody watching, a press does not wake this thread."""
        loop = asyncio.get_running_loop()
        if any(map(self.watching, self._viewers)):
            self._shared.on_snapshot = lambda: loop.call_soon_threadsafe(self._changed.set)
            if self._shared.snapshot is not self._described:
                self._changed.set()
        await self._changed.wait()
        self._shared.on_snapshot = None

    async def _debounce(self) -> None:
        for _ in range(MAX_DEBOUNCES):
            snapshot = self._shared.snapshot
            await asyncio.sleep(DEBOUNCE_SECONDS)
            if self._shared.snapshot is snapshot:
                break
        self._changed.clear()

    def _refresh(self) -> None:
        snapshot = self._shared.snapshot
        if self._events and snapshot is self._described:
            return
        self._described = snapshot
        try:
            events = tuple(
                b"event: %b\ndata: %b\n\n" % (name.encode(), as_json(data))
                for name, data in self._describe(snapshot).items()
            )
        except Exception:  # One screen that cannot be described must not end the page.
            log.exception("The web page has skipped a change")
            return
        if events != self._events:
            self._events = events
            for changed in self._viewers.values():
                changed.set()
