"""Timed presses on the real service: each does what was meant, or visibly nothing."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageChops

from tests.support.family import Family, menu
from tests.support.games import game_at
from tests.support.hurried import HOLD, SECONDS_A_BYTE, Hurried, taps
from tests.support.player import next_key
from wahoo_pi.config.settings import Outputs, Settings, TableSettings
from wahoo_pi.devices.outputs import TUNES
from wahoo_pi.screens import Menu, Tumble
from wahoo_pi.ui.signals import Key, Press, Shown, Sound

CHOICES = "20,10,b,b/-/20,10,b,b/- 1"
FORCED = "12,b,b,b/-/12,b,b,b/- 1"
SLOW_DISK = 0.3
QUICKEST_ANSWER = 0.15

PLACES = {
    "choices": lambda: Family(game=game_at(CHOICES), faces=[3] * 9),
    "forced moves": lambda: Family(game=game_at(FORCED), faces=[3] * 9),
    "own die": lambda: Family(game=game_at(FORCED, own_die=True)),
    "welcome": Family,
    "set-up": lambda: Family().press("r"),
    "players": lambda: Family().press("rr"),
    "menu": lambda: Family(game=game_at(CHOICES)).press("m"),
    "board": lambda: Family(game=game_at(CHOICES)).follow(menu("Board", "RED")),
}


def outcome(rig):
    game = rig.store.current()
    return rig.frame.screen, game and [entry.event for entry in game.log], rig.snapshot.chosen


def patiently(place, keys):
    """What the keys are meant to do: the outcome before them, and after each."""
    with PLACES[place]().rig as rig:
        return [outcome(rig)] + [(rig.press(key), outcome(rig))[1] for key in keys]


def hurriedly(place, edges, **slowness):
    with PLACES[place]().rig as rig:
        return Hurried(rig, **slowness).play(edges), outcome(rig)


@pytest.mark.parametrize(
    ("place", "keys", "gaps", "sync"),
    [
        ("choices", "rm1", (0.25, 0.45), 0),
        ("choices", "rm1", (0.25, 0.45), SLOW_DISK),
        ("own die", "3m1", (0.25, 0.45), SLOW_DISK),
        ("own die", "3r2", (0.4,), 0),
        ("players", "233334112", (0.25,), SLOW_DISK),
        ("menu", "rrr", (0.25,), SLOW_DISK),
    ],
)
def test_quick_presses_all_count(place, keys, gaps, sync):
    hands, got = hurriedly(place, taps(keys, *gaps), sync=sync, byte=SECONDS_A_BYTE["400 kHz"])
    assert got == patiently(place, keys)[-1]
    assert not hands.saw_a_drop


def test_a_dropped_roll_does_not_turn_a_six_into_a_two():
    hands, got = hurriedly("own die", taps("3r2", 0.25, 0.6), sync=SLOW_DISK)
    assert got == patiently("own die", "3")[-1]
    assert hands.saw_a_drop


def test_a_menu_that_only_woke_the_panel_does_not_let_1_move_a_marble():
    with PLACES["choices"]().press("r").rig as rig:
        before = outcome(rig)
        rig.wait(rig.settings.table.sleep_after)
        assert Hurried(rig).play(taps("m1", 0.7)).saw_a_drop
        assert outcome(rig) == before


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("key", "r2m")
def test_a_double_tap_counts_once(place, key):
    hands, got = hurriedly(place, taps(key * 2, 0.15))
    assert got == patiently(place, key)[-1]
    assert not hands.saw_a_drop


@pytest.mark.parametrize("place", ["forced moves", "set-up"])
@pytest.mark.parametrize("open_for", [0.025, 0.04])
def test_a_poor_contact_counts_once(place, open_for):
    edges = [(0, "r", True), (1, "r", False), (1 + open_for, "r", True), (1.5, "r", False)]
    assert hurriedly(place, edges)[1] == patiently(place, "r")[-1]


@pytest.mark.parametrize("sync", [0, SLOW_DISK])
@pytest.mark.parametrize("slowest", [QUICKEST_ANSWER, 0.5])
def test_an_answer_150_ms_after_the_screen_appears_is_heard(sync, slowest):
    rng, keys = Random(1), []
    with Family(game=game_at(CHOICES)).rig as rig, Family(game=game_at(CHOICES)).rig as patient:
        hands = Hurried(rig, sync, SECONDS_A_BYTE["400 kHz"])
        for _ in range(108):
            keys.append(next_key(rig.frame.screen, rig.snapshot.game, rng).value)
            hands.play(taps(keys[-1]), then=0)
            while isinstance(rig.frame.screen, Tumble):
                rig.wait(0.01)
            rig.wait(hands.arrivals[-1].at + rng.uniform(QUICKEST_ANSWER, slowest) - rig.now)
            patient.press(keys[-1])
            assert outcome(rig) == outcome(patient)
        assert not hands.saw_a_drop


def test_a_dropped_press_is_seen_and_heard_until_presses_count_again():
    family = Family(Settings(outputs=Outputs(buzzer=12)), game_at(CHOICES), [3])
    with family.rig as rig:
        Hurried(rig).play(taps("r1", 0.4), then=0)
        rig.hold("2")
        rig.wait(0.02)
        assert rig.wiring.header.pin(12).frequency == TUNES[Sound.DROPPED][0][0]
        rig.release("2")
        with_sign, before = rig.pixels(), outcome(rig)
        rig.wait(1.2)
        left, _, _, bottom = ImageChops.difference(with_sign, rig.pixels()).getbbox()
        assert left > 108
        assert bottom <= 17
        rig.press("1")
        assert outcome(rig) != before


@pytest.mark.parametrize(("guard", "rolls"), [(0, 2), (0.6, 2), (3, 1)])
def test_a_longer_roll_guard_allows_for_slower_double_taps(guard, rolls):
    slower = Settings(table=TableSettings(roll_guard=guard))
    with Family(slower, game_at(FORCED), [3, 3]).rig as rig:
        Hurried(rig).play(taps("rr", 0.9))
        assert sum(rig.snapshot.game.last.tally) == rolls


def test_a_press_from_the_inbox_is_judged_by_what_its_sender_was_shown():
    with PLACES["forced moves"]().rig as rig:
        stale = rig.hardware.panel.shown(rig.now)
        for shown, rolls in (stale, 1), (stale, 1), ((Shown(10**6, 0),), 2):
            rig.hardware.inbox.post(Press(Key.ROLL, rig.now, shown=shown))
            rig.wait(2)
            assert sum(rig.snapshot.game.last.tally) == rolls


def _clean(at, key):
    return [(at, key, True), (at + HOLD, key, False)]


def _double_tap(at, key):
    return [(at, key, True), (at + 0.05, key, False), *_clean(at + 0.13, key)]


def _poor_contact(at, key):
    return [(at, key, True), (at + 0.25, key, False), *_clean(at + 0.29, key)]


def _looks_like(screen, other):
    """The values of a list's lines may lag behind."""
    if isinstance(screen, Menu) and isinstance(other, Menu):
        return screen.title == other.title and screen.roll == other.roll
    return screen == other


STROKES = st.tuples(
    st.sampled_from("rrr11234m"),
    st.sampled_from([_clean, _clean, _double_tap, _poor_contact]),
    st.integers(18, 110).map(lambda hundredths: hundredths / 100),
)
PLANS = {
    "place": st.sampled_from(list(PLACES)),
    "strokes": st.lists(STROKES, min_size=2, max_size=6),
    "sync": st.sampled_from([0, 0.05, SLOW_DISK, 0.8]),
    "byte": st.sampled_from([0, *SECONDS_A_BYTE.values()]),
}


def check_a_plan(place, strokes, sync, byte):
    """A player presses some keys without looking. The first few count, and the rest do not."""
    keys, edges, times, at = [key for key, _, _ in strokes], [], [], 0.0
    for key, stroke, pause in strokes:
        times.append(at)
        edges += stroke(at, key)
        at = edges[-1][0] + pause
    meant = patiently(place, keys)
    with PLACES[place]().rig as rig:
        times = [rig.now + at for at in times]
        hands = Hurried(rig, sync, byte).play(edges, then=8)
        got = outcome(rig)
    glass = [hands.on_the_glass(at - 0.001) for at in times]

    def could_count(nth):
        return keys[nth] == "m" or _looks_like(glass[nth].frame.screen, meant[nth][0])

    def had_to_count(nth):
        in_time = times[nth] - glass[nth].at >= QUICKEST_ANSWER
        return in_time and glass[nth].frame.screen == meant[nth][0]

    if got == meant[-1] and not hands.saw_a_drop:
        assert all(map(could_count, range(len(keys)))), "a press acted on an unseen screen"
        return
    counted = [count for count in range(len(keys)) if meant[count] == got]
    assert counted, "something happened that was not meant"
    assert hands.saw_a_drop, "a press vanished with no sign"
    counted = [count for count in counted if all(map(could_count, range(count)))]
    assert counted, "a press acted on an unseen screen"
    assert not all(map(had_to_count, counted)), "a fair press was dropped"


@pytest.mark.slow
@settings(max_examples=200)
@given(**PLANS)
def test_at_any_rhythm_a_press_does_what_was_meant_or_visibly_nothing(place, strokes, sync, byte):
    check_a_plan(place, strokes, sync, byte)
