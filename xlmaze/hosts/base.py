"""The contract that every host keeps."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from xlmaze.model.address import Area
from xlmaze.model.paint import Paint
from xlmaze.model.snapshot import Name, Snapshot

_REFERENCE = re.compile(r"(?:'((?:[^']|'')+)'|([^'!\"(),]+))!([$A-Za-z0-9:]+)")


class SheetEntry(NamedTuple):
    """What is known of a sheet without reading its cells."""

    title: str
    visible: bool
    names: dict[str, Name]


class Reader(Protocol):
    def sheets(self) -> Sequence[SheetEntry]: ...

    def all_sheets(self) -> Sequence[SheetEntry]:
        """Those of the whole workbook, also where only one is worked on; none if not known."""

    def snapshot(self, title: str) -> Snapshot: ...


class Host(Reader, Protocol):
    def apply(self, paint: Paint) -> None: ...


def names_of_sheet(
    title: str, shared: Iterable[tuple[str, str]], own: Iterable[tuple[str, str]]
) -> dict[str, Name]:
    """The workbook's names that point into the sheet, overridden by the sheet's own."""
    names = {}
    for is_own, definitions in ((False, shared), (True, own)):
        for name, formula in definitions:
            match = _REFERENCE.fullmatch(formula.strip())
            points_here = match and (match[1] or match[2]).replace("''", "'") == title
            if is_own or points_here:
                names[name.lower()] = Name(formula, Area.read(match[3]) if match else None)
    return names
