"""Where a shape lies, in pixels and in cells.

A point is a complex number: across is real, and down is imaginary. Multiplying then turns it.
"""

from __future__ import annotations

from typing import NamedTuple

from xlmaze.hosts.xlsx.spacing import Ruler
from xlmaze.model.address import Area, Cell

# A line that was drawn by hand along the edge of a cell misses it by about this much.
NEAR_PIXELS = 2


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


class Grid(NamedTuple):
    """Converts between a sheet's cells and its pixels."""

    rows: Ruler
    columns: Ruler

    def corner_of(self, cell: Cell) -> complex:
        return complex(self.columns.start(cell.column), self.rows.start(cell.row))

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
