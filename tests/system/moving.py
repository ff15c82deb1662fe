"""Checks of the copy on the boot partition: cuts while it is written, and a move to a new card."""

import json
import random
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from types import SimpleNamespace

from tests.support import menus
from tests.system import write_log
from tests.system.appliance import Appliance
from tests.system.disk import boot_partition
from tests.system.host import CACHE, run
from tests.system.machine import PATIENCE, as_maker, expect, wait_for
from tests.system.onlooker import Belief
from tests.system.panel import Panel
from tests.system.write_log import copy_image
from wahoo_pi.root.card import COPY, DRAFT
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.storage.restore import check_backup
from wahoo_pi.storage.store import open_store
from wahoo_pi.ui.signals import CardFault, Copied, CopyFound, Input, Key, Reloaded, Restoring, Tally

ONE_GAME = Tally(games=1, people=0)
SAVED = Copied(False, COPY, ONE_GAME)
DOWNLOADED = CACHE / "wahoo-backup (1).zip"


def fresh_card(card: Path, name: str) -> Path:
    """Return a copy of a card that has never been started."""
    fresh = card.with_name(name)
    copy_image(boot_partition(card), boot_partition(fresh))
    return copy_image(card, fresh)


def on_the_old_card(taken: SimpleNamespace) -> Iterator[Callable[[Appliance], str]]:
    """`taken` gets what the family takes along: its game and its standings."""
    yield cut_after_every_sector
    yield cut_while_saving
    yield partial(win_and_power_off, taken)


def on_the_new_card(taken: SimpleNamespace) -> Iterator[Callable[[Appliance], str]]:
    yield partial(move_in, taken)
    yield card_faults


def cut_after_every_sector(box: Appliance) -> str:
    box.plug_in(None)
    box.play(rolls=1)
    _bring_home(box, 1)
    _save_a_copy(box, SAVED)
    _bring_home(box, 2)
    box.machine.run("sync")
    boot = boot_partition(box.machine.card)
    image, start = copy_image(boot, CACHE / "cut.boot"), len(write_log.sectors_written())
    _save_a_copy(box, SAVED)
    before, after, sectors = _files(image), _files(boot), write_log.sectors_written()[start:]
    expect(before[COPY] != after[COPY] and _is_sound(after[COPY]), "a new and sound copy")
    expect(after == before | {COPY: after[COPY]}, "no other file to change")
    for cut in write_log.after_each(image, sectors):
        found = _files(cut)
        expect(found in (before, after), f"every file whole in {cut}, of {sorted(found)}")
    expect(_files(image) == after, "the log to hold the whole save")
    return f"Save a copy: after each of its {len(sectors)} sectors, every file on the FAT is whole"


def cut_while_saving(box: Appliance) -> str:
    _bring_home(box, 3)
    boot = boot_partition(box.machine.card)
    before, key = _files(boot), _key_of(box, "Save a copy")
    goal = len(write_log.sectors_written()) + (sectors := random.randint(1, 6))
    box.machine.begin(box.tap(key))
    deadline = time.monotonic() + PATIENCE
    while len(write_log.sectors_written()) < goal:  # `wait_for` rests too long for this.
        expect(time.monotonic() < deadline, "the copy to be written")
        time.sleep(0.001)
    box.machine.unplug()
    found = _files(boot)
    expect(_is_sound(found[COPY]) and found == before | {COPY: found[COPY]}, "every file whole")
    box.plug_in(box.belief.game)
    box.expect_saved_as_shown()
    which = "last" if found == before else "new"
    return f"power cut at least {sectors} sectors into Save a copy: it boots, with the {which} copy"


def win_and_power_off(taken: SimpleNamespace, box: Appliance) -> str:
    _bring_home(box, 4)
    expect(box.belief.game.state.winners, "a win")
    taken.game, taken.standings = box.belief.game, _standings(box)
    box.press(_key_of(box, "Power off"))
    box.pick("Yes, power off")
    wait_for(lambda: not box.machine.is_on, "the machine to power itself off")
    boot = boot_partition(box.machine.card)
    listed = run("mdir", "-b", "-i", boot, "::").lower()
    expect(listed.count(".zip") == 1 and DRAFT not in listed, f"one file to take:\n{listed}")
    DOWNLOADED.write_bytes(_files(boot)[COPY])
    return f"a family wins a game, and Power off leaves one {COPY} on the card"


def move_in(taken: SimpleNamespace, box: Appliance) -> str:
    run("mcopy", "-i", boot_partition(box.machine.card), DOWNLOADED, "::")
    box.machine.plug_in()
    box.panel = Panel()
    found = CopyFound(False, "digest", DOWNLOADED.name, SimpleNamespace(adds=ONE_GAME))
    offer = Belief.at_start(box.settings, None).given(found)
    box.await_one_of([offer])
    box.await_settings()
    box.await_one_of([offer])
    _press(box, Key.TWO, Reloaded(offer.ui.preferences, taken.game), Restoring(100, ONE_GAME))
    box.press(Key.ROLL)
    box.expect_saved_as_shown()
    expect(_standings(box) == taken.standings, "the standings of the old card")
    return f'a fresh card offers "{DOWNLOADED.name}", and one press brings the same standings'


def card_faults(box: Appliance) -> str:
    box.machine.run("mount -o remount,ro /boot/firmware")
    _save_a_copy(box, Copied(False, fault=CardFault.READ_ONLY))
    box.machine.run("mount -o remount,rw /boot/firmware")
    box.machine.attempt("dd if=/dev/zero of=/boot/firmware/filler bs=1M")
    _save_a_copy(box, Copied(False, fault=CardFault.FULL))
    box.machine.run("rm /boot/firmware/filler")
    _save_a_copy(box, SAVED)
    return "a read-only and a full boot partition are told on the panel, and the next copy is saved"


def _bring_home(box: Appliance, marble: int) -> None:
    """Put one of the first color's marbles home with Board, which spares a long game."""
    box.menu("Board")
    for key in (Key.ONE, Key(str(marble)), Key.ROLL):
        box.press(key)
    box.pick("near home...")
    for key in (*[Key.THREE] * (4 - marble), Key.ROLL):
        box.press(key)


def _open_menu(box: Appliance) -> None:
    for key in menus.keys_to_main_menu(lambda: box.belief.screen, box.settings.language):
        box.press(key)


def _key_of(box: Appliance, label: str) -> Key:
    """Go through the menu until that line is on the panel, and return its key."""
    _open_menu(box)
    ui = box.belief.ui
    for line in menus.path_to(label, ui.settings, ui.preferences, ui.saved_game)[:-1]:
        box.pick(line)
    for key in menus.keys_to_line(lambda: box.belief.screen, label):
        if label in (line.label for line in box.belief.screen.lines):
            break
        box.press(key)
    return key


def _press(box: Appliance, key: Key, *answers: Input) -> None:
    """Press a key, and wait for the screen that follows the service's answers."""
    (belief,) = box.belief.after(key)
    for answer in answers:
        belief = belief.given(answer)
    box.machine.run(box.tap(key))
    box.await_one_of([belief])


def _save_a_copy(box: Appliance, answer: Copied) -> None:
    _press(box, _key_of(box, "Save a copy"), answer)
    box.press(Key.ROLL)


def _standings(box: Appliance) -> list[dict]:
    """The panel must show the standings of the one game that was seen. Return them in full."""
    with closing(open_store(None)) as store:
        store.begin(box.belief.game)
        while not (counted := store.counted(box.belief.ui.preferences.roster)).standings:
            pass
    _press(box, _key_of(box, "Standings"), counted)
    box.pick("Ever")
    expect("won 1 of 1" in str(box.belief.screen), "the win on the panel")
    return json.loads(box.machine.run(as_maker("wahoo-pi stats --json")))["ever"]


def _files(image: Path) -> dict[str, bytes]:
    """Return what a computer reads, apart from a draft and the scraps that fsck gathers."""
    folder = CACHE / "boot-files"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    subprocess.run(["mcopy", "-s", "-n", "-i", image, "::*", folder], capture_output=True)
    return {
        str(path.relative_to(folder)): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name.lower() != DRAFT and path.suffix.upper() != ".REC"
    }


def _is_sound(data: bytes) -> bool:
    (file := CACHE / COPY).write_bytes(data)
    with closing(open_store(None)) as store:
        try:
            return check_backup(store, file).adds == ONE_GAME
        except WahooError:
            return False
