"""`wahoo-pi run`: the service, on real pins and a real panel."""

import logging
import signal
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final

import click

from wahoo_pi.cli.common import config_option, state_dir_option
from wahoo_pi.config.places import default_state_dir
from wahoo_pi.config.reading import load
from wahoo_pi.config.settings import Settings
from wahoo_pi.devices.watchdog import under_systemd
from wahoo_pi.devices.workers import Stop
from wahoo_pi.rules.errors import WahooError

log = logging.getLogger(__name__)

POWER_OFF: Final = 75
"""The exit status on which the systemd unit powers the Pi off."""


@click.command("run")
@click.option("--kiosk", is_flag=True, help="Play a demo for passers-by, and save nothing.")
@config_option
@state_dir_option
def command(kiosk: bool, config: Path | None, state_dir: Path | None) -> None:
    """Referee a game on a Raspberry Pi's buttons and OLED.

    It needs no terminal, logs to standard error, and stops on SIGTERM or Ctrl-C. Power off in the
    menu ends it with status 75. GPIOZERO_PIN_FACTORY overrides the config's pin library.

    Away from a Pi, try `wahoo-pi sim`.
    """
    logging.basicConfig(format="%(levelname)s: %(message)s")
    logging.getLogger("wahoo_pi").setLevel(logging.INFO)
    stop = Stop()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.ask())

    settings = None
    try:
        settings = load(config)
        if kiosk:
            settings = settings._replace(kiosk=settings.kiosk._replace(enabled=True))
        if _serve(settings, state_dir, stop):
            sys.exit(POWER_OFF)
    except WahooError as fault:
        if not under_systemd():
            raise
        # Nobody is reading a terminal, and a bare exit would only loop in the dark.
        from wahoo_pi.cli import faults

        if settings is None:
            faults.wait_for_a_new_config(fault, config, stop)
        elif not faults.pause_before_a_restart(fault, settings, stop):
            raise


def _serve(settings: Settings, state_dir: Path | None, stop: Stop) -> bool:
    """True if the table asked to power off."""
    # Imported here so that `--help` stays quick, and a signal during the wait is already caught.
    from wahoo_pi.devices.box import Box
    from wahoo_pi.devices.pins import open_pins
    from wahoo_pi.service import Service
    from wahoo_pi.storage.store import open_store

    folder = None if settings.kiosk.enabled else state_dir or default_state_dir()
    with ExitStack() as opened:
        try:
            pins = opened.enter_context(closing(open_pins(settings.buttons.library)))
        except WahooError as error:
            raise WahooError(f"{error}. With no Pi, play in a terminal: `wahoo-pi sim`") from None
        store = opened.enter_context(closing(open_store(folder)))
        box = opened.enter_context(closing(Box(settings, pins, stop.bell)))
        service = opened.enter_context(closing(Service(settings, store, box)))
        log.info("Ready. %s", f"Games are saved in {folder}." if folder else "Nothing is saved.")
        service.run(stop)
    log.info("Powering off." if service.powering_off else "Stopped.")
    return service.powering_off
