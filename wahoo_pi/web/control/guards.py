"""Checks a request's origin, secret, rate and size."""

import asyncio
import secrets
import time
from collections.abc import Callable
from hashlib import sha256
from typing import Final

from aiohttp import web

from wahoo_pi.ui.signals import Denial, Denied
from wahoo_pi.web.shared_state import Rate

COOKIE: Final = "wahoo_phone"
COOKIE_SECONDS: Final = 400 * 86_400  # A browser allows no longer.
MAX_BODY: Final = 4096
BODY_SECONDS: Final = 5.0
_MOST_CLIENTS: Final = 256


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest_of(secret: str) -> str:
    """A quick hash is enough for 256 random bits."""
    return sha256(secret.encode(errors="replace")).hexdigest()


def give_secret(response: web.Response, secret: str) -> None:
    response.set_cookie(
        COOKIE, secret, max_age=COOKIE_SECONDS, path="/page/", httponly=True, samesite="Strict"
    )


def is_own_page(request: web.BaseRequest) -> bool:
    """Say whether the request comes from the box's own page. Its Host has been checked already."""
    origin = request.headers.get("Origin")
    if origin is None:  # A browser sends none with its own page's GET.
        return request.method != "POST"
    return origin == f"http://{request.headers.get('Host', '')}"


async def read_body(request: web.BaseRequest) -> bytes:
    """Read a JSON body. One that is too long is refused unread."""
    length = request.content_length
    if length is None or length > MAX_BODY:
        raise Denied(Denial.TOO_LARGE)
    if request.content_type != "application/json":  # No form on another site can send this.
        raise Denied(Denial.MALFORMED)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await request.read()
    except OSError:  # The body came too slowly, or was cut off.
        raise Denied(Denial.MALFORMED) from None


class Allowances:
    """A token bucket for each of the clients that asked last."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def take(self, client: str) -> bool:
        (a_second, burst), now = self._rate, self._clock()
        left, then = self._buckets.pop(client, (burst, now))
        left = min(burst, left + (now - then) * a_second)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _MOST_CLIENTS:
            del self._buckets[next(iter(self._buckets))]
        return left >= 1
