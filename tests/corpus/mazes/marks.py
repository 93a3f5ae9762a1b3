"""Mazes that differ in how their ends are shown."""

from .. import ends
from ..canvas import BLACK
from ..case import family
from ..drawing import draw
from ..grid import STEPS, block, bounds, distances, grown, step
from .shapes import scaled

LANGUAGES = [
    ("Départ", "Arrivée"), ("Entrada", "Salida"), ("Start", "Ziel"), ("開始", "終了"),
    ("출발", "도착"), ("Старт", "Финиш"), ("スタート", "ゴール"), ("入口", "出口"),
    ("起点", "终点"),
    ("Inicio", "Fin"), ("Eingang", "Ausgang"), ("IN", "OUT"), ("Entrance", "Exit"), ("Ｓ", "Ｇ"),
]  # fmt: skip
UNKNOWN = [("Mouse", "Cheese"), ("Lähtö", "Maali"), ("You", "Castle"), ("Bee", "Hive"),
           ("Mwanzo", "Mwisho"), ("A", "B"), ("M", "C"), ("P", "T")]  # fmt: skip
EMOJI = [("🐭", "🧀"), ("🚗", "🏁"), ("🐶", "🦴"), ("☺", "★"), ("🚀", "🌍"), ("🐰", "🥕")]
ARROWS = {"top": "↓", "bottom": "↑", "left": "→", "right": "←"}


def sober(canvas, rng, style):
    """A maze with no colour of its own."""
    return draw(canvas, rng, style, look=(BLACK, None) if style == "fills" else None)


def with_stray_gaps(maze):
    ends.far_apart(maze, [cell for cell in block(*grown(maze.area, -1)) if cell in maze.moves])
    for side in ends.two_sides(maze.rng):
        maze.gap(side)
    return maze


@family()
def words_in_many_languages(canvas, rng, style):
    return ends.label(ends.inside(draw(canvas, rng, style)), rng.choice(LANGUAGES))


@family()
def words_as_typed(canvas, rng, style):
    words = [(" start", "END "), ("Start here", "Finish!"), ("s", "g"), ("START →", "GOAL ★")]
    return ends.label(ends.inside(draw(canvas, rng, style)), rng.choice(words))


@family()
def unknown_words(canvas, rng, style):
    return ends.label(ends.inside(draw(canvas, rng, style)), rng.choice(UNKNOWN), ordered=False)


@family()
def emoji_ends(canvas, rng, style):
    return ends.label(ends.inside(draw(canvas, rng, style)), rng.choice(EMOJI), ordered=False)


@family()
def green_and_red(canvas, rng, style):
    return ends.colour(ends.inside(sober(canvas, rng, style)))


@family()
def two_coloured_cells(canvas, rng, style):
    colors = rng.choice([("00B0F0", "FFC000"), ("FF0000", "FF0000"), ("FF66CC", "00B0F0")])
    return ends.colour(ends.inside(sober(canvas, rng, style)), colors)


@family()
def coloured_and_lettered(canvas, rng, style):
    return ends.label(ends.colour(ends.inside(draw(canvas, rng, style))))


@family("values")
def digits_as_ends(canvas, rng, style):
    maze = draw(canvas, rng, style, look=rng.choice([(1, 0), (0, 1), (1, None)]))
    return ends.label(ends.inside(maze), rng.choice([(2, 3), (3, 2), (8, 9)]), ordered=False)


@family()
def words_beat_stray_gaps(canvas, rng, style):
    return ends.label(with_stray_gaps(draw(canvas, rng, style)), rng.choice(LANGUAGES))


@family()
def emoji_beat_stray_gaps(canvas, rng, style):
    return ends.label(with_stray_gaps(draw(canvas, rng, style)), rng.choice(EMOJI), ordered=False)


@family()
def colours_beat_stray_gaps(canvas, rng, style):
    return ends.colour(with_stray_gaps(sober(canvas, rng, style)))


@family()
def gaps_on_any_sides(canvas, rng, style):
    maze = draw(canvas, rng, style)
    first, second = rng.sample(list(STEPS), 2)
    maze.starts = maze.gap(first, rng.choice(maze.rim(first)[1:-1])[0])
    maze.goals = maze.gap(second, rng.choice(maze.rim(second)[1:-1])[0])
    return maze


@family()
def words_outside_the_gaps(canvas, rng, style):
    return ends.label(ends.gaps(draw(canvas, rng, style)), rng.choice(LANGUAGES), outside=True)


@family(cluttered=False)
def words_two_cells_away(canvas, rng, style):
    sides, arrows = ends.two_sides(rng), rng.random() < 0.5
    maze = ends.gaps(draw(canvas, rng, style), sides)
    for cells, side, word in zip(
        (maze.starts, maze.goals), sides, ("Start", "Finish"), strict=True
    ):
        far = step(cells[-1], side)
        canvas.values[cells[-1]] = ARROWS[sides[0]] if arrows else None
        canvas.values[far] = word
        maze.join(cells[-1], far)
        maze.outside.append(far)
        cells.append(far)
    maze.ordered = True
    return maze


@family()
def arrows_at_the_gaps(canvas, rng, style):
    sides = ends.two_sides(rng)
    maze = ends.gaps(draw(canvas, rng, style), sides)
    return ends.label(maze, [ARROWS[sides[0]]] * 2, outside=True)


@family()
def words_beside_a_closed_frame(canvas, rng, style):
    maze = draw(canvas, rng, style)
    words = rng.choice([("Start", "Goal"), ("START", "END"), ("S", "G")])
    for cells, side, word in zip(
        (maze.starts, maze.goals), ends.two_sides(rng), words, strict=True
    ):
        edge, behind = rng.choice(maze.rim(side))
        canvas.values[step(edge, side)] = word
        cells.append(behind)
    maze.ordered = True
    return maze


@family("fills", "values")
def letters_set_in_the_outer_wall(canvas, rng, style):
    maze = ends.label(ends.gaps(draw(canvas, rng, style)))
    if style == "fills":
        for cell in (maze.starts[0], maze.goals[0]):
            canvas.fills[cell], canvas.inks[cell] = maze.look[0], "FFFFFF"
    return maze


@family("fills")
def merged_or_wide_ends(canvas, rng, style):
    maze = ends.corners(scaled(canvas, rng, style, [1], [2]))
    (top, left), (bottom, right) = maze.starts[0], maze.goals[0]
    maze.starts = block(top, left, top + 1, left + 1)
    maze.goals = block(bottom - 1, right - 1, bottom, right)
    canvas.fill(maze.starts, "00B050")
    canvas.fill(maze.goals, "FF0000")
    maze.ordered = True
    if rng.random() < 0.6:
        canvas.merges += [bounds(maze.starts), bounds(maze.goals)]
        ends.label(maze)
    return maze


@family("fills", "values")
def wide_gaps(canvas, rng, style):
    maze = scaled(canvas, rng, style, [1], [2])
    first, last = ends.two_sides(rng)
    for cell, _ in maze.rim(first)[:2]:
        maze.starts += maze.gap(first, cell)
    for cell, _ in maze.rim(last)[-2:]:
        maze.goals += maze.gap(last, cell)
    return maze


@family()
def defined_names(canvas, rng, style):
    maze = ends.far_apart(draw(canvas, rng, style))
    canvas.names = {"Start": maze.starts[0], "Goal": maze.goals[0]}
    maze.ordered = True
    return maze


@family()
def several_goals(canvas, rng, style):
    maze = ends.label(ends.far_apart(draw(canvas, rng, style)), ("S", "G"))
    goals = maze.goals + rng.sample(maze.floor(), rng.randint(1, 2))
    canvas.write(goals, "G")
    far = distances(maze.moves, maze.starts[0])
    nearest = min(far[goal] for goal in goals)
    maze.goals = [goal for goal in goals if far[goal] == nearest]
    maze.are_ends_fixed = False
    return maze


@family()
def one_gap_and_a_prize(canvas, rng, style):
    maze = draw(canvas, rng, style)
    maze.goals = [rng.choice([cell for cell in block(*grown(maze.area, -2)) if cell in maze.moves])]
    maze.starts = maze.gap(rng.choice(list(STEPS)))
    canvas.values[maze.goals[0]] = rng.choice(["★", "🧀", "Goal", "💎", "Treasure", "$"])
    return maze


@family()
def a_start_and_one_way_out(canvas, rng, style):
    maze = draw(canvas, rng, style)
    maze.starts = [
        rng.choice([cell for cell in block(*grown(maze.area, -2)) if cell in maze.moves])
    ]
    maze.goals = maze.gap(rng.choice(list(STEPS)))
    canvas.values[maze.starts[0]] = rng.choice(["S", "Start"])
    maze.ordered = True
    return maze


@family()
def no_ends_so_corners(canvas, rng, style):
    return ends.corners(draw(canvas, rng, style))
