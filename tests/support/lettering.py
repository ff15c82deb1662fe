"""Finds words among the pixels of a frame."""

from wahoo_pi.render.fonts import BOLD, LARGE, MEDIUM, SMALL, TIGHT, row
from wahoo_pi.render.frames import pixels
from wahoo_pi.render.sprites import block


def reads(frame, text, fonts=(MEDIUM, SMALL, LARGE, BOLD, TIGHT)):
    """Say whether the text is among the frame's pixels, lit on dark or dark on lit."""
    lit = pixels(frame)
    for font in fonts:
        ink = row(font, text).sprite
        paper = block(ink.width, ink.height).bits
        for picture in lit, ~lit:
            places = (1 << 128 * 64) - 1
            for bit in range(paper.bit_length()):
                if paper >> bit & 1 and places:
                    places &= (picture if ink.bits >> bit & 1 else ~picture) >> bit
            if places:
                return True
    return False
