"""The copy on the card's boot partition, for which a folder stands."""

import errno
import io
import json
import shutil
import threading
import time
import zipfile
from contextlib import closing
from itertools import chain
from queue import SimpleQueue
from unittest.mock import Mock

import pytest

from tests.support.family import Family, settings_with
from tests.support.histories import begun, offer, play, wins
from tests.support.menus import keys_to_line, keys_to_main_menu
from wahoo_pi.config.settings import Kiosk
from wahoo_pi.root import card as root_card
from wahoo_pi.root.card import COPY, OTHERS
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.service import card as service_card
from wahoo_pi.sim.rig import BOOT_FOLDER, LiveRig
from wahoo_pi.storage import archive, backup
from wahoo_pi.storage.restore import check_backup
from wahoo_pi.storage.store import open_store
from wahoo_pi.ui import card
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.ui.signals import CopyFound, Key, Press, ReadingCard, Reloaded, Saving

POWER_OFF = ("Power off", "Yes, power off")
OFFER = "Add backup?"
SAVED = "Copy saved. Goodbye"


def zip_of(*tables):
    file = io.BytesIO()
    with closing(open_store(None)) as store:
        for seed, names in enumerate(tables):
            play(store, *names, seed=seed)
        backup.write_backup(store, file)
    return file.getvalue()


@pytest.fixture(scope="module")
def theirs():
    return zip_of(("Ana", "Bo"), ("Bo", "Ana"), ("Ana", "Bo"))


@pytest.fixture
def box(tmp_path):
    """Start a box whose card has these files, and on which Cy has won so many games."""
    families = []

    def start(files=None, games=0, name="box", settings=None):
        (boot := tmp_path / name / BOOT_FOLDER).mkdir(parents=True)
        for file, data in (files or {}).items():
            (boot / file).parent.mkdir(parents=True, exist_ok=True)
            (boot / file).write_bytes(data)
        with closing(open_store(boot.parent)) as store:
            for seed in range(games):
                play(store, "Cy", "Di", seed=seed)
        families.append(family := Family(settings, state_dir=boot.parent))
        family.boot = boot
        return family

    yield start
    for family in families:
        family.rig.close()


def files(family):
    return {path.name: path.read_bytes() for path in family.boot.iterdir()}


def holds(data):
    with closing(open_store(None)) as empty:
        return check_backup(empty, io.BytesIO(data)).holds.games


def agree(family):
    assert family.screen.title == OFFER
    family.press("2").rig.wait(5)
    assert family.look().title == "Restored"
    return family.press("r")


def told(family, news):
    family.rig.hardware.inbox.post(news)
    family.rig.wait(1)
    return family.look()


def test_a_family_moves_to_a_new_card_by_one_file(box):
    old = box(games=2, name="old")
    begun(old.rig.store, ("Ana", "Cy"))
    old.pull_the_plug().menu(*POWER_OFF)
    assert old.rig.service.powering_off and old.screen.title == SAVED
    assert list(files(old)) == [COPY]
    new = box(files(old), name="new")
    assert "Games: 3, people: 3" in new.words
    assert agree(new).screen.title == "Coming back" and new.position == old.position
    assert wins(new.boot.parent) == wins(old.boot.parent) == {"Cy": (2, 2), "Di": (0, 2)}
    assert new.pull_the_plug().screen.title == old.pull_the_plug().screen.title == "Coming back"
    new.press("r").menu(*POWER_OFF)
    assert list(files(new)) == [COPY] and files(new) != files(old)


def test_saving_shows_its_progress_and_names_the_file(box, monkeypatch):
    family, shown = box(games=2), []
    monkeypatch.setattr(service_card, "_REPORT_EVERY", 0)
    panel, show = family.rig.hardware.panel, family.rig.hardware.panel.show
    monkeypatch.setattr(panel, "show", lambda f, n: (shown.append(f.screen), show(f, n)))
    family.menu("Save a copy")
    percents = [screen.lines[0] for screen in shown if screen.title == "Saving a copy"]
    assert percents == ["0%", "25%", "50%", "95%"]
    assert family.screen.lines == (COPY, "Games: 2, people: 2") and holds(files(family)[COPY]) == 2
    assert backup.games_in_no_backup(family.rig.store) == 2, "it would be lost with the card"


def test_a_waiting_roll_still_waits_after_a_copy(box):
    family = box()
    begun(family.rig.store, ("Ana", "Bo"))
    family.pull_the_plug()
    while not family.press("r").game.state.roll:
        pass
    before = family.screen
    assert family.menu("Save a copy").press("r").screen == before


@pytest.mark.parametrize(
    ("games", "saving", "title"), [(1, True, SAVED), (0, True, "Goodbye"), (1, False, "Goodbye")]
)
def test_goodbye_speaks_of_the_copy_only_if_it_has_all_the_games(box, games, saving, title):
    family = box(games=games)
    if not saving:
        told(family, Saving(False))
        family.press("r")
    assert family.menu(*POWER_OFF).screen.title == title


def test_an_unchanged_copy_is_not_written_again(box, monkeypatch):
    family = box(games=1).menu(*POWER_OFF).pull_the_plug()
    monkeypatch.setattr(root_card, "write", lambda *_: pytest.fail("the card was written"))
    assert family.menu(*POWER_OFF).screen.title == SAVED


def test_a_start_does_not_read_through_the_boxs_own_copy(box, monkeypatch):
    family = box(games=1).menu(*POWER_OFF)
    monkeypatch.setattr(service_card, "check_backup", lambda *_: pytest.fail("it was read"))
    family.pull_the_plug()


def test_a_new_box_that_says_no_and_powers_off_leaves_the_file_alone(box, theirs):
    family = box({COPY: theirs}).press("1")
    assert "Add from card" in family.words
    assert family.press("r").menu(*POWER_OFF).screen.title == "Goodbye"
    assert files(family) == {COPY: theirs}
    assert family.pull_the_plug().screen.title == "WAHOO"
    agree(family.menu("Add from card"))
    assert wins(family.boot.parent) == {"Ana": (2, 3), "Bo": (1, 3)}


def test_an_offer_that_nobody_answered_comes_again(box, theirs):
    assert box({COPY: theirs}).pull_the_plug().screen.title == OFFER


def test_a_copy_with_games_that_the_box_lacks_is_kept_under_another_name(box, theirs):
    family = box({COPY: theirs, OTHERS[0]: b"taken"}, games=1)
    family.press("1r").menu(*POWER_OFF)
    assert OTHERS[1] in family.words and not family.rig.service.powering_off
    family.rig.wait(card.LAST_WORDS_SECONDS)
    assert family.rig.service.powering_off and family.look().title == SAVED
    assert files(family)[OTHERS[1]] == theirs and files(family)[OTHERS[0]] == b"taken"
    assert holds(files(family)[COPY]) == 1


def test_a_copy_in_which_a_game_went_further_is_kept(box):
    first = box(name="first")
    begun(first.rig.store, ("Ana", "Bo"))
    second = agree(box(files(first.pull_the_plug().menu("Save a copy")), name="second"))
    second.press("rr").menu("Save a copy")
    shutil.copy(second.boot / COPY, first.boot)
    first.menu("Save a copy")
    assert files(first)[OTHERS[0]] == files(second)[COPY]


def test_with_every_other_name_taken_nothing_is_replaced(box, theirs):
    family = box(games=1)
    there = {COPY: theirs} | dict.fromkeys(OTHERS, b"taken")
    for name, data in there.items():
        (family.boot / name).write_bytes(data)
    assert "full" in family.menu("Save a copy").words and files(family) == there


@pytest.mark.parametrize(
    "name",
    [
        "wahoo-backup (1).zip",
        "wahoo-backup - Copy.zip",
        "wahoo-backup 2.zip",
        "Cópia de wahoo-backup.zip",
        "wahoo-backup-2027-01-02.zip",
        "WAHOO-~1.ZIP",
        "wahoo-backup.zip.zip",
        "wahoo-backup",
        "our games.zip",
    ],
)
def test_a_copy_is_found_under_the_names_that_computers_give_it(box, theirs, name):
    family = box({name: theirs, f"._{name}": b"\0\5\26\7", "photos.zip": b"?" * 99_999})
    assert family.screen.title == OFFER
    assert family.press("1r").screen.title == "WAHOO"


def test_a_download_that_safari_has_unpacked_is_found(box, theirs):
    with zipfile.ZipFile(io.BytesIO(theirs)) as zipped:
        unpacked = {f"wahoo-backup-2027/{name}": zipped.read(name) for name in zipped.namelist()}
    assert "Games: 3" in box(unpacked).words


def test_each_of_several_copies_is_offered_once(box, theirs):
    family = box({COPY: zip_of(("Cy", "Di")), "a.zip": theirs, "b.zip": theirs})
    assert "Games: 3" in family.words and "Games: 1" in family.press("1r").words
    assert family.press("1r").pull_the_plug().screen.title == "WAHOO"
    assert "Games: 1" in family.menu("Add from card").press("1r").words
    agree(family).menu("Add from card")
    assert "Games: 3" in family.words
    assert agree(family).menu("Add from card").screen.title == "Nothing new"


def newer(_):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as zipped:
        zipped.writestr(backup.INDEX, json.dumps({"kind": backup.KIND, "version": 99}))
    return file.getvalue()


@pytest.mark.parametrize(
    ("spoil", "title"), [(lambda data: data[:-99], "Bad file"), (newer, "Please update")]
)
def test_a_bad_file_is_told_once_and_is_not_replaced(box, theirs, spoil, title):
    family = box({COPY: (bad := spoil(theirs))})
    assert family.screen.title == title and COPY in family.words
    play(family.rig.store, "Cy", "Di")
    family.press("r").pull_the_plug()
    assert title not in family.words
    assert OTHERS[0] in family.menu("Save a copy").press("r").words
    assert files(family)[OTHERS[0]] == bad


def test_who_asks_is_told_of_a_bad_file_under_any_name_and_not_that_the_box_has_it(box, theirs):
    family = box({"games.zip": theirs[:-99]})
    assert family.screen.title == "WAHOO"
    assert family.menu("Add from card").screen.title == "Bad file" and "games.zip" in family.words


def test_a_copy_that_was_too_new_is_offered_after_the_update(box, theirs, monkeypatch):
    with monkeypatch.context() as older_release:
        for module in archive, service_card:
            older_release.setattr(module, "VERSION", backup.VERSION - 1)
        family = box({"games.zip": theirs})
        assert family.screen.title == "Please update"
        assert family.press("r").pull_the_plug().screen.title == "WAHOO"
    assert family.pull_the_plug().screen.title == OFFER


def test_a_start_that_cannot_check_a_copy_says_so_and_tries_at_the_next(box, theirs, monkeypatch):
    with monkeypatch.context() as failing:
        failing.setattr(
            service_card, "check_backup", Mock(side_effect=WahooError("disk I/O error"))
        )
        family = box({COPY: theirs})
        assert family.screen.title == "Copy not read"
    assert family.press("r").pull_the_plug().screen.title == OFFER


@pytest.mark.parametrize("language", ["en", "pt-BR"])
@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS, errno.EIO])
def test_a_card_that_takes_no_copy_is_told_and_the_box_still_powers_off(
    box, monkeypatch, number, language
):
    def refuse(*_):
        raise OSError(number, "refused")

    monkeypatch.setattr(root_card, "write", refuse)
    family = box(games=1, settings=settings_with(language=language))
    before, fault = family.screen, family.menu("Save a copy").screen
    if language == "en":
        why = {errno.ENOSPC: "full", errno.EROFS: "read-only", errno.EIO: "Check the SD"}[number]
        assert fault.title == "No copy saved" and why in family.words
    assert family.press("r").screen == before
    assert family.menu(*POWER_OFF).screen.lines == fault.lines
    assert not family.rig.service.powering_off and family.press("r").rig.service.powering_off


def test_nothing_keeps_a_box_whose_copy_hangs_from_powering_off(box, theirs, monkeypatch):
    family = box(games=1)
    monkeypatch.setattr(service_card.Jobs, "add", lambda *_: None)
    family.menu(*POWER_OFF).press("m1r")
    offer(family, io.BytesIO(theirs))
    assert told(family, Reloaded(family.rig.snapshot.chosen, None)).title == "Saving a copy"
    family.rig.wait(card.STALL_SECONDS + card.LAST_WORDS_SECONDS)
    assert family.rig.service.powering_off


def test_a_kiosk_neither_offers_nor_writes(box, theirs):
    family = box({COPY: theirs}, settings=settings_with(kiosk=Kiosk(enabled=True)))
    family.press("2m442rm32")
    assert not any(OFFER in one_line(frame.screen) for frame in family.seen)
    assert files(family) == {COPY: theirs}


def test_a_locked_box_makes_its_offer_once_it_is_open(box, theirs):
    family = box()
    begun(family.rig.store, ("Cy", "Di"))
    family.pull_the_plug().menu("Lock", "Yes, lock them")
    (family.boot / COPY).write_bytes(theirs)
    family.pull_the_plug().rig.wait(card.idle.SHIFT_SECONDS)
    assert family.look().title == "Locked" and family.press("314r2").screen.title == OFFER


def test_a_slow_reading_is_shown_and_its_offer_waits_for_a_pause_in_play(box, theirs):
    family = box()
    begun(family.rig.store, ("Cy", "Di"))
    family.pull_the_plug()
    assert told(family, ReadingCard("d", 40)).lines == ("40%",)
    assert family.press("r").screen.title == told(family, ReadingCard("d", 50)).title
    playing = family.press("r").screen
    checked = check_backup(family.rig.store, io.BytesIO(theirs))
    assert told(family, CopyFound(False, "d", COPY, checked)) == playing
    family.rig.wait(card.idle.SHIFT_SECONDS)
    assert family.look().title == OFFER and family.press("1r").screen == playing


def test_the_boxs_own_copy_is_offered_after_its_games_are_lost(box):
    family = box(games=2).menu(*POWER_OFF)
    family.rig.close()
    for path in family.boot.parent.iterdir():
        if path != family.boot:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    assert "Games: 2" in family.pull_the_plug().words


def test_a_box_that_cannot_save_copies_what_it_had_and_says_so(box):
    family = box(games=1)
    told(family, Saving(False))
    family.press("r").menu("Save a copy")
    assert holds(files(family)[COPY]) == 1 and "lacks the latest" in family.press("r").words


def test_on_real_threads_a_save_breaks_into_a_reading_which_then_goes_on(box, theirs, monkeypatch):
    first = box(games=1)
    first.rig.close()
    (first.boot / COPY).write_bytes(theirs)
    saving, changes = threading.Event(), SimpleQueue()

    def held_up(*details):
        saving.wait(30)
        return check_backup(*details)

    def press(key):
        """A pin would take such quick taps of one key for a bounce."""
        rig.hardware.inbox.post(Press(key, time.monotonic()))

    def wait_for(holds):
        give_up = time.monotonic() + 30
        while not holds(rig.frame):
            assert time.monotonic() < give_up, rig.frame
            changes.get(timeout=30)

    def await_title(title):
        wait_for(lambda frame: getattr(frame.screen, "title", "") == title)

    monkeypatch.setattr(service_card, "check_backup", held_up)
    monkeypatch.setattr(card, "is_in_use", lambda *_: False)
    settings = settings_with({"roll_guard": 0})
    with LiveRig(settings, first.boot.parent, on_change=lambda: changes.put(None)) as rig:
        lines = (
            keys_to_line(lambda: rig.frame.screen, each) for each in ("Games...", "Save a copy")
        )
        for key in chain(keys_to_main_menu(lambda: rig.frame.screen, "en"), *lines):
            before = rig.frame
            press(key)
            wait_for(before.__ne__)
        await_title("Saving a copy")
        saving.set()
        await_title("Copy saved")
        press(Key.ROLL)
        await_title("Old file kept")
        press(Key.ROLL)
        await_title(OFFER)
    assert files(first)[OTHERS[0]] == theirs


def test_an_offer_waits_until_the_demo_is_over(box, theirs):
    family = box().menu("Demo")
    checked = check_backup(family.rig.store, io.BytesIO(theirs))
    assert OFFER not in one_line(told(family, CopyFound(False, "d", COPY, checked)))
    assert OFFER in family.press("m").words
