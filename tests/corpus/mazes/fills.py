"""Mazes whose walls, or whose corridors, are filled cells."""

from colorsys import hsv_to_rgb

from .. import ends
from ..canvas import BLACK, MEDIUM, THICK, THIN, WHITE, Canvas
from ..case import family
from ..drawing import draw, draw_blocks
from ..grid import block, grown, side_towards

ON_WHITE = BLACK, None


def hue(turn, brightness):
    return "".join(f"{round(255 * part):02X}" for part in hsv_to_rgb(turn, 0.9, brightness))


def without_outer_wall(canvas, rng, style, look=None):
    plan = draw(Canvas(), rng, style)
    return draw_blocks(canvas, rng, style, grown(plan.area, -1), set(plan.moves), look)


@family("fills")
def plain_fills(canvas, rng, style):
    return ends.usual(canvas, rng, style)


@family("fills")
def pale_or_bright_walls(canvas, rng, style):
    wall = rng.choice(["D9D9D9", "BDD7EE", "FF0000", "00B050", "FFC000", "F8CBAD"])
    return ends.usual(canvas, rng, style, look=(wall, None))


@family("fills")
def a_few_walls_in_another_shade(canvas, rng, style):
    usual, rare = rng.choice([(BLACK, "404040"), (BLACK, "0D0D0D"), (BLACK, "002060"),
                              ("808080", "595959"), ("4472C4", "2F5597")])  # fmt: skip
    maze = ends.usual(canvas, rng, style, look=(usual, None))
    canvas.fill(maze.tempting_walls(rng.randint(1, 6)), rare)
    return maze


@family("fills")
def posts_in_another_colour(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("7F7F7F", None))
    top, left = maze.area[:2]
    canvas.fill([(r, c) for r, c in maze.walls if (r - top) % 2 == (c - left) % 2 == 0], "1F4E78")
    if rng.random() < 0.5:
        for cell in set(maze.cells) - set(maze.walls):
            canvas.fills[cell] = ["F2DCDB", "DCE6F2"][sum(cell) % 2]
    return maze


@family("fills")
def outer_wall_in_another_colour(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=ON_WHITE)
    canvas.fill(maze.inner_walls(), rng.choice(["808080", "0070C0", "548235", "C65911"]))
    return maze


@family("fills")
def hedges_in_mixed_greens(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=(BLACK, rng.choice([None, "FFF2CC"])))
    canvas.fills.update({cell: rng.choice(["375623", "548235", "006100"]) for cell in maze.walls})
    return maze


@family("fills")
def rainbow_walls(canvas, rng, style):
    maze, axis = ends.usual(canvas, rng, style, look=ON_WHITE), rng.randrange(2)
    canvas.fills.update({cell: hue(cell[axis] // 2 % 7 / 7, 0.85) for cell in maze.walls})
    return maze


@family("fills")
def gradient_walls(canvas, rng, style):
    maze, turn = ends.usual(canvas, rng, style, look=ON_WHITE), rng.random()
    canvas.fills.update({cell: hue(turn, 0.15 + sum(cell) / 75) for cell in maze.walls})
    return maze


@family("fills")
def painted_corridors(canvas, rng, style):
    floor = rng.choice(["9BC2E6", "FFD966", "A9D08E", "BFBFBF"])
    return ends.lettered(draw(canvas, rng, style, look=(None, floor)))


@family("fills", cluttered=False)
def carved_from_a_dark_sheet(canvas, rng, style):
    dark = rng.choice([BLACK, "262626", "203764"])
    canvas.fill(block(1, 1, 36, 40), dark)
    return ends.lettered(draw(canvas, rng, style, look=(dark, rng.choice([None, WHITE]))))


@family("fills")
def on_a_coloured_page(canvas, rng, style):
    page = rng.choice([WHITE, "FFF2CC", "DDEBF7"])
    canvas.fill(block(1, 1, 36, 40), page)
    return ends.usual(canvas, rng, style, look=("404040", rng.choice([page, WHITE])))


@family("fills", "values")
def blocks_under_a_grid(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    canvas.grid(grown(maze.area, rng.choice([0, 0, 2])), ("thin", rng.choice([BLACK, "BFBFBF"])))
    return maze


@family("fills", "values")
def blocks_in_a_line_frame(canvas, rng, style):
    maze = without_outer_wall(canvas, rng, style)
    if rng.random() < 0.4:
        canvas.grid(maze.area)
    canvas.box(maze.area, rng.choice([MEDIUM, THICK]))
    return ends.lettered(maze)


@family("fills")
def line_frame_with_a_porch(canvas, rng, style):
    maze = without_outer_wall(canvas, rng, style, ON_WHITE)
    _, left, bottom, _ = maze.area
    porch = block(bottom + 1, left, bottom + 1, left + 4)
    canvas.outline(maze.cells + porch, MEDIUM)
    ends.corners(maze)
    for cell in porch:
        maze.walls.append(cell)
        maze.open(cell)
    maze.starts, maze.goals = [porch[0]], [(maze.area[0], maze.area[3])]
    return ends.label(maze)


@family("fills", "values")
def no_outer_wall(canvas, rng, style):
    look = rng.choice([(BLACK, "DDEBF7"), ("595959", "FFF2CC")]) if style == "fills" else (1, 0)
    return ends.lettered(without_outer_wall(canvas, rng, style, look))


@family("fills")
def frameless_on_a_grid(canvas, rng, style):
    maze = without_outer_wall(canvas, rng, style, ("808080", None))
    canvas.grid(maze.area)
    return ends.given(ends.inside(maze))


@family("fills")
def outlined_wall_cells(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=(rng.choice(["C65911", "808080"]), None))
    for cell in maze.walls:
        canvas.outline([cell], THIN)
    return maze


@family("fills")
def doors_shut_by_lines(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, loops=0.3, look=ON_WHITE)
    for _ in range(3):
        route = maze.route()
        place = rng.randrange(1, len(route) - 2)
        cell, near = route[place : place + 2]
        maze.part(cell, near)
        if maze.route():
            canvas.line(cell, side_towards(cell, near), THICK)
        else:
            maze.join(cell, near)
    return maze


@family("fills", "values")
def ends_in_highlighted_boxes(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    for cell in rng.choice([maze.starts, maze.goals, maze.starts + maze.goals]):
        canvas.outline([cell], ("medium", rng.choice(["FF0000", "00B050"])))
    return maze
