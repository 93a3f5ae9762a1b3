"""Where a new maze starts and finishes, and the gaps in its outer wall."""

import numpy as np

from xlmaze.choices import Ends
from xlmaze.model.arrays import Bytes, Mask
from xlmaze.model.sides import DOWN, LEFT, RIGHT, UP


def placed(floor: Mask, ends: Ends) -> tuple[int, int, Bytes]:
    """The start, the goal, and the sides on which they open to the outside."""
    height, width = floor.shape
    numbers = np.arange(floor.size).reshape(floor.shape)
    left, right = numbers[floor[:, 0], 0], numbers[floor[:, -1], -1]
    if ends == "corners":
        start, way_in, goal, way_out = left[0], LEFT, right[-1], RIGHT
    elif ends == "center":
        start, way_in, goal, way_out = left[0], LEFT, _middle(floor, int(left[0])), 0
    elif height > width:  # the route runs the long way
        top, bottom = numbers[0, floor[0]], numbers[-1, floor[-1]]
        start, way_in = top[np.abs(top % width - width // 2).argmin()], UP
        goal, way_out = bottom[np.abs(bottom % width - width // 2).argmin()], DOWN
    else:
        start, way_in = left[np.abs(left // width - height // 2).argmin()], LEFT
        goal, way_out = right[np.abs(right // width - height // 2).argmin()], RIGHT
    gaps = np.zeros(floor.shape, np.uint8)
    gaps.flat[start] |= way_in
    gaps.flat[goal] |= way_out
    return int(start), int(goal), gaps


def _middle(floor: Mask, start: int) -> int:
    """The floor cell nearest the middle, other than the start; of equals, the last."""
    height, width = floor.shape
    cells = np.flatnonzero(floor)[::-1]
    others = cells[cells != start]
    if not len(others):
        return start
    rows, columns = np.divmod(others, width)
    squared = (2 * rows - height + 1) ** 2 + (2 * columns - width + 1) ** 2
    return int(others[squared.argmin()])
