"""Lays each maze out on a sheet of its own that prints as one page."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np

from xlmaze.drawing import cellgrid
from xlmaze.drawing.paper import Paper, Setup
from xlmaze.drawing.view import PALETTE, WALL, View
from xlmaze.model.address import WHOLE_SHEET
from xlmaze.model.paint import Paint
from xlmaze.model.snapshot import BLANK, POINTS_PER_PIXEL, Font, Look, Snapshot
from xlmaze.spreadsheetml.book import Book

INK, FAINT = PALETTE[WALL], "6B7280"
_PAPER_CODES = {"a4": 9, "letter": 1}
# What both papers can print inside their margins, in pixels.
_PAGE_SHORT, _PAGE_LONG = 680, 900
_LARGEST_CELL, _SMALLEST_CELL = 56, 3
_COMFORTABLE_CELL, _COMFORTABLE_NUMBERED_CELL = 20, 26
# A maze this much wider than it is tall turns the page.
_WIDE = 1.15
# Excel shrinks a page to a tenth at most.
_MOST_SHRINK = 10
_CAPTION = Font(20, INK, bold=True, is_heading=True)
_FOOTNOTE = Font(9, FAINT, is_heading=True)
_SMALLEST_POINTS, _MOST_ENLARGED, _LINE_SPACING = 6, 4, 2.2
# Pixels that an average letter takes for each point of its size.
_POINT_WIDTH = 0.72


class Page:
    """A maze in square cells, with a margin of one cell and its words above and below."""

    def __init__(self, title: str, view: View) -> None:
        area = view.maze.area
        rows, columns = area.shape[0] + 3, area.shape[1] + 2
        self._is_wide = columns > _WIDE * rows and columns * _LARGEST_CELL > _PAGE_SHORT
        width, height = (_PAGE_LONG, _PAGE_SHORT) if self._is_wide else (_PAGE_SHORT, _PAGE_LONG)
        fitting = min(width / columns, height / rows)
        self._pixels = pixels = _cell_pixels(fitting, view.numbers is not None)
        # Words keep their size on paper when the page is shrunk.
        self._enlarged = min(max(1, pixels / fitting), _MOST_ENLARGED)
        self._printed = area.grown(1) & WHOLE_SHEET or area
        self.snapshot = replace(
            cellgrid.snapshot(title, view, pixels),
            column_widths=[(1, self._printed.right, pixels)],
            row_heights=dict.fromkeys(range(self._printed.top, self._printed.bottom + 1), pixels),
        )
        if view.caption and area.top > 1:
            self.snapshot = self._with_words(self._printed.top, view.caption, _CAPTION)
        if view.footnote:
            self._printed = self._printed._replace(bottom=self._printed.bottom + 1)
            self.snapshot = self._with_words(self._printed.bottom, view.footnote, _FOOTNOTE)

    def set_up(self, sheet: Any, paper: Paper) -> None:
        """Tell XlsxWriter's sheet how to print."""
        sheet.hide_gridlines(2)
        sheet.set_paper(_PAPER_CODES[paper.name])
        if self._is_wide:
            sheet.set_landscape()
        sheet.set_margins(left=0.55, right=0.55, top=0.7, bottom=0.6)
        sheet.center_horizontally()
        sheet.center_vertically()
        sheet.fit_to_pages(1, 1)
        sheet.print_area(str(self._printed))

    def _with_words(self, row: int, text: str, font: Font) -> Snapshot:
        """Centred across the cells, not merged: merged cells get in the way of editing."""
        line = self._printed._replace(top=row, bottom=row)
        wanted = font.points * self._enlarged
        fitted = line.size * self._pixels / (_POINT_WIDTH * _width(text))
        font = font._replace(points=round(max(_SMALLEST_POINTS, min(wanted, fitted))))
        keys = line.keys_of(np.arange(line.size))
        sheet = self.snapshot.with_stored(keys)
        at = np.searchsorted(sheet.keys, keys)
        at = at[sheet.value_ids[at] == BLANK]  # an S or a G outside the maze stays
        sheet.look_ids[at] = len(sheet.looks)
        sheet.value_ids[at[0]] = len(sheet.values)
        return replace(
            sheet,
            looks=[*sheet.looks, Look(font=font)],
            values=[*sheet.values, text],
            row_heights={**sheet.row_heights, row: wanted * _LINE_SPACING / POINTS_PER_PIXEL},
        )


def write(
    stream: BinaryIO,
    views: Mapping[str, View],
    setup: Setup,
) -> None:
    """`views` is by the name of the sheet."""
    write_pages(stream, (Page(title, view) for title, view in views.items()), setup)


def write_pages(
    stream: BinaryIO,
    pages: Iterable[Page],
    setup: Setup,
    paints: Sequence[Paint] = (),
) -> None:
    book = Book()
    for name, value in setup.properties.items():
        book.writer.set_custom_property(name, value)
    for page in pages:
        page.set_up(book.add_sheet(page.snapshot, paints), setup.paper)
    book.write(stream)


def _cell_pixels(fitting: float, is_numbered: bool) -> int:
    """What fits the page; or more, to be legible on screen, where printing can shrink it."""
    comfortable = _COMFORTABLE_NUMBERED_CELL if is_numbered else _COMFORTABLE_CELL
    legible = min(comfortable, _MOST_SHRINK * fitting)
    return int(min(max(fitting, legible, _SMALLEST_CELL), _LARGEST_CELL))


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
