"""The people whom the box remembers. Games keep a person's number, so wins outlive a rename."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Final, NamedTuple

from wahoo_pi.rules.errors import WahooError
from wahoo_pi.rules.events import Entry, Log, SeatTaken, Setup
from wahoo_pi.rules.game import Game

MAX_PEOPLE: Final = 200
"""How many can be listed before the device adds no more. Removed people do not count."""


class Person(NamedTuple):
    number: int
    """From 1. It is never given to anybody else."""
    name: str
    former_names: tuple[str, ...] = ()
    removed: bool = False
    """Hidden from the lists. Their games are kept."""


class Roster(NamedTuple):
    people: tuple[Person, ...] = ()
    """In the order of their numbers, removed people too."""

    @property
    def listed(self) -> list[Person]:
        return [person for person in self.people if not person.removed]

    def find(self, number: int | None, name: str = "") -> Person | None:
        """The person in a seat: by number, or else the first who ever had that name."""
        for person in self.people:
            if person.number == number:
                return person
        for person in self.people:
            if name.casefold() in map(str.casefold, (person.name, *person.former_names)):
                return person
        return None

    def called(self, name: str) -> Person | None:
        """Whoever has that name now."""
        return next((p for p in self.people if p.name.casefold() == name.casefold()), None)

    def name_of(self, number: int | None, name: str = "") -> str:
        """What a seat's person is called now. Somebody who is not on the roster keeps `name`."""
        person = self.find(number, name)
        return person.name if person else name

    def named(self, game: Game) -> Setup:
        """A game's set-up, with the people who sit at it now, under the names they have now."""
        return game.setup._replace(names=tuple(map(self.name_of, game.people, game.names)))

    def renamed(self, game: Game) -> Game:
        """The whole game, with everybody who ever sat at it under the name they have now."""

        def named_now(entry: Entry) -> Entry:
            if isinstance(taken := entry.event, SeatTaken) and taken.name:
                name = self.name_of(taken.person, taken.name)
                return entry._replace(event=replace(taken, name=name))
            return entry

        people = dict(enumerate(game.setup.people))
        names = (self.name_of(people.get(seat), name) for seat, name in enumerate(game.setup.names))
        return Game(game.setup._replace(names=tuple(names)), Log([*map(named_now, game.log)]))

    def add(self, name: str) -> "Roster":
        """With that name listed. A removed person of that name comes back, with their wins."""
        if known := self.called(name):
            return self.restore(known.number)
        if len(self.listed) >= MAX_PEOPLE:
            raise WahooError(f"the roster is full, at {MAX_PEOPLE} people", "remove somebody")
        return self._with_new(name)

    def joined_by(self, names: Iterable[str]) -> "Roster":
        """With the config's names. One that was renamed or removed does not come back."""
        roster = self
        for name in names:
            if name and not roster.find(None, name):
                roster = roster._with_new(name)
        return roster

    def rename(self, number: int, name: str) -> "Roster":
        if (other := self.called(name)) and other.number != number:
            raise WahooError("somebody else has that name")
        person = self.people[number - 1]
        former = tuple(dict.fromkeys((*person.former_names, person.name)))
        return self._with(person._replace(name=name, former_names=former))

    def remove(self, number: int) -> "Roster":
        return self._with(self.people[number - 1]._replace(removed=True))

    def restore(self, number: int) -> "Roster":
        return self._with(self.people[number - 1]._replace(removed=False))

    def _with(self, person: Person) -> "Roster":
        return Roster(tuple(person if p.number == person.number else p for p in self.people))

    def _with_new(self, name: str) -> "Roster":
        return Roster((*self.people, Person(len(self.people) + 1, name)))


EMPTY_ROSTER: Final = Roster()


def write_roster(roster: Roster) -> list[dict[str, Any]]:
    """As JSON. A person's number is their place in the list."""
    return [
        {"name": person.name, "former_names": list(person.former_names), "removed": person.removed}
        for person in roster.people
    ]


def read_roster(value: object) -> Roster:
    """An entry that cannot be read becomes a removed person, so the others keep their numbers."""
    entries = value if isinstance(value, list) else []
    return Roster(tuple(_read_person(number, entry) for number, entry in enumerate(entries, 1)))


def _read_person(number: int, entry: object) -> Person:
    match entry:
        case {"name": str(name), "former_names": list(former), "removed": bool(removed)} if name:
            names = tuple(each for each in former if each and isinstance(each, str))
            return Person(number, name, names, removed)
    return Person(number, f"#{number}", removed=True)
