"""Mazes whose walls are drawn in more than one way."""

from .. import ends
from ..canvas import BLACK
from ..case import family
from ..drawing import draw
from ..ends import holed
from ..grid import grown, ring, some_of


@family("values")
def nines_as_sentinels_round_ones(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=(9, 0)))
    canvas.write(maze.inner_walls(), 1)
    return maze


@family("values")
def emoji_forest(canvas, rng, style):
    maze = draw(canvas, rng, style, look=("🌲", None))
    canvas.write(some_of(rng, maze.walls, len(maze.walls) // 4), "🌳")
    return ends.label(ends.inside(maze), ("🐰", "🥕"), ordered=False)


@family("values")
def walls_typed_carelessly(canvas, rng, style):
    maze = ends.usual(canvas, rng, style, look=("x", None))
    for cell in maze.tempting_walls(8):
        canvas.values[cell] = rng.choice(["X", "x ", " x", "xx"])
    return maze


@family("values")
def typed_walls_in_a_painted_frame(canvas, rng, style):
    maze = ends.lettered(draw(canvas, rng, style, look=("X", None)))
    rim = ring(grown(maze.area, -1))
    canvas.write(rim, None)
    canvas.fill(rim, "404040")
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
    canvas.write(rng.sample(maze.floor(), 4), "$")
    return maze


@family("values")
def full_width_symbols_slip_in(canvas, rng, style):
    usual, rare = rng.choice([("#", "＃"), (1, "１"), ("X", "Ｘ")])
    maze = ends.usual(canvas, rng, style, look=(usual, None))
    canvas.write(maze.tempting_walls(3), rare)
    return maze


@family("fills")
def vivid_walls_in_a_black_frame(canvas, rng, style):
    maze = draw(canvas, rng, style, look=(BLACK, None), loops=0.4)
    canvas.fill(maze.inner_walls()[3:], rng.choice(["0000FF", "C00000", "7030A0"]))
    return rng.choice([ends.lettered, ends.gaps])(maze)
