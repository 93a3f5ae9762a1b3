"""The undo records of a whole workbook, since a route may be copied or moved to another sheet."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from xlmaze.errors import FileError
from xlmaze.model.snapshot import Name, Snapshot
from xlmaze.painting import undo
from xlmaze.painting.record import MOST_SIBLINGS, Record, names_by_record, read_records
from xlmaze.painting.undo import Route


class Ledger:
    def __init__(
        self, names: Mapping[str, Mapping[str, Name]], read: Callable[[str], Snapshot]
    ) -> None:
        """`names` has the defined names of every sheet by its title, or is empty if not known."""
        self._read = read
        self._records: dict[str, list[Record]] = {}
        for title, own in names.items():
            with suppress(FileError):  # a damaged record stops work on its own sheet only
                self._records[title] = list(read_records(title, own))
        self._homes = {record: title for title, own in self._records.items() for record in own}
        self._is_gone: dict[Record, bool] = {}
        self.titles = tuple(names) if 0 < len(names) <= MOST_SIBLINGS else None
        """What a new record keeps, to tell a later copy of its sheet from an older likeness."""

    def may_have_copies(self, title: str) -> bool:
        return any(self._may_lie_on(record, title) for record in self._homes)

    def routes_on(self, sheet: Snapshot) -> list[Route]:
        if not names_by_record(sheet.names):
            return self._copies_on(sheet)
        records = self._records.get(sheet.sheet) or list(read_records(sheet.sheet, sheet.names))
        routes = undo.find_routes(sheet, records)
        self._is_gone |= {route.record: not len(route.keys) for route in routes}
        return routes

    def _copies_on(self, sheet: Snapshot) -> list[Route]:
        """openpyxl copies a sheet without its names, and cut cells take none with them."""
        copies = undo.find_copies(sheet, list(self._homes))
        copies = [copy for copy in copies if self._may_lie_on(copy.record, sheet.sheet)]
        for copy in copies:
            if copy.record.siblings is None and not self._has_left_home(copy.record):
                copy.doubt(copy.keys)  # a person may have painted the same route long ago
        return copies

    def _may_lie_on(self, record: Record, title: str) -> bool:
        return title not in (record.siblings or ()) or self._has_left_home(record)

    def _has_left_home(self, record: Record) -> bool:
        if record not in self._is_gone:
            self.routes_on(self._read(self._homes[record]))
        return self._is_gone[record]
