"""Mazes with ornaments, and slips of the brush."""

from .. import ends
from ..canvas import BLACK, THICK, THIN, WHITE
from ..case import family
from ..drawing import draw
from ..grid import block, grown, ring, some_of, step


@family("fills")
def merged_runs_of_wall(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("404040", None))
    walls = set(maze.walls)
    for row, column in sorted(walls):
        if (row, column - 1) in walls:
            continue
        last = column
        while (row, last + 1) in walls:
            last += 1
            canvas.fills[row, last] = None
        if last > column:
            canvas.merges.append((row, column, row, last))
    return maze


@family("fills", "values")
def double_outer_wall(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    for cell in ring(maze.area):
        maze.put(cell, maze.look[0])
    return maze


@family("fills")
def drop_shadow(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=("1F4E78", None)))
    top, left, bottom, right = maze.area
    canvas.fill(block(top + 1, right + 1, bottom + 1, right + 1), "BFBFBF")
    canvas.fill(block(bottom + 1, left + 1, bottom + 1, right), "BFBFBF")
    return maze


@family("fills")
def paint_dragged_past_the_edge(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=(BLACK, None)), ("left", "right"))
    top, left, bottom, right = maze.area
    canvas.fill(block(top, right + 1, top, right + rng.randint(1, 3)), BLACK)
    canvas.fill(block(bottom + 1, left, bottom + rng.randint(1, 2), left), BLACK)
    return maze


@family("fills")
def rubbed_out_with_near_whites(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=(BLACK, None))
    for cell in some_of(rng, maze.floor(), 25):
        canvas.fills[cell] = rng.choice([WHITE, "F2F2F2", "FFFFF0"])
    return maze


@family("fills")
def name_written_on_the_wall(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("002060", None))
    top, left, _, right = maze.area
    wall = [cell for cell in block(top, left + 1, top, right) if cell in maze.walls]
    for cell, letter in zip(wall, "MY BEST MAZE", strict=False):
        canvas.values[cell], canvas.inks[cell] = letter, WHITE
    return maze


@family("fills")
def four_zones_of_floor(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=(BLACK, None))
    top, left, bottom, right = maze.area
    shades = ["FCE4D6", "DDEBF7", "E2EFDA", "E4DFEC"]
    for row, column in set(maze.cells) - set(maze.walls):
        zone = 2 * (2 * row > top + bottom) + (2 * column > left + right)
        canvas.fills[row, column] = shades[zone]
    return maze


@family("fills")
def castle_with_battlements(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=("7F7F7F", None)), ("left", "right"))
    top, left, _, right = maze.area
    canvas.fill(block(top - 1, left, top - 1, right)[::2], "7F7F7F")
    for column in (left, right - 2):
        canvas.fill(block(top - 2, column, top - 1, column + 2), "7F7F7F")
    return [maze]


@family("fills")
def island_with_a_beach(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=("375623", "FFE699")))
    canvas.fill(ring(maze.area), "FFE699")
    canvas.fill(ring(grown(maze.area)), "00B0F0")
    return [maze]


@family("fills")
def bricks_with_mortar_lines(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("A0522D", None))
    for cell in maze.walls:
        canvas.line(cell, "bottom", ("thin", "D9D9D9"), both=False)
        if sum(cell) % 2:
            canvas.line(cell, "right", ("thin", "D9D9D9"), both=False)
    return maze


@family("fills")
def grid_drawn_over_one_half(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    top, left, bottom, right = maze.area
    canvas.grid((top, left, (top + bottom) // 2, right))
    return maze


@family("fills", "values")
def corner_posts_left_out(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    top, left, bottom, right = maze.area
    for cell in ((top, left), (top, right), (bottom, left), (bottom, right)):
        maze.put(cell, None)
    return maze


@family("fills")
def towers_at_the_corners(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    top, left, bottom, right = maze.area
    for row, column in ((top, left), (top, right), (bottom, left), (bottom, right)):
        tower = block(row - 2, column - 2, row + 2, column + 2)
        canvas.fill([cell for cell in tower if cell not in maze.cells], maze.look[0])
    return [maze]


@family("borders")
def framed_like_a_picture(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=THIN))
    canvas.box(grown(maze.area), ("double", BLACK))
    canvas.box(grown(maze.area, 2), THICK)
    canvas.fill(ring(grown(maze.area)), "BF8F00")
    return [maze]


@family()
def merged_stretches_of_corridor(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    free = set(maze.floor()) - set(maze.route())
    for cell in sorted(free)[::7]:
        near = step(cell, "right")
        if near in free and near in maze.moves[cell]:
            canvas.merges.append((*cell, *near))
    return maze
