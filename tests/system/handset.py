"""A phone on a radio of its own. It knows only what its camera has read from the panel."""

import hashlib
import json
import re
import shlex
import subprocess

from PIL import Image, ImageOps

from tests.system.host import CACHE
from tests.system.machine import Machine, expect, wait_for

_SCALE = 6
_COOKIES = "/root/phone-cookies"


def read_qr_code(pixels: Image.Image) -> str:
    """Return what the panel's QR code says, or "" if it shows none."""
    size = pixels.width * _SCALE, pixels.height * _SCALE
    photo = pixels.convert("L").resize(size, Image.Resampling.NEAREST)
    ImageOps.expand(photo, 4 * _SCALE, fill=0).save(CACHE / "photo.png")
    command = ("zbarimg", "--quiet", "--raw", "--nodbus", CACHE / "photo.png")
    return subprocess.run(command, capture_output=True, text=True).stdout.strip()


def key_of(name: str, password: str) -> str:
    """Return WPA2's key, so that no odd character has to pass through the test's own files."""
    return hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32).hex()


class Handset:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self.url = ""

    def attempt(self, order: str) -> tuple[int, str]:
        return self._machine.attempt(f"ip netns exec phone {order}")

    def join(self, name: str, password: str) -> None:
        """Join with WPA2 and AES alone, and take an address by DHCP."""
        network = (
            *(f"ssid={name.encode().hex()}", f"psk={key_of(name, password)}"),
            *("key_mgmt=WPA-PSK", "proto=RSN", "pairwise=CCMP", "group=CCMP"),
        )
        lines = shlex.join(("ctrl_interface=/run/phone", "network={", *network, "}"))
        self._machine.run("systemctl start test-radios")
        self._machine.attempt("systemctl stop test-phone")
        self._machine.run(f"printf '%s\\n' {lines} >/run/phone.conf")
        supplicant = "ip netns exec phone wpa_supplicant -i wlan2 -c /run/phone.conf"
        self._machine.run(f"systemd-run --collect --unit test-phone {supplicant}")
        status = "wpa_cli -p /run/phone -i wlan2 status"
        wait_for(lambda: "=COMPLETED" in self.attempt(status)[1], f"the phone to join {name}")
        lease = "busybox udhcpc -i wlan2 -n -q -s /usr/local/sbin/take-lease"
        wait_for(lambda: self.attempt(lease)[0] == 0, "the phone to get an address")

    def sees(self, name: str) -> bool:
        self._machine.attempt("systemctl stop test-phone")
        self.attempt("ip link set wlan2 up")
        status, found = self.attempt("iw dev wlan2 scan flush")
        expect(status == 0, f"a scan, not {found}")
        return f"SSID: {name}\n" in found

    def open(self, link: str) -> None:
        """Load the page, and pair as its script does if the link holds a code."""
        self.url, _, code = link.partition("/#pair=")
        wait_for(lambda: "<html" in self.get("/"), f"the page at {self.url}")
        if code:
            answer = self._post("/page/pair", {"code": code})
            expect(answer == {"paired": True}, f"to be paired, not {answer}")

    def get(self, path: str, flags: str = "--max-time 20") -> str:
        cookies = f"--cookie {_COOKIES} --cookie-jar {_COOKIES}"
        return self.attempt(f"curl --silent {cookies} {flags} {self.url}{path}")[1]

    def events(self) -> str:
        return self.get("/page/events", "--no-buffer --max-time 5")

    def roll(self) -> None:
        offer = re.search(r"event: offer\ndata: (.*)", events := self.events())
        expect(offer, f"an offer among {events}")
        answer = self._post("/page/act", {"state": json.loads(offer[1])["state"], "do": "roll"})
        expect("error" not in answer, f"the roll to be taken, not {answer}")

    def _post(self, path: str, body: dict) -> dict:
        flags = shlex.join(("--header", f"Origin: {self.url}", "--json", json.dumps(body)))
        answer = self.get(path, f"--max-time 20 {flags}")
        self._machine.run("sync")  # The phone's cookie is on the box's card, whose power is cut.
        return json.loads(answer)
