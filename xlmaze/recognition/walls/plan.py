"""Walls in their place on the sheet: a floor that can be walked, with no ends yet."""

from dataclasses import replace
from functools import cached_property

import numpy as np

from xlmaze.model import gaps
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Ints, Mask
from xlmaze.model.sides import MOVES, facing
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.regions.channel import Channel
from xlmaze.recognition.regions.region import Region
from xlmaze.recognition.walls import roles
from xlmaze.recognition.walls.drawn import Walls
from xlmaze.recognition.walls.shape import Shape, count

# More different letters than this on the walls spell something, and are no labels.
MOST_LETTERS = 3
# Values tell floor from wall if this share of the floor has one, and only this share of the walls.
WRITTEN_FLOOR, WRITTEN_WALLS = 0.9, 0.03


class Plan:
    def __init__(self, region: Region, walls: Walls, hints: Hints) -> None:
        self.region, self.walls, self.hints, self.area = region, walls, hints, walls.area
        if walls.solid.any():
            walls = replace(walls, solid=walls.solid & ~self._opened())
        self.layout = walls.layout()
        self.shape = Shape(self.layout)

    @property
    def is_possible(self) -> bool:
        """Whether it has a floor, with every given end on it or at one of its gaps."""
        return bool(self.layout.floor.any()) and None not in map(self.entered_from, self.hints.ends)

    @cached_property
    def is_enclosed(self) -> bool:
        return not self.walls.is_background and gaps.is_enclosed(self.layout)

    @property
    def is_walled_in(self) -> bool:
        """Enclosed, with no more gaps than a maze has ends."""
        return self.is_enclosed and len(self.doors) <= 2

    @property
    def has_margin(self) -> bool:
        """Whether its floor runs round it, and not just inside a solid outer wall."""
        return self.shape.runs_round and not self.walls.has_solid_rim

    @cached_property
    def doors(self) -> list[Ints]:
        """The cells of each gap in the outer wall. A wall with an open side has two or none."""
        doors = gaps.doors(self.layout)
        has_wall = len(doors) == 2 and len(gaps.walled_sides(self.layout)) > 2
        return doors if has_wall or gaps.is_enclosed(self.layout) else []

    @property
    def core(self) -> Area:
        """Without the outer wall of solid cells, which a neighbour may share."""
        has_ring = self.walls.style != "borders" and min(self.area.shape) > 2
        return self.area.grown(-1) if has_ring else self.area

    @property
    def channel(self) -> Channel:
        """The one in which solid walls are drawn."""
        return self.region.values if self.walls.style == "values" else self.region.fills

    def counts(self, channel: Channel, cells: Mask) -> Ints:
        """How many of these cells are of each kind."""
        return channel.counts(channel.cut(self.area)[cells])

    def holds(self, cell: Cell) -> bool:
        """Whether it is inside the outline."""
        return self.is_floor(cell) or self.is_solid(cell)

    def is_floor(self, cell: Cell) -> bool:
        return self.area.holds(cell) and bool(self.layout.floor.flat[self.area.index_of(cell)])

    def is_solid(self, cell: Cell) -> bool:
        return self.area.holds(cell) and bool(self.layout.solid.flat[self.area.index_of(cell)])

    def entered_from(self, cell: Cell) -> int | None:
        """The number of this floor cell, or of the one inside the gap that it lies at."""
        if self.is_floor(cell):
            return self.area.index_of(cell)
        for side, (down, across) in MOVES.items():
            inner = Cell(cell.row - down, cell.column - across)
            if self.area.holds(inner) and self.layout.gaps.flat[self.area.index_of(inner)] & side:
                return self.area.index_of(inner)
        return None

    def opens_into(self, larger: "Plan") -> bool:
        """Whether one of its gaps is a passage in the larger plan."""
        return bool((self.layout.gaps & larger.layout.sides[self.area.within(larger.area)]).any())

    @cached_property
    def given_on_walls(self) -> list[Cell]:
        """Given ends on wall cells that nothing, by fill or by value, sets apart from the rest."""
        fills, values = self.region.fills, self.region.values

        def is_plain_wall(cell: Cell) -> bool:
            alike = (fills.cut(self.area) == fills.at(cell)) & self.walls.solid
            if self.walls.style == "values" or values.labels[values.at(cell)]:
                alike &= values.cut(self.area) == values.at(cell)
            return bool(alike.flat[self.area.index_of(cell)]) and count(alike) > 2

        return [end for end in self.hints.ends if self.area.holds(end) and is_plain_wall(end)]

    def _opened(self) -> Mask:
        """The wall cells that are floor after all, for what is given or written on them."""
        walls, values = self.walls, self.region.values
        opened = self._labelled() if values.labels.any() else np.zeros(self.area.shape, bool)
        if walls.style == "fills" and len(values.meanings) > 1:
            written = values.cut(self.area) > 0
            is_floor_written = written[~walls.solid].sum() > WRITTEN_FLOOR * count(~walls.solid)
            if is_floor_written and written[walls.solid].mean() < WRITTEN_WALLS:
                opened |= written
        for end in filter(self.area.holds, self.hints.ends):
            opened.flat[self.area.index_of(end)] = True
        return opened

    def _labelled(self) -> Mask:
        """A label opens its own cell. On the outer wall beside a gap, it labels that gap."""
        solid, values = self.walls.solid, self.region.values
        counts = self.counts(values, solid)
        is_label = (values.labels != 0) & (counts <= roles.most_marks(self.area))
        if count((counts > 0) & values.is_letter) > MOST_LETTERS:
            is_label &= ~values.is_letter
        rim = np.ones(solid.shape, bool)
        rim[1:-1, 1:-1] = False
        beside_gap = rim & (facing(rim & ~solid) > 0) & self.walls.has_solid_rim
        labelled: Mask = is_label.take(values.cut(self.area)) & ~beside_gap
        return labelled
