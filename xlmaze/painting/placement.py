"""Lays a record over the sheet as it is now, row by row and column by column."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from xlmaze.limits import MAX_CELLS, SHEET_COLUMNS, SHEET_ROWS
from xlmaze.model.address import NEXT_ROW, Area, Cell, from_keys, to_keys
from xlmaze.model.arrays import Ints, Mask, locate, padded
from xlmaze.model.sides import DOWN, LEFT, RIGHT, UP, facing
from xlmaze.model.snapshot import Snapshot
from xlmaze.painting import witness
from xlmaze.painting.axis import Axis, Cells
from xlmaze.painting.line_up import DOUBT, FOREIGN, LineUp
from xlmaze.painting.record import MARGIN, Record

# The share of cells that must agree, and the share of a moved route that must be left.
LEAST_AGREEMENT, LEAST_LEFT = 0.7, 0.4
# A second copy of a route must agree more, and have at least so many cells.
COPY_AGREEMENT, SHORTEST_COPY = 0.9, 6
# How many painted cells vote on where a route went, and how many of the winners are tried.
VOTERS, PLACES_TRIED = 96, 4
# Lines that are looked at on each side of such a place, beyond the record's own size.
REACH = 40
ROUNDS = 2


@dataclass(frozen=True, eq=False)
class Placement:
    record: Record
    keys: Ints
    """The grid of cells that was looked at. Lines far from all paint are left out of it."""
    painted: Mask
    witnesses: Ints
    rows: LineUp
    columns: LineUp

    @property
    def score(self) -> float:
        return self.rows.score - self.columns.edit_cost

    @cached_property
    def slots(self) -> Ints:
        """For each cell that has the colour, its slot in the record; 0 if it is not the route's."""
        slots: Ints = self._slots_at(self.rows.sources, self.columns.sources) * self.painted
        return slots

    @cached_property
    def doubtful(self) -> Mask:
        """The painted cells to which a line-up that is nearly as good gives another fill."""
        differs = np.zeros(self.keys.shape, bool)
        for row, source in self.rows.rivals:
            other = self._slots_at(np.array([source]), self.columns.sources)[0]
            differs[row] |= other != self.slots[row]
        for column, source in self.columns.rivals:
            other = self._slots_at(self.rows.sources, np.array([source]))[:, 0]
            differs[:, column] |= other != self.slots[:, column]
        return (differs | self._loose_ends()) & self.painted

    def _loose_ends(self) -> Mask:
        """Cells that are not the route's, but carry it on into a line where an edit was made."""
        touching = facing(self.slots > 0) * (self.slots == 0)
        in_rows = (touching & (UP | DOWN) > 0) & _is_edited(self.rows, self.painted)[:, None]
        in_columns = (touching & (LEFT | RIGHT) > 0) & _is_edited(self.columns, self.painted.T)
        loose: Mask = in_rows | in_columns
        if self.record.witnesses is not None:
            places = np.ix_(self.rows.sources - FOREIGN, self.columns.sources - FOREIGN)
            loose &= ~witness.has_fill(padded(self.record.witnesses)[places], self.record.color)
        return loose

    @cached_property
    def is_at_home(self) -> bool:
        """Whether it touches the area that the record's name points to."""
        home = self.record.area
        return bool(home and home.covers(self.keys[self.slots > 0]).any())

    @cached_property
    def agreement(self) -> float:
        """The share of the cells with anything in them that show what the record says."""
        if self.record.witnesses is None:
            return self._paint_agreement
        now, then = self._pairs
        before, witnesses = self.record.witnesses[then], self.witnesses[now]
        agreeing = witness.agree(before, witnesses, self.painted[now])
        return _share(agreeing, (before > 0) | (witnesses > 0) | self.painted[now])

    @cached_property
    def is_convincing(self) -> bool:
        """At home either the walls or the paint may have changed; elsewhere, neither."""
        walls_agree = self.agreement >= LEAST_AGREEMENT
        paint_agrees = self._paint_agreement >= LEAST_AGREEMENT and self._share_left >= LEAST_LEFT
        if self.is_at_home:
            return walls_agree or paint_agrees
        return walls_agree and paint_agrees

    @property
    def is_distinctive(self) -> bool:
        """Whether it is too much alike for chance, as a few cells in a line are not."""
        rows, columns = np.nonzero(self.slots)
        bends = len(set(rows.tolist())) > 1 and len(set(columns.tolist())) > 1
        is_alike = min(self.agreement, self._paint_agreement) >= COPY_AGREEMENT
        return bends and is_alike and len(rows) >= SHORTEST_COPY

    @cached_property
    def _paint_agreement(self) -> float:
        now, then = self._pairs
        was_painted = self.record.slots[then] > 0
        return _share(self.painted[now], was_painted)

    @property
    def _share_left(self) -> float:
        return np.count_nonzero(self.slots[self._pairs[0]]) / self.record.length

    def lost(self) -> tuple[Mask, Mask, Mask]:
        """The recorded cells whose row is gone, whose column is gone, and that were emptied.

        A cell that was given a fill of its own is none of these.
        """
        painted, (now, then) = self.record.slots > 0, self._pairs
        row_is_gone = ~np.isin(np.arange(len(painted)), self.rows.sources)
        column_is_gone = ~np.isin(np.arange(painted.shape[1]), self.columns.sources)
        known = (
            self.witnesses[~self.painted]
            if self.record.witnesses is None
            else self.record.witnesses
        )
        fills = self.witnesses[now] & witness.FILL_BITS
        has_usual_fill = (fills == 0) | np.isin(fills, known & witness.FILL_BITS)
        emptied = np.zeros_like(painted)
        emptied[then] = has_usual_fill & ~self.painted[now]
        return painted & row_is_gone[:, None], painted & column_is_gone, painted & emptied

    @cached_property
    def _pairs(self) -> tuple[tuple[Ints, ...], tuple[Ints, ...]]:
        """Indices of the cells that are not inserted: in the grid, and in the record."""
        rows = np.flatnonzero(self.rows.originals != FOREIGN)
        columns = np.flatnonzero(self.columns.originals != FOREIGN)
        return np.ix_(rows, columns), np.ix_(self.rows.sources[rows], self.columns.sources[columns])

    def _slots_at(self, rows: Ints, columns: Ints) -> Ints:
        slots: Ints = self._padded_slots[np.ix_(rows - FOREIGN, columns - FOREIGN)]
        return slots

    @cached_property
    def _padded_slots(self) -> Ints:
        return padded(self.record.slots)


def _is_edited(lines: LineUp, painted: Mask) -> Mask:
    """Whether each line is foreign, lies beside a deletion, or has the paint of the one before."""
    is_foreign = lines.sources == FOREIGN
    at_deletion = (np.diff(lines.sources) > 1) & ~is_foreign[:-1]
    repeats = (painted[1:] == painted[:-1]).all(axis=1)
    edited: Mask = is_foreign | np.r_[at_deletion, False] | np.r_[False, at_deletion | repeats]
    return edited


def _share(cells: Mask, among: Mask) -> float:
    return int(np.count_nonzero(cells & among)) / max(1, int(np.count_nonzero(among)))


def place(record: Record, sheet: Snapshot, paint: Ints) -> tuple[Placement, Ints] | None:
    """The best placement on the sorted keys of `paint`, and the keys that it leaves in doubt."""
    tried = [
        placement
        for corner in dict.fromkeys(_likely_corners(record, sheet, paint))
        for placement in _placements(record, sheet, paint, corner)
        if placement.slots.any()
    ]
    if not tried:
        return None
    best = max(tried, key=_rank)
    doubts = [best.keys[best.doubtful]]
    for other in tried:
        if _rank(other)[:-1] == _rank(best)[:-1] and other.score > best.score - DOUBT:
            doubts.append(_disagreement(best, other))
    return best, np.unique(np.concatenate(doubts))


def _rank(placement: Placement) -> tuple[bool, bool, float]:
    """A likeness elsewhere, however good, does not beat the route in its own place."""
    is_convincing = placement.is_convincing
    is_whole = int(np.count_nonzero(placement.slots)) >= LEAST_AGREEMENT * placement.record.length
    return is_convincing, is_convincing and is_whole and placement.is_at_home, placement.score


def _disagreement(one: Placement, other: Placement) -> Ints:
    """The cells that the two give different fills. Two that share no cell are two routes."""
    claims = [
        (placement.keys << 16 | placement.slots)[placement.slots > 0] for placement in (one, other)
    ]
    if not np.isin(claims[0] >> 16, claims[1] >> 16).any():
        return np.empty(0, np.int64)
    keys: Ints = np.setxor1d(claims[0], claims[1]) >> 16
    return keys


def _likely_corners(record: Record, sheet: Snapshot, paint: Ints) -> Iterator[Cell]:
    """Where the record's first cell may be now: by its name, then by the votes of its cells."""
    height, width = record.slots.shape
    if record.area:
        yield record.area.corner
        yield Cell(record.area.bottom - height + 1, record.area.right - width + 1)
    painted = record.slots > 0
    voters = np.flatnonzero(painted)[:: 1 + record.length // VOTERS]
    steps = {UP: -NEXT_ROW, RIGHT: 1, DOWN: NEXT_ROW, LEFT: -1}
    kinds = sum(side * locate(paint, paint + step)[1] for side, step in steps.items())
    own_kinds = facing(painted).ravel()[voters].astype(np.int64)
    if record.witnesses is not None:
        kinds += (witness.of_cells(sheet, paint) & witness.LINE_BITS).astype(np.int64) << 4
        own_kinds += (record.witnesses.ravel()[voters] & witness.LINE_BITS).astype(np.int64) << 4
    # Counted from the record's last cell, which keeps every vote a valid key.
    rows, columns = np.divmod(voters, width)
    to_last = to_keys(height - 1 - rows, width - 1 - columns)
    votes = [paint[kinds == kind] + step for kind, step in zip(own_kinds, to_last, strict=True)]
    places, counts = np.unique(np.concatenate(votes), return_counts=True)
    for key in places[np.argsort(-counts, kind="stable")[:PLACES_TRIED]].tolist():
        row, column = divmod(key, NEXT_ROW)
        yield Cell(row - height + 1, column - width + 1)


def _placements(record: Record, sheet: Snapshot, paint: Ints, corner: Cell) -> Iterator[Placement]:
    """Each axis is fitted better once the other one is, so they take turns, either going first."""
    area = Area.at(corner, record.slots.shape)
    if record.area and record.area & area:
        area |= record.area
    painted_rows, painted_columns = from_keys(paint)
    rows = _lines_near(painted_rows, area.top, area.bottom, SHEET_ROWS)
    columns = _lines_near(painted_columns, area.left, area.right, SHEET_COLUMNS)
    work = len(rows) * len(columns), len(rows) * area.shape[0], len(columns) * area.shape[1]
    if not 0 < min(work) <= max(work) <= MAX_CELLS:
        return
    keys = to_keys(rows[:, None], columns)
    painted = locate(paint, keys.ravel())[1].reshape(keys.shape)
    witnesses = witness.of_cells(sheet, keys)
    now, then = Cells(painted, witnesses), Cells(record.slots > 0, record.witnesses)
    down = Axis(now, then, LEFT | RIGHT)
    across = Axis(now.turned(), then.turned(), UP | DOWN)
    height, width = record.slots.shape
    as_placed = across.fit(_unedited(rows - corner.row, height)).originals
    for sources in (_unedited(columns - corner.column, width), as_placed):
        for _ in range(ROUNDS):
            by_column = across.fit(down.fit(sources).originals)
            sources = by_column.originals
        yield Placement(record, keys, painted, witnesses, down.fit(sources), by_column)


def _lines_near(painted: Ints, first: int, last: int, limit: int) -> Ints:
    """The lines beside paint, from some way before `first` to some way after `last`."""
    lines = np.unique(np.unique(painted)[:, None] + np.arange(-MARGIN, MARGIN + 1))
    lines = lines[(lines >= 1) & (lines <= limit)]
    start, stop = np.searchsorted(lines, (first, last + 1))
    near: Ints = lines[max(0, start - REACH) : stop + REACH]
    return near


def _unedited(offsets: Ints, count: int) -> Ints:
    return np.where((offsets >= 0) & (offsets < count), offsets, FOREIGN)
