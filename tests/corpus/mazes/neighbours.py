"""Sheets with more than one maze."""

import random

from .. import clutter, ends
from ..canvas import THICK
from ..case import STYLES, family
from ..drawing import draw
from ..ends import ACROSS


@family()
def two_that_touch(canvas, rng, style):
    rows = rng.randint(5, 9)
    one = ends.lettered(draw(canvas, rng, style, size=(rows, rng.randint(5, 9))))
    shared = style != "borders" and rng.random() < 0.5
    at = one.area[0], one.area[3] + (0 if shared else 1)
    other = draw(canvas, rng, style, size=(rows, rng.randint(5, 9)), at=at, look=one.look)
    return [one, ends.lettered(other)]


@family()
def two_a_cell_apart(canvas, rng, style):
    one = draw(canvas, rng, style)
    other = draw(canvas, rng, style, at=(one.area[0], one.area[3] + 2), look=one.look)
    return [ends.gaps(maze, ("top", "bottom")) for maze in (one, other)]


@family()
def two_in_different_styles(canvas, rng, style):
    one = ends.usual(canvas, rng, style)
    second = rng.choice([other for other in STYLES if other != style])
    return [one, ends.usual(canvas, rng, second, at=(one.area[2] + rng.randint(4, 6), one.area[1]))]


@family()
def a_small_one_beside_a_large_one(canvas, rng, style):
    one = ends.lettered(draw(canvas, rng, style, size=(14, 14)))
    at = one.area[0] + 2, one.area[3] + 3
    return [one, ends.lettered(draw(canvas, rng, style, size=(4, 5), at=at, look=one.look))]


@family()
def a_worksheet_of_mazes(canvas, rng, style):
    side, mazes, look = rng.randint(5, 7), [], None
    pitch = (side if style == "borders" else 2 * side + 1) + 3
    for row in range(2):
        for column in range(rng.randint(2, 3)):
            at = 3 + row * pitch, 2 + column * pitch
            maze = draw(canvas, rng, style, size=(side, side), at=at, look=look)
            look = maze.look
            mazes.append(clutter.title(ends.gaps(maze, ("left", "right")), above=1))
    return mazes


@family()
def puzzle_and_answer(canvas, rng, style):
    seed, pair = rng.random(), []
    for left in (3, 32):
        twin = random.Random(seed)
        pair.append(ends.usual(canvas, twin, style, at=(4, left)))
    canvas.fill(pair[1].route(), "FFC000")
    canvas.values.update({(1, 3): "Puzzle", (1, 32): "Answer"})
    return pair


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
