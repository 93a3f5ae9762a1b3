"""The pictures and comments of an openpyxl `Worksheet`. It keeps no shapes or text boxes."""

from collections.abc import Iterable, Iterator
from typing import Any

from openpyxl.utils import column_index_from_string
from openpyxl.xml.functions import tostring

from xlmaze.hosts.boxes import Box, Grid
from xlmaze.hosts.shapes import Shape, comment
from xlmaze.hosts.xlsx import drawings, markup
from xlmaze.hosts.xlsx.anchors import box_of
from xlmaze.hosts.xlsx.spacing import USUAL_COLUMN_PIXELS, USUAL_ROW_POINTS, Ruler
from xlmaze.limits import SHEET_COLUMNS, SHEET_ROWS
from xlmaze.model.address import Area, Cell
from xlmaze.model.snapshot import DIGIT_PIXELS, POINTS_PER_PIXEL, Sticker


def stickers(sheet: Any, commented: Iterable[Any]) -> Iterator[Sticker]:
    grid = Grid(_rows(sheet), _columns(sheet))
    for number, image in enumerate(sheet._images, 1):
        name = f"Image {number}"  # as openpyxl will call it when it saves
        if isinstance(image.anchor, str):
            corner = grid.corner_of(Cell.parse(image.anchor))
            box = Box.upright(corner, complex(image.width, image.height))
        else:
            anchor = markup.parse(tostring(image.anchor.to_tree()))
            if not all(map(drawings.matters, anchor.all("pic"))):
                continue
            name = next((about.get("name") for about in anchor.walk("cNvPr")), name)
            box = box_of(anchor, anchor, grid)
        found = Shape("picture", box, name).read(grid)
        yield from (each for each in found if isinstance(each, Sticker))
    for cell in commented:
        yield from comment(Area.at(Cell(cell.row, cell.column)), cell.comment.text or "")


def _rows(sheet: Any) -> Ruler:
    usual = sheet.sheet_format.defaultRowHeight or USUAL_ROW_POINTS
    heights = {
        number: 0 if row.hidden else round((row.height or usual) / POINTS_PER_PIXEL)
        for number, row in sheet.row_dimensions.items()
    }
    return Ruler(round(usual / POINTS_PER_PIXEL), heights, SHEET_ROWS)


def _columns(sheet: Any) -> Ruler:
    usual = (sheet.sheet_format.defaultColWidth or 0) * DIGIT_PIXELS or USUAL_COLUMN_PIXELS
    widths: dict[int, int] = {}
    for run in sheet.column_dimensions.values():
        first = run.min or column_index_from_string(run.index)
        pixels = 0 if run.hidden else round(run.width * DIGIT_PIXELS or usual)
        widths |= dict.fromkeys(range(first, (run.max or first) + 1), pixels)
    return Ruler(round(usual), widths, SHEET_COLUMNS)
