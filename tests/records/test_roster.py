import json

import pytest

from wahoo_pi.config.remembered import in_force, to_store
from wahoo_pi.config.settings import Settings, TableSettings
from wahoo_pi.records.roster import MAX_PEOPLE, NameTaken, Person, Roster, read_roster, write_roster
from wahoo_pi.rules.errors import WahooError


def with_names(*names):
    return Settings(table=TableSettings(names=names))


def restarted(settings, preferences, then=None):
    return in_force(then or settings, json.loads(json.dumps(to_store(settings, preferences))))[0]


def test_a_seat_finds_its_person_by_number_or_by_a_name_that_they_once_had():
    roster = Roster().add("Ana").add("Bo").rename(1, "Aninha").add("Ana")
    assert [roster.find(number, "Ana").name for number in (1, 3)] == ["Aninha", "Ana"]
    assert roster.find(None, "ana").name == "Aninha"
    assert roster.find(None, "") is None
    assert roster.name_of(None, "Guest") == "Guest"


def test_the_name_wins_over_a_number_that_is_somebody_elses():
    roster = Roster().joined_by(["Zed", "Di"])
    assert (roster.find(1, "Di").name, roster.find(1, "Cy")) == ("Di", None)


def test_merged_people_count_as_one_until_they_are_separated():
    apart = Roster().joined_by(["Ana", "Anna", "Bo"])
    with pytest.raises(NameTaken) as taken:
        apart.remove(1).rename(2, "ana")
    merged = apart.remove(1).merge(2, taken.value.other.number)
    assert [person.name for person in merged.listed] == ["Ana", "Bo"]
    assert merged.find(2, "Anna").name == "Ana"
    assert merged.merge(1, 3).find(2, "Anna").name == "Bo"
    assert (merged.merge(1, 2), merged.separate(2)) == (merged, apart)
    assert merged.add("Anna").separate(2).find(2, "Anna").name == "Anna 2"


def box(letter, *names):
    return Roster(
        tuple(Person(n, name, identity=f"{letter}{n}") for n, name in enumerate(names, 1))
    )


def test_two_rosters_join_by_identity_and_then_by_name():
    ours, theirs = box("a", "Ana", "Vovó"), box("b", "Vovô", "VOVO\u0301")
    joined, numbers = ours.joined(theirs)
    assert [joined.name_of(numbers[n]) for n in (1, 2)] == ["Vovô", "Vovó"]
    assert joined.joined(theirs) == (joined, numbers)
    renamed = joined.rename(2, "Lúcia")
    assert renamed.joined(theirs)[0] == renamed


def test_namesakes_whom_the_other_box_knows_apart_stay_apart():
    ours = box("a", "Ana")
    theirs = Roster((*ours.rename(1, "Aninha").people, Person(2, "Ana", identity="b2")))
    assert [person.name for person in ours.joined(theirs)[0].listed] == ["Ana", "Ana 2"]


def test_merges_that_lead_in_a_circle_are_broken_when_read():
    circle = Roster((Person(1, "Ana", merged_into=2), Person(2, "Bo", merged_into=1)))
    assert read_roster(write_roster(circle)).find(2).name == "Ana"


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
