"""The box's people as a phone sees and changes them."""

from typing import Final
from unicodedata import category, normalize

from wahoo_pi.records.roster import Person, Roster
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.ui.signals import Denial, Denied

MAX_NAME: Final = 40
"""This limits a typed name. A longer one from the config can still be picked."""


def read_name(roster: Roster, typed: str) -> str:
    name = normalize("NFC", " ".join(typed.split()))
    unfit = len(name) > MAX_NAME or any(category(letter) in ("Cc", "Cs") for letter in name)
    if unfit and not roster.called(name):
        raise Denied(Denial.BAD_NAME)
    return name


def added(roster: Roster, name: str) -> tuple[Roster, Person]:
    """Return the roster with that name listed, and whose name it is."""
    try:
        roster = roster.add(name)
    except WahooError:
        raise Denied(Denial.ROSTER_FULL) from None
    person = roster.called(name)
    assert person
    return roster, person


def renamed(roster: Roster, person: Person, name: str) -> Roster:
    try:
        return roster.rename(person.number, name)
    except WahooError:
        raise Denied(Denial.NAME_TAKEN, name=name) from None
