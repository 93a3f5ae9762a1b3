"""Spreads a text along a maze's route."""

from xlmaze.api.maze import Maze


def spelled(maze: Maze, text: str) -> Maze:
    raise NotImplementedError
