"""A wall graph from and to the forms that other libraries use: arrays and lists of edges."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from xlmaze.errors import LimitError, OptionError
from xlmaze.limits import SHEET_COLUMNS, SHEET_ROWS, check_area
from xlmaze.model.address import WHOLE_SHEET, Area, Cell, addresses
from xlmaze.model.arrays import Floats, Mask
from xlmaze.model.sides import MOVES
from xlmaze.model.solution import tidy_number
from xlmaze.model.wall_graph import Layout, WallGraph

_A1 = Cell(1, 1)


def from_array(
    walls: ArrayLike, start: str | None, goal: str | Sequence[str] | None, costs: ArrayLike | None
) -> WallGraph:
    solid = _table(walls, "walls") != 0
    area, floor = Area.at(_A1, solid.shape), np.flatnonzero(~solid)
    check_area(area.size, "the array", "Cut out the maze.")
    if area & WHOLE_SHEET != area:
        raise LimitError(f"the array is past the limit of {SHEET_ROWS:,} by {SHEET_COLUMNS:,}.")
    if not len(floor):
        raise OptionError("every element of walls is true, so there is no open cell.")

    def end(address: object) -> int:
        cell = Cell.parse(str(address))
        if not area.holds(cell) or solid.flat[area.index_of(cell)]:
            raise OptionError(f"{cell} is not an open cell of the array, which covers {area}.")
        return area.index_of(cell)

    first = int(floor[0]) if start is None else end(start)
    given = goal if isinstance(goal, list | tuple | set) else [goal]
    goals = sorted({end(each) for each in given if each is not None}) or [int(floor[-1])]
    weights = None if costs is None else _costs(costs, solid)
    return WallGraph(Layout.of_blocks(~solid, solid), area, "fills", first, tuple(goals), weights)


def _table(array: ArrayLike, name: str) -> NDArray[Any]:
    try:
        table = np.asarray(array)
    except ValueError:
        raise OptionError(f"the rows of {name} are not all of one length.") from None
    if table.ndim != 2 or not table.size or table.dtype.kind not in "biuf":
        raise OptionError(f"{name} must be rows of numbers or of True and False.")
    return table


def _costs(array: ArrayLike, solid: Mask) -> Floats:
    costs = _table(array, "costs").astype(float)
    if costs.shape != solid.shape:
        raise OptionError(f"costs has the shape {costs.shape}, and walls {solid.shape}.")
    costs[solid] = 1
    if not (np.isfinite(costs) & (costs >= 0)).all():
        raise OptionError("the cost of every open cell must be a number from 0.")
    return costs


def to_array(blocks: WallGraph, original: WallGraph) -> Mask:
    """`blocks` is the maze with solid walls. Where it had them already, cells keep their places."""
    if blocks.area != original.area:
        return ~blocks.layout.floor
    whole = blocks.area | Area.at(_A1)
    check_area(whole.size, f"the array for {whole}", "Move the maze nearer to A1.")
    walls = np.ones(whole.shape, bool)
    walls[blocks.area.within(whole)] = ~blocks.layout.floor
    return walls


def to_edges(graph: WallGraph) -> tuple[list[str], Iterator[tuple[str, str, float]]]:
    """The open cells, and every move between them with the cost of entering its second cell."""
    floor = np.flatnonzero(graph.layout.floor)
    names = addresses(graph.area.keys_of(floor))
    name_of = dict(zip(floor.tolist(), names, strict=True))

    def moves() -> Iterator[tuple[str, str, float]]:
        for side, (down, across) in MOVES.items():
            for cell in np.flatnonzero(graph.layout.sides & side).tolist():
                near = cell + down * graph.area.shape[1] + across
                cost = 1 if graph.costs is None else tidy_number(graph.costs.flat[near])
                yield name_of[cell], name_of[near], cost

    return names, moves()
