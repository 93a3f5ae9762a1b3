"""A sheet, what is true of it, and the families that draw such sheets."""

import random
import zlib
from dataclasses import dataclass, field

from openpyxl.worksheet.worksheet import Worksheet

from . import clutter
from .canvas import Canvas
from .grid import address, distances

STYLES = ("borders", "fills", "values")
MAZES = {}
NO_MAZES = {}


@dataclass
class Truth:
    moves: dict
    starts: list
    """Any of these cells is right as the start."""
    goals: list
    ordered: bool
    """Whether the sheet says which end is the start."""
    outside: frozenset = frozenset()
    """The cells just beyond a gap: a route may end there, but they are no part of the maze."""


@dataclass
class Case:
    sheet: Worksheet
    mazes: list
    options: dict = field(default_factory=dict)


def family(*styles, cluttered=True):
    """Register draw(canvas, rng, style), which returns a drawing or a list of them."""

    def register(draw):
        def build(canvas, rng):
            drawn = draw(canvas, rng, rng.choice(styles or STYLES))
            if isinstance(drawn, list):
                return drawn
            return [clutter.some(drawn) if cluttered else drawn]

        assert draw.__name__ not in MAZES
        MAZES[draw.__name__] = build
        return draw

    return register


def no_maze(draw):
    """Register draw(canvas, rng), which draws from A1; the sheet is then moved a little."""

    def build(canvas, rng):
        draw(canvas, rng)
        canvas.shift = rng.randint(0, 3), rng.randint(0, 3)
        return []

    assert draw.__name__ not in NO_MAZES
    NO_MAZES[draw.__name__] = build
    return draw


def is_held_out(name):
    """A quarter of the families, which the fit never sees. Its name alone decides, for good."""
    return zlib.crc32(name.encode()) % 4 == 0


def make(name, seed, change=None):
    """`change` is one of `relations`. Where it does not apply, there is no case."""
    rng = random.Random(f"{name} {seed}")
    canvas = Canvas()
    drawings = (MAZES.get(name) or NO_MAZES[name])(canvas, rng)
    if change and not change(canvas, drawings, rng):
        return None
    truths = [
        Truth(maze.moves, maze.starts, maze.goals, maze.ordered, frozenset(maze.outside))
        for maze in drawings
    ]
    return Case(canvas.to_sheet(), truths, canvas.options)


def with_other_ends(case, seed):
    """The same sheet, with two cells of one of its mazes given as the ends."""
    if not case.mazes:
        return case
    rng = random.Random(f"other ends {seed}")
    truth = rng.choice(case.mazes)
    parts = [distances(truth.moves, end) for end in (truth.starts[0], truth.goals[0])]
    cells = [cell for cell in max(parts, key=len) if cell not in truth.outside]
    start, goal = rng.sample(cells, 2)
    given = Truth(truth.moves, [start], [goal], True, truth.outside)
    return Case(case.sheet, [given], {"start": address(start), "goal": address(goal)})
