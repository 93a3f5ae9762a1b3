"""Parts a plan whose floor is in pieces into the mazes that stand side by side in it."""

import numpy as np

from xlmaze.model.address import Area
from xlmaze.recognition.ends import mark
from xlmaze.recognition.reading import Reading
from xlmaze.recognition.walls import boxes
from xlmaze.recognition.walls.accounting import jumble_round
from xlmaze.recognition.walls.plan import Plan

# A piece of floor needs so many cells to be a maze of its own, and so few open to the outside.
SMALLEST_NEIGHBOR, MOST_GAPS = 7, 8
# Mazes take up this share of the floor at least. In any jumble, some small piece looks like one.
LEAST_IN_MAZES = 0.35


def parted(whole: Plan) -> list[Plan]:
    """The pieces, if one has two ends of its own or all the others are boxes of notes."""
    if whole.hints.area or whole.shape.pieces == 1:
        return [whole]
    areas = _side_by_side(whole)
    cropped = (whole.walls.cropped(area) for area in areas if area != whole.area)
    parts = [Plan(whole.region, walls, whole.hints) for walls in cropped]
    parts = [part for part in parts if part.is_possible and not part.opens_into(whole)]
    if not parts:
        return [whole]
    one_maze = Reading(whole)
    in_mazes = sum(part.shape.cells for part in parts if _has_own_ends(Reading(part), one_maze))
    if len(areas) == 1 and _is_rest_stuck_on(one_maze, parts[0]):
        in_mazes = parts[0].shape.cells
    least = 0 if len(whole.hints.ends) > 1 else LEAST_IN_MAZES * whole.shape.cells
    return parts if in_mazes > least else [whole]


def _side_by_side(plan: Plan) -> list[Area]:
    """The areas of the winding pieces, each with those that lie among it."""
    layout = plan.layout
    bounds = boxes.of_labels(layout.parts)
    height, width = bounds[2:] - bounds[:2] + 1
    ways = np.bincount(layout.parts.ravel(), layout.degrees.ravel())[1:]
    is_empty_box = ways == 2 * (2 * height * width - height - width)
    is_winding = ~is_empty_box & (layout.part_sizes[1:] >= SMALLEST_NEIGHBOR)
    gaps = np.bincount(layout.parts[layout.gaps > 0], minlength=len(ways) + 1)[1:]
    if np.count_nonzero(is_winding & (gaps <= MOST_GAPS)) > 1:
        is_winding &= gaps <= MOST_GAPS  # the others are the ground on which these stand
    areas = boxes.areas(boxes.merged(bounds[:, is_winding]), plan.area, smallest=2)
    if plan.walls.style == "borders":
        return [] if layout.solid.any() and len(areas) > 1 else areas
    return [area.grown(1) & plan.area or area for area in areas]


def _has_own_ends(part: Reading, whole: Reading) -> bool:
    """A label beside its wall is no end of its own, as that may be the far side of a shut door."""
    ends_at_a_gap = any(end.sources == {"gap"} for end in part.ends.both)
    if ends_at_a_gap and jumble_round(part.plan) >= 1:
        return False
    is_as_good = part.ends.weight >= whole.ends.weight - 2 * mark.GAP
    return part.ends.are_marked and not part.ends.lie("beside the wall") and is_as_good


def _is_rest_stuck_on(whole: Reading, maze: Plan) -> bool:
    """A blank strip, or one with an end in it, is a sealed part of the maze instead."""
    layout, rest = whole.plan.layout, np.ones(whole.area.shape, bool)
    rest[maze.area.within(whole.area)] = False
    if jumble_round(maze) >= 1:
        return False
    if any(
        end.weight > mark.SINGULAR and rest.flat[list(end.cells)].all() for end in whole.ends.both
    ):
        return False
    is_written = whole.plan.region.values.cut(whole.area)[rest].any()
    return bool(is_written or not (layout.floor & (layout.degrees > 0))[rest].all())
