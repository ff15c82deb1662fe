"""Picks menu lines by name, so that no test depends on where a line stands.

The functions that yield keys read the screen again after each one: press it before the next.
"""

from collections import deque
from collections.abc import Callable, Iterator

from wahoo_pi.config.preferences import Preferences
from wahoo_pi.config.settings import Settings
from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Menu, Screen
from wahoo_pi.ui import machine
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.ui.signals import Key, Press, Sound
from wahoo_pi.ui.state import UiState
from wahoo_pi.words.language import languages, say_in

MOST_PAGES = 10
DEEPEST = 160  # entering a whole board for six is the longest trail of pages
MOST_LEVELS = 3  # below the main menu: the lists that spell a name lead on without end
BETWEEN_PRESSES = 5.0
MORE = {say_in(language)("More...") for language in languages()}


def keys_to_line(look: Callable[[], Screen], label: str) -> Iterator[Key]:
    """Turns the pages of the menu that is showing, going on through More, and picks the line."""
    for _ in range(MOST_PAGES):
        screen = look()
        assert isinstance(screen, Menu), f"{label!r} needs a menu, not: {one_line(screen)}"
        labels = [line.label for line in screen.lines]
        if label in labels:
            yield Key(str(labels.index(label) + 1))
            return
        more = [n for n, said in enumerate(labels, 1) if said in MORE]
        yield Key(str(more[0])) if more else Key.ROLL
    raise AssertionError(f"no line says {label!r}: {one_line(look())}")


def keys_to_main_menu(look: Callable[[], Screen], language: str) -> Iterator[Key]:
    """Presses MENU until the main menu is showing."""
    title = say_in(language)("Menu")
    for _ in range(DEEPEST):
        if isinstance(screen := look(), Menu) and screen.title == title:
            return
        yield Key.MENU
    raise AssertionError(f"no way to the main menu from {one_line(look())}")


def path_to(
    label: str, settings: Settings, preferences: Preferences, game: Game | None
) -> tuple[str, ...]:
    """The lines to pick from the main menu, ending in `label`. The shortest such path.

    It searches a copy of the UI, and follows only lines that open a menu and change nothing.
    """
    start = machine.begin(settings, preferences, game, 0.0).ui.back_to_play()
    menus, seen = deque([((), _press(start, Key.MENU).ui)]), set()
    while menus:
        path, ui = menus.popleft()
        lines = [
            (line.label, page, Key(str(digit)))
            for page in _pages(ui, seen)
            for digit, line in enumerate(page.frame.screen.lines, 1)
        ]
        if any(said == label for said, _, _ in lines):
            return (*path, label)
        for said, page, key in lines:
            if (
                said not in MORE
                and len(path) < MOST_LEVELS
                and _only_shows_a_menu(update := _press(page, key))
            ):
                menus.append(((*path, said), update.ui))
    raise AssertionError(f"no line under the main menu says {label!r}")


def _pages(ui: UiState, seen: set) -> Iterator[UiState]:
    """The pages of this menu that are not yet in `seen`."""
    title = ui.frame.screen.title
    while (page := (title, *(line.label for line in ui.frame.screen.lines))) not in seen:
        seen.add(page)
        yield ui
        screen = ui.frame.screen
        leads_to_more = MORE & {screen.lines[-1].label, screen.roll and screen.roll.text}
        update = _press(ui, next(keys_to_line(lambda screen=screen: screen, "")))
        ui = update.ui
        if not _only_shows_a_menu(update) or not (leads_to_more or ui.frame.screen.title == title):
            return
        title = ui.frame.screen.title


def _only_shows_a_menu(update: machine.Update) -> bool:
    harmless = all(isinstance(effect, Sound) for effect in update.effects)
    return harmless and isinstance(update.ui.frame.screen, Menu)


def _press(ui: UiState, key: Key) -> machine.Update:
    now = ui.now + BETWEEN_PRESSES
    return machine.step(ui, Press(key, now), now)
