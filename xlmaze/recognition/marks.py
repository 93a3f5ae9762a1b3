"""Everything that may mark an end of a maze, each with how deliberate it looks."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from xlmaze.model import colors, gaps
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Ints, Mask, padded
from xlmaze.model.sides import MOVES, OPPOSITE
from xlmaze.model.wall_graph import Layout
from xlmaze.recognition import roles, shades, symbols
from xlmaze.recognition.channel import BLANK, Channel
from xlmaze.recognition.region import Region

Source = Literal["given", "name", "label", "symbol", "color", "gap"]

# What a mark weighs. A gap may be an accident; a word was put there on purpose.
GIVEN, NAME, LABEL, LABEL_BESIDE_WALL, SINGULAR, GAP = 100, 20, 7, 5, 3, 2
# One of two equal marks; one of three or four that each stand alone; S and G among other letters.
TWIN, ONE_OF_SEVERAL, AMONG_LETTERS = 1.7, 1.2, 1.4
TRAFFIC_LIGHT = 1.5
# So many kinds on a floor, such as blanks, two labels and coins, do not crowd a mark out.
USUAL_KINDS = 5
# How firmly a mark says which end it is.
FIRMLY, SLIGHTLY = 4, 1
LARGEST_MARK, LARGEST_NAMED_END = 16, 64
# How many cells outside the wall a label may stand, since long words need room.
LABEL_REACH = 3


class Mark(NamedTuple):
    cells: tuple[int, ...]
    source: Source
    why: str
    weight: float
    leaning: float = 0
    """Above zero for the start, below zero for the goal."""
    place: Literal["inside", "at a gap", "beside the wall"] = "inside"
    word: str = ""


@dataclass(frozen=True)
class Site:
    """A layout in its place on the sheet."""

    region: Region
    area: Area
    layout: Layout

    def marks(self) -> list[Mark]:
        has_labels = self.region.values.labels.any()
        labels = list(self._labels_inside()) if has_labels else []
        found = [*self._names(), *([] if self._are_headings(labels) else labels)]
        found += [*self._odd_cells(self.region.values), *self._odd_cells(self.region.fills)]
        # A word beside a closed wall may be a legend's or a neighbour's; a mark inside is not.
        taken = {mark.leaning > 0 for mark in found if mark.leaning and mark.weight >= SINGULAR}
        outside = self._labels_outside() if has_labels else ()
        found += [m for m in outside if m.place == "at a gap" or (m.leaning > 0) not in taken]
        doors = gaps.doors(self.layout)
        has_wall = len(doors) == 2 and len(gaps.walled_sides(self.layout)) > 2
        if has_wall or gaps.is_enclosed(self.layout):
            found += [self._gap(tuple(door.tolist())) for door in doors]
        return found

    def entered_from(self, cell: Cell) -> int | None:
        """The number of this floor cell, or of the one inside the gap that it lies at."""
        if self._is_floor(cell):
            return self.area.index_of(cell)
        for side, (down, across) in MOVES.items():
            inner = Cell(cell.row - down, cell.column - across)
            if self.area.holds(inner) and self.layout.gaps.flat[self.area.index_of(inner)] & side:
                return self.area.index_of(inner)
        return None

    def _is_floor(self, cell: Cell) -> bool:
        return self.area.holds(cell) and bool(self.layout.floor.flat[self.area.index_of(cell)])

    def _is_solid(self, cell: Cell) -> bool:
        return self.area.holds(cell) and bool(self.layout.solid.flat[self.area.index_of(cell)])

    def _are_headings(self, labels: list[Mark]) -> bool:
        """Start and End side by side head a table or a legend that touches the maze."""
        if len(labels) != 2 or min(len(label.word) for label in labels) == 1:
            return False
        one, other = (self.area.cell(label.cells[0]) for label in labels)
        parts = [self.layout.parts.flat[label.cells[0]] for label in labels]
        is_in_maze = self.layout.part_sizes[parts].min() > self.layout.floor.sum() / 2
        return Area.at(one).adjoins(other) and not is_in_maze

    def _gap(self, cells: tuple[int, ...]) -> Mark:
        """An arrow in a gap or just outside it says whether that is the way in."""
        values, leaning = self.region.values, 0
        for index in cells:
            cell = self.area.cell(index)
            for side, (down, across) in MOVES.items():
                for near in (cell, Cell(cell.row + down, cell.column + across)):
                    points = symbols.ARROWS.get(values.meanings[values.at(near)][:1])
                    if points in (side, OPPOSITE[side]) and self.layout.gaps.flat[index] & side:
                        leaning = -SLIGHTLY if points == side else SLIGHTLY
        return Mark(cells, "gap", "a gap in the outer wall", GAP, leaning)

    def _names(self) -> Iterator[Mark]:
        for name, role, target in self.region.named_ends:
            if target.size <= LARGEST_NAMED_END and target & self.area.grown(1):
                entered = {self.entered_from(target.cell(n)) for n in range(target.size)}
                if cells := tuple(sorted(cell for cell in entered if cell is not None)):
                    yield Mark(cells, "name", f"named {name.title()}", NAME, role * FIRMLY)

    def _labels_inside(self) -> Iterator[Mark]:
        values = self.region.values
        kinds = values.cut(self.area) * (self.layout.floor | self.layout.solid)
        counts = values.counts(kinds)
        rare = np.flatnonzero((counts > 0) & (counts <= roles.most_marks(self.area))).tolist()
        letters = {values.meanings[kind] for kind in rare if values.is_letter[kind]}
        for kind in (kind for kind in rare if values.labels[kind]):
            places = np.flatnonzero(kinds == kind).tolist()
            cells = tuple(cell for cell in map(self._meant, places) if cell is not None)
            why = f"labelled {values.spellings[kind]}"
            if cells and cells[0] not in places:
                why = f"inside the corner of the wall that is {why}"
            weight = _label_weight(values.meanings[kind], len(places), letters)
            if cells and weight:
                yield Mark(
                    cells,
                    "label",
                    why,
                    weight,
                    values.labels[kind] * FIRMLY,
                    word=values.meanings[kind],
                )

    def _meant(self, index: int) -> int | None:
        """A label on the corner of an unbroken outer wall stands for the cell inside the corner."""
        area, cell = self.area, self.area.cell(index)
        if cell.row in area[::2] and cell.column in area[1::2] and min(area.shape) > 2:
            down, across = 1 if cell.row == area.top else -1, 1 if cell.column == area.left else -1
            beside = Cell(cell.row + down, cell.column), Cell(cell.row, cell.column + across)
            if all(map(self._is_solid, beside)) and gaps.is_enclosed(self.layout):
                cell = Cell(cell.row + down, cell.column + across)
        return area.index_of(cell) if self._is_floor(cell) else None

    def _labels_outside(self) -> Iterator[Mark]:
        """A word off the floor stands for the nearest gap close by, else the nearest floor cell."""
        values = self.region.values
        near = self.area.grown(LABEL_REACH) & self.region.area or self.area
        is_label = values.labels.take(values.cut(near)) != 0
        is_label[self.area.within(near)] &= ~self.layout.floor
        nearest: dict[int, tuple[bool, float, int]] = {}
        for cell in map(near.cell, np.flatnonzero(is_label)[:LARGEST_NAMED_END].tolist()):
            if not self._spells(cell) and not self.is_legend(cell):
                kind = values.at(cell)
                for place in self._places_near(cell):
                    nearest[kind] = min(place, nearest.get(kind, place))
        for kind, (is_shut, _, index) in nearest.items():
            why, leaning = f"labelled {values.spellings[kind]}", values.labels[kind] * FIRMLY
            if is_shut:
                why += " beside the wall"
                yield Mark((index,), "label", why, LABEL_BESIDE_WALL, leaning, "beside the wall")
            else:
                word = values.meanings[kind]
                yield Mark((index,), "label", why, LABEL - GAP, leaning, "at a gap", word)

    def _places_near(self, outer: Cell) -> Iterator[tuple[bool, float, int]]:
        """For each floor cell in reach: whether it lacks a gap, how far it is, and its number."""
        close = Area.at(outer).grown(LABEL_REACH) & self.area
        if close is None:
            return
        floor = np.flatnonzero(self.layout.floor[close.within(self.area)])
        for cell in map(close.cell, floor.tolist()):
            if (far := math.dist(cell, outer)) <= LABEL_REACH:
                index = self.area.index_of(cell)
                yield not self.layout.gaps.flat[index], far, index

    def _spells(self, cell: Cell) -> bool:
        """Whether it is one letter of a word that is written on the wall."""
        values = self.region.values
        beside = (values.at(cell._replace(column=cell.column + step)) for step in (-1, 1))
        own = values.at(cell)
        return bool(values.is_letter[own]) and any(values.is_letter[k] for k in beside if k != own)

    def is_legend(self, cell: Cell) -> bool:
        """A label beside other text or a patch of colour that it explains, or one of a ruler's."""
        values, fills = self.region.values, self.region.fills
        own = values.at(cell)
        for down, across in MOVES.values():
            beside = Cell(cell.row + down, cell.column + across)
            text = values.meanings[values.at(beside)]
            if self._is_floor(beside) or self._is_solid(beside) or values.at(beside) == own:
                continue
            if symbols.is_letter(text) or text == "=" or (across and len(text) > 2):
                return True
            if across and fills.at(beside) not in (fills.at(cell), fills.background):
                return True
        return False

    def _odd_cells(self, channel: Channel) -> Iterator[Mark]:
        """Colours or symbols that stand alone on the floor, or just outside its gaps."""
        if channel.labels[BLANK + 1 :].all():  # it has nothing but blanks and labels
            return
        kinds = channel.cut(self.area.grown(1)) * (
            padded(self.layout.floor) | beyond_gaps(self.layout)
        )
        spots, present = self._spots(channel, kinds), np.flatnonzero(channel.counts(kinds))
        is_sparse = np.count_nonzero(kinds) < self.layout.floor.sum() / 2
        sorts = channel.is_number + 2 * (channel.is_letter & is_sparse)
        for kind, own in spots.items():
            meaning, place = channel.meanings[kind], "the" if len(own) == 1 else "a"
            # A number stands out among words, and a letter among numbers.
            peers = present[sorts[present] == sorts[kind]].tolist()
            singles = sum(len(spots.get(peer, ())) == 1 for peer in peers)
            crowd = singles + max(0, len(peers) - singles - USUAL_KINDS)
            if len(own) > 1:
                weight = TWIN if len(spots) == 1 and not crowd else 0.0
            else:
                weight = SINGULAR if crowd <= 2 else ONE_OF_SEVERAL if crowd <= 4 else 0.0
            for cells in own:
                if channel.style == "fills":
                    leaning = self.region.color_key.get(kind) or shades.leaning(meaning)
                    why = f"{place} {colors.name(meaning)} cell"
                    extra = TRAFFIC_LIGHT if leaning and len(own) == 1 and weight else 0
                    yield Mark(cells, "color", why, weight + extra, leaning * SLIGHTLY)
                else:
                    why = f'{"the only" if len(own) == 1 else "a"} "{channel.spellings[kind]}"'
                    yield Mark(cells, "symbol", why, weight, symbols.leaning(meaning) * SLIGHTLY)

    def _spots(self, channel: Channel, kinds: Ints) -> dict[int, list[tuple[int, ...]]]:
        """For each kind that is one compact patch or two cells: the floor cells of each patch."""
        near = self.area.grown(1)
        counts = channel.counts(kinds)
        counts[[BLANK, channel.background]] = 0
        if self.layout.solid.any():  # a label may have opened a wall cell
            counts[channel.counts(channel.cut(self.area)[self.layout.solid]) > 0] = 0
        most = min(LARGEST_MARK, max(2, self.layout.floor.sum() // 6))
        rare = np.flatnonzero((counts > 0) & (counts <= most) & (channel.labels == 0))
        rare = rare[[channel.meanings[kind][:1] not in symbols.ARROWS for kind in rare]]
        spots = {}
        for kind in rare.tolist() if len(rare) <= LARGEST_NAMED_END else ():
            cells = np.flatnonzero(kinds == kind)
            box = Area.around(near.keys_of(cells))
            entered = [self.entered_from(near.cell(cell)) or 0 for cell in cells.tolist()]
            is_block = min(box.shape) > 1 if channel.style == "fills" else box in self.region.merges
            if box.size == len(cells) and (len(cells) <= 2 or is_block):
                spots[kind] = [tuple(sorted(set(entered)))]
            elif len(cells) == 2:
                spots[kind] = [(cell,) for cell in entered]
        return spots


def _label_weight(text: str, cells: int, letters: set[str]) -> float:
    """A letter is a label only if it stands out: one of five letters on the floor does not."""
    if not symbols.is_letter(text):
        return LABEL
    if len(letters - {"s", "g", "e"}) < 2 and len(letters) < 4 - (text == "s" and cells > 1):
        return LABEL if text != "e" else SINGULAR + GAP * ("s" in letters)
    if cells > 1:
        return 0
    return AMONG_LETTERS if {"s", "g"} <= letters and text != "e" else ONE_OF_SEVERAL


def beyond_gaps(layout: Layout) -> Mask:
    """The cells just outside a gap, in an array with a margin of one."""
    height, width = layout.floor.shape
    beyond = np.zeros((height + 2, width + 2), bool)
    for side, (down, across) in MOVES.items():
        top, left = 1 + down, 1 + across
        beyond[top : top + height, left : left + width] |= layout.gaps & side > 0
    return beyond
