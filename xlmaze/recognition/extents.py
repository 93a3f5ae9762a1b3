"""Finds the areas that a maze of solid cells might take up."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

import numpy as np

from xlmaze.model import components
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Ints, Mask
from xlmaze.recognition import boxes, roles, symbols
from xlmaze.recognition.channel import Channel
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.region import Region

# With no end marked or given, anything narrower is too small to tell from chance.
SMALLEST_UNMARKED = 5
# Rulers and captions are peeled off to this depth.
PEEL_DEPTH = 3
# With more labels than this, a region has no one pair that must lie in the same maze.
FEW_MARKS = 6


def find(region: Region, channel: Channel, hints: Hints) -> Iterator[Area]:
    """Each cluster of one kind of cell, and of all kinds; then those that lie near each other."""
    inner, marks = region.inner, _marks(region, hints)
    inks = [kind for kind in roles.main_kinds(channel, inner) if kind != channel.background]
    inks += [kind for kind in map(channel.at, hints.wall_like) if kind not in (*inks, 0)]
    anything = channel.cut(inner) != channel.background
    groups = [channel.mask([kind], inner) for kind in inks]
    if channel.style == "values":
        common = np.flatnonzero(channel.is_number if hints.weights else channel.wallness > 0.5)
        groups.append(channel.mask([*inks, *common.tolist()], inner))
    groups.append(anything)
    for ink in {mask.tobytes(): mask for mask in groups if mask.any()}.values():
        for area in _clusters(ink, inner, marks):
            area = _peeled(channel, area, ink[area.within(inner)])
            near = [mark for mark in marks if area.grown(1).holds(mark)]
            for extent in (area, reduce(or_, map(Area.at, near), area)):
                if min(extent.shape) >= (2 if near else SMALLEST_UNMARKED):
                    yield extent


def _marks(region: Region, hints: Hints) -> list[Cell]:
    """The few cells that may be ends, to which a maze with no outer wall must reach."""
    if hints.ends:
        return [end for end in hints.ends if region.inner.holds(end)]
    values, fills = (channel.cut(region.inner) for channel in (region.values, region.fills))
    for is_mark in (region.values.labels.take(values), region.fills.counts(fills).take(fills) <= 2):
        cells = np.flatnonzero(is_mark)
        if 0 < len(cells) <= FEW_MARKS:
            return [region.inner.cell(cell) for cell in cells.tolist()]
    return []


def _clusters(ink: Mask, inner: Area, marks: list[Cell]) -> list[Area]:
    touching = boxes.merged(boxes.of_labels(components.patches(ink, corners_join=True)))
    near = boxes.merged(touching, reach=2)
    areas = boxes.areas(np.hstack([touching, near]), inner, smallest=2)
    if len(marks) > 1:
        areas.append(reduce(or_, map(Area.at, marks), boxes.around(ink, inner)))
    return list(dict.fromkeys(areas))


def _peeled(channel: Channel, area: Area, ink: Mask) -> Area:
    """Without the outer lines that are rulers, or hold more of other things than of `ink`."""
    kinds = channel.cut(area)
    balance = ink.view(np.int8) - ((kinds != channel.background) & ~ink).view(np.int8)
    kept = area
    for _ in range(PEEL_DEPTH):
        if min(kept.shape) < SMALLEST_UNMARKED:
            break
        cells = kept.within(area)
        # Where other things fill the floor as well, a caption must stand out from them.
        least = min(0, balance[cells].mean() - 0.3)
        top, left, bottom, right = (
            int(own.mean() < least or _is_ruler(channel, line))
            for own, line in zip(_rims(balance[cells]), _rims(kinds[cells]), strict=True)
        )
        if not top + left + bottom + right:
            break
        kept = Area(kept.top + top, kept.left + left, kept.bottom - bottom, kept.right - right)
    return kept


def _rims(cells: Ints) -> tuple[Ints, ...]:
    return cells[0], cells[:, 0], cells[-1], cells[:, -1]


def _is_ruler(channel: Channel, line: Ints) -> bool:
    """Whether it counts up from 0 or 1, after a cell for the corner."""
    numbers = [symbols.number(channel.meanings[kind]) for kind in line[1:8].tolist()]
    counting = [list(range(first, first + len(numbers))) for first in (0, 1, 2)]
    return channel.style == "values" and any(numbers == each for each in counting)
