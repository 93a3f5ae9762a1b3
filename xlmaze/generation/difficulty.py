"""Reshapes perfect mazes until one is as easy or as hard as was asked.

All is in whole numbers, so that a seed gives the same maze everywhere.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import isqrt
from operator import itemgetter

import numpy as np

from xlmaze import progress
from xlmaze.choices import Difficulty
from xlmaze.generation import decoys, detours
from xlmaze.generation.decoys import PERCENT
from xlmaze.generation.randomness import SeededRandom
from xlmaze.model import lures
from xlmaze.model.arrays import Ints
from xlmaze.model.wall_graph import WallGraph

# Small mazes miss their level most often, so the attempts are this over the side of the maze.
ATTEMPT_SIDES = 2400
FEWEST_ATTEMPTS = 3
# A maze of fewer cells has no room for every level, and is not tried for long.
TINY_CELLS, TINY_ATTEMPTS = 81, 20
# So many attempts start from a new maze, and one in so many of the rest.
FRESH_ATTEMPTS = 4
FEWEST_CHOICES = 3
# The route may always be longer than its least by this percentage of the cells.
LEEWAY = 6


@dataclass(frozen=True)
class Level:
    """Percentages: of the cells, unless it says otherwise."""

    lured: tuple[int, int]
    aim: int
    route: tuple[int, int]
    winding: int
    """The least route, of the direct way. Turnings lure most where the route doubles back."""
    largest_decoy: int
    """The most that one decoy may lure into: a single huge one bores the solver."""


LEVELS: dict[Difficulty, Level] = {
    "easy": Level(lured=(0, 5), aim=0, route=(0, 35), winding=125, largest_decoy=5),
    "medium": Level(lured=(15, 30), aim=23, route=(8, 35), winding=130, largest_decoy=12),
    "hard": Level(lured=(45, 100), aim=100, route=(16, 26), winding=150, largest_decoy=20),
}


def shaped(
    carve: Callable[[], WallGraph], size: int, difficulty: Difficulty, rng: SeededRandom
) -> WallGraph:
    """The first attempt that meets the level or, where `size` cells are too few, the nearest."""
    level = LEVELS[difficulty]
    count = max(FEWEST_ATTEMPTS, ATTEMPT_SIDES // isqrt(size))
    if size < TINY_CELLS:
        count = TINY_ATTEMPTS
    attempts: list[tuple[tuple[int, ...], WallGraph, int]] = []
    for done in range(count):
        progress.report("Shaping the maze", done / count)
        if done < FRESH_ATTEMPTS or done % FRESH_ATTEMPTS == 0:
            maze = carve()
        else:  # shake the best route so far, by taking it to another length and back
            _, best, length = min(attempts, key=itemgetter(0))
            other = length // 2 + int(rng.below(np.array([length]))[0])
            maze, _ = detours.rerouted(best, range(other - 2, other + 2), rng)
        maze, route = detours.rerouted(maze, _lengths(maze, level, size), rng)
        maze = decoys.with_decoys(maze, route, level.aim, rng)
        faults = _faults(maze, route, level, size)
        if not any(faults):
            return maze
        attempts.insert(0, (faults, maze, len(route)))  # of equals, the newest is taken
    return min(attempts, key=itemgetter(0))[1]


def _lengths(maze: WallGraph, level: Level, size: int) -> range:
    """How many cells the route may have."""
    start, goal = (divmod(end, maze.area.shape[1]) for end in (maze.start, maze.goals[0]))
    direct = abs(start[0] - goal[0]) + abs(start[1] - goal[1])
    least, most = (size * percent // PERCENT + 1 for percent in level.route)
    shortest = max(least, direct * level.winding // PERCENT)
    return range(shortest, max(most, shortest + size * LEEWAY // PERCENT) + 2)


def _faults(maze: WallGraph, route: Ints, level: Level, size: int) -> tuple[int, ...]:
    """By how much the maze misses each thing that the level asks, the most important first."""
    lure = lures.lured(maze.layout.sides, route) * PERCENT
    total, one_percent = int(lure.sum()), lures.WHOLE * size
    least, most = (percent * one_percent for percent in level.lured)
    ways = maze.layout.degrees.ravel()[route[:-1]]
    choices = int((ways[1:] > 2).sum() + (ways[0] > 1))
    return (
        int(choices == 0),
        max(0, least - total, total - most),
        max(0, level.route[0] * size - len(route) * PERCENT),
        max(0, FEWEST_CHOICES - choices),
        max(0, int(lure.max()) - level.largest_decoy * one_percent),
    )
