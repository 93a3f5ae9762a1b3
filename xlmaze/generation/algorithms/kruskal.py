"""Take the walls in random order, and open each one that still parts two regions."""

import numpy as np

from xlmaze.generation.dice import Dice
from xlmaze.generation.field import Passages, all_passages
from xlmaze.model import components
from xlmaze.model.arrays import Mask

FITS_ANY_SHAPE = True


def carve(shape: Mask, dice: Dice) -> Passages:
    """Every region opens its earliest wall at once, which gives the same tree in a few rounds."""
    across, down = all_passages(shape)
    cells = np.arange(shape.size, dtype=np.int32).reshape(shape.shape)
    one = np.concatenate([cells[:, :-1][across], cells[:-1][down]])
    other = np.concatenate([cells[:, 1:][across], cells[1:][down]])
    # A wall's turn in the order, with its own number in the low bits.
    turns = dice.words(len(one)) >> 1 << 32 | np.arange(len(one))
    opened, regions = np.zeros(len(one), bool), shape.size
    while len(turns):
        earliest = np.full(regions, np.iinfo(np.int64).max)
        np.minimum.at(earliest, one, turns)
        np.minimum.at(earliest, other, turns)
        chosen = np.flatnonzero((earliest.take(one) == turns) | (earliest.take(other) == turns))
        opened[turns[chosen] & 0xFFFFFFFF] = True
        region_of = components.merge(regions, one[chosen], other[chosen])
        one, other, regions = region_of.take(one), region_of.take(other), int(region_of.max()) + 1
        apart = np.flatnonzero(one != other)
        one, other, turns = one.take(apart), other.take(apart), turns.take(apart)
    across[across], down[down] = np.split(opened, [np.count_nonzero(across)])
    return across, down
