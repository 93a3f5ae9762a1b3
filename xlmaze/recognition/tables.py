"""Tells the body of a long table from a maze at a glance, so that it need not be weighed."""

import numpy as np

from xlmaze.model.address import Area, from_keys
from xlmaze.model.arrays import Ints, Mask
from xlmaze.model.snapshot import Snapshot

# A shorter table is quick to weigh in full.
LONG = 80
# A maze may touch the table, so it is looked at in stretches of so many rows, and one stretch
# at each end is weighed all the same.
STRETCH = 16
# A table is far longer than it is wide.
LEAST_ROWS_PER_COLUMN = 3
# A column belongs to the table if it shows something in this share of the rows.
LEAST_USED = 0.05
# Walls and floor lie side by side: in a maze, more than this share of cells equal their neighbour.
TERRAIN_SHARE = 0.18
# In one stretch, chance alone may come near this share.
STRETCH_TERRAIN_SHARE = 0.3
NARROWEST_MAZE = 4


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
        if not _is_terrain(values[first:stop], TERRAIN_SHARE):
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
    """The rows that hold something and look like the last but one, as banded rows do too."""
    is_record: Mask = np.count_nonzero(values, axis=1) > 0
    is_record[2:] &= (looks[2:] == looks[:-2]).all(axis=1)
    whole = len(values) // STRETCH * STRETCH
    stretches = values[:whole].reshape(whole // STRETCH, STRETCH, values.shape[1])
    is_record[:whole] &= ~_is_terrain(stretches, STRETCH_TERRAIN_SHARE).repeat(STRETCH)
    return is_record


def _long_runs(rows: Mask) -> list[list[int]]:
    """The first row of each long run of true ones, and the row after its last."""
    runs = np.flatnonzero(np.diff(rows, prepend=False, append=False)).reshape(-1, 2)
    long_ones: list[list[int]] = runs[runs[:, 1] - runs[:, 0] >= LONG].tolist()
    return long_ones


def _is_terrain(values: Ints, share: float) -> Mask:
    """For each block of rows: whether columns side by side share values, as walls and floor do."""
    are_alike = (values[..., 1:] == values[..., :-1]).mean(axis=-2) > share
    three_running = are_alike[..., 2:] & are_alike[..., 1:-1] & are_alike[..., :-2]
    return np.asarray(three_running.any(axis=-1))
