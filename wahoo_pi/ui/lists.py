"""The two plain kinds of view: lines to pick from, and screens to read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias, TypeVar

from wahoo_pi.describe.language import Say
from wahoo_pi.ui.screens import Card, Line, Menu, Prompt, Screen
from wahoo_pi.ui.signals import Key
from wahoo_pi.ui.table import Table, View

LINES = 4

Action: TypeAlias = Callable[[Table], Table]
T = TypeVar("T")


class Option(NamedTuple):
    label: str
    action: Action
    value: str = ""


class Offer(NamedTuple):
    title: str
    options: Sequence[Option]


@dataclass(frozen=True)
class Listing(View):
    """Keys pick a line, ROLL turns the page and MENU goes back."""

    offer: Callable[[Table], Offer]
    back: View | None
    accept: Action | None = None
    """What ROLL does on the last page, where it should not just turn to the first."""
    page: int = 0
    gone_round: bool = False
    """ROLL has passed the last page, so somebody may be looking for the way out."""

    def screen(self, table: Table) -> Screen:
        title, options = self.offer(table)
        lines = tuple(Line(option.label, option.value) for option in self._on_page(options))
        pages = _pages(options)
        if self.accept and self.page == pages - 1:
            return Menu(title, lines, table.on_roll(table.say("OK")))
        if self.gone_round:
            return Menu(title, lines, Prompt(table.say("MENU"), table.say("back")))
        return Menu(title, lines, table.on_roll(f"{self.page + 1}/{pages}") if pages > 1 else None)

    def press(self, table: Table, key: Key) -> Table:
        options = self.offer(table).options
        if key.digit:
            picked = self._on_page(options)[key.digit - 1 : key.digit]
            return picked[0].action(table) if picked else table.refusing()
        if key is Key.MENU:
            return table.show(self.back)
        if self.accept and self.page == _pages(options) - 1:
            return self.accept(table)
        page = (self.page + 1) % _pages(options)
        return table.show(replace(self, page=page, gone_round=not page))

    def _on_page(self, options: Sequence[Option]) -> Sequence[Option]:
        return options[self.page * LINES :][:LINES]


@dataclass(frozen=True)
class Slides(View):
    """Any key turns to the next screen, and MENU leaves early."""

    screens: tuple[Screen, ...]
    then: View | None = None

    def screen(self, table: Table) -> Screen:
        return self.screens[0]

    def press(self, table: Table, key: Key) -> Table:
        if key is not Key.MENU and self.screens[1:]:
            return table.show(replace(self, screens=self.screens[1:]))
        table = table.show(self.then)
        return table.guarded() if key is Key.ROLL and self.then is None else table


def _pages(options: Sequence[Option]) -> int:
    return -(-len(options) // LINES)


def opens(offer: Callable[[Table], Offer]) -> Action:
    """An action that opens a list, from which MENU comes back."""
    return lambda table: table.show(Listing(offer, back=table.view))


def tell(table: Table, title: str, *lines: str) -> Table:
    """Show a message, and then the view that is up now."""
    card = Card(title, lines, table.on_roll(table.say("OK")))
    return table.show(Slides((card,), then=table.view))


def refuse(table: Table, *lines: str) -> Table:
    return tell(table, table.say("Sorry"), *lines).refusing()


def confirm(question: str, yes: str, action: Action) -> Action:
    """An action that asks first. "Yes" is on key 2: keep the line that leads here off that key."""

    def offer(table: Table) -> Offer:
        no = Option(table.say("No, go back"), Table.back_to_play)
        return Offer(question, [no, Option(yes, action)])

    return opens(offer)


def following(values: Sequence[T], value: T) -> T:
    """The next of a line's values, round and round."""
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def yes_or_no(say: Say, on: bool) -> str:
    return say("yes") if on else say("no")
