"""Words for the ends. Each stands for its own cell, or for the gap or the wall that it is by."""

import math
from collections.abc import Iterator

import numpy as np

from xlmaze.model.address import Area, Cell
from xlmaze.model.sides import MOVES
from xlmaze.recognition.ends import mark
from xlmaze.recognition.ends.mark import FIRMLY, Mark
from xlmaze.recognition.regions import symbols
from xlmaze.recognition.regions.region import LABEL_REACH
from xlmaze.recognition.walls import roles
from xlmaze.recognition.walls.plan import Plan

MOST_LOOKED_AT = 64
# On more cells than this, S and E are south and east. Goals may be many.
MOST_OF_A_LETTER = 4
# For End and Finish. They count fully only with an S.
WEAK_LETTERS = ("e", "f")


def inside(plan: Plan) -> list[Mark]:
    values = plan.region.values
    kinds = values.cut(plan.area) * (plan.layout.floor | plan.layout.solid)
    counts = values.counts(kinds)
    rare = np.flatnonzero((counts > 0) & (counts <= roles.most_marks(plan.area))).tolist()
    on_floor = plan.counts(values, plan.layout.floor)
    on_floor[on_floor.argmax()] = 0  # that letter is the floor itself
    lettered = np.flatnonzero(on_floor * values.is_letter).tolist() + rare
    letters = {values.meanings[kind] for kind in lettered if values.is_letter[kind]}
    found = []
    for kind in (kind for kind in rare if values.labels[kind]):
        word, why = values.meanings[kind], f"labelled {values.spellings[kind]}"
        places = [plan.area.cell(index) for index in np.flatnonzero(kinds == kind).tolist()]
        if len(places) == 1 and (inner := _inside_corner(plan, places[0])):
            places, why = [inner], f"inside the corner of the wall that is {why}"
        cells = tuple(plan.area.index_of(cell) for cell in places if plan.is_floor(cell))
        if cells and (weight := _weight(word, len(places), letters)):
            found.append(Mark(cells, "label", why, weight, values.labels[kind] * FIRMLY, word=word))
    return [] if _are_headings(plan, found) else found


def outside(plan: Plan) -> Iterator[Mark]:
    """Each word off the floor stands for the nearest gap close by, else for the nearest room."""
    region, values = plan.region, plan.region.values
    near = plan.area.grown(LABEL_REACH) & region.area or plan.area
    is_label = values.labels.take(values.cut(near)) != 0
    is_label[plan.area.within(near)] &= ~plan.layout.floor
    nearest: dict[int, tuple[bool, float, int]] = {}
    for cell in map(near.cell, np.flatnonzero(is_label)[:MOST_LOOKED_AT].tolist()):
        if not _spells(plan, cell) and not region.is_legend(cell, plan.area):
            kind = values.at(cell)
            for place in _places_near(plan, cell):
                nearest[kind] = min(place, nearest.get(kind, place))
    for kind, (is_shut, _, index) in nearest.items():
        why, leaning = f"labelled {values.spellings[kind]}", values.labels[kind] * FIRMLY
        if is_shut:
            why += " beside the wall"
            yield Mark((index,), "label", why, mark.LABEL_BESIDE_WALL, leaning, "beside the wall")
        else:
            word = values.meanings[kind]
            yield Mark((index,), "label", why, mark.LABEL - mark.GAP, leaning, "at a gap", word)


def _weight(text: str, cells: int, letters: set[str]) -> float:
    """A letter is a label only if it stands out: one of five letters on the floor does not."""
    if not symbols.is_letter(text):
        return mark.LABEL
    if cells > MOST_OF_A_LETTER and text != "g":
        return 0
    is_weak = text in WEAK_LETTERS
    others = letters - {"s", "g", *WEAK_LETTERS}
    if len(others) < 2 and len(letters) < 4 - (text == "s" and cells > 1):
        return mark.SINGULAR + mark.GAP * ("s" in letters) if is_weak else mark.LABEL
    if cells > 1:
        return 0
    return mark.AMONG_LETTERS if {"s", "g"} <= letters and not is_weak else mark.ONE_OF_SEVERAL


def _inside_corner(plan: Plan, cell: Cell) -> Cell | None:
    """The cell that a label stands for, if it is the corner stone of a solid outer wall."""
    area = plan.area
    if cell.row not in (area.top, area.bottom) or cell.column not in (area.left, area.right):
        return None
    down, across = 1 if cell.row == area.top else -1, 1 if cell.column == area.left else -1
    beside = Cell(cell.row + down, cell.column), Cell(cell.row, cell.column + across)
    is_corner_stone = all(map(plan.is_solid, beside)) and plan.walls.has_solid_rim
    is_outer_wall = plan.is_enclosed and not plan.walls.has_lines
    return (
        Cell(cell.row + down, cell.column + across) if is_corner_stone and is_outer_wall else None
    )


def _are_headings(plan: Plan, labels: list[Mark]) -> bool:
    """Start and End side by side head a table or a legend that touches the maze."""
    if len(labels) != 2 or min(len(label.word) for label in labels) == 1:
        return False
    one, other = (plan.area.cell(label.cells[0]) for label in labels)
    parts = [plan.layout.parts.flat[label.cells[0]] for label in labels]
    is_in_maze = plan.layout.part_sizes[parts].min() > plan.shape.cells / 2
    return Area.at(one).adjoins(other) and not is_in_maze


def _places_near(plan: Plan, label: Cell) -> Iterator[tuple[bool, float, int]]:
    """For each cell that it may stand for: whether that lacks a gap, how far it is, its number."""
    if not plan.doors and not plan.is_enclosed:  # with no wall to stand by, it must touch its cell
        if (index := plan.entered_from(label)) is not None:
            yield False, 1, index
        return
    close = Area.at(label).grown(LABEL_REACH) & plan.area or plan.area
    floor = np.flatnonzero(plan.layout.floor[close.within(plan.area)])
    for cell in map(close.cell, floor.tolist()):
        if (far := math.dist(cell, label)) <= LABEL_REACH:
            index = plan.area.index_of(cell)
            yield not plan.layout.gaps.flat[index], far, index


def _spells(plan: Plan, cell: Cell) -> bool:
    """Whether it is one letter of a word that is written along the wall."""
    values, own = plan.region.values, plan.region.values.at(cell)
    beside = (Cell(cell.row + down, cell.column + across) for down, across in MOVES.values())
    others = {values.at(near) for near in beside if not plan.is_floor(near)} - {own}
    is_rare = values.counts(values.kinds) <= roles.most_marks(plan.area)
    return bool(values.is_letter[own] and (values.is_letter & is_rare)[list(others)].any())
