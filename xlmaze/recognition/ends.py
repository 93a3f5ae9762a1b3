"""Chooses the start and the goals of a layout, by the first rule that applies."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from xlmaze import search
from xlmaze.model import colors, components, gaps
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Ints, grouped
from xlmaze.model.sides import MOVES
from xlmaze.model.wall_graph import Layout, WallGraph
from xlmaze.recognition import outline
from xlmaze.recognition.marks import Mark
from xlmaze.recognition.scene import Scene

# A marker may be a small patch of cells, such as a merged one.
_LARGEST_MARKER = 16


class End(NamedTuple):
    cells: tuple[int, ...]
    why: str
    mark: Mark | None = None
    assumed: bool = False


@dataclass(frozen=True)
class Site:
    scene: Scene
    area: Area
    layout: Layout

    def settle(self, marks: list[Mark]) -> End | None:
        """The first mark that is on the floor or just outside a gap."""
        for mark in marks:
            meant = map(self._off_the_corner, mark.cells) if mark.source == "label" else mark.cells
            found = set(map(self.entered_from, meant))
            if cells := tuple(sorted(cell for cell in found if cell is not None)):
                return End(cells, mark.why, mark)
        return None

    def _off_the_corner(self, cell: Cell) -> Cell:
        """A label on the corner of an unbroken outer wall stands for the cell inside the corner."""
        area, layout = self.area, self.layout
        if cell.row not in area[::2] or cell.column not in area[1::2] or min(area.shape) < 3:
            return cell
        is_shut_in = not layout.sides.flat[area.index_of(cell)] and outline.is_ring(layout.solid)
        if not is_shut_in or np.count_nonzero(layout.gaps) > 2:
            return cell
        down, across = 1 if cell.row == area.top else -1, 1 if cell.column == area.left else -1
        return Cell(cell.row + down, cell.column + across)

    def entered_from(self, cell: Cell) -> int | None:
        if self.area.holds(cell) and self.layout.floor.flat[self.area.index_of(cell)]:
            return self.area.index_of(cell)
        for side, (down, across) in MOVES.items():
            inner = Cell(cell.row - down, cell.column - across)
            if self.area.holds(inner) and self.layout.gaps.flat[self.area.index_of(inner)] & side:
                return self.area.index_of(inner)
        return None

    def complete(self, start: End | None, goal: End | None) -> tuple[End, End | None]:
        """Fill in the ends that no mark gave. A goal of None is to be the farthest cell."""
        if start and goal:
            return start, goal
        doors = [
            End(tuple(gap.tolist()), "a gap in the outer wall") for gap in gaps.doors(self.layout)
        ]
        known = start or goal
        for pair in filter(None, self._pairs(doors)):
            if not known:
                return _middle(pair[0]), pair[1]
            others = [end for end in pair if not set(end.cells) & set(known.cells)]
            if start and (len(others) == 1 or (others and pair is doors)):
                return start, others[0]._replace(cells=sum((end.cells for end in others), ()))
            if goal and len(others) == 1:
                return _middle(others[0]), goal
        if known and len(doors) == 1 and not set(doors[0].cells) & set(known.cells):
            door = doors[0]._replace(why="assumed: the only gap", assumed=True)
            return (start, door) if start else (_middle(door), goal)
        if start:
            odd = [end for end in self._odd_colors() if not set(end.cells) & set(start.cells)]
            return start, odd[0] if len(odd) == 1 else None
        floor = np.flatnonzero(self.layout.floor)
        if len(doors) == 1 and self.layout.solid.any() and len(doors[0].cells) < len(floor):
            floor = np.setdiff1d(floor, doors[0].cells)  # a gap in the top wall is not the top left
        first = End((int(floor[0]),), "assumed: top left", assumed=True)
        last = End((int(floor[-1]),), "assumed: bottom right", assumed=True)
        if goal and first.cells[0] in goal.cells:
            return last, goal
        return first, goal or last

    def _pairs(self, doors: list[End]) -> Iterator[list[End]]:
        yield doors if len(doors) == 2 else []
        yield colored if len(colored := self._odd_colors()) == 2 else []
        if len(odd := self._odd_patches(self.scene.symbols)) == 2:
            odd.sort(key=lambda patch: self.scene.tables.texts[patch[0]])
            spelling = self.scene.tables.spelling
            yield [End(cells, f'the only "{spelling(kind)}"') for kind, cells in odd]

    def _odd_colors(self) -> list[End]:
        """Green means go; of any other pair, the first in reading order is the start."""
        palette, odd = self.scene.tables.colors, self._odd_patches(self.scene.shades)
        odd.sort(key=lambda patch: not _is_green(palette[patch[0]]))
        return [End(cells, f"the {colors.name(palette[shade])} cell") for shade, cells in odd]

    def _odd_patches(self, array: Ints) -> list[tuple[int, tuple[int, ...]]]:
        """The kind and cells of each small patch that differs from the rest of the floor."""
        kinds = self.scene.cut(array, self.area)
        counts = np.bincount(kinds[self.layout.floor], minlength=int(kinds.max()) + 1)
        rare = (counts > 0) & (counts <= min(2 * _LARGEST_MARKER, max(2, counts.max() // 12)))
        rare[0] = rare[counts.argmax()] = False
        is_motley = np.count_nonzero(counts[~rare]) > 4  # nothing is odd among so much
        if is_motley or not 1 <= counts[rare].sum() <= 2 * _LARGEST_MARKER:
            return []
        patches = components.patches(rare.take(kinds) & self.layout.floor).ravel()
        cells = np.flatnonzero(patches)
        found = grouped(patches[cells].astype(np.int64) * len(counts) + kinds.flat[cells], cells)
        return sorted(
            ((key % len(counts), tuple(c.tolist())) for key, c in found), key=lambda p: p[1]
        )


def farthest(maze: WallGraph) -> End:
    distances = search.flood(maze).distances
    return End((int(np.nanargmax(distances)),), "assumed: the farthest cell", assumed=True)


def _middle(end: End) -> End:
    return end._replace(cells=(end.cells[(len(end.cells) - 1) // 2],))


def _is_green(color: str) -> bool:
    red, green, blue = colors.channels(color)
    return green > max(red, blue) + 20
