"""The openings in the outline of a layout."""

import numpy as np

from xlmaze.model.arrays import Ints
from xlmaze.model.sides import DOWN, LEFT, MOVES, RIGHT, UP
from xlmaze.model.wall_graph import Layout

MOST_GAPS = 4
_ALL_SIDES = UP | RIGHT | DOWN | LEFT
_MOST_OPEN_SHARE = 0.3  # of height plus width, for a maze that counts as enclosed


def gap_length(layout: Layout) -> int:
    return int(np.bitwise_count(layout.gaps[layout.gaps > 0]).sum())


def doors(layout: Layout) -> list[Ints]:
    """The gaps in the outer wall. A side that is largely open has no wall, and so no gaps."""
    return _gaps(layout, _ALL_SIDES if is_enclosed(layout) else sum(walled_sides(layout)))


def walled_sides(layout: Layout) -> list[int]:
    gaps = layout.gaps
    edges = {UP: gaps[0], RIGHT: gaps[:, -1], DOWN: gaps[-1], LEFT: gaps[:, 0]}
    return [side for side, edge in edges.items() if np.count_nonzero(edge & side) <= len(edge) / 5]


def _gaps(layout: Layout, on_sides: int) -> list[Ints]:
    """The cells of each opening. A wide opening is one gap."""
    width = layout.floor.shape[1]
    unseen = set(np.flatnonzero(layout.gaps & on_sides).tolist())
    found = []
    for first in sorted(unseen):
        if first in unseen:
            unseen.remove(first)
            cells = [first]
            for cell in cells:  # the list grows as the opening is followed
                sides = int(layout.sides.flat[cell])
                near = {cell + r * width + c for side, (r, c) in MOVES.items() if sides & side}
                cells += near & unseen
                unseen -= near
            found.append(np.sort(cells))
    return found


def is_enclosed(layout: Layout) -> bool:
    """Whether a wall runs all round, but for a few gaps."""
    allowed = max(MOST_GAPS, _MOST_OPEN_SHARE * sum(layout.floor.shape))
    return gap_length(layout) <= allowed and len(_gaps(layout, _ALL_SIDES)) <= MOST_GAPS
