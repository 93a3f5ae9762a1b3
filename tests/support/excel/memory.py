"""Documents held by openpyxl. Fills change property by property, as they do in Excel."""

from copy import copy

import openpyxl
from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Color, PatternFill, Side
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange

PATTERNS = {"none": None, "solid": "solid", "grid": "lightGrid"}
LOOK = ("font", "fill", "border", "alignment")


class MemoryDocument:
    def __init__(self, path):
        if path:
            with open(path, "rb") as stream:  # noqa: PTH123 (by name, .xls would be refused)
                self.book = openpyxl.load_workbook(stream)
        else:
            self.book = openpyxl.Workbook()
            self.book.active.title = "Sheet1"

    def titles(self):
        return self.book.sheetnames

    def is_visible(self, title):
        return self.book[title].sheet_state == "visible"

    def is_protected(self, title):
        return self.book[title].protection.sheet

    def save(self, path):
        self.book.save(path)

    def close(self):
        del self.book

    def _cells(self, title, areas):
        return [self.book[title].cell(*place) for area in areas for place in CellRange(area).cells]

    def fills(self, title, area):
        cells = (c for c in self._cells(title, [area]) if c.fill.fill_type == "solid")
        return {cell.coordinate: str(cell.fill.fgColor.rgb)[-6:] for cell in cells}

    def set_fill(self, title, areas, aspect, value):
        for cell in self._cells(title, areas):
            cell.fill = _changed(copy(cell.fill), aspect, value)

    def set_value(self, title, address, value):
        self.book[title][address] = value.removeprefix("'") if isinstance(value, str) else value

    def set_wall(self, title, left, right, present):
        for address, side in ((left, "right"), (right, "left")):
            border = copy(self.book[title][address].border)
            setattr(border, side, Side("medium" if present else None))
            self.book[title][address].border = border

    def _ranked(self, title):
        pairs = [
            (str(b.sqref), r) for b in self.book[title].conditional_formatting for r in b.rules
        ]
        return sorted(pairs, key=lambda pair: pair[1].priority)

    def _rank(self, title, pairs):
        self.book[title].conditional_formatting = ConditionalFormattingList()
        for priority, (areas, rule) in enumerate(pairs, 1):
            rule.priority = priority
            self.book[title].conditional_formatting.add(areas, rule)

    def rules(self, title):
        return [
            rule.formula[0] if rule.type == "expression" else None
            for _, rule in self._ranked(title)
        ]

    def add_rule(self, title, areas, formula, color, is_first, stops=False):
        fill = PatternFill(bgColor=f"FF{color}")
        new = [(" ".join(areas), FormulaRule([formula], stopIfTrue=stops or None, fill=fill))]
        self._rank(title, new + self._ranked(title) if is_first else self._ranked(title) + new)

    def delete_rule(self, title, number):
        self._rank(title, [pair for n, pair in enumerate(self._ranked(title), 1) if n != number])

    def add_name(self, title, name, formula):
        self.book[title].defined_names[name] = DefinedName(name, attr_text=formula, hidden=True)

    def names(self, title):
        return sorted(self.book[title].defined_names)

    def delete_name(self, title, name):
        del self.book[title].defined_names[name]

    def add_sheet(self, title, position):
        self.book.create_sheet(title, position)

    def import_sheet(self, other, title, new_title, position):
        source, sheet = other.book[title], self.book.create_sheet(new_title, position)
        self.copy_cells(new_title, other, title, source.dimensions)
        self._rank(new_title, [(areas, copy(rule)) for areas, rule in other._ranked(title)])
        sheet.defined_names.update(source.defined_names)
        for merge in source.merged_cells.ranges:
            sheet.merge_cells(merge.coord)

    def copy_cells(self, title, other, source_title, area):
        for old, new in zip(
            other._cells(source_title, [area]), self._cells(title, [area]), strict=True
        ):
            new.value = old.value
            for aspect in LOOK:
                setattr(new, aspect, copy(getattr(old, aspect)))


def _changed(fill, aspect, value):
    if aspect == "pattern":
        if fill.fill_type == "solid" and value != "solid":
            fill.fgColor, fill.bgColor = Color(), fill.fgColor
        fill.fill_type = PATTERNS[value]
        return fill if fill.fill_type else PatternFill()
    fill.fill_type = fill.fill_type or "solid"
    is_front = fill.fill_type == "solid" or aspect.startswith("pattern_")
    kind, layer = aspect.removeprefix("pattern_"), "fgColor" if is_front else "bgColor"
    if kind == "tint_and_shade":
        color = copy(getattr(fill, layer))
        color.tint = value
    elif kind == "theme_color":
        color = Color(theme=value - 1)
    elif kind == "color_index":
        color = Color(indexed=64 if value < 0 else value + 7)
    else:
        color = Color(f"FF{value}")
    setattr(fill, layer, color)
    return fill
