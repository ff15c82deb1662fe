"""The people whom the box remembers.

A game keeps each player's number and the name that they had, so wins outlive a rename. If the two
disagree the name wins, so a wrong number cannot give a game to somebody else.
"""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import count
from typing import Any, Final, NamedTuple

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Entry, Log, SeatTaken, Setup
from wahoo_pi.rules.game import Game

MAX_PEOPLE: Final = 200
"""The box adds nobody once this many are listed. Removed people do not count."""


class Person(NamedTuple):
    number: int
    """It counts from 1, and this box never gives it to anybody else."""
    name: str
    former_names: tuple[str, ...] = ()
    removed: bool = False
    """A removed person is hidden from the lists, and keeps their games."""
    merged_into: int | None = None
    """This person's games count for the one with that number."""
    identity: str = ""
    """Every box knows the person by this. It is empty until they are first saved."""

    @property
    def names(self) -> tuple[str, ...]:
        """Return every name that the person has had, oldest first."""
        return (*self.former_names, self.name)

    def answers_to(self, name: str) -> bool:
        return _key(name) in map(_key, self.names)


class NameTaken(WahooError):
    def __init__(self, other: Person) -> None:
        super().__init__("somebody else has that name")
        self.other = other


class Roster(NamedTuple):
    people: tuple[Person, ...] = ()
    """Everybody is here in the order of their numbers, the removed and the merged too."""

    @property
    def distinct(self) -> list[Person]:
        """Return the people who are not merged into another."""
        return [person for person in self.people if person.merged_into is None]

    @property
    def listed(self) -> list[Person]:
        return [person for person in self.distinct if not person.removed]

    @property
    def removed(self) -> list[Person]:
        return [person for person in self.distinct if person.removed]

    def person(self, number: int) -> Person:
        return next(person for person in self.people if person.number == number)

    def seated(self, number: int | None, name: str = "") -> Person | None:
        """Return who sat down with that number and name, whatever merges came later.

        Without a number that fits the name, it is the first person who was given that name.
        """
        for person in self.people:
            if person.number == number and (not name or person.answers_to(name)):
                return person
        named = [person for person in self.people if name and person.answers_to(name)]
        return min(named, key=lambda person: _key(person.names[0]) != _key(name), default=None)

    def find(self, number: int | None, name: str = "") -> Person | None:
        """Return the person for whom a seat's game counts."""
        person = self.seated(number, name)
        return person and self._merged(person)

    def called(self, name: str) -> Person | None:
        """Return whoever has that name now."""
        return next((p for p in self.distinct if _key(p.name) == _key(name)), None)

    def merged_into(self, number: int) -> list[Person]:
        return [person for person in self.people if person.merged_into == number]

    def name_of(self, number: int | None, name: str = "") -> str:
        """Return what a seat's person is called now. Somebody not on the roster keeps `name`."""
        person = self.find(number, name)
        return person.name if person else name

    def named(self, game: Game) -> Setup:
        """Return a game's set-up, with the people who sit at it now under their present names."""
        return game.setup._replace(names=tuple(map(self.name_of, game.people, game.names)))

    def renamed(self, game: Game) -> Game:
        """Return the whole game, with everybody who ever sat at it under their present name."""
        return with_people(game, lambda number, name: (number, self.name_of(number, name)))

    def add(self, name: str) -> "Roster":
        """List that name. A removed person of that name comes back, with their wins."""
        if known := self.called(name):
            return self.restore(known.number)
        if len(self.listed) >= MAX_PEOPLE:
            raise WahooError(f"the roster is full, at {MAX_PEOPLE} people", "remove somebody")
        return self._with(Person(self._next_number, name))

    def joined_by(self, names: Iterable[str]) -> "Roster":
        """Add the config's names. One that was renamed or removed does not come back."""
        roster = self
        for name in names:
            if name and not roster.find(None, name):
                roster = roster._with(Person(roster._next_number, name))
        return roster

    def rename(self, number: int, name: str) -> "Roster":
        if (other := self.called(name)) and other.number != number:
            raise NameTaken(other)
        return self._with(_called(self.person(number), name))

    def merge(self, number: int, into: int) -> "Roster":
        """Make two people one. No game is changed, so `separate` can take it back."""
        person, other = self._merged(self.person(number)), self._merged(self.person(into))
        if person == other:
            return self
        other = other._replace(removed=other.removed and person.removed)
        return self._with(person._replace(merged_into=other.number), other)

    def separate(self, number: int) -> "Roster":
        """Take back a merge. If the person's name is in use, a number is put after it."""
        person = self.person(number)
        if person.merged_into is None:
            return self
        person = _called(person, self._free_name(person.name))
        return self._with(person._replace(merged_into=None, removed=False))

    def remove(self, number: int) -> "Roster":
        return self._with(self.person(number)._replace(removed=True))

    def restore(self, number: int) -> "Roster":
        return self._with(self.person(number)._replace(removed=False))

    def joined(self, other: "Roster") -> tuple["Roster", dict[int, int]]:
        """Add the people of another roster, and return the number that each of them has here.

        Whoever is here already stays as they are. A newcomer is merged into the person of the same
        name, unless the other roster knows that these are two people.
        """
        roster, numbers, newcomers = self, {}, []
        by_identity = {person.identity: person for person in self.people if person.identity}
        for person in other.people:
            known = by_identity.get(person.identity)
            if not person.identity:
                known = next(filter(None, (self.seated(None, n) for n in person.names)), None)
            if known:
                names = [name for name in person.names if not known.answers_to(name)]
                here = known._replace(former_names=(*known.names, *names)) if names else known
            else:
                number = max(person.number, roster._next_number)
                here = person._replace(number=number, merged_into=None)
                newcomers.append(person)
            roster, numbers[person.number] = roster._with(here), here.number
        theirs = {numbers[p.number]: other._merged(p).number for p in other.people}
        for person in newcomers:
            here = roster.person(numbers[person.number])
            if person.merged_into is not None:
                roster = roster._with(here._replace(merged_into=numbers[person.merged_into]))
            elif namesake := self.called(person.name):
                group = (p.number for p in self.people if self._merged(p) == namesake)
                if all(theirs.get(number, person.number) == person.number for number in group):
                    roster = roster.merge(here.number, namesake.number)
                else:
                    roster = roster._with(_called(here, roster._free_name(here.name)))
        return roster, numbers

    @property
    def _next_number(self) -> int:
        return self.people[-1].number + 1 if self.people else 1

    def _merged(self, person: Person) -> Person:
        while person.merged_into is not None:
            person = self.person(person.merged_into)
        return person

    def _free_name(self, name: str) -> str:
        names = (name if nth == 1 else f"{name} {nth}" for nth in count(1))
        return next(each for each in names if not self.called(each))

    def _with(self, *changed: Person) -> "Roster":
        people = {person.number: person for person in (*self.people, *changed)}
        return Roster(tuple(people.values()))


EMPTY_ROSTER: Final = Roster()


def _key(name: str) -> str:
    """Two names are the same in any case, and however their accents are encoded."""
    return unicodedata.normalize("NFC", name).casefold()


def _called(person: Person, name: str) -> Person:
    if name == person.name:
        return person
    return person._replace(name=name, former_names=tuple(dict.fromkeys(person.names)))


def with_people(game: Game, change: Callable[[int | None, str], tuple[int | None, str]]) -> Game:
    """Give another number and name to everybody who ever sat at the game.

    `change` is called for each seat of the set-up, and then for each newcomer in turn.
    """

    def changed(entry: Entry) -> Entry:
        if isinstance(taken := entry.event, SeatTaken) and taken.name:
            number, name = change(taken.person, taken.name)
            return entry._replace(event=replace(taken, name=name, person=number))
        return entry

    setup = game.setup
    seats = map(change, setup.people or (None,) * len(setup.names), setup.names)
    people, names = zip(*seats, strict=True)
    setup = setup._replace(people=people if any(people) else (), names=names)
    return Game(setup, Log([*map(changed, game.log)]))


def write_roster(roster: Roster) -> list[dict[str, Any]]:
    """Return the people as JSON values."""
    return [p._asdict() | {"former_names": list(p.former_names)} for p in roster.people]


def read_roster(value: object) -> Roster:
    """Read what `write_roster` wrote. In format 2, a person's number is their place in the list.

    An entry that cannot be read becomes a removed person, so that its number is not used again.
    """
    entries = value if isinstance(value, list) else []
    people = {p.number: p for p in (_read_person(*each) for each in enumerate(entries, 1))}
    for number, person in people.items():
        passed, into = {number}, person.merged_into
        while into in people and into not in passed:
            passed.add(into)
            into = people[into].merged_into
        if into is not None:  # The merges lead in a circle, or to nobody.
            people[number] = person._replace(merged_into=None)
    return Roster(tuple(sorted(people.values())))


def _read_person(place: int, entry: object) -> Person:
    defaults = {"number": place, "merged_into": None, "identity": ""}
    match defaults | entry if isinstance(entry, dict) else None:
        case {
            "number": int(number),
            "name": str(name),
            "former_names": list(former),
            "removed": bool(removed),
            "merged_into": int() | None as into,
            "identity": str(identity),
        } if name and number > 0:
            names = tuple(each for each in former if each and isinstance(each, str))
            return Person(number, name, names, removed, into, identity)
    return Person(place, f"#{place}", removed=True)
