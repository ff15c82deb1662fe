"""Checks the speech engines and the speaker."""

import re
import shutil
from collections.abc import Iterator

from wahoo_pi.config.pin_checks import I2S_CARD, uses_i2s
from wahoo_pi.config.settings import FIRST_USB_SPEAKER
from wahoo_pi.devices.player import usb_speaker
from wahoo_pi.devices.speech_programs import choose_engine, engines_for
from wahoo_pi.doctor.computer import Build
from wahoo_pi.doctor.findings import REINSTALL, RESTART, Finding, edit, fail, note, ok
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.words.language import languages


def check_voice(build: Build) -> Iterator[Finding]:
    """Every language is checked, as the family may choose any on the device."""
    if not build.settings.voice.enabled:
        return
    yield from (_check_engine(build, language) for language in languages())
    yield _check_speaker(build)
    if build.is_installed and "audio" not in build.unit.get("SupplementaryGroups", "").split():
        yield fail("speaker", "the service's sandbox has no sound card", RESTART)


def _check_engine(build: Build, language: str) -> Finding:
    best = engines_for(language)[0]
    try:
        engine = choose_engine(language, build.settings.voice.engine)
    except WahooError as error:
        report = fail if language == build.settings.language else note
        return report("voice", error.cause, str(error.cure))
    text = f"{language} is spoken by {engine.name} ({engine.voice})"
    if engine == best:
        return ok("voice", text)
    cure = edit(build.config, 'set engine = "best"') if best.is_installed else best.install
    return note("voice", f"{text}, but {best.name} is recommended", cure)


def _check_speaker(build: Build) -> Finding:
    device = build.settings.voice.device
    if device == FIRST_USB_SPEAKER:
        device = usb_speaker(build.computer.path("/proc/asound")) or device
    if not shutil.which("aplay"):
        return fail("speaker", "aplay is not installed", "sudo apt install alsa-utils")
    listed = build.computer.text("/proc/asound/cards")
    cards = dict(re.findall(r"(?m)^ *(\d+) \[(\S+?) *\]", listed))
    named = re.search(r"(?:CARD=|hw:(?!CARD=))([\w-]+)", device)
    if uses_i2s(build.settings) and I2S_CARD not in cards.values():
        return fail("speaker", f"the {I2S_CARD} is not switched on", f"{REINSTALL}, then reboot")
    if not cards:
        return fail("speaker", "there is no sound card", "wahoo-pi doctor  # with a speaker in")
    names = " or ".join(f'"plughw:CARD={card}"' for card in cards.values())
    choose = edit(build.config, f"under [voice], set device to {names}")
    if device == FIRST_USB_SPEAKER:
        return note("speaker", "there is no USB speaker, so it may use HDMI or the jack", choose)
    if not named:
        return note("speaker", f'"{device}" names no card, so it may be HDMI or the jack', choose)
    if named[1] not in (*cards, *cards.values()):
        return fail("speaker", f"no sound card is called {named[1]}", choose)
    return ok("speaker", f"{device} is there; Self-test in the menu speaks through it")
