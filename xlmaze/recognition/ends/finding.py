"""Finds the marks of a plan: options, names, labels, odd cells and gaps."""

from collections.abc import Iterator

import numpy as np

from xlmaze.model import colors
from xlmaze.model.address import Area, Cell
from xlmaze.model.arrays import Ints, Mask, padded
from xlmaze.model.sides import MOVES, OPPOSITE
from xlmaze.recognition.ends import labels, mark
from xlmaze.recognition.ends.mark import FIRMLY, SLIGHTLY, Mark
from xlmaze.recognition.regions import shades, symbols
from xlmaze.recognition.regions.channel import BLANK, Channel
from xlmaze.recognition.walls.plan import Plan

# So many kinds on a floor, such as blanks, two labels and coins, do not crowd a mark out.
USUAL_KINDS = 5
LARGEST_MARK, LARGEST_NAMED_END, MOST_ODD_KINDS = 16, 64, 64


def given(plan: Plan) -> list[Mark]:
    hints, found = plan.hints, []
    for cells, leaning in (([hints.start] if hints.start else [], FIRMLY), (hints.goals, -FIRMLY)):
        if entered := sorted({plan.entered_from(cell) or 0 for cell in cells}):
            found.append(Mark(tuple(entered), "given", "given", mark.GIVEN, leaning))
    return found


def drawn(plan: Plan) -> list[Mark]:
    region = plan.region
    found = [*_names(plan), *_odd_cells(plan, region.values), *_odd_cells(plan, region.fills)]
    if region.values.labels.any():
        found += labels.inside(plan)
        # A word beside a closed wall may be a legend's or a neighbour's; a mark inside is not.
        taken = {
            each.leaning > 0 for each in found if each.leaning and each.weight >= mark.SINGULAR
        }
        for label in labels.outside(plan):
            if label.place == "at a gap" or (label.leaning > 0) not in taken:
                found.append(label)
    return found + [_gap(plan, tuple(door.tolist())) for door in plan.doors]


def _gap(plan: Plan, cells: tuple[int, ...]) -> Mark:
    """An arrow in a gap or just outside it says whether that is the way in."""
    values, leaning = plan.region.values, 0
    for index in cells:
        cell = plan.area.cell(index)
        for side, (down, across) in MOVES.items():
            for near in (cell, Cell(cell.row + down, cell.column + across)):
                points = symbols.ARROWS.get(values.meanings[values.at(near)][:1])
                if points in (side, OPPOSITE[side]) and plan.layout.gaps.flat[index] & side:
                    leaning = -SLIGHTLY if points == side else SLIGHTLY
    return Mark(cells, "gap", "a gap in the outer wall", mark.GAP, leaning)


def _names(plan: Plan) -> Iterator[Mark]:
    for name, role, target in plan.region.named_ends:
        if target.size <= LARGEST_NAMED_END and target & plan.area.grown(1):
            entered = {plan.entered_from(target.cell(n)) for n in range(target.size)}
            if cells := tuple(sorted(cell for cell in entered if cell is not None)):
                yield Mark(cells, "name", f"named {name.title()}", mark.NAME, role * FIRMLY)


def _odd_cells(plan: Plan, channel: Channel) -> Iterator[Mark]:
    """Colours or symbols that stand alone on the floor, or just outside its gaps."""
    if channel.labels[BLANK + 1 :].all():  # it has nothing but blanks and labels
        return
    kinds = channel.cut(plan.area.grown(1)) * (padded(plan.layout.floor) | _beyond_gaps(plan))
    spots, present = _spots(plan, channel, kinds), np.flatnonzero(channel.counts(kinds))
    is_sparse = np.count_nonzero(kinds) < plan.shape.cells / 2
    sorts = channel.is_number + 2 * (channel.is_letter & is_sparse)
    key = plan.region.key_to(channel)
    for kind, own in spots.items():
        meaning = channel.meanings[kind]
        # A number stands out among words, and a letter among numbers.
        peers = present[sorts[present] == sorts[kind]].tolist()
        singles = sum(len(spots.get(peer, ())) == 1 for peer in peers)
        singles += sum(channel.labels[peers] * channel.is_letter[peers] != 0) * (singles > 1)
        crowd = singles + max(0, len(peers) - singles - USUAL_KINDS)
        if len(own) > 1:
            weight = mark.TWIN if len(spots) == 1 and not crowd else 0.0
        else:
            weight = mark.SINGULAR if crowd <= 2 else mark.ONE_OF_SEVERAL if crowd <= 4 else 0.0
        for cells in own:
            if channel.style == "fills":
                leaning = key.get(kind) or shades.leaning(meaning)
                why = f"{'the' if len(own) == 1 else 'a'} {colors.name(meaning)} cell"
                extra = mark.TRAFFIC_LIGHT if leaning and len(own) == 1 and weight else 0
                yield Mark(cells, "color", why, weight + extra, leaning * SLIGHTLY)
            else:
                why = f'{"the only" if len(own) == 1 else "a"} "{channel.spellings[kind]}"'
                leaning = key.get(kind) or symbols.leaning(meaning)
                yield Mark(cells, "symbol", why, weight, leaning * SLIGHTLY)


def _spots(plan: Plan, channel: Channel, kinds: Ints) -> dict[int, list[tuple[int, ...]]]:
    """For each kind that is one compact patch or two cells: the floor cells of each patch."""
    near = plan.area.grown(1)
    counts = channel.counts(kinds)
    counts[[BLANK, channel.background]] = 0
    counts[plan.counts(channel, plan.layout.solid) > 0] = 0  # a label may have opened a wall cell
    most = min(LARGEST_MARK, max(2, plan.shape.cells // 6))
    rare = np.flatnonzero((counts > 0) & (counts <= most) & (channel.labels == 0))
    rare = rare[[channel.meanings[kind][:1] not in symbols.ARROWS for kind in rare]]
    spots = {}
    for kind in rare.tolist() if len(rare) <= MOST_ODD_KINDS else ():
        cells = np.flatnonzero(kinds == kind)
        box = Area.around(near.keys_of(cells))
        entered = [plan.entered_from(near.cell(cell)) or 0 for cell in cells.tolist()]
        is_block = min(box.shape) > 1 if channel.style == "fills" else box in plan.region.merges
        if box.size == len(cells) and (len(cells) <= 2 or is_block):
            spots[kind] = [tuple(sorted(set(entered)))]
        elif len(cells) == 2:
            spots[kind] = [(cell,) for cell in entered]
    return spots


def _beyond_gaps(plan: Plan) -> Mask:
    """The cells just outside a gap, in an array with a margin of one."""
    height, width = plan.area.shape
    beyond = np.zeros((height + 2, width + 2), bool)
    for side, (down, across) in MOVES.items() if plan.doors else ():
        top, left = 1 + down, 1 + across
        beyond[top : top + height, left : left + width] |= plan.layout.gaps & side > 0
    return beyond
