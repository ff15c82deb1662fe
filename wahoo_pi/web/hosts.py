"""Refuses requests that come under a public host name.

Any web site can point a name of its own at the box's address. A visitor's browser would then let
that site read the page. Nobody outside the house can own an address, or one of the names below.
"""

from collections.abc import Callable
from ipaddress import ip_address
from typing import TYPE_CHECKING, Final
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from wahoo_pi.words.language import Say

if TYPE_CHECKING:
    from aiohttp.typedefs import Middleware  # Bookworm's aiohttp 3.8 lacks this name.

PRIVATE_ENDINGS: Final = (".local", ".lan", ".home.arpa", ".internal")


def is_private(host: str, listen_name: str) -> bool:
    """Say whether a Host header holds an address, a name of the house, or the name in `listen`."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").removesuffix(".")
        if "." in name and not name.endswith(PRIVATE_ENDINGS):
            return name == listen_name.lower().removesuffix(".") or bool(ip_address(name))
    except ValueError:
        return False
    return True


def only_private_hosts(listen_name: str, say_now: Callable[[], Say]) -> "Middleware":
    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if is_private(request.headers.get("Host", ""), listen_name):
            return await handler(request)
        cure = say_now()(
            "The box does not answer to this name, because a stranger's site could use it. "
            "Open the address that Phones shows on the box. "
            "To use this name, put it in [web] listen."
        )
        return web.Response(status=403, text=f"{cure}\n")

    return check
