"""Mazes that say little about themselves: one end, no ends, no route, or a missing wall."""

from .. import ends
from ..canvas import THICK
from ..carving import dig
from ..case import family
from ..drawing import draw, draw_blocks, some_area
from ..grid import around, block, distances, grown
from .shapes import wall_off


def freehand(canvas, rng, style):
    """A small walled field in which someone has dotted walls about, off any lattice."""
    area = some_area(rng, 7, 12)
    floor = set(block(*area))
    for cell in rng.sample(sorted(floor), len(floor) * 3 // 5):
        rest = floor - {cell}
        moves = {own: [near for near in around(own) if near in rest] for own in rest}
        touches_wall = any(near not in floor for near in around(cell))
        if touches_wall and len(distances(moves, min(rest))) == len(rest) > 0.62 * len(
            block(*area)
        ):
            floor = rest
    return draw_blocks(canvas, rng, style, grown(area), floor)


def start_alone(maze):
    maze.starts = [maze.rng.choice(maze.floor())]
    far = distances(maze.moves, maze.starts[0])
    maze.goals = [cell for cell in far if far[cell] == max(far.values())]
    maze.canvas.values[maze.starts[0]], maze.ordered = "S", True
    maze.are_ends_fixed = False
    return maze


@family()
def a_start_alone(canvas, rng, style):
    return start_alone(draw(canvas, rng, style))


@family("fills", "values")
def freehand_with_a_start_alone(canvas, rng, style):
    return start_alone(freehand(canvas, rng, style))


@family("fills", "values")
def freehand_with_two_ends(canvas, rng, style):
    maze = ends.far_apart(freehand(canvas, rng, style))
    return rng.choice([ends.label, ends.colour, lambda m: ends.label(m, "AB", False)])(maze)


@family("fills", "values")
def cut_in_two_by_a_straight_wall(canvas, rng, style):
    look = rng.choice([None, None, (0, 1) if style == "values" else (None, "99CCFF")])
    maze = ends.corners(draw(canvas, rng, style, look=look))
    top, left, bottom, right = maze.area
    row = rng.randint(top + 2, bottom - 2)
    for cell in block(row, left, row, right):
        if cell in maze.moves:
            maze.close(cell)
            maze.put(cell, maze.look[0])
    return rng.choice([ends.label, ends.label, ends.given])(maze)


@family("fills", "values", cluttered=False)
def one_outer_wall_missing(canvas, rng, style):
    maze = ends.label(ends.corners(draw(canvas, rng, style)))
    top, _, bottom, right = maze.area
    for cell in block(top, right, bottom, right):
        maze.put(cell, None)
    return maze


@family("values", cluttered=False)
def no_outer_wall_and_no_ends(canvas, rng, style):
    maze = ends.corners(draw(canvas, rng, style, look=rng.choice([(1, 0), ("#", ".")]), loops=0))
    for cell in set(maze.walls) - set(maze.inner_walls()):
        maze.put(cell, None)
    return maze


@family(cluttered=False)
def the_start_shut_in(canvas, rng, style):
    maze = ends.label(ends.far_apart(draw(canvas, rng, style)))
    for near in list(maze.moves[maze.starts[0]]):
        wall_off(maze, maze.starts[0], near)
    return maze


@family("borders")
def solid_cells_that_may_block_the_way(canvas, rng, style):
    maze, grey = ends.usual(canvas, rng, style, loops=0.3), rng.choice(["404040", "7F7F7F"])
    for cell in rng.sample(maze.floor(), len(maze.floor()) // 9):
        maze.close(cell)
        canvas.fills[cell] = grey
    return maze


def dug(canvas, rng, style, look=None):
    """A few winding paths in a small block."""
    area = some_area(rng, 6, 11)
    return draw_blocks(canvas, rng, style, grown(area), dig(rng, area), look)


@family("fills", "values")
def small_with_unusual_ends(canvas, rng, style):
    maze = dug(canvas, rng, style)
    maze = rng.choice([ends.far_apart, ends.gaps])(maze)
    return ends.label(maze, rng.choice(["AB", "MG", "PQ", "23", "@$"]), ordered=False)


@family("fills", "values", cluttered=False)
def a_few_painted_paths(canvas, rng, style):
    maze = dug(canvas, rng, style, (None, 0) if style == "values" else (None, "FFC000"))
    return ends.label(rng.choice([ends.far_apart, ends.gaps])(maze))


@family(cluttered=False)
def a_room_or_two(canvas, rng, style):
    maze = draw(
        canvas,
        rng,
        style,
        size=(rng.randint(1, 3), rng.randint(1 + (style == "borders"), 4)),
        loops=0,
    )
    return ends.label(ends.gaps(maze, ("left", "right")), "SG", outside=style == "borders")


@family("fills", "values", cluttered=False)
def freehand_in_a_frame(canvas, rng, style):
    maze = ends.label(ends.far_apart(freehand(canvas, rng, style)))
    for cell in set(maze.walls) - set(maze.inner_walls()):
        maze.put(cell, None)
    canvas.box(grown(maze.area, -1), THICK)
    return maze


@family("fills", cluttered=False)
def ends_on_a_path_round_the_walls(canvas, rng, style):
    maze = draw(canvas, rng, style, look=(rng.choice(["808080", "000000"]), None))
    top, left, bottom, right = maze.area
    for cell in sorted({*block(top, left, top, right), *block(top, left, bottom, left)}):
        maze.open(cell)
    canvas.grid(maze.area)
    maze.starts, maze.goals = [(top, left)], [(bottom - 1, right - 1)]
    return rng.choice([ends.label, ends.colour, lambda m: ends.colour(m, ["FF0000"] * 2)])(maze)
