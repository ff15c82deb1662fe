"""An engine and a player that keep virtual time, and write down what they would have said."""

import io
import wave
from dataclasses import dataclass
from typing import Final

from wahoo_pi.devices.speech_programs import Clip
from wahoo_pi.devices.workers import NEVER, Clock
from wahoo_pi.ui.as_words import Manner

LETTERS_A_SECOND: Final = 16
_LOUD: Final = 0x40


@dataclass
class TimedJob:
    text: str
    clock: Clock
    began: float
    ends: float
    output: bytes = b""
    stopped: float = NEVER

    def poll(self) -> bytes | None:
        return self.output if self.clock() >= self.ends else None

    def stop(self) -> None:
        self.stopped = self.clock()


class FakeAudio:
    """Each byte of a sentence is one sample, so the player can read the text back."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.made: list[TimedJob] = []
        self.played: list[TimedJob] = []

    def synthesize(self, sentence: str, manner: Manner) -> TimedJob:
        wav = io.BytesIO()
        with wave.open(wav, "wb") as file:
            file.setparams((1, 2, LETTERS_A_SECOND, 0, "NONE", ""))
            file.writeframes(b"".join(bytes((each, _LOUD)) for each in f"{sentence} ".encode()))
        now = self._clock()
        self.made.append(TimedJob(sentence, self._clock, now, now, wav.getvalue()))
        return self.made[-1]

    def play(self, clip: Clip) -> TimedJob:
        text = clip.samples[::2].replace(b"\0", b"").decode().strip()
        now = self._clock()
        self.played.append(TimedJob(text, self._clock, now, now + clip.seconds))
        return self.played[-1]

    def close(self) -> None:
        """Do nothing, as there is no sound card to let go of."""
