"""The drawings in art/, read only when first needed."""

from functools import cache
from pathlib import Path

from wahoo_pi.render.sprites import Sprite, from_art


@cache
def sheet(name: str) -> dict[str, tuple[str, ...]]:
    """Each drawing's rows, by the name that stands over it."""
    text = (Path(__file__).parent / "art" / f"{name}.txt").read_text(encoding="utf-8")
    _about, *blocks = text.split("\n\n")
    drawings: dict[str, tuple[str, ...]] = {}
    for block in blocks:
        names, *rows = (line.split() for line in block.splitlines())
        drawings.update(zip(names, zip(*rows, strict=True), strict=True))
    return drawings


def trimmed(rows: tuple[str, ...]) -> tuple[str, ...]:
    """Without the dark rows that fill a short drawing out to the foot of its block."""
    last = max(y for y, row in enumerate(rows) if "#" in row)
    return rows[: last + 1]


@cache
def icon(name: str) -> Sprite:
    return from_art(trimmed(sheet("icons")[name]))
