"""All responses share strict headers, the reply to a wrong method, and a cap on connections."""

import asyncio
import json
import socket
from collections.abc import Callable
from typing import Final, cast

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.http_exceptions import BadStatusLine
from aiohttp.typedefs import Handler

METHODS: Final = ("GET", "HEAD")

_POLICY: Final = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "media-src blob:",  # This is the clip that keeps the screen lit.
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # The browser refuses to read a string as markup.
)
HEADERS: Final = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # With "no-referrer", a POST may have a null Origin.
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "wahoo-pi",
}


def as_json(value: object) -> bytes:
    """Return one line of ASCII, whatever the players are called."""
    return json.dumps(value, separators=(",", ":")).encode()


def reply(body: bytes, content_type: str) -> web.Response:
    return web.Response(body=body, content_type=content_type, charset="utf-8")


def json_reply(value: object) -> web.Response:
    return reply(as_json(value), "application/json")


def not_allowed() -> web.Response:
    text = "This address does not take that method. Use GET or HEAD.\n"
    return web.Response(status=405, text=text, headers={"Allow": ", ".join(METHODS)})


@web.middleware
async def only_known_methods(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses other methods on every path. The router alone would give 404 on an unknown one."""
    known = request.method in METHODS or request.match_info.http_exception is None
    return await handler(request) if known else not_allowed()


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(HEADERS)


_KEEP_ALIVE_SECONDS: Final = 5
_SEND_BUFFER_BYTES: Final = 16_384  # It is small, so that a stalled viewer is soon noticed.
_UNANSWERED_MILLISECONDS: Final = 30_000


class Connections:
    """Makes each connection's protocol. At the cap, closes the oldest non-viewer."""

    def __init__(
        self, server: web.Server, cap: int, watching: Callable[[asyncio.Transport], bool]
    ) -> None:
        self._server = server
        self._cap = cap
        self._watching = watching
        self._open: list[asyncio.Transport] = []

    def protocol(self) -> asyncio.Protocol:
        return _Connection(self._server, self._admit)

    def close(self) -> None:
        for transport in self._open:
            transport.abort()

    def _admit(self, transport: asyncio.Transport) -> None:
        _tune(transport.get_extra_info("socket"))
        self._open = [*filter(_holds_a_socket, self._open), transport]
        if len(self._open) > self._cap:
            oldest = next(other for other in self._open if not self._watching(other))
            self._open.remove(oldest)
            oldest.abort()


class _Connection(web.RequestHandler):
    def __init__(self, server: web.Server, admit: Callable[[asyncio.Transport], None]) -> None:
        loop = asyncio.get_running_loop()
        super().__init__(
            server,
            loop=loop,
            keepalive_timeout=_KEEP_ALIVE_SECONDS,
            access_log=None,  # type: ignore[arg-type]  # aiohttp's own docs turn it off so.
            auto_decompress=False,  # No request's body is ever unpacked.
        )
        self._admit = admit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._admit(cast(asyncio.Transport, transport))

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        """Answers a garbled request, such as a phone trying https, with no traceback in the log."""
        if not isinstance(exc, HttpProcessingError):
            return super().handle_error(request, status, exc, message)
        if isinstance(exc, BadStatusLine):  # The parser reports an unknown method as this.
            response = not_allowed()
        else:
            response = web.Response(status=400, text="This is not plain HTTP.\n")
        response.headers.update(HEADERS)  # The application never sees this request.
        response.force_close()
        return response


def _holds_a_socket(transport: asyncio.Transport) -> bool:
    # A closing transport keeps its socket until the other end has taken all that was written.
    return not transport.is_closing() or transport.get_write_buffer_size() > 0


def _tune(connection: socket.socket) -> None:
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    if hasattr(socket, "TCP_USER_TIMEOUT"):  # A phone out of range never closes its connection.
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNANSWERED_MILLISECONDS)
