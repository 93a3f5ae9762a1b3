"""Changes a maze between thin walls and solid ones."""

from dataclasses import replace

import numpy as np

from xlmaze.choices import Style
from xlmaze.limits import check_area
from xlmaze.model import gaps
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import padded
from xlmaze.model.sides import MOVES, facing, pack_sides, unpack_sides
from xlmaze.model.wall_graph import Layout, WallGraph


def restyled(maze: WallGraph, style: Style, corner: Cell) -> WallGraph:
    """The same puzzle at `corner`. Where thin walls become cells, each move becomes two."""
    if not gaps.is_enclosed(maze.layout):  # a drawing needs an edge
        maze = replace(maze, layout=replace(maze.layout, gaps=np.zeros_like(maze.layout.gaps)))
    if style == "borders" and maze.walls != "borders":
        maze = _thinned(maze) or maze
    elif style != "borders" and maze.walls == "borders" and not _is_all_blocks(maze.layout):
        maze = _thickened(maze)
    return replace(maze, walls=style, area=Area.at(corner, maze.area.shape))


def walled_in(maze: WallGraph) -> WallGraph:
    """A field of blocks inside a ring of more blocks, with its ends in the ring's gaps."""
    layout, width = maze.layout, maze.area.shape[1]
    floor = padded(layout.floor)
    ends = []
    for (cell, _), side in maze.doorways().items():
        row, column = np.add(divmod(cell, width), MOVES[side]) + 1
        floor[row, column] = True
        ends.append(int(row * (width + 2) + column))
    area = Area.at(maze.area.corner, floor.shape)
    return WallGraph(Layout.of_blocks(floor, ~floor), area, "fills", ends[0], tuple(ends[1:]))


def _is_all_blocks(layout: Layout) -> bool:
    sides_without_thin_walls = facing(layout.floor) * layout.floor
    return bool(layout.solid.any()) and np.array_equal(layout.sides, sides_without_thin_walls)


def _thickened(maze: WallGraph) -> WallGraph:
    """Cells go to the odd rows and columns, and walls and posts to the even ones."""
    layout, (height, width) = maze.layout, maze.area.shape
    shape = 2 * height + 1, 2 * width + 1
    check_area(shape[0] * shape[1], "with solid walls, the maze", "Use --style borders.")
    floor = np.zeros(shape, bool)
    floor[1::2, 1::2] = layout.floor
    floor[::2, 1::2], floor[1::2, ::2] = unpack_sides(layout.sides | layout.gaps)
    # Where no wall meets a post, it would stand alone in the middle of a room.
    above, below = floor[1:-2:2, 2:-1:2], floor[3::2, 2:-1:2]
    left, right = floor[2:-1:2, 1:-2:2], floor[2:-1:2, 3::2]
    floor[2:-1:2, 2:-1:2] = above & below & left & right
    inside = np.zeros(shape, bool)
    for row, column in np.ndindex(3, 3):  # each cell, with the walls and posts around it
        inside[row::2, column::2][:height, :width] |= layout.floor | layout.solid
    costs = None
    if maze.costs is not None:
        costs = np.zeros(shape)  # a doorway is free, so routes cost what they did
        costs[1::2, 1::2] = maze.costs
    doorways = maze.doorways() if costs is None else {}

    def moved(cell: int, role: str) -> int:
        row, column = divmod(cell, width)
        down, across = MOVES.get(doorways.get((cell, role), 0), (0, 0))
        return (2 * row + 1 + down) * shape[1] + 2 * column + 1 + across

    start, goals = moved(maze.start, "S"), tuple(sorted(moved(goal, "G") for goal in maze.goals))
    area = Area.at(maze.area.corner, shape)
    return WallGraph(Layout.of_blocks(floor, inside & ~floor), area, "fills", start, goals, costs)


def _thinned(maze: WallGraph) -> WallGraph | None:
    """The maze with thin walls that thickens into exactly this one, if there is one."""
    blocks, (height, width) = maze.layout.floor, maze.area.shape
    if min(height, width) < 3 or not height % 2 or not width % 2:
        return None
    floor = blocks[1::2, 1::2].copy()
    open_sides = pack_sides(blocks[::2, 1::2], blocks[1::2, ::2]) * floor
    solid, inner = maze.layout.solid[1::2, 1::2].copy(), facing(floor)
    layout = Layout(open_sides & inner, floor, solid, open_sides & ~inner)

    def moved(cell: int) -> int:
        row, column = divmod(cell, width)
        return min(row, height - 2) // 2 * (width // 2) + min(column, width - 2) // 2

    costs = None if maze.costs is None else maze.costs[1::2, 1::2].copy()
    area, goals = Area.at(maze.area.corner, floor.shape), tuple(map(moved, maze.goals))
    thin = WallGraph(layout, area, "borders", moved(maze.start), goals, costs)
    again = _thickened(thin)
    same_ends = (again.start, again.goals) == (maze.start, maze.goals)
    same_costs = again.costs is None or not ((again.costs != maze.costs) & blocks).any()
    return thin if same_ends and same_costs and np.array_equal(again.layout.floor, blocks) else None
