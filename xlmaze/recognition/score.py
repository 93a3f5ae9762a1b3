"""How much like a maze a layout is. Every factor lies between 0 and 1, and they multiply."""

from math import prod
from typing import NamedTuple

import numpy as np

from xlmaze.model.arrays import Bytes, Mask, padded
from xlmaze.model.sides import LEFT, UP, join
from xlmaze.model.wall_graph import Layout


class Score(NamedTuple):
    joined: float
    """The floor hangs together. A maze with no route is in two parts, which costs little."""
    narrow: float
    """Corridors, not open ground."""
    winding: float
    """There are dead ends, junctions and turns."""
    irregular: float
    """Walls run both ways and do not repeat, as those of a calendar or a ledger do."""
    tree: float
    """There are no loops."""
    enclosed: float
    bare: float
    """No prose stands in it."""
    custom: float
    """Walls are usually drawn this way."""
    ends: float

    @property
    def total(self) -> float:
        return prod(self)

    @property
    def weakness(self) -> str:
        return _WEAKNESSES[self._fields[self.index(min(self))]]


_WEAKNESSES = {
    "joined": "its floor falls into many separate pieces",
    "narrow": "it is mostly open ground",
    "winding": "it has hardly any dead ends or junctions",
    "irregular": "it is as regular as a table",
    "tree": "it has many loops",
    "enclosed": "it has no outer wall",
    "bare": "it is full of text",
    "custom": "walls are seldom drawn that way",
    "ends": "its ends make no sense",
}
# The least that `winding` and the root of `narrow` can be: an empty room is a maze of sorts.
FEATURELESS, OPEN_GROUND = 0.2, 0.3


def joined(layout: Layout) -> float:
    second, largest = np.sort(np.r_[0, layout.part_sizes])[-2:]
    return float((largest + 0.8 * second) / layout.part_sizes.sum()) ** 2


def shape(layout: Layout) -> tuple[float, float, float, float]:
    """The four factors from `narrow` to `tree`, as if every corridor were one cell wide."""
    floor, (across, down) = layout.floor, layout.passages
    floor, across, down = _without_repeated_rows(floor, across, down)
    floor, down, across = (a.T for a in _without_repeated_rows(floor.T, down.T, across.T))
    cells = _count(floor)
    squares = across[:-1] & across[1:] & down[:, :-1] & down[:, 1:]
    corners = _count((across[:-1] | across[1:]) & (down[:, :-1] | down[:, 1:]) & ~squares)
    near = padded(squares)
    in_corridors = ~(near[1:, 1:] | near[1:, :-1] | near[:-1, 1:] | near[:-1, :-1])
    sides = join(across, down)
    ways = np.bitwise_count(sides)
    choices = max(0, _count(in_corridors & (ways > 0) & (ways != 2)) - 2)
    features = choices + min(corners / 3, 4 + choices)
    loops = _count(across) + _count(down) - cells + _count(layout.part_sizes > 0)
    is_room = not features and cells < _count(layout.floor) / max(layout.floor.shape)
    return (
        max(OPEN_GROUND, 0 if is_room else 1 - _count(squares) / cells) ** 2,
        max(FEATURELESS, features / (features + 4)),
        _irregularity(sides, floor) if features else 1,
        0.9 if loops else 1,
    )


def _irregularity(sides: Bytes, floor: Mask) -> float:
    variety = prod(len(set(map(bytes, rows))) / len(rows) for rows in (sides, sides.T.copy()))
    level, upright = (
        _count((sides & side == 0)[1:, 1:] & floor[1:, 1:]) + 1 for side in (UP, LEFT)
    )
    balance = min(level, upright) / max(level, upright)
    return min(1, 0.1 + 1.8 * variety) * min(1, 0.2 + 2 * balance)


def _count(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def _without_repeated_rows(floor: Mask, across: Mask, down: Mask) -> tuple[Mask, Mask, Mask]:
    same = (floor[1:] == floor[:-1]) & (down == floor[1:])
    differs = ~(same.all(axis=1) & (across[1:] == across[:-1]).all(axis=1))
    if differs.all():
        return floor, across, down
    keep = np.r_[True, differs]
    return floor[keep], across[keep], down[differs]
