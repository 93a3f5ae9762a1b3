"""All the readings of one region that are worth weighing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xlmaze.model.address import Area
from xlmaze.model.arrays import padded
from xlmaze.recognition import blocks, borders, boxes, extents, marks
from xlmaze.recognition.channel import Channel
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.reading import Reading, readings
from xlmaze.recognition.region import Region
from xlmaze.recognition.walls import Walls, boxed_in

# Lines on more than this share of an area's edges are walls in their own right, or a grid.
FEW_LINES = 0.2
# A piece must score this much above the enclosed whole to be read by itself.
FRAGMENT_LEAD = 8


def all_readings(region: Region, hints: Hints) -> list[Reading]:
    """Of walls that give the same layout, only those that look most like walls are read."""
    distinct: dict[object, Walls] = {}
    for walls in sorted(_all_walls(region, hints), key=lambda w: (w.strain, -w.wallness)):
        distinct.setdefault(walls.identity, walls)
    found = [each for walls in distinct.values() for each in readings(region, walls, hints)]
    return _without_fragments(found)


def _without_fragments(found: list[Reading]) -> list[Reading]:
    """A piece that opens into an enclosed maze with the same walls is no reading of its own."""
    wholes = [each for each in found if each.is_enclosed and each.walls.names]
    areas = np.array([each.area for each in wholes], np.int64)

    def is_fragment(part: Reading) -> bool:
        near = np.flatnonzero(boxes.overlapping(areas, part.area)).tolist()
        return any(_is_piece_of(wholes[number], part) for number in near)

    return [each for each in found if not is_fragment(each)]


def _is_piece_of(whole: Reading, part: Reading) -> bool:
    if not part.area != whole.area == part.area | whole.area:
        return False
    if part.walls.names[:1] != whole.walls.names[:1] or part.score > whole.score + FRAGMENT_LEAD:
        return False
    floor = padded(whole.layout.floor)[part.area.grown(1).within(whole.area.grown(1))]
    is_one_maze = not (whole.measures["spare_marks"] or whole.measures["floor_ring"])
    return is_one_maze and bool((floor & marks.beyond_gaps(part.layout)).any())


def _all_walls(region: Region, hints: Hints) -> Iterator[Walls]:
    figures = [walls for walls in borders.propose(region, hints.area) if hints.fits(walls.area)]
    if hints.allows("borders"):
        for figure in figures:
            if hints.area or not boxed_in(figure.lines).all():
                yield from blocks.among_lines(region, figure, hints)
        for floor in _floors_under(region, figures, hints):
            yield from blocks.among_lines(region, next(borders.propose(region, floor)), hints)
        if hints.area and not figures:
            yield from blocks.among_lines(region, Walls.none(hints.area, "borders"), hints)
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


def _floors_under(region: Region, figures: list[Walls], hints: Hints) -> list[Area]:
    """Lines with no frame fall short of their maze by a cell, but a filled floor shows its edge."""
    unframed = [walls.area for walls in figures if walls.lines[0][[0, -1]].mean() < 0.7]
    if hints.area or not unframed or len(region.fills.meanings) == 1:
        return []
    floors = set(extents.find(region, region.fills, hints))
    return [f for f in floors for area in unframed if f | area == f and area.grown(1) & f == f]


def _bases(region: Region, channel: Channel, figures: list[Walls], hints: Hints) -> Iterator[Walls]:
    """The areas where solid cells may stand: bare, and with any few lines that are there."""
    areas = [hints.area] if hints.area else [*extents.find(region, channel, hints)]
    areas += [figure.area for figure in figures if min(figure.area.shape) > 2]
    for area in filter(hints.fits, dict.fromkeys(areas)):
        if not hints.area and extents.has_ruler(region.values, area):
            continue
        yield Walls.none(area, channel.style)
        if region.pens and not hints.walls and (lined := _doors(region, area)):
            yield lined
    for figure in figures if not hints.walls else ():
        if min(figure.area.shape) > 2 and _are_few(figure):
            yield replace(figure, wallness=0)


def _is_room(values: Channel, base: Walls, hints: Hints) -> bool:
    """Whether it may be a maze with no walls at all: a range, or a floor that values show."""
    is_asked_for = bool(hints.area) or hints.weights
    return not hints.wall_like and (is_asked_for or bool((values.cut(base.area) > 0).all()))


def _doors(region: Region, area: Area) -> Walls | None:
    """The lines inside an area, if they are few."""
    lined = next(borders.propose(region, area))
    lined.lines[0][[0, -1]] = lined.lines[1][:, [0, -1]] = False
    return replace(lined, wallness=0) if lined.has_lines and _are_few(lined) else None


def _are_few(walls: Walls) -> bool:
    inner = np.count_nonzero(walls.lines[0][1:-1]) + np.count_nonzero(walls.lines[1][:, 1:-1])
    return bool(inner < FEW_LINES * 2 * walls.area.size)
