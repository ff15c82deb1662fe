"""What is served at each address."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Final

from aiohttp import web
from aiohttp.typedefs import Handler

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings
from wahoo_pi.records.fixed_json import status
from wahoo_pi.ui.signals import Snapshot
from wahoo_pi.web.control.box import Box
from wahoo_pi.web.control.routes import Control
from wahoo_pi.web.feed import DEBOUNCE_SECONDS, Feed
from wahoo_pi.web.history import whole_game
from wahoo_pi.web.replies import Connections, add_headers, as_json, only_known_methods, reply
from wahoo_pi.web.scene import describe
from wahoo_pi.web.shared_state import Limits, SharedState

STATIC: Final = Path(__file__).with_name("static")
_TYPES: Final = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


async def serve(
    listener: socket.socket,
    shared: SharedState,
    settings: Settings,
    limits: Limits,
    box: "Box | None",
) -> None:
    """Serves until the shared state is closed."""
    loop, closed = asyncio.get_running_loop(), asyncio.Event()
    shared.on_close = lambda: loop.call_soon_threadsafe(closed.set)
    if shared.closed:
        return
    control = None
    if box:
        control = Control(box, shared, settings, limits)

    def events(snapshot: Snapshot | None) -> dict[str, object]:
        return describe(settings, snapshot) | (control.events(snapshot) if control else {})

    feed = Feed(shared, events, limits)
    application = _application(shared, settings, feed)
    if control:
        control.add_routes(application.router)
    runner = web.AppRunner(application)
    await runner.setup()
    assert runner.server
    connections = Connections(runner.server, limits.connections, feed.watching)
    server = await loop.create_server(connections.protocol, sock=listener)
    async with asyncio.TaskGroup() as tasks:
        feeding = tasks.create_task(feed.run())
        await closed.wait()
        server.close()
        connections.close()
        feeding.cancel()


def _application(shared: SharedState, settings: Settings, feed: Feed) -> web.Application:
    status_now = _CachedReport(shared, partial(_status, settings))
    app = web.Application(middlewares=[only_known_methods])
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/", _file(STATIC / "index.html", "text/html"))
    app.router.add_get("/api/status", status_now.answer)
    app.router.add_get("/page/whole-game", _CachedReport(shared, whole_game).answer)
    app.router.add_get("/page/events", feed.stream)
    for path in STATIC.iterdir():
        if path.suffix in _TYPES:
            app.router.add_get(f"/page/{path.name}", _file(path, _TYPES[path.suffix]))
    return app


def _file(path: Path, content_type: str) -> Handler:
    """Serves one file from memory, so that no request names a file or reads the card."""
    body = path.read_bytes()

    async def answer(_: web.Request) -> web.Response:
        return reply(body, content_type)

    return answer


async def _status(settings: Settings, snapshot: Snapshot | None) -> bytes:
    game = snapshot.game if snapshot else None
    chosen = (snapshot and snapshot.chosen) or Preferences.of(settings)
    return as_json(status(game, chosen.board, chosen.rules))


class _CachedReport:
    """JSON that is made from the whole game. It is made once a move, however many ask."""

    def __init__(
        self, shared: SharedState, make: Callable[[Snapshot | None], Awaitable[bytes]]
    ) -> None:
        self._shared = shared
        self._make = make
        self._making = asyncio.Lock()
        self._snapshot: Snapshot | None = None
        self._body = b""

    async def answer(self, _: web.Request) -> web.Response:
        async with self._making:
            if not (self._body and _same_but_for_screen(self._shared.snapshot, self._snapshot)):
                await asyncio.sleep(DEBOUNCE_SECONDS)
                snapshot = self._shared.snapshot
                self._body, self._snapshot = await self._make(snapshot), snapshot
            return reply(self._body, "application/json")


def _same_but_for_screen(one: Snapshot | None, other: Snapshot | None) -> bool:
    if one is None or other is None:
        return one is other
    return one.game is other.game and (one.language, one.chosen) == (other.language, other.chosen)
