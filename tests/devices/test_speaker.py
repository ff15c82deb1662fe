"""The speaker against a player that keeps virtual time, and then against the real programs."""

import logging
from array import array
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support.bench import Bench
from tests.support.listening import synthesized
from tests.support.programs import need
from wahoo_pi.config.settings import Speed
from wahoo_pi.devices import speaker, speech_programs
from wahoo_pi.devices.speaker import Speaker
from wahoo_pi.devices.speech_programs import Process, choose_engine, read_wav
from wahoo_pi.devices.workers import NEVER
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.sim.fake_audio import FakeAudio, TimedJob
from wahoo_pi.ui.as_words import Manner, Utterance

MANNER = Manner("en", 4, Speed.NORMAL)
LONG = "A sentence that takes some three seconds to say."


class Table(Bench):
    def __init__(self):
        super().__init__()
        self.audio = FakeAudio(self.clock)
        self.speaker = Speaker(self.audio, self.clock, self.make_worker)

    def say(self, *sentences, wait=30, manner=MANNER, likely=()):
        self.speaker.say(lambda: Utterance(sentences, manner, likely))
        self.wait(wait)

    @property
    def heard(self):
        return " ".join(job.text for job in self.audio.played if job.stopped == NEVER)


@pytest.fixture
def table():
    return Table()


def test_sentences_follow_one_another_and_then_the_worker_sleeps(table):
    table.say(LONG, "Two.", "Three.")
    first, rest = table.audio.played
    assert (first.text, rest.text) == (LONG, "Two. Three.")
    assert rest.began >= first.ends
    assert table.worker.due == NEVER


def test_nothing_is_worked_out_until_the_frame_has_had_its_time(table):
    table.speaker.say(lambda: pytest.fail("composed on the input path"))
    table.say("Newer.")
    assert table.heard == "Newer."


def test_a_new_utterance_cuts_the_old_one_short(table):
    table.say(LONG, "Never said.", wait=1)
    table.say("New.")
    assert table.audio.played[0].stopped == 1
    assert table.heard == "New."


@pytest.fixture
def slow_table(table, monkeypatch):
    """The engine takes three seconds for a sentence, as RHVoice may on a Pi."""
    quick = table.audio.synthesize

    def slow(*line):
        job = quick(*line)
        job.ends += 3
        return job

    monkeypatch.setattr(table.audio, "synthesize", slow)
    return table


def test_a_sentence_that_a_press_cut_short_is_ready_the_next_time(slow_table):
    slow_table.say("Five.", wait=1)
    slow_table.say("Now blue.")
    slow_table.say("Five.", wait=1)
    assert slow_table.heard == "Now blue. Five."
    assert len(slow_table.audio.made) == 2


def test_a_table_that_is_quicker_than_the_engine_is_spoken_to_in_the_end(slow_table):
    for _ in range(8):
        for sentence in "One.", "Two.", "Three.":
            slow_table.say(sentence, wait=1)
            made = slow_table.audio.made
            assert sum(min(job.ends, job.stopped) > slow_table.now for job in made) <= 2
    assert slow_table.heard.endswith("One. Two. Three.")


def test_an_idle_engine_makes_the_likely_sentences_one_at_a_time_and_says_none(slow_table):
    slow_table.say("Welcome.", "Roll.", likely=("Five.", "Roll.", "Six."))
    made = slow_table.audio.made
    assert [job.text for job in made] == ["Welcome.", "Roll.", "Five.", "Six."]
    assert all(earlier.ends <= later.began for earlier, later in pairwise(made))
    assert slow_table.worker.due == NEVER
    slow_table.say("Six.", wait=1, likely=("Five.", "Six."))
    assert slow_table.heard == "Welcome. Roll. Six." and len(made) == 4


def test_what_is_to_be_said_never_waits_for_a_likely_sentence(slow_table):
    slow_table.say("Welcome.", wait=4, likely=("One.", "Two.", "Three."))
    slow_table.say("Menu.", wait=3.5)
    assert slow_table.heard == "Welcome. Menu."


def test_a_sentence_is_made_once_for_each_manner(table):
    for manner in MANNER, MANNER, MANNER._replace(volume=1):
        table.say("Again.", manner=manner)
    assert (len(table.audio.made), len(table.audio.played)) == (2, 3)


def test_the_cache_stays_within_its_limit_and_keeps_what_is_used(monkeypatch):
    monkeypatch.setattr(speaker, "CACHE_BYTES", 100)
    table = Table()
    for number in range(20):
        table.say("Often.", f"Once {number}.")
        assert table.speaker.cache.size <= 100
    table.say("Once 0.")
    made = [job.text for job in table.audio.made]
    assert (made.count("Often."), made.count("Once 0.")) == (1, 2)


@pytest.mark.parametrize("part", ["synthesize", "play"])
@pytest.mark.parametrize("fault", ["missing", "fails", "hangs"])
def test_a_fault_is_logged_once_with_its_cure_and_passes(table, monkeypatch, caplog, part, fault):
    caplog.set_level(logging.INFO)
    jobs = []

    def refuse():
        raise WahooError("it is gone", "plug it in")

    def broken(*_):
        if fault == "missing":
            refuse()
        jobs.append(TimedJob("", table.clock, table.now, NEVER))
        if fault == "fails":
            jobs[-1].poll = refuse
        return jobs[-1]

    for spell in 1, 2:
        with monkeypatch.context() as patch:
            patch.setattr(table.audio, part, broken)
            for _ in range(3):
                table.say("Lost.")
        assert caplog.text.count("doctor" if fault == "hangs" else "plug it in") == spell
        assert all(job.stopped < NEVER for job in jobs)
        table.say("Back.")
        assert caplog.text.count("works again") == spell
    assert table.heard == "Back. Back."


def test_what_is_no_sound_is_a_fault():
    with pytest.raises(WahooError, match="no sound"):
        read_wav(b"")


def test_the_best_installed_engine_is_used_unless_the_config_chooses(monkeypatch, tmp_path):
    monkeypatch.setattr(speech_programs, "RHVOICE_VOICES", tmp_path)
    monkeypatch.setattr(speech_programs.shutil, "which", lambda name: name)
    assert choose_engine("pt-BR", "best").name == "espeak-ng"
    with pytest.raises(WahooError, match="apt install rhvoice rhvoice-brazilian-portuguese"):
        choose_engine("pt-BR", "rhvoice")
    (tmp_path / "Leticia-F123").mkdir()
    assert choose_engine("pt-BR", "best").name == "rhvoice"
    assert choose_engine("pt-BR", "espeak-ng").name == "espeak-ng"


ENGINES = [
    ("en", "espeak-ng", "espeak-ng"),
    pytest.param("pt-BR", "rhvoice", "RHVoice-test", marks=pytest.mark.slow),
]


@pytest.mark.parametrize(("language", "engine", "program"), ENGINES)
def test_the_real_engine_makes_a_clip(language, engine, program):
    need(program)
    assert 0.5 < synthesized("João, 5.", language, engine).seconds < 3


@pytest.mark.parametrize(("language", "engine", "program"), ENGINES)
def test_volume_and_speed_reach_the_real_engine(language, engine, program):
    need(program)
    loud = synthesized("Ana, 5.", language, engine, volume=5, speed=Speed.SLOW)
    soft = synthesized("Ana, 5.", language, engine, volume=1, speed=Speed.FAST)
    assert loud.seconds > 1.2 * soft.seconds
    assert max(array("h", loud.samples)) > 3 * max(array("h", soft.samples))


@pytest.mark.parametrize(
    ("name", "as_text"),
    [("[[h@loU]]", "h@lou"), ("<break/>", "break/"), ("\x01300S Ana", "300s ana")],
)
def test_markup_in_a_name_is_spoken_as_text(name, as_text):
    need("espeak-ng")
    assert synthesized(name, "en", "espeak-ng") == synthesized(as_text, "en", "espeak-ng")


@pytest.mark.parametrize("name", ["-w made.wav", "$(touch made); `touch made`"])
def test_a_name_is_no_flag_or_shell_word(name, tmp_path, monkeypatch):
    need("espeak-ng")
    monkeypatch.chdir(tmp_path)
    assert synthesized(name, "en", "espeak-ng").seconds > 0.5
    assert not list(tmp_path.iterdir())


def test_stopping_a_program_leaves_no_process_or_file():
    before = set(Path("/proc/self/fd").iterdir())
    job = Process(["tail", "-f", "/dev/null"], bytes(1_000_000), "")
    assert job.poll() is None
    job.stop()
    assert job._child.returncode == -9
    assert set(Path("/proc/self/fd").iterdir()) == before
