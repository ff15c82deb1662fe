"""Says what is served at each address."""

import asyncio
import html
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from string import Template
from typing import Final

from aiohttp import web

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings
from wahoo_pi.records.fixed_json import status
from wahoo_pi.ui.signals import Snapshot
from wahoo_pi.web.control.box import Box
from wahoo_pi.web.control.routes import Control
from wahoo_pi.web.feed import DEBOUNCE_SECONDS, Feed
from wahoo_pi.web.history import whole_game
from wahoo_pi.web.hosts import only_private_hosts
from wahoo_pi.web.replies import Connections, add_headers, as_json, only_known_methods, reply
from wahoo_pi.web.scene import describe
from wahoo_pi.web.shared_state import Limits, SharedState
from wahoo_pi.words.language import Say, say_in

STATIC: Final = Path(__file__).with_name("static")
_TYPES: Final = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".mp4": "video/mp4",
    ".svg": "image/svg+xml",
}


def serve(
    listener: socket.socket,
    shared: SharedState,
    settings: Settings,
    limits: Limits,
    box: Box | None,
) -> None:
    """Serves until the shared state is closed."""
    asyncio.run(_serve(listener, shared, settings, limits, box))


async def _serve(
    listener: socket.socket,
    shared: SharedState,
    settings: Settings,
    limits: Limits,
    box: Box | None,
) -> None:
    loop, closed = asyncio.get_running_loop(), asyncio.Event()
    shared.on_close = lambda: loop.call_soon_threadsafe(closed.set)
    if shared.closed:
        return
    control = None
    if box:
        control = Control(box, shared, settings, limits)

    files = _Files()

    def events(snapshot: Snapshot | None) -> dict[str, object]:
        offered = control.events(snapshot) if control else {}
        return describe(settings, snapshot, files.version) | offered

    feed = Feed(shared, events, limits)
    application = _application(shared, settings, feed, files)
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


class _Files:
    """Keeps the page's files in memory, so that no request names a file or reads the card."""

    def __init__(self) -> None:
        self._index = Template((STATIC / "index.html").read_text("utf-8"))
        paths = sorted(path for path in STATIC.iterdir() if path.suffix in _TYPES)
        self._bodies = {path: path.read_bytes() for path in paths}
        everything = b"".join((self._index.template.encode(), *self._bodies.values()))
        self.version = sha256(everything).hexdigest()[:12]
        """A page that was loaded with another version reloads itself."""

    def add_routes(self, router: web.UrlDispatcher, say_now: Callable[[], Say]) -> None:
        async def index(_: web.Request) -> web.Response:
            return reply(self._filled_index(say_now()), "text/html")

        router.add_get("/", index)
        for path in self._bodies:
            router.add_get(f"/page/{path.name}", partial(self._answer, path))

    async def _answer(self, path: Path, _: web.Request) -> web.Response:
        return reply(self._bodies[path], _TYPES[path.suffix])

    def _filled_index(self, say: Say) -> bytes:
        """Fill in the sentences for a browser that cannot run the page's scripts."""
        too_old = say(
            "This browser is too old for the page. It needs Safari 15, Chrome 94 or later."
        )
        return self._index.substitute(
            language=say.language,
            version=self.version,
            too_old=html.escape(too_old),
            no_script=html.escape(say("Switch on JavaScript to see the game.")),
        ).encode()


def _application(
    shared: SharedState, settings: Settings, feed: Feed, files: _Files
) -> web.Application:
    def say_now() -> Say:
        return say_in((shared.snapshot or settings).language)

    listen_name = settings.web.listen[0] if settings.web.listen else ""
    status_now = _CachedReport(shared, partial(_status, settings))
    app = web.Application(
        middlewares=[only_private_hosts(listen_name, say_now), only_known_methods]
    )
    app.on_response_prepare.append(add_headers)
    app.router.add_get("/api/status", status_now.answer)
    app.router.add_get("/page/whole-game", _CachedReport(shared, whole_game).answer)
    app.router.add_get("/page/events", feed.stream)
    files.add_routes(app.router, say_now)
    return app


async def _status(settings: Settings, snapshot: Snapshot | None) -> bytes:
    game = snapshot.game if snapshot else None
    chosen = snapshot.chosen if snapshot else Preferences.of(settings)
    return as_json(status(game, chosen.board, chosen.rules))


class _CachedReport:
    """Holds JSON about the whole game. It is made once a move, however many ask."""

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
