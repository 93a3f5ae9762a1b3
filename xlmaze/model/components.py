"""Connected parts of a grid, found with whole-array steps."""

import numpy as np

from xlmaze.model.arrays import Ints, Mask, looked_up, padded


def parts(across: Mask, down: Mask) -> Ints:
    """Number the connected parts of a grid from 0, in the reading order of their first cells.

    `across[r, c]` joins a cell to its right neighbour and `down[r, c]` to the one below.
    """
    # Cells joined along a row form a run, and runs are then merged through the passages down.
    starts_run = np.ones((across.shape[0], down.shape[1]), bool)
    starts_run[:, 1:] = ~across
    runs: Ints = starts_run.cumsum(dtype=np.int32) - 1
    needed = down.copy()
    needed[:, 1:] &= ~(down[:, :-1] & across[:-1] & across[1:])  # the same runs, joined again
    above = np.flatnonzero(needed)
    upper, lower = runs.take(above), runs[down.shape[1] :].take(above)
    del above
    return looked_up(merge(int(runs[-1]) + 1, upper, lower), runs).reshape(starts_run.shape)


def merge(count: int, one: Ints, other: Ints) -> Ints:
    """The part of each of `count` nodes, given the edges from `one` to `other`.

    Each node joins its lowest neighbour; then the same again on the much smaller graph.
    """
    leader = np.arange(count, dtype=np.int32)
    if not len(one):
        return leader
    np.minimum.at(leader, np.maximum(one, other), np.minimum(one, other))
    while np.count_nonzero(
        (next_leader := looked_up(leader, leader)) != leader
    ):  # follow each chain
        leader = next_leader
    rank = (leader == np.arange(count, dtype=np.int32)).cumsum(dtype=np.int32) - 1
    merged: Ints = looked_up(rank, leader)
    one, other = looked_up(merged, one), looked_up(merged, other)
    apart = (one != other).nonzero()[0]
    one, other = one.take(apart), other.take(apart)
    return looked_up(merge(int(rank[-1]) + 1, one, other), merged)


def patches(mask: Mask, corners_join: bool = False) -> Ints:
    """Number the connected patches of `mask` from 1, in reading order; 0 is all the rest."""
    if corners_join:
        # Each cell's top-left corner joins the cell to those that touch it diagonally.
        around = padded(mask)
        posts = parts(around[:-1, 1:-1] | around[1:, 1:-1], around[1:-1, :-1] | around[1:-1, 1:])
        return renumbered(posts[:-1, :-1], mask)
    alike_across, alike_down = mask[:, 1:] == mask[:, :-1], mask[1:] & mask[:-1]
    return renumbered(parts(alike_across, alike_down), mask)


def largest(labels: Ints, patches: int = 1) -> int:
    """How many cells the largest patches have."""
    return int(np.sort(np.bincount(labels.ravel())[1:])[-patches:].sum())


def renumbered(labels: Ints, mask: Mask) -> Ints:
    """`labels` counted from 1 with no holes where `mask` holds, and 0 elsewhere."""
    used = np.zeros(int(labels.max()) + 1, bool)
    used[labels[mask]] = True
    result: Ints = looked_up(used.cumsum(dtype=np.int32), labels)
    result *= mask
    return result
