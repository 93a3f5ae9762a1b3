"""Routes that users give, as lists of addresses."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from xlmaze.errors import OptionError, RouteError
from xlmaze.model.address import Cell
from xlmaze.model.arrays import Ints
from xlmaze.model.sides import MOVES
from xlmaze.model.wall_graph import WallGraph

_SIDE_OF_MOVE = {move: side for side, move in MOVES.items()}


def parse(route: Iterable[str]) -> list[Cell]:
    if isinstance(route, str | set | frozenset) or not isinstance(route, Iterable):
        raise OptionError(f"a route is a list of addresses, like ['B2', 'C2'], not {route!r:.60}.")
    cells = [Cell.parse(address) for address in route]
    if not cells:
        raise RouteError("the route is empty.")
    return cells


def number_of(graph: WallGraph, address: str) -> int:
    cell = Cell.parse(address)
    if not graph.area.holds(cell):
        raise OptionError(f"{cell} is outside the maze, which is {graph.area}.")
    return graph.area.index_of(cell)


def walked(graph: WallGraph, cells: Sequence[Cell]) -> Ints:
    """The numbers of the cells. Raises at the first step that cannot be taken."""
    if fault := _fault_of_cell(graph, cells[0]):
        raise RouteError(f"the route begins at {cells[0]}, which {fault}.")
    for step, (here, there) in enumerate(pairwise(cells), 1):
        if fault := _fault_of_step(graph, here, there):
            raise RouteError(f"step {step} of the route, from {here} to {there}, {fault}.")
    return np.array([graph.area.index_of(cell) for cell in cells])


def _fault_of_cell(graph: WallGraph, cell: Cell) -> str:
    if graph.area.holds(cell):
        if graph.layout.floor.flat[graph.area.index_of(cell)]:
            return ""
        if graph.layout.solid.flat[graph.area.index_of(cell)]:
            return "is a wall"
    return "is outside the maze"


def _fault_of_step(graph: WallGraph, here: Cell, there: Cell) -> str:
    side = _SIDE_OF_MOVE.get((there.row - here.row, there.column - here.column))
    if side is None:
        return "is not one move up, down, left or right"
    if graph.layout.sides.flat[graph.area.index_of(here)] & side:
        return ""
    fault = _fault_of_cell(graph, there)
    return f"goes to a cell that {fault}" if fault else "goes through a wall"
