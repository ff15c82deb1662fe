"""Whether a speech model hears the voice right. Opt-in: it downloads Whisper small, of 1 GB.

Prompts of real games are transcribed with no hint. Their colors, numbers and places are compared
in order, and one that is wrong, missing or added is an error. A homophone is an error too.
An engine's name as the argument tries that one in place of the recommended voice.
"""

import io
import re
import sys
import tempfile
import wave
from functools import cache
from random import Random

from ctranslate2.converters import TransformersConverter
from faster_whisper import WhisperModel
from rapidfuzz.distance import Levenshtein

from benchmarks import report
from tests.support.games import new_setup
from tests.support.listening import rolls_as_spoken, synthesized
from wahoo_pi.config.settings import Speech
from wahoo_pi.devices.speech_programs import Clip, engines_for, joined
from wahoo_pi.rules.board import BOARDS
from wahoo_pi.rules.game import Game
from wahoo_pi.rules.house_rules import PRESETS, Rules
from wahoo_pi.words.spoken import sentences

MODEL = "openai/whisper-small"
PROMPTS, WINDOW_SECONDS, GAP_SECONDS = 50, 29, 0.5

NUMBERS = {
    "en": "one two three four five six seven",
    "pt-BR": "um|uma dois|duas três quatro cinco seis sete",
}
COLORS_AND_PLACES = {
    "en": "red blue green yellow white black start home center base track before after "
    "front back middle second third",
    "pt-BR": "vermelho azul verde amarelo branco preto saída chegada centro base pista antes "
    "depois frente trás meio segunda terceira",
}
SPELLINGS = {"centre": "center", "2nd": "second", "3rd": "third", "2ª": "segunda", "3ª": "terceira"}


def facts(text, language):
    digits = {
        word: str(number)
        for number, words in enumerate(NUMBERS[language].split(), 1)
        for word in words.split("|")
    }
    words = ((digits | SPELLINGS).get(word, word) for word in re.findall(r"\w+", text.lower()))
    return [word for word in words if word.isdigit() or word in COLORS_AND_PLACES[language].split()]


def prompts(language, speech):
    """A seeded sample of the different things said in a partners' game and a six-seat one."""
    setups = new_setup(rules=PRESETS["partners"]), new_setup(BOARDS["six"], Rules(shortcut=True))
    games = (rolls_as_spoken(Game.start(setup), speech, language, seed=1) for setup in setups)
    said = {prompt for game in games for roll in game for prompt in roll}
    return Random(1).sample(sorted(said), PROMPTS)


def windows(texts, language, engine):
    """Prompts in runs that fit one of Whisper's windows, each run with its sound."""
    clip_of = cache(lambda sentence: synthesized(sentence, language, engine))
    run, clips = [], []
    for text in texts:
        clip = joined([clip_of(each) for each in sentences(text)])
        if clips and joined([*clips, clip]).seconds + GAP_SECONDS > WINDOW_SECONDS:
            yield " ".join(run), joined(clips)
            run, clips = [], []
        run.append(text)
        clips += [clip, Clip(bytes(2 * round(GAP_SECONDS * clip.rate)), clip.rate)]
    yield " ".join(run), joined(clips)


def transcribe(model, clip, language):
    wav = io.BytesIO()
    with wave.open(wav, "wb") as file:
        file.setparams((1, 2, clip.rate, 0, "NONE", ""))
        file.writeframes(clip.samples)
    wav.seek(0)
    segments, _ = model.transcribe(
        wav, language[:2], beam_size=1, temperature=0, without_timestamps=True
    )
    return " ".join(segment.text for segment in segments)


def measure(model, language, speech, engine):
    report.heading(f"{PROMPTS} {speech.value} prompts in {language} by {engine}")
    total = errors = 0
    for text, clip in windows(prompts(language, speech), language, engine):
        heard = transcribe(model, clip, language)
        wanted = facts(text, language)
        wrong = Levenshtein.distance(wanted, facts(heard, language))
        total, errors = total + len(wanted), errors + wrong
        if wrong:
            print(f"  said:  {text}\n  heard:{heard}\n  errors: {wrong}", flush=True)
    what = f"right, of {total} colors, numbers and places"
    report.figure(what, 100 * (1 - errors / total), "%", at_least=95)


def main():
    with tempfile.TemporaryDirectory() as folder:
        converter = TransformersConverter(MODEL, copy_files=["tokenizer.json"])
        model = WhisperModel(converter.convert(folder, quantization="int8", force=True))
    for language in NUMBERS:
        engine = sys.argv[1] if sys.argv[1:] else engines_for(language)[0].name
        for speech in Speech.FULL, Speech.BRIEF:
            measure(model, language, speech, engine)
    return report.exit_status()


if __name__ == "__main__":
    sys.exit(main())
