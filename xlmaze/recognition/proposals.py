"""All the readings of one region that are worth weighing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from operator import or_

import numpy as np

from xlmaze.model.address import Area
from xlmaze.model.area_index import AreaIndex
from xlmaze.model.arrays import padded
from xlmaze.recognition import blocks, borders, extents, marks
from xlmaze.recognition.channel import Channel
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.reading import Reading, readings
from xlmaze.recognition.region import Region
from xlmaze.recognition.walls import Walls, boxed_in

# Lines on more than this share of an area's edges are walls in their own right, or a grid.
FEW_LINES = 0.2
# A reading that scores this much above an enclosed maze stands, whatever its extent.
CLEAR_LEAD = 8
# An enclosed maze turned inside out nearly always has a route, so it needs this lead to stand.
INSIDE_OUT_LEAD = 3
# With this score, a perfect maze ends the search of its region, if that is hardly any larger.
SURE, WORDS_ROUND_A_MAZE = 9, 3
# In a maze of values, the walls or the floor take up more than this share of the cells.
LEAST_TERRAIN = 0.25


def all_readings(region: Region, hints: Hints) -> list[Reading]:
    """Of walls that give the same layout, only those that look most like walls are read."""
    figures = list(borders.propose(region, hints.area))
    if hints == Hints():
        figures = [figure for figure in figures if not _is_card(region, figure)]
    read: dict[Walls, list[Reading]] = {}
    proposed: list[Walls] = []
    for propose in (_walls_of_lines, _walls_of_cells):
        proposed += propose(region, figures, hints)
        found = []
        for walls in _distinct(proposed):
            if walls not in read:
                read[walls] = list(readings(region, walls, hints))
            found += read[walls]
            if any(map(_is_beyond_doubt, read[walls])):
                return _without_wrong_extents(found)
    return _without_wrong_extents(found)


def _distinct(proposed: list[Walls]) -> Iterator[Walls]:
    """The likeliest first."""
    seen = set()
    for walls in sorted(proposed, key=lambda w: (w.strain, -w.wallness)):
        if (identity := walls.identity) not in seen:
            seen.add(identity)
            yield walls


def _is_beyond_doubt(maze: Reading) -> bool:
    """A perfect, enclosed maze with clear ends, which leaves its region no room for another."""
    with_words = maze.area.grown(WORDS_ROUND_A_MAZE)
    if maze.region.inner | with_words != with_words or maze.walls.strain or not maze.is_enclosed:
        return False
    is_perfect = maze.shape.pieces == 1 and not maze.shape.loops and not maze.shape.squares.any()
    return is_perfect and len(maze.choices) == 1 and maze.score > SURE and _ends_there(maze)


def _ends_there(maze: Reading) -> bool:
    """Whether neither its walls nor its floor go on outside it."""
    return not (maze.measures["goes_on"] or maze.measures["spills"])


def _without_wrong_extents(found: list[Reading]) -> list[Reading]:
    """An enclosed maze shows its own extent. A piece of it, or it with a margin, is no reading."""
    mazes = AreaIndex((each.area, each) for each in found if each.is_enclosed and each.walls.names)

    def is_wrong(other: Reading) -> bool:
        near = [maze for maze in mazes.at(other.area) if maze is not other]
        return any(_is_inside_out(maze, other) for maze in near) or any(
            _is_piece_of(maze, other) or _has_margin(maze, other)
            for maze in near
            if maze.area != other.area
            and maze.walls.names[0] in other.walls.names
            and other.score < maze.score + CLEAR_LEAD
        )

    return [each for each in found if not is_wrong(each)]


def _is_inside_out(maze: Reading, other: Reading) -> bool:
    starts_alike = maze.ends.are_marked and maze.ends.start.cells == other.ends.start.cells
    is_inverse = maze.area == other.area and other.measures["floor_ring"] and not other.is_enclosed
    return bool(starts_alike and is_inverse) and other.score < maze.score + INSIDE_OUT_LEAD


def _is_piece_of(maze: Reading, other: Reading) -> bool:
    if maze.area | other.area != maze.area:
        return False
    floor = padded(maze.layout.floor)[other.area.grown(1).within(maze.area.grown(1))]
    is_one_maze = not (maze.measures["spare_marks"] or maze.measures["floor_ring"])
    floor_goes_on = bool((floor & marks.beyond_gaps(other.layout)).any())
    lacks_only_wall = maze.shape.cells == other.shape.cells
    return lacks_only_wall or (is_one_maze and floor_goes_on)


def _has_margin(maze: Reading, other: Reading) -> bool:
    is_around = maze.area | other.area == other.area and not other.is_enclosed
    has_all_walls = maze.layout.solid.sum() > 0.9 * other.layout.solid.sum()
    return is_around and has_all_walls and _ends_there(maze)


def _walls_of_lines(region: Region, figures: list[Walls], hints: Hints) -> Iterator[Walls]:
    if hints.allows("borders"):
        walled = [figure for figure in figures if not boxed_in(figure.lines).all()]
        for figure in walled:
            if hints.fits(figure.area):
                yield from blocks.among_lines(region, figure, hints)
        for floor in _floors_under(region, figures, hints):
            yield from blocks.among_lines(region, next(borders.propose(region, floor)), hints)
        if hints.area and not walled:  # a plain grid is an empty room
            yield from blocks.among_lines(region, Walls.none(hints.area, "borders"), hints)


def _walls_of_cells(region: Region, figures: list[Walls], hints: Hints) -> Iterator[Walls]:
    for channel in (region.values, region.fills):
        if hints.allows(channel.style) and (len(channel.meanings) > 1 or hints.area):
            for base in _bases(region, channel, figures, hints):
                yield from blocks.propose(region, base, channel, hints)
                if (
                    channel.style == "values"
                    and not base.has_lines
                    and _is_room(channel, base, hints)
                ):
                    yield base


def _is_card(region: Region, figure: Walls) -> bool:
    """A plain grid with no end near it, which is too narrow or too mixed to be a maze."""
    area, values = figure.area, region.values
    has_terrain = values.counts(values.cut(area)).max() > LEAST_TERRAIN * area.size
    if has_terrain and min(area.shape) >= extents.SMALLEST_UNMARKED:
        return False
    if not (boxed_in(figure.lines) | region.merged[area.within(region.area)]).all():
        return False
    fills = region.fills.cut(area)
    if not ((fills == fills[:, :1]).all() or (fills[1:] == fills[-1]).all()):
        return False  # more than bands, or than columns under a title
    near = area.grown(marks.LABEL_REACH) & region.area or area
    if any(map(near.holds, region.few_marks)) or any(a & near for _, _, a in region.named_ends):
        return False
    has_labels = values.labels.take(values.cut(near)).any()
    return not (has_labels or (values.wallness.take(values.cut(area)) == 1).any())


def _floors_under(region: Region, figures: list[Walls], hints: Hints) -> list[Area]:
    """Lines with no frame fall short of their maze by a cell, but a filled floor shows its edge."""
    unframed = [walls.area for walls in figures if walls.lines[0][[0, -1]].mean() < 0.7]
    if hints.area or not unframed or len(region.fills.meanings) == 1:
        return []
    lines = AreaIndex((area, area) for area in unframed)
    floors = set(extents.find(region, region.fills, hints))
    return [f for f in floors for area in lines.at(f) if f | area == f and area.grown(1) & f == f]


def _bases(region: Region, channel: Channel, figures: list[Walls], hints: Hints) -> Iterator[Walls]:
    """The areas where solid cells may stand: bare, and with any few lines that are there."""
    areas = [hints.area] if hints.area else [*extents.find(region, channel, hints)]
    areas += [figure.area for figure in figures if min(figure.area.shape) > 2]
    areas = [
        a for a in dict.fromkeys(areas) if hints.area or not extents.has_ruler(region, channel, a)
    ]
    yield from (Walls.none(area, channel.style) for area in filter(hints.fits, areas))
    if hints.walls or not region.pens:
        return
    drawn = AreaIndex((figure.area, figure.area) for figure in figures)
    lined = [figure for figure in figures if min(figure.area.shape) > 2]
    for area in dict.fromkeys(hints.area or _with_lines(area, drawn) for area in areas):
        lined.append(next(borders.propose(region, area)))
    for walls in lined:
        if walls.has_lines and _are_few(walls) and hints.fits(walls.area):
            yield replace(walls, wallness=0)


def _with_lines(area: Area, drawn: AreaIndex[Area]) -> Area:
    """Grown to take in the figures that touch it, as a frame or a porch does."""
    return reduce(or_, drawn.at(area.grown(1)), area)


def _is_room(values: Channel, base: Walls, hints: Hints) -> bool:
    """Whether it may be a maze with no walls at all: a range, or a floor that values show."""
    is_asked_for = bool(hints.area) or hints.weights
    return not hints.wall_like and (is_asked_for or bool((values.cut(base.area) > 0).all()))


def _are_few(walls: Walls) -> bool:
    inner = np.count_nonzero(walls.lines[0][1:-1]) + np.count_nonzero(walls.lines[1][:, 1:-1])
    return bool(inner < FEW_LINES * 2 * walls.area.size)
