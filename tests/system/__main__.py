"""Installs wahoo-pi in a virtual machine, plays through kernel GPIO lines, and pulls its plug."""

import argparse
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from types import SimpleNamespace

from tests.system import booting, installation, moving, phones, playing, upkeep
from tests.system.appliance import Appliance
from tests.system.debian import RELEASES
from tests.system.disk import build_disk, build_released_disk, last_release
from tests.system.host import CACHE, require_tools
from tests.system.kernel import build_kernel
from tests.system.machine import CONSOLE, Fault, Machine

CUTS = (playing.cut_at_the_result, playing.cut_during_a_press)
LIBRARIES = ("rpigpio", "lgpio")


def checks(cuts: int) -> Iterator[Callable[[Appliance], str]]:
    """One game runs through them all. Each says what it showed."""
    yield playing.first_boot
    yield booting.timed
    yield booting.held_up
    yield phones.own_wifi
    yield phones.own_wifi_leads_nowhere
    yield phones.own_wifi_after_a_cut
    yield phones.home_wifi
    yield phones.exposure
    yield phones.phones_off
    yield phones.wifi_faults
    yield booting.netplan
    yield booting.boot_file
    yield installation.nothing_is_compiled
    yield upkeep.run_by_hand
    yield upkeep.games_of_roots
    yield upkeep.bus_fault
    yield upkeep.watchdog
    yield upkeep.broken_config
    yield upkeep.kiosk
    yield upkeep.web_page
    for library in LIBRARIES:
        yield partial(playing.use_library, library)
        yield upkeep.pins_are_held
        yield upkeep.sigterm
        yield from islice(cycle(CUTS), cuts)
    yield playing.power_off
    yield installation.uninstall


def report(fault: Fault, box: Appliance) -> None:
    print(f"FAIL  {fault}\nThe machine's console is in {CONSOLE}.")
    with suppress(AttributeError):  # it never came up
        box.panel.pixels().save(CACHE / "panel.png")
        print(f"Its panel is in {CACHE / 'panel.png'}.")
    with suppress(Fault, OSError, ValueError):  # it is off
        print(
            box.machine.run("journalctl --boot --unit 'wahoo-pi*' --unit NetworkManager --lines 60")
        )


def run_checks(box: Appliance, checks: Iterable[Callable[[Appliance], str]]) -> None:
    try:
        for check in checks:
            print(f"ok    {check(box)}", flush=True)
    except Fault as fault:
        report(fault, box)
        sys.exit(1)
    finally:
        box.machine.unplug()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.system", description=__doc__)
    parser.add_argument("--release", choices=RELEASES, default=RELEASES[0], help="of Debian")
    parser.add_argument("--cuts", type=int, default=6, help="of the power, with each pin library")
    options = parser.parse_args()
    if options.cuts < 0:
        parser.error("--cuts takes 0 or more")
    require_tools()
    kernel = build_kernel()
    released = Appliance(Machine(kernel, build_released_disk(options.release, kernel)))
    run_checks(released, [partial(installation.upgrade, last_release(options.release))])
    card, taken = build_disk(options.release, kernel), SimpleNamespace()
    old, new = (moving.fresh_card(card, name) for name in ("old.img", "new.img"))
    run_checks(Appliance(Machine(kernel, old, logs_writes=True)), moving.on_the_old_card(taken))
    run_checks(Appliance(Machine(kernel, new)), moving.on_the_new_card(taken))
    box = Appliance(Machine(kernel, card))
    run_checks(box, checks(options.cuts))
    cuts = len(LIBRARIES) * options.cuts
    print(f"Passed: {box.presses} presses, {box.rolls} rolls, {cuts} power cuts.")


if __name__ == "__main__":
    main()
