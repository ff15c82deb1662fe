"""From a frame to the panel's pixels."""

from collections.abc import Callable
from typing import Any, Final

from PIL import Image

from wahoo_pi.render import cards, menus, rolls, turns
from wahoo_pi.render.address import address
from wahoo_pi.render.canvas import PANEL_HEIGHT, PANEL_WIDTH, Align, Canvas
from wahoo_pi.render.pattern import INNER_HEADER, pattern
from wahoo_pi.render.sheets import icon
from wahoo_pi.render.sprites import STRIDE
from wahoo_pi.ui import screens
from wahoo_pi.ui.screens import Frame, Map, Pattern


def draw(frame: Frame) -> Image.Image:
    """The frame in mode "1", 128 x 64. Dimming and sleep are left to the panel."""
    right, down = (0, 0) if isinstance(frame.screen, Pattern) else frame.shift
    bits = _painted(frame).bits << down * STRIDE + right
    packed = bits.to_bytes(PANEL_WIDTH * PANEL_HEIGHT // 8, "little")
    return Image.frombytes("1", (PANEL_WIDTH, PANEL_HEIGHT), packed, "raw", "1;R")


def flaws(frame: Frame) -> list[str]:
    """Whatever is clipped, cut short, overlapping or without a glyph. Empty for a sound frame."""
    canvas = _painted(frame)
    return canvas.misfits + canvas.missing_glyphs


def _painted(frame: Frame) -> Canvas:
    canvas = Canvas(frame.joystick)
    if isinstance(frame.screen, Pattern):
        canvas.header = INNER_HEADER
    if frame.unsaved:
        sign = canvas.put(icon("unsaved"), canvas.header, Align.RIGHT)
        canvas.header = canvas.header.ending(sign.left - 2)
    if shown := getattr(frame.screen, "map", None):
        _paint_with_map(canvas, frame.screen, shown)
    else:
        _PAINTERS[type(frame.screen)](canvas, frame.screen)
    return canvas


def _paint_with_map(canvas: Canvas, screen: screens.Screen, shown: Map) -> None:
    from wahoo_pi.render import kiosk, spots  # a resumed game starts sooner without the map

    match screen:
        case screens.Tumble():
            kiosk.tumble(canvas, screen, shown)
        case screens.Choose():
            kiosk.choose(canvas, screen, shown)
        case screens.Result():
            kiosk.result(canvas, screen, shown)
        case screens.Spot():
            spots.spot(canvas, screen)


_PAINTERS: Final[dict[type, Callable[[Canvas, Any], None]]] = {
    screens.Tumble: turns.tumble,
    screens.Choose: turns.choose,
    screens.Result: turns.result,
    screens.Menu: menus.menu,
    screens.Card: cards.card,
    screens.Winner: cards.winner,
    screens.Faces: rolls.faces,
    screens.Die: rolls.die,
    screens.Tally: rolls.tally,
    screens.Address: address,
    screens.Pattern: pattern,
}
