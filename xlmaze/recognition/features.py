"""The one table of what speaks for and against a reading, and the one place where it is summed.

Each feature gives a number from 0 to about 1. Its weight, in `weights.py`, is fitted on the corpus,
so that a score is the log of the odds that this reading is the maze that was meant.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from math import log1p
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from xlmaze.model import gaps
from xlmaze.model.arrays import Ints
from xlmaze.model.sides import LEFT, UP
from xlmaze.recognition import marks
from xlmaze.recognition.shape import count, lattice_of
from xlmaze.recognition.walls import boxed_in
from xlmaze.recognition.weights import WEIGHTS

if TYPE_CHECKING:
    from xlmaze.recognition.reading import Reading

FOR, AGAINST = 1, -1
Measure = Callable[["Reading"], float]


class Feature(NamedTuple):
    sign: int
    sentence: str
    measure: Measure


FEATURES: dict[str, Feature] = {}


def measure(reading: Reading) -> dict[str, float]:
    return {name: float(each.measure(reading)) for name, each in FEATURES.items()}


def parts(measures: Mapping[str, float]) -> dict[str, float]:
    """What each feature adds to the score."""
    return {name: WEIGHTS.get(name, 0) * amount for name, amount in measures.items()}


def score(measures: Mapping[str, float]) -> float:
    return sum(parts(measures).values())


def _feature(sign: int, sentence: str) -> Callable[[Measure], Measure]:
    def register(function: Measure) -> Measure:
        FEATURES[function.__name__] = Feature(sign, sentence, function)
        return function

    return register


def _many(amount: float, plenty: int) -> float:
    """0 for none and 1 for `plenty`. The first few count most."""
    return log1p(min(max(amount, 0), plenty)) / log1p(plenty)


def _on_floor(reading: Reading) -> Ints:
    values = reading.region.values
    return values.counts(values.cut(reading.area)[reading.layout.floor])


@_feature(AGAINST, "few things on a sheet are mazes")
def rarity(reading: Reading) -> float:
    return 1


@_feature(FOR, "it has dead ends and junctions")
def choices(reading: Reading) -> float:
    return _many(reading.shape.narrowed.choices, 40)


@_feature(FOR, "its ways bend round walls")
def bends(reading: Reading) -> float:
    return _many(reading.shape.narrowed.bends, 60)


@_feature(FOR, "it has no loops")
def tree(reading: Reading) -> float:
    shape = reading.shape.narrowed
    return 0 if reading.shape.loops or shape.squares.any() else _many(shape.bends, 30)


@_feature(AGAINST, "it has many loops")
def loops(reading: Reading) -> float:
    return min(1, 6 * max(0, reading.shape.loops - 1) / reading.shape.narrowed.cells)


@_feature(AGAINST, "it is mostly open ground")
def open_ground(reading: Reading) -> float:
    return count(reading.shape.narrowed.squares) / reading.shape.narrowed.cells


@_feature(AGAINST, "its floor falls into many pieces")
def pieces(reading: Reading) -> float:
    return 1 - int(np.sort(reading.layout.part_sizes)[-2:].sum()) / reading.shape.cells


@_feature(AGAINST, "bits of its floor are cut off")
def pockets(reading: Reading) -> float:
    return _many(reading.shape.pieces - 1 - len(reading.ends_in_walls), 12)


@_feature(FOR, "a wall runs all round it")
def enclosed(reading: Reading) -> float:
    return reading.is_enclosed


@_feature(AGAINST, "its rim is open")
def open_rim(reading: Reading) -> float:
    is_open = not reading.walls.is_background and not reading.is_enclosed
    return is_open * min(1, gaps.gap_length(reading.layout) / (2 * sum(reading.area.shape)))


@_feature(AGAINST, "its floor runs right round it, as an outer wall would")
def floor_ring(reading: Reading) -> float:
    across, down = reading.layout.passages
    rim = np.concatenate([across[0], across[-1], down[:, 0], down[:, -1], [False]])
    if count(rim) / len(rim) <= 0.8:
        return 0
    return float(min(1, 3 * reading.layout.solid.mean()) or choices(reading))


@_feature(AGAINST, "its floor goes on outside it")
def spills(reading: Reading) -> float:
    if reading.walls.style == "borders":
        return 0
    channel = reading.region.values if reading.walls.style == "values" else reading.region.fills
    floor = channel.counts(channel.cut(reading.area)[reading.layout.floor]).argmax()
    near = reading.area.grown(1)
    is_floor = marks.beyond_gaps(reading.layout) & (channel.cut(near) == floor)
    if floor != channel.background:
        return _many(count(is_floor), 12)
    # On the bare sheet only a grid shows where the floor is, and two gaps may open onto one.
    level, upright = reading.region.pens_in(near)
    is_floor &= boxed_in((level > 0, upright > 0)) & (reading.region.values.cut(near) == 0)
    return _many(count(is_floor) - 2, 12)


@_feature(AGAINST, "a label or a coloured cell close by is left out")
def mark_left_out(reading: Reading) -> float:
    if reading.ends.share("label", "name", "color", "given"):
        return 0
    near = reading.area.grown(marks.LABEL_REACH)
    outside = (cell for cell in reading.region.few_marks if not reading.area.adjoins(cell))
    return any(near.holds(cell) and not reading.site.is_legend(cell) for cell in outside)


@_feature(AGAINST, "a label stands on one of its walls")
def label_on_wall(reading: Reading) -> float:
    layout, start = reading.layout, reading.ends.start
    posts_and_rooms = lattice_of(layout.solid, layout.floor) if start.marks else None
    is_on_post = posts_and_rooms is not None and posts_and_rooms[0].flat[start.cells[0]]
    is_opened = (reading.walls.solid & layout.floor).any() and not reading.hints.ends
    return bool(is_opened or is_on_post)


@_feature(FOR, "its walls stand between rooms, on every other row and column")
def lattice(reading: Reading) -> float:
    return lattice_of(reading.layout.solid, reading.layout.floor) is not None


@_feature(AGAINST, "its walls meet only at their corners, as chance would have them")
def diagonal(reading: Reading) -> float:
    solid = reading.layout.solid
    if not solid.any():
        return 0
    corner = solid[1:, 1:]
    chequered = (
        (corner == solid[:-1, :-1]) & (corner != solid[1:, :-1]) & (corner != solid[:-1, 1:])
    )
    return min(1, 4 * count(chequered) / (reading.shape.narrowed.bends + 1))


@_feature(AGAINST, "its walls are lumps")
def lumps(reading: Reading) -> float:
    if not reading.layout.solid.any():
        return 0
    wall = ~reading.shape.narrowed.layout.floor
    blocks = wall[1:, 1:] & wall[:-1, 1:] & wall[1:, :-1] & wall[:-1, :-1]
    return count(blocks) / max(1, count(wall))


@_feature(AGAINST, "it is its own mirror image")
def symmetry(reading: Reading) -> float:
    degrees = reading.layout.degrees
    mirrors = degrees[::-1], degrees[:, ::-1], degrees[::-1, ::-1]
    return any(np.array_equal(degrees, mirror) for mirror in mirrors)


@_feature(AGAINST, "its rows or columns repeat, as those of a table do")
def repeats(reading: Reading) -> float:
    sides = reading.shape.narrowed.layout.sides
    return 1 - min(len(set(map(bytes, rows))) / len(rows) for rows in (sides, sides.T.copy()))


@_feature(AGAINST, "its walls run mostly one way")
def one_way(reading: Reading) -> float:
    layout = reading.layout
    level, upright = (count((layout.sides & side == 0) & layout.floor) + 1 for side in (UP, LEFT))
    return (1 - min(level, upright) / max(level, upright)) ** 2


@_feature(AGAINST, "it is very small")
def small(reading: Reading) -> float:
    rooms = min(reading.area.shape) / (1 if reading.walls.style == "borders" else 2)
    return max(0, 1 - rooms / 5)


@_feature(FOR, "its walls look like walls")
def wall_look(reading: Reading) -> float:
    return reading.walls.wallness


@_feature(AGAINST, "its floor looks like wall")
def floor_look(reading: Reading) -> float:
    amounts = []
    for channel in (reading.region.fills, reading.region.values):
        counts = channel.counts(channel.cut(reading.area)[reading.layout.floor])
        # A floor that is dark all over hides no walls.
        extent = np.where(counts > 0.85 * reading.shape.cells, 0.3, np.minimum(1, counts / 3))
        amounts.append((extent * (2 * channel.wallness - 1)).max(initial=0))
    return float(max(amounts))


@_feature(AGAINST, "its ways cross lines that are no grid")
def crossed_lines(reading: Reading) -> float:
    if not reading.region.pens:
        return 0
    (level, upright), (across, down) = reading.region.pens_in(reading.area), reading.layout.passages
    crossed = count(across & (upright[:, 1:-1] > 0)) + count(down & (level[1:-1] > 0))
    share = crossed / max(1, count(across) + count(down))
    return 0 if share > 0.85 else share**0.25


@_feature(AGAINST, "the empty sheet is its wall")
def blank_wall(reading: Reading) -> float:
    return reading.walls.is_background


@_feature(AGAINST, "some cells or lines are taken against the evidence for them")
def strain(reading: Reading) -> float:
    return reading.walls.strain / 2


@_feature(AGAINST, "the same pattern goes on outside it")
def goes_on(reading: Reading) -> float:
    channel = reading.region.values if reading.walls.style == "values" else reading.region.fills
    if reading.walls.style == "borders":
        return 0
    near = reading.area.grown(1)
    drawn = reading.layout.floor if reading.walls.is_background else reading.layout.solid
    kinds, own = channel.cut(near), channel.counts(channel.cut(reading.area)[drawn])
    is_own = own > reading.area.size / 16
    is_own[channel.background] = False
    rims = kinds[0], kinds[-1], kinds[:, 0], kinds[:, -1]
    return sum(count(np.diff(rim * is_own.take(rim)) != 0) > len(rim) / 6 for rim in rims) / 2


@_feature(AGAINST, "words run along its side, as beside a table")
def headings(reading: Reading) -> float:
    values = reading.region.values
    kinds = values.cut(reading.area.grown(1))
    lines = kinds[0], kinds[1], kinds[:, 0], kinds[:, 1]
    different = [len(set(line[values.is_prose.take(line)].tolist())) for line in lines]
    return _many(max(different) - 2, 8) * (1 - tree(reading))  # a title and a note are usual


@_feature(AGAINST, "words stand in it")
def words(reading: Reading) -> float:
    values = reading.region.values
    counts = values.counts(values.cut(reading.area))
    is_word = values.is_prose & (counts < reading.area.size / 5)  # else it is a symbol of terrain
    return _many(counts[is_word].sum() - 2, 20) * (1 - tree(reading))


@_feature(AGAINST, "its floor holds many different things")
def clutter(reading: Reading) -> float:
    values = reading.region.values
    is_other = (_on_floor(reading) > 0) & ~values.is_number & (values.labels == 0)
    return _many(count(is_other) - 3, 10)


@_feature(AGAINST, "its floor is full of numbers, which are costs only with --weights")
def numbers(reading: Reading) -> float:
    different = count((_on_floor(reading) > 0) & reading.region.values.is_number)
    return 0 if reading.hints.weights else _many(different - 3, 6)


@_feature(AGAINST, "its cells have many colours")
def colorful(reading: Reading) -> float:
    fills = reading.region.fills
    return _many(count(fills.counts(fills.cut(reading.area)) > 3) - 2, 4)


@_feature(FOR, "its start and goal are labelled")
def labelled(reading: Reading) -> float:
    stand_out = reading.ends.weight >= 2 * marks.LABEL_BESIDE_WALL and len(reading.choices) == 1
    return stand_out and reading.ends.share("label", "name") and not reading.has_several_starts


@_feature(FOR, "a way joins its labelled start and goal")
def labels_joined(reading: Reading) -> float:
    return labelled(reading) and reading.has_route


@_feature(FOR, "two cells stand out as its ends")
def marked(reading: Reading) -> float:
    is_clear = len(reading.choices) == 1 and reading.has_route
    return is_clear and reading.ends.share("label", "symbol", "color") and not labelled(reading)


@_feature(FOR, "it has a way in and a way out")
def two_gaps(reading: Reading) -> float:
    return len(reading.choices) == 1 and reading.has_route and reading.ends.share("gap")


@_feature(AGAINST, "it has more labels or gaps than ends")
def spare_marks(reading: Reading) -> float:
    values, ends = reading.region.values, (reading.ends.start, reading.ends.goal)
    labels = values.counts(values.cut(reading.area))[values.labels != 0].sum()
    if not reading.has_several_starts:
        labels -= sum(len(end.cells) for end in ends if end)  # a merged cell is one label
    doors = sum("gap" in end.sources for end in reading.candidates)
    return _many(max(labels, doors - 2), 8)


@_feature(AGAINST, "a label beside it is left out")
def label_outside(reading: Reading) -> float:
    has_no_gaps = reading.walls.is_background or not reading.is_enclosed or spare_marks(reading) > 0
    return reading.ends.lie("beside the wall") or (has_no_gaps and reading.ends.lie("at a gap"))


@_feature(AGAINST, "no way joins its ends")
def no_route(reading: Reading) -> float:
    return not reading.has_route and not reading.ends_in_walls


@_feature(AGAINST, "an end is shut in by itself")
def shut_in(reading: Reading) -> float:
    layout, pair = reading.layout, (reading.ends.start, reading.ends.goal)
    rooms = [layout.part_sizes[layout.parts.flat[list(end.cells)]].max() for end in pair if end]
    return (
        0
        if reading.ends_in_walls
        else sum(room <= max(1, reading.shape.cells / 10) for room in rooms) / 2
    )


@_feature(AGAINST, "a given end is on one of its walls")
def end_in_wall(reading: Reading) -> float:
    return bool(reading.ends_in_walls)
