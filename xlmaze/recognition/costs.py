"""Reads the numbers in open cells as the cost of entering them."""

import numpy as np

from xlmaze.errors import OptionError
from xlmaze.model.arrays import Floats, distinct
from xlmaze.model.wall_graph import WallGraph
from xlmaze.recognition.regions import symbols
from xlmaze.recognition.regions.channel import Channel


def read(values: Channel, maze: WallGraph) -> Floats:
    """Any cell without a number costs 1."""
    kinds = values.cut(maze.area) * maze.layout.floor
    table = np.ones(len(values.meanings))
    for kind in distinct(kinds):
        text = values.meanings[kind]
        cost = symbols.number(text)
        if fault := _fault(text, cost):
            cell = maze.area.cell(int((kinds == kind).argmax()))
            raise OptionError(f"{cell} holds {text}, {fault}")
        table[kind] = 1 if cost is None else cost
    costs: Floats = table.take(kinds)
    return costs


def _fault(text: str, cost: float | None) -> str:
    if cost is None:
        is_grouped = symbols.number(text.replace(",", "").replace(" ", "")) is not None
        return (
            "which could be more than one number. Write it like 1.5 or 1500." if is_grouped else ""
        )
    if cost < 0:
        return "and a cost cannot be negative. If it marks a wall, name it with --wall-like."
    return "which is too large to be a cost." if cost > 1e100 else ""
