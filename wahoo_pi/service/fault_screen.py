"""Under systemd, a service that cannot start logs why, shows it on the panel, and waits."""

import logging
import os
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Final

from wahoo_pi.config.paths import BOOT_FILE_NAME, config_files
from wahoo_pi.config.pin_checks import button_pins
from wahoo_pi.config.salvage import salvage
from wahoo_pi.config.settings import PROFILES, PhoneMode, Settings
from wahoo_pi.devices.panel import Panel
from wahoo_pi.devices.panel_driver import controllers
from wahoo_pi.devices.panel_wires import Port
from wahoo_pi.devices.pins import open_pins
from wahoo_pi.devices.watchdog import Watchdog
from wahoo_pi.devices.workers import NEVER, Stop, Threaded
from wahoo_pi.render.frames import flaws
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.screens import Card, Frame
from wahoo_pi.service.network import open_network
from wahoo_pi.ui.idle import SHIFT_SECONDS, shift_after
from wahoo_pi.words.language import N_, say_in
from wahoo_pi.words.spelling import printable

log = logging.getLogger(__name__)

RESTART_AFTER: Final = 10.0


def wait_for_a_new_config(fault: WahooError, config: Path | None, stop: Stop) -> None:
    """Show the fault until the service is stopped, since a restart would meet the same file."""
    log.error("%s", printable(str(fault)))
    log.error("Waiting. Mend the config, then: sudo systemctl restart wahoo-pi")
    file = Path(fault.places[0])
    title = N_("Boot file error") if file.name == BOOT_FILE_NAME else N_("Config error")
    _show(title, str(fault.without(file)), salvage(*config_files(config)), stop, until=NEVER)


def pause_before_a_restart(fault: WahooError, settings: Settings, stop: Stop) -> bool:
    """Show the fault for a while, as a busy pin may come free. Return True if stopped."""
    log.error("%s", printable(str(fault)))
    _show(N_("Cannot start"), str(fault), settings, stop, time.monotonic() + RESTART_AFTER)
    return stop.asked


def card(title: str, cause: str) -> Card:
    """Return a card with as many of the cause's words as fit. The log has the rest."""
    words = printable(cause).split()[:30]
    for count in range(len(words), 0, -1):
        text = " ".join(words[:count]) + ("..." if count < len(words) else "")
        if not flaws(Frame(Card(title, (text,)))):
            return Card(title, (text,))
    return Card(title, ("wahoo-pi doctor",))


def _show(title: str, cause: str, settings: Settings, stop: Stop, until: float) -> None:
    screen = card(say_in(settings.language)(title), cause)
    watchdog = Watchdog(os.environ, time.monotonic, buttons_live=lambda: True)
    watchdog.ready()
    with ExitStack() as opened:
        panel = _panel(settings, opened)
        # The home network comes up all the same, since the cure may need a login.
        opened.enter_context(closing(open_network())).switch(PhoneMode.OFF)
        while not stop.asked and (now := time.monotonic()) < until:
            frame = Frame(screen, shift=shift_after(now))  # The card may stay up for days.
            if panel and frame != panel.frame:
                panel.show(frame)
            watchdog.feed()
            next_shift = (now // SHIFT_SECONDS + 1) * SHIFT_SECONDS
            stop.wakeup.wait_until(min(until, watchdog.due, next_shift))


def _panel(settings: Settings, opened: ExitStack) -> Panel | None:
    display, pins = settings.display, None
    if display.controller not in controllers():
        display = display._replace(controller=PROFILES[settings.profile].display.controller)
    try:
        if display.bus == "spi":
            if button_pins(settings) & {display.dc, display.reset}:
                return None  # A press would short the pin that we drove.
            pins = opened.enter_context(closing(open_pins(settings.buttons.library)))
        port = Port(display, pins)
    except WahooError:
        return None
    panel = Panel(port, time.monotonic, lambda task: Threaded(task, log.exception))
    return opened.enter_context(closing(panel))
