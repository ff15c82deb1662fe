"""Puts the service together, and runs it on real pins and a real panel."""

import gc
import logging
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Final

from wahoo_pi.config.paths import default_state_dir
from wahoo_pi.devices.watchdog import under_systemd
from wahoo_pi.devices.workers import Stop
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.spelling import printable

if TYPE_CHECKING:
    from wahoo_pi.config.settings import Settings
    from wahoo_pi.devices.hardware import Hardware
    from wahoo_pi.devices.pins import Pins
    from wahoo_pi.service.loop import Service
    from wahoo_pi.storage.store import Store

log = logging.getLogger(__name__)

POWER_OFF: Final = 75
"""The exit status on which the systemd unit powers the Pi off."""


def main() -> None:
    """`wahoo-pi-service`, which the unit starts: `wahoo-pi run` without the import of click."""
    try:
        if sys.argv[1:]:
            raise WahooError("wahoo-pi-service takes no flags", "use `wahoo-pi run`")
        serve()
    except (WahooError, OSError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2 if isinstance(error, WahooError) else 1)


def serve(kiosk: bool = False, config: Path | None = None, state_dir: Path | None = None) -> None:
    logging.basicConfig(format="%(levelname)s: %(message)s")
    logging.getLogger("wahoo_pi").setLevel(logging.INFO)
    stop = Stop()
    stop.on_signals(signal.SIGTERM, signal.SIGINT)

    settings = None
    try:
        with _no_garbage_collection():
            from wahoo_pi.config.config_file import load

            settings = load(config)
        if kiosk:
            settings = settings._replace(kiosk=settings.kiosk._replace(enabled=True))
        if _until_stopped(settings, state_dir, stop):
            sys.exit(POWER_OFF)
    except WahooError as fault:
        if not under_systemd():
            raise
        # Nobody reads a terminal, and an exit would only restart it with the panel dark.
        from wahoo_pi.service import fault_screen

        if settings is None:
            fault_screen.wait_for_a_new_config(fault, config, stop)
        elif not fault_screen.pause_before_a_restart(fault, settings, stop):
            raise


def _until_stopped(settings: "Settings", state_dir: Path | None, stop: Stop) -> bool:
    """True if a player asked to power off."""
    folder = None if settings.kiosk.enabled else state_dir or default_state_dir()
    with ExitStack() as opened:
        with _no_garbage_collection():
            service = _start(settings, folder, stop, opened)
        log.info("Ready. %s", f"The state folder is {folder}." if folder else "Nothing is saved.")
        service.run(stop)
    log.info("Powering off." if service.powering_off else "Stopped.")
    return service.powering_off


def _start(settings: "Settings", folder: Path | None, stop: Stop, opened: ExitStack) -> "Service":
    # Each is imported only now, so that the early frame and `--help` do not wait for it.
    from wahoo_pi.devices.panel_wires import Port

    pins = _open_pins(settings, opened) if settings.display.bus == "spi" else None
    port = Port(settings.display, pins)
    if under_systemd():  # by hand, the panel may be the running service's
        from wahoo_pi.service import early_frame

        early_frame.show(port, stop)

    from wahoo_pi.devices import die
    from wahoo_pi.devices.hardware import Hardware

    pins = pins or _open_pins(settings, opened)
    hardware = partial(Hardware, settings, pins, stop.wakeup, port=lambda *_: port)
    return assemble(opened, settings, folder, hardware, die.roll)


def _open_pins(settings: "Settings", opened: ExitStack) -> "Pins":
    from wahoo_pi.devices.pins import open_pins

    try:
        return opened.enter_context(closing(open_pins(settings.buttons.library)))
    except WahooError as error:
        cure = f"{error.cure}. With no Pi, play in a terminal: `wahoo-pi sim`"
        raise WahooError(error.cause, cure) from None


def assemble(
    opened: ExitStack,
    settings: "Settings",
    folder: Path | None,
    open_hardware: Callable[[], "Hardware"],
    roll: Callable[[], int],
    store: "Store | None" = None,
) -> "Service":
    """The service with its store and hardware, real or simulated. `opened` closes them.

    The store comes first, so that a second service is refused before it touches the panel.
    A `store` that is given stands in for the folder's, and is left open.
    """
    from wahoo_pi.service.loop import Service
    from wahoo_pi.storage.store import open_store

    store = store or opened.enter_context(closing(open_store(folder)))
    hardware = opened.enter_context(closing(open_hardware()))
    return opened.enter_context(closing(Service(settings, store, hardware, roll)))


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """What start-up makes is kept for good, so collecting garbage only delays the first frame."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
