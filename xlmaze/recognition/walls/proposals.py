"""All the plans of one region that are worth weighing."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from xlmaze.model.address import Area
from xlmaze.model.area_index import AreaIndex
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.regions.channel import Channel
from xlmaze.recognition.regions.region import LABEL_REACH, Region
from xlmaze.recognition.walls import blocks, borders, extents
from xlmaze.recognition.walls.drawn import Walls, boxed_in
from xlmaze.recognition.walls.plan import Plan

# In a maze of values, the walls or the floor take up more than this share of the cells.
LEAST_TERRAIN = 0.25


def plans_of(region: Region, hints: Hints) -> Iterator[Plan]:
    """Of walls that give the same layout, only those that look most like walls."""
    figures = list(borders.propose(region, hints.area))
    if hints == Hints():
        figures = [figure for figure in figures if not _is_card(region, figure)]
    proposed = [*_walls_of_lines(region, figures, hints), *_walls_of_cells(region, figures, hints)]
    distinct: dict[object, Walls] = {}
    for walls in sorted(proposed, key=lambda walls: (walls.strain, -walls.wallness)):
        distinct.setdefault(walls.identity, walls)
    for walls in distinct.values():
        # The whole area, and the shape that the walls close round.
        plans = (Plan(region, each, hints) for each in (walls, walls.outlined()) if each)
        yield from (plan for plan in plans if plan.is_possible)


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
            for area in _areas(region, channel, figures, hints):
                yield from blocks.propose(region, area, channel, hints)
                if channel.style == "values" and _may_be_bare(channel, area, hints):
                    yield Walls.none(area, channel.style)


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
    near = area.grown(LABEL_REACH) & region.area or area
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


def _areas(region: Region, channel: Channel, figures: list[Walls], hints: Hints) -> list[Area]:
    """Where solid cells may stand: by themselves, in a frame or a grid, or with a porch."""
    if hints.area:
        return [hints.area]
    own = list(extents.find(region, channel, hints))
    drawn = AreaIndex((figure.area, figure.area) for figure in figures)
    with_lines = [reduce(or_, drawn.at(area.grown(1)), area) for area in own]
    ruled = [figure.area for figure in figures if min(figure.area.shape) > 2]
    areas = (extents.without_rulers(region, channel, a) for a in {*own, *ruled, *with_lines})
    return sorted(filter(hints.fits, set(areas)))


def _may_be_bare(values: Channel, area: Area, hints: Hints) -> bool:
    """Whether it may be a maze with no walls at all: a range, or a floor that values show."""
    is_drawn = np.count_nonzero(values.counts(values.cut(area))) < 4 and values.cut(area).all()
    return not hints.wall_like and bool(hints.area or hints.weights or is_drawn)
