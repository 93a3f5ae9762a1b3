"""Makes a host of a source that can only be read: its paint goes into a new workbook."""

from collections.abc import Sequence
from typing import BinaryIO

from xlmaze.hosts.base import Host, ReadOnly, SheetEntry
from xlmaze.model.paint import Paint
from xlmaze.model.snapshot import Snapshot


class CopyHost(Host):
    """The copy has each sheet under its own name, and each cell at its own address."""

    is_copy = True

    def __init__(self, source: ReadOnly) -> None:
        self._source = source
        self._paints: list[Paint] = []
        self.has_formats = source.has_formats
        if source.left_out:
            self.notes = [f"The result is a new workbook, which leaves out {source.left_out}."]

    def sheets(self) -> Sequence[SheetEntry]:
        return self._source.sheets()

    def snapshot(self, title: str) -> Snapshot:
        return self._source.snapshot(title)

    def apply(self, paint: Paint) -> None:
        self._paints.append(paint)

    def write(self, stream: BinaryIO) -> None:
        from xlmaze.spreadsheetml.book import Book  # XlsxWriter is slow to import

        book, entries = Book(), self.sheets()
        # A workbook must open on a sheet that shows.
        active = next((entry for entry in entries if entry.visible), entries[0])
        for entry in entries:
            sheet = book.add_sheet(self.snapshot(entry.title), self._paints)
            if entry is active:
                sheet.activate()
            elif not entry.visible:
                sheet.hide()
        book.write(stream)
