"""Makes the mazes of a book, so that each is new and has a choice in it."""

from collections.abc import Iterator, Sequence
from itertools import chain, count, islice

from xlmaze import progress, search
from xlmaze.errors import OptionError
from xlmaze.generation.recipe import Recipe
from xlmaze.model.wall_graph import WallGraph

# After so many seeds in a row that give nothing new, the size has run out of mazes.
MOST_TRIES = 300


def made(recipes: Sequence[Recipe], first_seed: int) -> Iterator[tuple[WallGraph, int]]:
    """Each maze with its seed: the next in order, or if that will not do, one after the book's."""
    if len(recipes) == 1:
        yield recipes[0].make(first_seed), first_seed
        return
    seen, spare_seeds = set[object](), count(first_seed + len(recipes))
    for number, recipe in enumerate(recipes):
        progress.report("Generating", number / len(recipes))
        for seed in chain([first_seed + number], islice(spare_seeds, MOST_TRIES)):
            maze = recipe.make(seed)
            walls = maze.area.shape, maze.layout.sides.tobytes()
            if walls not in seen and _has_choice(maze):
                break
        else:
            raise OptionError(
                "{}x{} gave only {} different mazes with a choice in them. Use a larger --size or "
                "a smaller --count.".format(*maze.area.shape, number)
            )
        seen.add(walls)
        yield maze, seed


def _has_choice(maze: WallGraph) -> bool:
    """Whether the start has two ways, or there is a junction before the goal."""
    degrees = maze.layout.degrees.ravel()
    if degrees[maze.start] > 1:
        return True
    route = search.solve(maze).route
    return bool((degrees[route[:-1]] > 2).any())
