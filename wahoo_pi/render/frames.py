"""Draws a frame: picks the painter for its kind of screen, and gives the panel's pixels."""

from functools import partial
from typing import assert_never

from wahoo_pi.render.screens import cards, die_screens, menus
from wahoo_pi.render.screens.address import address
from wahoo_pi.render.screens.cards import INNER_HEADER, pattern
from wahoo_pi.render.toolkit.canvas import WIDTH, Align, Canvas
from wahoo_pi.render.toolkit.sprites import STRIDE, Sprite, block, icon
from wahoo_pi.screens import kinds
from wahoo_pi.screens.kinds import Frame, Pattern, Screen


def pixels(frame: Frame) -> int:
    """Pixel (x, y) is bit y * 128 + x. Dimming and sleep are left to the panel."""
    right, down = (0, 0) if isinstance(frame.screen, Pattern) else frame.shift
    return _painted(frame).bits << down * STRIDE + right


def flaws(frame: Frame) -> list[str]:
    """Whatever is clipped, cut short, overlapping or without a glyph. Empty for a sound frame."""
    canvas = _painted(frame)
    crowded = ["overlapping: a label has no clear place on the map"] * canvas.crowded_map
    return canvas.misfits + canvas.missing_glyphs + crowded


def _painted(frame: Frame) -> Canvas:
    canvas = Canvas(frame.joystick, frame.large)
    if isinstance(frame.screen, Pattern):
        canvas.header = INNER_HEADER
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


def _turn(canvas: Canvas, screen: kinds.Tumble | kinds.Choose | kinds.Result) -> None:
    """Only the style in use is imported, so that a resumed game shows sooner."""

    def in_words() -> None:
        from wahoo_pi.render.screens import large_turns

        large_turns.turn(canvas, screen)

    if not screen.map or (canvas.large and not screen.map.no_wood):
        in_words()
        return
    from wahoo_pi.render.screens import map_turns

    on_map = partial(map_turns.turn, canvas, screen, screen.map)
    result = screen.over if isinstance(screen, kinds.Tumble) else screen
    if isinstance(result, kinds.Result) and not result.directions:
        canvas.first_that_fits(on_map, in_words)  # nothing moves, so the words matter most
    else:
        on_map()


def _paint(canvas: Canvas, screen: Screen) -> None:  # noqa: C901 - one flat case a screen
    match screen:
        case kinds.Tumble() | kinds.Choose() | kinds.Result():
            _turn(canvas, screen)
        case kinds.Menu() if screen.map and not canvas.large:
            from wahoo_pi.render.screens import map_turns

            map_turns.which_way(canvas, screen, screen.map)
        case kinds.Spot():
            from wahoo_pi.render.screens import marble_place

            marble_place.spot(canvas, screen)
        case kinds.Question():
            from wahoo_pi.render.screens import questions

            questions.question(canvas, screen)
        case kinds.Menu():
            menus.menu(canvas, screen)
        case kinds.Card():
            cards.card(canvas, screen)
        case kinds.Winner():
            cards.winner(canvas, screen)
        case kinds.Faces():
            die_screens.faces(canvas, screen)
        case kinds.Die():
            die_screens.die(canvas, screen)
        case kinds.Tally():
            die_screens.tally(canvas, screen)
        case kinds.Address():
            address(canvas, screen)
        case kinds.Pattern():
            pattern(canvas, screen)
        case _:
            assert_never(screen)
