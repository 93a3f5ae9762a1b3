"""All the readings of one region that are worth weighing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from xlmaze.model.address import Area
from xlmaze.recognition import blocks, borders, extents
from xlmaze.recognition.channel import Channel
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.reading import Reading, readings
from xlmaze.recognition.region import Region
from xlmaze.recognition.walls import Walls, boxed_in

# Lines on more than this share of an area's edges are walls in their own right, or a grid.
FEW_LINES = 0.2


def all_readings(region: Region, hints: Hints) -> Iterator[Reading]:
    """Of walls that give the same layout, only those that look most like walls are read."""
    distinct: dict[object, Walls] = {}
    for walls in sorted(_all_walls(region, hints), key=lambda w: (w.strain, -w.wallness)):
        distinct.setdefault(walls.identity, walls)
    for walls in distinct.values():
        yield from readings(region, walls, hints)


def _all_walls(region: Region, hints: Hints) -> Iterator[Walls]:
    figures = [walls for walls in borders.propose(region, hints.area) if hints.fits(walls.area)]
    if hints.allows("borders"):
        for figure in figures:
            if hints.area or np.count_nonzero(~boxed_in(figure.lines)) > 1:
                yield from blocks.among_lines(region, figure, hints)
        if hints.area and not figures:
            yield from blocks.among_lines(region, Walls.none(hints.area, "borders"), hints)
    for channel in (region.values, region.fills):
        if hints.allows(channel.style) and (len(channel.meanings) > 1 or hints.area):
            for base in _bases(region, channel, figures, hints):
                yield from blocks.propose(region, base, channel, hints)
                if channel.style == "values" and not hints.wall_like and not base.has_lines:
                    yield base  # a room with no walls, which only marked ends make a maze


def _bases(region: Region, channel: Channel, figures: list[Walls], hints: Hints) -> Iterator[Walls]:
    """The areas where solid cells may stand: bare, and with any few lines that are there."""
    areas = [hints.area] if hints.area else [*extents.find(region, channel, hints)]
    areas += [figure.area for figure in figures if min(figure.area.shape) > 2]
    for area in filter(hints.fits, dict.fromkeys(areas)):
        yield Walls.none(area, channel.style)
        if region.pens and not hints.walls and (lined := _few_lines(region, area)):
            yield lined
    for figure in figures if not hints.walls else ():
        if figure.roles and min(figure.area.shape) > 2 and _are_few(figure):
            yield figure  # a frame over a grid


def _few_lines(region: Region, area: Area) -> Walls | None:
    lined = next(borders.propose(region, area))
    return replace(lined, wallness=0) if lined.has_lines and _are_few(lined) else None


def _are_few(walls: Walls) -> bool:
    inner = np.count_nonzero(walls.lines[0][1:-1]) + np.count_nonzero(walls.lines[1][:, 1:-1])
    return bool(inner < FEW_LINES * 2 * walls.area.size)
