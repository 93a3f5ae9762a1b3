"""What lies over the cells of an .ods: comments, pictures and shapes.

A point is a complex number, x + y * 1j in pixels, so that a multiplication turns it.
"""

import cmath
import math
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from xlmaze.hosts.ods.content import Band, Table
from xlmaze.hosts.ods.styles import Styles, to_pixels
from xlmaze.hosts.xlsx.markup import Node
from xlmaze.model.address import WHOLE_SHEET, Area
from xlmaze.model.snapshot import Sticker, Unread

_USUAL_PIXELS = {"row-height": 17.0, "column-width": 85.0}  # LibreOffice's
_LARGEST_MARK = 3.5  # cells each way
_THIN = 4  # a shape that is so many times longer than wide may be a wall
_REACH = 0.1  # of a cell, so that a line on an edge touches the cells on both sides
_STRAIGHT = math.cos(math.radians(30))  # an arrow further off than this points no one way
_NO_SKEW = 0.01  # radians
_ARROWS = {"→": 1, "←": -1, "↓": 1j, "↑": -1j}
_HEADINGS = {"right": 1, "left": -1, "down": 1j, "up": -1j}
_BLOCK_ARROW = re.compile("(?:striped|notched)?(right|left|down|up)arrow")
_LINE = re.compile(r"line|measure|(straight|bent|curved)?connector\d?|msospt(20|3[2-9]|40)")
_RECTANGLES = ("rect", "rectangle", "frame")
_FREEFORMS = ("polyline", "polygon", "path", "arc", "nonprimitive", "msospt0", "msospt100", "")
_TRANSFORM = re.compile(r"(\w+)\s*\(([^)]*)\)")


class _Axis:
    """Converts between pixels and rows, or columns. Both count from 0 at the sheet's edge."""

    def __init__(self, bands: Sequence[Band], styles: Styles, size: str, on_page: bool) -> None:
        family, usual = f"table-{size.partition('-')[0]}", _USUAL_PIXELS[size]
        self._cells, self._pixels, self._sizes = [0], [0.0], []
        for band in bands:
            # A shape that is anchored to a cell is saved as if nothing were hidden.
            is_gone = band.hidden and on_page
            each = 0 if is_gone else styles.pixels(family, band.style, size) or usual
            self._sizes.append(each)
            self._cells.append(band.last)
            self._pixels.append(self._pixels[-1] + each * band.size)
        self._sizes.append(usual)

    def to_pixels(self, cells: int) -> float:
        at = bisect_right(self._cells, cells) - 1
        return self._pixels[at] + (cells - self._cells[at]) * self._sizes[at]

    def span(self, places: Sequence[float]) -> tuple[float, float]:
        return self._to_cells(max(min(places), 0)), self._to_cells(max(*places, 0))

    def _to_cells(self, pixels: float) -> float:
        at = bisect_right(self._pixels, pixels) - 1
        return self._cells[at] + (pixels - self._pixels[at]) / self._sizes[at]


def read_drawings(table: Table, styles: Styles) -> Iterator[Sticker | Unread]:
    axes: dict[bool, tuple[_Axis, _Axis]] = {}
    is_mirrored = styles.is_right_to_left(table.node.get("style-name"))
    for anchor, drawing in table.drawings:
        if anchor and drawing.name == "annotation":
            if words := _words(drawing):
                yield Sticker(anchor, words, f"the comment on {anchor}")
            continue
        on_page = anchor is None
        if on_page not in axes:
            axes[on_page] = (
                _Axis(table.rows, styles, "row-height", on_page),
                _Axis(table.columns, styles, "column-width", on_page),
            )
        is_repeated = anchor is not None and anchor.size > 1
        for node in _members(drawing):
            shape = _Shape(node, styles)
            if is_mirrored or is_repeated or not shape.points:
                yield Unread(WHOLE_SHEET, shape.name, shape.kind not in ("picture", "text box"))
            elif found := shape.read(anchor or WHOLE_SHEET, *axes[on_page]):
                yield found


def _members(node: Node) -> Iterator[Node]:
    """The shapes in a group or a link, or else the shape itself. Charts and controls are none."""
    if node.name in ("g", "a"):
        for child in node.children:
            yield from _members(child)
    elif node.name != "control" and not node.find("object") and not node.find("object-ole"):
        yield node


def _words(node: Node) -> str:
    return "\n".join(paragraph.text for paragraph in node.walk("p")).strip()


class _Shape:
    def __init__(self, node: Node, styles: Styles) -> None:
        self._node, self._style = node, styles.graphic(node.get("style-name"))
        self._geometry = node.find("enhanced-geometry") or Node("", {})
        outline = self._geometry.get("type") if node.name == "custom-shape" else node.name
        # LibreOffice's own "right-arrow" and Excel's "ooxml-rightArrow" become the same.
        self._outline = outline.removeprefix("ooxml-").replace("-", "").lower()
        self._words = _words(node)
        if _LINE.fullmatch(self._outline):
            self.kind = "line"
        elif self._words:
            self.kind = "text box"
        else:
            self.kind = "picture" if node.find("image") else "shape"
        title = node.get("name")
        self.name = f'the {self.kind} "{title}"' if title else f"an unnamed {self.kind}"
        end_cell = node.get("end-cell-address").rpartition(".")[2]
        self._end_cell = None if node.get("transform") else Area.read(end_cell)
        try:
            self._end_offset = _point(node.get("end-x", "0"), node.get("end-y", "0"))
            self.points = [_transformed(point, node.get("transform")) for point in self._corners()]
        except ValueError:
            self.points = []

    def _corners(self) -> list[complex]:
        """Clockwise from the top left, as it was drawn. A line starts at the first."""
        node = self._node
        if node.get("x1"):
            start = _point(node.get("x1"), node.get("y1"))
            end = _point(node.get("x2"), node.get("y2"))
        else:
            start = _point(node.get("x", "0pt"), node.get("y", "0pt"))
            end = start + _point(node.get("width"), node.get("height"))
        left, top, right, bottom = start.real, start.imag, end.real, end.imag
        if self._geometry.flag("mirror-horizontal"):
            left, right = right, left
        if self._geometry.flag("mirror-vertical"):
            top, bottom = bottom, top
        pairs = ((left, top), (right, top), (right, bottom), (left, bottom))
        return [complex(x, y) for x, y in pairs]

    def read(self, anchor: Area, rows: _Axis, columns: _Axis) -> Sticker | Unread | None:
        origin = _corner_of(anchor, rows, columns)
        points = [origin + point for point in self.points]
        if self._end_cell:  # it stretches with the cells, whatever size it was saved with
            start = complex(min(p.real for p in points), min(p.imag for p in points))
            points = [start, _corner_of(self._end_cell, rows, columns) + self._end_offset]
        top, bottom = rows.span([point.imag for point in points])
        left, right = columns.span([point.real for point in points])
        is_small = max(bottom - top, right - left) <= _LARGEST_MARK
        covered = _area(_mostly(top, bottom), _mostly(left, right))
        if self.kind == "text box":
            return Sticker(covered, self._words, self.name)
        if self.kind == "picture":
            return Sticker(covered, "", self.name) if is_small else None
        if self._style.get("stroke") == self._style.get("fill") == "none":
            return None
        if (heading := self._heading()) and (is_small or self.kind != "line"):
            for arrow, way in _ARROWS.items():
                if (heading / way).real >= abs(heading) * _STRAIGHT:
                    return Sticker(covered, arrow, self.name)
            return Unread(covered, self.name, may_be_wall=False)
        if is_small and not self._is_like_a_wall():
            return Sticker(covered, "", self.name)
        return Unread(_area(_touched(top, bottom), _touched(left, right)), self.name)

    def _heading(self) -> complex:
        """Where it points, or 0 if it is no arrow."""
        first, second, opposite, last = self.points
        if self.kind == "line":
            heads = bool(self._style.get("marker-end")) - bool(self._style.get("marker-start"))
            return (opposite - first) * heads
        if match := _BLOCK_ARROW.fullmatch(self._outline):
            way = _HEADINGS[match[1]]
            return (second - first) * way.real + (last - first) * way.imag
        return 0

    def _is_like_a_wall(self) -> bool:
        first, second, _, last = self.points
        short, long = sorted((abs(second - first), abs(last - first)))
        is_thin = long >= _THIN * short
        return is_thin or self.kind == "line" or self._outline in _RECTANGLES + _FREEFORMS


def _corner_of(area: Area, rows: _Axis, columns: _Axis) -> complex:
    return complex(columns.to_pixels(area.left - 1), rows.to_pixels(area.top - 1))


def _point(x: str, y: str = "0pt") -> complex:
    return complex(to_pixels(x), to_pixels(y))


def _transformed(point: complex, transform: str) -> complex:
    """Raises ValueError for anything but a turn or a shift."""
    for step, arguments in _TRANSFORM.findall(transform):
        first, *rest = arguments.replace(",", " ").split()
        if step == "translate":
            point += _point(first, *rest[:1])
        elif step == "rotate" and math.isfinite(float(first)):
            point *= cmath.rect(1, -float(first))
        elif not step.startswith("skew") or abs(float(first)) > _NO_SKEW:
            raise ValueError(step)
    return point


def _mostly(start: float, end: float) -> tuple[int, int]:
    first, last = round(start) + 1, round(end)
    middle = int((start + end) / 2) + 1
    return min(first, middle), max(last, middle)


def _touched(start: float, end: float) -> tuple[int, int]:
    return math.floor(start - _REACH) + 1, math.ceil(end + _REACH)


def _area(rows: tuple[int, int], columns: tuple[int, int]) -> Area:
    area = Area(rows[0], columns[0], rows[1], columns[1])
    return area & WHOLE_SHEET or area
