"""Turns walls into a layout: decides what is inside the outline and what is not."""

import numpy as np

from xlmaze.model import components
from xlmaze.model.arrays import Mask, padded
from xlmaze.model.gaps import gap_length, is_enclosed
from xlmaze.model.sides import facing, pack_sides, posts_met
from xlmaze.model.wall_graph import Layout

Edges = tuple[Mask, Mask]
"""The horizontal (h+1, w) and vertical (h, w+1) edges that carry a line."""


def no_lines(shape: tuple[int, ...]) -> Edges:
    return np.zeros((shape[0] + 1, shape[1]), bool), np.zeros((shape[0], shape[1] + 1), bool)


def lay_out(solid: Mask, lines: Edges, ends: Mask | None) -> Layout:
    """The whole rectangle, unless the walls close round a smaller shape that has the `ends`.

    `ends` is None where nothing can be outside, because the sheet round the maze is all wall.
    """
    clear = ~padded(solid)
    horizontal = ~lines[0] & clear[:-1, 1:-1] & clear[1:, 1:-1]
    vertical = ~lines[1] & clear[1:-1, :-1] & clear[1:-1, 1:]
    unblocked = pack_sides(horizontal, vertical)

    def within(inside: Mask) -> Layout:
        floor = inside & ~solid
        sides, inner = unblocked * floor, facing(inside)
        return Layout(sides & inner, floor, solid & inside, sides & ~inner)

    whole = within(np.ones(solid.shape, bool))
    reached = None if ends is None else _reached_from_outside(horizontal, vertical)
    if ends is None or reached is None:
        return whole
    outside = reached[:-1, :-1] | reached[1:, :-1] | reached[:-1, 1:] | reached[1:, 1:]
    shape = within(~outside)
    stranded = ends & outside & (unblocked & facing(~outside) == 0)
    roomy = np.count_nonzero(shape.floor) > np.count_nonzero(~outside) / 4
    if stranded.any() or not roomy or gap_length(shape) >= gap_length(whole):
        return whole
    # A strip one cell wide is a corridor whose outer wall is missing, if walls cap its ends or
    # the maze falls apart without it.
    if solid.any() and not reached[1:-1, 1:-1].any():
        is_capped = not outside[[0, 0, -1, -1], [0, -1, 0, -1]].any()
        if is_capped or np.count_nonzero(shape.part_sizes) > np.count_nonzero(whole.part_sizes):
            return whole
    return shape if is_enclosed(shape) else whole


def _reached_from_outside(horizontal: Mask, vertical: Mask) -> Mask | None:
    """The cell corners that a brush two cells wide can get to: no corridor lets it in."""
    free = ~posts_met(~horizontal, ~vertical)
    if not (free[[0, -1]].any() or free[:, [0, -1]].any()):
        return None
    reached: Mask = (components.patches(~padded(~free)) == 1)[1:-1, 1:-1]
    return reached


def is_ring(mask: Mask) -> bool:
    """Whether `mask` runs round the rim of its rectangle with two breaks at most."""
    rim = np.concatenate([mask[0], mask[:, -1], mask[-1, ::-1], mask[::-1, 0]])
    return bool(np.count_nonzero(rim[:-1] & ~rim[1:]) <= 2 and rim.mean() > 0.8)
