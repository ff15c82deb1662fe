"""Checks the pin library, the GPIO chip, and the pins that the config uses."""

import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec
from typing import Any, Final

from wahoo_pi.config.pin_checks import used_pins
from wahoo_pi.devices import gpio_chip
from wahoo_pi.devices.buttons import Buttons, pin_numbers
from wahoo_pi.devices.pins import library_in_force, open_pins
from wahoo_pi.doctor.computer import Build
from wahoo_pi.doctor.findings import (
    REINSTALL,
    RESTART,
    Finding,
    Verdict,
    check_access,
    edit,
    fail,
    note,
    ok,
    rewire,
)
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.ui.as_words import button_name
from wahoo_pi.words.language import say_in

LIBRARY: Final = "pin library"
PROGRAMS: Final = ("lg", "sysfs")
"""The kernel gives these names to a line's holder on lgpio, and on the original RPi.GPIO."""
UNSET_FACTORY: Final = "unset GPIOZERO_PIN_FACTORY"


def check_pins(build: Build) -> Iterator[Finding]:
    """Check the library, the chip and the pins in turn, as each needs the one before it."""
    for finding in _steps(build):
        yield finding
        if finding.verdict is Verdict.FAIL and finding.topic not in ("pins", "buttons"):
            return


def _steps(build: Build) -> Iterator[Finding]:
    library = library_in_force(build.settings.buttons.library)
    if library != build.settings.buttons.library:
        yield note(
            LIBRARY,
            f"GPIOZERO_PIN_FACTORY puts {library} in place of the config's choice",
            UNSET_FACTORY,
        )
    holders = None
    # The original RPi.GPIO needs no lgpio, but nothing else can say who holds a line.
    if library == "lgpio" or (library == "rpigpio" and _has_lgpio()):
        try:
            lgpio = gpio_chip.import_lgpio()
        except WahooError as error:
            yield fail(LIBRARY, error.cause, _lgpio_cure())
            return
        yield from _check_chip(build, lgpio)
        holders = _holders(build, lgpio)
    yield _check_library(build, library)
    if holders:
        yield from _report_holders(build, holders)
        return
    if holders is not None and build.unit.get("ActiveState") == "active":
        yield fail("pins", "the service runs but has none: it waits after a fault", RESTART)
    yield from _check_buttons(build)


def _has_lgpio() -> bool:
    return sys.modules.get("lgpio") is not None or find_spec("lgpio") is not None


def _lgpio_cure() -> str:
    if sys.modules.get("lgpio"):  # It can be imported, so it must be the empty release.
        return (
            f"sudo {shlex.quote(sys.executable)} -m pip uninstall -y lgpio && {gpio_chip.INSTALL}"
        )
    return "unset LG_WD XDG_RUNTIME_DIR && cd ~" if _has_lgpio() else gpio_chip.INSTALL


def _check_chip(build: Build, lgpio: Any) -> Iterator[Finding]:
    try:
        node = f"/dev/gpiochip{gpio_chip.header_chip(lgpio)}"
    except WahooError as error:
        nodes = sorted(f"/dev/{node.name}" for node in gpio_chip.DEV.glob("gpiochip*"))
        if shut := [node for node in nodes if not build.computer.may_write(node)]:
            yield check_access(build, shut[0], "gpio")
        else:
            yield fail("GPIO chip", error.cause, "sudo apt update && sudo apt full-upgrade")
    else:
        yield ok("GPIO chip", f"the header is {node}")
        yield check_access(build, node, "gpio")


def _holders(build: Build, lgpio: Any) -> dict[int, str]:
    """Return who holds each of the build's pins. Asking does not disturb the holder."""
    pins = used_pins(build.settings)
    handle = lgpio.gpiochip_open(gpio_chip.header_chip(lgpio))
    try:
        return {pin: user for pin in pins if (user := lgpio.gpio_get_line_info(handle, pin)[4])}
    finally:
        lgpio.gpiochip_close(handle)


def _check_library(build: Build, library: str) -> Finding:
    try:
        open_pins(library).close()
    except WahooError as error:
        return fail(LIBRARY, error.cause, _library_cure(build))
    return ok(LIBRARY, library)


def _library_cure(build: Build) -> str:
    configured = build.settings.buttons.library
    if library_in_force(configured) != configured:
        return UNSET_FACTORY
    if configured == "lgpio":
        return REINSTALL
    return edit(build.config, 'set library = "lgpio" under [buttons]')


def _report_holders(build: Build, holders: dict[int, str]) -> Iterator[Finding]:
    for user in dict.fromkeys(holders.values()):
        pins = ", ".join(f"GPIO{pin}" for pin in sorted(holders) if holders[pin] == user)
        if user in PROGRAMS and build.is_running:
            yield note(
                "pins",
                "the running service holds them, so the buttons were not tried",
                "sudo systemctl stop wahoo-pi; wahoo-pi doctor; sudo systemctl start wahoo-pi",
            )
        elif user in PROGRAMS:
            command = "sudo fuser -v /dev/gpiochip*  # names it, so that you can stop it"
            yield fail("pins", f"another program holds {pins}", command)
        else:
            change = "remove the overlay that takes it, or stop the program of that name"
            command = edit(build.computer.config_txt, change, then="sudo reboot")
            yield fail("pins", f'"{user}" holds {pins}', command)


def _check_buttons(build: Build) -> Iterator[Finding]:
    """Open the buttons just as the service does, with edge detection."""
    buttons = build.settings.buttons
    try:
        with closing(open_pins(buttons.library)) as pins:
            Buttons(buttons, pins, time.monotonic, wake=lambda: None)
            numbers = pin_numbers(buttons)
            down = {key: pin for key, pin in numbers.items() if not pins.factory.pin(pin).state}
    except WahooError as error:
        yield fail("buttons", error.cause, _library_cure(build))
        return
    for key, pin in down.items():
        yield fail(
            "buttons",
            f"{button_name(say_in('en'), key)} reads as held down",
            rewire(f"look for a short from GPIO{pin} to ground, or give the switch a quarter turn"),
        )
    if not down:
        yield ok("buttons", "all six are free, and none is held down")
