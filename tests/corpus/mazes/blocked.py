"""Mazes whose route is walled off: the right answer is that there is none."""

from .. import clutter, ends
from ..canvas import BLACK, MEDIUM, THICK
from ..case import family
from ..drawing import draw, some_area
from ..grid import apart, block, distances, grown
from .fields import ground, strewn, with_ends
from .programs import twins, visited
from .rules import fill_if_equal
from .shapes import wall_off
from .worksheets import (
    PICTURES,
    comb,
    labels_off_the_gaps,
    legend,
    serpentine,
    small,
    widened,
)


def cut(maze):
    """Wall off the shortest route, away from the gaps and ends, until there is none."""
    while route := maze.route():
        route = [cell for cell in route if cell not in maze.outside]
        places = range(1, len(route) if maze.style == "borders" else len(route) - 1)
        number = maze.rng.choice(places[len(places) // 4 : len(places) * 3 // 4 + 1])
        wall_off(maze, route[number - 1], route[number])
    return maze


def shut_in(maze, cell):
    for near in list(maze.moves[cell]):
        wall_off(maze, cell, near)
    return maze


def wall_across(maze):
    """A straight wall from side to side, between a start and a goal in opposite corners."""
    axis = maze.rng.randint(0, 1)
    line = maze.rng.randint(maze.starts[0][axis] + 2, maze.goals[0][axis] - 2)
    for cell in [cell for cell in maze.moves if cell[axis] == line]:
        if maze.style != "borders":
            wall_off(maze, None, cell)
            continue
        for near in [near for near in maze.moves[cell] if near[axis] < line]:
            wall_off(maze, cell, near)
    return maze


def distant(maze):
    """Two ends with room for a wall between them."""
    ends.far_apart(maze)
    if apart(maze.starts[0], maze.goals[0]) < 4:
        maze.starts, maze.goals = [], []
        ends.corners(maze)
    return maze


@family()
def small_and_blocked_by_one_wall(canvas, rng, style):
    return ends.label(cut(ends.corners(small(canvas, rng, style, 3, 6))))


@family()
def every_loop_blocked(canvas, rng, style):
    return ends.label(cut(distant(draw(canvas, rng, style, loops=0.15))))


@family()
def blocked_by_a_wall_right_across(canvas, rng, style):
    maze = wall_across(ends.corners(draw(canvas, rng, style)))
    return rng.choice([ends.label, ends.label, ends.given])(maze)


@family()
def either_end_bricked_up(canvas, rng, style):
    maze = distant(draw(canvas, rng, style))
    return ends.label(shut_in(maze, rng.choice(maze.starts + maze.goals)))


@family()
def blocked_from_gap_to_gap(canvas, rng, style):
    return cut(ends.gaps(draw(canvas, rng, style, loops=0)))


@family(cluttered=False)
def blocked_between_labelled_gaps(canvas, rng, style):
    words = rng.choice([("Start", "Finish"), ("IN", "OUT"), *rng.sample(PICTURES, 1)])
    maze = small(canvas, rng, style, 5, 10)
    return cut(labels_off_the_gaps(maze, words, rng.randint(1, 2), words not in PICTURES))


@family("values")
def typed_path_with_a_break(canvas, rng, style):
    maze = draw(canvas, rng, style, look=(None, rng.choice([0, 1, ".", "o"])), loops=0)
    return ends.label(cut(distant(maze)))


@family("fills")
def painted_path_with_a_break(canvas, rng, style):
    look = None, rng.choice(["FFE699", "BDD7EE", "F8CBAD"])
    return ends.label(cut(distant(small(canvas, rng, style, 5, 9, look=look))))


@family()
def blocked_between_coloured_cells(canvas, rng, style):
    look = (rng.choice([BLACK, "595959"]), None) if style == "fills" else None
    maze = cut(distant(draw(canvas, rng, style, look=look)))
    return ends.colour(maze, rng.choice([None, None, ("00B0F0", "FFC000")]))


@family()
def blocked_between_given_ends(canvas, rng, style):
    maze = ends.given(cut(distant(draw(canvas, rng, style))))
    return clutter.rulers(maze) if rng.random() < 0.3 else maze


@family("values")
def blocked_matrix_of_codes(canvas, rng, style):
    look = rng.choice([(1, 0), (1, 0), (0, 1), (9, 0)])
    maze = cut(distant(draw(canvas, rng, style, look=look)))
    if rng.random() < 0.4:
        fill_if_equal(maze, look[0], BLACK)
    return ends.label(maze, (2, 3), ordered=False)


@family("fills", "values")
def field_split_by_a_fence(canvas, rng, style):
    area = some_area(rng, 7, 16)
    maze = ground(canvas, rng, style, area, strewn(rng, area, 0.05, 0.2))
    return ends.label(wall_across(ends.corners(maze)))


@family("fills", "values")
def goal_in_a_closed_pen(canvas, rng, style):
    top, left, bottom, right = area = some_area(rng, 11, 18)
    goal = bottom - rng.randint(3, 4), right - rng.randint(3, 4)
    pen = grown((*goal, *goal), rng.randint(1, 2))
    fence = set(block(*pen)) - set(block(*grown(pen, -1)))
    rocks = set(strewn(rng, area, 0.05, 0.15)) - set(block(*pen))
    maze = ground(canvas, rng, style, area, fence | rocks)
    return ends.label(with_ends(maze, (top, left), goal))


@family(cluttered=False)
def blocked_pattern_with_a_legend(canvas, rng, style):
    if rng.random() < 0.4:
        maze = wall_across(ends.corners(widened(canvas, rng, style, serpentine)[0]))
    else:
        carver = rng.choice([serpentine, comb])
        maze = cut(ends.corners(small(canvas, rng, style, 5, 8, carver=carver)))
    row, column = maze.area[2] + 2, maze.area[1]
    return legend(ends.label(maze, ("S", "G")), block(row, column, row + 2, column))


@family()
def search_that_ran_out_of_floor(canvas, rng, style):
    look = {"borders": rng.choice([MEDIUM, THICK]), "fills": (BLACK, None), "values": ("#", None)}
    maze = cut(distant(draw(canvas, rng, style, look=look[style])))
    if rng.random() < 0.5:
        canvas.fill(visited(maze, 1), rng.choice(["D9D9D9", "BDD7EE"]))
    else:
        canvas.values.update(distances(maze.moves, maze.starts[0]))
    canvas.values[maze.area[2] + 2, maze.area[1]] = "No path found"
    return ends.label(maze, ("S", "G"))


@family()
def an_open_copy_and_a_blocked_one(canvas, rng, style):
    copies = twins(canvas, rng, style, 2, lambda maze: ends.label(ends.corners(maze)))
    cut(rng.choice(copies))
    return copies
