"""The table as a machine: one input at a time goes in, and a Step comes out.

Only play is imported at the start. The other flows wait until they are needed, so that a Pi Zero
shows a resumed game sooner.
"""

from typing import NamedTuple

from wahoo_pi.config.settings import Preferences, Settings, Way
from wahoo_pi.rules.events import Undone
from wahoo_pi.rules.game import Game
from wahoo_pi.ui import idle, play
from wahoo_pi.ui.lists import Listing
from wahoo_pi.ui.rolling import Rolling
from wahoo_pi.ui.screens import Frame, Light
from wahoo_pi.ui.signals import Effect, Face, Input, Key, Press, Sight, Sound, Tick, WebAddress
from wahoo_pi.ui.table import Table, View


class Step(NamedTuple):
    table: Table
    frame: Frame | None
    """None leaves the panel as it is."""
    effects: tuple[Effect, ...]
    """To be carried out before the frame is shown."""
    deadline: float | None
    """When to send a Tick."""
    news: bool
    """Until this frame is on the panel, nobody can be pressing in answer to it."""


def begin(settings: Settings, preferences: Preferences, game: Game | None, now: float) -> Step:
    finished = game is not None and bool(game.state.winners)
    if settings.kiosk.enabled or (finished and preferences.way is Way.DIE_ONLY):
        game = None
    table = Table(settings, preferences, game, now, pressed_at=now)
    if game and isinstance(game.last.event, Undone):
        from wahoo_pi.ui.undo import PuttingBack

        table = table.show(PuttingBack.resumed(game))
    return _settle(table)


def step(table: Table, input: Input, now: float) -> Step:
    table = table._replace(now=now)
    view = _view(table)
    match input:
        case Press():
            table = _press(table, view, input)
        case Face(face):
            table = view.rolled(table, face)
        case Tick():
            table = _tick(table, view)
        case WebAddress(url):
            from wahoo_pi.ui.menu import show_address

            table = show_address(table, url)
        case _:
            from wahoo_pi.ui.notices import noticing

            table = noticing(table, input)
    return _settle(table)


def sight(table: Table) -> Sight:
    assert table.frame
    game, chosen = _view(table).game_on_screen(table), table.preferences
    return Sight(game, table.frame.screen, chosen.language, table.settings.kiosk.enabled, chosen)


def _view(table: Table) -> View:
    if table.view:
        return table.view
    if table.saved_game:
        return play.turn_view(table.game)
    from wahoo_pi.ui import die_only, setup

    return die_only.DieOnly() if table.preferences.way is Way.DIE_ONLY else setup.Welcome()


def _press(table: Table, view: View, press: Press) -> Table:
    if _is_too_soon(table, view, press):
        return table
    asleep = table.frame and table.frame.light is Light.OFF and not view.is_resting()
    table = table._replace(pressed_at=press.at, spent_key=None)
    if asleep:
        return table.guarded()
    if table.notices:
        return table._replace(notices=table.notices[1:]).guarded()
    if press.key is Key.MENU and view.has_menu:
        from wahoo_pi.ui.menu import main_menu

        return table.show(Listing(main_menu, back=table.view))
    table = view.press(table, press.key)
    return table._replace(spent_key=press.key) if _view(table) != view else table


def _is_too_soon(table: Table, view: View, press: Press) -> bool:
    """The second half of a double tap would answer a screen that nobody has read."""
    if press.key is Key.MENU and view.has_menu:
        return False  # or the 1 of a hurried MENU, 1 would move a marble
    if press.key.digit and press.key is table.spent_key:
        return press.at < table.pressed_at + table.settings.table.roll_guard
    return press.at < table.guard_until


def _tick(table: Table, view: View) -> Table:
    if _is_visited(table, view) and idle.seconds(table) >= idle.VISITOR_SECONDS:
        return table.back_to_play()
    due = view.deadline(table)
    return view.tick(table) if due is not None and due <= table.now else table


def _is_visited(table: Table, view: View) -> bool:
    return table.settings.kiosk.enabled and not view.runs_itself


def _settle(table: Table) -> Step:
    if table.settings.kiosk.enabled and table.view is None:
        from wahoo_pi.ui import demo

        table = demo.begin(table)
    view, before = _view(table), table.frame
    no_tumble = isinstance(view, Rolling) and not table.settings.table.tumble
    frame = before if before and no_tumble else _frame(table, view)
    changed = before is None or (frame.screen, _is_dark(frame)) != (before.screen, _is_dark(before))
    effects = tuple(
        e for e in table.effects if not (table.preferences.mute and isinstance(e, Sound))
    )
    return Step(
        table._replace(frame=frame, effects=()),
        None if frame == before else frame,
        effects,
        _deadline(table, view),
        news=changed and not view.runs_itself,
    )


def _is_dark(frame: Frame) -> bool:
    return frame.light is Light.OFF


def _frame(table: Table, view: View) -> Frame:
    game, light = view.game_on_screen(table), idle.light(table, view)
    return Frame(
        table.notices[0] if table.notices else view.screen(table),
        light,
        idle.shift(table, game),
        table.unsaved,
        table.settings.buttons.joystick,
        game.position.turn if game and light is not Light.OFF else None,
    )


def _deadline(table: Table, view: View) -> float | None:
    leaves = table.pressed_at + idle.VISITOR_SECONDS if _is_visited(table, view) else None
    deadlines = (view.deadline(table), idle.deadline(table, view), leaves)
    return min((deadline for deadline in deadlines if deadline is not None), default=None)
