"""What the box keeps besides games: its people, its settings and a few private values."""

import hashlib
import json
import secrets
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Final, NamedTuple

from wahoo_pi.records.roster import EMPTY_ROSTER, Roster, read_roster, write_roster

_SETTINGS: Final = "settings"
_PERSON: Final = "person_"
_VALUE: Final = "value_"


def new_identity() -> str:
    return secrets.token_hex(16)


def identity_from(old: bytes) -> str:
    """Derive an identity for what formats 1 and 2 stored, so that every copy of it agrees."""
    return hashlib.sha256(old).hexdigest()[:32]


class Kept(NamedTuple):
    roster: Roster = EMPTY_ROSTER
    settings: Mapping[str, Any] = {}
    values: Mapping[str, Any] = {}
    """These never go into a backup. The pairings are one of them."""

    @classmethod
    def from_rows(cls, rows: Mapping[str, Any]) -> "Kept":
        people = [value for name, value in rows.items() if name.startswith(_PERSON)]
        values = {n.removeprefix(_VALUE): v for n, v in rows.items() if n.startswith(_VALUE)}
        return cls(read_roster(people), rows.get(_SETTINGS, {}), values)

    @classmethod
    def from_format_2(cls, remembered: Mapping[str, Any], values: Mapping[str, Any]) -> "Kept":
        kept = cls(values=values).remembering(remembered)
        people = (
            person._replace(identity=identity_from(json.dumps(person[:3]).encode()))
            for person in kept.roster.people
        )
        return kept._replace(roster=Roster(tuple(people)))

    def rows(self) -> dict[str, Any]:
        """Return the database's rows by name. Each person has a row of their own."""
        return {
            **{f"{_PERSON}{person['number']}": person for person in write_roster(self.roster)},
            **({_SETTINGS: dict(self.settings)} if self.settings else {}),
            **{_VALUE + name: value for name, value in self.values.items()},
        }

    def changed_rows(self, before: "Kept") -> dict[str, Any]:
        no_settings: dict[str, Any] = {_SETTINGS: {}}
        old, new = no_settings | before.rows(), no_settings | self.rows()
        return {name: value for name, value in new.items() if value != old.get(name)}

    def remembered(self) -> dict[str, Any]:
        """Return the people and the settings as `config.remembered` reads them."""
        people = {"roster": write_roster(self.roster)} if self.roster.people else {}
        return {**people, **self.settings}

    def remembering(self, remembered: Mapping[str, Any]) -> "Kept":
        """Replace the settings and update the people. Nobody is ever dropped."""
        settings = dict(remembered)
        people = {person.number: person for person in self.roster.people}
        for person in read_roster(settings.pop("roster", None)).people:
            known = people.get(person.number, person)
            people[person.number] = person._replace(identity=known.identity)
        return self._replace(roster=Roster(tuple(sorted(people.values()))), settings=settings)

    def identified(self) -> "Kept":
        """Give an identity to each person who has none yet."""
        people = (p._replace(identity=p.identity or new_identity()) for p in self.roster.people)
        return self._replace(roster=Roster(tuple(people)))

    def joined(self, other: "Kept") -> tuple["Kept", dict[int, int]]:
        """Add the other's people, and let its settings and values override these.

        The second result gives the number that each of the other's people has here.
        """
        roster, numbers = self.roster.joined(other.roster)
        settings = dict(other.settings)
        with suppress(KeyError, TypeError):  # The choice of who sits where holds numbers.
            seats = settings["people"]
            moved = {key: list(map(numbers.get, seats[key])) for key in ("chosen", "config")}
            settings["people"] = seats | moved
        return Kept(roster, {**self.settings, **settings}, {**self.values, **other.values}), numbers
