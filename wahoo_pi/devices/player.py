"""Plays speech through one `aplay`, which is fed silence between the clips.

An I2S amplifier pops each time its clock starts or stops, and some USB speakers lose the first
half second after they are opened. So the sound card stays open for as long as people are playing.
"""

import fcntl
import re
import subprocess
import sys
import termios
import threading
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Final

from wahoo_pi.config.settings import FIRST_USB_SPEAKER
from wahoo_pi.rules.errors import WahooError

SAMPLE_BYTES: Final = 2
ASOUND: Final = Path("/proc/asound")

WAKING: Final = 0.6
"""A new stream begins with this many seconds of silence, while the speaker wakes."""
LINGER: Final = 600.0
"""The stream closes after this many seconds with nothing to say."""
CHUNK: Final = 0.05
"""Sound is written in pieces of this many seconds. Little is queued, so a press cuts it short."""
CARD_BUFFER: Final = 0.15
STALLED_AFTER: Final = 3.0


def usb_speaker(asound: Path) -> str | None:
    """Return the ALSA name of the first USB card that can play. A microphone cannot."""
    try:
        cards, pcms = ((asound / name).read_text(errors="replace") for name in ("cards", "pcm"))
    except OSError:
        return None
    usb = {int(n): name for n, name in re.findall(r"(?m)^ *(\d+) \[(\S+?) *\]: USB-Audio", cards)}
    for card, number in re.findall(r"(?m)^(\d+)-(\d+): .* : playback \d", pcms):
        if int(card) in usb:
            return f"plughw:CARD={usb[int(card)]},DEV={int(number)}"
    return None


def device_in_force(configured: str) -> str:
    if configured == FIRST_USB_SPEAKER:
        return usb_speaker(ASOUND) or "default"
    return configured


class Playing:
    """This is one clip on its way into a stream."""

    def __init__(self, chunks: deque[bytes], stream: "Stream") -> None:
        self._chunks, self._stream = chunks, stream

    def poll(self) -> bytes | None:
        if self._chunks and not self._stream.is_open:
            cure = f'plug the speaker in, or change voice.device from "{self._stream.device}"'
            raise WahooError("aplay failed", f"{cure} to a name that `wahoo-pi doctor` offers")
        return None if self._chunks else b""

    def stop(self) -> None:
        self._chunks.clear()


class Stream:
    """This is a running `aplay`, and the thread that keeps it fed."""

    def __init__(self, device: str, rate: int) -> None:
        self.device, self.rate = device, rate
        self._silence = bytes(SAMPLE_BYTES * round(CHUNK * rate))
        self._waking = deque([self._silence] * round(WAKING / CHUNK))
        self._speech = deque[bytes]()
        self._played_at = time.monotonic()
        self._closed = threading.Event()
        command = [
            "aplay",
            "--quiet",
            f"--device=plug:'{device}'",  # `plug` converts for a card that refuses mono.
            f"--buffer-time={round(CARD_BUFFER * 1e6)}",
            *("--file-type=raw", "--format=S16_LE", "--channels=1", f"--rate={rate}"),
        ]
        try:
            self._aplay = subprocess.Popen(
                command, bufsize=0, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
        except OSError as error:
            cause = f"aplay cannot start: {error.strerror}"
            raise WahooError(cause, "sudo apt install alsa-utils") from None
        self._feeder = threading.Thread(target=self._run, name="Stream", daemon=True)
        self._feeder.start()

    @property
    def is_open(self) -> bool:
        return not self._closed.is_set()

    def play(self, samples: bytes) -> Playing:
        """Start these samples, in place of any that are still waiting."""
        size = len(self._silence)
        self._played_at = time.monotonic()
        self._speech = deque(samples[at : at + size] for at in range(0, len(samples), size))
        return Playing(self._speech, self)

    def close(self) -> None:
        self._closed.set()
        self._feeder.join()

    def _run(self) -> None:
        assert self._aplay.stdin
        with self._aplay.stdin as pipe, suppress(BrokenPipeError):
            written_at = time.monotonic()
            while not self._closed.wait(CHUNK / 2) and self._aplay.poll() is None:
                now = time.monotonic()
                if now - self._played_at > LINGER or now - written_at > STALLED_AFTER:
                    break
                # The card sets the pace: a chunk is added only when aplay has nearly run out.
                unread = fcntl.ioctl(pipe, termios.FIONREAD, bytes(4))
                if int.from_bytes(unread, sys.byteorder) <= len(self._silence):
                    pipe.write(self._next_chunk())
                    written_at = now
        self._closed.set()
        self._aplay.kill()
        with suppress(subprocess.TimeoutExpired):  # A stuck driver can hold the process.
            self._aplay.wait(1)

    def _next_chunk(self) -> bytes:
        try:
            return (self._waking or self._speech).popleft()
        except IndexError:
            return self._silence
