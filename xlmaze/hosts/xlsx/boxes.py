"""Where a shape lies, in pixels and in cells.

A point is a complex number: across is real, and down is imaginary. Multiplying then turns it.
"""

from __future__ import annotations

import cmath
import math
from typing import NamedTuple

from xlmaze.hosts.xlsx.markup import Node
from xlmaze.hosts.xlsx.spacing import EMU_PER_PIXEL, Ruler
from xlmaze.model.address import Area

# A line that was drawn by hand along the edge of a cell misses it by about this much.
NEAR_PIXELS = 2
_UNITS_PER_DEGREE = 60_000
_NO_TRANSFORM = Node("xfrm", {})


class Box(NamedTuple):
    """A rectangle that may be turned or flipped."""

    middle: complex
    right: complex
    """From the middle to the side that was on the right before it was turned or flipped."""
    down: complex

    @classmethod
    def upright(cls, corner: complex, size: complex) -> Box:
        return cls(corner + size / 2, size.real / 2, size.imag / 2 * 1j)

    @property
    def sides(self) -> list[Box]:
        uprights = [Box(self.middle + way, 0, self.down) for way in (-self.right, self.right)]
        levels = [Box(self.middle + way, self.right, 0) for way in (-self.down, self.down)]
        return uprights + levels

    def vector(self, own: complex) -> complex:
        """In pixels, for one in the box's own terms, where 1 + 1j leads to the last corner."""
        return own.real * self.right + own.imag * self.down

    def turned(self, transform: Node) -> Box:
        """Flipped first, and then turned clockwise."""
        turn = cmath.rect(1, math.radians(_degrees(transform)))
        right = -self.right if transform.flag("flipH") else self.right
        down = -self.down if transform.flag("flipV") else self.down
        return Box(self.middle, right * turn, down * turn)

    def of_member(self, group: Node, member: Node) -> Box:
        """The box of a shape in the group that has this box. A group has units of its own."""
        outer, inner = transform_of(group), transform_of(member)
        own = Box.upright(_point(inner, "off"), _size(inner, "ext")).turned(inner)
        half = _size(outer, "chExt") / 2

        def scaled(vector: complex) -> complex:
            # A group of lines that lie end to end has no width, or no height.
            across, down = vector.real / (half.real or 1), vector.imag / (half.imag or 1)
            return self.vector(complex(across, down))

        from_middle = own.middle - _point(outer, "chOff") - half
        return Box(self.middle + scaled(from_middle), scaled(own.right), scaled(own.down))


class Grid(NamedTuple):
    """Converts between a sheet's cells and its pixels."""

    rows: Ruler
    columns: Ruler

    def box(self, anchor: Node, transform: Node = _NO_TRANSFORM) -> Box:
        if anchor.name == "absoluteAnchor":
            corner = _point(anchor, "pos") / EMU_PER_PIXEL
        else:
            corner = self._marker(_child(anchor, "from"))
        if anchor.name == "twoCellAnchor":
            size = self._marker(_child(anchor, "to")) - corner
        else:
            size = _size(anchor, "ext") / EMU_PER_PIXEL
        box = Box.upright(corner, size)
        if 45 <= _degrees(transform) % 180 < 135:
            # The anchor of a shape that lies more or less on its side is turned already.
            box = Box(box.middle, size.imag / 2, size.real / 2 * 1j)
        return box.turned(transform)

    def covered(self, box: Box) -> Area:
        """The cells that it mostly covers, or else the one under its middle."""
        reach = _reach(box)
        top, bottom = _covered(self.rows, box.middle.imag, reach.imag)
        left, right = _covered(self.columns, box.middle.real, reach.real)
        return Area(top, left, bottom, right)

    def touched(self, box: Box, is_straight: bool = False) -> Area:
        """With the cells across an edge that it lies on, but none past a straight line's ends."""
        reach = _reach(box)
        top, bottom = _touched(self.rows, box.middle.imag, reach.imag, is_straight)
        left, right = _touched(self.columns, box.middle.real, reach.real, is_straight)
        return Area(top, left, bottom, right)

    def _marker(self, marker: Node) -> complex:
        numbers = {part.name: int(part.text) for part in marker.children}
        across = _pixel(self.columns, numbers["col"] + 1, numbers.get("colOff", 0))
        down = _pixel(self.rows, numbers["row"] + 1, numbers.get("rowOff", 0))
        return complex(across, down)


def transform_of(shape: Node) -> Node:
    """Ink has its own directly, and other shapes among their properties."""
    return next(iter(shape.all("xfrm") or shape.all("*", "xfrm")), _NO_TRANSFORM)


def _degrees(transform: Node) -> float:
    return transform.number("rot") / _UNITS_PER_DEGREE


def _child(node: Node, name: str) -> Node:
    if child := node.find(name):
        return child
    raise KeyError(name)


def _point(node: Node, name: str) -> complex:
    point = _child(node, name)
    return complex(point.number("x"), point.number("y"))


def _size(node: Node, name: str) -> complex:
    size = _child(node, name)
    return complex(size.number("cx"), size.number("cy"))


def _pixel(ruler: Ruler, line: int, offset: int) -> float:
    """An offset does not lead out of its row or column, which may be hidden."""
    return min(ruler.start(line) + offset / EMU_PER_PIXEL, ruler.start(line + 1))


def _reach(box: Box) -> complex:
    """How far it goes from its middle, across and down."""
    across = abs(box.right.real) + abs(box.down.real)
    down = abs(box.right.imag) + abs(box.down.imag)
    return complex(across, down)


def _covered(ruler: Ruler, middle: float, reach: float) -> tuple[int, int]:
    def is_covered(line: int) -> bool:
        return abs((ruler.start(line) + ruler.start(line + 1)) / 2 - middle) < reach

    first, central, last = (ruler.line_at(round(middle + way)) for way in (-reach, 0, reach))
    first = first if is_covered(first) else first + 1
    last = last if is_covered(last) else last - 1
    return min(first, central), max(last, central)


def _touched(ruler: Ruler, middle: float, reach: float, is_straight: bool) -> tuple[int, int]:
    is_lengthwise = is_straight and reach > 2 * NEAR_PIXELS
    reach += -NEAR_PIXELS if is_lengthwise else NEAR_PIXELS
    return ruler.line_at(round(middle - reach)), ruler.line_at(round(middle + reach))
