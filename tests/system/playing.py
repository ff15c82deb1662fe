"""Checks of play: through real GPIO lines, and across power cuts."""

import random
import time

from tests.system.appliance import Appliance
from tests.system.disk import DROP_INS
from tests.system.machine import as_maker, expect, wait_for
from wahoo_pi.ui.signals import Key

OUTPUTS = ("[outputs]", "buzzer = 12", "lamps = [16, 26, 20, 21]")


def first_boot(box: Appliance) -> str:
    box.plug_in(None)
    box.play(rolls=4)
    # The tips are switched off, since nobody can foresee whether a power cut will repeat one.
    box.menu("How to play")
    box.press(Key.ONE)
    box.expect_saved_as_shown()
    expect(box.unit("NRestarts") == "0", "the service to come up at the first try")
    expect(box.machine.run(f"ls /{DROP_INS}") == "pretend-pi.conf", "the unit as it is shipped")
    owner = box.machine.run(f"stat -c %U /proc/{box.unit('MainPID')}")
    expect(owner == "wahoo-pi", f"the service to run as wahoo-pi, not {owner}")
    return "it boots into the game, and `status` finds it without sudo"


def use_library(library: str, box: Appliance) -> str:
    box.configure("[buttons]", f'library = "{library}"', *OUTPUTS)
    report = box.machine.run(as_maker("wahoo-pi doctor"))
    expect(f"pin library  {library}" in report, f"{library} to be in use:\n{report}")
    box.menu("Self-test")
    for key in (Key.ROLL, *Key):
        box.press(key, chatter=3)
    expect("All good" in str(box.belief.screen), "the self-test to pass")
    box.press(Key.ROLL)
    return f"{library}: all six buttons pass the self-test, chattering"


def cut_at_the_result(box: Appliance) -> str:
    box.play(rolls=random.randint(1, 4))
    key = box.next_key()
    beliefs = box.belief.after(key)
    box.machine.begin(box.tap(key))
    box.await_one_of(beliefs)
    box.machine.unplug()
    box.plug_in(box.belief.game)
    box.expect_saved_as_shown()
    return f"power cut as a result appeared: whole after {box.rolls} rolls"


def cut_during_a_press(box: Appliance) -> str:
    box.play(rolls=random.randint(1, 4))
    key, before = box.next_key(), box.belief
    beliefs = before.after(key)
    box.machine.begin(box.tap(key))
    time.sleep(delay := random.uniform(0, 0.5))
    box.machine.unplug()
    # A press whose result nobody saw may be kept or lost. One that was seen must be kept.
    possible = [box.belief] if box.recognize(beliefs) else [before, *beliefs]
    box.plug_in(*(belief.game for belief in possible))
    box.expect_saved_as_shown()
    fate = "lost unseen" if box.belief.game is before.game else "kept"
    return f"power cut {delay:.2f} s into a press, which was {fate}: whole after {box.rolls} rolls"


def power_off(box: Appliance) -> str:
    box.menu("Power off")
    box.pick("Yes, power off")
    wait_for(lambda: not box.machine.is_on, "the machine to power itself off")
    expect(box.recognize([box.belief]), "the panel still to say when to unplug")
    box.machine.unplug()
    box.plug_in(box.belief.game)
    box.expect_saved_as_shown()
    return "Power off halts the machine with its last words lit, and the game is kept"
