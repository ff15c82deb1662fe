"""Draws the page's address or the box's Wi-Fi, in words beside a QR code."""

import re
from functools import lru_cache
from itertools import product
from typing import Final

from wahoo_pi.render import widgets
from wahoo_pi.render.canvas import BODY, BODY_TOP, HEIGHT, WHOLE, Align, Box, Canvas
from wahoo_pi.render.fonts import MEDIUM, SMALL
from wahoo_pi.render.sprites import Sprite, block, from_art, inlaid
from wahoo_pi.render.text_fitting import UP_TO_BOLD, UP_TO_SMALL, fit, wrap
from wahoo_pi.render.widgets import SLIM_CAP
from wahoo_pi.screens import Address, WifiCode

_LEAST_QUIET: Final = 2  # These lit pixels surround the code.
_TWO_ROWS: Final = 20
_CODE_ENDS: Final = 32
_BREAKS: Final = (r"(?<=//)|(?=:\d)", r"(?<=//)|(?<=[.-])|(?=:\d)")
"""An address is broken around its host if that fits, and otherwise inside it too."""


def address(canvas: Canvas, screen: Address) -> None:
    left = _put_code(canvas, screen.link)

    def arrange(header: Box, body: Box) -> None:
        canvas.write((screen.title,), header)
        canvas.write(_broken(screen.url, body.width, body.height), body, UP_TO_BOLD)

    if screen.code:
        _to_pair(canvas, screen, left)
        return
    header, body = canvas.header.starting(left), BODY.starting(left)
    canvas.first_that_fits(
        lambda: arrange(header, body),
        lambda: arrange(header.rows(0, _TWO_ROWS), body.rows(_TWO_ROWS + 1, HEIGHT)),
    )


def _to_pair(canvas: Canvas, screen: Address, left: int) -> None:
    """The code is as large as the room beside the QR code allows, in two groups of digits."""
    half, body = len(screen.code) // 2, BODY.starting(left)
    digits, where = body.rows(body.top, _CODE_ENDS), body.rows(_CODE_ENDS + 1, HEIGHT)
    canvas.write((screen.title,), canvas.header.starting(left))
    canvas.write((f"{screen.code[:half]} {screen.code[half:]}",), digits, UP_TO_BOLD)
    canvas.write(_broken(screen.url.removeprefix("http://"), where.width, where.height), where)


def wifi_code(canvas: Canvas, screen: WifiCode) -> None:
    left = _put_code(canvas, screen.link)
    body = BODY.starting(left)
    canvas.write((screen.title,), canvas.header.starting(left))
    words = body.rows(BODY_TOP, widgets.slim_foot(canvas, screen.prompt, body, SLIM_CAP))
    password = wrap(SMALL, screen.password, words.width, glue="")
    canvas.write((screen.name, screen.password_label, *password), words, UP_TO_SMALL)


def _put_code(canvas: Canvas, link: str) -> int:
    """Draws the QR code at the left, and returns where the room beside it begins."""
    code = qr_code(link)
    return canvas.put(code, WHOLE, Align.LEFT).right + 2 if code else 0


@lru_cache(maxsize=2)
def qr_code(url: str) -> Sprite | None:
    """Returns dark modules on a lit square, or None if segno is missing or they cannot fit."""
    try:
        import segno
    except ImportError:
        return None
    try:
        matrix = segno.make_qr(url, error="L").matrix
    except ValueError:
        return None
    scale = (HEIGHT - 2 * _LEAST_QUIET) // len(matrix)
    if not scale:
        return None
    modules = from_art(["".join(".#"[dark] for dark in row) for row in matrix], scale)
    return inlaid(block(HEIGHT, HEIGHT), modules)


def _broken(url: str, width: int, height: int) -> tuple[str, ...]:
    """Wraps an address at its punctuation where it can, as it has no spaces."""
    for places, font in product(_BREAKS, (MEDIUM, SMALL)):
        rows = tuple(wrap(font, re.split(places, url), width, glue=""))
        if not fit(rows, width, height, ((font, font),)).cut:
            return rows
    return tuple(wrap(SMALL, url, width, glue=""))
