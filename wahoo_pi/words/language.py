"""The device's languages. Each is one gettext catalog in `locale/`, read as it is."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

import polib

from wahoo_pi.rules.translation_mark import N_ as N_

ENGLISH = "en"
CATALOGS = Path(__file__).with_name("locale")


class Say:
    """Translates a phrase and fills it in: `say("{color} start", color="RED")`."""

    def __init__(self, language: str, catalog: Mapping[str, str]) -> None:
        self.language = language
        self._catalog = catalog

    def __call__(self, phrase: str, /, **blanks: object) -> str:
        return self._catalog.get(phrase, phrase).format(**blanks)


@cache
def languages() -> tuple[str, ...]:
    """Return the language codes, such as "en" and "pt-BR"."""
    return (ENGLISH, *sorted(path.stem.replace("_", "-") for path in CATALOGS.glob("*.po")))


@cache
def say_in(language: str) -> Say:
    """A game saved in a language that is gone goes on in English."""
    if language == ENGLISH or language not in languages():
        return Say(ENGLISH, {})
    catalog = polib.pofile(str(CATALOGS / f"{language.replace('-', '_')}.po"))
    return Say(language, {entry.msgid: entry.msgstr for entry in catalog.translated_entries()})


def language_name(language: str) -> str:
    # Translators: the name of your own language, in that language.
    return say_in(language)(N_("English"))
