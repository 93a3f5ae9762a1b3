"""Splits the cells that searches explore into a bounded number of frames, on one clock."""

import math
from collections.abc import Sequence

from xlmaze.model.arrays import Ints
from xlmaze.model.solution import Solution


def frames(solutions: Sequence[Solution], most: int) -> list[list[Ints]]:
    """For each search, the cells that each frame adds. One that is done adds none."""
    longest = max(len(solution.order) for solution in solutions)
    pace = math.ceil(longest / most)
    starts = range(0, longest, pace)
    return [[solution.order[start : start + pace] for start in starts] for solution in solutions]
