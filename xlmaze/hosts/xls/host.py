"""An .xls workbook as a host."""

from dataclasses import replace

import xlrd

from xlmaze.errors import DamagedError
from xlmaze.hosts.base import ReadOnly, SheetEntry, names_of_sheet
from xlmaze.hosts.xls.looks import read_looks
from xlmaze.hosts.xls.opening import faults_as_damage, open_book
from xlmaze.hosts.xls.overlays import find_unread, read_comments
from xlmaze.hosts.xls.sheet import area_of, read_sheet
from xlmaze.limits import check_area
from xlmaze.model.paint import name_formula
from xlmaze.model.snapshot import Snapshot

_WHOLE_BOOK = -1


class XlsHost(ReadOnly):
    """Reads every sheet at once, since xlrd only tells of a loaded sheet whether it is hidden."""

    left_out = "formulas, fonts, number formats, conditional formats, pictures and macros"

    def __init__(self, data: bytes) -> None:
        self._entries: list[SheetEntry] = []
        self._snapshots: dict[str, Snapshot] = {}
        with open_book(data) as book, faults_as_damage("a sheet cannot be read"):
            self._read(book)
        if len(self._snapshots) < len(self._entries):
            raise DamagedError("two sheets have the same name")

    def sheets(self) -> list[SheetEntry]:
        return self._entries

    def snapshot(self, title: str) -> Snapshot:
        return self._snapshots[title]

    def _read(self, book: xlrd.Book) -> None:
        looks, shared = read_looks(book), _definitions(book, _WHOLE_BOOK)
        book_names = {name.lower(): formula for name, formula in shared}
        cells = 0
        for place in range(book.nsheets):
            sheet = book.sheet_by_index(place)
            cells += sum(map(sheet.row_len, range(sheet.nrows)))
            check_area(cells, "the workbook", "Copy the maze's sheet to a new workbook.")
            names = names_of_sheet(sheet.name, shared, _definitions(book, place))
            self._entries.append(SheetEntry(sheet.name, not sheet.visibility, names))
            self._snapshots[sheet.name] = replace(
                read_sheet(sheet, looks),
                names=names,
                book_names=book_names,
                stickers=read_comments(sheet),
                unread=find_unread(sheet),
            )
            book.unload_sheet(place)


def _definitions(book: xlrd.Book, scope: int) -> list[tuple[str, str]]:
    """The names of one sheet, or the shared ones, each with its formula."""
    return [
        (f"_xlnm.{name.name}" if name.builtin else name.name, _formula(book, name.result))
        for name in book.name_obj_list
        if name.scope == scope and name.result
    ]


def _formula(book: xlrd.Book, result: xlrd.formula.Operand) -> str:
    if result.kind == xlrd.oSTRG and result.value is not None:
        return name_formula("", result.value)
    if result.kind == xlrd.oREF and len(result.value or ()) == 1:
        first_sheet, end_sheet, *edges = result.value[0].coords
        if 0 <= first_sheet < book.nsheets and end_sheet == first_sheet + 1:
            return name_formula(book.sheet_names()[first_sheet], area_of(*edges))
    return str(result.text)
