"""The openings in the outline of a layout."""

import numpy as np

from xlmaze.model.arrays import Ints
from xlmaze.model.sides import DOWN, LEFT, MOVES, RIGHT, UP
from xlmaze.model.wall_graph import Layout

MOST_GAPS = 4


def gap_length(layout: Layout) -> int:
    return int(np.bitwise_count(layout.gaps[layout.gaps > 0]).sum())


def doors(layout: Layout) -> list[Ints]:
    """The gaps in the outer wall. A side that is largely open has no wall, and so no gaps."""
    return _gaps(layout, sum(MOVES if is_enclosed(layout) else walled_sides(layout)))


def walled_sides(layout: Layout) -> list[int]:
    gaps = layout.gaps
    rims = {UP: gaps[0], RIGHT: gaps[:, -1], DOWN: gaps[-1], LEFT: gaps[:, 0]}
    return [side for side, rim in rims.items() if np.count_nonzero(rim & side) <= len(rim) / 5]


def _gaps(layout: Layout, on_sides: int) -> list[Ints]:
    """The cells of each opening. A wide opening is one gap."""
    width = layout.floor.shape[1]
    left = set(np.flatnonzero(layout.gaps & on_sides).tolist())
    found = []
    for first in sorted(left):
        if first in left:
            left.remove(first)
            cells = [first]
            for cell in cells:
                sides = int(layout.sides.flat[cell])
                near = {cell + r * width + c for side, (r, c) in MOVES.items() if sides & side}
                cells += near & left
                left -= near
            found.append(np.sort(cells))
    return found


def is_enclosed(layout: Layout) -> bool:
    """Whether a wall runs all round, but for a few gaps."""
    allowed = max(MOST_GAPS, 0.3 * sum(layout.floor.shape))
    return gap_length(layout) <= allowed and len(_gaps(layout, sum(MOVES))) <= MOST_GAPS
