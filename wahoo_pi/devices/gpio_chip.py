"""Imports lgpio, and finds the GPIO chip that is wired to the header."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Final

from wahoo_pi.rules.errors import WahooError

DEV = Path("/dev")
HEADER_LABELS: Final = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
INSTALL: Final = "sudo apt install python3-lgpio"


def import_lgpio() -> Any:
    with scratch_folder() as folder:
        try:
            import lgpio
        except ImportError:
            raise WahooError("the pin library lgpio is not installed", INSTALL) from None
        except OSError as error:
            raise WahooError(
                f"lgpio cannot make its pipe in {os.environ.get('LG_WD', folder)} ({error})",
                "set LG_WD to a folder that can be written",
            ) from None
    if not hasattr(lgpio, "gpiochip_open"):
        raise WahooError("this lgpio is an empty release", f"pip uninstall lgpio, then {INSTALL}")
    return lgpio


@contextmanager
def scratch_folder() -> Iterator[str]:
    """Work for a moment in a new folder, which is in memory if possible.

    Importing lgpio makes a pipe in the current folder, which may be read-only or on the SD card.
    The pipe needs no name once it is open, so the folder can go straight away.
    """
    places = (os.environ.get("RUNTIME_DIRECTORY"), os.environ.get("XDG_RUNTIME_DIR"), "/dev/shm")
    parent = next((place for place in places if place and os.access(place, os.W_OK)), None)
    try:
        before = Path.cwd()
        scratch = tempfile.TemporaryDirectory(prefix="wahoo-pi-", dir=parent)
    except OSError as error:
        raise WahooError(
            f"lgpio needs a folder for its pipe ({error})",
            "set XDG_RUNTIME_DIR to one that can be written",
        ) from None
    with scratch as folder:
        os.chdir(folder)
        try:
            yield folder
        finally:
            with suppress(OSError):  # `sudo -u` can start us in a folder that we may not enter.
                os.chdir(before)


def header_chip(lgpio: Any) -> int:
    """Return the N of the header's /dev/gpiochipN, which differs between models and kernels."""
    nodes = {
        int(digits): node
        for node in DEV.glob("gpiochip*")
        if (digits := node.name.removeprefix("gpiochip")).isdecimal()
    }
    if not nodes:
        raise WahooError(f"there is no GPIO chip in {DEV}", "this needs a Raspberry Pi")
    labels = {number: _label(lgpio, number) for number in sorted(nodes)}
    for number, label in labels.items():
        if label in HEADER_LABELS:
            return number
    if shut := [str(nodes[number]) for number, label in labels.items() if label is None]:
        raise WahooError(
            f"no permission for {shut[0]}", "sudo adduser $USER gpio, then log in again"
        )
    found = ", ".join(map(str, labels.values()))
    raise WahooError(f"no GPIO chip is a Raspberry Pi's header (found {found})", "this needs a Pi")


def _label(lgpio: Any, number: int) -> str | None:
    try:
        handle = lgpio.gpiochip_open(number)
    except lgpio.error:
        return None
    try:
        return str(lgpio.gpio_get_chip_info(handle)[3])
    finally:
        lgpio.gpiochip_close(handle)


def edge_thread_lives() -> bool:
    """Say whether lgpio's one callback thread lives. lgpio itself never reports its death."""
    thread = getattr(sys.modules.get("lgpio"), "_notify_thread", None)
    return thread is None or bool(thread.is_alive())
