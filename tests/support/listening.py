"""A table that only listens: it presses mock pins, and hears what reached the player."""

import time
from random import Random

from tests.support.family import already_playing
from tests.support.player import next_key
from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings, Speech, TableSettings, Voice
from wahoo_pi.devices.speech_programs import Programs, read_wav
from wahoo_pi.sim.rig import Rig
from wahoo_pi.ui import machine
from wahoo_pi.ui.as_words import Manner
from wahoo_pi.ui.signals import Face, Press, Request
from wahoo_pi.ui.speech import utterance


def speaking(game=None, speech=Speech.FULL, faces=(), seed=1, **settings):
    """A rig with the voice on."""
    rig = Rig(Settings(voice=Voice(enabled=True, speech=speech), **settings), None, seed, faces)
    if game:
        rig.store.begin(game)
        with already_playing():
            rig.restart()
        rig.audio.played.clear()
    return rig


def hear(rig, keys=""):
    """Presses each key and lets the voice finish. Gives what was said after the last."""
    for key in keys or [None]:
        if key:
            rig.audio.played.clear()
            rig.tap(key)
        rig.wait(1.5)
        while rig.audio.played and rig.now < rig.audio.played[-1].ends + 0.1:
            rig.wait(0.5)
    return " ".join(job.text for job in rig.audio.played)


def rolls_as_spoken(game, speech, language, seed):
    """For each roll of a random game, what is said after ROLL and after each press that follows."""
    settings = Settings(language, table=TableSettings(tumble=0), voice=Voice(True, speech=speech))
    ui = machine.begin(settings, Preferences.of(settings), game, 0).ui
    rng, said = Random(seed), []
    while not ui.game.state.over:
        before, now = ui, ui.now + 5
        key = next_key(ui.frame.screen, ui.game, rng)
        ui, _, effects, _ = machine.step(ui, Press(key, now), now)
        if Request.ROLL_DIE in effects:
            ui = machine.step(ui, Face(rng.randint(1, 6)), now).ui
        said.append(" ".join(utterance(before, ui).sentences))
        if not ui.game.state.roll:
            yield said
            said = []


def output_of(job):
    """Waits for a real program to end."""
    give_up = time.monotonic() + 120
    while (output := job.poll()) is None:
        assert time.monotonic() < give_up
        time.sleep(0.005)
    return output


def synthesized(sentence, language, engine="best", **changes):
    """The clip that the box would play, at its default volume and speed."""
    voice = Voice(engine=engine, **changes)
    manner = Manner(language, voice.volume, voice.speed)
    return read_wav(output_of(Programs(voice).synthesize(sentence, manner)))
