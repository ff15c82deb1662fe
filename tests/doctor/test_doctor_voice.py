import shutil

import pytest

from wahoo_pi.devices import speech_programs
from wahoo_pi.doctor.findings import Verdict

CARDS = b""" 0 [vc4hdmi        ]: vc4-hdmi - vc4-hdmi
                      vc4-hdmi
 1 [UACDemoV10     ]: USB-Audio - UACDemoV1.0
"""


def configure(pi, device="plughw:CARD=UACDemoV10", more=""):
    pi.write("config.toml", f'[voice]\nenabled = true\ndevice = "{device}"\n{more}'.encode())


@pytest.fixture
def programs(pi, monkeypatch):
    """What is installed on a Pi whose voice is in order."""
    installed = {"aplay", "espeak-ng", "RHVoice-test"}
    monkeypatch.setattr(shutil, "which", lambda name: name in installed)
    monkeypatch.setattr(speech_programs, "RHVOICE_VOICES", pi.path("/voices"))
    for name in "voices/Leticia-F123/voice.info", "voices/slt/voice.info":
        pi.write(name, b"")
    pi.write("proc/asound/cards", CARDS)
    pi.service["SupplementaryGroups"] = "gpio i2c spi audio"
    configure(pi)
    return installed


def voices(pi):
    return [finding for finding in pi.findings() if finding.topic == "voice"]


def test_a_voice_that_is_off_is_not_checked(pi):
    assert not voices(pi)


def test_it_names_the_engine_of_each_language(pi, programs):
    assert pi.failures() == []
    assert voices(pi)[1].text == "pt-BR is spoken by rhvoice (Leticia-F123)"
    assert pi.about("speaker").verdict is Verdict.OK


def test_it_says_how_to_get_a_better_engine(pi, programs):
    configure(pi, more='engine = "espeak"')
    assert 'engine = "best"' in voices(pi)[1].command
    programs.remove("RHVoice-test")
    assert voices(pi)[1].command.endswith("install rhvoice rhvoice-brazilian-portuguese")


def test_a_missing_program_fails(pi, programs):
    programs.clear()
    engine, player = pi.failures()
    assert "apt install" in engine and "alsa-utils" in player


@pytest.mark.parametrize(
    ("device", "said"),
    [
        ("plughw:CARD=Gone", '"plughw:CARD=UACDemoV10"'),
        ("plughw:2,0", "no sound card is called 2"),
        ("plughw:CARD=MAX98357A", "not switched on"),
    ],
)
def test_a_card_that_is_not_there_fails(pi, programs, device, said):
    configure(pi, device)
    assert said in pi.failure()


def test_the_default_device_gets_a_warning(pi, programs):
    configure(pi, "default")
    assert pi.about("speaker").verdict is Verdict.NOTE


def test_by_default_it_names_the_usb_speaker_or_says_that_there_is_none(pi, programs):
    pi.write("config.toml", b"[voice]\nenabled = true")
    assert "no USB speaker" in pi.about("speaker").text
    pi.write("proc/asound/pcm", b"01-00: USB Audio : USB Audio : playback 1\n")
    assert pi.about("speaker").verdict is Verdict.OK
    assert "CARD=UACDemoV10" in pi.about("speaker").text


def test_a_sandbox_without_sound_fails(pi, programs):
    pi.service["SupplementaryGroups"] = "gpio i2c spi"
    assert "sandbox" in pi.failure()
