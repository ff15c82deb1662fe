"""The real aplay plays into a file, through sound devices that ALSA's own config describes."""

import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.listening import output_of
from tests.support.programs import need
from wahoo_pi.config.settings import Voice
from wahoo_pi.devices import player
from wahoo_pi.devices.speech_programs import Clip, Programs
from wahoo_pi.rules.errors import WahooError

RATE = 8000
ONE, TWO = Clip(b"\1\1" * 400, RATE), Clip(b"\2\2" * 400, RATE)
LONG = Clip(b"\3\3" * 60 * RATE, RATE)
DEVICES = """
</usr/share/alsa/alsa.conf>
pcm.tape {{ type file slave.pcm {{ type null }} file "{tape}" }}
pcm.!hw {{
    @args [ CARD DEV ]
    @args.CARD.type string
    @args.DEV.type integer
    type lfloat
    slave {{ pcm tape format S16_LE }}
}}
"""
CARDS = """\
 0 [vc4hdmi        ]: vc4-hdmi - vc4-hdmi
                      vc4-hdmi
 1 [Camera         ]: USB-Audio - Camera
                      A Camera at usb-1.2, high speed
 2 [UACDemoV10     ]: USB-Audio - UACDemoV1.0
                      UACDemoV1.0 at usb-1.3, full speed
"""
PCMS = """\
00-00: MAI PCM i2s-hifi-0 : MAI PCM i2s-hifi-0 : playback 1
01-00: USB Audio : USB Audio : capture 1
02-00: USB Audio : USB Audio : playback 1 : capture 1
"""


@pytest.fixture
def tape(tmp_path, monkeypatch):
    """ALSA starts this file afresh whenever its device is opened."""
    need("aplay")
    (config := tmp_path / "alsa.conf").write_text(DEVICES.format(tape=tmp_path / "tape"))
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    return tmp_path / "tape"


@pytest.fixture
def audio(tape):
    with closing(Programs(Voice(device="tape"))) as programs:
        yield programs


def until(happened):
    give_up = time.monotonic() + 30
    while not happened():
        assert time.monotonic() < give_up
        time.sleep(0.01)


def once_it_holds(tape, samples):
    until(lambda: tape.exists() and samples in tape.read_bytes())
    return tape.read_bytes()


def open_files():
    return len(list(Path("/proc/self/fd").iterdir()))


def test_a_speaker_gets_half_a_second_to_wake_and_then_stays_open(audio, tape):
    output_of(audio.play(ONE))
    once_it_holds(tape, ONE.samples + bytes(800))
    output_of(audio.play(TWO))
    heard = once_it_holds(tape, TWO.samples)
    assert heard.index(ONE.samples) >= RATE  # These bytes last half a second.
    assert heard.replace(b"\0", b"") == ONE.samples + TWO.samples


def test_stopping_a_clip_silences_it_and_keeps_the_stream(audio, tape):
    playing = audio.play(LONG)
    once_it_holds(tape, b"\3")
    playing.stop()
    heard = once_it_holds(tape, b"\3" + bytes(4000))
    assert heard.count(b"\3") < len(LONG.samples) / 2


def test_sound_is_converted_for_a_card_that_refuses_it_as_it_is(tape):
    """This card takes only floats. ALSA's stand-in for one that takes only stereo never plays."""
    with closing(Programs(Voice(device="hw:CARD=USB,DEV=0"))) as audio:
        output_of(audio.play(ONE))
        once_it_holds(tape, ONE.samples)


def test_a_device_that_is_not_there_names_the_cure(tape):
    with (
        closing(Programs(Voice(device="gone"))) as audio,
        pytest.raises(WahooError, match=r"plug the speaker in.*gone.*doctor"),
    ):
        output_of(audio.play(ONE))


def test_an_idle_stream_closes_and_the_next_clip_opens_another(audio, tape, monkeypatch):
    before = open_files()
    output_of(audio.play(ONE))
    with monkeypatch.context() as patch:
        patch.setattr(player, "LINGER", 0)
        until(lambda: open_files() == before)
    output_of(audio.play(TWO))
    once_it_holds(tape, TWO.samples)


def test_a_player_that_hangs_is_given_up(tmp_path, monkeypatch):
    (fake := tmp_path / "aplay").write_text("#!/bin/sh\nexec /bin/sleep 60\n")
    fake.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(player, "STALLED_AFTER", 0.1)
    with closing(Programs(Voice(device="tape"))) as audio, pytest.raises(WahooError):
        output_of(audio.play(ONE))


def test_the_default_device_is_the_first_usb_card_that_can_play(tmp_path, monkeypatch):
    monkeypatch.setattr(player, "ASOUND", tmp_path)
    assert player.device_in_force(Voice().device) == "default"
    (tmp_path / "cards").write_text(CARDS)
    (tmp_path / "pcm").write_text(PCMS)
    assert player.device_in_force(Voice().device) == "plughw:CARD=UACDemoV10,DEV=0"
    assert player.device_in_force("default") == "default"
