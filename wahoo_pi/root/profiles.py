"""The text of NetworkManager's two profiles, and of the firewall for the box's own Wi-Fi."""

import re
from typing import Final

from wahoo_pi.web.address import OWN_WIFI_ADDRESS

HOME: Final = "wahoo-pi-home"
OWN: Final = "wahoo-pi-own"
FIREWALL_TABLE: Final = "inet wahoo-pi"

NO_POWER_SAVING: Final = """\
[connection-wahoo-pi]
wifi.powersave=2
"""
"""A dozing radio answers a phone up to two seconds late."""


def home(name: str, password: str) -> str:
    """Return a profile that outranks the system's others, and finds a hidden network too."""
    return f"""\
[connection]
id={HOME}
uuid=6f1d2c0a-5b7e-4c39-9a41-8d0e3b7a1c01
type=wifi
autoconnect-priority=100
autoconnect-retries=0

[wifi]
ssid={_as_numbers(name)}
hidden=true

{_security(password) if password else ""}
"""


def own(device: str, name: str, password: str) -> str:
    """Return an access point, which NetworkManager raises again by itself if it falls.

    Protected management frames are off, since a Zero's radio fails to install their key.
    """
    return f"""\
[connection]
id={OWN}
uuid=6f1d2c0a-5b7e-4c39-9a41-8d0e3b7a1c02
type=wifi
interface-name={device}
autoconnect-priority=999
autoconnect-retries=0

[wifi]
ssid={_as_numbers(name)}
mode=ap
band=bg
channel=6

{_security(password)}
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1

[ipv4]
method=shared
address1={OWN_WIFI_ADDRESS}/24

[ipv6]
method=disabled
"""


def firewall(device: str) -> str:
    """Return rules that stop NetworkManager from sharing a cable's network and name server."""
    return f"""\
table {FIREWALL_TABLE} {{}}
flush table {FIREWALL_TABLE}
table {FIREWALL_TABLE} {{
    chain forward {{
        type filter hook forward priority filter;
        iifname "{device}" reject
        oifname "{device}" reject
    }}
    chain input {{
        type filter hook input priority filter;
        iifname "{device}" meta l4proto {{ tcp, udp }} th dport 53 reject
    }}
}}
"""


def suits_wpa2(password: str) -> bool:
    """WPA2 takes 8 to 63 characters or 64 hex digits. Any other password must be WPA3's."""
    return 8 <= len(password.encode()) <= 63 or bool(re.fullmatch("[0-9a-fA-F]{64}", password))


def _security(password: str) -> str:
    escaped = password.replace("\\", r"\\").replace(" ", r"\s")
    kind = "wpa-psk" if suits_wpa2(password) else "sae"
    return f"[wifi-security]\nkey-mgmt={kind}\npsk={escaped}"


def _as_numbers(name: str) -> str:
    """A name is written as its bytes, so that none of them means anything to the file."""
    return "".join(f"{byte};" for byte in name.encode())
