"""Finds the areas that a maze of solid cells might take up."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

import numpy as np

from xlmaze.model import components
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Floats, Ints, Mask
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.regions import symbols
from xlmaze.recognition.regions.channel import Channel
from xlmaze.recognition.regions.region import Region
from xlmaze.recognition.walls import boxes, roles

# With no end marked or given, anything narrower is too small to tell from chance.
SMALLEST_UNMARKED = 5
# Rulers and captions are peeled off to this depth.
PEEL_DEPTH = 3
WHOLE_WALL, RULER_SAMPLE = 0.7, 7


def find(region: Region, channel: Channel, hints: Hints) -> Iterator[Area]:
    """Each cluster of one kind of cell, and of all kinds; then those that lie near each other."""
    inner = region.inner
    marks = [end for end in hints.ends if inner.holds(end)] if hints.ends else region.few_marks
    inks = [kind for kind in roles.main_kinds(channel, inner) if kind != channel.background]
    inks += [kind for kind in map(channel.at, hints.wall_like) if kind not in (*inks, 0)]
    anything = channel.cut(inner) != channel.background
    groups = [channel.mask([kind], inner) for kind in inks]
    if channel.style == "values":
        common = np.flatnonzero(channel.is_number if hints.weights else channel.wallness > 0.5)
        anything &= ~channel.is_prose.take(channel.cut(inner))
        groups.append(channel.mask([*inks, *common.tolist()], inner))
    else:
        groups.append(anything | (region.values.wallness > 0.5).take(region.values.cut(inner)))
    groups.append(anything)
    for ink in {mask.tobytes(): mask for mask in groups if mask.any()}.values():
        for area in _clusters(ink, inner, marks):
            near = [mark for mark in marks if area.grown(1).holds(mark)]
            area = _peeled(channel, area, ink[area.within(inner)])
            trimmed = _without_stubs(area, ink[area.within(inner)])
            cut_off = (mark for mark in near if area.holds(mark) and not trimmed.holds(mark))
            if not all(region.is_legend(mark, trimmed) for mark in cut_off):
                trimmed = area
            for extent in (area, trimmed, reduce(or_, map(Area.at, near), area)):
                if min(extent.shape) >= (2 if near else SMALLEST_UNMARKED):
                    yield extent


def _clusters(ink: Mask, inner: Area, marks: list[Cell]) -> list[Area]:
    patches = components.patches(ink, corners_join=True)
    areas = boxes.areas(boxes.figures(patches, reach=2), inner, smallest=2)
    if len(marks) > 1:
        areas.append(reduce(or_, map(Area.at, marks), boxes.around(ink, inner)))
    return list(dict.fromkeys(areas))


def _peeled(channel: Channel, area: Area, ink: Mask) -> Area:
    """Without the outer lines that are rulers, or hold more of other things than of `ink`."""
    kinds = channel.cut(area)
    is_other = (kinds != channel.background) & ~ink & (channel.labels.take(kinds) == 0)
    balance = ink.view(np.int8) - is_other.view(np.int8)
    kept = area
    for _ in range(PEEL_DEPTH):
        if min(kept.shape) < SMALLEST_UNMARKED:
            break
        cells = kept.within(area)
        # Where other things fill the floor as well, a caption must stand out from them.
        least = min(0, balance[cells].mean() - 0.3)
        top, left, bottom, right = (
            int(own.mean() < least or not own.any() or _is_ruler(channel, line))
            for own, line in zip(_rims(balance[cells]), _rims(kinds[cells]), strict=True)
        )
        if not top + left + bottom + right:
            break
        kept = _trimmed(kept, top, left, bottom, right)
    return kept


def _without_stubs(area: Area, ink: Mask) -> Area:
    """Cut back to the outer wall on each side where a few cells stick out beyond it."""

    def depth(shares: Floats) -> int:
        is_wall = shares[: PEEL_DEPTH + 1] > WHOLE_WALL
        first = int(is_wall.argmax())
        return first if (shares[:first] < 1 - WHOLE_WALL).all() and len(shares) > 2 * first else 0

    rows, columns = ink.mean(axis=1), ink.mean(axis=0)
    return _trimmed(area, *map(depth, (rows, columns, rows[::-1], columns[::-1])))


def without_rulers(region: Region, channel: Channel, area: Area) -> Area:
    """Numbers on filled cells are no ruler, where those may be the walls."""
    if min(area.shape) < SMALLEST_UNMARKED or not region.values.is_number.any():
        return area
    is_bare = channel is region.values or channel.cut(area) == channel.background
    lines = _rims(region.values.cut(area) * is_bare)
    return _trimmed(area, *(_is_ruler(region.values, line) for line in lines))


def _trimmed(area: Area, top: int, left: int, bottom: int, right: int) -> Area:
    return Area(area.top + top, area.left + left, area.bottom - bottom, area.right - right)


def _rims(cells: Ints) -> tuple[Ints, ...]:
    return cells[0], cells[:, 0], cells[-1], cells[:, -1]


def _is_ruler(channel: Channel, line: Ints) -> bool:
    """Whether it counts up or down by one, after a cell for the corner."""
    numbers = [
        symbols.number(channel.meanings[kind]) for kind in line[1:-1][:RULER_SAMPLE].tolist()
    ]
    if channel.style == "fills" or None in numbers:
        return False
    return set(np.diff(np.array(numbers, float)).tolist()) in ({1}, {-1})
