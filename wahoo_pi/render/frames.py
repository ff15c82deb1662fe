"""Draws a frame: picks the painter for its kind of screen, and gives the panel's pixels."""

from typing import Final, assert_never

from PIL import Image

from wahoo_pi import screens
from wahoo_pi.render import addresses, large_turns, map_turns, pages, spots, throws
from wahoo_pi.render.canvas import PANEL_HEIGHT, PANEL_WIDTH, WIDTH, Align, Canvas
from wahoo_pi.render.sprites import STRIDE, Sprite, block, icon
from wahoo_pi.screens import Frame, Pattern, Screen


def pixels(frame: Frame) -> int:
    """Returns the frame with pixel (x, y) as bit y * 128 + x. The panel does the dimming."""
    right, down = (0, 0) if isinstance(frame.screen, Pattern) else frame.shift
    return _painted(frame).bits << down * STRIDE + right


def flaws(frame: Frame) -> list[str]:
    """Lists whatever is clipped, cut short, overlapping or without a glyph."""
    canvas = _painted(frame)
    crowded = ["overlapping: a label has no clear place on the map"] * canvas.crowded_map
    return canvas.misfits + canvas.missing_glyphs + crowded


def _painted(frame: Frame) -> Canvas:
    canvas = Canvas(frame.joystick, frame.large)
    if isinstance(frame.screen, Pattern):
        canvas.header = pages.INNER_HEADER
    if frame.unsaved:
        sign = canvas.put(icon("unsaved"), canvas.header, Align.RIGHT)
        canvas.header = canvas.header.ending(sign.left - 2)
    _paint(canvas, frame.screen)
    if frame.dropped:
        _cover_corner(canvas, icon("hourglass"))
    return canvas


def _cover_corner(canvas: Canvas, sign: Sprite) -> None:
    """Draws over the top right corner, so that nothing else has to move."""
    left = WIDTH - sign.width
    canvas.bits &= ~block(sign.width + 1, sign.height + 1).at(left - 1, 0)
    canvas.bits |= sign.at(left, 0)


def _turn(canvas: Canvas, screen: screens.Tumble | screens.Choose | screens.Result) -> None:
    if screen.map and (screen.map.no_wood or not canvas.large):
        map_turns.turn(canvas, screen, screen.map)
    else:
        large_turns.turn(canvas, screen)


def _paint(canvas: Canvas, screen: Screen) -> None:  # noqa: C901 - one flat case a screen
    match screen:
        case screens.Tumble() | screens.Choose() | screens.Result():
            _turn(canvas, screen)
        case screens.Spot():
            spots.spot(canvas, screen)
        case screens.Question():
            pages.question(canvas, screen)
        case screens.Menu():
            pages.menu(canvas, screen)
        case screens.Card():
            pages.card(canvas, screen)
        case screens.Winner():
            pages.winner(canvas, screen)
        case screens.Faces():
            pages.faces(canvas, screen)
        case screens.Die():
            pages.die(canvas, screen)
        case screens.Throw():
            throws.throw(canvas, screen)
        case screens.Tally():
            pages.tally(canvas, screen)
        case screens.Address():
            addresses.address(canvas, screen)
        case screens.WifiCode():
            addresses.wifi_code(canvas, screen)
        case screens.Pattern():
            pages.pattern(canvas, screen)
        case _:
            assert_never(screen)


_GLASS: Final = (6, 8, 12)
_LIT: Final = (214, 238, 255)
_SEAM: Final = (150, 178, 204)
_SEAMS_FROM: Final = 4  # At a smaller scale, seams would only dim the picture.


def draw(frame: Frame) -> Image.Image:
    """Returns the frame as a 128 x 64 image in mode "1"."""
    packed = pixels(frame).to_bytes(PANEL_WIDTH * PANEL_HEIGHT // 8, "little")
    return Image.frombytes("1", (PANEL_WIDTH, PANEL_HEIGHT), packed, "raw", "1;R")


def enlarged(image: Image.Image, scale: int = 4) -> Image.Image:
    """Enlarges a frame to look like the panel: pale pixels on dark glass, with fine seams."""
    size = width, height = image.width * scale, image.height * scale
    glow = Image.new("RGB", size, _LIT)
    if scale >= _SEAMS_FROM:
        for x in range(scale - 1, width, scale):
            glow.paste(_SEAM, (x, 0, x + 1, height))
        for y in range(scale - 1, height, scale):
            glow.paste(_SEAM, (0, y, width, y + 1))
    lit = image.convert("1").resize(size, Image.Resampling.NEAREST)
    return Image.composite(glow, Image.new("RGB", size, _GLASS), lit)
