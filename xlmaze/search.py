"""One search loop. Its frontier is a stack, a queue or a heap, and nothing else differs."""

from array import array
from collections import deque
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import count, repeat
from typing import NamedTuple

import numpy as np

from xlmaze import progress
from xlmaze.choices import Search
from xlmaze.model.arrays import Floats
from xlmaze.model.sides import MOVES, OPPOSITE
from xlmaze.model.solution import Solution
from xlmaze.model.wall_graph import WallGraph

# A frontier entry is one int: a cell's number, then four bits for the side it is entered from.
SIDE_BITS, SIDE_MASK = 4, 15
FROM_NOWHERE = 15
REPORT_EVERY = 100_000

Steps = list[list[list[int]]]
"""By a cell's side of entry and its open sides: what turns its entry into its neighbours'."""


class Frontier(NamedTuple):
    put: Callable[[int], None]
    take: Callable[[], int]


class Algorithm(NamedTuple):
    title: str
    frontier: Callable[[WallGraph], Frontier]
    finds_fewest_moves: bool = False
    finds_lowest_cost: bool = False
    # A stack gives back last what it got first, so it is fed in reverse to try "up" first.
    feeds_in_reverse: bool = False


def default_algorithm(maze: WallGraph) -> tuple[Search, str]:
    """The simplest search that is sure to find a best route in this maze, and why."""
    if maze.costs is not None:
        return "dijkstra", "the cells have costs"
    if maze.loops:
        return "bfs", "the maze has loops"
    if len(maze.goals) > 1:
        return "bfs", "there are several goals"
    return "dfs", ""


def solve(maze: WallGraph, algorithm: Search | None = None) -> Solution:
    """Search from the start until a goal is taken from the frontier."""
    return _search(maze, algorithm or default_algorithm(maze)[0], set(maze.goals))


def is_optimal(solution: Solution) -> bool:
    """Whether the route is sure to be a best one."""
    if solution.algorithm == "given":
        return solution.unique
    algorithm = ALGORITHMS[solution.algorithm]
    moves_decide = algorithm.finds_fewest_moves and solution.maze.costs is None
    return algorithm.finds_lowest_cost or moves_decide or solution.unique


def flood(maze: WallGraph) -> Solution:
    """Explore all that can be reached, nearest first, for its `distances` and `order`."""
    return _search(maze, "bfs" if maze.costs is None else "dijkstra", ())


def _search(maze: WallGraph, algorithm: Search, goals: Collection[int]) -> Solution:
    offsets = {side: down * maze.area.shape[1] + across for side, (down, across) in MOVES.items()}
    steps = _steps(maze.area.shape[1], ALGORITHMS[algorithm].feeds_in_reverse)
    entered, order = _explore(maze, ALGORITHMS[algorithm].frontier(maze), steps, goals)

    back = [offsets.get(side, 0) for side in range(16)]
    route, cell = array("i"), order[-1]
    if cell in goals:
        route.append(cell)
        while cell != maze.start:
            cell += back[entered[cell]]
            route.append(cell)
    cells = np.asarray(order)
    parents = cells + np.array(back, np.int32).take(np.asarray(entered).take(cells))
    return Solution(maze, algorithm, np.asarray(route)[::-1], cells, parents)


@lru_cache
def _steps(width: int, in_reverse: bool) -> Steps:
    tried = list(reversed(MOVES) if in_reverse else MOVES)
    steps: Steps = [[] for _ in range(16)]
    for came_by in (*MOVES, FROM_NOWHERE):
        step_to = {
            side: ((down * width + across) << SIDE_BITS) + OPPOSITE[side] - came_by
            for side, (down, across) in MOVES.items()
        }
        onward = [side for side in tried if side != came_by]
        steps[came_by] = [[step_to[side] for side in onward if ways & side] for ways in range(16)]
    return steps


def _explore(
    maze: WallGraph, frontier: Frontier, steps: Steps, goals: Collection[int]
) -> tuple[bytearray, Sequence[int]]:
    """The side by which each cell was entered, and the cells in the order of exploring."""
    sides, (put, take) = maze.layout.sides.tobytes(), frontier
    entered, order = bytearray(len(sides)), array("i")
    put(maze.start << SIDE_BITS | FROM_NOWHERE)
    while True:
        progress.report("Searching", len(order) / len(sides))
        for _ in repeat(None, REPORT_EVERY):
            try:
                entry = take()
            except IndexError:  # the frontier is empty
                return entered, order
            cell = entry >> SIDE_BITS
            if entered[cell]:
                continue
            entered[cell] = side = entry & SIDE_MASK
            order.append(cell)
            if cell in goals:
                return entered, order
            for step in steps[side][sides[cell]]:
                put(entry + step)


def _stack(_: WallGraph) -> Frontier:
    stack: list[int] = []
    return Frontier(stack.append, stack.pop)


def _queue(_: WallGraph) -> Frontier:
    queue: deque[int] = deque()
    return Frontier(queue.append, queue.popleft)


def _heap(maze: WallGraph, looks_ahead: bool = False) -> Frontier:
    """Cheapest estimate first; of equals, the one nearest a goal, then the oldest."""
    cost_grid = np.ones(maze.area.shape) if maze.costs is None else maze.costs
    ahead_grid = _least_cost_ahead(maze, cost_grid) if looks_ahead else np.zeros(cost_grid.shape)
    costs, ahead = cost_grid.ravel().data, ahead_grid.ravel().data  # quicker to index than arrays
    heap: list[tuple[float, float, int, float, int]] = []
    cheapest = array("d", [np.inf]) * maze.area.size
    arrival, spent = count(), 0.0

    def put(entry: int) -> None:
        cell = entry >> SIDE_BITS
        cost = spent + costs[cell]
        if cost < cheapest[cell]:
            cheapest[cell], rest = cost, ahead[cell]
            heappush(heap, (cost + rest, rest, next(arrival), cost, entry))

    def take() -> int:
        nonlocal spent  # what is put next is a neighbour of this cell
        _, _, _, spent, entry = heappop(heap)
        return entry

    return Frontier(put, take)


def _least_cost_ahead(maze: WallGraph, costs: Floats) -> Floats:
    """Moves to the nearest goal if there were no walls, each at the lowest cost in the maze."""
    moves = np.full(maze.area.shape, np.inf)
    moves.flat[list(maze.goals)] = 0
    for _ in range(2):  # along the rows, then along the columns
        place = np.arange(moves.shape[1])
        forward = np.minimum.accumulate(moves - place, axis=1) + place
        backward = np.minimum.accumulate((moves + place)[:, ::-1], axis=1)[:, ::-1] - place
        moves = np.minimum(forward, backward).T
    ahead: Floats = moves * costs[maze.layout.floor].min()
    return ahead


ALGORITHMS: dict[Search, Algorithm] = {
    "dfs": Algorithm("DFS", _stack, feeds_in_reverse=True),
    "bfs": Algorithm("BFS", _queue, finds_fewest_moves=True),
    "dijkstra": Algorithm("Dijkstra", _heap, finds_lowest_cost=True),
    "astar": Algorithm("A*", partial(_heap, looks_ahead=True), finds_lowest_cost=True),
}
