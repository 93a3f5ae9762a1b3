"""Mazes written with no sight of the recognition code, to try it on forms it was not fitted to."""

from .. import ends
from ..canvas import BLACK, MEDIUM, THICK, THIN, WHITE
from ..case import family
from ..drawing import draw, draw_blocks, some_area
from ..grid import STEPS, around, block, grown, side_towards


def ring(area):
    inner = set(block(*area))
    return [cell for cell in block(*grown(area)) if cell not in inner]


def off_route(maze):
    route = set(maze.route())
    return [cell for cell in maze.floor() if cell not in route]


def some_of(rng, cells, count):
    return rng.sample(cells, min(count, len(cells)))


def lettered(canvas, rng, style, **options):
    return ends.lettered(draw(canvas, rng, style, **options))


def wall_lines(maze):
    return [(cell, side) for cell in maze.cells for side in maze.canvas.lines.get(cell, {})]


@family("values")
def minus_one_is_the_wall(canvas, rng, style):
    return ends.usual(canvas, rng, style, look=(-1, 0))


@family("values")
def true_and_false(canvas, rng, style):
    return ends.usual(canvas, rng, style, look=rng.choice([(True, False), (False, True)]))


@family("values")
def nines_as_sentinels_round_ones(canvas, rng, style):
    maze = lettered(canvas, rng, style, look=(9, 0))
    canvas.write(maze.inner_walls(), 1)
    return maze


@family("values")
def emoji_forest(canvas, rng, style):
    maze = draw(canvas, rng, style, look=("🌲", None))
    canvas.write(some_of(rng, maze.walls, len(maze.walls) // 4), "🌳")
    return ends.label(ends.inside(maze), ("🐰", "🥕"), ordered=False)


@family("values")
def whole_words_as_tiles(canvas, rng, style):
    look = rng.choice([("wall", "path"), ("壁", "道"), ("Mauer", "Weg"), ("rock", "grass")])
    return ends.label(ends.inside(draw(canvas, rng, style, look=look)), ("start", "goal"))


@family("values")
def walls_typed_carelessly(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("x", None))
    for cell in maze.tempting_walls(8):
        canvas.values[cell] = rng.choice(["X", "x ", " x", "xx"])
    return maze


@family("values")
def pasted_from_a_python_list(canvas, rng, style):
    maze = lettered(canvas, rng, style, look=(1, 0))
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
    maze = lettered(canvas, rng, style, at=(2, 1), look=rng.choice([(1, 0), ("#", ".")]))
    canvas.write_rows((1, 1), [[maze.area[2] - 1, maze.area[3]]])
    return [maze]


@family("values")
def sums_along_two_sides(canvas, rng, style):
    maze = lettered(canvas, rng, style, look=(1, 0))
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
def typed_walls_in_a_painted_frame(canvas, rng, style):
    maze = lettered(canvas, rng, style, look=("X", None))
    rim = ring(grown(maze.area, -1))
    canvas.write(rim, None)
    canvas.fill(rim, "404040")
    return maze


@family("values")
def dead_ends_marked_by_a_solver(canvas, rng, style):
    maze = lettered(canvas, rng, style, look=("#", None), loops=0)
    canvas.write([cell for cell in off_route(maze) if len(maze.moves[cell]) == 1], "?")
    return maze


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
    maze = lettered(canvas, rng, style)
    for cell in ring(maze.area):
        maze.put(cell, maze.look[0])
    return maze


@family("fills")
def drop_shadow(canvas, rng, style):
    maze = lettered(canvas, rng, style, look=("1F4E78", None))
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
def finished_in_another_colour(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("7030A0", None))
    middle = (maze.area[0] + maze.area[2]) // 2
    canvas.fill([cell for cell in maze.walls if cell[0] > middle], "ED7D31")
    return maze


@family("fills")
def candy_striped_walls(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("C00000", None))
    canvas.fill([cell for cell in maze.walls if sum(cell) % 2], "00703C")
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
    maze = lettered(canvas, rng, style, look=("375623", "FFE699"))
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


@family("fills")
def robot_field_of_an_exam(canvas, rng, style):
    area = top, left, bottom, right = some_area(rng, 9, 12)
    floor = set(block(*area))
    for number, column in enumerate(range(left + 1, right, 2)):
        short = rng.randint(1, 3)
        first, last = (top + short, bottom) if number % 2 else (top, bottom - short)
        floor -= set(block(first, column, last, column))
    maze = draw_blocks(canvas, rng, style, area, floor, (BLACK, None))
    canvas.grid(area)
    return ends.label(ends.corners(maze), ("Robot", "Goal"))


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


@family("fills", "borders")
def half_erased_attempt(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    free = set(maze.floor())
    route = [cell for cell in maze.route() if cell in free]
    tried = route[: len(route) // 3] + some_of(rng, route, 3) + some_of(rng, off_route(maze), 3)
    canvas.fill(tried, "FFCCFF")
    return maze


@family()
def log_of_moves_down_the_side(canvas, rng, style):
    maze = lettered(canvas, rng, style)
    route = maze.route()
    log = [[number, *cell] for number, cell in enumerate(route[:25])]
    canvas.write_rows((maze.area[0], maze.area[3] + 2), [["Step", "Row", "Col"], *log])
    return [maze]


@family()
def ends_named_in_a_sentence(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style))
    words = rng.choice([("Start here!", "You made it!"), ("Enter here", "Way out")])
    return ends.label(maze, words, outside=True)


@family("borders")
def chequered_flag_at_the_finish(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style), ("left", "right"))
    row, column = maze.goals[-1]
    flag = block(row - 1, column + 1, row + 1, column + 4)
    canvas.fill([cell for cell in flag if sum(cell) % 2], BLACK)
    return [maze]


@family("borders")
def pen_slips_outside(canvas, rng, style):
    maze = lettered(canvas, rng, style)
    for cell in rng.sample(ring(maze.area), 4):
        canvas.line(cell, rng.choice(list(STEPS)), maze.look)
    return maze


@family("borders")
def one_pen_across_and_another_down(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, both=True)
    for cell, side in wall_lines(maze):
        color = "C00000" if side in ("top", "bottom") else "0070C0"
        canvas.line(cell, side, ("medium", color))
    return maze


@family("borders")
def framed_like_a_picture(canvas, rng, style):
    maze = lettered(canvas, rng, style, look=THIN)
    canvas.box(grown(maze.area), ("double", BLACK))
    canvas.box(grown(maze.area, 2), THICK)
    canvas.fill(ring(grown(maze.area)), "BF8F00")
    return [maze]


@family("borders")
def pupil_form_on_the_top_wall(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, size=(rng.randint(7, 12), 12)), ("left", "right"))
    top, left = maze.area[:2]
    for column, text in zip(range(left, left + 12, 4), ["Name", "Class", "Date"], strict=True):
        canvas.box((top - 1, column, top - 1, column + 3), maze.look, text)
    return [maze]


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
