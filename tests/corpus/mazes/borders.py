"""Mazes whose walls are cell borders."""

from .. import ends
from ..canvas import BLACK, MEDIUM, THICK, THIN, WHITE
from ..carving import carve, pairs_among
from ..case import family
from ..drawing import draw, draw_lines, some_area
from ..grid import STEPS, block, grown, side_towards, step


def line_the_passages(maze, pen):
    for cell in maze.cells:
        for near in maze.moves[cell]:
            maze.canvas.line(cell, side_towards(cell, near), pen)
    return maze


def block_some_cells(maze):
    """Close cells, first on the route, so long as a way is left."""
    closed = []
    on_route = [cell for cell in maze.route() if cell in maze.floor()]
    for cell in maze.rng.sample(on_route, min(2, len(on_route))) + maze.rng.sample(maze.floor(), 6):
        if cell in closed:
            continue
        beside = list(maze.moves[cell])
        maze.close(cell)
        if maze.route():
            closed.append(cell)
            continue
        maze.walls.remove(cell)
        for near in beside:
            maze.join(cell, near)
    return closed


@family("borders")
def plain_borders(canvas, rng, style):
    return ends.usual(canvas, rng, style, both=True)


@family("borders")
def one_sided_borders(canvas, rng, style):
    return ends.usual(canvas, rng, style, both=False)


@family("borders")
def heavy_over_a_light_grid(canvas, rng, style):
    wall, grid = rng.choice([(THICK, THIN), (MEDIUM, THIN), (("double", BLACK), THIN)])
    return line_the_passages(ends.usual(canvas, rng, style, look=wall), grid)


@family("borders")
def over_a_dotted_grid(canvas, rng, style):
    grid = rng.choice(["hair", "dotted", "dashed"]), BLACK
    return line_the_passages(ends.usual(canvas, rng, style), grid)


@family("borders")
def over_a_pale_grid(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("thin", rng.choice([BLACK, "C00000", "002060"])))
    return line_the_passages(maze, ("thin", rng.choice(["D9D9D9", "BFBFBF", "BDD7EE"])))


@family("borders")
def on_squared_paper(canvas, rng, style):
    canvas.grid((1, 1, 30, 30), ("thin", rng.choice([BLACK, "BFBFBF", "9BC2E6"])))
    return ends.lettered(draw(canvas, rng, style, look=rng.choice([MEDIUM, THICK])))


@family("borders")
def erased_in_white(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    return line_the_passages(maze, (maze.look[0], WHITE))


@family("borders")
def erased_in_the_floor_colour(canvas, rng, style):
    maze, color = ends.usual(canvas, rng, style), rng.choice(["DDEBF7", "FFF2CC", "C6E0B4"])
    canvas.fill(maze.cells, color)
    return line_the_passages(maze, (maze.look[0], color))


@family("borders")
def lines_on_coloured_floors(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    colors = rng.sample(["DDEBF7", "FFF2CC", "E2EFDA", "FCE4D6", WHITE], rng.randint(1, 3))
    band = rng.choice([1, 4])
    for row, column in block(*grown(maze.area, rng.choice([0, 0, 2]))):
        canvas.fills[row, column] = colors[(row // band + column // band) % len(colors)]
    return maze


@family("borders")
def light_lines_on_a_dark_floor(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("medium", rng.choice([WHITE, "00FFFF", "FFC000"])))
    ground = block(*grown(maze.area))
    canvas.fill(ground, rng.choice([BLACK, "002060", "262626"]))
    canvas.inks.update(dict.fromkeys(ground, WHITE))
    return maze


@family("borders")
def walls_in_several_pens(canvas, rng, style):
    maze = draw(canvas, rng, style, look=MEDIUM)
    pens = rng.choice([[THIN, THICK], [("medium", "FF0000"), ("medium", "0070C0")], [THIN]])
    share = rng.choice([0.05, 0.3, 0.6])
    for cell, near in pairs_among(maze.cells):
        if near not in maze.moves[cell] and rng.random() < share:
            canvas.line(cell, side_towards(cell, near), rng.choice(pens))
    return ends.any_ends(maze)


@family("borders")
def thin_walls_in_a_thick_frame(canvas, rng, style):
    maze = draw(canvas, rng, style, look=THIN)
    canvas.box(maze.area, rng.choice([THICK, MEDIUM, ("double", BLACK)]))
    return ends.any_ends(maze)


@family("borders")
def sheet_edge_as_wall(canvas, rng, style):
    maze = draw(canvas, rng, style, at=(1, 1))
    for side in ("top", "left"):
        for cell, _ in maze.rim(side):
            canvas.erase(cell, side)
    return ends.lettered(maze)


def outlined(canvas, rng, rooms):
    return ends.label(ends.far_apart(draw_lines(canvas, rng, rooms, carve(rng, rooms))))


@family("borders")
def l_shaped_outline(canvas, rng, style):
    area = some_area(rng, 9, 16)
    row, column = (area[0] + area[2]) // 2, (area[1] + area[3]) // 2
    return outlined(canvas, rng, [(r, c) for r, c in block(*area) if r > row or c <= column])


@family("borders")
def round_outline(canvas, rng, style):
    radius, hole = rng.randint(5, 9), rng.choice([-1, -1, 4])
    square = block(-radius, -radius, radius, radius)
    disc = [(r, c) for r, c in square if hole < r * r + c * c <= radius * (radius + 1)]
    return outlined(canvas, rng, [(r + radius + 4, c + radius + 3) for r, c in disc])


@family("borders")
def solid_cells_among_lines(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, loops=0.3)
    canvas.fill(block_some_cells(maze), rng.choice([BLACK, "404040", "808080"]))
    return maze


@family("borders")
def crossed_out_cells(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, loops=0.3)
    for cell in block_some_cells(maze):
        canvas.cross(cell)
    return maze


@family("borders")
def porches(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style))
    for gap, porch in (maze.starts, maze.goals):
        for side in STEPS:
            if step(porch, side) != gap:
                canvas.line(porch, side, maze.look)
    maze.starts, maze.goals = maze.starts[1:], maze.goals[1:]
    return ends.label(maze)


@family("borders")
def a_number_in_every_room(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style))
    counted = rng.random() < 0.5
    for number, cell in enumerate(maze.cells, 1):
        canvas.values[cell] = number if counted else rng.randint(1, 99)
    return maze


@family("borders")
def a_letter_in_every_room(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style))
    canvas.values.update({cell: rng.choice("ABCDEFGHILMNOPRSTU") for cell in maze.cells})
    return maze


@family("borders")
def numbers_with_a_few_thick_borders(canvas, rng, style):
    maze = draw(canvas, rng, style, loops=rng.uniform(0.5, 0.7), look=THICK, size=(9, 10))
    canvas.values.update({cell: rng.randint(1, 99) for cell in maze.cells})
    if rng.random() < 0.4:
        line_the_passages(maze, THIN)
    return ends.given(ends.corners(maze))


@family("borders")
def lines_with_no_frame(canvas, rng, style):
    maze = draw(canvas, rng, style, size=(rng.randint(8, 12), rng.randint(8, 12)))
    canvas.fill(maze.cells, "DDEBF7")
    for side in STEPS:
        for cell, _ in maze.rim(side):
            canvas.erase(cell, side)
    return ends.given(ends.far_apart(maze))


def wall_lines(maze):
    return [(cell, side) for cell in maze.cells for side in maze.canvas.lines.get(cell, {})]


@family("borders")
def one_pen_across_and_another_down(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, both=True)
    for cell, side in wall_lines(maze):
        color = "C00000" if side in ("top", "bottom") else "0070C0"
        canvas.line(cell, side, ("medium", color))
    return maze
