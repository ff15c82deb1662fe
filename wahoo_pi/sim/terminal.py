"""Shows the panel, the six keys and a board in a terminal."""

import asyncio
import logging
from collections.abc import Callable
from queue import SimpleQueue
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Horizontal, Vertical
from textual.message import Message
from textual.widgets import Button, Link, Static

from wahoo_pi.drawing.board_cells import colored
from wahoo_pi.sim.rig import LiveRig
from wahoo_pi.sim.terminal_parts import Dots, Plan, TerminalBoard, in_characters, plan
from wahoo_pi.ui.as_words import one_line
from wahoo_pi.ui.signals import Key
from wahoo_pi.words.language import say_in
from wahoo_pi.words.spelling import printable

_NOTE_SECONDS = 15


class Changed(Message):
    """The service has shown or logged something."""


class KeyCap(Button, can_focus=False):
    """This is one of the six buttons. It takes no focus, so that Enter always means ROLL."""

    def __init__(self, key: Key) -> None:
        super().__init__(key.value, id=f"key-{key.value}", classes="digit" if key.digit else "")
        self.key = key
        self.active_effect_duration = 0  # A button ignores clicks for as long as it looks pressed.


class PageLink(Link, can_focus=False):
    """Opens the page in a browser when it is clicked."""


class Notes(logging.Handler):
    """Keeps the log for the table to show, since writing it out would garble the screen."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(logging.WARNING)
        self.waiting: SimpleQueue[str] = SimpleQueue()
        self._changed = changed

    def emit(self, record: logging.LogRecord) -> None:
        self.waiting.put(record.getMessage())
        self._changed()


class TerminalTable(App[None]):
    """Give `changed` to a rig as its callback, then set `rig`, then run."""

    TITLE = "wahoo-pi"
    CSS_PATH = "terminal.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("r,R,space,enter", "tap('r')"),
        Binding("m,M,escape", "tap('m')"),
        *(Binding(key.value, f"tap('{key.value}')") for key in Key if key.digit),
        Binding("q,Q,ctrl+c", "quit", priority=True),
    ]

    rig: LiveRig
    link = ""
    """This is the page's address, which is shown in the terminal's last row."""

    def __init__(self) -> None:
        super().__init__()
        self._listening = False
        self._laid_out_for: object = None
        self._dots: Dots | None = None
        self.notes = Notes(self.changed)

    def changed(self) -> None:
        """Ask for a redraw. Any thread may call this at any time."""
        if self._listening:
            self.post_message(Changed())

    def stop(self) -> None:
        """Exit, and leave the terminal as it was found. A signal handler may call this."""
        if not self._listening:
            raise SystemExit
        asyncio.get_running_loop().call_soon_threadsafe(self.exit)

    def compose(self) -> ComposeResult:
        with Container(id="table"):
            with Vertical(id="device"):
                yield Static(id="panel")
                yield Horizontal(*(KeyCap(key) for key in Key if key.digit))
                yield Horizontal(KeyCap(Key.MENU), KeyCap(Key.ROLL), Static(id="hint"))
                yield Static(id="words")
            yield Static(id="wood")
        if self.link:
            yield PageLink(self.link)

    def on_mount(self) -> None:
        self._listening = True
        self.changed()

    def on_unmount(self) -> None:
        self._listening = False

    def on_resize(self) -> None:
        self.changed()

    def action_tap(self, letter: str) -> None:
        self.rig.tap(Key(letter))

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if isinstance(event.button, KeyCap):
            self.rig.tap(event.button.key)

    def on_changed(self) -> None:
        if self.rig.has_failed:  # Closing the rig will raise the cause.
            self.exit()
            return
        snapshot = self.rig.snapshot
        # Drawing the board is the slow part, and it stays as it is through a whole tumble.
        occasion = (snapshot.game, snapshot.chosen, self.size)
        if occasion != self._laid_out_for:
            self._laid_out_for = occasion
            chosen = plan(TerminalBoard(snapshot), *self._room())
            self._dots = chosen.dots
            self._arrange(chosen)
            self._label_keys(snapshot.language)
        words = printable(one_line(snapshot.screen))
        self._fill("#panel", in_characters(self.rig.pixels(), self._dots) if self._dots else words)
        self._fill("#words", words)
        while not self.notes.waiting.empty():
            note = printable(self.notes.waiting.get())
            self.notify(note, severity="warning", timeout=_NOTE_SECONDS, markup=False)

    def _room(self) -> tuple[int, int]:
        return self.size.width, self.size.height - bool(self.link)

    def _arrange(self, chosen: Plan) -> None:
        table = self.query_one("#table")
        table.set_class(chosen.beside, "beside").set_class(chosen.framed, "framed")
        table.set_class(chosen.flat, "flat").set_class(chosen.dots is None, "wordy")
        table.styles.width, table.styles.height = chosen.size if chosen.dots else self._room()
        for part in self.query("#device > *"):
            part.styles.width = chosen.panel_size[0] or self.size.width
        self.query_one("#panel").styles.height = chosen.panel_size[1] if chosen.dots else "1fr"
        self.query_one("#words").display = not chosen.flat
        wood = self.query_one("#wood", Static)
        wood.display = bool(chosen.board)
        wood.update(colored(chosen.board))

    def _fill(self, part: str, text: str) -> None:
        self.query_one(part, Static).update(Text(text), layout=False)

    def _label_keys(self, language: str) -> None:
        say = say_in(language)
        self.query_one("#key-r", Button).label = say("ROLL") + " (r)"
        self.query_one("#key-m", Button).label = say("MENU") + " (m)"
        self._fill("#hint", say("q quits"))
