"""The box of a shape, from its anchor and its transform in DrawingML."""

import cmath
import math

from xlmaze.hosts.boxes import Box, Grid
from xlmaze.hosts.xlsx.markup import Node
from xlmaze.hosts.xlsx.spacing import EMU_PER_PIXEL, Ruler

_UNITS_PER_DEGREE = 60_000
_NO_TRANSFORM = Node("xfrm", {})


def box_of(shape: Node, anchor: Node, grid: Grid) -> Box:
    if anchor.name == "absoluteAnchor":
        corner = _point(anchor, "pos") / EMU_PER_PIXEL
    else:
        corner = _marker(_child(anchor, "from"), grid)
    if anchor.name == "twoCellAnchor":
        size = _marker(_child(anchor, "to"), grid) - corner
    else:
        size = _size(anchor, "ext") / EMU_PER_PIXEL
    box, transform = Box.upright(corner, size), _transform_of(shape)
    if 45 <= _degrees(transform) % 180 < 135:
        # The anchor of a shape that lies more or less on its side is turned already.
        box = Box(box.middle, size.imag / 2, size.real / 2 * 1j)
    return _turned(box, transform)


def box_of_member(member: Node, group: Node, box: Box) -> Box:
    """`box` is that of the group, which has units of its own."""
    outer, inner = _transform_of(group), _transform_of(member)
    own = _turned(Box.upright(_point(inner, "off"), _size(inner, "ext")), inner)
    half = _size(outer, "chExt") / 2

    def scaled(vector: complex) -> complex:
        # A group of lines that lie end to end has no width, or no height.
        return box.vector(complex(vector.real / (half.real or 1), vector.imag / (half.imag or 1)))

    from_middle = own.middle - _point(outer, "chOff") - half
    return Box(box.middle + scaled(from_middle), scaled(own.right), scaled(own.down))


def _turned(box: Box, transform: Node) -> Box:
    """Flipped first, and then turned clockwise."""
    turn = cmath.rect(1, math.radians(_degrees(transform)))
    right = -box.right if transform.flag("flipH") else box.right
    down = -box.down if transform.flag("flipV") else box.down
    return Box(box.middle, right * turn, down * turn)


def _marker(marker: Node, grid: Grid) -> complex:
    numbers = {part.name: int(part.text) for part in marker.children}
    across = _pixel(grid.columns, numbers["col"] + 1, numbers.get("colOff", 0))
    down = _pixel(grid.rows, numbers["row"] + 1, numbers.get("rowOff", 0))
    return complex(across, down)


def _transform_of(shape: Node) -> Node:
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
