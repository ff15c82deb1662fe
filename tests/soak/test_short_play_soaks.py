"""Small seeded versions of the long runs beside this file."""

from collections import Counter

import pytest

from tests.soak import kiosk_month, kiosk_week, mashing, mishaps
from wahoo_pi.config.settings import DAY


@pytest.mark.slow
def test_mashing_finds_no_fault():
    counts = mashing.mash(3000, seed=1, sitting=150)
    assert counts["presses"] >= 3000
    assert counts[mashing.FLAWED] == 0
    assert min(counts["ways back found"], counts["Menu screens"], counts["Choose screens"]) > 30


@pytest.mark.slow
def test_mishaps_change_nothing_in_play(tmp_path):
    counts = mishaps.play_twice(tmp_path, seed=100, presses=150)
    assert len(counts) == len(mishaps.MISHAPS)


@pytest.mark.slow
def test_no_pixel_of_a_kiosk_is_lit_for_a_quarter_of_the_day():
    """Samples of the open hours, of the hour after them and of the night stand for a whole day."""
    kiosk, hours = kiosk_week.TimedKiosk(seed=0), kiosk_week.OPEN_HOURS
    day = Counter()

    def sample(run, seconds, stands_for_hours):
        kiosk.seconds_of, began = Counter(), kiosk.now
        run(seconds)
        scale = stands_for_hours * 3600 / (kiosk.now - began)
        day.update({picture: lit * scale for picture, lit in kiosk.seconds_of.items()})

    sample(kiosk.stay_open, 7200, hours)
    sample(kiosk.wait, 3600, 1)
    sample(kiosk.wait, 3600, 23 - hours)
    kiosk.seconds_of = day
    assert 0.1 < kiosk.most_lit_seconds() / DAY <= kiosk_week.MOST_LIT


@pytest.mark.slow
def test_a_kiosk_holds_on_to_nothing():
    first, *_, last = kiosk_month.watch(periods=3, hours=2, hour=600)
    assert last.descriptors == first.descriptors
    # The slack is one game's log and the referee's tables, which fill as places are reached.
    assert last.objects - first.objects < 5000
