"""Mazes with other things in them and close round them."""

from itertools import pairwise

from .. import clutter, ends
from ..canvas import THICK
from ..case import family
from ..drawing import draw
from ..ends import holed
from ..grid import STEPS, distances, side_towards, some_of, step

HEADINGS = {"top": "↑", "right": "→", "bottom": "↓", "left": "←"}


@family()
def rulers_that_touch(canvas, rng, style):
    return clutter.rulers(ends.lettered(draw(canvas, rng, style)))


@family(cluttered=False)
def legend_beside_it(canvas, rng, style):
    maze = ends.label(ends.inside(draw(canvas, rng, style)), ("S", "G"))
    row, column = maze.area[0] + rng.randint(0, 2), maze.area[3] + rng.randint(1, 3)
    canvas.write_rows((row, column), [("S", "Start"), ("G", "Goal")])
    if style != "borders":
        maze.put((row + 2, column), maze.look[0])
        canvas.values[row + 2, column + 1] = "Wall"
    return maze


@family("fills", "borders", cluttered=False)
def colour_key_beside_it(canvas, rng, style):
    maze = ends.colour(ends.inside(draw(canvas, rng, style)))
    row, column = maze.area[0], maze.area[3] + 2
    for down, (cell, word) in enumerate([(maze.starts[0], "Start"), (maze.goals[0], "End")]):
        canvas.fills[row + down, column] = canvas.fills[cell]
        canvas.values[row + down, column + 1] = word
    return maze


@family(cluttered=False)
def title_and_notes_that_touch(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style), ("left", "right"))
    return clutter.notes(clutter.title(maze, above=1), below=1)


@family(cluttered=False)
def boxed_title_that_touches(canvas, rng, style):
    return clutter.title(ends.lettered(draw(canvas, rng, style)), above=1, boxed=True)


@family(cluttered=False)
def table_that_touches(canvas, rng, style):
    return clutter.scores(ends.gaps(draw(canvas, rng, style), ("top", "bottom")), beside=1)


@family(cluttered=False)
def in_a_page_frame(canvas, rng, style):
    maze = clutter.title(ends.usual(canvas, rng, style), above=2)
    canvas.box(
        (1, 1, maze.area[2] + 3, maze.area[3] + 3), ("medium", rng.choice(["000000", "0070C0"]))
    )
    return maze


@family()
def coins_on_the_floor(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    canvas.write(rng.sample(maze.floor(), rng.randint(3, 8)), rng.choice(["$", "★", "o", "🍎"]))
    return maze


@family()
def keys_and_treasure(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    things = rng.choice([["🔑", "💎", "🍎"], ["key"], ["k", "$", "$"], ["+5", "+10"]])
    canvas.values.update(zip(rng.sample(maze.floor(), len(things)), things, strict=True))
    return maze


@family("borders", "fills")
def a_word_along_the_route(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, size=(rng.randint(8, 12), rng.randint(8, 12))))
    word, route = rng.choice(["HOUSE", "TIGER", "GOOSE", "FROGS", "SNAKE"]), maze.route()[1:-1]
    canvas.values.update(zip(route[:: len(route) // len(word)], word, strict=False))
    return maze


@family()
def breadcrumbs(canvas, rng, style):
    look = ("#", None) if style == "values" else None
    maze = ends.gaps(draw(canvas, rng, style, look=look))
    canvas.write(maze.route()[: rng.choice([3, 6, 999])], rng.choice("oO*·"))
    return maze


@family("values")
def a_trail_of_digits(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=rng.choice([(1, 0), (0, 1), (1, None)]))
    canvas.write(maze.route()[1:-1], rng.choice([2, 3, 5]))
    return maze


@family()
def a_trail_of_arrows(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    route = maze.route()
    for cell, near in pairwise(route[1:]):
        canvas.values[cell] = HEADINGS[side_towards(cell, near)]
    return maze


@family()
def an_old_painted_trail(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    route = maze.route()
    tried = route[: rng.choice([len(route), max(3, len(route) // 2)])]
    canvas.fill(tried, rng.choice(["FFFF00", "FFC000", "9BC2E6", "FFCCFF"]))
    return maze


@family()
def explored_by_another_macro(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    route, far = maze.route(), distances(maze.moves, maze.starts[0])
    canvas.fill([cell for cell in far if far[cell] < len(route)], rng.choice(["D9D9D9", "BDD7EE"]))
    canvas.fill(route, "FFFF00")
    return maze


@family()
def a_hidden_row(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style), ("top", "bottom"))
    canvas.hidden_rows.append(maze.area[0] + 2)
    return maze


@family("values")
def dead_ends_marked_by_a_solver(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=("#", None), loops=0))
    canvas.write([cell for cell in maze.off_route() if len(maze.moves[cell]) == 1], "?")
    return maze


@family("fills", "borders")
def half_erased_attempt(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    free = set(maze.floor())
    route = [cell for cell in maze.route() if cell in free]
    tried = route[: len(route) // 3] + some_of(rng, route, 3) + some_of(rng, maze.off_route(), 3)
    canvas.fill(tried, "FFCCFF")
    return maze


@family("borders")
def quiz_sums_at_the_forks(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    for cell in maze.floor():
        if len(maze.moves[cell]) > 2:
            canvas.values[cell] = f"{rng.randint(2, 9)}+{rng.randint(2, 9)}"
            canvas.fills[cell] = "DDEBF7"
    return maze


@family("borders")
def working_notes_of_a_backtracker(canvas, rng, style):
    maze = draw(canvas, rng, style)
    for cell in maze.cells:
        canvas.values[cell] = side_towards(cell, maze.moves[cell][0])[0].upper()
        canvas.inks[cell] = "D9D9D9"
    return ends.gaps(maze)


@family()
def compass_moves_along_the_route(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=("#", None) if style == "values" else None))
    for cell in maze.trail():
        after = maze.route()[maze.route().index(cell) + 1]
        for side, letter in zip(STEPS, "NESW", strict=True):
            if step(cell, side) == after:
                canvas.values[cell] = letter
    return maze


@family()
def two_players_trails(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    cells = maze.trail()
    canvas.fill(cells[: len(cells) // 3], "BDD7EE")
    canvas.fill(cells[2 * len(cells) // 3 :], "F8CBAD")
    return maze


@family()
def a_green_trail_and_red_dead_ends(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    canvas.fill([cell for cell in maze.floor() if len(maze.moves[cell]) == 1], "FFC7CE")
    canvas.fill(maze.trail(), "C6EFCE")
    return maze


@family("borders")
def crumbs_over_a_grid_with_holes(canvas, rng, style):
    canvas.grid((3, 3, 14, 15), ("thin", "BFBFBF"))
    maze = ends.label(holed(canvas, rng, style, at=(5, 5), look=THICK))
    canvas.write(maze.trail()[:4], "o")
    return [maze]
