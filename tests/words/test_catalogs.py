"""Each catalog has every phrase of the code and no other, with the same blanks."""

import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import polib
import pytest

import wahoo_pi
from tests.support.phrases import phrases_in
from wahoo_pi.words import language

CATALOGS = sorted(language.CATALOGS.glob("*.po"))


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("path", CATALOGS, ids=lambda path: path.stem)
def test_a_catalog_is_complete(path):
    entries = polib.pofile(str(path)).translated_entries()
    assert {entry.msgid for entry in entries} == phrases_in(Path(wahoo_pi.__file__).parent)
    assert [e.msgid for e in entries if blanks(e.msgstr) != blanks(e.msgid)] == []


def test_one_file_adds_a_language(tmp_path):
    package = Path(wahoo_pi.__file__).parent
    copy = shutil.copytree(package, tmp_path / "wahoo_pi", ignore=shutil.ignore_patterns("*.pyc"))
    (copy / "words/locale/es.po").write_text(
        'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
        'msgid "which one?"\nmsgstr "¿cuál?"\n',
        encoding="utf-8",
    )
    code = (
        "from wahoo_pi.words.language import languages, say_in; say = say_in('es');"
        "print('es' in languages(), say('which one?'), say('no move'), sep='|')"
    )
    command = [sys.executable, "-X", "utf8", "-c", code]
    output = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    assert output == "True|¿cuál?|no move\n"
