"""The people on the box: picking, adding, renaming, merging and removing, and spelling a name."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Final, TypeAlias

from wahoo_pi.records.roster import NameTaken, Person, Roster
from wahoo_pi.rules.errors import WahooError
from wahoo_pi.screens import Menu, MenuLine, Prompt, Screen
from wahoo_pi.ui.lists import Confirming, Listing, MenuPage, Option, opens, refuse, tell
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.state import UiState, View
from wahoo_pi.words.names import listed_name, short_names
from wahoo_pi.words.spelling import fold

LONGEST: Final = 24
_SHOWN: Final = 7  # Only this many of the last letters fit beside the prompt.

Letters: TypeAlias = str | tuple["Letters", ...]
"""One letter, or a part for each key. A string of several has one letter for each key."""

ALPHABET: Final[Letters] = (
    ("AÁÂÃ", "BCÇ", "D", "EÉÊË"),
    ("FG", "H", "IÍ", "JKL"),
    ("M", "NÑ", "OÓÔÕ", "PQR"),
    ("ST", "UÚÜV", "WXYZ", " -'"),
)


@dataclass(frozen=True)
class Speller(View):
    """ROLL ends the name. MENU takes back a press or a letter, and leaves once none is left."""

    done: Callable[[str, UiState], UiState]
    back: View | None
    name: str = ""
    pressed: tuple[int, ...] = ()
    """The keys pressed so far for the next letter."""

    def screen(self, ui: UiState) -> Screen:
        say = ui.say
        lines = tuple(MenuLine(self._label(ui, part)) for part in self._letters())
        title = f"{self.name[-_SHOWN:]}_" if self.name else say("Name?")
        if self._may_end():
            return Menu(title, lines, ui.on_roll(say("OK")))
        return Menu(title, lines, Prompt(say("MENU"), say("back")))

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is Key.ROLL:
            return self.done(self.name.strip(), ui) if self._may_end() else ui.refusing()
        if key is Key.MENU:
            if self.pressed:
                return ui.show(replace(self, pressed=self.pressed[:-1]))
            return ui.show(replace(self, name=self.name[:-1]) if self.name else self.back)
        assert key.digit
        if key.digit > len(self._letters()) or len(self.name) >= LONGEST:
            return ui.refusing()
        part = self._letters()[key.digit - 1]
        if isinstance(part, str) and len(part) == 1:
            return ui.show(replace(self, name=_with_letter(self.name, part), pressed=()))
        return ui.show(replace(self, pressed=(*self.pressed, key.digit)))

    def _letters(self) -> Letters:
        letters = ALPHABET
        for digit in self.pressed:
            letters = letters[digit - 1]
        return letters

    def _may_end(self) -> bool:
        return bool(self.name) and not self.pressed

    def _label(self, ui: UiState, part: Letters) -> str:
        """The first press shows plain capitals. Later ones show small letters, with accents."""
        if isinstance(part, str):
            return " ".join(ui.say("space") if letter == " " else letter.lower() for letter in part)
        return " ".join(re.findall("[A-Z_]", "".join(map(str, part)).replace(" ", "_")))


def _with_letter(name: str, letter: str) -> str:
    """A capital starts each word. A space or a sign only follows a letter."""
    if name[-1:].isalpha():
        return name + letter.lower()
    return name + letter if letter.isalpha() else name


_ROOM_ON_A_LINE: Final = 15

Picked: TypeAlias = Callable[[Person, UiState], UiState]


def pick(title: str, seated: Collection[int | None], picked: Picked, ui: UiState) -> UiState:
    """Asks for a person, with those who have no seat first. An empty roster asks for a name."""

    def build_page(ui: UiState) -> MenuPage:
        people = sorted(by_name(ui.preferences.roster.listed), key=lambda p: p.number in seated)
        return MenuPage(title, [_new_name(ui, picked), *_options(people, picked)])

    return opens(build_page)(ui) if ui.preferences.roster.listed else _spell_new(picked, ui)


def everyone(ui: UiState) -> MenuPage:
    """Build the page of people under Settings."""
    say, roster = ui.say, ui.preferences.roster
    options = [
        _new_name(ui, partial(_return_to, ui.view)),
        *_options(by_name(roster.listed), _open),
    ]
    if roster.removed:
        options.append(Option(say("Bring back..."), opens(partial(_removed, ui.view))))
    return MenuPage(say("People"), options)


def by_name(people: Sequence[Person]) -> list[Person]:
    return sorted(people, key=lambda person: fold(person.name))


def _options(people: Sequence[Person], picked: Picked) -> list[Option]:
    labels = short_names([listed_name(p.name, p.number) for p in people], _ROOM_ON_A_LINE)
    return [Option(label, partial(picked, p)) for label, p in zip(labels, people, strict=True)]


def _short(person: Person) -> str:
    return short_names([listed_name(person.name, person.number)])[0]


def _new_name(ui: UiState, picked: Picked) -> Option:
    return Option(ui.say("New name..."), partial(_spell_new, picked))


def _spell_new(picked: Picked, ui: UiState) -> UiState:
    return ui.show(Speller(partial(_add, picked), back=ui.view))


def _add(picked: Picked, name: str, ui: UiState) -> UiState:
    try:
        roster = ui.preferences.roster.add(name)
    except WahooError:
        return refuse(ui, ui.say("The list is full. Remove somebody first."))
    person = roster.called(name)
    assert person
    return picked(person, keeping(ui, roster))


def _return_to(view: View | None, _person: Person, ui: UiState) -> UiState:
    return ui.show(view)


def _open(person: Person, ui: UiState) -> UiState:
    say, people_page = ui.say, ui.view
    name = person.name if len(person.name) <= LONGEST else ""
    rename = partial(_rename, person, people_page)
    options = [
        Option(say("Rename"), lambda ui: ui.show(Speller(rename, ui.view, name))),
        Option(say("Remove"), partial(_remove, person, people_page)),
    ]
    if merged := ui.preferences.roster.merged_into(person.number):
        page = MenuPage(say("Separate"), _options(merged, partial(_separate, people_page)))
        options.append(Option(say("Separate..."), opens(lambda _ui: page)))
    return opens(lambda _ui: MenuPage(_short(person), options))(ui)


def _rename(person: Person, people_page: View | None, name: str, ui: UiState) -> UiState:
    try:
        roster = ui.preferences.roster.rename(person.number, name)
    except NameTaken as taken:
        say = ui.say
        both = say(
            "The games of {one} will count for {other}.",
            one=_short(person),
            other=_short(taken.other),
        )
        merge = partial(_merge, person, taken.other, people_page)
        return ui.show(Confirming(say("One person?"), (both,), merge, back=ui.view))
    return keeping(ui, roster).show(people_page)


def _merge(person: Person, other: Person, people_page: View | None, ui: UiState) -> UiState:
    ui = keeping(ui, ui.preferences.roster.merge(person.number, other.number))
    told = ui.say("Now one person. To undo, pick the name, then Separate.")
    return tell(ui.show(_first_page(people_page)), _short(other), told)


def _separate(people_page: View | None, person: Person, ui: UiState) -> UiState:
    roster = ui.preferences.roster.separate(person.number)
    told = ui.say("On the list again, with their own games.")
    return tell(keeping(ui, roster).show(people_page), _short(roster.person(person.number)), told)


def _remove(person: Person, people_page: View | None, ui: UiState) -> UiState:
    ui = keeping(ui, ui.preferences.roster.remove(person.number)).show(_first_page(people_page))
    return tell(ui, _short(person), ui.say("Removed from the list. The wins are kept."))


def _removed(people_page: View | None, ui: UiState) -> MenuPage:
    people = by_name(ui.preferences.roster.removed)
    return MenuPage(ui.say("Bring back"), _options(people, partial(_bring_back, people_page)))


def _bring_back(people_page: View | None, person: Person, ui: UiState) -> UiState:
    return keeping(ui, ui.preferences.roster.restore(person.number)).show(_first_page(people_page))


def _first_page(view: View | None) -> View | None:
    """A list that has grown shorter may no longer have the page that was open."""
    return replace(view, page=0) if isinstance(view, Listing) else view


def keeping(ui: UiState, roster: Roster) -> UiState:
    """Remember the roster. A merged person's seat goes to the other, unless that one has a seat."""
    seats = list(ui.preferences.people)
    for seat, number in enumerate(seats):
        person = roster.find(number)
        if person is None or person.removed or (person.number != number and person.number in seats):
            seats[seat] = None
        else:
            seats[seat] = person.number
    return ui.preferring(ui.preferences._replace(roster=roster, people=tuple(seats)))
