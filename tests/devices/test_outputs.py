import random
from collections import Counter

import pytest

from tests.support.bench import Bench
from wahoo_pi.devices import die
from wahoo_pi.devices.outputs import Buzzer, Lamps
from wahoo_pi.devices.workers import NEVER
from wahoo_pi.ui.signals import Sound


@pytest.fixture
def bench():
    return Bench()


@pytest.fixture
def buzzer(bench):
    return Buzzer(12, bench.header.open(), bench.clock, bench.make_worker)


def listen(bench):
    """The pitch every 10 ms for two seconds."""
    pin, heard = bench.header.pin(12), []
    for _ in range(200):
        heard.append(pin.frequency if pin.state else None)
        bench.wait(0.01)
    return tuple(heard)


def test_each_sound_is_distinct_and_ends_in_silence(bench, buzzer):
    tunes = set()
    for sound in Sound:
        buzzer.play(sound)
        tunes.add(tune := listen(bench))
        assert any(tune[:4])
        assert bench.header.pin(12).state == 0
        assert bench.worker.due == NEVER
    assert len(tunes) == len(Sound)


def test_a_new_sound_cuts_the_last_one_short(bench, buzzer):
    buzzer.play(Sound.WIN)
    bench.wait(0.05)
    buzzer.play(Sound.REFUSAL)
    assert set(listen(bench)) == {330, None}


def test_closing_in_mid_tune_leaves_the_pin_low(bench, buzzer):
    buzzer.play(Sound.WIN)
    buzzer.close()
    assert set(listen(bench)) == {None}


@pytest.mark.parametrize(("seat", "lit"), [(0, [16]), (2, [20]), (None, []), (5, [])])
def test_only_the_lamp_of_the_seat_is_lit(bench, seat, lit):
    numbers = (16, 26, 20, 21)
    lamps = Lamps(numbers, bench.header.open())
    lamps.light(1)
    lamps.light(seat)
    assert [number for number in numbers if bench.header.pin(number).state] == lit


def test_the_die_gives_each_face_about_as_often():
    """The bounds are over seven standard deviations wide, as this die takes no seed."""
    counts = Counter(die.roll() for _ in range(60_000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(9_300 < count < 10_700 for count in counts.values())


def test_the_die_does_not_follow_pythons_seed():
    def rolls():
        random.seed(1)
        return [die.roll() for _ in range(50)]

    assert rolls() != rolls()
