"""Starts the service in two stages: a sign of life on the panel, and then the game.

Only what the early frame needs is imported at the top of this module. `assembly` has the rest.
"""

import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Final

from wahoo_pi.config.config_file import read_config
from wahoo_pi.config.paths import default_state_dir
from wahoo_pi.config.settings import Settings
from wahoo_pi.devices.panel_driver import checked
from wahoo_pi.devices.panel_wires import Port
from wahoo_pi.devices.watchdog import under_systemd
from wahoo_pi.devices.workers import Stop
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.service import early_frame
from wahoo_pi.words.spelling import printable

log = logging.getLogger(__name__)

POWER_OFF: Final = 75
"""The systemd unit powers the Pi off on this exit status."""


def main() -> None:
    """Run `wahoo-pi-service`, which the unit starts. It is `wahoo-pi run` with no flags."""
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
        settings = _read_settings(config, kiosk)
        if _run(settings, state_dir, stop):
            sys.exit(POWER_OFF)
    except WahooError as fault:
        if not under_systemd():
            raise
        # Nobody reads a terminal here, and an exit would only restart with the panel dark.
        from wahoo_pi.service import fault_screen

        if settings is None:
            fault_screen.wait_for_a_new_config(fault, config, stop)
        elif not fault_screen.pause_before_a_restart(fault, settings, stop):
            raise


def _read_settings(config: Path | None, kiosk: bool) -> Settings:
    settings = checked(read_config(config)).settings
    return settings._replace(kiosk=settings.kiosk._replace(enabled=True)) if kiosk else settings


def _run(settings: Settings, state_dir: Path | None, stop: Stop) -> bool:
    """Run until stopped. Return True if a player asked to power off."""
    folder = None if settings.kiosk.enabled else state_dir or default_state_dir()
    with ExitStack() as opened:
        with _no_garbage_collection():
            # The first stage shows the early frame. Only a panel on SPI needs pins for that.
            pins = None
            if settings.display.bus == "spi":
                from wahoo_pi.devices.pins import open_for_service

                pins = open_for_service(settings.buttons.library, opened)
            port = Port(settings.display, pins)
            if under_systemd():  # In a shell, the panel may belong to the running service.
                early_frame.show(port, stop)

            # The second stage loads the whole game, so that no press waits for an import.
            from wahoo_pi.service.assembly import assemble_on_a_pi

            service = assemble_on_a_pi(opened, settings, folder, stop, port, pins)
        log.info("Ready. %s", f"The state folder is {folder}." if folder else "Nothing is saved.")
        service.run(stop)
    log.info("Powering off." if service.powering_off else "Stopped.")
    return service.powering_off


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """Pause the collector. What a start makes is kept for good, so collecting only delays it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
