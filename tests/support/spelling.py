"""Spells a name on the device by reading its lines, as a person would."""

from typing import NamedTuple

from wahoo_pi.words.spelling import fold


class Spell(NamedTuple):
    """A step for `Family.follow`, in English. ROLL is still needed to end the name."""

    name: str

    def __call__(self, family):
        alphabet = family.screen.lines
        for letter in self.name.lower():
            plain = fold(letter).upper() if letter.isalpha() else "_"
            family.press(_key_beside(plain, family.screen))
            while family.screen.lines != alphabet:
                family.press(_key_beside("space" if letter == " " else letter, family.screen))
        return family


def _key_beside(letter, screen):
    return next(
        str(key) for key, line in enumerate(screen.lines, 1) if letter in line.label.split()
    )
