"""Mazes that are typed."""

from .. import ends
from ..canvas import BLACK, MEDIUM, THIN
from ..case import family
from ..drawing import draw
from ..ends import holed
from ..grid import around, block, distances, some_of

# Indexed by the walls that touch: 1 above, 2 to the right, 4 below, 8 to the left.
BOX_CHARACTERS = ["─│─└││┌├─┘─┴┐┤┬┼", "═║═╚║║╔╠═╝═╩╗╣╦╬", "━┃━┗┃┃┏┣━┛━┻┓┫┳╋"]


@family("values")
def plain_values(canvas, rng, style):
    return ends.usual(canvas, rng, style)


@family("values")
def zero_is_the_wall(canvas, rng, style):
    return ends.usual(canvas, rng, style, look=rng.choice([(0, 1), (0, 1), (0, None), (0, 255)]))


@family("values")
def blank_is_the_wall(canvas, rng, style):
    return ends.lettered(draw(canvas, rng, style, look=(None, rng.choice([0, 1, ".", "o"]))))


@family("values")
def unusual_symbols(canvas, rng, style):
    looks = [(-1, 0), (255, 0), (9, 1), (True, False), ("wall", "path"), ("🌲", None), ("壁", None),
             ("⬛", "⬜"), ("X", "O"), ("@", "_"), ("%", None), ("W", "P"), ("●", "○")]  # fmt: skip
    return ends.usual(canvas, rng, style, look=rng.choice(looks))


@family("values")
def a_few_walls_in_another_symbol(canvas, rng, style):
    usual, rare = rng.choice(
        [("#", "X"), ("X", "×"), ("■", "█"), ("X", "x"), (1, "1"), ("#", "＃")]
    )
    maze = ends.usual(canvas, rng, style, look=(usual, rng.choice([None, "."])))
    canvas.write(maze.tempting_walls(rng.randint(1, 4)), rare)
    return maze


@family("values")
def several_wall_symbols(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("#", None))
    symbols = rng.choice(["#X", "🌲🌳", "█▓▒", "#%@"])
    canvas.values.update({cell: rng.choice(symbols) for cell in maze.walls})
    return maze


@family("values")
def several_floor_symbols(canvas, rng, style):
    wall, floors = rng.choice(
        [("#", [".", None]), (1, [0, None]), ("#", ".,."), ("X", [" ", None])]
    )
    maze = ends.usual(canvas, rng, style, look=(wall, floors[0]))
    canvas.values.update({cell: rng.choice(floors) for cell in maze.floor()})
    return maze


@family("values")
def box_characters(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("#", None))
    walls, characters = set(maze.walls), rng.choice(BOX_CHARACTERS)
    for cell in walls:
        touching = sum(2**n for n, near in enumerate(around(cell)) if near in walls)
        canvas.values[cell] = characters[touching]
    return maze


@family("values")
def plus_minus_and_bar(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("+", rng.choice([None, " "])))
    for row, column in maze.walls:
        if (row - maze.area[0]) % 2:
            canvas.values[row, column] = "|"
        elif (column - maze.area[1]) % 2:
            canvas.values[row, column] = "-"
    return maze


@family("fills")
def numbered_walls(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style))
    canvas.values.update({cell: number for number, cell in enumerate(maze.walls, 1)})
    return maze


@family()
def floor_numbered_by_distance(canvas, rng, style):
    look = (rng.choice(["#", "X", -1]), None) if style == "values" else None
    maze = ends.lettered(draw(canvas, rng, style, look=look))
    far = distances(maze.moves, maze.starts[0])
    canvas.values.update({cell: far[cell] for cell in maze.floor()})
    return maze


@family("fills", "values")
def floor_of_costs(canvas, rng, style):
    look = (rng.choice(["#", "X"]), None) if style == "values" else None
    maze, most = ends.lettered(draw(canvas, rng, style, look=look)), rng.choice([3, 9, 50])
    canvas.values.update({cell: rng.randint(1, most) for cell in maze.floor()})
    return maze


@family("values")
def values_and_fills_agree(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    canvas.fill(maze.floor(), rng.choice([None, None, "FFFF00", "E2EFDA"]))
    canvas.fill(maze.walls, rng.choice([BLACK, "00B050", "0070C0", "A6A6A6"]))
    return maze


@family("values")
def part_fills_and_part_values(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=(rng.choice("#X■"), None))
    half = maze.walls[: len(maze.walls) // 2]
    filled = rng.choice([half, sorted(set(maze.walls) - set(maze.inner_walls()))])
    canvas.write(filled, None)
    canvas.fill(filled, BLACK)
    return maze


@family("values")
def minus_one_is_the_wall(canvas, rng, style):
    return ends.usual(canvas, rng, style, look=(-1, 0))


@family("values")
def true_and_false(canvas, rng, style):
    return ends.usual(canvas, rng, style, look=rng.choice([(True, False), (False, True)]))


@family("values")
def whole_words_as_tiles(canvas, rng, style):
    look = rng.choice([("wall", "path"), ("壁", "道"), ("Mauer", "Weg"), ("rock", "grass")])
    return ends.label(ends.inside(draw(canvas, rng, style, look=look)), ("start", "goal"))


@family("values")
def pasted_from_a_python_list(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=(1, 0)))
    top, left, bottom, right = maze.area
    canvas.write(block(top, left - 1, bottom, left - 1), "[")
    canvas.write(block(top, right + 1, bottom, right + 1), "],")
    return maze


@family("values")
def exported_with_column_names(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, at=(2, 1), look=(1, 0)), ("left", "right"))
    canvas.write_rows((1, 1), [[f"V{n}" for n in range(1, maze.area[3] + 1)]])
    return [maze]


@family("values")
def size_on_the_first_line(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, at=(2, 1), look=rng.choice([(1, 0), ("#", ".")])))
    canvas.write_rows((1, 1), [[maze.area[2] - 1, maze.area[3]]])
    return [maze]


@family("values")
def sums_along_two_sides(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=(1, 0)))
    _, _, bottom, right = maze.area
    for row, column in maze.walls:
        for total in ((row, right + 1), (bottom + 1, column)):
            canvas.values[total] = canvas.values.get(total, 0) + 1
    return maze


@family("values")
def grey_levels_of_a_picture(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=(0, 255)))
    for cell in some_of(rng, maze.cells, 25):
        canvas.values[cell] = abs(canvas.values[cell] - rng.randint(1, 4))
    return maze


@family("values")
def zebra_rows_behind_symbols(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("#", None))
    canvas.fill([cell for cell in maze.cells if cell[0] % 2], "DDEBF7")
    canvas.grid(maze.area, ("thin", "9BC2E6"))
    return maze


@family("values")
def typed_in_a_ruled_table(canvas, rng, style):
    maze = ends.colour(holed(canvas, rng, style))
    canvas.grid(maze.area, THIN)
    canvas.box(maze.area, MEDIUM)
    return maze
