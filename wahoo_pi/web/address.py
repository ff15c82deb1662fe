"""Finds where the page listens and the address to give a phone, without sending anything."""

import fcntl
import socket
import struct
from pathlib import Path
from typing import Final

from wahoo_pi.config.settings import PhoneMode, Web

PORT: Final = 8080
OWN_WIFI_ADDRESS: Final = "10.77.0.1"
"""It never changes, so a phone stays paired from one evening to the next."""
ROUTES: Final = Path("/proc/self/net/route")
_SIOCGIFADDR: Final = 0x8915
_IP_FREEBIND: Final = 15


def page_address(web: Web, mode: PhoneMode) -> tuple[str, int]:
    host, port = web.listen or ("0.0.0.0", PORT)
    return (OWN_WIFI_ADDRESS if mode is PhoneMode.OWN else host), port


def is_every_address(host: str) -> bool:
    return host in ("0.0.0.0", "::")


def page_url(host: str, port: int) -> str:
    host = f"[{host}]" if ":" in host else host
    return f"http://{host}" if port == 80 else f"http://{host}:{port}"


def listening_socket(host: str, port: int, early: bool = False) -> socket.socket:
    """Open the page's socket. With `early`, Linux takes an address that it does not have yet."""
    with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
        if ":" in host:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, host != "::")
        if early:
            listener.setsockopt(socket.IPPROTO_IP, _IP_FREEBIND, True)
        listener.bind((host, port))
        listener.listen()
        return socket.socket(fileno=listener.detach())


def own_address() -> str | None:
    """Return this machine's IPv4 address, or None if it is on no network."""
    return next(filter(None, map(address_of, _routed_interfaces())), None)


def address_of(interface: str) -> str | None:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            answer = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("40s", interface.encode()))
    except OSError:
        return None
    return socket.inet_ntoa(answer[20:24])


def _routed_interfaces() -> list[str]:
    """List the one with the default route first, since phones are on the router's network."""
    try:
        rows = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return []
    ranked = sorted(
        (int(mask, 16) != 0, int(metric), interface)
        for interface, _, _, _, _, _, metric, mask, *_ in rows
    )
    return [interface for _, _, interface in ranked]
