"""While nobody presses, the panel shifts its picture, then dims, and then sleeps."""

from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Light
from wahoo_pi.ui.state import UiState, View

VISITOR_SECONDS = 45.0
"""A kiosk goes back to its demo after this many seconds without a press."""

SHIFT_SECONDS = 60.0
SHIFT_EVENTS = 60
"""The picture also shifts each time that a game's log has grown by this many events."""
SHIFTS = ((1, 1), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0))

# Rounding could leave the idle time just short of a deadline that the clock has reached.
_SLACK = 1e-6


def seconds(ui: UiState) -> float:
    """Return how long nobody has pressed."""
    return ui.now - ui.pressed_at + _SLACK


def light(ui: UiState, view: View) -> Light:
    if _stays_awake(ui, view):
        return Light.OFF if view.is_resting() else Light.BRIGHT
    if seconds(ui) >= ui.settings.table.sleep_after:
        return Light.OFF
    return Light.DIM if seconds(ui) >= ui.settings.table.dim_after else Light.BRIGHT


def is_asleep(ui: UiState, view: View) -> bool:
    return not _stays_awake(ui, view) and light(ui, view) is Light.OFF


def shift(ui: UiState, game: Game | None) -> tuple[int, int]:
    """Return the picture's shift. It changes each idle minute, with play and with each visitor."""
    played = (len(game.log) if game else sum(ui.lone_tally)) // SHIFT_EVENTS
    return shift_after(seconds(ui), played + ui.visitors)


def shift_after(elapsed: float, skipped: int = 0) -> tuple[int, int]:
    """Return how far the picture is moved against burn-in, after so many seconds."""
    return SHIFTS[(int(elapsed // SHIFT_SECONDS) + skipped) % len(SHIFTS)]


def deadline(ui: UiState, view: View) -> float | None:
    """Return when the light or the shift next changes."""
    if is_asleep(ui, view):
        return None
    waits = [(seconds(ui) // SHIFT_SECONDS + 1) * SHIFT_SECONDS]
    if not _stays_awake(ui, view):
        waits += [ui.settings.table.dim_after, ui.settings.table.sleep_after]
    return ui.pressed_at + min(wait for wait in waits if wait > seconds(ui))


def _stays_awake(ui: UiState, view: View) -> bool:
    """Say whether the panel never dims or sleeps. The demo takes rests of its own instead."""
    return view.runs_itself or ui.settings.kiosk.enabled
