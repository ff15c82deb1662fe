"""Writes the few SVG shapes that the drawings need. The XML library escapes all text."""

from typing import Final, TypeAlias
from xml.etree.ElementTree import Element, SubElement, tostring

from wahoo_pi.drawing.layout import Point

INK: Final = "#1c1c20"
Value: TypeAlias = str | float


class Sheet:
    """A sheet is a white page. Styles are SVG attributes, with _ written for -."""

    def __init__(self, title: str, width: float, height: float, unit: str = "") -> None:
        size = {"width": _written(width) + unit, "height": _written(height) + unit}
        self._root = Element(
            "svg",
            size,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {_written(width)} {_written(height)}",
        )
        self._root.set("font-family", "Helvetica, Arial, sans-serif")
        self._add("title").text = title
        self.box((0, 0), width, height, fill="white")

    def box(self, corner: Point, width: float, height: float, **style: Value) -> None:
        self._add("rect", x=corner[0], y=corner[1], width=width, height=height, **style)

    def circle(self, center: Point, radius: float, **style: Value) -> None:
        self._add("circle", cx=center[0], cy=center[1], r=radius, **style)

    def line(self, *points: Point, **style: Value) -> None:
        path = " ".join(f"{_written(x)},{_written(y)}" for x, y in points)
        self._add("polyline", **{"points": path, "fill": "none", "stroke": INK, **style})

    def path(self, outline: str, **style: Value) -> None:
        self._add("path", d=outline, **style)

    def text(
        self, at: Point, words: str, size: float, anchor: str = "middle", **style: Value
    ) -> None:
        """Write one line, with the middle of its capitals level with `at`."""
        place: dict[str, Value] = {
            "x": at[0],
            "y": at[1] + 0.36 * size,
            "font_size": size,
            "text_anchor": anchor,
        }
        self._add("text", **{**place, "fill": INK, **style}).text = words

    def svg(self) -> str:
        return tostring(self._root, encoding="unicode") + "\n"

    def _add(self, tag: str, **attributes: Value) -> Element:
        named = {name.replace("_", "-"): _written(value) for name, value in attributes.items()}
        element = SubElement(self._root, tag, named)
        element.tail = "\n"
        return element


def _written(value: Value) -> str:
    return value if isinstance(value, str) else f"{round(value, 2) + 0.0:.10g}"
