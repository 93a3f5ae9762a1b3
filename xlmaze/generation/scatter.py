"""A field of random blocks with a way from corner to corner."""

import numpy as np

from xlmaze.generation.dice import Dice
from xlmaze.model import components
from xlmaze.model.arrays import Mask

_ATTEMPTS = 12


def floor(size: tuple[int, int], density: float, dice: Dice) -> Mask:
    """If chance does not join the corners in a few attempts, a random staircase is cleared."""
    for _ in range(_ATTEMPTS):
        free = ~dice.chances(size, density)
        free[0, 0] = free[-1, -1] = True
        if components.patches(free)[-1, -1] == 1:
            return free
    goes_down = dice.order(sum(size) - 2) < size[0] - 1
    free[np.cumsum(goes_down), np.cumsum(~goes_down)] = True
    return free
