"""Spreads a text along a maze's route."""

from dataclasses import replace

from xlmaze import search
from xlmaze.api.maze import Maze
from xlmaze.errors import OptionError
from xlmaze.generation import spelling
from xlmaze.generation.randomness import SeededRandom
from xlmaze.recognition.regions import symbols


def spelled(maze: Maze, text: str) -> Maze:
    words = spelling.words_of(text)
    signs = [item for word in words for item in word if symbols.is_wall_sign(item)]
    if signs and (maze.walls == "values" or maze.graph.loops):
        raise OptionError(
            f"{signs[0]} would look like a wall with --style values, or in a maze with loops. "
            "Spell another sign."
        )
    route, rng = search.solve(maze.graph).route, SeededRandom(maze.seed or 0)
    return replace(maze, spelling=spelling.placed(words, maze.graph, route, rng))
