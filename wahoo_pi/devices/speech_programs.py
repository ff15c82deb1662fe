"""Runs the programs behind the voice. espeak-ng or RHVoice makes a sentence, and aplay plays it.

Text reaches an engine on its standard input, never in its arguments. Every file is in memory.
"""

import io
import os
import re
import shutil
import subprocess
import wave
from array import array
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import BinaryIO, Final, NamedTuple

from wahoo_pi.config.settings import Speed, Voice
from wahoo_pi.devices.player import SAMPLE_BYTES, Playing, Stream, device_in_force
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.ui.as_words import Manner

SILENCE: Final = 100
"""A sample up to this loud, out of 32,767, counts as silence."""
MARGIN: Final = 0.05
"""A sentence gets this many seconds of silence at each end, which makes the pauses."""


class Clip(NamedTuple):
    samples: bytes
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / SAMPLE_BYTES / self.rate


def read_wav(wav: bytes) -> Clip:
    """Read an engine's output, and cut its long silences at either end to MARGIN."""
    try:
        with wave.open(io.BytesIO(wav)) as file:
            samples, rate = array("h", file.readframes(len(wav))), file.getframerate()
    except (wave.Error, EOFError):
        raise WahooError("the speech engine made no sound", "install it again") from None
    every = range(len(samples))
    first = next((at for at in every if abs(samples[at]) > SILENCE), 0)
    last = next((at for at in reversed(every) if abs(samples[at]) > SILENCE), 0)
    margin = bytes(SAMPLE_BYTES * round(MARGIN * rate))
    return Clip(margin + samples[first : last + 1].tobytes() + margin, rate)


def joined(clips: Sequence[Clip]) -> Clip:
    """Join clips. They come from one engine, so they share a rate."""
    return Clip(b"".join(clip.samples for clip in clips), clips[0].rate)


ESPEAK, RHVOICE = "espeak-ng", "rhvoice"
RHVOICE_VOICES: Final = Path("/usr/share/RHVoice/voices")
LOUDNESS: Final = {1: 12, 2: 25, 3: 50, 4: 100, 5: 150}
"""Each volume is a percentage of the engine's own level."""
PACE: Final = {Speed.SLOW: 0.8, Speed.NORMAL: 1.0, Speed.FAST: 1.25}
ESPEAK_WORDS_A_MINUTE: Final = 190
RHVOICE_RATE: Final = 120
"""This is a percentage of RHVoice's own pace, which is that of a book read aloud."""


class Engine(NamedTuple):
    name: str
    voice: str
    packages: str
    """These Debian packages install it."""

    @property
    def is_installed(self) -> bool:
        if self.name == ESPEAK:
            return bool(shutil.which("espeak-ng"))
        return bool(shutil.which("RHVoice-test")) and (RHVOICE_VOICES / self.voice).is_dir()

    @property
    def install(self) -> str:
        return f"sudo apt install {self.packages}"

    def command(self, manner: Manner) -> list[str]:
        loudness, pace = str(LOUDNESS[manner.volume]), PACE[manner.speed]
        if self.name == ESPEAK:
            rate = str(round(ESPEAK_WORDS_A_MINUTE * pace))
            output = ["-b", "1", "--stdin", "--stdout"]
            return ["espeak-ng", "-v", self.voice, "-a", loudness, "-s", rate, *output]
        rate = str(round(RHVOICE_RATE * pace))
        return ["RHVoice-test", "-p", self.voice, "-v", loudness, "-r", rate, "-o", "/dev/stdout"]


_ENGINES: Final = {
    "en": (Engine(ESPEAK, "en-us", ESPEAK), Engine(RHVOICE, "slt", "rhvoice rhvoice-english")),
    "pt-BR": (
        Engine(RHVOICE, "Leticia-F123", "rhvoice rhvoice-brazilian-portuguese"),
        Engine(ESPEAK, "pt-br", ESPEAK),
    ),
}


def engines_for(language: str) -> tuple[Engine, ...]:
    """Return a language's engines, with the best first."""
    return _ENGINES.get(language, (Engine(ESPEAK, language.lower(), ESPEAK),))


def choose_engine(language: str, wanted: str) -> Engine:
    """Return the engine that the config names, or else the best that is installed."""
    known = engines_for(language)
    allowed = [engine for engine in known if engine.name == wanted] or known
    for engine in allowed:
        if engine.is_installed:
            return engine
    raise WahooError(f"{allowed[0].name} is not installed for {language}", allowed[0].install)


def plain_text(sentence: str) -> str:
    """Remove what an engine takes for markup, and capitals, which it may spell out."""
    return re.sub(r"[\[\]<>\x00-\x1f]", " ", sentence).lower()


class Process:
    """This runs a program with all of its input at once, so that nothing waits on a pipe."""

    def __init__(self, command: list[str], given: bytes, cure: str) -> None:
        self._name, self._cure = command[0], cure
        try:
            with ExitStack() as files:
                source, self._output = (files.enter_context(_memory_file()) for _ in range(2))
                source.write(given)
                source.seek(0)
                self._child = subprocess.Popen(
                    command, stdin=source, stdout=self._output, stderr=subprocess.DEVNULL
                )
                self._files = files.pop_all()
        except OSError as error:
            raise WahooError(f"{self._name} cannot start: {error.strerror}", cure) from None

    def poll(self) -> bytes | None:
        if (status := self._child.poll()) is None:
            return None
        with self._files:
            if status:
                raise WahooError(f"{self._name} failed", self._cure)
            self._output.seek(0)
            return self._output.read()

    def stop(self) -> None:
        self._child.kill()
        # A stuck driver can hold the process.
        with self._files, suppress(subprocess.TimeoutExpired):
            self._child.wait(1)


class Programs:
    """This is the real `speaker.Audio`. It looks up what is installed for each sentence."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._stream: Stream | None = None

    def synthesize(self, sentence: str, manner: Manner) -> Process:
        engine = choose_engine(manner.language, self._voice.engine)
        cure = f"sudo apt reinstall {engine.packages}"
        return Process(engine.command(manner), plain_text(sentence).encode(), cure)

    def play(self, clip: Clip) -> Playing:
        wanted, stream = (device_in_force(self._voice.device), clip.rate), self._stream
        if not (stream and stream.is_open and (stream.device, stream.rate) == wanted):
            self.close()
            stream = self._stream = Stream(*wanted)
        return stream.play(clip.samples)

    def close(self) -> None:
        if self._stream:
            self._stream.close()


def _memory_file() -> BinaryIO:
    return os.fdopen(os.memfd_create("speech"), "w+b")
