"""Tells the body of a long table from a maze at a glance, so that it need not be weighed."""

from typing import NamedTuple

import numpy as np

from xlmaze.model.address import Area, from_keys
from xlmaze.model.arrays import Ints, Mask
from xlmaze.model.snapshot import Snapshot
from xlmaze.recognition.regions import symbols

# A shorter table is quick to weigh in full.
LONG = 80
# A maze may touch the table, so it is looked at in stretches of so many rows, and one stretch
# at each end is weighed all the same.
STRETCH = 16
ROWS_SAMPLED = 800
# A table is far longer than it is wide.
LEAST_ROWS_PER_COLUMN = 3
# A column belongs to the table if it shows something in this share of the rows.
LEAST_USED = 0.05
NARROWEST_MAZE = 4
# A wall is made of no more values than this. Each is in this share of it, or else marks a gap.
MOST_WALL_VALUES, LEAST_OF_A_WALL = 30, 0.02
# Inside an outer wall, its values take up between these shares of a column.
FEWEST_WALLS, MOST_WALLS = 0.02, 0.97


class _Terrain(NamedTuple):
    """What shows walls and floor in a strip of columns, as shares of its cells."""

    alike: float
    """So many equal their neighbour."""
    commonest: float
    """So many hold one value."""


_IN_A_RUN = _Terrain(alike=0.18, commonest=0.36)
# In so few rows, chance alone would reach those shares.
_IN_A_STRETCH = _Terrain(alike=0.3, commonest=0.45)


def bodies(sheet: Snapshot, keys: Ints, area: Area, appearance: Ints) -> Mask:
    """Which of the sorted `keys`, which take up `area`, lie deep inside a table.

    `appearance` has a number for each look of the sheet, the same for those that look alike.
    """
    in_body = np.zeros(len(keys), bool)
    height, width = area.shape
    if height < max(LONG, LEAST_ROWS_PER_COLUMN * width):
        return in_body
    columns = from_keys(keys)[1] - area.left
    is_used = np.bincount(columns) >= LEAST_USED * height
    if np.count_nonzero(is_used & _under_rules(sheet, area)) >= NARROWEST_MAZE:
        return in_body
    looks, values = (ids[:, is_used] for ids in sheet.window(area))
    for first, stop in _long_runs(_are_records(appearance.take(looks), values)):
        run = values[first:stop]
        if not (_are_terrain(run[None], _IN_A_RUN).any() or _has_wall(run, sheet)):
            top, bottom = area.top + first + STRETCH, area.top + stop - 1 - STRETCH
            band = area._replace(top=top, bottom=bottom).band(keys)
            in_body[band] = is_used.take(columns[band])
    return in_body


def _under_rules(sheet: Snapshot, area: Area) -> Mask:
    """The columns in which conditional formats might draw."""
    is_covered = np.zeros(area.shape[1], bool)
    for covered, _ in sheet.rule_index.at(area):
        if part := covered & area:
            is_covered[part.within(area)[1]] = True
    return is_covered


def _are_records(looks: Ints, values: Ints) -> Mask:
    """The rows that hold something and look the same all along, or like the last but one."""
    is_record: Mask = np.count_nonzero(values, axis=1) > 0
    is_even = (looks == looks[:, :1]).all(axis=1)
    is_record[2:] &= is_even[2:] | (looks[2:] == looks[:-2]).all(axis=1)
    whole = len(values) // STRETCH * STRETCH
    stretches = values[:whole].reshape(whole // STRETCH, STRETCH, values.shape[1])
    is_record[:whole] &= ~_are_terrain(stretches, _IN_A_STRETCH).repeat(STRETCH)
    return is_record


def _long_runs(rows: Mask) -> list[list[int]]:
    """The first row of each long run of true ones, and the row after its last."""
    runs = np.flatnonzero(np.diff(rows, prepend=False, append=False)).reshape(-1, 2)
    long_ones: list[list[int]] = runs[runs[:, 1] - runs[:, 0] >= LONG].tolist()
    return long_ones


def _has_wall(values: Ints, sheet: Snapshot) -> bool:
    """Whether a column holds wall signs, or a few values that fill part of the next columns."""
    sample = values[:ROWS_SAMPLED]
    for number, column in enumerate(sample.T):
        kinds, counts = np.unique(column, return_counts=True)
        own = kinds[counts > LEAST_OF_A_WALL * len(column)]
        if any(symbols.is_wall_sign(sheet.values[kind].strip()) for kind in own.tolist()):
            return True
        inside = sample[:, number + 1 : number + NARROWEST_MAZE]
        if len(kinds) <= MOST_WALL_VALUES and inside.shape[1] == NARROWEST_MAZE - 1:
            shares = (inside[..., None] == own).any(axis=2).mean(axis=0)
            if np.count_nonzero((shares > FEWEST_WALLS) & (shares < MOST_WALLS)) > 1:
                return True
    return False


def _are_terrain(blocks: Ints, least: _Terrain) -> Mask:
    """For each block of rows: whether columns side by side share values, as walls and floor do."""
    are_alike = (blocks[..., 1:] == blocks[..., :-1]).mean(axis=1) > least.alike
    is_terrain = np.zeros(len(blocks), bool)
    for left in range(blocks.shape[2] - NARROWEST_MAZE + 1):
        right = left + NARROWEST_MAZE
        likely = are_alike[:, left : right - 1].all(axis=1) & ~is_terrain
        if likely.any():
            strips = blocks[likely, :, left:right]
            is_terrain[likely] = _have_common(strips.reshape(len(strips), -1), least.commonest)
    return is_terrain


def _have_common(rows: Ints, share: float) -> Mask:
    """For each row, whether one value fills more than this share of it."""
    ordered, span = np.sort(rows), int(share * rows.shape[1])
    return np.asarray((ordered[:, span:] == ordered[:, :-span]).any(axis=1))
