"""Lays mazes out on sheets, each of which prints as one page."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, BinaryIO

import numpy as np

from xlmaze.drawing import cellgrid, lettering, sizing, slots
from xlmaze.drawing.lettering import SPACE, EndMarks, Text
from xlmaze.drawing.paper import Paper, Setup
from xlmaze.drawing.sizing import Sizes
from xlmaze.drawing.slots import Slot
from xlmaze.drawing.view import PALETTE, WALL, View
from xlmaze.model.address import Area
from xlmaze.model.arrays import Ints
from xlmaze.model.paint import Cover, Paint
from xlmaze.model.snapshot import BLANK, Font
from xlmaze.spreadsheetml.book import Book

INK, FAINT = PALETTE[WALL], "6B7280"
_PAPER_CODES = {"letter": 1, "legal": 5, "a3": 8, "a4": 9, "a5": 11}
_NAME_LINE = f"Name {'_' * 30}      Date {'_' * 14}"
_DOT = "●"
# A longer route lies in cells too small to print a dot in.
_MOST_DOTS = 20_000
_LARGEST_CELL_ON_SCREEN, _LEAST_ZOOM = 70, 50


class Page:
    """Mazes in square cells, with their words above, beside and below them."""

    def __init__(
        self, title: str, shares: Sequence[Slot], paper: Paper, name_line: bool = False
    ) -> None:
        self._paper = paper
        height, width = shares[0].area.shape
        turns = width > height and len(shares) == 1 and paper.name in _PAPER_CODES
        self._sizes = sizes = Sizes(shares, paper, name_line, turns)
        self.views = [slot.view for slot in shares if slot.view]
        self.extent = Area(1, 1, sizes.printed.bottom, sizes.printed.right)
        sheet = cellgrid.joined([cellgrid.snapshot(title, v, sizes.cell) for v in self.views])
        label = Font(sizing.LABEL_POINTS * sizes.words, INK, bold=True)
        texts, names = [], dict(sheet.names)
        for place, (slot, view) in enumerate(zip(shares, self.views, strict=False), 1):
            marks = EndMarks(view, sizes.cell, label, sizes.label_room)
            texts += [
                *marks.texts,
                *self._headings(slot, view, marks.key),
                *self._blanks(slot, view),
            ]
            names |= marks.names(title, place)
        if name_line:
            font = Font(sizing.NAME_POINTS * sizes.enlarged, INK)
            texts.append(self._line(sizes.printed, slots.NAME_ROW, _NAME_LINE, font))
        self.snapshot = replace(
            lettering.written(sheet, texts),
            names=names,
            column_widths=sizes.column_widths(),
            row_heights=sizes.row_heights(),
        )
        self.dots = [self._make_room_for_dots(view) for view in self.views]
        """For each maze, the keys of the cells in which its route can show as a dotted line."""

    @classmethod
    def in_place(cls, title: str, view: View, paper: Paper) -> "Page":
        return cls(title, [slots.in_place(view)], paper)

    @classmethod
    def shared(cls, title: str, views: Sequence[View], setup: Setup) -> "Page":
        """With room for `setup.per_page` mazes, in the table that gives the largest cells."""
        count, paper, name_line = setup.per_page or 1, setup.paper, setup.name_line
        if count == 1:
            return cls(title, [slots.alone(views[0], name_line)], paper, name_line)
        columns = [across for across in range(1, count + 1) if count % across == 0]
        tables = [slots.table(views, across, count // across, name_line) for across in columns]
        best = max(tables, key=lambda table: Sizes(table, paper, name_line, False).printed_cell)
        return cls(title, best, paper, name_line)

    def set_up(self, book: Book, sheet: Any) -> None:
        """Tell XlsxWriter's sheet how to print."""
        sheet.hide_gridlines(2)
        if any(view.spelling for view in self.views):
            sheet.ignore_errors({"number_stored_as_text": str(self.extent)})
        if self._sizes.cell > _LARGEST_CELL_ON_SCREEN:
            sheet.set_zoom(max(_LEAST_ZOOM, 100 * _LARGEST_CELL_ON_SCREEN // self._sizes.cell))
        if self._paper.name in _PAPER_CODES:
            sheet.set_paper(_PAPER_CODES[self._paper.name])
        else:
            book.set_paper_size(sheet, self._paper.width, self._paper.height)
        if self._sizes.is_turned:
            sheet.set_landscape()
        side = sizing.SIDE_INCHES
        sheet.set_margins(left=side, right=side, top=sizing.TOP_INCHES, bottom=sizing.BOTTOM_INCHES)
        sheet.set_footer('&C&"Calibri,Regular"&10&P', {"scale_with_doc": False, "margin": 0.35})
        sheet.set_start_page(sheet.index + 1)
        sheet.center_horizontally()
        sheet.center_vertically()
        sheet.fit_to_pages(1, 1)
        sheet.print_area(str(self._sizes.printed))

    def _headings(self, slot: Slot, view: View, key: Sequence[str]) -> list[Text]:
        span, texts = slot.area.grown(1) & self._sizes.printed or slot.area, []
        if view.caption and slot.caption_row:
            font = Font(sizing.CAPTION_POINTS * self._sizes.words, INK, bold=True)
            texts.append(self._line(span, slot.caption_row, view.caption, font))
        if footnote := "     ".join(filter(None, [*key, view.footnote])):
            points, color = (sizing.NAME_POINTS, INK) if key else (sizing.FOOTNOTE_POINTS, FAINT)
            font = Font(points * self._sizes.enlarged, color)
            texts.append(self._line(span, slot.footnote_row, footnote, font))
        return texts

    def _blanks(self, slot: Slot, view: View) -> list[Text]:
        span = slot.area.grown(1) & self._sizes.printed or slot.area
        font = Font(sizing.BLANK_POINTS * self._sizes.words, INK)
        longest = max(view.blanks, key=lettering.width, default="")
        font = lettering.fitted(font, longest, self._sizes.width_of(span))
        lines = zip(slot.blank_rows, view.blanks, strict=False)
        return [self._line(span, row, line, font) for row, line in lines]

    def _line(self, span: Area, row: int, text: str, font: Font) -> Text:
        font = lettering.fitted(font, text, self._sizes.width_of(span))
        return Text(span._replace(top=row, bottom=row), text, font._replace(is_heading=True))

    def _make_room_for_dots(self, view: View) -> Ints:
        sheet = self.snapshot
        if view.trail is None or len(view.trail) > _MOST_DOTS:
            return sheet.keys[:0]
        cells = np.setdiff1d(view.trail, view.spelling.cells if view.spelling else view.trail[:0])
        at = np.searchsorted(sheet.keys, view.maze.area.keys_of(cells))
        if SPACE not in sheet.values:
            self.snapshot = sheet = replace(sheet, values=[*sheet.values, SPACE])
        sheet.value_ids[at[sheet.value_ids[at] == BLANK]] = sheet.values.index(SPACE)
        ends = [sheet.values.index(label) for label in "SG"]
        return sheet.keys[at[~np.isin(sheet.value_ids[at], ends)]]


def write(stream: BinaryIO, views: Mapping[str, View], setup: Setup) -> None:
    """`views` is by the name of the sheet."""
    write_pages(stream, (Page.in_place(*each, setup.paper) for each in views.items()), setup)


def write_pages(
    stream: BinaryIO,
    pages: Iterable[Page],
    setup: Setup,
    paints: Sequence[Paint] = (),
    dotted: Mapping[str, Sequence[Cover]] | None = None,
) -> None:
    """`dotted` has the covers of each sheet that show a dot in their cells."""
    book = Book(square_cells=True)
    for name, value in setup.properties.items():
        book.writer.set_custom_property(name, value)
    for page in pages:
        sheet = book.add_sheet(page.snapshot, paints)
        book.add_covers(sheet, (dotted or {}).get(sheet.name, ()), _DOT)
        page.set_up(book, sheet)
    book.write(stream)
