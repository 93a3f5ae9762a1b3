"""The passages of a maze that is being reshaped, one wall at a time."""

from dataclasses import replace

import numpy as np

from xlmaze.model.lures import steps
from xlmaze.model.sides import OPPOSITE
from xlmaze.model.wall_graph import WallGraph


class OpenSides:
    """The open sides of each cell, at least two cells wide, in a form that is quick to loop on."""

    def __init__(self, maze: WallGraph) -> None:
        self._maze = maze
        self.of = bytearray(maze.layout.sides.tobytes())
        moves = steps(maze.area.shape[1])
        self._side_of = {step: side for side, step in moves.items()}
        self.steps = [[step for side, step in moves.items() if side & bits] for bits in range(16)]
        """For each set of sides, the steps to the cells beyond them."""

    def open(self, cell: int, near: int) -> None:
        side = self._side_of[near - cell]
        self.of[cell] |= side
        self.of[near] |= OPPOSITE[side]

    def shut(self, cell: int, near: int) -> None:
        side = self._side_of[near - cell]
        self.of[cell] &= ~side
        self.of[near] &= ~OPPOSITE[side]

    def maze(self) -> WallGraph:
        sides = np.array(self.of, np.uint8).reshape(self._maze.area.shape)
        return replace(self._maze, layout=replace(self._maze.layout, sides=sides))
