"""The third question: was a maze meant? Only here do dead ends and regularity count."""

import math
from typing import NamedTuple

import numpy as np

from xlmaze.model.arrays import padded
from xlmaze.model.shape import count, lattice_of
from xlmaze.recognition import scoring, weights
from xlmaze.recognition.ends import marks
from xlmaze.recognition.reading import Reading
from xlmaze.recognition.scoring import AGAINST, FOR, Features, many
from xlmaze.recognition.walls import accounting
from xlmaze.recognition.walls.features import contrast
from xlmaze.recognition.walls.plan import Plan

FEATURES = Features()
# The score that a drawing needs: with two marked ends, with an end assumed, and with a hint.
WITH_ENDS, PLAINLY, HINTED = 0.5, 2, -5
# Two gaps in a corridor with fewer bends than this may be a table's missing lines.
FEWEST_BENDS = 2
# With an end assumed, corridors need so many bends, and so many dead ends, junctions and loops.
FEWEST_CHOICES = 5
# And no more than this share of their floor may have something on it.
FEW_THINGS = 0.1
# With more different values than this, a floor may be a table.
FEW_VALUES = 3
SMALLEST_FIELD, FEWEST_OBSTACLES = 3, 0.07
# With more starts than this, S is a code in a table.
MOST_STARTS = 3


class Verdict(NamedTuple):
    score: float
    """Infinite for a maze by rule."""
    needed: float
    why: str = ""
    """The rule that says so."""

    @property
    def is_maze(self) -> bool:
        return self.score >= self.needed


def on(reading: Reading) -> Verdict:
    hints, ends = reading.plan.hints, reading.ends
    if rule := _rule_for(reading):
        return Verdict(math.inf, 0, rule)
    score = sum(parts(reading).values())
    if hints.area or hints.wall_like or (hints.start and hints.goals):
        return Verdict(score, -math.inf, "the options say so")
    if hints.ends or hints.walls or hints.weights:
        return Verdict(score, HINTED)
    return Verdict(score, WITH_ENDS if ends.are_marked else PLAINLY)


def measures(reading: Reading) -> dict[str, float]:
    return reading.measures | FEATURES.measured(reading)


def parts(reading: Reading) -> dict[str, float]:
    return scoring.parts(weights.MAZE, measures(reading))


def _rule_for(reading: Reading) -> str:
    if reading.ends.share("name"):
        return "its ends are named"
    has_corridors = _has_corridors(reading.plan)
    if has_corridors and _has_two_ends(reading):
        return "its walls enclose corridors with two ends"
    if has_corridors and _winds_and_forks(reading.plan):
        return "its walls enclose corridors that wind and fork"
    layout, shape = reading.plan.layout, reading.plan.shape
    if shape.is_perfect and shape.is_winding and lattice_of(layout.solid, layout.floor):
        return "one way joins any two of its rooms"
    if _is_labelled(reading) and (reading.plan.hints.weights or _is_field(reading)):
        return "it is a field with a start and a goal labelled"
    return ""


def _has_corridors(plan: Plan) -> bool:
    """Forms and tables have them too, but with few bends, or with a margin, and with writing."""
    shape, values = plan.shape, plan.region.values
    if not (plan.is_walled_in and shape.has_corridors) or plan.walls.strain:
        return False
    is_written = plan.counts(values, plan.layout.floor) > 0
    has_words = (is_written & values.is_prose).any()
    if has_words or count(is_written & values.is_number) > FEW_VALUES:
        return shape.is_winding and not plan.has_margin
    return True


def _winds_and_forks(plan: Plan) -> bool:
    is_bare = accounting.ignored(plan)[0] <= FEW_THINGS * plan.shape.cells
    choices = plan.shape.choices + plan.shape.loops + count(plan.shape.squares)
    is_glyph = contrast(plan) < 0  # ink on a pale ground, which would be its wall
    return min(plan.shape.bends, choices) >= FEWEST_CHOICES and is_bare and not is_glyph


def _has_two_ends(reading: Reading) -> bool:
    bends = reading.plan.shape.narrowed.bends
    if _is_labelled(reading):
        return bends > 0 or _is_lettered(reading)
    if reading.plan.walls.inside is not None and not reading.plan.shape.is_winding:
        return False  # many a picture has a ragged ring with two breaks in it
    stands_alone = len(reading.choices) == 1 and accounting.jumble_round(reading.plan) < 1
    corners = 1 if reading.plan.walls.style == "borders" else 2  # at the tip of a wall
    return reading.ends.are_marked and stands_alone and bends >= FEWEST_BENDS * corners


def _is_lettered(reading: Reading) -> bool:
    """Start and End also label forms and charts, which S and G hardly do."""
    return all(any(len(mark.word) == 1 for mark in end.marks) for end in reading.ends.both)


def _is_labelled(reading: Reading) -> bool:
    """Two labels side by side are more often a legend, or the head of a table."""
    ends = reading.ends
    if not ends.share("label") or len(ends.starts(reading.area)) > MOST_STARTS:
        return False
    start, goal = (reading.area.cell(end.cells[0]) for end in ends.both)
    plan = reading.plan
    is_maze = plan.is_walled_in and (plan.shape.is_winding or _is_lettered(reading))
    is_maze &= start != goal or plan.shape.cells == 1
    stand_out = all(end.weight >= marks.LABEL_BESIDE_WALL for end in ends.both)
    return stand_out and (start.moves_to(goal) > 1 or is_maze)


def _is_field(reading: Reading) -> bool:
    """Two kinds of cell, but no chequerboard. Where the walls are clear, things may lie about."""
    plan, region = reading.plan, reading.plan.region
    are_inside = all(end.marks[0].place == "inside" for end in reading.ends.both)
    has_ways = 2 * plan.shape.pieces < plan.shape.cells and not plan.walls.has_inner_lines
    if not (are_inside and has_ways) or plan.layout.solid.mean() < FEWEST_OBSTACLES:
        return False
    is_terrain = plan.layout.floor | plan.layout.solid
    for end in reading.ends.both:
        is_terrain.flat[list(end.cells)] = False
    fills, values = (each.cut(plan.area)[is_terrain] for each in (region.fills, region.values))
    has_clear_walls = plan.walls.wallness > 0.5 and not plan.walls.strain
    is_no_table = _is_lettered(reading) or len(np.unique(values)) <= FEW_VALUES
    if is_no_table and has_clear_walls and not region.values.is_prose.take(values).any():
        return True
    looks = np.unique(fills.astype(np.int64) * len(region.values.meanings) + values)
    return len(looks) <= 2 and min(plan.area.shape) >= SMALLEST_FIELD


@FEATURES.add(AGAINST, "few things on a sheet are mazes")
def rarity(reading: Reading) -> float:
    return 1


@FEATURES.add(FOR, "its start and goal are labelled")
def labelled(reading: Reading) -> float:
    if not reading.ends.are_marked:
        return any(end.marks[0].word == "s" for end in reading.ends.both if end.marks) / 2
    if not _is_labelled(reading) or reading.ends.lie("beside the wall"):
        return 0
    return 1 if _is_lettered(reading) else 0.5


@FEATURES.add(FOR, "two cells or gaps stand out as its ends")
def marked(reading: Reading) -> float:
    return reading.ends.are_marked and len(reading.choices) == 1


@FEATURES.add(FOR, "it has dead ends and junctions")
def choices(reading: Reading) -> float:
    return many(reading.plan.shape.narrowed.choices, 40)


@FEATURES.add(AGAINST, "it has many loops")
def loops(reading: Reading) -> float:
    shape = reading.plan.shape
    return min(1, 6 * max(0, shape.loops - 1) / shape.cells)


@FEATURES.add(AGAINST, "it is mostly open ground")
def open_ground(reading: Reading) -> float:
    narrowed = reading.plan.shape.narrowed
    return count(narrowed.squares) / narrowed.cells


@FEATURES.add(AGAINST, "it is its own mirror image")
def symmetry(reading: Reading) -> float:
    degrees = reading.plan.layout.degrees
    mirrors = degrees[::-1], degrees[:, ::-1], degrees[::-1, ::-1]
    return any(np.array_equal(degrees, mirror) for mirror in mirrors)


@FEATURES.add(AGAINST, "its rows or columns repeat, as those of a table do")
def repeats(reading: Reading) -> float:
    sides = reading.plan.shape.narrowed.layout.sides
    return 1 - min(len(set(map(bytes, rows))) / len(rows) for rows in (sides, sides.T.copy()))


@FEATURES.add(AGAINST, "words stand in it or along its side, as in a form or a table")
def words(reading: Reading) -> float:
    plan, values = reading.plan, reading.plan.region.values
    is_painted = padded(plan.layout.solid) & (plan.walls.style == "fills")
    counts = values.counts(values.cut(plan.area.grown(1))[~is_painted])
    is_word = values.is_prose & (counts > 0) & (counts < plan.area.size / 5)  # else it is terrain
    return many(count(is_word) - 2, 12) * (not plan.shape.is_winding)  # two may be its ends
