"""An end that is given just outside a gap becomes a cell of the maze, so the route starts on it."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from xlmaze.model.address import Area, Cell
from xlmaze.model.sides import MOVES, OPPOSITE
from xlmaze.model.wall_graph import Layout, WallGraph
from xlmaze.recognition.walls.plan import Plan


def added(maze: WallGraph, plan: Plan) -> WallGraph:
    """`maze` has its ends on the cells inside those gaps."""
    hints = plan.hints
    for end in dict.fromkeys(hints.ends):
        inner = plan.entered_from(end)
        if inner is not None and plan.area.cell(inner) != end:
            maze = _with_cell(maze, plan.area.cell(inner), end)
    if hints.start and hints.start != maze.area.cell(maze.start):
        maze = replace(maze, start=maze.area.index_of(hints.start))
    goals = tuple(sorted(map(maze.area.index_of, hints.goals)))
    return replace(maze, goals=goals) if goals and goals != maze.goals else maze


def _with_cell(maze: WallGraph, inner: Cell, outer: Cell) -> WallGraph:
    area, old = maze.area | Area.at(outer), maze.layout

    def enlarged(array: NDArray[Any]) -> NDArray[Any]:
        result = np.zeros(area.shape, array.dtype)
        result[maze.area.within(area)] = array
        return result

    layout = Layout(*map(enlarged, (old.sides, old.floor, old.solid, old.gaps)))
    step = outer.row - inner.row, outer.column - inner.column
    side = next(side for side, move in MOVES.items() if move == step)
    layout.floor.flat[area.index_of(outer)] = True
    layout.sides.flat[area.index_of(outer)] |= OPPOSITE[side]
    layout.sides.flat[area.index_of(inner)] |= side
    layout.gaps.flat[area.index_of(inner)] ^= side
    start, *goals = (area.index_of(maze.area.cell(end)) for end in (maze.start, *maze.goals))
    return WallGraph(layout, area, maze.walls, start, tuple(goals))
