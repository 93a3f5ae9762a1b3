"""A sheet that is being drawn, and its making into an openpyxl worksheet."""

from copy import copy

from openpyxl import Workbook
from openpyxl.styles import Border, Font, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange

from .grid import FACING, STEPS, address, block, span, step

BLACK, WHITE = "000000", "FFFFFF"
THIN, MEDIUM, THICK = ("thin", BLACK), ("medium", BLACK), ("thick", BLACK)


def solid(color):
    return PatternFill("solid", fgColor="FF" + color, bgColor="FF" + color)


def border_of(pens):
    """A border from {side: (style, colour)}. The side "diagonal" crosses the cell out."""
    sides = {side: Side(style, color="FF" + color) for side, (style, color) in pens.items()}
    crossed = "diagonal" in pens
    return Border(**sides, diagonalUp=crossed, diagonalDown=crossed)


class Canvas:
    def __init__(self):
        self.values, self.fills, self.lines, self.inks = {}, {}, {}, {}
        self.merges, self.rules, self.names = [], [], {}
        self.hidden_rows, self.options = [], {}
        self.shift = 0, 0

    def fill(self, cells, color):
        self.fills.update(dict.fromkeys(cells, color))

    def write(self, cells, value):
        self.values.update(dict.fromkeys(cells, value))

    def write_rows(self, corner, rows):
        for row, values in enumerate(rows, corner[0]):
            for column, value in enumerate(values, corner[1]):
                self.values[row, column] = value

    def line(self, cell, side, pen=THIN, both=True):
        self.lines.setdefault(cell, {})[side] = pen
        near = step(cell, side)
        if both or FACING[side] in self.lines.get(near, ()):
            self.lines.setdefault(near, {})[FACING[side]] = pen

    def erase(self, cell, side):
        self.lines.get(cell, {}).pop(side, None)
        self.lines.get(step(cell, side), {}).pop(FACING[side], None)

    def cross(self, cell):
        self.lines.setdefault(cell, {})["diagonal"] = THIN

    def outline(self, cells, pen=THIN):
        inside = set(cells)
        for cell in cells:
            for side in STEPS:
                if step(cell, side) not in inside:
                    self.line(cell, side, pen, both=False)

    def box(self, area, pen=THIN, text=None):
        self.outline(block(*area), pen)
        if text:
            self.values[area[:2]] = text

    def grid(self, area, pen=THIN):
        for cell in block(*area):
            for side in STEPS:
                self.line(cell, side, pen, both=False)

    def table(self, corner, rows, pen=THIN, header="D9E1F2"):
        top, left = corner
        right = left + len(rows[0]) - 1
        self.write_rows(corner, rows)
        self.fill(block(top, left, top, right), header)
        if pen:
            self.grid((top, left, top + len(rows) - 1, right), pen)

    def to_sheet(self):
        book = Workbook()
        sheet, styles = book.active, {}
        for place in sorted({*self.values, *self.fills, *self.lines}):
            if min(place) < 1:
                continue
            cell = sheet.cell(*self._moved(place), self.values.get(place))
            pens = tuple(sorted(self.lines.get(place, {}).items()))
            look = self.fills.get(place), pens, self.inks.get(place)
            if look in styles:
                # Setting a fill or a border hashes it, which takes ten times as long.
                cell._style = copy(styles[look])
            elif any(look):
                _dress(cell, *look)
                styles[look] = cell._style
        for area in self.merges:
            sheet.merged_cells.add(CellRange(self._span(area)))
        for area, rule in self.rules:
            sheet.conditional_formatting.add(self._span(area), rule)
        for name, place in self.names.items():
            target = f"Sheet!${address(place).rstrip('0123456789')}${place[0]}"
            book.defined_names[name] = DefinedName(name, attr_text=target)
        for row in self.hidden_rows:
            sheet.row_dimensions[row].hidden = True
        return sheet

    def _moved(self, cell):
        return cell[0] + self.shift[0], cell[1] + self.shift[1]

    def _span(self, area):
        return span((*self._moved(area[:2]), *self._moved(area[2:])))


def _dress(cell, fill, pens, ink):
    if fill:
        cell.fill = solid(fill)
    if pens:
        cell.border = border_of(dict(pens))
    if ink:
        cell.font = Font(color="FF" + ink)
