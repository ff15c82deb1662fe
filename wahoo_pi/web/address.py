"""The address to give a phone. Finding it sends nothing and asks no name server."""

import socket
import struct
from ipaddress import ip_address
from pathlib import Path
from typing import Final

ROUTES: Final = Path("/proc/self/net/route")
_SIOCGIFADDR: Final = 0x8915


def page_url(host: str, port: int) -> str:
    """The page's address, for a server that is bound to this IP address and port."""
    if ip_address(host).is_unspecified:
        host = own_address()
    elif ":" in host:
        host = f"[{host}]"
    return f"http://{host}" if port == 80 else f"http://{host}:{port}"


def own_address() -> str:
    """This machine's IPv4 address. Off Linux or off the network, its name for multicast DNS."""
    for interface in _routed_interfaces():
        if address := address_of(interface):
            return address
    return f"{socket.gethostname().partition('.')[0]}.local"


def address_of(interface: str) -> str | None:
    import fcntl  # only reached on Linux

    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
            answer = fcntl.ioctl(handle, _SIOCGIFADDR, struct.pack("40s", interface.encode()))
    except OSError:
        return None
    return socket.inet_ntoa(answer[20:24])


def _routed_interfaces() -> list[str]:
    """The one with the default route comes first: phones are on the router's network."""
    try:
        rows = [line.split() for line in ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return []
    ranked = sorted(
        (int(mask, 16) != 0, int(metric), interface)
        for interface, _, _, _, _, _, metric, mask, *_ in rows
    )
    return [interface for _, _, interface in ranked]
