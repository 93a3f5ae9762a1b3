"""The undo records of a whole workbook, since a route may be copied or moved to another sheet."""

from collections.abc import Callable, Mapping

from xlmaze.model.snapshot import Name, Snapshot
from xlmaze.painting import undo
from xlmaze.painting.record import MOST_SIBLINGS, Record, read_records
from xlmaze.painting.undo import Route


class Ledger:
    def __init__(
        self, names: Mapping[str, Mapping[str, Name]], read: Callable[[str], Snapshot]
    ) -> None:
        """`names` has the defined names of every sheet, by its title."""
        self._records = {title: list(read_records(title, own)) for title, own in names.items()}
        self._homes = {record: title for title, own in self._records.items() for record in own}
        self._read = read
        self._is_gone: dict[Record, bool] = {}

    @property
    def titles(self) -> tuple[str, ...] | None:
        """What a new record keeps, to know a later copy of its sheet from an older likeness."""
        return tuple(self._records) if len(self._records) <= MOST_SIBLINGS else None

    def may_hold_routes(self, title: str) -> bool:
        return bool(self._records[title]) or any(self._may_lie_on(r, title) for r in self._homes)

    def routes_on(self, sheet: Snapshot) -> list[Route]:
        if not (records := self._records[sheet.sheet]):
            return self._copies_on(sheet)
        routes = undo.find_routes(sheet, records)
        self._is_gone |= {route.record: not len(route.keys) for route in routes}
        return routes

    def is_own(self, record: Record, title: str) -> bool:
        return self._homes[record] == title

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
