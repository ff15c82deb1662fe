import json

import pytest

from wahoo_pi.config.remembered import in_force, to_store
from wahoo_pi.config.settings import Settings, TableSettings
from wahoo_pi.records.roster import MAX_PEOPLE, Roster, read_roster, write_roster
from wahoo_pi.rules.errors import WahooError


def with_names(*names):
    return Settings(table=TableSettings(names=names))


def restarted(settings, preferences, then=None):
    return in_force(then or settings, json.loads(json.dumps(to_store(settings, preferences))))[0]


def test_a_seat_finds_its_person_by_number_or_by_a_name_that_they_once_had():
    roster = Roster().add("Ana").add("Bo").rename(1, "Aninha").add("Ana")
    assert roster.find(3, "Bo").name == "Ana"
    assert roster.find(None, "ana").name == "Aninha"
    assert roster.find(None, "") is None
    assert roster.name_of(None, "Guest") == "Guest"


def test_a_removed_person_keeps_their_number_and_comes_back_by_name():
    roster = Roster().add("Ana").remove(1).add("Bo")
    assert [(person.number, person.name) for person in roster.listed] == [(2, "Bo")]
    assert [person.number for person in roster.add("ANA").listed] == [1, 2]


def test_a_name_in_use_and_a_full_roster_are_refused():
    with pytest.raises(WahooError, match="somebody else"):
        Roster().add("Ana").add("Bo").rename(2, "ana")
    with pytest.raises(WahooError, match="full"):
        Roster().joined_by(map(str, range(MAX_PEOPLE))).add("Ana")


def test_names_from_the_config_join_once_and_keep_their_numbers():
    settings = with_names("Ana", "", "Bo")
    preferences, _ = in_force(settings, {})
    assert preferences.setup().people == (1, None, 2, None)
    preferences = preferences._replace(roster=preferences.roster.rename(1, "Aninha").remove(2))
    assert restarted(settings, preferences).setup().names == ("Aninha", "", "", "")
    later = restarted(settings, preferences, with_names("Cy", "Ana")).setup()
    assert (later.names, later.people) == (("Cy", "Aninha", "", ""), (3, 1, None, None))


def test_an_entry_that_cannot_be_read_leaves_the_others_their_numbers():
    stored = write_roster(Roster().add("Ana").add("Bo"))
    assert [person.number for person in read_roster([7, stored[1]]).listed] == [2]
