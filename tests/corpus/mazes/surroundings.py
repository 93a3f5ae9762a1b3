"""Mazes with something else right beside them."""

from .. import clutter, ends
from ..canvas import BLACK, MEDIUM
from ..case import family
from ..drawing import draw
from ..ends import DOWN
from ..grid import STEPS, around, block, ring, step


@family("fills", "borders")
def arrow_pad_beside_it(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    centre = maze.area[0] + 2, maze.area[3] + 4
    for cell, arrow in zip(around(centre), "↑→↓←", strict=True):
        canvas.box((*cell, *cell), MEDIUM, arrow)
        canvas.fills[cell] = "D9D9D9"
    return [maze]


@family("fills", "borders")
def a_heart_painted_next_to_it(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    heart = [" xx xx ", "xxxxxxx", "xxxxxxx", " xxxxx ", "  xxx  ", "   x   "]
    for row, line in enumerate(heart, maze.area[0]):
        marks = enumerate(line, maze.area[3] + 3)
        canvas.fill([(row, column) for column, mark in marks if mark == "x"], "FF0000")
    return [maze]


@family()
def log_of_moves_down_the_side(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    route = maze.route()
    log = [[number, *cell] for number, cell in enumerate(route[:25])]
    canvas.write_rows((maze.area[0], maze.area[3] + 2), [["Step", "Row", "Col"], *log])
    return [maze]


@family("borders")
def chequered_flag_at_the_finish(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style), ("left", "right"))
    row, column = maze.goals[-1]
    flag = block(row - 1, column + 1, row + 1, column + 4)
    canvas.fill([cell for cell in flag if sum(cell) % 2], BLACK)
    return [maze]


@family("borders")
def pen_slips_outside(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    for cell in rng.sample(ring(maze.area), 4):
        canvas.line(cell, rng.choice(list(STEPS)), maze.look)
    return maze


@family("borders")
def pupil_form_on_the_top_wall(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, size=(rng.randint(7, 12), 12)), ("left", "right"))
    top, left = maze.area[:2]
    for column, text in zip(range(left, left + 12, 4), ["Name", "Class", "Date"], strict=True):
        canvas.box((top - 1, column, top - 1, column + 3), maze.look, text)
    return [maze]


@family()
def compass_points_round_it(canvas, rng, style):
    maze = ends.colour(ends.far_apart(draw(canvas, rng, style)))
    for side, letter in zip(STEPS, "NESW", strict=True):
        rim = maze.rim(side)
        canvas.values[step(rim[len(rim) // 2][0], side)] = letter
    return maze


@family()
def both_gaps_on_one_side_under_rulers(canvas, rng, style):
    maze = draw(canvas, rng, style)
    rim = maze.rim("bottom")
    maze.starts, maze.goals = maze.gap("bottom", rim[0][0]), maze.gap("bottom", rim[-1][0])
    return clutter.rulers(maze)


@family()
def start_and_end_times_touch_it(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style), DOWN)
    rows = [("Start", "End"), ("9:00", "9:04"), ("9:10", "9:13")]
    canvas.table((maze.area[0] + 1, maze.area[3] + 1), rows)
    return [maze]
