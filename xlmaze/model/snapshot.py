"""What a person sees on one sheet, uninterpreted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from xlmaze.model.address import NEXT_ROW, Area, from_keys
from xlmaze.model.arrays import Ints, locate
from xlmaze.model.colors import WHITE

# The first two entries of every table of values.
BLANK, UNCALCULATED = 0, 1
RESERVED_VALUES = ("", "=?")


class ValueIds:
    """Builds a table of values: each distinct text gets the next id."""

    def __init__(self) -> None:
        self._ids = {"": BLANK, "\0": UNCALCULATED}  # no cell can hold that character

    def of(self, text: str) -> int:
        return self._ids.setdefault(text, len(self._ids))

    def texts(self) -> list[str]:
        return [*RESERVED_VALUES, *list(self._ids)[len(RESERVED_VALUES) :]]


class Fill(NamedTuple):
    color: str
    """What it looks like, with themes, tints and patterns resolved."""
    xml: str
    """What it is: a SpreadsheetML `fill` element with no namespace, or "" for no fill."""

    @classmethod
    def solid(cls, color: str) -> Fill:
        pattern = f'<fgColor rgb="FF{color}"/><bgColor indexed="64"/>'
        return cls(color, f'<fill><patternFill patternType="solid">{pattern}</patternFill></fill>')


NO_FILL = Fill(WHITE, "")


class Line(NamedTuple):
    weight: int
    """From 1 for a hairline to 6 for a thick one."""
    color: str
    style: str


class Look(NamedTuple):
    fill: Fill = NO_FILL
    lines: tuple[Line | None, ...] = (None, None, None, None)
    """Top, right, bottom, left."""


class Rule(NamedTuple):
    """A conditional format."""

    areas: tuple[Area, ...]
    formula: str
    """Empty unless the rule is of the "use a formula" kind."""
    colors: tuple[str, ...]
    """The fills that it can give."""
    sides: int
    """How many of a cell's four borders it draws."""


class Name(NamedTuple):
    """A defined name of this sheet, or one of the workbook that points into it."""

    formula: str
    area: Area | None


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Only stored cells are listed, so a stray one far away costs nothing."""

    sheet: str
    keys: Ints
    """The stored cells, sorted; see `address.to_keys`."""
    look_ids: Ints
    value_ids: Ints
    looks: Sequence[Look]
    values: Sequence[str]
    """Every value as text, after `RESERVED_VALUES`."""
    row_looks: Mapping[int, int] = field(default_factory=dict)
    column_looks: Sequence[tuple[int, int, int]] = ()
    """First column, last column, look."""
    merges: Sequence[Area] = ()
    names: Mapping[str, Name] = field(default_factory=dict)
    """By the name in lower case."""
    rules: Sequence[Rule] = ()

    def inherited_looks(self, rows: Ints, columns: Ints) -> Ints:
        """The looks that cells take from their row, else their column, when not stored."""
        by_column = np.zeros(NEXT_ROW, np.int32)
        for first, last, look in reversed(self.column_looks):
            by_column[first : last + 1] = look
        if not self.row_looks:
            return np.broadcast_to(by_column[columns], np.broadcast(rows, columns).shape).copy()
        styled, looks = np.array(sorted(self.row_looks.items())).T
        at, found = locate(styled, rows)
        return np.where(found, looks.take(at, mode="clip"), by_column[columns]).astype(np.int32)

    def looks_at(self, keys: Ints) -> Ints:
        at, stored = locate(self.keys, keys)
        looks = self.inherited_looks(*from_keys(keys))
        looks[stored] = self.look_ids[at[stored]]
        return looks

    def values_at(self, keys: Ints) -> Ints:
        at, stored = locate(self.keys, keys)
        values = np.full(len(keys), BLANK, np.int32)
        values[stored] = self.value_ids[at[stored]]
        return values

    def filled_with(self, color: str) -> Ints:
        """The keys of the stored cells that have this fill."""
        has_color = np.array([look.fill.color == color for look in self.looks])
        return self.keys[has_color.take(self.look_ids)] if has_color.any() else self.keys[:0]

    def window(self, area: Area) -> tuple[Ints, Ints]:
        """Look ids and value ids of every cell in `area`. Off the sheet, cells are plain."""
        rows = np.arange(area.top, area.bottom + 1)[:, None]
        columns = np.arange(area.left, area.right + 1)
        looks = self.inherited_looks(rows, columns)
        looks[rows[:, 0] < 1] = looks[:, columns < 1] = 0
        values = np.zeros(area.shape, np.int32)
        band = area.band(self.keys)
        down, across = area.places(self.keys[band])
        inside = (across >= 0) & (across < area.shape[1])
        at = (down * area.shape[1] + across)[inside]
        looks.ravel()[at] = self.look_ids[band][inside]
        values.ravel()[at] = self.value_ids[band][inside]
        return looks, values
