"""While nobody presses, the panel shifts its picture, then dims, and then sleeps."""

from wahoo_pi.rules.game import Game
from wahoo_pi.screens import Light
from wahoo_pi.ui.state import UiState, View

VISITOR_SECONDS = 45.0
"""After so long without a press, a kiosk goes back to its demo."""

SHIFT_SECONDS = 60.0
SHIFT_EVENTS = 60
SHIFTS = ((1, 1), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0))

# A deadline must count as reached when the clock reads it, however the sum was rounded.
_SLACK = 1e-6


def seconds(ui: UiState) -> float:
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
    """Return the picture's shift. It changes each idle minute, and also as play goes on."""
    played = (len(game.log) if game else sum(ui.lone_tally)) // SHIFT_EVENTS
    return shift_after(seconds(ui), played)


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
    return view.runs_itself or ui.settings.kiosk.enabled
