"""Looking after the panel while nobody presses: it shifts, dims, and then sleeps."""

from wahoo_pi.rules.game import Game
from wahoo_pi.ui.screens import Light
from wahoo_pi.ui.table import Table, View

VISITOR_SECONDS = 45.0
"""After so long without a press, a kiosk goes back to its demo."""

SHIFT_SECONDS = 60.0
SHIFT_EVENTS = 60
SHIFTS = ((1, 1), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0), (1, 0), (2, 0))

# A deadline must count as reached when the clock reads it, however the sum was rounded.
_SLACK = 1e-6


def seconds(table: Table) -> float:
    return table.now - table.pressed_at + _SLACK


def light(table: Table, view: View) -> Light:
    if _stays_awake(table, view):
        return Light.OFF if view.is_resting() else Light.BRIGHT
    if seconds(table) >= table.settings.table.sleep_after:
        return Light.OFF
    return Light.DIM if seconds(table) >= table.settings.table.dim_after else Light.BRIGHT


def is_asleep(table: Table, view: View) -> bool:
    return not _stays_awake(table, view) and light(table, view) is Light.OFF


def shift(table: Table, game: Game | None) -> tuple[int, int]:
    """It moves on with each idle minute, and with play, which is never idle for that long."""
    played = (len(game.log) if game else sum(table.lone_tally)) // SHIFT_EVENTS
    return SHIFTS[(int(seconds(table) // SHIFT_SECONDS) + played) % len(SHIFTS)]


def deadline(table: Table, view: View) -> float | None:
    """When the light or the shift next changes."""
    if is_asleep(table, view):
        return None
    waits = [(seconds(table) // SHIFT_SECONDS + 1) * SHIFT_SECONDS]
    if not _stays_awake(table, view):
        waits += [table.settings.table.dim_after, table.settings.table.sleep_after]
    return table.pressed_at + min(wait for wait in waits if wait > seconds(table))


def _stays_awake(table: Table, view: View) -> bool:
    return view.runs_itself or table.settings.kiosk.enabled
