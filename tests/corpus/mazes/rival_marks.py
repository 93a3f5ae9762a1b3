"""Mazes in which several things could mark the ends."""

from .. import ends
from ..canvas import BLACK
from ..case import family
from ..drawing import draw
from ..ends import ACROSS, DOWN, holed
from ..grid import step


@family()
def ends_named_in_a_sentence(canvas, rng, style):
    maze = ends.gaps(draw(canvas, rng, style))
    words = rng.choice([("Start here!", "You made it!"), ("Enter here", "Way out")])
    return ends.label(maze, words, outside=True)


@family()
def colours_and_holes_and_coins(canvas, rng, style):
    maze = ends.colour(holed(canvas, rng, style))
    canvas.write(rng.sample(maze.floor(), 4), "$")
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
    canvas.values.update(zip(rng.sample(maze.floor(), 6), "GRAPES", strict=True))
    return maze


@family("borders", "fills")
def letters_to_collect_between_colours(canvas, rng, style):
    maze = ends.colour(ends.inside(draw(canvas, rng, style)))
    canvas.values.update(zip(rng.sample(maze.floor(), 5), "SNAKE", strict=True))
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
