"""Every request that root accepts. What each does comes from root's own files, not the asker."""

import errno
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final

from wahoo_pi.config.config_file import load
from wahoo_pi.config.paths import boot_folder, config_files
from wahoo_pi.config.salvage import salvage
from wahoo_pi.config.settings import PhoneMode, Settings
from wahoo_pi.config.wifi import COUNTRIES
from wahoo_pi.root import card, wifi
from wahoo_pi.root.messages import Message, receive, send
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.web.address import listening_socket, page_address

log = logging.getLogger(__name__)

ASKING_SECONDS: Final = 10.0


def _settings() -> Settings:
    """Return the config. A fault in another section must not cost the box its network."""
    try:
        return load(None)
    except WahooError:
        return salvage(*config_files(None))


def _switch(mode: PhoneMode, _: int | None) -> Message:
    wifi.switch(mode, _settings().wifi)
    return Message({})


def _reach(mode: PhoneMode, _: int | None) -> Message:
    return Message(wifi.reach(mode, _settings())._asdict())


def _listen(mode: PhoneMode, _: int | None) -> Message:
    """Open the page's socket, which is all of the network that the game ever gets."""
    address = page_address(_settings().web, mode)
    try:
        listener = listening_socket(*address, early=True)
    except socket.gaierror:
        return Message({"errno": errno.EADDRNOTAVAIL})
    except OSError as error:
        return Message({"errno": error.errno})
    return Message({"address": address}, listener.detach())


def _keep_country(code: str, _: int | None) -> Message:
    wifi.keep_country(code)
    return Message({})


def _write(name: str, file: int | None) -> Message:
    """Copy the given bytes to the boot partition. Root never looks into them."""
    try:
        card.write(boot_folder(), name, card.read_given(file))
    except OSError as error:
        return Message({"errno": error.errno})
    return Message({})


_NETWORKS: Final = (PhoneMode.HOME, PhoneMode.OWN)
REQUESTS: Final[dict[str, Callable[[int | None], Message]]] = {
    **{f"switch {mode.value}": partial(_switch, mode) for mode in PhoneMode},
    **{f"reach {mode.value}": partial(_reach, mode) for mode in _NETWORKS},
    **{f"listen {mode.value}": partial(_listen, mode) for mode in _NETWORKS},
    **{f"country {code}": partial(_keep_country, code) for code in COUNTRIES},
    **{f"write {name}": partial(_write, name) for name in (card.COPY, *card.OTHERS)},
}
"""Each function is given the file that came with its request, if any."""


def answer(connection: socket.socket) -> None:
    """Carry out one request. Anything that is not in the table gets no answer."""
    connection.settimeout(ASKING_SECONDS)
    try:
        line, file = receive(connection)
    except OSError:
        line = file = None
    if not isinstance(line, str) or line not in REQUESTS:
        log.error("A request was refused.")
        return
    reply = REQUESTS[line](file)
    with suppress(BrokenPipeError):  # The game may have stopped meanwhile.
        send(connection, reply)
