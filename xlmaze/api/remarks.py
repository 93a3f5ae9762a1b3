"""What a person should know about a route, or about why there is none."""

from collections.abc import Iterator

import numpy as np

from xlmaze import search
from xlmaze.choices import Search
from xlmaze.model.address import column_letters, from_keys
from xlmaze.model.arrays import Ints
from xlmaze.model.sides import MOVES, facing
from xlmaze.model.solution import Solution
from xlmaze.model.wall_graph import WallGraph

MOST_LISTED = 8


def on(
    solution: Solution, chosen: Search | None, hidden: tuple[Ints, Ints] | None
) -> Iterator[str]:
    default, reason = search.default_algorithm(solution.maze)
    if reason and not chosen:
        yield f"Used {default} in place of dfs, because {reason}."
    elif solution.solved and not search.is_optimal(solution):
        yield f"A better route may exist, because {reason}; {default} finds the best."
    if not solution.solved:
        yield _way_through(solution.maze)
    elif hidden and any(map(len, hidden)):
        yield from _hidden_lines(solution, *hidden)


def _way_through(maze: WallGraph) -> str:
    """Names a wall that has the start's floor on one side, and a goal's on the other."""
    layout, area = maze.layout, maze.area
    beyond = np.isin(layout.parts, layout.parts.flat[list(maze.goals)])
    toward_start, toward_goal = facing(maze.reachable), facing(beyond)
    for cell in np.flatnonzero(maze.reachable & (toward_goal > 0))[:1].tolist():
        down, across = next(move for side, move in MOVES.items() if toward_goal.flat[cell] & side)
        other = area.cell(cell + down * area.shape[1] + across)
        return f"Opening the wall between {area.cell(cell)} and {other} would make a route."
    for cell in np.flatnonzero(layout.solid & (toward_start > 0) & (toward_goal > 0))[:1].tolist():
        return f"Opening the wall at {area.cell(cell)} would make a route."
    return "More than one wall stands between the start and the goal."


def _hidden_lines(solution: Solution, hidden_rows: Ints, hidden_columns: Ints) -> Iterator[str]:
    rows, columns = from_keys(solution.maze.area.keys_of(solution.route))
    for noun, crossed, spell in (
        ("row", hidden_rows[np.isin(hidden_rows, rows)], str),
        ("column", hidden_columns[np.isin(hidden_columns, columns)], column_letters),
    ):
        if len(crossed):
            listed = ", ".join(map(spell, crossed[:MOST_LISTED].tolist()))
            more = " and more" if len(crossed) > MOST_LISTED else ""
            plural = "s" if len(crossed) > 1 else ""
            yield f"The route crosses the hidden {noun}{plural} {listed}{more}."
