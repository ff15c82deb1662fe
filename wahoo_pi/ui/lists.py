"""The two plain kinds of view: lines to pick from, and screens to read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, TypeAlias, TypeVar

from wahoo_pi.config.preferences import DEVICE_SETTINGS
from wahoo_pi.rules.board import KEY_COUNT
from wahoo_pi.rules.house_rules import FACES, Faces
from wahoo_pi.screens import Card, Menu, MenuLine, Prompt, Question, Result, Screen
from wahoo_pi.ui.signals import Command, Key
from wahoo_pi.ui.state import Offers, UiState, View
from wahoo_pi.words.language import Say

Action: TypeAlias = Callable[[UiState], UiState]
T = TypeVar("T")


class Option(NamedTuple):
    label: str
    action: Action
    value: str = ""


class MenuPage(NamedTuple):
    title: str
    options: Sequence[Option]
    alert: str = ""
    """The alert is shown on the first page, in place of the title."""
    onward: Option | None = None
    """ROLL picks this on the last page, and so gives the list one more line than it has keys."""
    names_the_way_out: bool = False
    """The list says at once that MENU goes back, since people land on it by mistake."""


@dataclass(frozen=True)
class Listing(View):
    """Keys pick a line, ROLL turns the page and MENU goes back."""

    build_page: Callable[[UiState], MenuPage]
    back: View | None
    accept: Action | None = None
    """ROLL calls this on the last page, as "OK". Without it, ROLL turns to the first page."""
    page: int = 0
    gone_round: bool = False
    """ROLL has passed the last page, so somebody may be looking for the way out."""

    def screen(self, ui: UiState) -> Screen:
        title, options, alert, onward, names_the_way_out = self.build_page(ui)
        lines = tuple(MenuLine(each.label, each.value) for each in self._on_page(options))
        pages = _pages(options)
        if self.accept and self.page == pages - 1:
            return Menu(title, lines, ui.on_roll(ui.say("OK")))
        if onward and self.page == pages - 1:
            return Menu(title, lines, ui.on_roll(onward.label), alert)
        if self.gone_round or (names_the_way_out and not alert):
            return Menu(title, lines, Prompt(ui.say("MENU"), ui.say("back")))
        counter = ui.on_roll(f"{self.page + 1}/{pages}") if pages > 1 else None
        return Menu(title, lines, counter, "" if self.page else alert)

    def press(self, ui: UiState, key: Key) -> UiState:
        _, options, _, onward, _ = self.build_page(ui)
        if key.digit:
            picked = self._on_page(options)[key.digit - 1 : key.digit]
            return picked[0].action(ui) if picked else ui.refusing()
        if key is Key.MENU:
            return ui.show(self.back)
        if self.accept and self.page == _pages(options) - 1:
            return self.accept(ui)
        if onward and self.page == _pages(options) - 1:
            return onward.action(ui)
        page = (self.page + 1) % _pages(options)
        return ui.show(replace(self, page=page, gone_round=not page))

    def offers(self, ui: UiState) -> Offers:
        return {Command.CLOSE_MENU: self._closed}

    def covered(self, ui: UiState) -> UiState | None:
        return self._closed(ui)

    def _closed(self, ui: UiState) -> UiState:
        return ui.show(under_the_menu(ui.show(self)))

    def _on_page(self, options: Sequence[Option]) -> Sequence[Option]:
        return options[self.page * KEY_COUNT :][:KEY_COUNT]


@dataclass(frozen=True)
class Slides(View):
    """Any key turns to the next screen, and MENU leaves early."""

    screens: tuple[Screen, ...]
    then: View | None = None

    def screen(self, ui: UiState) -> Screen:
        return self.screens[0]

    def press(self, ui: UiState, key: Key) -> UiState:
        return ui.show(self.then) if key is Key.MENU else self.go_on(ui)

    def go_on(self, ui: UiState) -> UiState:
        return ui.show(replace(self, screens=self.screens[1:]) if self.screens[1:] else self.then)


@dataclass(frozen=True)
class Confirming(View):
    """A question that needs a few words of explanation. As in `confirm`, "yes" is on key 2."""

    title: str
    lines: tuple[str, ...]
    yes: Action
    back: View | None
    no: Action | None = None
    yes_key: Key = Key.TWO
    """This is ROLL where key 2 may have led here, so that a double tap never agrees."""

    def screen(self, ui: UiState) -> Screen:
        say, key = ui.say, self.yes_key
        yes = Prompt(key.value, say("yes")) if key.digit else ui.on_roll(say("yes"))
        answers = (Prompt(Key.ONE.value, say("no")), yes)
        return Question(self.title, self.lines, answers)

    def press(self, ui: UiState, key: Key) -> UiState:
        if key is self.yes_key:
            return self.yes(ui.show(self.back))
        return self._decline(ui) if key in (Key.ONE, Key.MENU) else ui.refusing()

    def offers(self, ui: UiState) -> Offers:
        """Only a hand on the box can say yes."""
        return {Command.CANCEL: self._decline}

    def _decline(self, ui: UiState) -> UiState:
        ui = ui.show(self.back)
        return self.no(ui) if self.no else ui


def _pages(options: Sequence[Option]) -> int:
    return -(-len(options) // KEY_COUNT)


def opens(build_page: Callable[[UiState], MenuPage]) -> Action:
    """Return an action that opens a list, from which MENU comes back."""
    return lambda ui: ui.show(Listing(build_page, back=ui.view))


def show_pages(ui: UiState, pages: Sequence[Card | Result]) -> UiState:
    """Show the pages in turn. Each prompt is a count such as 2/5, and the last is "done"."""
    texts = [*(f"{n}/{len(pages)}" for n in range(1, len(pages))), ui.say("done")]
    counted = (p._replace(prompt=ui.on_roll(text)) for p, text in zip(pages, texts, strict=True))
    return ui.show(Slides(tuple(counted)))


def tell(ui: UiState, title: str, *lines: str) -> UiState:
    """Show a message, and then the view that is up now."""
    card = Card(title, lines, ui.on_roll(ui.say("OK")))
    return ui.show(Slides((card,), then=ui.view))


def refuse(ui: UiState, *lines: str) -> UiState:
    return tell(ui, ui.say("Sorry"), *lines).refusing()


def under_the_menu(ui: UiState) -> View | None:
    """Return the view that was up before the first of the open lists."""
    view = ui.view
    while isinstance(view, Listing):
        view = view.back
    return view


def no_option(ui: UiState) -> Option:
    """Return a question's first line. It shares key 1 with Undo, so a repeated 1 is harmless."""
    return Option(ui.say("No, go back"), lambda ui: ui.show(under_the_menu(ui)))


def confirm(question: str, yes: str, action: Action) -> Action:
    """Return an action that asks first.

    "Yes" is on key 2. The line that leads here must use another key, or a double tap would agree.
    """
    return opens(lambda ui: MenuPage(question, [no_option(ui), Option(yes, action)]))


def following(values: Sequence[T], value: T) -> T:
    """Return the value after this one. After the last comes the first."""
    return values[(values.index(value) + 1) % len(values)] if value in values else values[0]


def yes_or_no(say: Say, on: bool) -> str:
    return say("yes") if on else say("no")


def face_options(say: Say, faces: Faces, keep: Callable[[Faces, UiState], UiState]) -> list[Option]:
    """Return a line for each face of the die. Picking one adds it to `faces` or takes it out."""
    return [
        Option(
            say("a {face}", face=face),
            partial(keep, tuple(sorted({*faces} ^ {face}))),
            yes_or_no(say, face in faces),
        )
        for face in FACES
    ]


def setting_option(ui: UiState, name: str) -> Option:
    """Return a line that shows the setting's value, and steps to the next when it is picked."""
    setting = DEVICE_SETTINGS[name]
    value = setting.in_words(ui.say, getattr(ui.preferences, name))
    return Option(ui.say(setting.label), partial(step_setting, name), value)


def step_setting(name: str, ui: UiState) -> UiState:
    value = following(DEVICE_SETTINGS[name].values(), getattr(ui.preferences, name))
    return ui.preferring(ui.preferences._replace(**{name: value}))
