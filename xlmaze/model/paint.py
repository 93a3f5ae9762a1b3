"""Changes to one sheet, in terms that every host can carry out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import NamedTuple

from xlmaze.model.address import COLUMN_BITS, NEXT_ROW, Area
from xlmaze.model.arrays import Ints
from xlmaze.model.snapshot import Fill, Name, Snapshot

# Keeps each rule's list of areas well under the 8,192 characters of a formula.
_AREAS_PER_RULE = 400


class Cover(NamedTuple):
    """A first-priority conditional format that shows `color` over the sheet's own rules."""

    formula: str
    """Always true, and tells this rule from all others."""
    color: str
    keys: Ints

    def area_lists(self) -> Iterator[str]:
        """The cells, as lists of areas that are each short enough for one rule."""
        areas = rectangles(self.keys)
        while some := list(islice(areas, _AREAS_PER_RULE)):
            yield " ".join(map(str, some))


@dataclass(frozen=True, eq=False)
class Paint:
    sheet: str
    fills: Sequence[tuple[Fill, Ints]] = ()
    """Each fill with the sorted keys of its cells. No cell is listed twice."""
    uncover: Sequence[str] = ()
    """The formulas of covers to remove, before `covers` are added."""
    covers: Sequence[Cover] = ()
    unname: Sequence[str] = ()
    """Names of the sheet to delete, before `names` are added."""
    names: Mapping[str, Area | str] = field(default_factory=dict)
    """Hidden names of the sheet, each for an area or a short text."""

    def __bool__(self) -> bool:
        return any((self.fills, self.uncover, self.covers, self.unname, self.names))

    def applied_to(self, snapshot: Snapshot) -> Snapshot:
        """The sheet with these fills and names. Covers are left to the caller."""
        for _, keys in self.fills:
            snapshot = snapshot.with_stored(keys)
        names = {key: name for key, name in snapshot.names.items() if key not in self.unname}
        for name, target in self.names.items():
            area = None if isinstance(target, str) else target
            names[name.lower()] = Name(name_formula(self.sheet, target), area)
        return replace(snapshot.with_fills(self.fills), names=names)


def name_formula(sheet: str, target: Area | str) -> str:
    """How a defined name spells an area of `sheet`, or a text."""
    if isinstance(target, str):
        return '"' + target.replace('"', '""') + '"'
    return f"{quoted_sheet(sheet)}!{target.absolute()}"


def quoted_sheet(title: str) -> str:
    return "'" + title.replace("'", "''") + "'"


def rectangles(keys: Ints) -> Iterator[Area]:
    """Few rectangles that cover exactly the cells of the sorted `keys`, without overlap."""
    left = set(keys.tolist())
    for key in keys.tolist():
        if key in left:
            wide, tall = _grow(left, key, 1, NEXT_ROW), _grow(left, key, NEXT_ROW, 1)
            cells = max(wide, tall, key=len)
            left.difference_update(cells)
            last = cells[-1]
            yield Area(key >> COLUMN_BITS, key % NEXT_ROW, last >> COLUMN_BITS, last % NEXT_ROW)


def _grow(left: set[int], key: int, along: int, across: int) -> list[int]:
    """The rectangle from `key` that runs as far as it can `along`, and then `across`."""
    line = [key]
    while line[-1] + along in left:
        line.append(line[-1] + along)
    cells = list(line)
    while left.issuperset(line := [cell + across for cell in line]):
        cells += line
    return cells
