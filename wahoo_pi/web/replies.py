"""Every response is made here, so that each carries the same strict headers."""

import json
from typing import Final

from aiohttp import web

METHODS: Final = ("GET", "HEAD")

_POLICY: Final = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    "require-trusted-types-for 'script'",  # the browser itself refuses to read a string as markup
)
_HEADERS: Final = {
    "Content-Security-Policy": "; ".join(_POLICY),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    "Server": "wahoo-pi",
}


def as_json(value: object) -> bytes:
    """One line of ASCII, whatever the players are called."""
    return json.dumps(value, separators=(",", ":")).encode()


def reply(body: bytes, content_type: str, status: int = 200) -> web.Response:
    return web.Response(
        body=body, status=status, content_type=content_type, charset="utf-8", headers=_HEADERS
    )


def refusal(status: int, why: str) -> web.Response:
    return reply(f"{why}\n".encode(), "text/plain", status)


def not_allowed() -> web.Response:
    response = refusal(405, "This page only shows the game. Use GET or HEAD.")
    response.headers["Allow"] = ", ".join(METHODS)
    return response


def event_stream() -> web.StreamResponse:
    response = web.StreamResponse(headers={**_HEADERS, "Content-Type": "text/event-stream"})
    response.force_close()
    return response
