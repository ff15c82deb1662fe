"""The loop's promises, through real pin edges and the bytes on the bus."""

import errno
import itertools

import pytest

from tests.support.bench import events, into_play, same
from wahoo_pi.config.settings import PROFILES, RECOMMENDED_OUTPUTS, Kiosk, Settings, TableSettings
from wahoo_pi.devices.buttons import STUCK_AFTER
from wahoo_pi.devices.workers import NEVER
from wahoo_pi.render.frames import draw
from wahoo_pi.screens import Card, Result, Tumble
from wahoo_pi.service.chores import CATCH_UP_EVERY
from wahoo_pi.sim.rig import Rig
from wahoo_pi.storage.read_only import remembered
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.ui.signals import Key, Trouble

EAGER = Settings(table=TableSettings(tumble=0, roll_guard=0))


def nobody_gets_out(settings=None, state_dir=None):
    """After the opening every roll is a lost turn, so each ROLL that counts is one event."""
    faces = itertools.chain([6, 2, 2, 2], itertools.cycle([2, 3, 4]))
    return into_play(Rig(settings or Settings(), state_dir, faces=faces))


@pytest.fixture(params=[Settings(), EAGER], ids=["default", "no tumble or guard"])
def rig(request):
    with nobody_gets_out(request.param) as rig:
        yield rig


def mash(rig, times=5):
    """Edges from the pin library's thread, while the loop is not looking."""
    for _ in range(times):
        rig.now += 1
        rig.wiring.hold(Key.ROLL)
        rig.now += 0.1
        rig.wiring.release(Key.ROLL)


def test_the_tumble_is_shown_before_the_roll_is_saved_and_the_result_after():
    with nobody_gets_out() as rig:
        on_screen, save = [], rig.store.save
        rig.store.save = lambda game: (on_screen.append((rig.frame, rig.pixels())), save(game))
        rig.press(Key.ROLL)
        ((frame, pixels),) = on_screen
        assert isinstance(frame.screen, Tumble)
        assert same(pixels, draw(frame))
        assert isinstance(rig.frame.screen, Result)


def test_with_no_tumble_nothing_is_shown_until_the_roll_is_saved():
    with nobody_gets_out(EAGER) as rig:
        before, unchanged = rig.pixels(), []
        rig.store.save = lambda game: unchanged.append(same(rig.pixels(), before))
        rig.press(Key.ROLL)
        assert unchanged == [True]
        assert not same(rig.pixels(), before)


def test_presses_during_a_stall_of_the_disk_play_nothing(rig):
    before, save = events(rig), rig.store.save
    rig.store.save = lambda game: (mash(rig), save(game))
    rig.press(Key.ROLL)
    assert events(rig) == before + 1
    rig.store.save = save
    rig.press(Key.ROLL)
    assert events(rig) == before + 2


def test_presses_during_a_stall_of_the_bus_play_nothing(rig):
    def stall(length):
        rig.bus.on_write = None
        mash(rig)

    before, rig.bus.on_write = events(rig), stall
    rig.press(Key.ROLL)
    assert events(rig) == before + 1


def test_the_game_waits_for_a_dark_panel_and_shows_the_roll_that_nobody_saw(rig):
    before = events(rig)
    rig.bus.unplug()
    for _ in range(10):
        rig.press(Key.ROLL)
    assert events(rig) == before + 1
    rig.bus.mend()
    rig.wait(2)
    assert same(rig.pixels(), draw(rig.frame))
    rig.press(Key.ROLL)
    assert events(rig) == before + 2


def test_with_no_panel_at_boot_no_press_counts_until_there_is_one(rig):
    before, rig.bus.open_error = events(rig), errno.ENOENT
    rig.restart()
    rig.press(Key.ROLL)
    rig.bus.mend()
    rig.wait(2)
    assert events(rig) == before
    assert same(rig.pixels(), draw(rig.frame))


def test_a_chattering_roll_is_one_roll(rig):
    before = events(rig)
    for edge in [rig.hold, rig.release] * 10:
        edge(Key.ROLL)
        rig.wait(0.002)
    rig.wait(1)
    assert events(rig) == before + 1


def test_menu_and_1_at_once_are_not_an_undo(rig):
    rig.press(Key.ROLL)
    before = events(rig)
    rig.hold(Key.MENU)
    rig.wait(0.04)
    rig.press(Key.ONE)
    assert events(rig) == before
    assert "Undo" in one_line(rig.frame.screen)


@pytest.mark.parametrize("from_the_start", [False, True])
def test_the_table_is_told_of_a_stuck_button_and_plays_on(rig, from_the_start):
    before = events(rig)
    rig.hold(Key.THREE)
    if from_the_start:
        rig.restart()
    rig.wait(STUCK_AFTER + 1)
    assert "stuck" in one_line(rig.frame.screen).lower()
    rig.press(Key.ROLL)
    rig.press(Key.ROLL)
    assert events(rig) == before + 1


def test_failing_saves_are_shown_and_retried_on_a_timer_until_they_work(rig):
    tries = []
    rig.store.catch_up = lambda: tries.append(rig.now)
    rig.store.works = False
    rig.press(Key.ROLL)
    assert rig.frame.unsaved
    tries.clear()  # that was the save itself
    rig.wait(3 * CATCH_UP_EVERY)
    assert len(tries) == 3
    rig.store.catch_up = lambda: (tries.clear(), setattr(rig.store, "works", True))
    rig.wait(CATCH_UP_EVERY)
    assert not rig.frame.unsaved
    rig.store.catch_up = lambda: tries.append(rig.now)
    rig.wait(60)
    assert tries == []


def test_the_table_is_told_once_of_trouble_with_the_saved_games(rig):
    rig.store.trouble = Trouble.DAMAGED
    rig.restart()
    assert isinstance(rig.frame.screen, Card)
    rig.press(Key.ROLL)
    assert rig.frame.screen.title == "Coming back"


def test_a_remembered_choice_that_no_longer_holds_is_dropped_at_the_start(rig):
    rig.store.remember({"language": "nonsense"})
    rig.restart()
    assert rig.store.remembered() == {}


def test_asleep_it_has_nothing_to_wake_for_and_the_waking_press_only_wakes(rig):
    before = events(rig)
    rig.wait(rig.settings.table.sleep_after)
    sent = rig.bus.sent
    assert not rig.model.lit
    assert rig.service.work() == NEVER
    rig.wait(86_400)
    assert rig.bus.sent == sent
    rig.press(Key.ROLL)
    assert same(rig.pixels(), draw(rig.frame))
    assert events(rig) == before


@pytest.mark.parametrize("profile", PROFILES)
@pytest.mark.parametrize("mute", [False, True])
def test_each_profile_plays_with_its_buzzer_and_lamps(profile, mute):
    outputs = RECOMMENDED_OUTPUTS[profile]._replace(mute=mute)
    with nobody_gets_out(PROFILES[profile]._replace(outputs=outputs)) as rig:
        pin = rig.wiring.header.pin
        assert [pin(lamp).state for lamp in outputs.lamps] == [1, 0, 0, 0]
        rig.hold(Key.ROLL)
        assert bool(pin(outputs.buzzer).frequency) != mute
        rig.wait(1)
        assert [pin(lamp).state for lamp in outputs.lamps] == [0, 1, 0, 0]
        assert same(rig.pixels(), draw(rig.frame))
    assert not any(pin(number).state for number in (outputs.buzzer, *outputs.lamps))


def test_the_kiosk_never_makes_the_state_folder(tmp_path):
    with Rig(Settings(kiosk=Kiosk(enabled=True)), tmp_path / "state", seed=1) as rig:
        for key in "r1r1r2m1":
            rig.press(key)
        rig.wait(60)
    assert list(tmp_path.iterdir()) == []


def test_a_setting_that_changes_with_a_roll_is_saved_in_the_same_transaction(tmp_path, monkeypatch):
    with Rig(Settings(), tmp_path, faces=[6, 1, 1, 1]) as rig:
        for key in "rrrr":
            rig.press(key)
        before, saves, catch_up = remembered(tmp_path), [], rig.store.catch_up
        monkeypatch.setattr(rig.store, "catch_up", lambda: saves.append(catch_up()))
        for _ in range(4):
            rig.press("r")
        assert (len(saves), remembered(tmp_path) != before) == (4, True)
