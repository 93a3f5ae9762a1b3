"""Walls worked out into a maze: its layout, its ends, and how well it scores."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import numpy as np

from xlmaze import search
from xlmaze.model import gaps
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Mask
from xlmaze.model.sides import facing
from xlmaze.model.wall_graph import WallGraph
from xlmaze.recognition import boxes, ends, features, marks, outside_ends, roles
from xlmaze.recognition.ends import End, Ends
from xlmaze.recognition.hints import NEEDED_WHEN_HINTED, NEEDED_WHEN_SURE, Hints
from xlmaze.recognition.marks import Site
from xlmaze.recognition.region import Region
from xlmaze.recognition.shape import Shape, count
from xlmaze.recognition.walls import Walls

# A piece of floor needs so many cells to be a maze of its own.
SMALLEST_NEIGHBOR = 7
# An S and a G in fewer cells than this, with a wall round them or none, are more likely a legend.
SMALLEST_CLOSED_MAZE, SMALLEST_OPEN_MAZE = 5, 12
_NOT_BARE = (
    "words",
    "clutter",
    "numbers",
    "label_outside",
    "goes_on",
    "spills",
    "spare_marks",
    "headings",
)
FEW_BENDS, MOST_LETTERS = 8, 3


class Reading:
    def __init__(self, region: Region, walls: Walls, hints: Hints) -> None:
        self.region, self.walls, self.hints, self.area = region, walls, hints, walls.area
        if walls.solid.any():
            walls = replace(walls, solid=walls.solid & ~self._opened())
        self.layout = walls.layout()
        self.site, self.shape = Site(region, walls.area, self.layout), Shape(self.layout)

    @property
    def is_possible(self) -> bool:
        """Whether it has a floor, with every given end on it or at one of its gaps."""
        entered = (self.site.entered_from(end) for end in self.hints.ends)
        return bool(self.layout.floor.any()) and None not in entered

    @cached_property
    def candidates(self) -> list[End]:
        return ends.candidates(self.site, self.hints)

    @cached_property
    def choices(self) -> list[Ends]:
        return ends.choose(self.site, self.candidates)

    @property
    def ends(self) -> Ends:
        return self.choices[0]

    @cached_property
    def has_route(self) -> bool:
        start, goal = self.ends.start, self.ends.goal
        return goal is None or ends.are_joined(self.site, start, goal)

    @cached_property
    def has_several_starts(self) -> bool:
        """A merged cell, or a small block of them, is one."""
        start = self.ends.start
        if len(start.cells) == 1:
            return False
        is_block = len(start.cells) == Area.around(self.area.keys_of(np.array(start.cells))).size
        return not is_block and start.marks[0].source != "gap"

    @cached_property
    def is_enclosed(self) -> bool:
        return gaps.is_enclosed(self.layout)

    @property
    def core(self) -> Area:
        """Without the outer wall of solid cells, which a neighbour may share."""
        has_ring = self.walls.style != "borders" and min(self.area.shape) > 2
        return self.area.grown(-1) if has_ring else self.area

    @cached_property
    def ends_in_walls(self) -> list[Cell]:
        """Given ends on wall cells that nothing, by fill or by value, sets apart from the rest."""
        fills, values = self.region.fills, self.region.values

        def is_plain_wall(cell: Cell) -> bool:
            alike = (fills.cut(self.area) == fills.at(cell)) & self.walls.solid
            if self.walls.style == "values" or values.labels[values.at(cell)]:
                alike &= values.cut(self.area) == values.at(cell)
            return bool(alike.flat[self.area.index_of(cell)]) and count(alike) > 2

        return [end for end in self.hints.ends if self.area.holds(end) and is_plain_wall(end)]

    @cached_property
    def measures(self) -> dict[str, float]:
        return features.measure(self)

    @cached_property
    def score(self) -> float:
        return features.score(self.measures)

    @property
    def labelled_start(self) -> Cell | None:
        """If both ends are labelled."""
        return self.area.cell(self.ends.start.cells[0]) if self.measures["labelled"] else None

    @cached_property
    def score_needed(self) -> float:
        """Deliberate ends on a bare floor say that a maze was meant, as given ends do."""
        amounts, needed = self.measures, self.hints.score_needed
        if any(amounts[name] for name in _NOT_BARE):
            return needed
        if amounts["labelled"] and self._has_room():
            words = {end.marks[0].word for end in (self.ends.start, self.ends.goal) if end}
            if words <= {"s", "g", "e"} or self.hints.weights:
                return min(needed, NEEDED_WHEN_SURE if self.has_route else 2 * NEEDED_WHEN_HINTED)
            return min(needed, NEEDED_WHEN_HINTED)
        is_marked = amounts["marked"] or "label" in self.ends.start.sources
        has_label = any("label" in end.sources for end in self.candidates[:2])
        is_clear = self.is_enclosed or (amounts["marked"] and has_label)
        if is_marked and is_clear and self.shape.narrowed.bends >= FEW_BENDS:
            return min(needed, NEEDED_WHEN_HINTED)
        return needed

    def _has_room(self) -> bool:
        """Whether two labels may be ends, and not a legend."""
        least = SMALLEST_CLOSED_MAZE if self.is_enclosed else SMALLEST_OPEN_MAZE
        is_at_gaps = self.is_enclosed and (self.ends.share("gap") or self.ends.lie("at a gap"))
        start, goal = (
            self.area.cell(end.cells[0]) for end in (self.ends.start, self.ends.goal) if end
        )
        is_roomy = self.shape.cells >= least and (
            self.is_enclosed or not Area.at(start).adjoins(goal)
        )
        return is_roomy or is_at_gaps or self.hints.weights

    @cached_property
    def graph(self) -> WallGraph:
        start = self.ends.start.cells
        middle = start[0] if "label" in self.ends.start.sources else start[(len(start) - 1) // 2]
        graph = WallGraph(self.layout, self.area, self.walls.style, middle, ())
        if self.ends.goal:
            graph = replace(graph, goals=self.ends.goal.cells)
        else:
            graph = replace(graph, goals=(int(np.nanargmax(search.flood(graph).distances)),))
        return outside_ends.added(graph, self.site, self.hints)

    @property
    def reasons(self) -> tuple[str, str]:
        goal = self.ends.goal
        return self.ends.start.why, goal.why if goal else "assumed: the farthest cell"

    def _opened(self) -> Mask:
        """Given ends, and labels on wall cells where they then lead somewhere."""
        walls, values = self.walls, self.region.values
        opened = np.zeros(walls.area.shape, bool)
        if values.labels.any():
            kinds = values.cut(walls.area)
            counts = values.counts(kinds[walls.solid])
            is_label = (values.labels != 0) & (counts <= roles.most_marks(walls.area))
            if count((counts > 0) & values.is_letter) > MOST_LETTERS:
                is_label &= ~values.is_letter  # they spell something
            opened = is_label.take(kinds) & (facing(~walls.solid) > 0)
            at_gap = ~walls.solid
            at_gap[1:-1, 1:-1] = False
            opened &= facing(at_gap) == 0  # that one labels the gap beside it
        if walls.style == "fills" and len(values.meanings) > 1:
            opened |= _written_as_floor(walls.solid, values.cut(walls.area) > 0)
        for end in filter(walls.area.holds, self.hints.ends):
            opened.flat[walls.area.index_of(end)] = True
        return opened


def _written_as_floor(solid: Mask, written: Mask) -> Mask:
    """Where all the floor holds values and the walls none, a filled cell with one is floor."""
    is_floor_written = count(written & ~solid) > 0.9 * count(~solid)
    odd: Mask = written & solid
    return odd & (is_floor_written and count(odd) < 0.03 * count(solid))


def readings(region: Region, walls: Walls, hints: Hints) -> Iterator[Reading]:
    """Of the whole area, and of the shape that the walls close round; each split into its mazes."""
    for each in filter(None, (walls, walls.outlined())):
        whole = Reading(region, each, hints)
        if whole.is_possible:
            yield from [whole] if hints.area or whole.shape.pieces == 1 else _split(whole)


def _split(whole: Reading) -> list[Reading]:
    """Pieces of floor that lie side by side are separate mazes, if one has ends of its own."""
    layout, area = whole.layout, whole.area
    bounds = boxes.of_labels(layout.parts)
    height, width = bounds[2:] - bounds[:2] + 1
    ways = np.bincount(layout.parts.ravel(), layout.degrees.ravel())[1:]
    is_empty_box = ways == 2 * (2 * height * width - height - width)
    is_winding = ~is_empty_box & (layout.part_sizes[1:] >= SMALLEST_NEIGHBOR)
    apart = boxes.areas(boxes.merged(bounds[:, is_winding]), area, smallest=2)
    if layout.solid.any():
        apart = [part.grown(1) & area or part for part in apart]
    if apart == [area] or (
        whole.walls.style == "borders" and len(apart) > 1 and layout.solid.any()
    ):
        return [whole]
    parts = [Reading(whole.region, whole.walls.cropped(part), whole.hints) for part in apart]
    parts = [part for part in parts if part.is_possible]
    if any(_has_own_ends(part, whole) for part in parts):
        return parts
    if len(apart) == 1 and parts and _is_stuck_on(whole, apart[0]):
        return parts
    return [whole]


def _has_own_ends(part: Reading, whole: Reading) -> bool:
    """A label beside its wall is no end of its own, as that may be the far side of a shut door."""
    pair = part.ends
    is_inside = not pair.lie("beside the wall")
    is_better = pair.weight >= whole.ends.weight - 2 * marks.GAP
    return pair.are_marked and is_inside and part.has_route and is_better


def _is_stuck_on(whole: Reading, maze: Area) -> bool:
    """Whether the rest is boxes of notes. A blank strip is a sealed part of the maze instead."""
    rest = np.ones(whole.area.shape, bool)
    rest[maze.within(whole.area)] = False
    marked = [end for end in (whole.ends.start, whole.ends.goal) if end and "label" in end.sources]
    if any(rest.flat[list(end.cells)].all() for end in marked):
        return False
    is_written = whole.region.values.cut(whole.area)[rest].any()
    return bool(is_written or not (whole.layout.floor & (whole.layout.degrees > 0))[rest].all())
