"""Joins the separate pieces of a shape."""

import numpy as np
from numpy.typing import NDArray

from xlmaze.model import components
from xlmaze.model.arrays import Mask

Longs = NDArray[np.int64]


def joined(mask: Mask) -> Mask:
    """`mask` in one piece, with the shortest bridges, each one cell wide, that make it so."""
    pieces = components.patches(mask).ravel()
    leaders = list(range(int(pieces.max()) + 1))
    result = mask.copy()
    if len(leaders) <= 2:
        return result
    for one, other in _crossings(mask, pieces.astype(np.int64)):
        first, second = _leader(leaders, pieces[one]), _leader(leaders, pieces[other])
        if first != second:
            leaders[first] = second
            row, column = divmod(one, mask.shape[1])
            end_row, end_column = divmod(other, mask.shape[1])
            result[row, min(column, end_column) : max(column, end_column) + 1] = True
            result[min(row, end_row) : max(row, end_row) + 1, end_column] = True
    return result


def _leader(leaders: list[int], piece: int) -> int:
    while leaders[piece] != piece:
        leaders[piece] = leaders[leaders[piece]]
        piece = leaders[piece]
    return piece


def _crossings(mask: Mask, pieces: Longs) -> list[tuple[int, int]]:
    """The two closest cells of each pair of neighbouring pieces, the closest pairs first."""
    nearest = _nearest(mask)
    one = np.concatenate([nearest[:, :-1].ravel(), nearest[:-1].ravel()])
    other = np.concatenate([nearest[:, 1:].ravel(), nearest[1:].ravel()])
    apart = pieces[one] != pieces[other]
    one, other = one[apart], other[apart]
    width = mask.shape[1]
    length = np.abs(one // width - other // width) + np.abs(one % width - other % width)
    order = np.lexsort((-one, length))  # of equals the lowest, so that letters join at their feet
    one, other = one[order], other[order]
    _, firsts = np.unique(pieces[one] * mask.size + pieces[other], return_index=True)
    firsts.sort()
    return list(zip(one[firsts].tolist(), other[firsts].tolist(), strict=True))


def _nearest(mask: Mask) -> Longs:
    """For every cell, the number of the dark cell that is the fewest steps away."""
    # One key holds both: the distance times the count of cells, plus the dark cell's number.
    step = mask.size
    too_far = sum(mask.shape) * step
    keys = np.where(mask, np.arange(step, dtype=np.int64).reshape(mask.shape), too_far)
    for _ in range(4):  # sweep from each side
        ramp = np.arange(keys.shape[1], dtype=np.int64) * step
        keys = np.rot90(np.minimum.accumulate(keys - ramp, axis=1) + ramp)
    return keys % step
