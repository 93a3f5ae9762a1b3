"""What students' programs and macros leave on a sheet."""

import random

from openpyxl.utils.cell import get_column_letter

from .. import ends
from ..canvas import BLACK, MEDIUM, THICK, WHITE
from ..case import family
from ..drawing import draw
from ..grid import FACING, STEPS, block, distances, step
from .rules import fill_if_equal


def visited(maze, share):
    """The floor that a breadth-first search has seen after a share of its work."""
    free = set(maze.floor())
    seen = [cell for cell in distances(maze.moves, maze.starts[0]) if cell in free]
    return seen[: round(len(seen) * share)]


def twins(canvas, rng, style, count, mark, look=None):
    """Copies of one maze, side by side or stacked, with one blank line between."""
    seed, stacked = rng.random(), rng.random() < 0.5
    size, at, copies = (rng.randint(4, 6), rng.randint(4, 6)), (rng.randint(1, 3), 2), []
    for _ in range(count):
        maze = draw(canvas, random.Random(seed), style, size=size, at=at, look=look)
        copies.append(mark(maze))
        top, left, bottom, right = maze.area
        at = (bottom + 2, left) if stacked else (top, right + 2)
    return copies


def ruler(maze, side, name):
    """Write name(0), name(1) and so on along one side."""
    top, left, bottom, right = maze.area
    cells = block(*{
        "top": (top - 1, left, top - 1, right), "bottom": (bottom + 1, left, bottom + 1, right),
        "left": (top, left - 1, bottom, left - 1), "right": (top, right + 1, bottom, right + 1),
    }[side])  # fmt: skip
    maze.canvas.values.update({cell: name(number) for number, cell in enumerate(cells)})
    return cells


def micromouse(canvas, rng):
    """A start in the lower left corner, and a goal of four cells in the middle."""
    side = rng.choice([8, 10, 16, 16])
    look = rng.choice([THICK, MEDIUM, ("thick", "FF0000")])
    maze = draw(canvas, rng, "borders", size=(side, side), loops=0.08, look=look)
    top, left, bottom, _ = maze.area
    row, column = top + side // 2 - 1, left + side // 2 - 1
    maze.starts, maze.goals = [(bottom, left)], block(row, column, row + 1, column + 1)
    for cell in maze.goals:
        for edge in STEPS:
            if step(cell, edge) in maze.goals:
                canvas.erase(cell, edge)
                maze.join(cell, step(cell, edge))
    return maze


@family("fills")
def dark_grey_walls_and_pale_grey_visits(canvas, rng, style):
    wall, seen = rng.choice([("404040", "D9D9D9"), ("595959", "BFBFBF"), ("808080", "D9D9D9")])
    maze = ends.inside(draw(canvas, rng, style, look=(wall, rng.choice([None, WHITE]))))
    canvas.fill(visited(maze, rng.uniform(0.25, 0.9)), seen)
    return rng.choice([ends.label, ends.colour])(maze)


@family()
def flood_fill_stopped_at_the_goal(canvas, rng, style):
    look = rng.choice([("#", None), ("X", None), (-1, None)]) if style == "values" else None
    maze = ends.far_apart(draw(canvas, rng, style, look=look))
    far = distances(maze.moves, maze.starts[0])
    canvas.values.update({cell: n for cell, n in far.items() if n < far[maze.goals[0]]})
    return ends.label(maze, rng.choice([("S", "G"), ("S", "E")]))


@family("values")
def status_codes_without_colours(canvas, rng, style):
    maze = ends.inside(draw(canvas, rng, style, look=(1, 0)))
    start, goal, path = rng.choice([(2, 3, 9), (2, 9, 3), (8, 9, 2), (3, 9, 2)])
    if rng.random() < 0.6:
        canvas.write(maze.trail(), path)
    return ends.label(maze, (start, goal), ordered=False)


@family("values")
def status_codes_coloured_by_rules(canvas, rng, style):
    wall, floor = rng.choice([(1, 0), (1, 0), (9, 0), (0, 1)])
    maze = ends.inside(draw(canvas, rng, style, look=(wall, floor)))
    canvas.write(visited(maze, rng.choice([0, 0.3, 0.6])), 4)
    for code, color in ((wall, BLACK), (2, "00B050"), (3, "FF0000"), (4, "DDEBF7")):
        fill_if_equal(maze, code, color)
    return ends.label(maze, (2, 3))


@family("fills", "values")
def player_one_step_inside_the_gap(canvas, rng, style):
    sides = ends.two_sides(rng)
    maze = ends.gaps(draw(canvas, rng, style), sides)
    player = step(maze.starts[0], FACING[sides[0]])
    canvas.values[player] = rng.choice(["@", "P", "☺", "●", "🙂"])
    maze.starts.append(player)
    return maze


@family(cluttered=False)
def numbered_axes_on_any_sides(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    first, shade = rng.randint(0, 1), rng.choice([None, None, "D9D9D9", "FFF2CC"])
    height, upward = maze.area[2] - maze.area[0], rng.random() < 0.3
    for side in rng.sample(list(STEPS), rng.randint(1, 4)):
        if upward and side in ("left", "right"):
            canvas.fill(ruler(maze, side, lambda n: first + height - n), shade)
        else:
            canvas.fill(ruler(maze, side, lambda n: first + n), shade)
    return maze


@family(cluttered=False)
def lettered_axes_like_a_board(canvas, rng, style):
    maze = ends.inside(draw(canvas, rng, style))
    case = rng.choice([str.upper, str.upper, str.lower])
    lettered, numbered = rng.sample([("top", "bottom"), ("left", "right")], 2)
    for side in rng.sample(lettered, rng.randint(1, 2)):
        ruler(maze, side, lambda n: case(get_column_letter(n + 1)))
    for side in rng.sample(numbered, rng.randint(1, 2)):
        ruler(maze, side, lambda n: n + 1)
    return ends.label(maze) if rng.random() < 0.6 else ends.label(ends.colour(maze))


@family("values", cluttered=False)
def data_frame_with_header_and_index(canvas, rng, style):
    look = rng.choice([(1, 0), (1, 0), ("#", "."), ("#", " "), (0, 1)])
    sides = ["top", "left"] if rng.random() < 0.75 else ["top"]
    maze = draw(canvas, rng, style, at=(2, len(sides)), look=look)
    for side in sides:
        for cell in ruler(maze, side, int):
            canvas.box((*cell, *cell))
    if rng.random() < 0.5:
        return ends.lettered(maze)
    return ends.label(ends.inside(maze), (2, 3), ordered=False)


@family()
def snapshots_of_a_search(canvas, rng, style):
    copies = twins(canvas, rng, style, 3, lambda maze: ends.label(ends.corners(maze)))
    color = rng.choice(["BDD7EE", "FFE699", "C6EFCE"])
    for share, maze in zip((0.1, 0.4, 0.8), copies, strict=True):
        canvas.fill(visited(maze, share), color)
    return copies


@family("values")
def printed_after_each_few_moves(canvas, rng, style):
    look = rng.choice([("#", None), (1, 0), ("X", None)])
    copies = twins(canvas, rng, style, rng.randint(2, 3), ends.lettered, look)
    crumb = rng.choice(["*", "+", "o"])
    for number, maze in enumerate(copies):
        canvas.write(maze.trail()[: 4 * number], crumb)
    return copies


@family("values")
def input_and_its_solved_copy(canvas, rng, style):
    look, mark = rng.choice([((1, 0), 2), ((1, 0), "*"), (("#", "."), "o"), (("#", None), ".")])
    copies = twins(canvas, rng, style, 2, ends.lettered, look)
    canvas.write(copies[1].trail(), mark)
    for maze, caption in zip(copies, ("Input", "Output"), strict=True):
        if maze.area[0] > 1:
            canvas.values[step(maze.area[:2], "top")] = caption
    return copies


@family("borders")
def micromouse_with_a_goal_of_four(canvas, rng, style):
    maze = micromouse(canvas, rng)
    canvas.write(maze.goals, "G")
    if rng.random() < 0.5:
        canvas.fill(maze.goals, "FFC000")
    return ends.label(maze, ("S", "G"))


@family("borders")
def micromouse_flood_values(canvas, rng, style):
    maze = micromouse(canvas, rng)
    floods = [distances(maze.moves, goal) for goal in maze.goals]
    canvas.values.update({cell: min(far[cell] for far in floods) for cell in maze.moves})
    canvas.fill(maze.starts, rng.choice(ends.GREENS))
    canvas.fill(maze.goals, rng.choice(ends.REDS))
    maze.ordered = True
    return maze


@family("values")
def tile_map_with_edge_and_floor_tiles(canvas, rng, style):
    maze = ends.inside(draw(canvas, rng, style, look=(10, 0)))
    canvas.values.update({cell: rng.choice([0, 0, 0, 1, 2]) for cell in maze.floor()})
    canvas.values.update({cell: rng.choice([11, 11, 12, 13]) for cell in maze.inner_walls()})
    if rng.random() < 0.5:
        canvas.fill(maze.walls, rng.choice(["595959", "833C0C"]))
    else:
        for code, color in zip(range(10, 14), (BLACK, "404040", "595959", "833C0C"), strict=True):
            fill_if_equal(maze, code, color)
    return ends.label(maze, ("S", "G"))


@family(cluttered=False)
def parameters_next_to_the_maze(canvas, rng, style):
    maze = ends.inside(draw(canvas, rng, style))
    top, left, bottom, right = maze.area
    rows = [("Parameter", "Value"), ("Rows", bottom - top + 1), ("Columns", right - left + 1),
            ("Start row", maze.starts[0][0]), ("Start col", maze.starts[0][1]),
            ("Seed", rng.randint(1, 999)), ("Delay", 0.1)]  # fmt: skip
    corner = rng.choice([(top, right + 2), (top, left - 3), (bottom + 2, left)])
    rng.choice([canvas.table, canvas.write_rows])(corner, rows)
    return ends.label(maze)


@family("fills", cluttered=False)
def macro_game_with_a_status_bar(canvas, rng, style):
    maze = ends.corners(draw(canvas, rng, style, look=(BLACK, rng.choice([None, WHITE]))))
    top, left, _, right = maze.area
    canvas.write_rows((top - 1, left), [["Moves", None, 0, None, "Time", None, "00:00"]])
    for row, word in zip((top, top + 3), ("New maze", "Solve"), strict=True):
        button = row, right + 2, row + 1, right + 5
        canvas.box(button, MEDIUM, word)
        canvas.fill(block(*button), "D9D9D9")
        canvas.merges.append(button)
    return ends.colour(maze, rng.choice([None, ("0000FF", "FF0000"), ("00B0F0", "FFC000")]))
