"""What lies over a sheet's cells: shapes, pictures and comments."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from xlmaze.errors import XlmazeError
from xlmaze.hosts.boxes import Box, Grid
from xlmaze.hosts.shapes import Form, Found, Shape, called, comment
from xlmaze.hosts.xlsx import spacing
from xlmaze.hosts.xlsx.anchors import box_of, box_of_member
from xlmaze.hosts.xlsx.markup import Node
from xlmaze.hosts.xlsx.package import Package, links_part
from xlmaze.hosts.xlsx.sheet import SheetPart
from xlmaze.model.address import WHOLE_SHEET, Area
from xlmaze.model.snapshot import Snapshot, Sticker, Unread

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
                yield from _shape(shape, box_of(shape, anchor, grid), grid)
            except _FAULTS:
                yield Unread(_rough_area(anchor), called("damaged shape", _name(shape)))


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


def _shape(shape: Node, box: Box, grid: Grid) -> Found:
    if shape.name == "grpSp":
        for member in filter(matters, _chosen(shape.children, but=_GROUP_PARTS)):
            yield from _shape(member, box_of_member(member, shape, box), grid)
    elif shape.name in ("sp", "cxnSp", "pic"):
        form = _form(shape)
        yield from Shape(form, box, _name(shape), _words(shape), _way(shape, form)).read(grid)
    else:
        kind = "ink" if shape.name == "contentPart" else "object"
        yield Unread(grid.touched(box), called(kind, _name(shape)))


def _form(shape: Node) -> Form:
    preset = _preset(shape)
    if shape.name == "pic" or shape.all("spPr", "blipFill"):
        return "picture"
    if shape.name == "cxnSp" or _LINE.fullmatch(preset):
        if shape.all("spPr", "ln", "noFill"):
            return "unseen"
        return "line" if preset in _STRAIGHT_LINES else "curve"
    is_filled = _is_painted(shape.all("spPr", "*"), shape.all("style", "fillRef"))
    if not is_filled and not _is_painted(shape.all("spPr", "ln", "*"), shape.all("style", "lnRef")):
        return "unseen"
    if _RECTANGLE.fullmatch(preset):
        return "rectangle" if is_filled else "outline"
    return "figure" if preset else "freeform"


def _way(shape: Node, form: Form) -> complex:
    """A line runs from its head at the top left to its tail at the bottom right."""
    heads = [end.name for end in shape.all("spPr", "ln", "*") if end.get("type") in _ARROWHEADS]
    if form == "line" and len(heads) == 1:
        return 1 + 1j if heads == ["tailEnd"] else -1 - 1j
    return _BLOCK_ARROWS.get(_preset(shape), 0) if form == "figure" else 0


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


def _is_painted(properties: list[Node], styles: list[Node]) -> bool:
    """Whether a fill or an outline shows. The shape's own setting overrides its style's."""
    for setting in properties:
        if setting.name in _FILLS:
            return setting.name != "noFill"
    return any(style.get("idx") != "0" for style in styles)
