"""This mark for phrases to translate is in the lowest layer, so that every layer can use it."""


def N_(phrase: str) -> str:
    """Mark a phrase for the catalogs, where it is written down now and translated later."""
    return phrase
