"""Wander at random, and carve the way into each cell on the first visit."""

from xlmaze.generation.carving import CARVED, UNCARVED, Passages, SpanningTree
from xlmaze.generation.randomness import SeededRandom
from xlmaze.model.arrays import Mask

FITS_ANY_SHAPE = True
IS_RANDOM_WALK = True


def carve(shape: Mask, rng: SeededRandom) -> Passages:
    tree = SpanningTree(shape)
    state, parent = tree.state, tree.parent
    cell = tree.carve_root(rng)
    remaining = len(tree.cells) - 1
    if not remaining:
        return tree.passages()
    for step in rng.endless_choices(tree.steps):
        neighbor = cell + step
        found = state[neighbor]
        if found == CARVED:
            cell = neighbor
        elif found == UNCARVED:
            state[neighbor] = CARVED
            parent[neighbor] = cell
            cell = neighbor
            remaining -= 1
            if not remaining:
                break
    return tree.passages()
