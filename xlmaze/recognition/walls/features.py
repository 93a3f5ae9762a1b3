"""What speaks for and against one plan of a drawing, as against another."""

import math

import numpy as np

from xlmaze.model import components, gaps
from xlmaze.model.shape import count, lattice_of
from xlmaze.recognition.regions import LABEL_REACH
from xlmaze.recognition.scoring import AGAINST, FOR, Features, many
from xlmaze.recognition.walls import accounting
from xlmaze.recognition.walls.plan import Plan

FEATURES = Features()
# How much lines look like walls, where black cells have 1; and the most that drawn paths do.
LOOK_OF_LINES, LOOK_OF_PATHS = 0.8, 0.4
# Lines that cross more than this share of the ways are a grid.
GRID = 0.7
SHORTEST_PATH = 6


@FEATURES.add(FOR, "its walls look more like walls than its floor does")
def contrast(plan: Plan) -> float:
    if plan.walls.style == "borders" or not plan.layout.solid.any():
        return LOOK_OF_LINES * plan.walls.has_lines
    fills, values = plan.region.fills, plan.region.values
    look = np.maximum(*(each.wallness.take(each.cut(plan.area)) for each in (fills, values)))
    wall, floor = float(look[plan.walls.solid].mean()), float(look[plan.layout.floor].mean())
    return -min(floor, LOOK_OF_PATHS) if plan.walls.is_background else wall - floor


@FEATURES.add(AGAINST, "it passes over cells or lines that may be walls")
def passed_over(plan: Plan) -> float:
    unlike, wall_like = accounting.ignored(plan)
    wall_like, walls = wall_like + _lines_crossed(plan), plan.shape.inner_walls + 1
    # Even a few that look like walls count; others, such as a trail, only if they are many.
    return math.sqrt(wall_like / (wall_like + walls)) + (unlike / (unlike + walls)) ** 2


def _lines_crossed(plan: Plan) -> int:
    if not plan.region.pens:
        return 0
    (level, upright), (across, down) = plan.region.pens_in(plan.area), plan.layout.passages
    crossed = count(across & (upright[:, 1:-1] > 0)) + count(down & (level[1:-1] > 0))
    return 0 if crossed > GRID * (count(across) + count(down)) else crossed


@FEATURES.add(AGAINST, "some cells or lines are taken against the evidence for them")
def strain(plan: Plan) -> float:
    return plan.walls.strain / 2


@FEATURES.add(FOR, "a wall runs all round it")
def enclosed(plan: Plan) -> float:
    return (plan.is_enclosed + plan.is_walled_in) / 2


@FEATURES.add(AGAINST, "the drawing goes on outside it")
def goes_on(plan: Plan) -> float:
    return accounting.jumble_round(plan) / 2


@FEATURES.add(AGAINST, "nothing shows where its floor stops")
def no_edge(plan: Plan) -> float:
    return float(sum(side.is_like_floor.mean() for side in accounting.open_sides(plan)) / 4)


@FEATURES.add(AGAINST, "its floor runs right round it, as an outer wall would")
def floor_ring(plan: Plan) -> float:
    return plan.has_margin * min(1, 2 * plan.shape.inner_walls / plan.shape.cells)


@FEATURES.add(AGAINST, "its walls hang together with no outer wall, as paths would")
def paths_as_walls(plan: Plan) -> float:
    solid = plan.layout.solid
    if count(solid) < SHORTEST_PATH or plan.is_enclosed or plan.walls.is_background:
        return 0
    if len(gaps.walled_sides(plan.layout)) > 2 and len(gaps.doors(plan.layout)) <= 2:
        return 0
    lumps = count(solid[1:, 1:] & solid[:-1, 1:] & solid[1:, :-1] & solid[:-1, :-1])
    thin = components.largest(components.patches(solid), 2) - 2 * lumps
    return (max(0, thin) / count(solid)) ** 2


@FEATURES.add(FOR, "its walls stand between rooms, on every other row and column")
def lattice(plan: Plan) -> float:
    return lattice_of(plan.layout.solid, plan.layout.floor) is not None


@FEATURES.add(FOR, "its ways bend round walls")
def bends(plan: Plan) -> float:
    return many(plan.shape.narrowed.bends, 30)


@FEATURES.add(AGAINST, "its floor falls into many pieces")
def pieces(plan: Plan) -> float:
    return plan.shape.scattered


@FEATURES.add(AGAINST, "bits of its floor are cut off")
def pockets(plan: Plan) -> float:
    return many(plan.shape.pieces - 2, 12)


@FEATURES.add(AGAINST, "a mark close by is left out, or stands on a wall")
def misplaced_marks(plan: Plan) -> float:
    each = 0.5 if plan.is_walled_in else 1.5  # ends are often set into an outer wall
    if plan.hints.ends:
        return each * len(plan.given_on_walls)
    is_opened = plan.walls.solid & plan.layout.floor
    marks, near = plan.region.few_marks, plan.area.grown(LABEL_REACH)
    are_elsewhere = len(marks) == 2 and not any(map(near.holds, marks))
    left_out = 1.5 * bool(accounting.marks_left_out(plan)) + are_elsewhere
    return left_out + each * min(2, count(is_opened))
