"""Mazes that combine several kinds of untidiness, written without sight of the recogniser."""

from .. import clutter, ends
from ..canvas import BLACK, MEDIUM, THICK, THIN
from ..case import STYLES, family
from ..drawing import draw
from ..grid import STEPS, block, step
from .rules import fill_if, fill_if_equal

ACROSS, DOWN = ("left", "right"), ("top", "bottom")


def holed(canvas, rng, style, **options):
    """Ends well inside, not yet marked, and two holes in the outer wall."""
    maze = ends.gaps(draw(canvas, rng, style, size=(8, 9), **options))
    top, left, bottom, right = maze.area
    core = [(r, c) for r, c in maze.floor() if top < r < bottom and left < c < right]
    return ends.far_apart(maze, core)


def spare(maze, count):
    return maze.rng.sample(maze.floor(), count)


def trail(maze):
    return [cell for cell in maze.route()[1:-1] if cell not in maze.starts + maze.goals]


@family("fills")
def rare_shade_and_holes_and_words(canvas, rng, style):
    maze = ends.label(holed(canvas, rng, style, look=(BLACK, None)), ("Start", "Ziel"))
    canvas.fill(maze.tempting_walls(2), "404040")
    return maze


@family("fills")
def each_patch_in_its_own_dark(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=(BLACK, None))
    for cell, shade in zip(maze.tempting_walls(3), ["002060", "3A3838", "203764"], strict=True):
        canvas.fills[cell] = shade
    return maze


@family("values")
def one_painted_wall_among_typed(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("#", None))
    canvas.write(maze.tempting_walls(1), None)
    canvas.fill(maze.tempting_walls(1), BLACK)
    return maze


@family("fills")
def one_typed_wall_among_painted(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=(BLACK, None))
    canvas.fill(maze.tempting_walls(1), None)
    canvas.write(maze.tempting_walls(1), "█")
    return maze


@family("values")
def rare_symbol_and_coins(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=("#", None)))
    canvas.write(maze.tempting_walls(2), "X")
    canvas.write(spare(maze, 4), "$")
    return maze


@family("values")
def full_width_symbols_slip_in(canvas, rng, style):
    usual, rare = rng.choice([("#", "＃"), (1, "１"), ("X", "Ｘ")])
    maze = ends.usual(canvas, rng, style, look=(usual, None))
    canvas.write(maze.tempting_walls(3), rare)
    return maze


@family()
def colours_and_holes_and_coins(canvas, rng, style):
    maze = ends.colour(holed(canvas, rng, style))
    canvas.write(spare(maze, 4), "$")
    return maze


@family()
def words_and_four_holes(canvas, rng, style):
    maze = ends.label(holed(canvas, rng, style), ("Entrée", "Sortie"))
    for side in DOWN:
        maze.gap(side)
    return maze


@family()
def two_labelled_gaps_of_four(canvas, rng, style):
    maze = ends.label(ends.gaps(draw(canvas, rng, style), ACROSS), ("IN", "OUT"), outside=True)
    for side in DOWN:
        maze.gap(side)
    return maze


@family()
def two_coloured_gaps_of_three(canvas, rng, style):
    maze = ends.colour(ends.gaps(draw(canvas, rng, style), DOWN))
    maze.gap("left")
    return maze


@family()
def a_letter_start_and_a_red_goal(canvas, rng, style):
    maze = holed(canvas, rng, style)
    canvas.write(maze.starts, "S")
    canvas.fill(maze.goals, "FF0000")
    return maze


@family()
def a_green_start_and_a_trophy(canvas, rng, style):
    maze = ends.far_apart(draw(canvas, rng, style))
    canvas.fill(maze.starts, "00B050")
    canvas.write(maze.goals, "🏆")
    return maze


@family("borders", "fills")
def letters_to_collect_between_words(canvas, rng, style):
    maze = ends.label(ends.inside(draw(canvas, rng, style)), ("Start", "Finish"))
    canvas.values.update(zip(spare(maze, 6), "GRAPES", strict=True))
    return maze


@family("borders", "fills")
def letters_to_collect_between_colours(canvas, rng, style):
    maze = ends.colour(ends.inside(draw(canvas, rng, style)))
    canvas.values.update(zip(spare(maze, 5), "SNAKE", strict=True))
    return maze


@family()
def compass_moves_along_the_route(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=("#", None) if style == "values" else None))
    for cell in trail(maze):
        after = maze.route()[maze.route().index(cell) + 1]
        for side, letter in zip(STEPS, "NESW", strict=True):
            if step(cell, side) == after:
                canvas.values[cell] = letter
    return maze


@family()
def compass_points_round_it(canvas, rng, style):
    maze = ends.colour(ends.far_apart(draw(canvas, rng, style)))
    for side, letter in zip(STEPS, "NESW", strict=True):
        rim = maze.rim(side)
        canvas.values[step(rim[len(rim) // 2][0], side)] = letter
    return maze


@family()
def labels_diagonal_to_the_corners(canvas, rng, style):
    maze = ends.corners(draw(canvas, rng, style))
    top, left, bottom, right = maze.area
    canvas.values.update({(top - 1, left - 1): "Finish", (bottom + 1, right + 1): "Start"})
    maze.starts, maze.goals, maze.ordered = maze.goals, maze.starts, True
    return maze


@family()
def labels_over_the_other_corners(canvas, rng, style):
    maze = draw(canvas, rng, style)
    first, last = maze.rim("top")[-1], maze.rim("bottom")[0]
    maze.starts, maze.goals, maze.ordered = [first[1]], [last[1]], True
    canvas.values.update({step(first[0], "top"): "Start ↓", step(last[0], "bottom"): "Goal ↑"})
    return maze


@family("fills")
def labels_on_the_wall_beside_gaps(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=(BLACK, None)), ("bottom", "top"))
    for cells, word in ((maze.starts, "IN"), (maze.goals, "OUT")):
        beside = step(cells[0], "left")
        canvas.values[beside], canvas.inks[beside] = word, "FFFFFF"
    maze.ordered = True
    return maze


@family()
def labels_diagonal_to_the_gaps(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style), ("bottom", "top"))
    canvas.values[step(maze.starts[-1], "left")] = "Start"
    canvas.values[step(maze.goals[-1], "right")] = "Finish"
    maze.ordered = True
    return maze


@family("borders")
def labels_beside_blue_and_orange(canvas, rng, style):
    maze = draw(canvas, rng, style)
    maze.starts, maze.goals = ([rng.choice(maze.rim(side))[0]] for side in ("right", "left"))
    ends.colour(maze, ("00B0F0", "FFC000")).ordered = True
    canvas.values[step(maze.starts[0], "right")] = "Start"
    canvas.values[step(maze.goals[0], "left")] = "End"
    return maze


@family()
def a_key_that_reverses_the_colours(canvas, rng, style):
    maze = ends.colour(ends.far_apart(draw(canvas, rng, style)), ("FF0000", "00B050"))
    top, column = maze.area[0], maze.area[3] + 3
    canvas.fills.update({(top, column): "FF0000", (top + 1, column): "00B050"})
    canvas.write_rows((top, column + 1), [["Start"], ["Goal"]])
    maze.ordered = True
    return [maze]


@family()
def merged_labels_outside_the_gaps(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style), ("bottom", "top"))
    for (row, column), word in ((maze.starts[-1], "START"), (maze.goals[-1], "FINISH")):
        canvas.merges.append((row, column - 1, row, column + 1))
        canvas.values[row, column - 1] = word
    maze.ordered = True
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


@family()
def three_stacked_that_touch(canvas, rng, style):
    mazes, top, look = [], 3, None
    for _ in range(3):
        maze = draw(canvas, rng, style, size=(5, 8), at=(top, 4), look=look)
        top, look = maze.area[2] + 1, maze.look
        mazes.append(ends.gaps(maze, ACROSS))
    return mazes


@family()
def two_styles_that_touch(canvas, rng, style):
    one = ends.lettered(draw(canvas, rng, style))
    second = rng.choice([other for other in STYLES if other != style])
    return [one, ends.lettered(draw(canvas, rng, second, at=(one.area[0], one.area[3] + 1)))]


@family()
def two_that_meet_at_a_corner(canvas, rng, style):
    one = ends.usual(canvas, rng, style)
    at = one.area[2] + 1, one.area[3] + 1
    return [one, ends.usual(canvas, rng, style, at=at, look=one.look)]


@family("fills")
def two_colours_that_touch(canvas, rng, style):
    one = ends.lettered(draw(canvas, rng, style, look=("1F4E78", None)))
    at = one.area[2] + 1, one.area[1] + 3
    return [one, ends.lettered(draw(canvas, rng, style, at=at, look=("833C0C", None)))]


@family()
def two_in_one_page_frame(canvas, rng, style):
    one = ends.usual(canvas, rng, style, size=(6, 6))
    other = ends.usual(canvas, rng, style, size=(6, 6), at=(one.area[0], one.area[3] + 5))
    canvas.box((2, 2, other.area[2] + 3, other.area[3] + 3), THICK)
    return [one, other]


@family("values")
def beside_its_own_negative(canvas, rng, style):
    one = ends.lettered(draw(canvas, rng, style, look=(1, 0)))
    at = one.area[0], one.area[3] + 2
    return [one, ends.lettered(draw(canvas, rng, style, at=at, look=(0, 1)))]


@family("borders")
def long_porches_with_words(canvas, rng, style):
    maze = draw(canvas, rng, style, at=(6, 6))
    tips = []
    for side in ACROSS:
        door = rng.choice(maze.rim(side))[0]
        porch = [step(door, side, far) for far in (1, 2, 3)]
        canvas.outline(porch, maze.look)
        canvas.erase(door, side)
        for one, other in zip([door, *porch], porch, strict=False):
            maze.join(one, other)
        tips.append([porch[-1]])
    maze.starts, maze.goals = tips
    return [ends.label(maze)]


@family("fills", "values")
def a_walled_tunnel_to_the_start(canvas, rng, style):
    maze = ends.far_apart(draw(canvas, rng, style, at=(5, 7)))
    row, column = rng.choice(maze.rim("left"))[0]
    for cell in block(row - 1, column - 4, row + 1, column - 1):
        maze.put(cell, maze.look[0])
        maze.walls.append(cell)
    for far in range(4):
        maze.open((row, column - far))
    maze.starts = [(row, column - 3)]
    return ends.label(maze)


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


@family()
def two_players_trails(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    cells = trail(maze)
    canvas.fill(cells[: len(cells) // 3], "BDD7EE")
    canvas.fill(cells[2 * len(cells) // 3 :], "F8CBAD")
    return maze


@family()
def a_green_trail_and_red_dead_ends(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    canvas.fill([cell for cell in maze.floor() if len(maze.moves[cell]) == 1], "FFC7CE")
    canvas.fill(trail(maze), "C6EFCE")
    return maze


@family("borders")
def crumbs_over_a_grid_with_holes(canvas, rng, style):
    canvas.grid((3, 3, 14, 15), ("thin", "BFBFBF"))
    maze = ends.label(holed(canvas, rng, style, at=(5, 5), look=THICK))
    canvas.write(trail(maze)[:4], "o")
    return [maze]


@family("values")
def typed_in_a_ruled_table(canvas, rng, style):
    maze = ends.colour(holed(canvas, rng, style))
    canvas.grid(maze.area, THIN)
    canvas.box(maze.area, MEDIUM)
    return maze


@family("borders")
def chequered_by_a_rule(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    fill_if(maze, "MOD(ROW()+COLUMN(),2)=0", "DDEBF7")
    return maze


@family("values")
def two_wall_codes_under_one_rule(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style, look=(1, 0)))
    canvas.write(maze.tempting_walls(2), 7)
    fill_if(maze, "OR({0}=1,{0}=7)", BLACK)
    return maze


@family("fills")
def a_rule_completes_painted_walls(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=(BLACK, None))
    doors = maze.tempting_walls(4)
    canvas.fill(doors, None)
    canvas.write(doors, "d")
    fill_if_equal(maze, "d", BLACK)
    return maze


@family("values")
def rule_coloured_codes_beat_holes(canvas, rng, style):
    maze = ends.label(holed(canvas, rng, style, look=(1, 0)), (8, 5))
    for value, color in ((1, BLACK), (8, "00B050"), (5, "FF0000")):
        fill_if_equal(maze, value, color)
    return maze


@family("borders")
def a_rule_highlights_the_trail(canvas, rng, style):
    maze = ends.usual(canvas, rng, style)
    canvas.write(trail(maze), 1)
    fill_if_equal(maze, 1, "FFC000")
    return maze


@family()
def merged_stretches_of_corridor(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style))
    free = set(maze.floor()) - set(maze.route())
    for cell in sorted(free)[::7]:
        near = step(cell, "right")
        if near in free and near in maze.moves[cell]:
            canvas.merges.append((*cell, *near))
    return maze
