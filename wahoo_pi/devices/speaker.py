"""Says one utterance at a time, off the input path, and keeps recent sentences ready."""

import logging
from collections import OrderedDict, deque
from collections.abc import Callable
from typing import Final, NamedTuple, Protocol

from wahoo_pi.devices.speech_programs import Clip, joined, read_wav
from wahoo_pi.devices.workers import NEVER, Clock, WorkerFactory
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.ui.as_words import Manner, Utterance

log = logging.getLogger(__name__)

AFTER_THE_FRAME: Final = 0.08
"""For this many seconds the panel has the processor to itself."""
POLL: Final = 0.02
ENGINE_PATIENCE: Final = 20.0
"""An engine that takes longer than this over one sentence has hung."""
PLAYER_PATIENCE: Final = 3.0
"""A player that takes this much longer than its clip has hung."""
CACHE_BYTES: Final = 6_000_000
"""This holds about two minutes of speech."""
CURE: Final = "`wahoo-pi doctor` checks the voice"


class AudioJob(Protocol):
    def poll(self) -> bytes | None:
        """Return the job's output once it has ended, or else None. A failure raises WahooError."""

    def stop(self) -> None: ...


class Audio(Protocol):
    """`synthesize` and `play` return at once, or raise WahooError."""

    def synthesize(self, sentence: str, manner: Manner) -> AudioJob:
        """The job's output is a WAV file."""

    def play(self, clip: Clip) -> AudioJob: ...

    def close(self) -> None:
        """Let go of the sound card."""


class _Running(NamedTuple):
    job: AudioJob
    name: str
    hung_at: float

    def output(self, now: float) -> bytes | None:
        output = self.job.poll()
        if output is None and now >= self.hung_at:
            raise WahooError(f"the {self.name} hangs", CURE)
        return output


Line = tuple[str, Manner]
"""A line is a sentence with the manner in which it is said."""


class Cache:
    """The cache keeps the most recently used clips, in memory only."""

    def __init__(self, limit: int) -> None:
        self._limit, self.size = limit, 0
        self._clips: OrderedDict[Line, Clip] = OrderedDict()

    def get(self, key: Line) -> Clip | None:
        if key in self._clips:
            self._clips.move_to_end(key)
        return self._clips.get(key)

    def add(self, key: Line, clip: Clip) -> None:
        self._clips[key] = clip
        self.size += len(clip.samples)
        while self.size > self._limit and len(self._clips) > 1:
            self.size -= len(self._clips.popitem(last=False)[1].samples)


class Speaker:
    """The engine makes the next sentence while the player plays those that are ready.

    A press cuts the speech short, but the engine finishes its sentence into the cache. Otherwise
    a slow engine would never complete one at a quick table. With nothing else to do, it makes the
    likely sentences, since the cache is empty after every power-on.

    A fault drops the utterance. The next one tries afresh, so nothing has to be reset.
    """

    def __init__(self, audio: Audio, clock: Clock, make_worker: WorkerFactory) -> None:
        self._audio, self._clock = audio, clock
        self.cache = Cache(CACHE_BYTES)
        self._asked: deque[Callable[[], Utterance] | None] = deque(maxlen=1)
        self._quiet_until = 0.0
        self._compose: Callable[[], Utterance] | None = None
        self._unmade: deque[Line] = deque()
        self._likely: deque[Line] = deque()
        self._ready: list[Clip] = []
        self._engines: dict[Line, _Running] = {}
        self._player: _Running | None = None
        self._logged: set[str] = set()
        self._worker = make_worker(self)

    def say(self, compose: Callable[[], Utterance]) -> None:
        """Return at once, and cut short what is being said. `compose` runs on the worker."""
        self._ask(compose, AFTER_THE_FRAME)

    def keep_quiet(self, seconds: float) -> None:
        """Cut short what is being said, and hold back what comes next."""
        self._ask(None, seconds)

    def close(self) -> None:
        self._worker.close()

    def work(self) -> float:
        now = self._clock()
        if self._asked:
            self._hush()
            self._compose = self._asked.pop()
        if self._compose and now < self._quiet_until:
            return self._quiet_until
        try:
            if compose := self._compose:
                self._compose = None
                sentences, manner, likely = compose()
                self._unmade.extend((sentence, manner) for sentence in sentences)
                self._likely.extend((sentence, manner) for sentence in likely)
            self._make(now)
            self._play(now)
        except Exception as fault:  # The game goes on without its voice, whatever the cause.
            self._hush()
            self._stop_engines()
            if str(fault) not in self._logged:
                self._logged.add(str(fault))
                log.warning("No voice: %s", fault, exc_info=not isinstance(fault, WahooError))
        return now + POLL if self._engines or self._player else NEVER

    def finish(self) -> None:
        self._hush()
        self._stop_engines()
        self._audio.close()

    def _ask(self, compose: Callable[[], Utterance] | None, wait: float) -> None:
        self._quiet_until = max(self._quiet_until, self._clock() + wait)
        self._asked.append(compose)
        self._worker.wake()

    def _make(self, now: float) -> None:
        for line, engine in list(self._engines.items()):
            if (wav := engine.output(now)) is not None:
                del self._engines[line]
                self.cache.add(line, read_wav(wav))
        while self._unmade and (kept := self.cache.get(self._unmade[0])):
            self._unmade.popleft()
            self._ready.append(kept)
        if self._unmade and (line := self._unmade[0]) not in self._engines:
            self._stop_engines(spare=1)
            self._start_engine(line, now)
        while self._likely and not self._engines:
            if not self.cache.get(line := self._likely.popleft()):
                self._start_engine(line, now)

    def _start_engine(self, line: Line, now: float) -> None:
        job = self._audio.synthesize(*line)
        self._engines[line] = _Running(job, "speech engine", now + ENGINE_PATIENCE)

    def _play(self, now: float) -> None:
        if self._player:
            if self._player.output(now) is None:
                return
            self._player = None
            if self._logged and not (self._unmade or self._ready):
                self._logged.clear()
                log.info("The voice works again.")
        if self._ready:
            clip, self._ready = joined(self._ready), []
            job = self._audio.play(clip)
            self._player = _Running(job, "speaker", now + clip.seconds + PLAYER_PATIENCE)

    def _hush(self) -> None:
        if self._player:
            self._player.job.stop()
        self._player = None
        self._unmade.clear()
        self._likely.clear()
        self._ready.clear()

    def _stop_engines(self, spare: int = 0) -> None:
        """Stop all but the `spare` oldest engines, which are the nearest to finishing."""
        while len(self._engines) > spare:
            self._engines.popitem()[1].job.stop()
