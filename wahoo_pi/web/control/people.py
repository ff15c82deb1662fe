"""Lists the box's people for a phone, and reads the names and changes that it sends."""

from typing import Any, Final
from unicodedata import category, normalize

from wahoo_pi.records.roster import NameTaken, Person, Roster
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.ui.setup.people import by_name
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
    except NameTaken as taken:
        raise Denied(Denial.NAME_TAKEN, name=taken.other.name) from None


def listing(roster: Roster) -> dict[str, object]:
    def rows(people: list[Person]) -> list[dict[str, object]]:
        return [
            as_shown(person) | {"merged": list(map(as_shown, roster.merged_into(person.number)))}
            for person in by_name(people)
        ]

    return {"listed": rows(roster.listed), "removed": rows(roster.removed), "maxName": MAX_NAME}


def as_shown(person: Person) -> dict[str, object]:
    return {"number": person.number, "name": person.name}


def read_change(fields: dict[str, Any], roster: Roster) -> Roster:
    """Return the roster after the one change that a request asks for."""
    people = {person.number: person for person in roster.people}
    number = fields.get("person")
    if type(number) is not int or number not in people:
        raise Denied(Denial.MALFORMED)
    if (people[number].merged_into is not None) != (fields.get("change") == "separate"):
        raise Denied(Denial.STALE)
    match fields:
        case {"change": "rename", "name": str(typed)}:
            if name := read_name(roster, typed):
                return renamed(roster, people[number], name)
            raise Denied(Denial.NO_NAME)
        case {"change": "merge", "into": int(into)} if into in people:
            return roster.merge(number, into)
        case {"change": "separate"}:
            return roster.separate(number)
        case {"change": "remove"}:
            return roster.remove(number)
        case {"change": "bring_back"}:
            return roster.restore(number)
    raise Denied(Denial.MALFORMED)
