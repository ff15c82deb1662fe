"""Installs wahoo-pi in a virtual machine, plays through kernel GPIO lines, and pulls its plug."""

import argparse
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from system_test import playing, upkeep
from system_test.appliance import Appliance
from system_test.disk import build_disk
from system_test.host import CACHE, require_tools
from system_test.kernel import build_kernel
from system_test.machine import CONSOLE, Fault, Machine

CUTS = (playing.cut_at_the_result, playing.cut_during_a_press) * 3


def checks() -> Iterator[Callable[[Appliance], str]]:
    """One game runs through them all. Each says what it showed."""
    yield playing.first_boot
    for library in ("rpigpio", "lgpio"):
        yield partial(playing.use_library, library)
        yield upkeep.pins_are_held
        yield upkeep.sigterm
        yield from CUTS
    yield upkeep.bus_fault
    yield upkeep.watchdog
    yield upkeep.broken_config
    yield upkeep.kiosk
    yield upkeep.web_page
    yield playing.power_off


def report(fault: Fault, box: Appliance) -> None:
    print(f"FAIL  {fault}\nThe machine's console is in {CONSOLE}.")
    with suppress(AttributeError):  # it never came up
        box.panel.pixels().save(CACHE / "panel.png")
        print(f"Its panel is in {CACHE / 'panel.png'}.")
    with suppress(Fault, OSError, ValueError):  # it is off
        print(box.machine.run("journalctl --boot --unit wahoo-pi --lines 40"))


def main() -> None:
    argparse.ArgumentParser(prog="python -m system_test", description=__doc__).parse_args()
    require_tools()
    kernel = build_kernel()
    box = Appliance(Machine(kernel, build_disk("bookworm", kernel)))
    try:
        for check in checks():
            print(f"ok    {check(box)}", flush=True)
    except Fault as fault:
        report(fault, box)
        sys.exit(1)
    finally:
        box.machine.unplug()
    print(f"Passed: {box.presses} presses, {box.rolls} rolls, {2 * len(CUTS)} power cuts.")


if __name__ == "__main__":
    main()
