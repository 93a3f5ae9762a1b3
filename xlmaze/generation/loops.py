"""Opens dead ends, which gives a perfect maze loops."""

import numpy as np

from xlmaze.generation.randomness import SeededRandom
from xlmaze.model.arrays import Bytes, Mask
from xlmaze.model.sides import MOVES, OPPOSITE, SIDES, facing


def open_dead_ends(sides: Bytes, shape: Mask, fraction: float, rng: SeededRandom) -> Bytes:
    """That fraction of the dead ends each get a second way out."""
    is_dead_end = np.bitwise_count(sides) == 1
    shut = facing(shape) & ~sides
    # Breaking into another dead end would open that one too, so it is the last choice.
    preferred = shut & facing(~is_dead_end)
    options = np.where(preferred, preferred, shut).ravel()
    ends = np.flatnonzero(is_dead_end.ravel() & (options > 0))
    count = round(fraction * len(ends))
    ends = ends[rng.permutation(len(ends))[:count]]
    # Each side draws a number, and the highest among the options is opened.
    draws = rng.words(len(SIDES) * count).reshape(count, len(SIDES))
    is_option = (options[ends, None] & SIDES) > 0
    chosen = np.take(SIDES, np.where(is_option, draws, -1).argmax(axis=1))
    result = sides.copy()
    for side, (down, across) in MOVES.items():
        cells = ends[chosen == side]
        result.ravel()[cells] |= side
        result.ravel()[cells + down * shape.shape[1] + across] |= OPPOSITE[side]
    return result
