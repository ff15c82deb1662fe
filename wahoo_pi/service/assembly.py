"""Puts the service together from its store and its hardware, real or simulated."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

from wahoo_pi.config.settings import Settings
from wahoo_pi.devices import die
from wahoo_pi.devices.hardware import Hardware
from wahoo_pi.devices.panel_wires import Port
from wahoo_pi.devices.pins import Pins, open_for_service
from wahoo_pi.devices.watchdog import ask_for_patience
from wahoo_pi.devices.workers import Stop
from wahoo_pi.service.boot_partition import BootPartition, open_partition
from wahoo_pi.service.loop import Service
from wahoo_pi.service.network import Network, open_network
from wahoo_pi.storage.store import Store, open_store


def assemble_on_a_pi(
    opened: ExitStack,
    settings: Settings,
    folder: Path | None,
    stop: Stop,
    port: Port,
    pins: Pins | None,
) -> Service:
    """Take over the early frame's port, and its pins if it opened them."""
    pins = pins or open_for_service(settings.buttons.library, opened)
    network = opened.enter_context(closing(open_network()))
    hardware = partial(Hardware, settings, pins, stop.wakeup, port=lambda *_: port)
    partition = open_partition() if folder else None  # A kiosk has no folder, and saves no copy.
    return assemble(opened, settings, folder, hardware, die.roll, network, partition)


def assemble(
    opened: ExitStack,
    settings: Settings,
    folder: Path | None,
    open_hardware: Callable[[], Hardware],
    roll: Callable[[], int],
    network: Network,
    partition: BootPartition | None,
    store: Store | None = None,
) -> Service:
    """Return the service. `opened` closes it, with its store and its hardware.

    The store comes first, so that a second service is refused before it touches the panel.
    A `store` that is given stands in for the folder's, and is left open.
    """
    store = store or opened.enter_context(closing(open_store(folder, ask_for_patience)))
    hardware = opened.enter_context(closing(open_hardware()))
    service = Service(settings, store, hardware, roll, network, partition)
    return opened.enter_context(closing(service))
