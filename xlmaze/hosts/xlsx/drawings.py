"""What lies over a sheet's cells: shapes, pictures and comments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from xlmaze.errors import XlmazeError
from xlmaze.hosts.xlsx import spacing
from xlmaze.hosts.xlsx.boxes import Box, Grid, transform_of
from xlmaze.hosts.xlsx.markup import Node
from xlmaze.hosts.xlsx.package import Package, links_part
from xlmaze.hosts.xlsx.sheet import SheetPart
from xlmaze.model.address import WHOLE_SHEET, Area
from xlmaze.model.snapshot import Snapshot, Sticker, Unread

Found = Iterator[Sticker | Unread]

# The most cells each way. A larger picture is a logo or a background.
PICTURE_CELLS, SYMBOL_CELLS = 3, 2
# A longer line with an arrowhead may as well be a wall, or lead from a note to a cell.
ARROW_CELLS = 4
# A shape that is more times as long as it is wide is a bar, not a symbol.
COMPACT_RATIO = 4
# An arrow that strays further from a row or column, about 30 degrees, points along neither.
ARROW_SLOPE = 0.6

_FAULTS = (XlmazeError, KeyError, ValueError, OverflowError)
_ANCHOR_PARTS = ("from", "to", "pos", "ext", "clientData")
_GROUP_PARTS = ("nvGrpSpPr", "grpSpPr", "extLst")
_FILLS = ("noFill", "solidFill", "gradFill", "pattFill", "blipFill", "grpFill")
_STRAIGHT_LINES = ("line", "straightConnector1")
_LINE = re.compile(r"line(Inv)?|arc|\w+Connector\d|(left|right)Brac(e|ket)")
_RECTANGLE = re.compile(r"rect|\w+Rect|flowChart(Alternate)?Process")
_ARROWHEADS = ("arrow", "triangle", "stealth")
_BLOCK_ARROWS = {
    "upArrow": -1j,
    "downArrow": 1j,
    "leftArrow": -1,
    "rightArrow": 1,
    "notchedRightArrow": 1,
    "stripedRightArrow": 1,
    "chevron": 1,
    "homePlate": 1,
}
# A cell that holds a picture is stored as this error, with a rich value's number in `vm`.
_PICTURE_CELL = re.compile(rb'<c r="(\w+)"[^>]* vm="\d+"[^>]*><v>#VALUE!<')
_AUTHOR = re.compile(r"\A[^\n]*:\n(?=\s*\S)")
# The twin of a threaded comment has a notice, and then each post indented under a heading.
_FIRST_POST = re.compile(r"\[.*?:\n[ \t]+(.*?)(?:\n[^\n]*:\n[ \t]|\Z)", re.DOTALL)


def with_drawings(sheet: SheetPart, package: Package, part: str) -> Snapshot:
    """The snapshot of the sheet that is stored in `part`, with all that lies over its cells."""
    found: list[Sticker | Unread] = list(_pictures_in_cells(sheet))
    try:
        found += _drawing(sheet, package, part)
    except _FAULTS:
        found.append(Unread(WHOLE_SHEET, "the sheet's damaged shapes or pictures"))
    try:
        found += _comments(package, part)
    except _FAULTS:
        found.append(Unread(WHOLE_SHEET, "the sheet's damaged comments", may_be_wall=False))
    return replace(
        sheet.snapshot,
        stickers=[each for each in found if isinstance(each, Sticker)],
        unread=[each for each in found if isinstance(each, Unread)],
    )


def comment(area: Area, text: str) -> Iterator[Sticker]:
    """Without its author's name, or the replies to it. Nothing if it has no words."""
    text = text.replace("_x000D_", "").replace("\r\n", "\n")
    post = _FIRST_POST.match(text)
    if words := (post[1] if post else _AUTHOR.sub("", text)).strip():
        yield Sticker(area, words, f"the comment on {area.corner}")


def picture(area: Area, name: str) -> Iterator[Sticker]:
    """Nothing if it is large."""
    if max(area.shape) <= PICTURE_CELLS:
        yield Sticker(area, "", _called("picture", name))


def _pictures_in_cells(sheet: SheetPart) -> Found:
    if b" vm=" in sheet.data:
        for address in _PICTURE_CELL.findall(sheet.data):
            if area := Area.read(address.decode()):
                yield Sticker(area, "", f"the picture in {area.corner}")


def _comments(package: Package, part: str) -> Found:
    links = package.links(part).values() if links_part(part) in package else ()
    for link in links:
        if link.kind == "comments":
            for note in package.xml(link.part).all("commentList", "comment"):
                runs = note.all("text", "t") + note.all("text", "r", "t")
                yield from comment(Area.parse(note.get("ref")), "".join(run.text for run in runs))


def _drawing(sheet: SheetPart, package: Package, part: str) -> Found:
    for drawing in sheet.frame.all("drawing"):
        link_id = next((v for k, v in drawing.attributes.items() if k.endswith(":id")), "")
        root = package.xml(package.links(part)[link_id].part)
        shapes = [
            (anchor, shape)
            for anchor in _chosen(root.children, but=("extLst",))
            for shape in filter(matters, _chosen(anchor.children, but=_ANCHOR_PARTS))
        ]
        if not shapes:
            continue  # measuring the rows takes a pass over the whole sheet
        grid = Grid(*spacing.rulers(sheet))
        for anchor, shape in shapes:
            try:
                yield from _shape(shape, grid.box(anchor, transform_of(shape)), grid)
            except _FAULTS:
                yield Unread(_rough_area(anchor), _called("damaged shape", _name(shape)))


def _chosen(nodes: Iterable[Node], but: tuple[str, ...]) -> Iterator[Node]:
    """Of alternatives, only the first: the others stand in for it in older programs."""
    for node in nodes:
        if node.name == "AlternateContent":
            for choice in node.children[:1]:
                yield from _chosen(choice.children, but)
        elif node.name not in but:
            yield node


def _rough_area(anchor: Node) -> Area:
    """The cells that a damaged anchor names, if it names both corners."""
    try:
        top, bottom = sorted(int(row.text) + 1 for row in anchor.all("*", "row"))
        left, right = sorted(int(column.text) + 1 for column in anchor.all("*", "col"))
    except ValueError:
        return WHOLE_SHEET
    return Area(top, left, bottom, right).grown(1) & WHOLE_SHEET or WHOLE_SHEET


def matters(shape: Node) -> bool:
    """Charts and slicers (the frames), buttons, form controls and hidden shapes do not."""
    if shape.name == "graphicFrame" or shape.get("macro"):
        return False
    about = _about(shape)
    return not about.flag("hidden") and not any(about.walk("compatExt"))


def _about(shape: Node) -> Node:
    return next(shape.walk("cNvPr"), shape)


def _name(shape: Node) -> str:
    return _about(shape).get("name")


def _called(kind: str, name: str) -> str:
    return f'the {kind} "{name}"' if name else f"the {kind} with no name"


def _shape(shape: Node, box: Box, grid: Grid) -> Found:
    # Hiding its rows or columns leaves a shape with no height or width.
    has_room = bool(box.right and box.down)
    if shape.name == "grpSp":
        for member in filter(matters, _chosen(shape.children, but=_GROUP_PARTS)):
            yield from _shape(member, box.of_member(shape, member), grid)
    elif shape.name not in ("sp", "cxnSp", "pic"):
        kind = "ink" if shape.name == "contentPart" else "object"
        yield Unread(grid.touched(box), _called(kind, _name(shape)))
    elif words := _words(shape):
        if has_room:
            kind = "text box" if _preset(shape) == "rect" else "shape"
            yield Sticker(grid.covered(box), words, _called(kind, _name(shape)))
        if _is_line(shape):
            yield from _line(shape, box, grid)
        else:
            yield from _arrow(shape, box, grid, _BLOCK_ARROWS.get(_preset(shape), 0))
    elif shape.name == "pic" or shape.all("spPr", "blipFill"):
        if has_room:
            yield from picture(grid.covered(box), _name(shape))
    elif _is_line(shape):
        yield from _line(shape, box, grid)
    else:
        yield from _figure(shape, box, grid)


def _words(shape: Node) -> str:
    lines = (
        "".join("\n" if run.name == "br" else _text(run) for run in paragraph.children)
        for paragraph in shape.all("txBody", "p")
    )
    return "\n".join(lines).strip()


def _text(run: Node) -> str:
    return "".join(piece.text for piece in run.all("t"))


def _preset(shape: Node) -> str:
    """DrawingML's name for its form. A freeform has none."""
    return next((form.get("prst") for form in shape.all("spPr", "prstGeom")), "")


def _is_line(shape: Node) -> bool:
    return shape.name == "cxnSp" or bool(_LINE.fullmatch(_preset(shape)))


def _is_painted(properties: list[Node], styles: list[Node]) -> bool:
    """Whether a fill or an outline shows. The shape's own setting overrides its style's."""
    for setting in properties:
        if setting.name in _FILLS:
            return setting.name != "noFill"
    return any(style.get("idx") != "0" for style in styles)


def _line(shape: Node, box: Box, grid: Grid) -> Found:
    if shape.all("spPr", "ln", "noFill"):
        return
    is_straight = _preset(shape) in _STRAIGHT_LINES
    heads = [end.name for end in shape.all("spPr", "ln", "*") if end.get("type") in _ARROWHEADS]
    if is_straight and len(heads) == 1 and max(grid.covered(box).shape) <= ARROW_CELLS:
        # A line runs from its head at the top left to its tail at the bottom right.
        way = 1 + 1j if heads == ["tailEnd"] else -1 - 1j
        if arrow := _arrow(shape, box, grid, way):
            yield from arrow
            return
    yield Unread(grid.touched(box, is_straight), _called("line shape", _name(shape)))


def _figure(shape: Node, box: Box, grid: Grid) -> Found:
    """A shape with no words that is neither a line nor a picture."""
    is_filled = _is_painted(shape.all("spPr", "*"), shape.all("style", "fillRef"))
    if not is_filled and not _is_painted(shape.all("spPr", "ln", "*"), shape.all("style", "lnRef")):
        return
    preset, name, area = _preset(shape), _name(shape), grid.covered(box)
    short, long = sorted((abs(box.right), abs(box.down)))
    if arrow := _arrow(shape, box, grid, _BLOCK_ARROWS.get(preset, 0)):
        yield from arrow
    elif _RECTANGLE.fullmatch(preset):
        # Of an empty frame, only the sides can be in the way.
        parts = [box] if is_filled else box.sides
        for cells in dict.fromkeys(grid.touched(part, is_straight=True) for part in parts):
            yield Unread(cells, _called("rectangle shape", name))
    elif preset and max(area.shape) <= SYMBOL_CELLS and long < COMPACT_RATIO * short:
        yield Sticker(area, "", _called("shape", name))
    else:
        yield Unread(grid.touched(box), _called("shape" if preset else "freeform shape", name))


def _arrow(shape: Node, box: Box, grid: Grid, way: complex) -> list[Sticker]:
    """`way` is where it points before it is turned. Nothing if that ends up aslant, or is 0."""
    way = box.vector(way)
    if abs(way.imag) < ARROW_SLOPE * abs(way.real):
        sign = "→" if way.real > 0 else "←"
    elif abs(way.real) < ARROW_SLOPE * abs(way.imag):
        sign = "↓" if way.imag > 0 else "↑"
    else:
        return []
    return [Sticker(grid.covered(box), sign, _called("arrow", _name(shape)))]
