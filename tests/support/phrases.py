"""The phrases that the code can say, found as `make catalogs` finds them."""

from babel.messages.extract import extract_from_file

KEYWORDS = {"say": None, "N_": None}


def phrases_by_file(path):
    files = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    return {
        file: {found[1] for found in extract_from_file("python", file, KEYWORDS)} for file in files
    }


def phrases_in(path):
    phrases = set().union(*phrases_by_file(path).values())
    assert phrases, f"no phrase is in {path}: has the code moved?"
    return phrases
