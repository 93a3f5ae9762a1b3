"""The short way for a region that holds one plain drawing, whose walls leave nothing to weigh."""

from dataclasses import replace

import numpy as np

from xlmaze.model import boxes, components
from xlmaze.model.arrays import Mask, looked_up
from xlmaze.model.shape import count
from xlmaze.recognition.hints import Hints
from xlmaze.recognition.regions import BLANK, DARKER, Channel, Region, symbols
from xlmaze.recognition.walls import blocks, borders
from xlmaze.recognition.walls.plan import Plan, Walls

SMALLEST_FIELD = 3


def plan_of(region: Region, hints: Hints) -> Plan | None:
    """Lines that enclose corridors; or two kinds of cell, as corridors or as a field."""
    if hints.area or hints.wall_like or hints.weights:
        return None
    drawn_in = [each for each in (region.fills, region.values) if _ink(region, each).any()]
    lines = borders.all_lines(region)
    if lines and not drawn_in and not region.crossed(lines.area).any():
        plan = Plan(region, lines, hints)
        is_plain = _are_corridors(plan)
    elif len(drawn_in) == 1 and (walls := _two_kinds(region, drawn_in[0], lines)):
        plan = Plan(region, walls, hints)
        is_plain = _are_corridors(plan) or _are_obstacles(plan)
    else:
        return None
    is_allowed = hints.allows(plan.walls.style) and plan.is_possible and not plan.given_on_walls
    return plan if is_plain and is_allowed else None


def _is_mark(channel: Channel) -> Mask:
    """The kinds that are on one or two cells, and do not look like walls."""
    palest_wall = DARKER if channel.style == "fills" else symbols.ANY_SYMBOL
    is_mark: Mask = (channel.totals <= 2) & (channel.wallness <= palest_wall)
    return is_mark


def _ink(region: Region, channel: Channel) -> Mask:
    """The cells that show something other than marks and words."""
    is_ink = ~_is_mark(channel)
    is_ink[BLANK] = False
    return looked_up(is_ink, channel.cut(region.inner))


def _two_kinds(region: Region, channel: Channel, lines: Walls | None) -> Walls | None:
    """The kind that looks more like wall, if there are just two, and no lines but a frame."""
    area = boxes.around(_ink(region, channel), region.inner)
    is_framed = lines and lines.area | area == lines.area and not lines.layout().gaps.any()
    if lines and (lines.has_inner_lines or not is_framed):
        return None
    area = lines.area if lines else area
    kinds = np.flatnonzero(channel.counts(channel.cut(area)) * ~_is_mark(channel))
    if len(kinds) != 2 or min(area.shape) < SMALLEST_FIELD:
        return None
    floor, wall = sorted(kinds.tolist(), key=lambda kind: channel.wallness[kind])
    if channel.wallness[wall] < channel.wallness[floor] + DARKER:
        return None
    walls = blocks.of_kinds(Walls.none(area, channel.style), channel, [wall])
    return replace(walls, lines=lines.lines) if lines else walls


def _are_corridors(plan: Plan) -> bool:
    """In one piece, and with no way right round, they are neither two mazes nor one in a frame."""
    shape = plan.shape
    return plan.is_walled_in and shape.pieces == 1 and shape.has_corridors and not shape.runs_round


def _are_obstacles(plan: Plan) -> bool:
    """Many separate ones, with an S and a G, on a floor that shows where it stops."""
    values, solid = plan.region.values, plan.layout.solid
    if len(plan.region.few_marks) != 2 or not all(map(plan.is_floor, plan.region.few_marks)):
        return False
    is_floor_drawn = plan.counts(plan.channel, plan.layout.floor).argmax() != 0
    if not (plan.walls.has_lines or is_floor_drawn) or not values.labels.any():
        return False
    if plan.shape.runs_round and not plan.walls.has_lines:
        return False  # that ring may be the outer wall
    largest = components.largest(components.patches(solid))
    return 2 * count(solid) < solid.size and 2 * largest < count(solid)
