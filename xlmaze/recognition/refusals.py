"""Reasons not to answer, though a maze was found. A doubt counts only if it changes the route."""

from collections.abc import Sequence

import numpy as np

from xlmaze import search
from xlmaze.errors import AmbiguousError, NoMazeError, OptionError, RouteError, XlmazeError
from xlmaze.model import gaps, routes
from xlmaze.model.address import Cell, column_letters
from xlmaze.model.snapshot import RESERVED_VALUES, UNCALCULATED
from xlmaze.recognition import shades
from xlmaze.recognition.channel import BLANK
from xlmaze.recognition.ends import Ends
from xlmaze.recognition.reading import Reading

# A reading that scores within this of the best may as well be the one that was meant.
CLOSE = 1.0
UNCALCULATED_HELP = (
    "has formulas with no saved results. Open it in Excel and save it, so that they are "
    "calculated; with openpyxl, load it with data_only=True."
)
RULE_HELP = (
    "is a conditional format that cannot be worked out here, and may be drawing walls. Draw them "
    "with real borders, fills or values; if they already are, say which with --walls."
)


def against(best: Reading, rivals: Sequence[Reading]) -> XlmazeError | None:
    for check in (_undecided_rule, _uncalculated, _end_in_wall, _empty_line, _unclear_ends):
        if refusal := check(best):
            return refusal
    for rival in rivals:
        if abs(rival.score - best.score) < CLOSE and not _agree(best, rival):
            one, other = (
                f"{each.walls.description} as walls in {each.area} ({_option(each, them)})"
                for each, them in ((best, rival), (rival, best))
            )
            return AmbiguousError(
                f"the maze at {best.area} can be read in two ways, with different routes: {one}, "
                f"or {other}."
            )
    return None


def _undecided_rule(reading: Reading) -> XlmazeError | None:
    """Lines always count. A fill counts if the walls are fills, or if it would look like one."""
    if reading.hints.walls or reading.hints.wall_like:
        return None
    for each in reading.region.undecided:
        rule, cells = each.rule, each.cells[reading.area.within(reading.region.area)]
        is_dark = bool(rule.colors) and shades.wallness(shades.lab(rule.colors)).max() > 0.4
        needs_fills = reading.walls.style == "fills" or not reading.shape.bends
        if cells.any() and (rule.sides or is_dark or needs_fills):
            return NoMazeError(f"over the maze at {reading.area}, {each.name} {RULE_HELP}")
    return None


def _uncalculated(reading: Reading) -> XlmazeError | None:
    walls, values = reading.walls, reading.region.values
    needs_values = walls.style == "values" or reading.hints.weights
    needs_values |= not walls.names and not reading.hints.walls
    unknown = [n for n, text in enumerate(values.meanings) if text == RESERVED_VALUES[UNCALCULATED]]
    if needs_values and values.mask(unknown, reading.area).any():
        return NoMazeError(f"the maze at {reading.area} {UNCALCULATED_HELP}")
    return None


def _end_in_wall(reading: Reading) -> XlmazeError | None:
    for cell in reading.ends_in_walls:
        return OptionError(
            f"{cell} is a wall of the maze at {reading.area} ({reading.walls.description}). "
            "Name an open cell, or point to a real wall with --wall-like."
        )
    return None


def _empty_line(reading: Reading) -> XlmazeError | None:
    """An empty row or column that breaks the outer wall on both sides of a maze of values."""
    walls, values, area = reading.walls, reading.region.values, reading.area
    if reading.hints.area or walls.style != "values" or walls.is_background:
        return None
    own, near = values.cut(area), area.grown(2) & values.area or area
    is_wall = values.counts(own[walls.solid]) > 0
    # Among blanks it is a corridor; and beyond a whole maze, it parts that from the next.
    may_be_inside = (own[~walls.solid] == BLANK).mean() < 0.5
    may_be_beyond = len(gaps.walled_sides(reading.layout)) >= 2 and not reading.is_enclosed
    rows = values.cut(near._replace(left=area.left, right=area.right))
    columns = values.cut(near._replace(top=area.top, bottom=area.bottom)).T
    for axis, lines in enumerate((rows, columns)):
        for place in np.flatnonzero(~lines[1:-1].any(axis=1)).tolist():
            number, beside = near[axis] + place + 1, is_wall[lines[[place, place + 2]]]
            is_inside = area[axis] <= number <= area[axis + 2]
            is_broken = beside[:, [0, -1]].sum() >= 4 - is_inside  # a gap or a label may be there
            if is_broken and beside.mean(axis=1).min() < 0.8:
                line = f"column {column_letters(number)}" if axis else f"row {number}"
                if may_be_inside if is_inside else may_be_beyond:
                    return AmbiguousError(
                        f"{line} is empty and cuts through the maze at {area}. Delete it; or, if "
                        "it is meant as a corridor or an edge, give the maze with --range."
                    )
    return None


def _unclear_ends(reading: Reading) -> XlmazeError | None:
    area = reading.area
    if reading.has_several_starts:
        listed = ", ".join(str(area.cell(index)) for index in reading.ends.start.cells[:6])
        return AmbiguousError(
            f"the maze at {area} has several starts ({listed}). Choose one with --start."
        )

    def described(pair: Ends) -> str:
        start, goal = (area.cell(end.cells[0]) for end in (pair.start, pair.goal) if end)
        whys = " to ".join(end.why for end in (pair.start, pair.goal) if end)
        return f"{whys} (--start {start} --goal {goal})"

    if len(reading.choices) > 1:
        listed = ", or ".join(map(described, reading.choices[:3]))
        return AmbiguousError(f"the ends of the maze at {area} could be {listed}.")
    return None


def _agree(one: Reading, other: Reading) -> bool:
    """Whether the route of one is as good in the other, but for a step in or out of a gap."""
    own, theirs = _route(one), _route(other)
    if not own or not theirs:
        return own == theirs
    shared = [cell for cell in own if other.graph.area.holds(cell)]
    try:
        routes.walked(other.graph, shared or own)
    except RouteError:
        return False
    apart = sum(_moves(own[end], theirs[end]) for end in (0, -1))
    return apart <= 2 and abs(len(own) - len(theirs)) <= apart


def _moves(one: Cell, other: Cell) -> int:
    return abs(one.row - other.row) + abs(one.column - other.column)


def _route(reading: Reading) -> list[Cell]:
    graph = reading.graph
    return [graph.area.cell(cell) for cell in search.solve(graph, "bfs").route.tolist()]


def _option(reading: Reading, other: Reading) -> str:
    """The options that pick this reading, and not the other."""
    walls, area = reading.walls, reading.area
    if walls.style == "borders" or area != other.area:
        return f"--range {area} --walls {walls.style}"
    channel = reading.region.values if walls.style == "values" else reading.region.fills
    solid = np.flatnonzero(walls.solid)
    _, firsts = np.unique(channel.cut(area).ravel()[solid], return_index=True)
    examples = (f"--wall-like {area.cell(cell)}" for cell in solid[firsts[:4]].tolist())
    return " ".join([f"--walls {walls.style}", *examples])
